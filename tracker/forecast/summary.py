"""What many runs add up to."""

import math
from collections import Counter
from statistics import median
from typing import NamedTuple

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.roster import PLAYERS_SIDE
from tracker.forecast.trial import Cause, Trial

MARGIN = 0.05
FEWEST_RUNS = 20
"""With fewer, the window shows no figure."""
_Z = 1.96


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'s' * (number != 1)}"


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

    @property
    def margin(self) -> float:
        """From the chance to the farther end of its interval."""
        return max(abs(end - self.chance) for end in self.interval)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.chance:.0%} ({low:.0%} to {high:.0%})"


class Damage(NamedTuple):
    """What one attacker does with one weapon. Copies count together."""

    who: str | None
    """None for a hazard, or for bleeding and the like."""
    side: str | None
    what: str
    average: float
    """In a run."""

    @property
    def label(self) -> str:
        return ": ".join(filter(None, (self.who, self.what))) or "Other causes"


def party_of(encounter: AnyEncounter) -> frozenset[Id]:
    """The PCs; or, where nobody is marked as one, the players' usual side."""
    present = list(encounter.present())
    pcs = frozenset(each.id for each in present if each.player)
    return pcs or frozenset(each.id for each in present if each.side == PLAYERS_SIDE)


class Summary:
    def __init__(self, encounter: AnyEncounter) -> None:
        self.runs = 0
        self.party = party_of(encounter)
        self.lengths = Counter[int]()
        self._party_sides = {encounter[who].side for who in self.party}
        self._winners = Counter[str | None]()
        self._fates = Counter[tuple[Id, str]]()
        self._damage = Counter[Cause]()
        crewed = {encounter[who].carrier for who in self.party}
        self._deaths = {(who, "dead") for who in self.party} | {(who, "destroyed") for who in self.party - crewed}
        self._deadly_runs = 0

    def add(self, trial: Trial) -> None:
        self.runs += 1
        self.lengths[trial.rounds] += 1
        self._winners[trial.winner] += 1
        self._fates.update(trial.fates)
        self._damage.update(trial.damage)
        self._deadly_runs += not self._deaths.isdisjoint(trial.fates)

    def wins(self, side: str | None) -> Share:
        """With None, the draws."""
        return Share(self._winners[side], self.runs)

    def fate(self, who: Id, fate: str) -> Share:
        return Share(self._fates[who, fate], self.runs)

    @property
    def party_wins(self) -> Share:
        return Share(sum(self._winners[side] for side in self._party_sides), self.runs)

    @property
    def party_deaths(self) -> Share:
        """The runs in which at least one PC dies. A PC vessel with no PC aboard stands for its crew."""
        return Share(self._deadly_runs, self.runs)

    @property
    def damage(self) -> list[Damage]:
        """The greatest first."""
        return [Damage(*cause, total / self.runs) for cause, total in self._damage.most_common() if total]

    @property
    def median_length(self) -> float:
        return median(self.lengths.elements()) if self.runs else 0
