"""How a token looks: its outline, figure or portrait, arrow, bar, number and the icons of its conditions."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPolygonF, QRadialGradient, QTransform

from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.sides import USUAL_SIDES
from tracker.resources import table
from tracker.ui import icons, theme
from tracker.ui.document import Document
from tracker.ui.map.drawing import faded, pen
from tracker.ui.map.pictures import Picture, central_square, portrait_for

SMALLEST_DETAILED = 6
SMALLEST_BADGED = 10
"""Radii, in pixels."""
INK, PAPER = QColor("#0c0e12"), QColor("white")
TONES: dict[Tone, QColor] = {"good": QColor("#62c285"), "warning": QColor("#f5b942"), "bad": QColor("#ff8672")}
"""A map is any colour in either theme, so what is drawn on it is bright, with an edge of `INK`."""
GOLD = TONES["warning"]
_DESIGN_RADIUS = 18
"""A token is drawn at this radius, and the painter scales it."""
_ARROW = ((0, 27.8), (44, 18), (-44, 18))
"""Each corner's bearing and distance."""
_MARK_BEARINGS = 45, -45, 125

Mark = tuple[str, Tone]
"""The glyph of a condition."""


class Look(NamedTuple):
    """All that a token's sprite depends on, besides its size and portrait."""

    side: int
    glyph: str = ""
    bearing: float | None = None
    health: float | None = None
    number: str = ""
    marks: tuple[Mark, ...] = ()
    out: bool = False
    active: bool = False
    selected: bool = False
    bare: bool = False
    """Without its outline, since it lies on a large body."""
    pointed: bool = True
    """It has an arrow for its bearing."""


def side_colour(side: int) -> QColor:
    sides, usual = theme.colours().sides, len(USUAL_SIDES)
    return sides[side if side < usual else usual + (side - usual) % (len(sides) - usual)]


def rim_colour(side: int) -> QColor:
    return side_colour(side).lighter(100 if theme.colours().dark else 135)


def fill_colour(side: int) -> QColor:
    return side_colour(side).darker(230 if theme.colours().dark else 165)


def toward(bearing: float, distance: float) -> QPointF:
    return QPointF(math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))) * distance


def portrait_of(key: str, images: Mapping[str, bytes]) -> Picture | None:
    """None until it has been decoded."""
    picture = portrait_for(key, images[key]) if key in images else None
    return picture if picture and picture.copies else None


def draw_token(painter: QPainter, box: QRectF, document: Document, who: Id, side: int) -> None:
    """Beside a name, as it looks on the map."""
    combatant, images = document.encounter[who], document.encounter.images
    look = Look(side, document.system.glyph(combatant))
    draw_look(painter, box.center(), round(box.width() / 2), look, portrait_of(combatant.portrait, images))


def draw_look(painter: QPainter, at: QPointF, radius: int, look: Look, portrait: Picture | None = None) -> None:
    ratio = painter.device().devicePixelRatioF()
    sprite = sprite_for(look, radius, ratio, theme.colours().dark, portrait if radius >= SMALLEST_DETAILED else None)
    half = sprite.width() / ratio / 2
    painter.drawImage(QPointF(round(at.x() - half), round(at.y() - half)), sprite)


@lru_cache(maxsize=600)
def sprite_for(look: Look, radius: int, ratio: float, dark: bool, portrait: Picture | None) -> QImage:
    scale = radius / _DESIGN_RADIUS
    side = 2 * math.ceil((35 if look.active else 29) * scale * ratio)
    sprite = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(side / 2, side / 2)
        painter.scale(scale * ratio, scale * ratio)
        if not look.bare:
            _rings(painter, look)
        if look.bearing is not None and look.pointed:
            painter.setPen(pen(INK, 1.2))
            painter.setBrush(rim_colour(look.side))
            painter.drawPolygon([toward(look.bearing + turn, far) for turn, far in _ARROW])
        _face(painter, look, central_square(portrait.copies[-1], round(2 * radius * ratio)) if portrait else None)
        if not look.out:
            _badges(painter, look, radius >= SMALLEST_BADGED)
    sprite.setDevicePixelRatio(ratio)
    return sprite


