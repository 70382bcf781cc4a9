"""What many runs add up to."""

import math
from collections import Counter
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.forecast.trial import Trial

_Z = 1.96


class Share(NamedTuple):
    """A count of runs, and the 95% Wilson interval for the chance behind it."""

    count_of: int
    runs: int

    @property
    def chance(self) -> float:
        return self.count_of / self.runs if self.runs else 0

    @property
    def interval(self) -> tuple[float, float]:
        if not self.runs:
            return 0, 1
        chance, spread = self.chance, _Z * _Z / self.runs
        half = _Z * math.sqrt((chance * (1 - chance) + spread / 4) / self.runs)
        return max(0, (chance + spread / 2 - half) / (1 + spread)), min(1, (chance + spread / 2 + half) / (1 + spread))

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.chance:.0%} ({low:.0%} to {high:.0%})"


class Summary:
    def __init__(self, trials: Mapping[int, Trial]) -> None:
        self.runs = len(trials)
        self._winners = Counter(trial.winner for trial in trials.values())
        self._fates = Counter(fate for trial in trials.values() for fate in trial.fates)
        self.lengths = Counter(trial.rounds for trial in trials.values())

    def wins(self, side: str | None) -> Share:
        """With None, the draws."""
        return Share(self._winners[side], self.runs)

    def fate(self, who: Id, fate: str) -> Share:
        return Share(self._fates[who, fate], self.runs)

    @property
    def median_length(self) -> float:
        return median(self.lengths.elements()) if self.runs else 0
