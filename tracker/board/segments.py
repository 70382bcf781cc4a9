"""Straight barriers, indexed so that a line is tested only against those near it."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from tracker.board.hexes import ROOT_3, Hex, Point

CELL = 4
"""The side of the squares into which the index divides a map."""
_CLUSTER_SIDES = (5, 15, 45)
"""Of the squares by which segments are gathered into clusters, and those into larger ones."""
_MOST_CELLS = 2000
"""A barrier that would span more is kept apart and tested against every line."""


class Segment(NamedTuple):
    start: Point
    end: Point
    owners: tuple[Hex, ...] = ()
    """The solid hexes that it stands for. It hides nothing from them, nor them from anything."""
    wall: int = -1
    """Its index in `Board.walls`, where that matters."""


class Cluster(NamedTuple):
    """A circle that holds one segment, or smaller clusters."""

    middle: complex
    radius: float
    parts: "Sequence[Cluster]"
    segment: Segment | None = None


def anchor(hex: Hex) -> Point:
    """A hex's centre, a hair off, so that a wall through the very centre leaves the hex on one side of it."""
    q, r = hex
    return q * ROOT_3 / 2 + 0.00013, r + q / 2 + 0.00017


def meets(start: Point, end: Point, segment: Segment) -> bool:
    """Whether a line touches a segment. Touching an end counts, so that nothing slips between two joined walls."""
    (x, y), (wall_x, wall_y), (wall_end_x, wall_end_y) = start, segment[0], segment[1]
    run, rise, wall_run, wall_rise = end[0] - x, end[1] - y, wall_end_x - wall_x, wall_end_y - wall_y
    cross = run * wall_rise - rise * wall_run
    if cross == 0:
        return False
    along = ((wall_x - x) * wall_rise - (wall_y - y) * wall_run) / cross
    return 0 <= along <= 1 and -1e-9 <= ((wall_x - x) * rise - (wall_y - y) * run) / cross <= 1 + 1e-9


def meeting(start: Point, end: Point, wall: Segment) -> float:
    """How far from `start` to `end` their line meets a wall's."""
    run, rise = wall.end[0] - wall.start[0], wall.end[1] - wall.start[1]
    cross = (end[0] - start[0]) * rise - (end[1] - start[1]) * run
    return ((wall.start[0] - start[0]) * rise - (wall.start[1] - start[1]) * run) / cross if cross else math.inf


def along(point: Point, start: Point, end: Point) -> float:
    """How far along a segment the spot nearest to a point lies, from 0 at its start to 1 at its end."""
    x, y = end[0] - start[0], end[1] - start[1]
    return min(1, max(0, ((point[0] - start[0]) * x + (point[1] - start[1]) * y) / (x * x + y * y or 1)))


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def distance_to(point: Point, start: Point, end: Point) -> float:
    """How far a point is from the nearest part of a segment."""
    return math.dist(point, between(start, end, along(point, start, end)))


def blocking_segments(solid: Set[Hex]) -> Iterator[Segment]:
    """Segments that stop any line through solid hexes or between two of them, but not one that grazes an edge."""
    for hex in solid:
        neighbours = hex.neighbours()
        if all(near in solid for near in neighbours):
            continue
        corners = hex.corners(0.99)
        yield from (Segment(corners[index], corners[index + 3], (hex,)) for index in range(3))
        yield from (Segment(hex.centre, near.centre, (hex, near)) for near in neighbours[:3] if near in solid)


class SegmentIndex:
    def __init__(self, segments: Iterable[Segment]) -> None:
        self.cells: dict[Point, list[Segment]] = {}
        self.long: list[Segment] = []
        self._short: list[Segment] = []
        for segment in segments:
            if not math.dist(segment.start, segment.end) <= CELL * _MOST_CELLS:
                self.long.append(segment)
                continue
            self._short.append(segment)
            for cell in _cells_along(segment.start, segment.end):
                self.cells.setdefault(cell, []).append(segment)

    @cached_property
    def clusters(self) -> list[Cluster]:
        """So that a field of view can pass over many segments at once. The `long` ones are left out."""
        clusters = []
        for segment in self._short:
            start, end = complex(*segment.start), complex(*segment.end)
            clusters.append(Cluster((start + end) / 2, abs(end - start) / 2, (), segment))
        for side in _CLUSTER_SIDES:
            squares: dict[Point, list[Cluster]] = {}
            for each in clusters:
                squares.setdefault((each.middle.real // side, each.middle.imag // side), []).append(each)
            clusters = list(map(_joined, squares.values()))
        return clusters

    def __bool__(self) -> bool:
        return bool(self.cells or self.long)

    def crossing(self, start: Point, end: Point) -> set[Segment]:
        return {segment for segment in self._along(start, end) if meets(start, end, segment)}

    def crosses(self, start: Point, end: Point, ignoring: tuple[Hex, ...] = ()) -> bool:
        """Whether anything lies across a line, but for the solid hexes named."""
        return any(
            meets(start, end, segment) and not any(owner in ignoring for owner in segment.owners)
            for segment in self._along(start, end)
        )

    def _along(self, start: Point, end: Point) -> Iterable[Segment]:
        cell, last = (start[0] // CELL, start[1] // CELL), (end[0] // CELL, end[1] // CELL)
        if cell == last or not self.cells:
            return [*self.long, *self.cells.get(cell, ())]
        if abs(cell[0] - last[0]) + abs(cell[1] - last[1]) == 1:
            return [*self.long, *self.cells.get(cell, ()), *self.cells.get(last, ())]
        return chain(self.long, chain.from_iterable(self.cells.get(cell, ()) for cell in _cells_along(start, end)))


def _joined(parts: list[Cluster]) -> Cluster:
    if len(parts) == 1:
        return parts[0]
    middle = sum([each.middle for each in parts]) / len(parts)
    return Cluster(middle, max([abs(each.middle - middle) + each.radius for each in parts]), parts)


def _cells_along(start: Point, end: Point) -> Iterator[tuple[int, int]]:
    (left, left_y), (right, right_y) = sorted((start, end))
    for column in range(math.floor(left / CELL), math.floor(right / CELL) + 1):
        first, last = left_y, right_y
        if right - left > 1e-9:
            slope = (right_y - left_y) / (right - left)
            first = left_y + (max(left, column * CELL) - left) * slope
            last = left_y + (min(right, (column + 1) * CELL) - left) * slope
        low, high = min(first, last) - 1e-6, max(first, last) + 1e-6
        for row in range(math.floor(low / CELL), math.floor(high / CELL) + 1):
            yield column, row
