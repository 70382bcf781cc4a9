"""The whole map as a picture, for a file or for paper."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QImage, QPainter

from tracker.ui.map.camera import Camera, extent, upright_turn
from tracker.ui.map.drawing import blank_layer, draw_markings
from tracker.ui.map.ground import draw_labels, render_ground
from tracker.ui.map.labels import Room, place_names
from tracker.ui.map.pictures import pictures_in
from tracker.ui.map.scene import Scene
from tracker.ui.map.tokens import arrange, draw_tokens

_TILE, _MARGIN = 384, 32
"""Pixels. A tile is drawn with a margin, since darkness is softened up to the edge of what is drawn."""


def drawing_whole(scene: Scene, longest_side: int) -> Iterator[tuple[QImage, float]]:
    """With its tokens, at 64 pixels to a hex if that fits. Each short step yields the picture and the share done."""
    assert scene.board is not None
    area, turn = extent(scene.board), upright_turn(scene.board)
    zoom = min(64, longest_side / max(area.width(), area.height()))
    size = area.size().transposed() if turn else area.size()
    camera = Camera(round(size.width() * zoom), round(size.height() * zoom), turn=turn).framing(area, margin=0)
    image, standings, side = blank_layer(camera, 1), arrange(scene.tokens), _TILE + 2 * _MARGIN
    pictures = pictures_in(scene.images, scene.board)
    while not all(each.ready for each in pictures.values()):
        time.sleep(0.002)
        yield image, 0
    with QPainter(image) as painter:
        for top in range(0, camera.height, _TILE):
            for left in range(0, camera.width, _TILE):
                yield image, top / camera.height
                middle = camera.to_map(QPointF(left + _TILE / 2, top + _TILE / 2))
                tile = render_ground(scene, Camera(side, side, middle, camera.zoom, turn), 1)
                painter.drawImage(left, top, tile.copy(QRect(_MARGIN, _MARGIN, _TILE, _TILE)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        yield image, 1
        draw_labels(painter, scene.board, camera)
        draw_markings(painter, camera, scene.markings)
        yield image, 1
        draw_tokens(painter, camera, scene, standings)
        room = Room(camera, standings)
        for standing in reversed(standings):
            yield image, 1
            for at, name in place_names(room, camera, [standing], 1, 15):
                painter.drawImage(at, name)
    yield image, 1
