"""Where a person might go this turn. A few likely hexes are tried, rather than all."""

from collections.abc import Iterable, Iterator

from tracker.board.hexes import Hex
from tracker.board.paths import flood_hexes, shortest_path
from tracker.board.rings import disc
from tracker.engine.encounter import Id
from tracker.engine.memo import while_equal
from tracker.scifi20.analysis.outlook import Foe, Outlook, cover_between
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.kinds.walker import Walker
from tracker.scifi20.rules.movement.charge import charge_path, striking_hexes
from tracker.scifi20.rules.movement.ground import Ground
from tracker.scifi20.rules.movement.paces import Going, along, easiest, limit, objection, stride
from tracker.scifi20.rules.people.footprints import position

_FARTHEST = 40


def goings_to(fight: Fight, ground: Ground, start: Hex, ends: Iterable[Hex], most: int) -> Iterator[Going]:
    """To the first `most` of the hexes that can be reached."""
    far = limit(fight, ground.who, "move") + 1
    free = (end for end in ends if 0 < start.distance(end) <= far and ground.board.holds(end) and ground.can_stop(end))
    for _, end in zip(range(most), free, strict=False):
        path = ground.straight(start, end) or _detour(ground, start, end, far)
        if path and not objection(fight, going := easiest(fight, ground, path)):
            yield going


def _detour(ground: Ground, start: Hex, end: Hex, far: int) -> tuple[Hex, ...]:
    found = shortest_path(ground.board, start, end, ground.cost, far)
    return found.nodes if found else ()


def part_of(fight: Fight, ground: Ground, path: tuple[Hex, ...], hexes: int) -> Going | None:
    """As much of a path as this much movement covers."""
    path = path[: hexes + 1]
    while len(path) > 1 and (ground.total(path) > hexes or not ground.can_stop(path[-1])):
        path = path[:-1]
    going = along(ground, path, "move")
    return going if len(path) > 1 and not objection(fight, going) else None


def into_melee(view: Outlook, fight: Fight, ground: Ground, start: Hex, foe: Foe) -> Iterator[Going]:
    """The nearest hex from which to strike, one across from a friend, and a charge."""
    centre = foe.hex
    if centre is None or (foe.apart or 0) > 2 * stride(fight, ground.who) + 6:
        return
    ends = sorted(striking_hexes(fight, view.who, foe.id), key=start.distance)
    friends = filter(None, (position(fight, each) for each in view.friends))
    across = {Hex(2 * centre.q - each.q, 2 * centre.r - each.r) for each in friends}
    yield from goings_to(fight, ground, start, (each for each in ends if each in across), 1)
    if start not in ends:
        yield from goings_to(fight, ground, start, ends, 1)
        rush = charge_path(fight, ground, view.who, foe.id) if (foe.apart or 0) > 2 else None
        if rush and rush.cost >= 2 and not objection(fight, rush):
            yield rush


@while_equal(lambda fight: fight.encounter.board)
def _beside_cover(fight: Fight) -> frozenset[Hex]:
    patches = fight.encounter.board.patches if fight.encounter.board else ()
    solid = (hex for patch in patches if patch.terrain.cover == "half" or patch.terrain.solid for hex in patch.hexes)
    return frozenset(near for hex in solid for near in (hex, *hex.neighbours()))


def for_shooting(view: Outlook, fight: Fight, ground: Ground, start: Hex) -> Iterator[Going]:
    """Behind cover, and away from blades."""
    pace = min(stride(fight, ground.who), _FARTHEST)
    guns = [foe for foe in view.feared if foe.hex and any(arm.weapon.is_ranged for arm in foe.arms)]
    if guns and cover_between(fight, guns[0].hex, start) == "none" and (ground.board.patches or ground.board.walls):
        near = [hex for hex in disc(start, pace) if hex in _beside_cover(fight)]
        near += filter(ground.board.holds, disc(start, 2) if ground.board.walls else ())
        covered = (
            hex
            for hex in sorted(near, key=start.distance)
            if ground.board.holds(hex) and cover_between(fight, guns[0].hex, hex) == "cover"
            if ground.cost(hex, hex) and not ground.board.terrain(hex).solid
        )
        yield from goings_to(fight, ground, start, covered, 2)
    blades = [foe.hex for foe in view.foes[:3] if foe.hex and not all(arm.weapon.is_ranged for arm in foe.arms)]
    for hexes in {1, pace} if blades and start.distance(blades[0]) <= 3 * pace else ():
        ends = sorted((start.step(way, hexes) for way in range(6)), key=lambda end: -min(map(end.distance, blades)))
        yield from goings_to(fight, ground, start, ends[:3], 1)


def way_toward(fight: Fight, ground: Ground, start: Hex, who: Id, foe: Foe) -> tuple[Hex, ...]:
    """To where the weapon in hand can be used on a foe; or, if it can be already, straight at it."""
    path = Walker(fight, ground, start).way_to(foe.id, who)
    if path is None and foe.hex and start.distance(foe.hex) > 3 and cover_between(fight, start, foe.hex) != "total":
        found = shortest_path(ground.board, start, foe.hex, ground.cost, 2 * start.distance(foe.hex), within=3)
        return found.nodes if found else ()
    return path or ()


def way_out(fight: Fight, ground: Ground, start: Hex, foes: list[Hex]) -> tuple[Going | None, bool]:
    """As far from the foes as the turn allows; and whether that is off the map's edge or out of their sight."""
    board = ground.board
    flood = flood_hexes(board, start, min(limit(fight, ground.who, "move"), _FARTHEST), ground.cost)
    end = max(filter(ground.can_stop, flood.costs), key=lambda hex: min(map(hex.distance, foes)), default=start)
    going = easiest(fight, ground, flood.path_to(end).nodes) if end != start else None
    if going and objection(fight, going):
        going, end = None, start
    is_clear = not all(map(board.holds, end.neighbours())) or all(
        cover_between(fight, foe, end) == "total" for foe in foes
    )
    return going, is_clear
