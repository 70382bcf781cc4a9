"""How a token looks: its outline, portrait, arrow, bar and marks."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.public import USUAL_SIDES
from tracker.ui import icons, theme
from tracker.ui.document import Document
from tracker.ui.map.drawing import faded, pen
from tracker.ui.map.pictures import Picture, central_square, portrait_for
from tracker.ui.painting import health_colour

SMALLEST_DETAILED = 7
_DESIGN_RADIUS = 18
"""A token is drawn at this radius, and the painter scales it."""
_DESIGN_REACH = 30
_ARROW = ((0, 29.5), (28, 17.5), (0, 18), (-28, 17.5))
"""Each corner's bearing and distance. It is notched, so that it points only one way."""


class Look(NamedTuple):
    """All that a token's sprite depends on, besides its size and portrait."""

    side: int
    initials: str = ""
    glyph: str = ""
    bearing: float | None = None
    health: float | None = None
    posture: str = ""
    alarm: Tone | None = None
    out: bool = False
    active: bool = False
    selected: bool = False


def side_colour(side: int) -> QColor:
    sides, usual = theme.colours().sides, len(USUAL_SIDES)
    return sides[side if side < usual else usual + (side - usual) % (len(sides) - usual)]


def toward(bearing: float, distance: float) -> QPointF:
    return QPointF(math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))) * distance


def portrait_of(key: str, images: Mapping[str, bytes]) -> Picture | None:
    """None until it has been decoded."""
    picture = portrait_for(key, images[key]) if key in images else None
    return picture if picture and picture.copies else None


def draw_token(painter: QPainter, box: QRectF, document: Document, who: Id, side: int) -> None:
    """Beside a name, as it looks on the map."""
    combatant, images = document.encounter[who], document.encounter.images
    look = Look(side, glyph=document.system.glyph(combatant))
    draw_look(painter, box.center(), round(box.width() / 2), look, portrait_of(combatant.portrait, images))


def draw_look(painter: QPainter, at: QPointF, radius: int, look: Look, portrait: Picture | None = None) -> None:
    ratio = painter.device().devicePixelRatioF()
    sprite = sprite_for(look, radius, ratio, theme.colours().dark, portrait if radius >= SMALLEST_DETAILED else None)
    half = sprite.width() / ratio / 2
    painter.drawImage(QPointF(round(at.x() - half), round(at.y() - half)), sprite)


@lru_cache(maxsize=600)
def sprite_for(look: Look, radius: int, ratio: float, dark: bool, portrait: Picture | None) -> QImage:
    scale = radius / _DESIGN_RADIUS
    side = 2 * math.ceil(_DESIGN_REACH * scale * ratio)
    sprite = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(side / 2, side / 2)
        painter.scale(scale * ratio, scale * ratio)
        _disc(painter, look, central_square(portrait.copies[-1], round(2 * radius * ratio)) if portrait else None)
        _badges(painter, look)
    sprite.setDevicePixelRatio(ratio)
    return sprite


def _shape(side: int, radius: float) -> QPainterPath:
    """Sides differ in outline as well as colour: round, six-sided and square, and then the same three dashed."""
    path = QPainterPath()
    if side % 3 == 0:
        path.addEllipse(QPointF(), radius, radius)
    elif side % 3 == 1:
        path.addPolygon(QPolygonF([toward(30 + 60 * corner, radius * 1.09) for corner in range(6)]))
        path.closeSubpath()
    else:
        half = radius * 0.92
        path.addRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), 5, 5)
    return path


def _disc(painter: QPainter, look: Look, portrait: QImage | None) -> None:
    colours, colour = theme.colours(), side_colour(look.side)
    if look.active or look.selected:
        painter.strokePath(_shape(look.side, 22), pen(colours.accent if look.active else colours.text, 2.4))
    if look.active and look.selected:
        painter.strokePath(_shape(look.side, 19.5), pen(faded(colours.text, 0.35), 2))
    shape = _shape(look.side, 16.5)
    painter.fillPath(shape, colour.darker(260) if look.initials or look.glyph else colour)
    if portrait is not None:
        brush, step = QBrush(portrait), 2 * _DESIGN_RADIUS / portrait.width()
        brush.setTransform(QTransform.fromTranslate(-_DESIGN_RADIUS, -_DESIGN_RADIUS).scale(step, step))
        painter.fillPath(shape, brush)
    ring = pen(colours.muted if look.out else colour, 3)
    if look.side >= len(USUAL_SIDES):
        ring.setDashPattern([2 / (look.side // 3), 1.8])
    painter.strokePath(shape, ring)
    if look.out:
        painter.setPen(pen(faded(colours.bad, 0.85), 2.5))
        painter.drawLine(-11, -11, 11, 11)
        painter.drawLine(-11, 11, 11, -11)
    if portrait is None and look.glyph:
        icons.draw(painter, QRectF(-10, -10, 20, 20), look.glyph, QColor("white"))
    elif portrait is None:
        _letters(painter, QPointF(), look.initials, 15 if len(look.initials) < 3 else 12, colours.text)


def _badges(painter: QPainter, look: Look) -> None:
    colours = theme.colours()
    painter.setPen(Qt.PenStyle.NoPen)
    if look.health is not None and not look.out:
        bar = QRectF(-15, 19.5, 30, 5)
        painter.setBrush(colours.well)
        painter.drawRoundedRect(bar.adjusted(-0.7, -0.7, 0.7, 0.7), 3, 3)
        painter.setBrush(health_colour(look.health))
        painter.drawRoundedRect(QRectF(-15, 19.5, 30 * look.health, 5), 2.5, 2.5)
    if look.bearing is not None:
        painter.setPen(pen(colours.window, 0.8))
        painter.setBrush(side_colour(look.side).lighter(115))
        painter.drawPolygon([toward(look.bearing + turn, far) for turn, far in _ARROW])
    marks = []
    if look.alarm and not look.out:
        fill = colours.accent_fill if look.alarm == "warning" else QColor("#f0806c")
        marks.append((toward(32, 22), "!" if look.alarm == "warning" else "!!", fill))
    if look.posture and not look.out:
        marks.append((toward(-32, 22), look.posture, QColor("#cdd2da")))
    for at, text, fill in marks:
        painter.setPen(pen(colours.window, 1))
        painter.setBrush(fill)
        painter.drawEllipse(at, 7.5, 7.5)
        _letters(painter, at, text, 12, colours.on_accent)


def _letters(painter: QPainter, at: QPointF, text: str, size: int, colour: QColor) -> None:
    font = theme.font(bold=True)
    font.setPixelSize(size)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(QRectF(at.x() - 25, at.y() - 15, 50, 30), Qt.AlignmentFlag.AlignCenter, text)
