"""A plot in space: its stars and its worlds."""

from functools import cache
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QRadialGradient

from tracker.board.contours import around
from tracker.board.layout import Board
from tracker.engine.markings import Marking
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.drawing import faded, pen
from tracker.ui.map.shapes import outline
from tracker.ui.map.terrain import SMALLEST_GRID, draw_grid

_SKY = 512
_NEBULAE = ((0.68, 0.28, "#5a3c9a"), (0.3, 0.68, "#1f6a8a"))
_WORLDS = (("#3f82c4", "#6fa85c"), ("#c0784a", "#8a4c30"), ("#c9b078", "#a08450"), ("#8fb8c8", "#e4f0f4"))


def draw_space(painter: QPainter, board: Board, camera: Camera) -> None:
    """The painter is in map coordinates. The stars are too far off to grow with the zoom."""
    painter.resetTransform()
    painter.setBrushOrigin(camera.to_screen((0, 0)).toPoint())
    painter.fillRect(camera.transform.mapRect(extent(board)), QBrush(_stars()))
    painter.setBrushOrigin(0, 0)
    painter.setTransform(camera.transform)
    area = extent(board)
    for across, down, haze in _NEBULAE:
        cloud = QRadialGradient(area.width() * across, area.height() * down, area.height() * 0.45)
        cloud.setStops([(0, faded(QColor(haze), 0.22)), (1, faded(QColor(haze), 0))])
        painter.fillRect(area, cloud)
    if camera.zoom >= SMALLEST_GRID:
        draw_grid(painter, board, camera, faded(QColor("#7fa0e0"), 0.17))
    for patch in board.patches:
        colour = QColor(patch.terrain.colour or "gray")
        path = outline(patch.hexes.union(hex for hex in around(patch.hexes) if not board.holds(hex)))
        painter.fillPath(path, faded(colour.darker(650), 0.75))
        painter.strokePath(path, pen(faded(colour, 0.7), 0.05))


@cache
def _stars() -> QImage:
    sky, random = QImage(_SKY, _SKY, QImage.Format.Format_RGB32), Random(1)
    sky.fill(QColor("#070a16"))
    with QPainter(sky) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for _ in range(420):
            size = 0.5 + random.random() ** 6
            painter.setBrush(faded(QColor(random.choice(("#ffffff", "#bcd0ff", "#ffe2b8"))), random.uniform(0.25, 0.9)))
            painter.drawEllipse(QPointF(random.uniform(2, _SKY - 2), random.uniform(2, _SKY - 2)), size, size)
    return sky


def draw_world(painter: QPainter, world: Marking) -> None:
    """Its hexes come nearest first, and the outermost ring of them is its pull."""
    centre, pull = QPointF(*world.hexes[0].centre), world.hexes[0].distance(world.hexes[-1])
    random, radius = Random(world.label), pull - 0.42
    sea, land = map(QColor, random.choice(_WORLDS))
    well = outline(frozenset(world.hexes))
    painter.fillPath(well, faded(QColor("#5b8ce0"), 0.1))
    painter.strokePath(well, pen(faded(QColor("#8fb4f0"), 0.5), 0.035, Qt.PenStyle.DashLine))
    air, ball = QRadialGradient(centre, radius * 1.35), QPainterPath()
    air.setStops([(0.7, faded(sea.lighter(150), 0.6)), (1, faded(sea, 0))])
    painter.fillRect(QRectF(centre, centre).adjusted(-pull * 2, -pull * 2, pull * 2, pull * 2), air)
    ball.addEllipse(centre, radius, radius)
    painter.fillPath(ball, sea)
    lands = QPainterPath()
    lands.setFillRule(Qt.FillRule.WindingFill)
    for _ in range(12):
        at = centre + QPointF(random.uniform(-0.55, 0.55), random.uniform(-0.55, 0.55)) * radius
        lands.addEllipse(at, radius * random.uniform(0.1, 0.28), radius * random.uniform(0.06, 0.18))
    painter.fillPath(lands, land)
    night = QRadialGradient(centre - QPointF(0.4, 0.4) * radius, radius * 1.6)
    night.setStops([(0, QColor(255, 255, 255, 70)), (0.4, QColor(0, 0, 0, 0)), (1, QColor(2, 4, 14, 235))])
    painter.fillPath(ball, night)
