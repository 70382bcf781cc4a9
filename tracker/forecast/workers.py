"""Runs a forecast in worker processes. The result depends on the seed, and not on how many there are."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from multiprocessing.pool import IMapIterator, Pool
from typing import Self

import msgspec

from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.memo import collector_paused
from tracker.engine.system import RuleSystem, Tactics
from tracker.forecast.summary import Summary
from tracker.forecast.trial import MOST_ROUNDS, QUIET_ROUNDS, Trial, play_trial, sides_standing, tactics_for
from tracker.systems import system_for

USUAL_RUNS = 500

_job: tuple[RuleSystem, Tactics, AnyEncounter, int] | None = None
"""What this worker process plays."""


def usual_workers() -> int:
    return min(8, os.cpu_count() or 1)


def _prepare(key: str, packed: bytes, seed: int) -> None:
    global _job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    system = system_for(key)
    encounter = msgspec.msgpack.decode(packed, type=system.encounter_type)
    _job = system, tactics_for(system, encounter), encounter, seed


def _play(number: int) -> tuple[int, Trial]:
    assert _job is not None
    with collector_paused():
        return number, play_trial(*_job, number)[0]


class Forecast:
    """Starts at once. With no workers, `wait` plays the runs in this process."""

    def __init__(self, system: RuleSystem, encounter: AnyEncounter, runs: int, seed: int, workers: int) -> None:
        self.system, self.encounter, self.runs, self.seed = system, encounter, runs, seed
        self.tactics = tactics_for(system, encounter)
        self.sides = tuple(sides_standing(self.tactics, system.fight(encounter)))
        self.trials: dict[int, Trial] = {}
        self._pool: Pool | None = None
        self._results: IMapIterator[tuple[int, Trial]] | None = None
        if workers:
            packed = msgspec.msgpack.encode(encounter.__replace__(images={}))
            # Forking a process that runs Qt is unsafe, and spawning is the same on every platform.
            self._pool = multiprocessing.get_context("spawn").Pool(
                min(workers, runs), _prepare, (system.key, packed, seed)
            )
            self._results = self._pool.imap_unordered(_play, range(runs))

    @property
    def is_running(self) -> bool:
        return self._pool is not None

    @property
    def summary(self) -> Summary:
        return Summary(self.trials)

    @property
    def assumptions(self) -> list[str]:
        stalemate = f"It is a draw after {QUIET_ROUNDS} rounds in which nobody is hurt, or {MOST_ROUNDS} in all."
        return [*self.tactics.assumptions(self.system.fight(self.encounter)), stalemate]

    def collect(self) -> None:
        """Take in the runs that have finished, without waiting."""
        self.trials.update(self._finished(timeout=0))

    def wait(self) -> Summary:
        if self._pool is None:
            self.trials = {number: self.replay(number)[0] for number in range(self.runs)}
        self.trials.update(self._finished(timeout=None))
        return self.summary

    def replay(self, number: int) -> tuple[Trial, Controller]:
        with collector_paused():
            return play_trial(self.system, self.tactics, self.encounter, self.seed, number)

    def _finished(self, timeout: float | None) -> Iterator[tuple[int, Trial]]:
        try:
            while self._results is not None:
                yield self._results.next(timeout)
        except multiprocessing.TimeoutError:
            return
        except StopIteration:
            self.stop()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        if self._pool is not None:
            self._pool.terminate()
            self._pool.join()
        self._pool = self._results = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
