"""The fog over what the PCs cannot see. Its edges are their lines of sight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from tracker.board.contours import around
from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.memory import joined_to
from tracker.board.sight import field_of, lines_from
from tracker.engine.map_fog import SIGHT_RADIUS
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.drawing import blank_layer, faded
from tracker.ui.map.props import is_prop
from tracker.ui.map.scene import Scene
from tracker.ui.map.shapes import hexes_near, polygon, region

FOG = QColor("#0e1014")
_Mode = QPainter.CompositionMode


def fog_layer(scene: Scene, board: Board, seen: frozenset[Hex], camera: Camera, ratio: float) -> QImage:
    """To be laid over the ground. It is clear at the centre of an open hex if that is `seen`, and only then."""
    veil = 0.5 - 0.025 * board.darkness  # The GM's lies over the darkness, and the two must not add up to black.
    unseen, recalled = (1, 0.62) if scene.for_players else (veil, veil / 2)
    near = hexes_near(board, camera)
    in_line = frozenset().union(*(lines_from(board, eye, SIGHT_RADIUS) & near for eye in scene.eyes))
    seen &= near
    layer = blank_layer(camera, ratio)
    with QPainter(layer) as painter:
        painter.fillRect(
            layer.rect() if scene.for_players else camera.transform.mapRect(extent(board)).toRect(), faded(FOG, unseen)
        )
        painter.setTransform(camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if behind := (scene.remembered & near) - seen:
            painter.setCompositionMode(_Mode.CompositionMode_Source)
            painter.fillPath(region(board, behind | (around(behind) & seen), camera), faded(FOG, recalled))
        painter.setCompositionMode(_Mode.CompositionMode_DestinationOut)
        # The players' map lacks the walls that they have not seen, so lines of sight alone would show too much.
        if scene.eyes and (scene.for_players or not in_line <= seen):
            painter.resetTransform()
            painter.drawImage(0, 0, _made_out(board, scene.eyes, seen | (around(seen) - in_line), camera, ratio))
            painter.setTransform(camera.transform)
        else:
            _lines_of_sight(painter, board, scene.eyes)
        for hexes in (board.revealed & seen, seen - in_line - board.revealed):
            painter.fillPath(region(board, hexes, camera), FOG)
        for patch in board.patches:
            if patch.terrain.solid and is_prop(patch.terrain) and (faces := patch.hexes & seen):
                _clear_flanks(painter, board, joined_to(board, faces, patch.hexes), seen, camera)
    return layer


def _clear_flanks(painter: QPainter, board: Board, prop: frozenset[Hex], seen: frozenset[Hex], camera: Camera) -> None:
    """A truck has straight sides, along which the shadows of its hexes would show as teeth."""
    if prop := frozenset(hex for hex in prop if not prop.isdisjoint(hex.neighbours())):
        shape = region(board, prop, camera)
        painter.setClipPath(region(board, prop | (around(prop) & seen), camera))
        painter.fillPath(shape, FOG)
        painter.strokePath(shape, QPen(FOG, 0.9))
        painter.setClipping(False)


def _lines_of_sight(painter: QPainter, board: Board, eyes: tuple[Hex, ...]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(FOG)
    for eye in eyes:
        painter.drawPolygon(polygon(field_of(board, eye, SIGHT_RADIUS).outline))


def _made_out(board: Board, eyes: tuple[Hex, ...], within: frozenset[Hex], camera: Camera, ratio: float) -> QImage:
    """The lines of sight, cut short where darkness or smoke stops them."""
    layer = blank_layer(camera, ratio)
    with QPainter(layer) as painter:
        painter.setTransform(camera.transform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _lines_of_sight(painter, board, eyes)
        outside = region(board, within, camera)
        outside.addRect(camera.visible)
        painter.setCompositionMode(_Mode.CompositionMode_Clear)
        painter.fillPath(outside, FOG)
    return layer
