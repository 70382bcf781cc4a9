"""Opening and closing a door as a Ready (B366, B382)."""

from collections.abc import Iterator

from tracker.board.layout import Wall
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.map_places import Spot, spot_text
from tracker.engine.map_terrain import set_board
from tracker.engine.map_walls import nearest_wall
from tracker.engine.parameters import Who
from tracker.engine.placement import has_map
from tracker.engine.views import Offer
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.positions.footprints import standing_on

_ARMS_LENGTH = 1.1
"""In hexes, from the middle of one's own."""


def _doors(fight: Fight, open: bool) -> Iterator[Wall]:
    board = fight.encounter.board
    return (wall for wall in (board.walls if board else ()) if wall.kind == "door" and wall.open == open)


async def _open_or_close(fight: Fight, who: Id, spot: tuple[float, float] | None, opening: bool) -> None:
    here = standing_on(fight, who)[1].hex.centre
    door = nearest_wall(_doors(fight, not opening), spot or here, _ARMS_LENGTH if spot else 1000)
    if door is None:
        raise BadInput(f"There is no {'shut' if opening else 'open'} door{f' at {spot_text(spot)}' if spot else ''}.")
    if nearest_wall([door], here, _ARMS_LENGTH) is None:
        await fight.refuse("That door is out of reach.", "B385")
    if await take_maneuver(fight, who, "ready") and (board := fight.encounter.board):
        walls = tuple(wall.__replace__(open=opening) if wall == door else wall for wall in board.walls)
        set_board(fight, board.__replace__(walls=walls))
        fight.log_public(fight[who], f" {'opens' if opening else 'closes'} the door.", page="B382")


@command("Open a door (Ready)", "{who} opens [the] door [at {spot}]", turn_action=True, menu="Turn", offered=has_map)
async def ready_open_door(fight: Fight, who: Who, spot: Spot | None = None) -> None:
    """Take a Ready to open the nearest shut door."""
    await _open_or_close(fight, who, spot, True)


@command("Close a door (Ready)", "{who} closes [the] door [at {spot}]", turn_action=True, menu="Turn", offered=has_map)
async def ready_close_door(fight: Fight, who: Who, spot: Spot | None = None) -> None:
    """Take a Ready to close the nearest open door."""
    await _open_or_close(fight, who, spot, False)


@TURN_OFFERS.hook(MAP)
def _offers(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    place = fight[who].place
    if place is None or fight.turn(who).acted:
        return bar
    doors = [
        Offer(label, declaration(who), f"{declaration.summary} (B382)")
        for label, declaration, open in (("Open door", ready_open_door, False), ("Close door", ready_close_door, True))
        if nearest_wall(_doors(fight, open), place.hex.centre, _ARMS_LENGTH)
    ]
    # The end of the bar may be folded away, and beside a door this is the likely choice.
    return [*doors, *bar]
