"""Walls, windows and doors."""

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPainter

from tracker.board.layout import Board
from tracker.ui import theme
from tracker.ui.map.camera import Camera
from tracker.ui.map.drawing import faded, pen

_SMALLEST_EDGED = 12


def wall_colour(kind: str) -> QColor:
    return QColor({"window": "#6fd0e0", "door": "#d08f35"}.get(kind, "#bfc4cf" if theme.colours().dark else "#eceef2"))


def draw_walls(painter: QPainter, board: Board, camera: Camera) -> None:
    """Windows are double lines and doors are thick, so that neither depends on its colour."""
    lines, edge = _lines(board, camera), faded(QColor("#0e1014"), 0.85)
    width = min(max(camera.zoom * (0.06 if board.background else 0.14), 1), 12)
    strokes = [
        ("wall", edge, width + (2 if board.background else 4)),
        ("wall", wall_colour("wall"), width),
        ("window", edge, width + 3),
        ("window", wall_colour("window"), width),
        ("window", edge, width * 0.4),
        ("door", edge, width * 1.3 + 3),
        ("door", wall_colour("door"), width * 1.3),
    ]
    painter.setPen(pen(wall_colour("door"), 1.5, Qt.PenStyle.DotLine))
    painter.drawLines(lines["frame"])
    for look, colour, thickness in strokes:
        if colour is not edge or camera.zoom >= _SMALLEST_EDGED or not theme.colours().dark:
            ink = pen(colour, thickness)
            ink.setCapStyle(Qt.PenCapStyle.RoundCap if look == "wall" else Qt.PenCapStyle.FlatCap)
            painter.setPen(ink)
            painter.drawLines(lines[look])


def _lines(board: Board, camera: Camera) -> dict[str, list[QLineF]]:
    """Those in view, on the screen, by look. An open door is its empty frame, and a leaf swung aside."""
    lines: dict[str, list[QLineF]] = {"wall": [], "window": [], "frame": [], "door": []}
    view, to_screen = camera.visible, camera.transform.map
    left, top, right, bottom = view.left(), view.top(), view.right(), view.bottom()
    for wall in board.walls:
        (x, y), (end_x, end_y) = wall.start, wall.end
        if x < left > end_x or x > right < end_x or y < top > end_y or y > bottom < end_y:
            continue
        lines["frame" if wall.open else wall.kind].append(to_screen(QLineF(x, y, end_x, end_y)))
        if wall.open:
            across, down = (end_x - x) * 0.6, (end_y - y) * 0.6
            leaf = QLineF(x, y, x + across * 0.34 - down * 0.94, y + across * 0.94 + down * 0.34)
            lines["door"].append(to_screen(leaf))
    return lines
