"""The fog over what the PCs cannot see. Its edges are their lines of sight."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QRadialGradient

from tracker.board.contours import around
from tracker.board.hexes import Hex
from tracker.board.layout import Board, Light, shine
from tracker.board.memory import joined_to
from tracker.board.sight import field_of, lines_from
from tracker.engine.map_fog import SIGHT_RADIUS
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.drawing import blank_layer, faded
from tracker.ui.map.lighting import lights_in_view
from tracker.ui.map.props import is_prop
from tracker.ui.map.scene import Scene
from tracker.ui.map.shapes import hexes_near, polygon, region

FOG = QColor("#0e1014")
_DUSK = 3
"""Hexes: the most over which a light fades into total darkness."""
_FADING = ((0, 1), (0.25, 0.86), (0.5, 0.55), (0.75, 0.22), (1, 0))
_CLEAR = faded(FOG, 0)
_Mode = QPainter.CompositionMode


def fog_layer(scene: Scene, board: Board, seen: frozenset[Hex], camera: Camera, ratio: float) -> QImage:
    """To be laid over the ground. The ground shows through at the centre of an open hex if that is `seen`."""
    veil = 0.5 - 0.025 * board.darkness  # The GM's lies over the darkness, and the two must not add up to black.
    unseen, recalled = (1, 0.62) if scene.for_players else (veil, veil / 2)
    near = hexes_near(board, camera)
    in_line = frozenset().union(*(lines_from(board, eye, SIGHT_RADIUS) & near for eye in scene.eyes))
    seen &= near
    lights = lights_in_view(board, scene.markings, camera)
    dusk = _dusk(board, lights, seen, in_line)
    layer = blank_layer(camera, ratio)
    with QPainter(layer) as painter:
        painter.setCompositionMode(_Mode.CompositionMode_Source)
        painter.fillRect(
            layer.rect() if scene.for_players else camera.transform.mapRect(extent(board)).toRect(), faded(FOG, unseen)
        )
        painter.setTransform(camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if behind := (scene.remembered & near) - seen:
            under = behind | (around(behind) & seen) | (dusk and _near_to(behind) & dusk & seen)
            _fill_ragged(painter, region(board, under, camera), faded(FOG, recalled))
        # The players' map lacks the walls that they have not seen, so lines of sight alone would show too much.
        if scene.eyes and (scene.for_players or not in_line <= seen):
            made_out = _made_out(board, scene.eyes, seen | (around(seen) - in_line), camera, ratio)
            if dusk:
                _fade(made_out, board, lights, dusk, camera)
            painter.setCompositionMode(_Mode.CompositionMode_DestinationOut)
            painter.resetTransform()
            painter.drawImage(0, 0, made_out)
            painter.setTransform(camera.transform)
        else:
            _lines_of_sight(painter, board, scene.eyes, _CLEAR)
        painter.setCompositionMode(_Mode.CompositionMode_DestinationOut)
        for hexes in (board.revealed & seen, seen - in_line - board.revealed):
            painter.fillPath(region(board, hexes, camera), FOG)
        for patch in board.patches:
            if patch.terrain.solid and is_prop(patch.terrain) and (faces := patch.hexes & seen):
                _clear_flanks(painter, board, joined_to(board, faces, patch.hexes), seen, camera)
    return layer


def _fill_ragged(painter: QPainter, shape: QPainterPath, colour: QColor) -> None:
    """Qt is slow to fill a long border smoothly, and quick to draw a smooth hairline round a rough fill."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillPath(shape, colour)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.strokePath(shape, QPen(colour, 0))


def _clear_flanks(painter: QPainter, board: Board, prop: frozenset[Hex], seen: frozenset[Hex], camera: Camera) -> None:
    """A truck has straight sides, along which the shadows of its hexes would show as teeth."""
    if prop := frozenset(hex for hex in prop if not prop.isdisjoint(hex.neighbours())):
        shape = region(board, prop, camera)
        painter.setClipPath(region(board, prop | (around(prop) & seen), camera))
        painter.fillPath(shape, FOG)
        painter.strokePath(shape, QPen(FOG, 0.9))
        painter.setClipping(False)


def _lines_of_sight(painter: QPainter, board: Board, eyes: tuple[Hex, ...], colour: QColor) -> None:
    for eye in eyes:
        _fill_ragged(painter, polygon(field_of(board, eye, SIGHT_RADIUS).outline), colour)


def _made_out(board: Board, eyes: tuple[Hex, ...], within: frozenset[Hex], camera: Camera, ratio: float) -> QImage:
    """The lines of sight, cut short where darkness or smoke stops them."""
    layer = blank_layer(camera, ratio)
    with QPainter(layer) as painter:
        painter.setTransform(camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _lines_of_sight(painter, board, eyes, FOG)
        outside = region(board, within, camera)
        outside.addRect(camera.visible)
        painter.setCompositionMode(_Mode.CompositionMode_Clear)
        painter.fillPath(outside, FOG)
    return layer


def _near_to(hexes: frozenset[Hex]) -> frozenset[Hex]:
    edge = hexes
    for _ in range(_DUSK):
        hexes |= (edge := around(edge) - hexes)
    return hexes


def _dusk(board: Board, lights: list[Light], seen: frozenset[Hex], in_line: frozenset[Hex]) -> frozenset[Hex]:
    """Where lights give way to total darkness, but for what is seen there by other means."""
    dark = frozenset(hex for hex in (around(seen) & in_line if lights else ()) if board.unlit_darkness_at(hex) >= 10)
    if not dark:
        return dark
    by_other_means = seen.difference(*map(board.lit_by, lights))
    return frozenset(hex for hex in _near_to(dark) - by_other_means if board.unlit_darkness_at(hex) >= 10)


def _fade(made_out: QImage, board: Board, lights: list[Light], dusk: frozenset[Hex], camera: Camera) -> None:
    """So that the rim of a light is round and soft, and not the border of its hexes."""
    kept = blank_layer(camera, made_out.devicePixelRatio())
    kept.fill(FOG)
    with QPainter(kept) as painter:
        painter.setTransform(camera.transform)
        painter.setCompositionMode(_Mode.CompositionMode_Source)
        _fill_ragged(painter, region(board, dusk, camera), _CLEAR)
        painter.setCompositionMode(_Mode.CompositionMode_SourceOver)
        for light in lights:
            glow = QRadialGradient(QPointF(*light.at), reach := light.radius + 0.35)
            width = min(_DUSK / reach, 0.6)
            glow.setStops([(1 - width * (1 - share), faded(FOG, alpha)) for share, alpha in _FADING])
            painter.fillPath(polygon(shine(board.sight_barriers, light.at, light.radius).outline), glow)
    with QPainter(made_out) as painter:
        painter.setCompositionMode(_Mode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, kept)
