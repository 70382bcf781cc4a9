"""The field of view from a spot, as a polygon whose edges are barriers and lines of sight."""

from bisect import bisect_left, bisect_right
from cmath import polar
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, product
from math import asin, atan2, ceil, cos, pi, sin, sqrt, tau
from typing import NamedTuple

from tracker.board.hexes import DIRECTIONS, ROOT_3, Hex, Point
from tracker.board.segments import Cluster, Segment, SegmentIndex, anchor

_COLUMN = ROOT_3 / 2
_TINY = 1e-12
_FEW = 5
"""So many clusters cost more to sort than to take as they come."""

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

    def unhidden(self, clusters: Sequence[Cluster], eye: complex) -> Iterator[Segment]:
        """Their segments, roughly the nearest first, less those that the horizon has come to hide by their turn."""

        def nearness(cluster: Cluster) -> float:
            return -abs(cluster[0] - eye)

        angles, depths, radius, waiting = self.angles, self.depths, self.radius, sorted(clusters, key=nearness)
        while waiting:
            middle, size, parts, segment = waiting.pop()
            distance, bearing = polar(middle - eye)
            if (nearest := distance - size) > radius:
                continue
            if nearest > 0:
                half = asin(size / distance)
                first, last = bearing - half, bearing + half
                if first >= -pi and last < pi:
                    wedge = bisect_right(angles, first) - 1
                    while depths[wedge] < nearest and angles[wedge] <= last:
                        wedge += 1
                    if angles[wedge] > last:
                        continue
                elif self._depth_across_west(first, last) < nearest:
                    continue
            if segment:
                yield segment
            else:
                waiting += parts if len(parts) <= _FEW else sorted(parts, key=nearness)

    def _depth_across_west(self, first: float, last: float) -> float:
        """Between two bearings that span the one at which the wedges begin and end."""
        first, last = (first + tau, last) if first < -pi else (first, last - tau)
        start, end = bisect_right(self.angles, first) - 1, bisect_right(self.angles, last)
        return max(self.depths[start:-1] + self.depths[:end])

    def add(self, x: float, y: float, end_x: float, end_y: float, owners: tuple[Hex, ...]) -> None:
        cross = x * end_y - y * end_x
        if -_TINY < cross < _TINY:
            return
        line = (end_y - y) / cross, (x - end_x) / cross, owners
        first, last = (atan2(y, x), atan2(end_y, end_x)) if cross > 0 else (atan2(end_y, end_x), atan2(y, x))
        depth = sqrt(max(x * x + y * y, end_x * end_x + end_y * end_y))
        if first - last > 1:
            self._contest(first, pi, line, depth)
            first = -pi
        self._contest(first, last, line, depth)

    def _contest(self, first: float, last: float, line: _Line, depth: float) -> None:
        """Between two bearings, a line takes the spans in which it is nearer than all so far."""
        angles, lines, depths = self.angles, self.lines, self.depths
        won: list[list[float]] = []
        index, x, y, (own_a, own_b, _) = bisect_right(angles, first), cos(first), sin(first), line
        while first < last:
            old, end = lines[index - 1], angles[index] if angles[index] < last else last
            a, b = own_a - old[0], own_b - old[1]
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
        for start, end in won:
            low, high = bisect_left(angles, start), bisect_right(angles, end)
            angles[low:high] = start, end
            lines[low:high] = line, lines[high - 1]
            depths[low:high] = depth if depth < self.radius else self.radius, depths[high - 1]


@lru_cache(maxsize=1024)
def field_from(barriers: SegmentIndex, eye: Point, radius: float, inside: Hex | None = None) -> Field:
    """All that can be seen up to a distance in hexes. An eye `inside` a solid hex sees out of it."""
    horizon, (x, y) = _Horizon(radius), eye
    segments = chain(barriers.long, horizon.unhidden(barriers.clusters, complex(x, y)))
    for (start_x, start_y), (end_x, end_y), owners, _ in segments:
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


def hexes_within(outline: tuple[Point, ...], columns: int, rows: int) -> frozenset[Hex]:
    """The hexes of a map whose centres lie in a polygon."""
    (left, top), crossings = anchor(Hex(0, 0)), defaultdict[int, list[int]](list)
    corners = [(ceil(across := (x - left) / _COLUMN), across, y - top) for x, y in outline]
    for start, end in pairwise([*corners, corners[0]]):
        if start[0] != end[0]:
            (first, x, y), (last, end_x, end_y) = (start, end) if start[0] < end[0] else (end, start)
            slope = (end_y - y) / (end_x - x)
            for column in range(first if first > 0 else 0, last if last < columns else columns):
                row = ceil(y + slope * (column - x) - (0.5 if column % 2 else 0.0))
                crossings[column].append(row if row > 0 else 0)
    found: list[Hex] = []
    for column, edges in crossings.items():
        edges.sort()
        hexes = _column(column, rows)
        while edges:
            leaves = edges.pop()
            found += hexes[edges.pop() : leaves]
    return frozenset(found)


@lru_cache(maxsize=512)
def _column(column: int, rows: int) -> list[Hex]:
    top = Hex.at(column, 0).r
    return list(map(Hex._make, product([column], range(top, top + rows))))
