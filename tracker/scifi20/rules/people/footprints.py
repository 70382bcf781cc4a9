"""The space that a figure takes, and how far apart two are, with or without a map (Big and Little Creatures)."""

from functools import cache

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.engine.encounter import Id
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Person, Thing
from tracker.scifi20.model.sizes import HEX, SIZE_STEP

_METRES_IN = {"km": 1000, "yd": 0.9144, "ft": 0.3048, "mi": 1609}
_LARGEST_PERSONAL_HEX = 3
_REACH = {1: (2, 1), 2: (3, 2), 3: (4, 3), 4: (6, 4)}
"""Hexes, tall and long, by categories above Medium."""


class Gap(Effect, frozen=True, tag="gap"):
    """The distance to someone, where no map gives it. Both hold one."""

    other: Id
    metres: float


class Standoff(Effect, frozen=True, tag="standoff"):
    """The distance at which the two sides met."""

    metres: float


def size_step(fight: Fight, who: Id) -> int:
    """Categories above Medium. A vessel counts as Huge."""
    sheet = fight[who].sheet
    return SIZE_STEP[sheet.size] if type(sheet) is Person or type(sheet) is Thing else 2


@cache
def _shape(step: int) -> tuple[Hex, ...]:
    """Large 3 hexes, Huge 7, Gargantuan 12, and anything bigger 27."""
    hexes = [Hex(0, 0)] if step <= 0 or step == 2 else [Hex(0, 0), Hex(1, 0), Hex(0, 1)]
    for _ in range(0 if step < 2 else 1 if step < 4 else 2):
        hexes = list(dict.fromkeys([*hexes, *(near for hex in hexes for near in hex.neighbours())]))
    return tuple(hexes)


def hex_metres(board: Board) -> float:
    return board.scale * _METRES_IN.get(board.unit, 1)


def personal_board(fight: Fight) -> Board | None:
    """The map, unless it is a vessels' plot, on which people cannot be told apart."""
    board = fight.encounter.board
    return None if board is None or hex_metres(board) > _LARGEST_PERSONAL_HEX else board


def footprint(fight: Fight, who: Id, hex: Hex) -> tuple[Hex, ...]:
    step = size_step(fight, who)
    if step <= 0 or personal_board(fight) is None:
        return (hex,)
    return tuple(Hex(hex.q + q, hex.r + r) for q, r in _shape(step))


def mount_of(fight: Fight, who: Id) -> Id | None:
    carrier = fight[who].carrier
    return carrier if carrier is not None and fight.is_person(carrier) else None


def walker(fight: Fight, who: Id) -> Id:
    """Whose legs carry someone."""
    mount = mount_of(fight, who)
    return who if mount is None else mount


def hexes_of(fight: Fight, who: Id) -> tuple[Hex, ...]:
    """None if off the map. A rider shares the mount's."""
    figure = fight[who]
    if figure.carrier is not None:
        figure = fight[who := walker(fight, who)]
    place, sheet = figure.place, figure.sheet
    if place is None or fight.encounter.board is None:
        return ()
    if type(sheet) is Person and SIZE_STEP[sheet.size] <= 0:
        return (place.hex,)
    return fight.kind_of(who).footprint(fight, who, place)


def position(fight: Fight, who: Id) -> Hex | None:
    """On a map of personal scale."""
    place = fight[who].place
    return place.hex if place and personal_board(fight) else None


def nearest_pair(own: tuple[Hex, ...], others: tuple[Hex, ...]) -> tuple[Hex, Hex]:
    if len(own) == len(others) == 1:
        return own[0], others[0]
    return min(((one, other) for one in own for other in others), key=lambda pair: pair[0].distance(pair[1]))


def between_figures(own: tuple[Hex, ...], others: tuple[Hex, ...]) -> int:
    one, other = nearest_pair(own, others)
    return one.distance(other)


def are_mapped(fight: Fight, who: Id, other: Id) -> bool:
    return fight[who].place is not None and fight[other].place is not None and personal_board(fight) is not None


def metres_apart(fight: Fight, who: Id, other: Id) -> float | None:
    """From the map, or else as last given; None if nobody has said."""
    board, own, others = fight.encounter.board, hexes_of(fight, who), hexes_of(fight, other)
    if board and own and others and ((hexes := between_figures(own, others)) or personal_board(fight)):
        return hexes * hex_metres(board)
    gap = next((gap for gap in fight[who].status.all(Gap) if gap.other == other), None)
    known = gap or fight.encounter.scene.one(Standoff)
    return known.metres if known else None


def hexes_apart(fight: Fight, who: Id, other: Id) -> int | None:
    """In hexes of personal combat."""
    if are_mapped(fight, who, other):
        return between_figures(hexes_of(fight, who), hexes_of(fight, other))
    distance = metres_apart(fight, who, other)
    return None if distance is None else max(1, round(distance / HEX))


def are_apart(fight: Fight, who: Id, other: Id) -> bool:
    """Whether the map shows that two are not next to each other."""
    return are_mapped(fight, who, other) and hexes_apart(fight, who, other) not in (0, 1)


def set_gap(fight: Fight, who: Id, other: Id, distance: float | None) -> None:
    for holder, far in ((who, other), (other, who)):
        for gap in fight[holder].status.all(Gap):
            if gap.other == far:
                fight.end_effect(holder, gap)
        if distance is not None:
            fight.add_effect(holder, Gap(far, distance))


def natural_reach(fight: Fight, who: Id) -> int:
    """In hexes. Whatever has more than two legs is long rather than tall."""
    sheet = fight.person(who)
    if sheet.reach is not None:
        return round(sheet.reach / HEX)
    step = SIZE_STEP[sheet.size]
    return 0 if step < -1 else 1 if step < 1 else _REACH[min(step, 4)][sheet.legs > 2]


def room_for(fight: Fight, who: Id, hex: Hex) -> float:
    """The share of a figure's hexes that walls and solid ground leave it."""
    board, wanted = personal_board(fight), footprint(fight, who, hex)
    if board is None or len(wanted) == 1:
        return 1
    reached = [hex]
    for each in reached:
        reached += [near for _, near in board.exits(each) if near in wanted and near not in reached]
    return len(reached) / len(wanted)


def is_cramped(fight: Fight, who: Id) -> bool:
    """Too big for where it stands (Squeezing)."""
    hex = position(fight, who) if size_step(fight, who) > 0 else None
    return hex is not None and room_for(fight, who, hex) < 1 and not fight[who].status.has("squeezing")
