"""The field of view from a spot, as a polygon whose edges are barriers and lines of sight."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tracker.board.hexes import DIRECTIONS, ROOT_3, Hex, Point
from tracker.board.segments import CELL, Segment, SegmentIndex, anchor

_COLUMN = ROOT_3 / 2
_TINY = 1e-12

_Line = tuple[float, float, tuple[Hex, ...]]
"""The `a` and `b` of `ax + by = 1`, with the eye at 0,0; and the solid hexes that it stands for."""


class Field(NamedTuple):
    outline: tuple[Point, ...]
    faces: frozenset[Hex]
    """The solid hexes that bound it."""


class _Horizon:
    """The nearest barrier in each direction. Wedge `i` runs from `angles[i]` to `angles[i + 1]`."""

    def __init__(self, radius: float) -> None:
        """It starts as the hexagon that holds the hexes within a distance."""
        self.angles = [-math.pi, math.pi]
        self.lines: list[_Line] = [(0, 0, ())]
        self.depths = [math.inf]
        """How far each wedge reaches at most."""
        corners = [(x * radius, y * radius) for x, y in (each.centre for each in DIRECTIONS)]
        for start, end in pairwise([*corners, corners[0]]):
            self.add(*start, *end, ())

    def hides(self, first: float, last: float, distance: float) -> bool:
        """Whether all that lies beyond a distance, between two bearings, is out of sight."""
        if first < -math.pi or last > math.pi:
            first, last = (first + math.tau, last) if first < -math.pi else (first, last - math.tau)
            return self.hides(first, math.pi, distance) and self.hides(-math.pi, last, distance)
        wedges = self.depths[bisect_right(self.angles, first) - 1 : bisect_left(self.angles, last)]
        return not wedges or max(wedges) < distance

    def add(self, x: float, y: float, end_x: float, end_y: float, owners: tuple[Hex, ...]) -> None:
        cross = x * end_y - y * end_x
        if abs(cross) < _TINY:
            return
        line = (end_y - y) / cross, (x - end_x) / cross, owners
        first, last = math.atan2(y, x), math.atan2(end_y, end_x)
        if cross < 0:
            first, last = last, first
        if first - last > 1:
            self._cover(first, math.pi, line)
            self._cover(-math.pi, last, line)
        else:
            self._cover(first, last, line)

    def _cover(self, first: float, last: float, line: _Line) -> None:
        angles, lines, cos, sin = self.angles, self.lines, math.cos, math.sin
        won: list[list[float]] = []
        for index in range(bisect_right(angles, first) - 1, bisect_left(angles, last)) if first < last else ():
            start, end, old = max(angles[index], first), min(angles[index + 1], last), lines[index]
            a, b = line[0] - old[0], line[1] - old[1]
            wins_start, wins_end = a * cos(start) + b * sin(start) > _TINY, a * cos(end) + b * sin(end) > _TINY
            if wins_start != wins_end:
                crossing = math.atan2(a, -b) if wins_start else math.atan2(-a, b)
                crossing += round(((start + end) / 2 - crossing) / math.tau) * math.tau
                crossing = min(max(crossing, start), end)
                start, end = (start, crossing) if wins_start else (crossing, end)
            if (wins_start or wins_end) and start < end:
                if won and won[-1][1] == start:
                    won[-1][1] = end
                else:
                    won.append([start, end])
        for start, end in won:
            low, high = bisect_right(angles, start) - 1, bisect_left(angles, end)
            wedges = (angles[low], start, lines[low]), (start, end, line), (end, angles[high], lines[high - 1])
            kept = [wedge for wedge in wedges if wedge[0] < wedge[1]]
            angles[low:high] = [wedge[0] for wedge in kept]
            lines[low:high] = [wedge[2] for wedge in kept]
            self.depths[low:high] = [max(_depth(each, left), _depth(each, right)) for left, right, each in kept]


def _depth(line: _Line, angle: float) -> float:
    nearness = line[0] * math.cos(angle) + line[1] * math.sin(angle)
    return 1 / nearness if nearness > 0 else math.inf


@lru_cache(maxsize=1024)
def field_from(barriers: SegmentIndex, eye: Point, radius: float, inside: Hex | None = None) -> Field:
    """All that can be seen up to a distance in hexes. An eye `inside` a solid hex sees out of it."""
    horizon, (x, y) = _Horizon(radius), eye
    for (start_x, start_y), (end_x, end_y), owners, _ in _nearest_first(barriers, eye, horizon):
        if inside not in owners:
            horizon.add(start_x - x, start_y - y, end_x - x, end_y - y, owners)
    outline = []
    for line, ends in zip(horizon.lines, pairwise(horizon.angles), strict=True):
        for angle in ends:
            depth = min(_depth(line, angle), radius)
            outline.append((x + depth * math.cos(angle), y + depth * math.sin(angle)))
    return Field(tuple(outline), frozenset(hex for line in horizon.lines for hex in line[2]))


def _nearest_first(barriers: SegmentIndex, eye: Point, horizon: _Horizon) -> Iterator[Segment]:
    """Ring after ring of the index's cells, less those that the horizon has come to hide."""
    yield from barriers.long
    done: set[Segment] = set()
    column, row, around = math.floor(eye[0] / CELL), math.floor(eye[1] / CELL), CELL * 0.71
    ring = 0
    while barriers.cells and (ring - 1) * CELL < max(horizon.depths):
        for across, down in _ring(ring):
            if segments := barriers.cells.get((column + across, row + down)):
                x, y = (column + across + 0.5) * CELL - eye[0], (row + down + 0.5) * CELL - eye[1]
                if (distance := math.hypot(x, y)) > around:
                    bearing, half = math.atan2(y, x), math.asin(around / distance)
                    if horizon.hides(bearing - half, bearing + half, distance - around):
                        continue
                yield from (segment for segment in segments if segment not in done)
                done.update(segments)
        ring += 1


@lru_cache(maxsize=64)
def _ring(size: int) -> list[tuple[int, int]]:
    sides = [(along, side) for side in {-size, size} for along in range(-size, size + 1)]
    return [*sides, *((side, along) for along, side in sides if abs(along) < size)]


def hexes_within(outline: tuple[Point, ...], columns: int, rows: int) -> set[Hex]:
    """The hexes of a map whose centres lie in a polygon."""
    (left, top), crossings = anchor(Hex(0, 0)), dict[int, list[float]]()
    corners = [((x - left) / _COLUMN, y - top) for x, y in outline]
    for start, end in pairwise([*corners, corners[0]]):
        (x, y), (end_x, end_y) = (start, end) if start < end else (end, start)
        for column in range(max(0, math.ceil(x)), min(columns, math.ceil(end_x))):
            crossings.setdefault(column, []).append(y + (end_y - y) * (column - x) / (end_x - x))
    found: set[Hex] = set()
    for column, heights in crossings.items():
        hexes, drop = _column(column, rows), column % 2 / 2
        heights.sort()
        for enters, leaves in zip(heights[::2], heights[1::2], strict=True):
            if leaves > drop:
                found.update(hexes[max(0, math.ceil(enters - drop)) : math.ceil(leaves - drop)])
    return found


@lru_cache(maxsize=512)
def _column(column: int, rows: int) -> list[Hex]:
    return [Hex.at(column, row) for row in range(rows)]
