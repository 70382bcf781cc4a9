"""Which hexes and combatants the players can see, and which of them a line of the log gives away."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.sight import visible_hexes
from tracker.engine.encounter import AnyEncounter, Id

if TYPE_CHECKING:
    from tracker.engine.fight import AnyFight

SIGHT_RADIUS = 60
"""In hexes. Beyond it the GM clears fog by hand."""

_HEX = re.compile(r"\b(?:at|to|toward|into|hex) (\d{1,3}),(\d{1,3})\b")


class Eyesight(Struct, frozen=True):
    """A row of the rulebook, by which a rule system keeps from the players what walls alone would not."""

    makes_out: Callable[[Any, Id, frozenset[Hex]], frozenset[Hex]]
    """Of the hexes that a PC has a line to, those that can be seen."""
    is_veiled: Callable[[Any, Id], bool]
    """Whether an NPC escapes the eyes of every PC."""


def clear_hexes(fight: "AnyFight") -> frozenset[Hex] | None:
    """The hexes that are clear of fog; None when there is no fog."""
    board = fight.encounter.board
    if board is None or board.fog == "off":
        return None
    if board.fog == "painted":
        return board.revealed
    views = [board.revealed]
    for combatant in fight.encounter.present():
        if combatant.player and combatant.place:
            hexes = lines_from(board, combatant.place.hex, SIGHT_RADIUS)
            for eyesight in fight.rulebook.all(Eyesight):
                hexes = eyesight.makes_out(fight, combatant.id, hexes)
            views += [hexes, frozenset({combatant.place.hex})]
    return _union(tuple(views))


@lru_cache(maxsize=2)
def _union(views: tuple[frozenset[Hex], ...]) -> frozenset[Hex]:
    return frozenset().union(*views)


@lru_cache(maxsize=32)
def lines_from(board: Board, eye: Hex, radius: int) -> frozenset[Hex]:
    return frozenset(visible_hexes(board, eye, min(radius, board.columns + board.rows)))


def is_kept_secret(fight: "AnyFight", who: Id) -> bool:
    """Unknown to the players, whatever the fog."""
    combatant = fight[who]
    if combatant.hidden or combatant.presence in ("reserve", "absent"):
        return True
    return not combatant.player and any(each.is_veiled(fight, who) for each in fight.rulebook.all(Eyesight))


def named_in(encounter: AnyEncounter, text: str) -> tuple[Id, ...]:
    """The longest name wins, so "Orc Captain" does not name "Orc"."""
    ids = {combatant.name: combatant.id for combatant in encounter.listed() if combatant.name in text}
    if not ids:
        return ()
    names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
    return tuple(dict.fromkeys(ids[name] for name in re.findall(rf"(?<!\w)(?:{names})(?!\w)", text)))


def witnessed(fight: "AnyFight", text: str, is_heading: bool) -> tuple[tuple[Id, ...], bool]:
    """Whom a new line of the log is about, and whether the players see it happen.

    A line that names nobody and no hex, such as a critical miss's outcome, is about the one whose turn it is.
    """
    encounter = fight.encounter
    about = named_in(encounter, text)
    hexes = [Hex.at(int(column), int(row)) for column, row in _HEX.findall(text)]
    if not (about or hexes or is_heading or encounter.active is None):
        about = (encounter.active,)
    if any(is_kept_secret(fight, who) for who in about):
        return about, False
    places = [fight[who].place for who in about if not fight[who].player]
    if (about and not places) or not (places or hexes) or (clear := clear_hexes(fight)) is None:
        return about, True
    return about, all(place and place.hex in clear for place in places) and clear.issuperset(hexes)
