"""The grain of each kind of ground, as a brush in map coordinates."""

import math
from functools import cache, lru_cache
from itertools import product
from random import Random

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QTransform

from tracker.board.hexes import Point
from tracker.board.layout import Terrain
from tracker.resources import read_toml
from tracker.ui.map.drawing import pen

_SIDE = 4
"""Hexes across a tile."""
_SMALLEST = 8
"""Pixels across a hex, under which ground is a plain colour."""


class Marks(Struct, frozen=True):
    count: int
    size: float
    shade: float
    line: tuple[Point, ...] = ()


class Texture(Struct, frozen=True):
    words: tuple[str, ...]
    slabs: tuple[int, int, float, float] | None = None
    marks: tuple[Marks, ...] = ()
    edge: float = 0
    """The shade of its border."""


@cache
def _textures() -> list[Texture]:
    return list(read_toml(dict[str, Texture], "window", "textures").values())


@lru_cache(maxsize=256)
def texture_of(terrain: Terrain) -> Texture:
    figures: dict[str, object] = {"solid": terrain.solid, "obstacle": terrain.obstacle, terrain.water: terrain.water}
    figures |= {terrain.cover: terrain.cover, "footing": terrain.bad_footing, "cost": terrain.cost}
    named = next((each for each in _textures() if set(terrain.name.lower().split()) & set(each.words)), None)
    word = next((word for word, holds in figures.items() if holds), "")
    return named or next(each for each in _textures() if word in each.words)


def tint(shade: float) -> QColor:
    """From -1, black, through clear to 1, white."""
    return QColor.fromRgbF(*(float(shade > 0),) * 3, min(1, abs(shade)))


def brush(texture: Texture, colour: QColor, zoom: float) -> QBrush:
    if zoom < _SMALLEST:
        return QBrush(colour)
    pixels = round(2 ** (math.ceil(math.log2(zoom) * 2) / 2))
    made = QBrush(_tile(texture, colour.rgba(), pixels))
    made.setTransform(QTransform.fromScale(1 / pixels, 1 / pixels))
    return made


@lru_cache(maxsize=48)
def _tile(texture: Texture, colour: int, pixels: int) -> QImage:
    tile, random = QImage(_SIDE * pixels, _SIDE * pixels, QImage.Format.Format_ARGB32_Premultiplied), Random(1)
    tile.fill(QColor.fromRgba(colour))
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixels, pixels)
        if texture.slabs:
            _slabs(painter, random, *texture.slabs)
        for marks in texture.marks:
            _scatter(painter, random, marks)
    return tile


def _slabs(painter: QPainter, random: Random, across: int, down: int, stagger: float, joint: float) -> None:
    width, height, joints = _SIDE / across, _SIDE / down, []
    for row in range(down):
        joints += [QLineF(0, y, _SIDE, y) for y in {row * height, row * height or _SIDE}]
        for column in range(across):
            left, shade = (column + row * stagger % 1) * width, tint(random.uniform(-0.09, 0.045))
            for x in (left - _SIDE, left, left + _SIDE):
                painter.fillRect(QRectF(x, row * height, width, height), shade)
                joints.append(QLineF(x, row * height, x, (row + 1) * height))
    painter.setPen(pen(tint(-joint), 0.026))
    painter.drawLines(joints)


def _scatter(painter: QPainter, random: Random, marks: Marks) -> None:
    """One that runs over the tile's edge comes in again at the other."""
    line = QPolygonF([QPointF(*point) for point in marks.line])
    painter.setPen(pen(tint(marks.shade), marks.size) if marks.line else Qt.PenStyle.NoPen)
    painter.setBrush(tint(marks.shade))
    reach = marks.size + max((abs(each) for point in marks.line for each in point), default=0)
    for _ in range(marks.count):
        spot, radius = (random.uniform(0, _SIDE), random.uniform(0, _SIDE)), marks.size * random.uniform(0.3, 0.6)
        copies = ([at for at in (each - _SIDE, each, each + _SIDE) if -reach < at < _SIDE + reach] for each in spot)
        for x, y in product(*copies):
            if marks.line:
                painter.drawPolyline(line.translated(x, y))
            else:
                painter.drawEllipse(QPointF(x, y), radius * 1.2, radius)
