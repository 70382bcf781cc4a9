"""Commands that make and edit the map."""

from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.parameters import Count
from tracker.engine.placement import has_map, put

MAX_SIDE = 1000


@command("Map size", "map {columns} by|x {rows}", menu="Map")
async def size_map(fight: AnyFight, columns: Count = 30, rows: Count = 20) -> None:
    """Add a map, or change its size. Tokens that fall outside are taken off it."""
    if not (1 <= columns <= MAX_SIDE and 1 <= rows <= MAX_SIDE):
        raise BadInput(f"A map has 1 to {MAX_SIDE} columns and rows.")
    board = (fight.encounter.board or fight.blank_board).__replace__(columns=columns, rows=rows)
    fight.change(lambda encounter: encounter.__replace__(board=board))
    for combatant in fight.encounter.combatants:
        if combatant.place and not board.holds(combatant.place.hex):
            put(fight, combatant.id, None)


@command("Remove the map", "map off", menu="Map", offered=has_map)
async def remove_map(fight: AnyFight) -> None:
    """Play without a map."""
    for combatant in fight.encounter.combatants:
        put(fight, combatant.id, None)
    fight.change(lambda encounter: encounter.__replace__(board=None))


RULES = (size_map, remove_map)