def _shape(side: int, radius: float) -> QPainterPath:
    """Sides differ in outline as well as colour: round, six-sided and square, and then the same three dashed."""
    path = QPainterPath()
    if side % 3 == 0:
        path.addEllipse(QPointF(), radius, radius)
    elif side % 3 == 1:
        path.addPolygon(QPolygonF([toward(30 + 60 * corner, radius * 1.11) for corner in range(6)]))
        path.closeSubpath()
    else:
        half = radius * 0.92
        path.addRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), 5, 5)
    return path


def _rings(painter: QPainter, look: Look) -> None:
    if look.active:
        glow = QRadialGradient(QPointF(), 35)
        glow.setStops([(0.6, faded(GOLD, 0.75)), (1, faded(GOLD, 0))])
        painter.fillRect(QRectF(-35, -35, 70, 70), glow)
    if look.active or look.selected:
        ring = _shape(look.side, 22)
        painter.strokePath(ring, pen(INK, 6.5 if look.active else 4))
        painter.strokePath(ring, pen(GOLD, 3.5) if look.active else pen(PAPER, 2))


def _face(painter: QPainter, look: Look, portrait: QImage | None) -> None:
    shape, rim = _shape(look.side, 16.8), pen(rim_colour(look.side), 2.4)
    if look.side >= len(USUAL_SIDES):
        rim.setDashPattern([2 / (look.side // 3), 1.8])
    if portrait is not None or not look.bare:
        painter.strokePath(shape, pen(INK, 4.2))
        painter.fillPath(shape, fill_colour(look.side) if look.glyph else rim_colour(look.side))
        if portrait is not None:
            brush, step = QBrush(portrait), 2 * _DESIGN_RADIUS / portrait.width()
            brush.setTransform(QTransform.fromTranslate(-_DESIGN_RADIUS, -_DESIGN_RADIUS).scale(step, step))
            painter.fillPath(shape, brush)
        painter.strokePath(shape, rim)
    if look.glyph and portrait is None:
        _figure(painter, look)
    if look.out:
        for ink in (pen(INK, 6), pen(PAPER, 3)):
            painter.setPen(ink)
            painter.drawLine(-8, -8, 8, 8)
            painter.drawLine(-8, 8, 8, -8)


def _figure(painter: QPainter, look: Look) -> None:
    """One that is seen from above, as a ship is, points along its heading."""
    points = table("window/icons")["seen_from_above"].get(look.glyph)
    half = 16 if look.bare else 10.5 if points is None else 12.5
    painter.save()
    if points is not None and look.bearing is not None:
        painter.rotate(look.bearing - points)
    icons.draw(painter, QRectF(-half, -half, 2 * half, 2 * half), look.glyph, faded(PAPER, 0.3 if look.out else 1))
    painter.restore()


def _badges(painter: QPainter, look: Look, is_roomy: bool) -> None:
    """Each keeps clear of the arrow, where it can."""

    def is_pointed_at(bearing: float) -> bool:
        return look.pointed and look.bearing is not None and abs((bearing - look.bearing + 180) % 360 - 180) < 30

    painter.setPen(Qt.PenStyle.NoPen)
    if look.health is not None:
        top = -23.5 if is_pointed_at(180) else 17.5
        painter.setBrush(INK)
        painter.drawRoundedRect(QRectF(-14, top, 28, 6), 3, 3)
        painter.setBrush(TONES["good" if look.health > 0.5 else "warning" if look.health >= 1 / 3 else "bad"])
        painter.drawRoundedRect(QRectF(-13, top + 1, 26 * look.health, 4), 2, 2)
    free = sorted(_MARK_BEARINGS, key=is_pointed_at)
    for (glyph, tone), bearing in zip(look.marks[: 3 - bool(look.number) if is_roomy else 1], free, strict=False):
        at = toward(bearing, 19.5)
        painter.setPen(pen(INK, 1.2))
        painter.setBrush(TONES.get(tone, QColor("#d5dae2")))
        painter.drawEllipse(at, 8, 8)
        icons.draw(painter, QRectF(at.x() - 5.3, at.y() - 5.3, 10.6, 10.6), glyph, INK)
    if look.number and is_roomy:
        box, font = QRectF(-24, 2, 9 + 7 * len(look.number), 16), theme.font(bold=True)
        if is_pointed_at(240):
            box.moveRight(24)
        font.setPixelSize(13)
        painter.setFont(font)
        painter.setPen(pen(rim_colour(look.side), 1))
        painter.setBrush(INK)
        painter.drawRoundedRect(box, 8, 8)
        painter.setPen(PAPER)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, look.number)
