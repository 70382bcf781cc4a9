"""A measured figure, the table of them, and the taking of turns that keeps a ratio fair on a busy machine."""

from collections.abc import Callable, Iterable, Mapping
from statistics import median
from time import process_time
from typing import NamedTuple, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    baseline: float | None = None
    against: str = ""
    """What the baseline is."""
    at_most: float | None = None
    at_least: float | None = None
    """A target is for the ratio if there is a baseline, and for the value if there is none."""

    def cells(self) -> list[str]:
        score = self.value / self.baseline if self.baseline else self.value
        unit = "x" if self.baseline else f" {self.unit}"
        target = verdict = ""
        if self.at_most is not None:
            target, verdict = f"at most {self.at_most:g}{unit}", "met" if score <= self.at_most else "**missed**"
        elif self.at_least is not None:
            target, verdict = f"at least {self.at_least:g}{unit}", "met" if score >= self.at_least else "**missed**"
        baseline = f"{_rounded(self.baseline)} {self.unit}, {self.against}" if self.baseline else ""
        ratio = f"{score:.2f}x" if self.baseline else ""
        return [self.name, f"{_rounded(self.value)} {self.unit}", baseline, ratio, target, verdict]


HEADING = "| Figure | Measured | Baseline | Ratio | Target | |\n|---|--:|---|--:|---|---|"


def table_row(figure: Figure) -> str:
    return f"| {' | '.join(figure.cells())} |"


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def milliseconds(step: Callable[[], object]) -> float:
    """Processor time, of every thread: waiting for a core is left out."""
    start = process_time()
    step()
    return (process_time() - start) * 1000


def in_turns(probes: Mapping[K, Callable[[], T]], rounds: int) -> dict[K, list[T]]:
    """Run each probe once a round, so that whatever else the machine does falls on all of them alike."""
    found: dict[K, list[T]] = {key: [] for key in probes}
    for _ in range(rounds):
        for key, probe in probes.items():
            found[key].append(probe())
    return found


def medians(probes: Mapping[K, Callable[[], float]], rounds: int) -> dict[K, float]:
    return {key: median(values) for key, values in in_turns(probes, rounds).items()}


def percentile_95(values: Iterable[float]) -> float:
    ordered = sorted(values)
    return ordered[round(0.95 * (len(ordered) - 1))]


def growth(name: str, unit: str, by_size: Mapping[str, float]) -> Figure:
    """The dearer of the two tenfold fights, against the large one."""
    worst = max((size for size in by_size if size != "large"), key=by_size.__getitem__)
    return Figure(f"{name}, {worst}", by_size[worst], unit, by_size["large"], "large", at_most=12)
