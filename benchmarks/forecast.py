"""The forecast of the example."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter, process_time, sleep

from benchmarks.fights import example
from benchmarks.figures import Figure, medians
from tracker.forecast.runs import MOST_RUNS, Forecast
from tracker.forecast.workers import usual_workers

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
    """Once the workers have started."""
    start = example()
    with Forecast(start.system, start.encounter, MOST_RUNS, 0, workers) as forecast:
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
