"""How hard a fight is meant to be."""

import math
from typing import NamedTuple

from tracker.engine.errors import BadInput
from tracker.engine.names import folded, listing
from tracker.forecast.summary import Summary


class Verdict(NamedTuple):
    """Both hold where the party wins too often, and yet dies too often."""

    too_easy: bool
    too_hard: bool
    danger: float
    """The log of the odds against the party, to which each foe adds about the same."""

    @property
    def fits(self) -> bool:
        return not (self.too_easy or self.too_hard)


class Difficulty(NamedTuple):
    name: str
    least_win: float
    most_win: float
    most_death: float
    """The chance that at least one PC dies."""

    def __str__(self) -> str:
        wins = f"{self.least_win:.0%} to {self.most_win:.0%}"
        return f"the party wins {wins} of the time, and a PC dies in at most {self.most_death:.0%}"

    def verdict(self, summary: Summary) -> Verdict:
        wins, deaths = summary.party_wins.chance, summary.party_deaths.chance
        danger = math.log((1.01 - wins) / (wins + 0.01))
        return Verdict(wins > self.most_win, wins < self.least_win or deaths > self.most_death, danger)

    def is_ruled_out(self, summary: Summary) -> bool:
        """Whether the intervals already lie outside it."""
        low, high = summary.party_wins.interval
        return low > self.most_win or high < self.least_win or summary.party_deaths.interval[0] > self.most_death

    def miss(self, summary: Summary) -> float:
        """How far off it a fight is; 0 if it fits."""
        wins, deaths = summary.party_wins.chance, summary.party_deaths.chance
        return max(0, wins - self.most_win, self.least_win - wins) + max(0, deaths - self.most_death)


DIFFICULTIES = (
    Difficulty("Easy", 0.95, 1, 0.05),
    Difficulty("Fair", 0.8, 0.95, 0.25),
    Difficulty("Hard", 0.55, 0.8, 0.6),
    Difficulty("Deadly", 0.25, 0.55, 0.95),
)


def difficulty_named(name: str) -> Difficulty:
    for each in DIFFICULTIES:
        if folded(each.name) == folded(name):
            return each
    raise BadInput(f"“{name[:40]}” is no difficulty: use {listing([each.name for each in DIFFICULTIES], 'or')}.")
