"""Tables, barrels, trees and trucks, seen from above."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Terrain
from tracker.resources import read_toml
from tracker.ui.map.camera import Camera

_SHADOW = 0.07
"""In hexes."""
_LONGEST = 8
"""Hexes. A longer row of one prop is drawn a hex at a time."""


class Look(Struct, frozen=True):
    svg: str
    size: float
    joins: bool = False
    also: tuple[str, ...] = ()


class _Box(NamedTuple):
    centre: Point
    length: float
    width: float
    degrees: int = 0


@cache
def _looks() -> dict[str, Look]:
    looks = read_toml(dict[str, Look], "window", "props")
    return {name: look for first, look in looks.items() for name in (first, *look.also)}


def is_prop(terrain: Terrain) -> bool:
    return terrain.name in _looks()


def draw_props(painter: QPainter, terrain: Terrain, hexes: frozenset[Hex], camera: Camera, ratio: float) -> None:
    """The painter is in map coordinates."""
    look, view = _looks()[terrain.name], camera.visible.adjusted(-_LONGEST / 2, -_LONGEST / 2, *(_LONGEST / 2,) * 2)
    for (x, y), length, width, degrees in _boxes(hexes, look):
        if view.contains(x, y):
            picture = picture_of(terrain, length, width, camera.zoom * ratio)
            painter.save()
            painter.translate(x, y)
            painter.rotate(degrees)
            painter.drawImage(QRectF(-length / 2, -width / 2, length + _SHADOW, width + _SHADOW), picture)
            painter.restore()


@lru_cache(maxsize=64)
def picture_of(terrain: Terrain, length: float, width: float, zoom: float) -> QImage:
    """With its shadow."""
    from PySide6.QtSvg import QSvgRenderer

    shapes = _looks()[terrain.name].svg.replace("COLOUR", QColor(terrain.colour or "gray").name())
    svg = f'<svg viewBox="0 0 100 100"><g stroke="#1a1612" stroke-width="3" stroke-linejoin="round">{shapes}</g></svg>'
    size = (math.ceil((side + _SHADOW) * zoom) for side in (length, width))
    image = QImage(next(size), next(size), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    renderer, box = QSvgRenderer(QByteArray(svg.encode())), QRectF(0, 0, length * zoom, width * zoom)
    with QPainter(image) as painter:
        renderer.render(painter, box.translated(_SHADOW * zoom, _SHADOW * zoom))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), QColor(0, 0, 0, 90))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        renderer.render(painter, box)
    return image


@lru_cache(maxsize=64)
def _boxes(hexes: frozenset[Hex], look: Look) -> list[_Box]:
    boxes = []
    for group in _groups(hexes) if look.joins else ([hex] for hex in sorted(hexes)):
        box = _box_around(group, look.size) if len(group) > 1 else None
        is_filled = box and box.length <= _LONGEST and box.length * box.width <= len(group) * 1.45
        boxes += [box] if box and is_filled else [_Box(hex.centre, look.size, look.size) for hex in group]
    return boxes


def _groups(hexes: frozenset[Hex]) -> Iterator[list[Hex]]:
    left = set(hexes)
    while left:
        group = [left.pop()]
        for hex in group:
            joined = left.intersection(hex.neighbours())
            left -= joined
            group += joined
        yield group


def _box_around(group: list[Hex], size: float) -> _Box:
    """Square to the map, unless the hexes lie in one slanting row."""
    boxes = []
    for degrees in (0, 90, 30, -30):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        along, across = zip(
            *((x * cos + y * sin, y * cos - x * sin) for x, y in (h.centre for h in group)), strict=True
        )
        length, width = round(max(along) - min(along), 3), round(max(across) - min(across), 3)
        x, y = (max(along) + min(along)) / 2, (max(across) + min(across)) / 2
        if length >= width and (width == 0 or degrees % 90 == 0):
            breadth = width + size * (0.7 if width else 1)
            boxes.append(_Box((x * cos - y * sin, x * sin + y * cos), length + size, breadth, degrees))
    return min(boxes, key=lambda box: box.width)
