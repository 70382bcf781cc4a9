"""Runs a forecast in worker processes. The result depends on the seed, and not on how many there are."""

import multiprocessing
import os
import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from multiprocessing.sharedctypes import Synchronized
from typing import Self

import msgspec

from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.memo import collector_paused
from tracker.engine.system import RuleSystem
from tracker.forecast.summary import Summary
from tracker.forecast.trial import MOST_ROUNDS, QUIET_ROUNDS, Trial, play_trial, sides_standing, tactics_for
from tracker.systems import system_for

USUAL_RUNS = 500


class WorkerLost(Exception):
    """A worker process ended before its runs were done. The message is for the user."""


def usual_workers() -> int:
    return min(8, os.cpu_count() or 1)


def _work(parent: Connection, taken: "Synchronized[int]") -> None:
    """Send each run with its number, then None; or the text of an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    try:
        key, packed, seed, runs = parent.recv()
        system = system_for(key)
        encounter = msgspec.msgpack.decode(packed, type=system.encounter_type)
        tactics = tactics_for(system, encounter)
        while (number := _take_next(taken)) < runs:
            with collector_paused():
                parent.send((number, play_trial(system, tactics, encounter, seed, number)[0]))
        parent.send(None)
    except Exception:
        with suppress(OSError):  # The parent may be gone.
            parent.send(traceback.format_exc())


def _take_next(taken: "Synchronized[int]") -> int:
    with taken.get_lock():
        taken.value += 1
        return taken.value - 1


class Forecast:
    """Starts at once. With no workers, `wait` plays the runs in this process."""

    def __init__(self, system: RuleSystem, encounter: AnyEncounter, runs: int, seed: int, workers: int) -> None:
        self.system, self.encounter, self.runs, self.seed = system, encounter, runs, seed
        self.tactics = tactics_for(system, encounter)
        self.sides = tuple(sides_standing(self.tactics, system.fight(encounter)))
        self.trials: dict[int, Trial] = {}
        self._workers: dict[Connection, BaseProcess] = {}
        if workers:
            self._start(min(workers, runs))

    def _start(self, workers: int) -> None:
        """Each has a pipe of its own, which closes if it dies. A `Pool` would wait for ever for the run that it had."""
        # Forking a process that runs Qt is unsafe, and spawning is the same on every platform.
        context = multiprocessing.get_context("spawn")
        self._taken = context.Value("q", 0)
        for _ in range(workers):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, self._taken), daemon=True)
            process.start()
            theirs.close()
            self._workers[ours] = process
        packed = msgspec.msgpack.encode(self.encounter.__replace__(images={}, adventure=None))
        for pipe in self._workers:
            with suppress(OSError):  # Reading from it will tell.
                pipe.send((self.system.key, packed, self.seed, self.runs))

    @property
    def is_running(self) -> bool:
        return bool(self._workers)

    @property
    def summary(self) -> Summary:
        return Summary(self.trials)

    @property
    def assumptions(self) -> list[str]:
        stalemate = f"It is a draw after {QUIET_ROUNDS} rounds in which nobody is hurt, or {MOST_ROUNDS} in all."
        return [*self.tactics.assumptions(self.system.fight(self.encounter)), stalemate]

    def collect(self) -> None:
        """Take in the runs that have finished, without waiting."""
        self._take_in(timeout=0)

    def wait(self) -> Summary:
        if not self._workers:
            self.trials = {number: self.replay(number, keeps_log=False)[0] for number in range(self.runs)}
        self._take_in(timeout=None)
        return self.summary

    def replay(self, number: int, keeps_log: bool = True) -> tuple[Trial, Controller]:
        with collector_paused():
            return play_trial(self.system, self.tactics, self.encounter, self.seed, number, keeps_log)

    def _take_in(self, timeout: float | None) -> None:
        try:
            while self._workers and (ready := wait(list(self._workers), timeout)):
                for pipe in [each for each in self._workers if each in ready]:
                    self._read(pipe)
        except BaseException:
            self.stop()
            raise

    def _read(self, pipe: Connection) -> None:
        try:
            message = pipe.recv()
        except (EOFError, OSError):
            raise WorkerLost(
                f"The forecast stopped after {len(self.trials)} of {self.runs} runs: one of its worker processes "
                "was ended from outside, or ran out of memory. Run it again."
            ) from None
        if message is None:
            self._dismiss(pipe)
        elif isinstance(message, str):
            raise RuntimeError(f"A run of the forecast failed:\n{message}")
        else:
            self.trials[message[0]] = message[1]

    def _dismiss(self, pipe: Connection) -> None:
        process = self._workers.pop(pipe)
        process.terminate()
        process.join()
        pipe.close()

    def stop(self) -> None:
        for pipe in list(self._workers):
            self._dismiss(pipe)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
