"""The field of view from a spot, as a polygon whose edges are barriers and lines of sight."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import pairwise, product
from math import asin, atan2, ceil, cos, dist, hypot, pi, sin, tau
from typing import NamedTuple

from tracker.board.hexes import DIRECTIONS, ROOT_3, Hex, Point
from tracker.board.segments import BLOCK, CELL, Segment, SegmentIndex, anchor

_COLUMN = ROOT_3 / 2
_TINY = 1e-12
_CORNER = 0.71
"""From the middle of a square, as a share of its side."""

_Line = tuple[float, float, tuple[Hex, ...]]
"""The `a` and `b` of `ax + by = 1`, with the eye at 0,0; and the solid hexes that it stands for."""


class Field(NamedTuple):
    outline: tuple[Point, ...]
    """Two points for each barrier that bounds it."""
    faces: frozenset[Hex]
    """The solid hexes that bound it."""


class _Horizon:
    """The nearest barrier in each direction. Wedge `i` runs from `angles[i]` to `angles[i + 1]`."""

    def __init__(self, radius: float) -> None:
        """It starts as the hexagon that holds the hexes within a distance."""
        self.radius = radius
        self.angles = [-pi, pi]
        self.lines: list[_Line] = [(0, 0, ())] * 2
        self.depths = [radius] * 2
        """How far each wedge reaches at most."""
        corners = [(x * radius, y * radius) for x, y in (each.centre for each in DIRECTIONS)]
        for start, end in pairwise([*corners, corners[0]]):
            self.add(*start, *end, ())

    def hides(self, x: float, y: float, size: float) -> bool:
        """Whether all that lies within some distance of a spot is out of sight."""
        if (distance := hypot(x, y)) <= size:
            return False
        angles, bearing, half = self.angles, atan2(y, x), asin(size / distance)
        first, last = bearing - half, bearing + half
        if first < -pi or last > pi:
            first, last = (first + tau, last) if first < -pi else (first, last - tau)
            wedges = self.depths[bisect_right(angles, first) - 1 : -1] + self.depths[: bisect_right(angles, last)]
        else:
            wedges = self.depths[bisect_right(angles, first) - 1 : bisect_left(angles, last)]
        return max(wedges) < distance - size

    def add(self, x: float, y: float, end_x: float, end_y: float, owners: tuple[Hex, ...]) -> None:
        cross = x * end_y - y * end_x
        if -_TINY < cross < _TINY:
            return
        line = (end_y - y) / cross, (x - end_x) / cross, owners
        first, last = (atan2(y, x), atan2(end_y, end_x)) if cross > 0 else (atan2(end_y, end_x), atan2(y, x))
        won = (
            self._won(first, pi, line) + self._won(-pi, last, line)
            if first - last > 1
            else self._won(first, last, line)
        )
        angles, lines, depths = self.angles, self.lines, self.depths
        for start, end in won:
            low, high = bisect_left(angles, start), bisect_right(angles, end)
            angles[low:high] = start, end
            lines[low:high] = line, lines[high - 1]
            depths[low:high] = min(max(hypot(x, y), hypot(end_x, end_y)), self.radius), depths[high - 1]

    def _won(self, first: float, last: float, line: _Line) -> list[list[float]]:
        """The spans between two bearings in which a line is nearer than all so far."""
        angles, won = self.angles, list[list[float]]()
        index, x, y = bisect_right(angles, first), cos(first), sin(first)
        while first < last:
            old, end = self.lines[index - 1], angles[index] if angles[index] < last else last
            a, b = line[0] - old[0], line[1] - old[1]
            wins_start = a * x + b * y > _TINY
            x, y = cos(end), sin(end)
            start, first, wins_end = first, end, a * x + b * y > _TINY
            index += 1
            if wins_start != wins_end:
                crossing = atan2(a, -b) if wins_start else atan2(-a, b)
                crossing += round(((start + end) / 2 - crossing) / tau) * tau
                crossing = min(max(crossing, start), end)
                start, end = (start, crossing) if wins_start else (crossing, end)
            if (wins_start or wins_end) and start < end:
                if won and won[-1][1] == start:
                    won[-1][1] = end
                else:
                    won.append([start, end])
        return won


@lru_cache(maxsize=1024)
def field_from(barriers: SegmentIndex, eye: Point, radius: float, inside: Hex | None = None) -> Field:
    """All that can be seen up to a distance in hexes. An eye `inside` a solid hex sees out of it."""
    horizon, (x, y) = _Horizon(radius), eye
    for (start_x, start_y), (end_x, end_y), owners, _ in _nearest_first(barriers, eye, horizon):
        if inside not in owners:
            horizon.add(start_x - x, start_y - y, end_x - x, end_y - y, owners)
    outline, faces, farthest = [], set[Hex](), 1 / radius
    for (a, b, owners), ends in zip(horizon.lines, pairwise(horizon.angles), strict=False):
        faces.update(owners)
        for angle in ends:
            across, down = cos(angle), sin(angle)
            nearness = a * across + b * down
            outline.append((x + across * (depth := 1 / nearness if nearness > farthest else radius), y + down * depth))
    return Field(tuple(outline), frozenset(faces))


def _nearest_first(barriers: SegmentIndex, eye: Point, horizon: _Horizon) -> Iterator[Segment]:
    """Block after block of the index, and cell after cell of each, less those that the horizon has come to hide."""
    yield from barriers.long
    (x, y), done, blocks = eye, set[Segment](), barriers.blocks
    for middle in sorted(blocks, key=partial(dist, eye)):
        if dist(eye, middle) > horizon.radius + BLOCK:
            break
        if horizon.hides(middle[0] - x, middle[1] - y, BLOCK * _CORNER):
            continue
        for cell in sorted(cells := blocks[middle], key=partial(dist, eye)):
            if not horizon.hides(cell[0] - x, cell[1] - y, CELL * _CORNER):
                for segment in cells[cell]:
                    if segment not in done:
                        done.add(segment)
                        yield segment


def hexes_within(outline: tuple[Point, ...], columns: int, rows: int) -> frozenset[Hex]:
    """The hexes of a map whose centres lie in a polygon."""
    (left, top), crossings = anchor(Hex(0, 0)), defaultdict[int, list[float]](list)
    corners = [(ceil(across := (x - left) / _COLUMN), across, y - top) for x, y in outline]
    for start, end in pairwise([*corners, corners[0]]):
        if start[0] != end[0]:
            (first, x, y), (last, end_x, end_y) = (start, end) if start[0] < end[0] else (end, start)
            slope = (end_y - y) / (end_x - x)
            for column in range(first if first > 0 else 0, last if last < columns else columns):
                crossings[column].append(y + slope * (column - x))
    found: list[Hex] = []
    for column, heights in crossings.items():
        hexes, drop = _column(column, rows), column % 2 / 2
        edges = iter([ceil(height - drop) if height > drop else 0 for height in sorted(heights)])
        for enters, leaves in zip(edges, edges, strict=True):
            found += hexes[enters:leaves]
    return frozenset(found)


@lru_cache(maxsize=512)
def _column(column: int, rows: int) -> list[Hex]:
    top = Hex.at(column, 0).r
    return list(map(Hex._make, product([column], range(top, top + rows))))
