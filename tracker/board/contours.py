"""The border of a set of hexes as it is drawn: along the walls where there are any, and smooth elsewhere."""

import math
from collections.abc import Iterator, Set
from functools import lru_cache

from tracker.board.hexes import DIRECTIONS, ROOT_3, Hex
from tracker.board.segments import Segment, SegmentIndex, anchor, between, distance_to, meeting

Corner = tuple[float, float, bool]
"""A point of a border, and whether it is sharp. The border curves past the others."""

_MOST_SMOOTHING = 0.17
"""How far a point may be moved, in hexes. Any more, and a lone hex would shrink to a dot."""
_STEPS = [(q, r) for q, r in DIRECTIONS]
_HALVES = [(x / 2, y / 2) for x, y in (each.centre for each in DIRECTIONS)]


def contours(hexes: Set[Hex], walls: SegmentIndex, columns: int, rows: int) -> Iterator[list[Corner]]:
    """Closed loops, holes included, with just these hexes' centres inside. They run out past the map's edge."""
    edges = _edges(hexes)
    while edges:
        q, r, side = first = edges.pop()
        loop: list[tuple[Corner, Segment | None]] = []
        while not loop or (q, r, side) != first:
            edges.discard((q, r, side))
            x, y, (across, down), (dq, dr) = q * ROOT_3 / 2, r + q / 2, _HALVES[side], _STEPS[side]
            if walls and (met := _first_wall(walls, q, r, side)):
                loop.append(met)
            elif 0 <= q + dq < columns and 0 <= r + dr + (q + dq) // 2 < rows:
                loop.append(((x + across, y + down, False), None))
            else:
                loop.append(((x + across * 2, y + down * 2, True), None))
            dq, dr = _STEPS[(side + 1) % 6]
            q, r, side = (q + dq, r + dr, (side - 1) % 6) if (q + dq, r + dr) in hexes else (q, r, (side + 1) % 6)
        yield _smoothed(list(_with_wall_corners(loop)))


def _edges(hexes: Set[Hex]) -> set[tuple[int, int, int]]:
    """Each step that leaves the set: a hex and a direction."""
    return {(q, r, side) for side, (dq, dr) in enumerate(_STEPS) for q, r in hexes if (q + dq, r + dr) not in hexes}


def meets_walls(hexes: Set[Hex], walls: SegmentIndex) -> bool:
    return bool(walls) and any(_first_wall(walls, *edge) for edge in _edges(hexes))


def around(hexes: Set[Hex]) -> frozenset[Hex]:
    """The hexes next to some."""
    near = {(q + dq, r + dr) for dq, dr in _STEPS for q, r in hexes}
    return frozenset(map(Hex._make, near.difference(hexes)))


@lru_cache(maxsize=65536)
def _first_wall(walls: SegmentIndex, q: int, r: int, side: int) -> tuple[Corner, Segment] | None:
    """Where a step from a hex would meet a wall."""
    dq, dr = _STEPS[side]
    start, end = anchor(Hex(q, r)), anchor(Hex(q + dq, r + dr))
    met = [(meeting(start, end, wall), wall) for wall in walls.crossing(start, end)]
    if not met:
        return None
    share, wall = min(met)
    return (*between(start, end, min(max(share, 0.02), 0.98)), True), wall


def _with_wall_corners(loop: list[tuple[Corner, Segment | None]]) -> Iterator[Corner]:
    for (corner, wall), (after, next_wall) in zip(loop, [*loop[1:], loop[0]], strict=True):
        yield corner
        if wall and next_wall and wall != next_wall and -1 < (share := meeting(wall.start, wall.end, next_wall)) < 2:
            joint = between(wall.start, wall.end, share)
            is_joined = all(distance_to(joint, each.start, each.end) < 0.05 for each in (wall, next_wall))
            if is_joined and max(math.dist(joint, corner[:2]), math.dist(joint, after[:2])) < 1:
                yield *joint, True


def _smoothed(loop: list[Corner]) -> list[Corner]:
    """Evens out the zigzag of a row of hexes."""
    count, smooth = len(loop), list(loop)
    for index, (x, y, is_sharp) in enumerate(loop if count > 6 else ()):
        if not is_sharp:
            a, b, c, d = loop[index - 2], loop[index - 1], loop[(index + 1) % count], loop[(index + 2) % count]
            across = (a[0] + d[0] + 2 * (b[0] + c[0]) - 6 * x) / 8
            down = (a[1] + d[1] + 2 * (b[1] + c[1]) - 6 * y) / 8
            share = min(1, _MOST_SMOOTHING / (math.hypot(across, down) or 1))
            smooth[index] = x + across * share, y + down * share, False
    return smooth
