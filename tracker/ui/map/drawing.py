"""Pens, shaded hexes and captions: what every layer of the map draws with."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen

from tracker.board.hexes import Hex
from tracker.engine.views import Marking
from tracker.ui import theme
from tracker.ui.map.camera import Camera
from tracker.ui.map.shapes import outline

Line = tuple[str, QColor]
_WIDEST_CAPTION = 380
_SMALLEST_LABELLED = 16
_MISSILE = ((1.3, 0), (0.7, 0.27), (-0.5, 0.27), (-1.1, 0.7), (-0.9, 0), (-1.1, -0.7), (-0.5, -0.27), (0.7, -0.27))


def blank_layer(camera: Camera, ratio: float) -> QImage:
    size = math.ceil(camera.width * ratio), math.ceil(camera.height * ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def faded(colour: QColor, alpha: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(alpha)
    return made


def pen(colour: QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """The width is in screen pixels at any zoom."""
    return QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def shade(
    painter: QPainter,
    camera: Camera,
    hexes: Iterable[Hex],
    colour: QColor,
    alpha: float = 0.25,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    painter.setPen(pen(faded(colour, 0.8), 1.5, style))
    painter.setBrush(faded(colour, alpha))
    painter.drawPath(camera.transform.map(outline(frozenset(hexes))))


def _line_sizes(lines: Sequence[Line]) -> list[QSizeF]:
    metrics, room = QFontMetricsF(theme.font(0.88)), QRectF(0, 0, theme.scaled(_WIDEST_CAPTION), 1000)
    return [metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).size() for text, _ in lines]


def caption_size(lines: Sequence[Line]) -> QSizeF:
    sizes = _line_sizes(lines)
    return QSizeF(max(size.width() for size in sizes) + 17, sum(size.height() for size in sizes) + 7)


def caption(
    painter: QPainter, at: QPointF, lines: Sequence[Line], within: Camera | None = None, lift: float | None = None
) -> None:
    """A pill of plain text, centred on a spot or `lift` pixels clear of it, and kept `within` a view."""
    font, flags, sizes = theme.font(0.88), Qt.TextFlag.TextWordWrap, _line_sizes(lines)
    box = QRectF(QPointF(), caption_size(lines))
    box.moveCenter(at)
    if lift is not None:
        box.moveBottom(at.y() - lift)
        if box.top() < 4:
            box.moveTop(at.y() + lift)
    if within:
        box.moveLeft(max(4, min(box.left(), within.width - box.width() - 4)))
        box.moveTop(max(4, min(box.top(), within.height - box.height() - 4)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.colours().window, 0.92))
    painter.drawRoundedRect(box, 9, 9)
    painter.setFont(font)
    top = box.top() + 3.5
    for (text, colour), size in zip(lines, sizes, strict=True):
        painter.setPen(colour)
        painter.drawText(QRectF(box.left() + 8, top, box.width() - 16, size.height()), flags, text)
        top += size.height()


def scaled_caption(painter: QPainter, at: QPointF, line: Line, scale: float) -> None:
    painter.save()
    painter.translate(at)
    painter.scale(scale, scale)
    caption(painter, QPointF(), [line])
    painter.restore()


def dashed_line(painter: QPainter, points: Sequence[QPointF], colour: QColor) -> None:
    painter.setPen(pen(colour, 1.6, Qt.PenStyle.DotLine))
    painter.drawPolyline(list(points))


def marking_colour(marking: Marking) -> QColor:
    sides = theme.colours().sides
    if marking.side is not None or marking.tone == "plain":
        return sides[(marking.side or 0) % len(sides)]
    return theme.tone_colour(marking.tone)


def draw_markings(painter: QPainter, camera: Camera, markings: Iterable[Marking], text_scale: float = 1) -> None:
    for at, line in draw_unlabelled(painter, camera, markings):
        scaled_caption(painter, at, line, text_scale)


def draw_unlabelled(painter: QPainter, camera: Camera, markings: Iterable[Marking]) -> list[tuple[QPointF, Line]]:
    """Returns the labels that are still to be drawn."""
    labels: list[tuple[QPointF, Line]] = []
    markings = tuple(markings)
    lit = [set(each.hexes) for each in markings if each.style in ("light", "dark") and each.hexes and not each.source]
    for marking in markings:
        if not marking.hexes or marking.style in ("light", "dark", "space"):  # They are part of the ground.
            continue
        if marking.style == "item" and not camera.visible.contains(*marking.hexes[0].centre):
            continue
        colour = marking_colour(marking)
        if marking.style == "hexes":
            is_light = any(hexes == set(marking.hexes) for hexes in lit)  # A tint would make it look like terrain.
            look = (0, Qt.PenStyle.DotLine) if is_light else (0.2, Qt.PenStyle.SolidLine)
            shade(painter, camera, marking.hexes, colour, *look)
            at = _under(camera, marking.hexes) if marking.label else QPointF()
        elif marking.style == "world":
            colour, at = theme.colours().text, _under(camera, marking.hexes)
        elif marking.style in ("vector", "missile"):
            at = _course(painter, camera, marking, colour) + QPointF(0, camera.zoom * 0.5 + 10)
        elif marking.style == "line":
            spots = [camera.to_screen(hex.centre) for hex in marking.hexes]
            dashed_line(painter, spots, colour)
            at = spots[0] + (spots[-1] - spots[0]) * 0.4 - QPointF(0, 14)
        else:
            at = camera.to_screen(marking.hexes[0].centre) + QPointF(-0.3, 0.3) * camera.zoom
            _item(painter, at, max(3, camera.zoom * 0.11), colour)
            continue
        if marking.label and camera.zoom >= _SMALLEST_LABELLED:
            labels.append((at, (marking.label, colour)))
    return labels


def _course(painter: QPainter, camera: Camera, marking: Marking, colour: QColor) -> QPointF:
    """An arrow to where a vessel is bound, or a missile with its dotted way. Returns the spot to be labelled."""
    way, is_missile = QLineF(*(camera.to_screen(hex.centre) for hex in marking.hexes)), marking.style == "missile"
    size = min(max(camera.zoom * 0.3, 6), 18)
    if not is_missile:
        shade(painter, camera, marking.hexes[1:], colour, 0.12, Qt.PenStyle.DotLine)
    painter.setPen(pen(colour, 2, Qt.PenStyle.DotLine if is_missile else Qt.PenStyle.SolidLine))
    painter.drawLine(way)
    shape = _MISSILE if is_missile else ((0.3, 0), (-0.8, 0.5), (-0.55, 0), (-0.8, -0.5))
    painter.save()
    painter.translate(way.p1() if is_missile else way.p2())
    painter.rotate(-way.angle())
    painter.setPen(pen(colour.lighter(140), 1))
    painter.setBrush(colour)
    painter.drawPolygon([QPointF(x, y) * size for x, y in shape])
    painter.restore()
    return way.p1() if is_missile else way.p2()


def _under(camera: Camera, hexes: tuple[Hex, ...]) -> QPointF:
    """Where an area's label goes: at its lower edge, clear of the tokens in it, unless that is out of view."""
    middle = camera.to_screen(_middle(hexes).centre)
    near = (spot for hex in hexes if abs((spot := camera.to_screen(hex.centre)).x() - middle.x()) < camera.zoom / 2)
    edge = QPointF(middle.x(), max(spot.y() for spot in near) + camera.zoom / 2 + 10)
    return edge if edge.y() < camera.height - 30 or len(hexes) == 1 else middle


@lru_cache(maxsize=64)
def _middle(hexes: tuple[Hex, ...]) -> Hex:
    q, r = (round(sum(axis) / len(hexes)) for axis in zip(*hexes, strict=True))
    return min(hexes, key=Hex(q, r).distance)


def _item(painter: QPainter, at: QPointF, size: float, colour: QColor) -> None:
    painter.setPen(pen(theme.colours().window, 1.5))
    painter.setBrush(colour)
    painter.drawPolygon([at + QPointF(x, y) * size for x, y in ((0, -1.3), (1, 0), (0, 1.3), (-1, 0))])


def pill(painter: QPainter, bottom_left: QPointF, text: str, colour: QColor) -> float:
    """One line of text in a corner of the map. Returns its top."""
    font = theme.font(0.88)
    metrics = QFontMetricsF(font)
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 18, metrics.height() + 6)
    box.moveBottomLeft(bottom_left)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.colours().window, 0.88))
    painter.drawRoundedRect(box, 6, 6)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return box.top()
