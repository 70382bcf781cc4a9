"""Painter paths for hexes, in map coordinates. Each is traced once."""

import math
from functools import cache, lru_cache
from itertools import groupby, pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from tracker.board.contours import contours, meets_walls
from tracker.board.hexes import ROOT_3, Hex, Point
from tracker.board.layout import Board
from tracker.board.segments import SegmentIndex
from tracker.ui.map.camera import Camera

CHUNK = 16
"""Columns and rows of the grid. It is even, so that every chunk has the same shape."""

# Corners lie on a lattice of whole numbers, so that edges can be joined exactly.
_ACROSS, _DOWN = 1 / (2 * ROOT_3), 1 / 2
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))
_EDGES = tuple(
    (step, _CORNERS[side], _CORNERS[(side + 1) % 6])
    for side, step in enumerate(((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)))
)


@lru_cache(maxsize=8192)
def outline(hexes: frozenset[Hex]) -> QPainterPath:
    """The border of a set of hexes along their edges, holes included."""
    onward: dict[tuple[int, int], tuple[int, int]] = {}
    for q, r in hexes:
        x, y = 3 * q, 2 * r + q
        for (step_q, step_r), start, end in _EDGES:
            if (q + step_q, r + step_r) not in hexes:
                onward[x + start[0], y + start[1]] = x + end[0], y + end[1]
    path = QPainterPath()
    while onward:
        first, corner = onward.popitem()
        path.moveTo(first[0] * _ACROSS, first[1] * _DOWN)
        while corner != first:
            path.lineTo(corner[0] * _ACROSS, corner[1] * _DOWN)
            corner = onward.pop(corner)
        path.closeSubpath()
    return path


@lru_cache(maxsize=512)
def polygon(outline: tuple[Point, ...]) -> QPainterPath:
    """Of a field of view, without the cracks that rounding leaves where two walls meet."""
    path, ends = QPainterPath(), zip(outline[::2], outline[1::2], strict=True)
    corners = [each for pair in ends if math.dist(*pair) > 0.002 for each in pair]
    for x, y in corners[:1]:
        path.moveTo(x, y)
    for x, y in corners[1:]:  # A third of the time that making a QPointF of each takes.
        path.lineTo(x, y)
    path.closeSubpath()
    return path


def region(board: Board, hexes: frozenset[Hex], camera: Camera, is_built: bool = False) -> QPainterPath:
    """As much as is in view of a set of hexes. Its border keeps to the walls, or else is smooth or square."""
    if is_built and (blocks := _blocks(hexes, board.all_walls, board.columns, board.rows)):
        return QPainterPath(blocks)
    path, view = QPainterPath(), camera.visible
    for bounds, loop in _loops(hexes, board.all_walls, board.columns, board.rows):
        if view.intersects(bounds):
            path.addPath(loop)
    return path


@lru_cache(maxsize=64)
def _blocks(hexes: frozenset[Hex], walls: SegmentIndex, columns: int, rows: int) -> QPainterPath | None:
    """Each hex as a cell of a grid of columns and rows. None if the border would have to follow a wall."""
    if meets_walls(hexes, walls):
        return None
    path = QPainterPath()
    cells = sorted((q, r + q // 2) for q, r in hexes)
    for (column, _), run in groupby(enumerate(cells), lambda each: (each[1][0], each[1][1] - each[0])):
        run_rows = [row for _, (_, row) in run]
        top, bottom = run_rows[0] or -1, run_rows[-1] + 1 + (run_rows[-1] == rows - 1)
        left, right = column or -1, column + 1 + (column == columns - 1)
        path.addRect(left, top, right - left, bottom - top)
    return QTransform(ROOT_3 / 2, 0, 0, 1, -ROOT_3 / 4, -0.25).map(path.simplified())


@lru_cache(maxsize=64)
def _loops(hexes: frozenset[Hex], walls: SegmentIndex, columns: int, rows: int) -> list[tuple[QRectF, QPainterPath]]:
    loops = []
    for corners in contours(hexes, walls, columns, rows):
        path = QPainterPath(QPointF((corners[-1][0] + corners[0][0]) / 2, (corners[-1][1] + corners[0][1]) / 2))
        for (x, y, is_sharp), (next_x, next_y, is_next_sharp) in pairwise([*corners, corners[0]]):
            if not is_sharp:
                path.quadTo(x, y, (x + next_x) / 2, (y + next_y) / 2)
                continue
            path.lineTo(x, y)
            if not is_next_sharp:
                path.lineTo((x + next_x) / 2, (y + next_y) / 2)
        path.closeSubpath()
        loops.append((path.controlPointRect(), path))
    return loops


def chunk_ranges(area: QRectF) -> tuple[range, range]:
    width = CHUNK * ROOT_3 / 2
    return (
        range(max(0, int(area.left() // width)), int(area.right() // width) + 1),
        range(max(0, int(area.top() // CHUNK)), int(area.bottom() // CHUNK) + 1),
    )


def hexes_near(board: Board, camera: Camera) -> frozenset[Hex]:
    """Those on the screen or close to it, which on a large map are few of the whole."""

    def span(low: float, high: float, count: int) -> range:
        return range(max(0, int(low - 1) // 2 * 2), min(count, int(high + 1) // 2 * 2 + 2))

    view, across = camera.visible, 2 / ROOT_3
    columns = span(view.left() * across, view.right() * across, board.columns)
    return _block(columns, span(view.top(), view.bottom(), board.rows))


@lru_cache(maxsize=4)
def _block(columns: range, rows: range) -> frozenset[Hex]:
    return frozenset(Hex.at(column, row) for column in columns for row in rows)


@cache
def grid_chunk(columns: int, rows: int) -> QPainterPath:
    """The top and the two left edges of each hex. Its neighbours supply the rest."""
    path = QPainterPath()
    for column in range(columns):
        for row in range(rows):
            points = Hex.at(column, row).corners()
            path.moveTo(*points[4])
            for corner in (5, 0, 1):
                path.lineTo(*points[corner])
    return path
