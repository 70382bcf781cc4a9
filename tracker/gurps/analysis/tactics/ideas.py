"""One thing that a fighter might do, with what it is worth."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from tracker.engine.commands import Command

DISCOUNT = 0.85
"""What a gain is worth for each turn that it is put off."""
FOR_AN_ABILITY = 1.3
"""A spell or a power often does more than is counted, such as setting alight, and is what the fighter is for."""
URGENT = 100.0
"""The score of what is forced, or under way."""


class Idea(Struct, frozen=True):
    score: float
    """The share of each fighter that it removes, times their worth, less the same for the risk that it adds."""
    label: str
    reason: str
    command: Command
    chance: float | None = None
    is_free: bool = False
    """The turn's maneuver is still to come."""
    is_ability: bool = False
    """Simple tactics use it too."""
    figure: tuple[str, str] = ("", "")
    """For the turn card: what it gives, if it has no chance to show, and what that is."""
    kind: Literal["", "approach", "prepared", "staying"] = ""
    """The turn card shows few ways to get nearer, and first what earlier turns have led up to. What suits only one
    who is staying is dropped if the next best is to close in."""
    weapon: str = ""
    """Its skill and name, by which the turn card picks a glyph."""


class Lead(Struct, frozen=True):
    """A hopeful guess at some ideas. They are worked out by the real rules only if nothing better is known."""

    score: float
    follow: "Callable[[], Iterable[Idea | Lead]]"


def in_turns(gain: float, turns: float) -> float:
    """The gain at the end of some turns' work, as what each of them is worth."""
    return float(gain * DISCOUNT ** (turns - 1) * (1 - DISCOUNT) / (1 - DISCOUNT**turns)) if turns > 1 else gain


def for_one_more_turn(gain: float, turns: float) -> float:
    """A greater gain for a turn of aiming or the like, beside a use now of what takes so many turns each time."""
    return DISCOUNT * gain * turns / (turns + 1)
