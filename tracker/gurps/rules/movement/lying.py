"""The second hex of a figure on the ground, and getting up into either (B385)."""

from tracker.board.hexes import DIRECTION_NAMES, compass
from tracker.board.layout import Place
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Facing, Who
from tracker.engine.placement import has_map
from tracker.engine.questions import Option
from tracker.gurps.core.conditions import FELL
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.turn.posture_changes import POSTURE_TAKEN, Shift
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import (
    BEHIND_FIRST,
    ON_THE_GROUND,
    Sprawl,
    footprint,
    length_of,
    others_in,
    standing_on,
)


@FELL.hook((MAP, Sprawl))
async def _sprawl(fight: Fight, who: Id) -> None:
    """Into a free hex if there is one, and for choice the one behind."""
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None or length_of(fight, who) > 1:
        return
    exits = dict(board.exits(place.hex))
    turns = {turn: hex for turn in BEHIND_FIRST if (hex := exits.get((place.facing + turn) % 6))}
    free = (turn for turn, hex in turns.items() if not others_in(fight, who, hex))
    fight.set_effect(who, Sprawl(next(free, (*turns, 3)[0])))


@POSTURE_TAKEN.hook((MAP, Sprawl))
async def _changed_posture(fight: Fight, shift: Shift) -> None:
    who, sprawl = shift.who, fight[shift.who].status.one(Sprawl)
    if shift.posture in ON_THE_GROUND:
        if sprawl is None:
            await _sprawl(fight, who)
        return
    fight.end_effect(who, Sprawl)
    board, place = fight.encounter.board, fight[who].place
    is_by_maneuver = fight.encounter.active == who and fight.turn(who).maneuver == "change posture"
    if board is None or place is None or sprawl is None or not is_by_maneuver:
        return
    other = place.hex.step(place.facing + sprawl.turn)

    def is_free() -> bool:
        return fight[who].place == place and not others_in(fight, who, other) and board.can_step(place.hex, other)

    title = f"Into which hex does {fight[who].name} rise?"
    hexes = Option("here", "The token’s own hex"), Option("other", f"The other hex, to the {compass(place.hex, other)}")
    if await choose_option(fight, who, "rise", title, "B385", *hexes, only_if=is_free) == "other":
        fight.log_public(fight[who], " rises, and moves to ", other, ".", page="B385", tone="detail")
        await displace(fight, who, Place(other, place.facing), "move")


@command("Lie toward", "{who} lies toward|to {direction}", menu="Combatant/Token", offered=has_map)
async def lie_toward(fight: Fight, who: Who, direction: Facing) -> None:
    """Choose the second hex of a figure on the ground."""
    board, place = standing_on(fight, who)
    if length_of(fight, who) > 1 or len(footprint(fight, who)) < 2:
        raise BadInput(f"{fight[who].name} is not lying across two hexes.")
    if not board.can_step(place.hex, place.hex.step(direction)):
        raise BadInput(f"There is no room to the {DIRECTION_NAMES[direction % 6]} of {fight[who].name}.")
    fight.set_effect(who, Sprawl((direction - place.facing) % 6))
