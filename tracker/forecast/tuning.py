"""Tune a fight: the smallest change in the numbers of foes that makes it as hard as is wanted."""

from collections.abc import Generator
from typing import NamedTuple

from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.errors import BadInput
from tracker.engine.system import RuleSystem
from tracker.forecast.difficulty import Difficulty, Verdict
from tracker.forecast.foes import NoRoom, changed, in_words, kinds_of_foe
from tracker.forecast.runs import Forecast, Job
from tracker.forecast.search import Change, search, size
from tracker.forecast.summary import party_of
from tracker.forecast.workers import Workers

QUESTION_OPEN = "A question is open in the fight. Answer or cancel it before you change the numbers of foes."


class Proposal(NamedTuple):
    words: str
    """Such as "2 Skeleton fewer"."""
    change: Change
    commands: tuple[Command, ...]
    """For the encounter that was tuned, and no other."""
    forecast: Forecast
    """Of the fight after them."""

    def __str__(self) -> str:
        wins, deaths = self.forecast.summary.party_wins, self.forecast.summary.party_deaths
        return f"{self.words}: the party wins {wins.chance:.0%}, and a PC dies in {deaths.chance:.0%}."

    def apply(self, controller: Controller) -> None:
        """As one step of Undo. The window refuses it in the middle of an action."""
        if controller.guards_turn and controller.question is not None:
            raise BadInput(QUESTION_OPEN)
        with controller.history.as_one():
            for command in self.commands:
                controller.do(command)


class Tuning(Job):
    def __init__(
        self, system: RuleSystem, encounter: AnyEncounter, goal: Difficulty, seed: int = 0, workers: int | Workers = 0
    ) -> None:
        self.system, self.encounter, self.goal, self.seed = system, encounter, goal, seed
        self.kinds = kinds_of_foe(system, encounter)
        if not party_of(encounter):
            raise BadInput("Tuning a fight needs a party. Mark the players' characters as PCs first.")
        if not self.kinds:
            raise BadInput(
                "There are no foes whose numbers can change. Riders, crews and what they ride stay as they are."
            )
        super().__init__(workers)
        self.proposal: Proposal | None = None
        """The smallest so far that reaches the goal; at the end, failing that, the nearest."""
        self.tries = 0
        self._steps = self._search()
        self.trying = next(self._steps)

    @property
    def is_reached(self) -> bool:
        return self.proposal is not None and not self.goal.miss(self.proposal.forecast.summary)

    @property
    def outcome(self) -> str:
        if self.proposal is None:
            return "Stopped before any change was found."
        if not self.is_reached:
            return f"No line-up of the {self.tries} tried makes it {self.goal.name}. The nearest: {self.proposal}"
        return str(
            self.proposal if self.proposal.commands else self.proposal._replace(words=f"{self.goal.name} as it is")
        )

    def wait(self) -> Proposal:
        self._finish()
        assert self.proposal is not None
        return self.proposal

    def _advance(self, timeout: float | None) -> None:
        self.trying.forecast.collect(timeout)
        if not self.trying.forecast.is_running:
            try:
                self.trying = next(self._steps)
            except StopIteration:
                self.stop()

    def _propose(self, change: Change, may_give_up: bool) -> Proposal:
        commands, encounter = changed(self.system, self.encounter, self.kinds, change)
        forecast = Forecast(
            self.system,
            encounter,
            None,
            self.seed,
            self.workers,
            lambda so_far: may_give_up and self.goal.is_ruled_out(so_far),
        )
        return Proposal(in_words(self.kinds, change), change, commands, forecast)

    def _search(self) -> Generator[Proposal, None, None]:
        """Each that it yields has its forecast played before it goes on."""
        changes, tried = search([len(kind.members) for kind in self.kinds]), []
        change: Change | None = next(changes)
        while change is not None:
            try:
                tried.append(self._propose(change, may_give_up=True))
            except NoRoom:
                verdict = Verdict(too_easy=False, too_hard=True, danger=0)
            else:
                self.tries += 1
                yield tried[-1]
                verdict = self.goal.verdict(tried[-1].forecast.summary)
                self.proposal = tried[-1] if verdict.fits else self.proposal
            try:
                change = changes.send(verdict)
            except StopIteration:
                change = None
        if self.proposal is None:
            nearest = min(tried, key=lambda each: (self.goal.miss(each.forecast.summary), size(each.change)))
            if not nearest.forecast.is_complete:
                yield (nearest := self._propose(nearest.change, may_give_up=False))
            self.proposal = nearest
