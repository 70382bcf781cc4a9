"""The forecast of the example."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from itertools import count
from pathlib import Path
from statistics import harmonic_mean
from subprocess import PIPE
from tempfile import TemporaryDirectory
from time import perf_counter, process_time, sleep
from zipfile import ZipFile

from benchmarks.fights import example
from benchmarks.figures import Figure, in_turns, medians
from tracker.forecast.runs import MOST_RUNS, Forecast
from tracker.forecast.workers import usual_workers

_ROOT = Path(__file__).resolve().parent.parent
_RELEASE_1 = "67d2f22"
_RUNS = 40
_FIRST_ESTIMATE = 10
"""Runs."""


def one_core() -> Iterator[Figure]:
    start = example()
    system, encounter = start.system, start.encounter
    forecast, began = Forecast(system, encounter, _RUNS, 0, workers=0), process_time()
    forecast.wait()
    turns = sum(trial.turns for trial in forecast.trials.values())
    seconds = process_time() - began
    yield Figure("Forecast of the example, one core", _RUNS / seconds, "fights/s", at_least=10)
    yield Figure("The same in turns", turns / seconds, "turns/s")


def _export_release_1(folder: str) -> bool:
    """False without git, or without that commit, as in a shallow clone."""
    if not shutil.which("git"):
        return False
    archive = subprocess.run(["git", "archive", "--format=zip", _RELEASE_1], cwd=_ROOT, capture_output=True)
    if not archive.returncode:
        ZipFile(BytesIO(archive.stdout)).extractall(folder)
    return not archive.returncode


def against_release_1() -> Iterator[Figure]:
    """Each release plays in a process of its own, and they take turns."""
    with TemporaryDirectory() as folder, ExitStack() as players:

        def player(root: str | Path, level: str) -> Callable[[], float]:
            command = [sys.executable, str(_ROOT / "benchmarks" / "forecasted.py")]
            names, seeds = os.environ | {"PYTHONPATH": str(root)}, count()
            process = players.enter_context(subprocess.Popen(command, env=names, stdin=PIPE, stdout=PIPE, text=True))

            def play() -> float:
                print(level, 10, next(seeds), file=process.stdin, flush=True)
                return float(process.stdout.readline())

            return play

        probes = {level: player(_ROOT, level) for level in ("simple", "cunning")}
        if _export_release_1(folder):
            probes["first"] = player(folder, "simple")
        rates = {name: harmonic_mean(found) for name, found in in_turns(probes, 6).items()}
    first = rates.get("first")
    for level, target in (("simple", 2.5), ("cunning", 1)):
        name = f"Forecast of the example, all {level}"
        yield Figure(name, rates[level], "fights/s", first, "release 1", at_least=target if first else None)


def _seconds_until(forecast: Forecast, runs: int) -> float:
    began = perf_counter()
    while len(forecast.trials) < runs:
        sleep(0.01)
        forecast.collect()
    return perf_counter() - began


def _first_estimate() -> float:
    start, began = example(), perf_counter()
    with Forecast(start.system, start.encounter, MOST_RUNS, 0, usual_workers()) as forecast:
        _seconds_until(forecast, _FIRST_ESTIMATE)
        return perf_counter() - began


def _fights_a_second(workers: int) -> float:
    """Once the workers have started, with simple tactics, which are as quick at first as later."""
    start = example()
    simple = tuple(each.__replace__(tactics="simple") for each in start.encounter.combatants)
    with Forecast(start.system, start.encounter.__replace__(combatants=simple), MOST_RUNS, 0, workers) as forecast:
        _seconds_until(forecast, _FIRST_ESTIMATE)
        before = len(forecast.trials)
        seconds = _seconds_until(forecast, before + _RUNS)
        return (len(forecast.trials) - before) / seconds


def workers() -> Iterator[Figure]:
    """By the clock, and so only true on a machine with two idle cores."""
    probes = {"first": _first_estimate, 1: partial(_fights_a_second, 1), 2: partial(_fights_a_second, 2)}
    found = medians(probes, 3)
    yield Figure(f"First estimate, from {_FIRST_ESTIMATE} runs", found["first"], "s", at_most=3)
    yield Figure("Two workers", found[2], "fights/s", found[1], "one worker", at_least=1.7)
