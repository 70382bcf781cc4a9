"""A forecast: runs of one fight, until there are enough. It depends on the seed, and never on the workers."""

from collections.abc import Callable
from typing import Self

from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.memo import collector_paused
from tracker.engine.system import RuleSystem
from tracker.engine.tactics import sides_standing
from tracker.forecast.summary import MARGIN, Summary
from tracker.forecast.trial import MOST_ROUNDS, QUIET_ROUNDS, Trial, play_trial, tactics_for
from tracker.forecast.workers import Workers

MOST_RUNS = 400
"""Enough for the margin at even chances, where the interval is widest."""
_BETWEEN_LOOKS = 10


class Job:
    """Work that starts at once. A window calls `collect` from a timer, and anything else calls `wait`.

    Given a number of workers, it has its own; with 0 it plays in this process. Given `Workers`, it borrows them.
    """

    def __init__(self, workers: int | Workers) -> None:
        self.workers = Workers(workers) if isinstance(workers, int) else workers
        self._owns_workers = isinstance(workers, int)
        self.is_running = True

    def collect(self, timeout: float | None = 0) -> None:
        """Take in the runs that have finished."""
        try:
            if self.is_running:
                self._advance(timeout)
        except BaseException:
            self.stop()
            raise

    def _advance(self, timeout: float | None) -> None:
        raise NotImplementedError

    def _finish(self) -> None:
        while self.is_running:
            self.collect(timeout=None)

    def stop(self) -> None:
        if self.is_running:
            self.is_running = False
            if self._owns_workers:
                self.workers.dismiss()
            else:
                self.workers.rest()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Forecast(Job):
    """Without a number of runs it stops once each side's chance is known within the margin, or it has `enough`."""

    def __init__(
        self,
        system: RuleSystem,
        encounter: AnyEncounter,
        runs: int | None = None,
        seed: int = 0,
        workers: int | Workers = 0,
        enough: Callable[[Summary], bool] = lambda summary: False,
    ) -> None:
        self.system, self.encounter, self.runs, self.seed = system, encounter, runs, seed
        self.tactics = tactics_for(system, encounter)
        fight = system.fight(encounter)
        self.sides = tuple(sides_standing(self.tactics, fight))
        self._alike: dict[tuple[str, ...], list[Id]] = {}
        for each in sorted(encounter.present(), key=lambda each: (not each.player, each.side)):
            self._alike.setdefault(self.tactics.usual_fates(fight, each.id), []).append(each.id)
        self.summary = Summary(encounter)
        self.trials: dict[int, Trial] = {}
        """Runs count in their order, for those that finish first are the shorter ones."""
        self._early: dict[int, Trial] = {}
        self._enough = enough
        super().__init__(workers)
        if self.workers.count:
            self.workers.play(encounter, seed, runs or MOST_RUNS)

    @property
    def assumptions(self) -> list[str]:
        stalemate = f"It is a draw after {QUIET_ROUNDS} rounds in which nobody is hurt, or {MOST_ROUNDS} in all."
        return [*self.tactics.assumptions(self.system.fight(self.encounter)), stalemate]

    @property
    def fate_tables(self) -> list[tuple[list[str], list[Id]]]:
        """For each kind of combatant, its usual fates with any others that have happened, and who is of that kind."""
        fate, names = self.summary.fate, self.tactics.fate_names
        return [
            ([name for name in names if name in usual or any(fate(who, name).count_of for who in members)], members)
            for usual, members in self._alike.items()
        ]

    @property
    def is_complete(self) -> bool:
        """Whether it has all the runs that it was asked for, or else is within the margin."""
        summary = self.summary
        if self.runs:
            return summary.runs == self.runs
        return summary.runs % _BETWEEN_LOOKS == 0 and all(summary.wins(side).margin <= MARGIN for side in self.sides)

    def wait(self) -> Summary:
        self._finish()
        return self.summary

    def replay(self, number: int, keeps_log: bool = True) -> tuple[Trial, Controller]:
        with collector_paused():
            return play_trial(self.system, self.tactics, self.encounter, self.seed, number, keeps_log)

    def _advance(self, timeout: float | None) -> None:
        if self.workers.count:
            self._early |= self.workers.finished(timeout)
        else:
            self._early[len(self.trials)] = self.replay(len(self.trials), keeps_log=False)[0]
        while self.is_running and (number := len(self.trials)) in self._early:
            self.trials[number] = trial = self._early.pop(number)
            self.summary.add(trial)
            if self.is_complete or (self.summary.runs % _BETWEEN_LOOKS == 0 and self._enough(self.summary)):
                self.stop()
