"""Darkness, and the lights that shine into it."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QImage, QPainter, QRadialGradient

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Light, shine
from tracker.engine.markings import Marking
from tracker.resources import table
from tracker.ui import icons
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.drawing import blank_layer, faded
from tracker.ui.map.shapes import polygon, region

_Mode = QPainter.CompositionMode
_FALLOFF = ((0, 1), (0.3, 0.8), (0.7, 0.5), (0.9, 0.28), (1, 0))
"""How bright a light is at each share of its radius."""
_GLOW = ((0, 1), (0.15, 0.75), (0.45, 0.32), (0.8, 0.1), (1, 0))
_AREA_PIXELS = 3
"""Across a hex. Areas are drawn this coarsely and then enlarged, which softens their edges."""
_SMALLEST_FIXTURE = 14


def _night(darkness: int, darkest: int) -> QColor:
    """Past the `darkest` that is drawn in full, it deepens only a little."""
    darkness = min(max(darkness, 0), 10)
    return faded(QColor("#04060f"), min(darkness, darkest + (darkness - darkest) / 3) * 0.074)


def is_lit_evenly(board: Board, markings: Iterable[Marking]) -> bool:
    return not (board.darkness or board.lights or any(markings) or any(each.terrain.darkness for each in board.patches))


def light_layer(board: Board, markings: tuple[Marking, ...], camera: Camera, ratio: float, for_players: bool) -> QImage:
    """To be laid over the ground. The GM must still be able to read it in total darkness."""
    darkest = 10 if for_players else 6
    layer, coarse = blank_layer(camera, ratio), min(1, _AREA_PIXELS / camera.zoom)
    width, height = math.ceil(camera.width * coarse), math.ceil(camera.height * coarse)
    far = Camera(width, height, camera.centre, camera.zoom * coarse, camera.turn)
    lights = lights_in_view(board, markings, camera)
    with QPainter(layer) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setClipRect(camera.transform.mapRect(extent(board)).toRect())
        painter.drawImage(
            camera.transform.mapRect(far.covered_by(QRectF(0, 0, width, height))), _areas(board, markings, far, darkest)
        )
        painter.setTransform(camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        rays = [polygon(shine(board.sight_barriers, light.at, light.radius).outline) for light in lights]
        painter.setCompositionMode(_Mode.CompositionMode_DestinationOut)
        for light, shape in zip(lights, rays, strict=True):
            painter.setBrush(_gradient(light, _FALLOFF, 1.15 - light.darkness * 0.05))
            painter.drawPath(shape)
        painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
        for light, shape in zip(lights, rays, strict=True):
            around = min(board.unlit_darkness_at(Hex.containing(light.at)), 4)
            painter.setBrush(_gradient(light, _GLOW, (0.1 if board.background else 0.26) + around * 0.05))
            painter.drawPath(shape)
        for marking in markings:
            if marking.style == "dark":
                painter.fillPath(region(board, frozenset(marking.hexes), camera), _night(marking.darkness, darkest))
    return layer


def lights_in_view(board: Board, markings: Iterable[Marking], camera: Camera) -> list[Light]:
    lights = (*board.lights, *(marking.source for marking in markings if marking.source))
    return [light for light in lights if camera.visible.intersects(_square(light))]


def _square(light: Light) -> QRectF:
    return QRectF(light.at[0] - light.radius, light.at[1] - light.radius, 2 * light.radius, 2 * light.radius)


def _gradient(light: Light, stops: tuple[tuple[float, float], ...], strength: float) -> QBrush:
    gradient: QGradient = QRadialGradient(QPointF(*light.at), light.radius + 0.4)
    colour = QColor(light.colour)
    gradient.setStops([(at, faded(colour, min(1, max(0, share * strength)))) for at, share in stops])
    return QBrush(gradient)


def _areas(board: Board, markings: tuple[Marking, ...], camera: Camera, darkest: int) -> QImage:
    """The darkness of the map and of its patches, and the light that shines from no one spot."""
    levels: dict[int, frozenset[Hex]] = {}
    for patch in board.patches:
        if (darkness := patch.terrain.darkness) is not None:
            levels[darkness] = patch.hexes.union(levels.get(darkness, ()))
    layer = blank_layer(camera, 1)
    layer.fill(_night(board.darkness, darkest))
    with QPainter(layer) as painter:
        painter.setTransform(camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setCompositionMode(_Mode.CompositionMode_Source)
        for darkness, hexes in levels.items():
            painter.fillPath(region(board, hexes, camera), _night(darkness, darkest))
        for marking in sorted(markings, key=lambda marking: -marking.darkness):
            if marking.style == "light" and not marking.source:
                shade = _night(marking.darkness, darkest)
                painter.fillPath(
                    region(board, frozenset(marking.hexes), camera), faded(QColor("#7a5a24"), 0.12 + shade.alphaF() / 2)
                )
    return layer


def draw_fixtures(painter: QPainter, board: Board, camera: Camera) -> None:
    """The torches and lamps themselves. The painter is in screen coordinates."""
    side, glyphs = min(camera.zoom * 0.42, 40), table("window/icons")["lights"]
    for light in board.lights if camera.zoom >= _SMALLEST_FIXTURE else ():
        if light.name in glyphs and camera.visible.contains(*light.at):
            box = QRectF(0, 0, side, side)
            box.moveCenter(camera.to_screen(light.at))
            icons.draw(painter, box.translated(1, 1), glyphs[light.name], faded(QColor("black"), 0.55))
            icons.draw(painter, box, glyphs[light.name], QColor(light.colour).lighter(115))
