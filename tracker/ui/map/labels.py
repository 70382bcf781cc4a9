"""Words on the map, and finding them room where they cover no token and no other word."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPainterPath

from tracker.engine.names import short_name
from tracker.ui import theme
from tracker.ui.map.camera import Camera
from tracker.ui.map.drawing import Line, caption, caption_size, pen
from tracker.ui.map.sprites import INK, PAPER, SMALLEST_BADGED
from tracker.ui.map.tokens import DrawnToken

BELOW_FIRST = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
ABOVE_FIRST = tuple((across, -down) for across, down in BELOW_FIRST)
_SMALLEST_NAMED = 7
"""A token's radius, in pixels."""
_LONGEST_NAME = 18
_CELL = 64
_FARTHEST_TIDY = 12
"""From further off than this zoom, a tip is as large as a whole melee."""

Sprite = tuple[QPointF, QImage]


@lru_cache(maxsize=512)
def lettering(text: str, pixels: int, colour: int, ratio: float) -> QImage:
    """Bold, with a dark edge, so that it can be read on any ground."""
    font, path, edge = theme.font(bold=True), QPainterPath(), max(1.6, pixels / 8)
    font.setPixelSize(pixels)
    metrics = QFontMetricsF(font)
    path.addText(edge, edge + metrics.capHeight() + pixels * 0.08, font, text)
    size = QSizeF(metrics.horizontalAdvance(text) + 2 * edge, pixels * 1.05 + 2 * edge)
    image = QImage((size * ratio).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.strokePath(path, pen(INK, 2 * edge))
        painter.fillPath(path, QColor.fromRgba(colour))
    return image


def box_of(standing: DrawnToken, camera: Camera) -> QRectF:
    """Of the part of a token that shows its figure, with the bar."""
    at, radius = camera.to_screen(standing.middle), standing.radius * standing.scale * camera.zoom
    rim = radius * (1.35 if standing.token.active and not standing.is_large else 1.05)
    return QRectF(at.x() - rim, at.y() - rim, 2 * rim, rim + max(rim, radius * 1.3))


class Room:
    """What is taken of the screen."""

    def __init__(self, camera: Camera, standings: Iterable[DrawnToken]) -> None:
        self._screen = QRectF(0, 0, camera.width, camera.height)
        self._taken: dict[tuple[int, int], list[QRectF]] = {}
        half = camera.zoom * 0.36
        for standing in standings:
            if camera.visible.contains(*standing.at):
                self.take(box_of(standing, camera))
                for hex in standing.token.body if standing.is_large else ():
                    at = camera.to_screen(hex.centre)
                    self.take(QRectF(at.x() - half, at.y() - half, 2 * half, 2 * half))

    def _cells(self, box: QRectF) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (
            math.floor(each / _CELL) for each in (box.left(), box.top(), box.right(), box.bottom())
        )
        return product(range(left, right + 1), range(top, bottom + 1))

    def take(self, box: QRectF) -> None:
        for cell in self._cells(box):
            self._taken.setdefault(cell, []).append(box)

    def beside(
        self, near: QRectF, size: QSizeF, ways: Sequence[tuple[int, int]], gaps: Iterable[float] = (0.5,)
    ) -> QRectF | None:
        """Takes the first free spot in one of these directions, at the least of these distances."""
        box, middle = QRectF(QPointF(), size), near.center()
        for gap, (across, down) in product(gaps, ways):
            x = (near.width() + size.width()) / 2 + gap if not down else size.width() / 2 - near.width() / 4
            box.moveCenter(middle + QPointF(across * x, down * ((near.height() + size.height()) / 2 + gap)))
            if self._screen.contains(box) and not any(
                box.intersects(other) for cell in self._cells(box) for other in self._taken.get(cell, ())
            ):
                self.take(box)
                return box
        return None


def place_names(
    room: Room, camera: Camera, standings: Sequence[DrawnToken], ratio: float, text_size: int
) -> list[Sprite]:
    """A numbered copy has its number on the token. A name with no room is shortened to a word, or else left out."""
    placed = []
    for standing in reversed(standings):
        token = standing.token
        radius = round(standing.radius * camera.zoom)
        if token.out or token.is_miniature or radius < _SMALLEST_NAMED or not camera.visible.contains(*standing.at):
            continue
        names = ("",) if token.number and radius >= SMALLEST_BADGED else (token.name, short_name(token.name))
        colour, near = QColor("#b4bac4") if token.unseen else PAPER, box_of(standing, camera)
        gaps = (0.5, camera.zoom * 0.25, camera.zoom * 0.5) if standing.is_large else (0.5,)
        for name in dict.fromkeys(names):
            name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
            text = " ".join(filter(None, (name, token.altitude, "(unseen)" * token.unseen)))
            if not text:
                break
            image = lettering(text, text_size, colour.rgba(), ratio)
            if box := room.beside(near, image.deviceIndependentSize(), BELOW_FIRST, gaps):
                placed.append((QPointF(box.topLeft().toPoint()), image))
                break
    return placed


def place_words(room: Room, near: QRectF, lines: Sequence[QImage], anyway: bool) -> Iterator[Sprite]:
    """One over another. With no room they are left out, unless they are to stand on their own token `anyway`."""
    sizes = [line.deviceIndependentSize() - QSizeF(0, 2) for line in lines]
    block = QSizeF(max(each.width() for each in sizes), sum(each.height() for each in sizes))
    box = room.beside(near, block, ABOVE_FIRST, (0.5, near.height() * 0.3))
    if box is None and not anyway:
        return
    middle, top = (box.center().x(), box.top()) if box else (near.center().x(), near.center().y() - block.height())
    for line, size in zip(lines, sizes, strict=True):
        yield QPointF(round(middle - size.width() / 2), round(top)), line
        top += size.height()


def draw_tip(
    painter: QPainter, camera: Camera, standings: Iterable[DrawnToken], at: QPointF, lines: Sequence[Line]
) -> None:
    """A caption about the token at a spot, as near as it can be while it covers no token."""
    zoom, room = max(camera.zoom, 20), Room(camera, standings if camera.zoom > _FARTHEST_TIDY else ())
    near = QRectF(at.x() - zoom * 0.6, at.y() - zoom * 0.6, zoom * 1.2, zoom * 1.2)
    if box := room.beside(near, caption_size(lines), ABOVE_FIRST, [4 + zoom * step / 2 for step in range(9)]):
        caption(painter, box.center(), lines)
    else:
        caption(painter, at, lines, camera, lift=zoom * 0.6 + 4)
