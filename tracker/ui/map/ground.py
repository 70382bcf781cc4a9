"""All that lies under the tokens, as layers that are each drawn again only when what they show has changed."""

from collections.abc import Callable
from functools import lru_cache, partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.engine.markings import Marking
from tracker.ui import theme
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.drawing import blank_layer, scaled_caption
from tracker.ui.map.fog import FOG, fog_layer
from tracker.ui.map.lighting import draw_fixtures, is_lit_evenly, light_layer
from tracker.ui.map.scene import Scene
from tracker.ui.map.shapes import hexes_near
from tracker.ui.map.terrain import draw_picture, draw_solids, draw_terrain, spread
from tracker.ui.map.walls import draw_walls

_WIDER = 3
_FEW_WALLS = 12
"""So many are drawn as quickly as a layer of them is laid on, and without its megabytes."""
_MOST_ENLARGED = 2.5


class Ground:
    def __init__(self) -> None:
        self._layers: dict[str, tuple[object, QImage]] = {}
        self._sharp: tuple[object, Camera, QImage] | None = None
        self._wide: tuple[object, Camera, QImage] | None = None

    def paint(self, painter: QPainter, scene: Scene, camera: Camera, ratio: float, is_gliding: bool = False) -> None:
        """While the view glides, what was last drawn is slid and stretched, over a coarser picture of more."""
        shown = scene.board, scene.seen, scene.eyes, scene.remembered, _of_ground(scene), scene.for_players, ratio
        if self._sharp and self._sharp[0] == shown and scene.board:
            _, before, image = self._sharp
            if _corner(before) == _corner(camera) and before.height >= camera.height:
                painter.drawImage(0, 0, image)
                return
            if is_gliding and camera.zoom < before.zoom * _MOST_ENLARGED:
                painter.fillRect(0, 0, camera.width, camera.height, _surround(scene))
                needed = _view(camera) & extent(scene.board)
                if not _view(before).contains(needed):
                    if not (self._wide and self._wide[0] == shown and _view(self._wide[1]).contains(needed)):
                        wider = camera.__replace__(zoom=camera.zoom / _WIDER)
                        self._wide = shown, wider, render_ground(scene, wider, ratio)
                    _stretch(painter, *self._wide[1:], camera)
                _stretch(painter, before, image, camera)
                return
        self._sharp = shown, camera, self.render(scene, camera, ratio)
        painter.drawImage(0, 0, self._sharp[2])

    def render(self, scene: Scene, camera: Camera, ratio: float) -> QImage:
        if scene.board is None:
            image = blank_layer(camera, ratio)
            image.fill(_surround(scene))
            return image

        def kept(name: str, shows: object, draw: Callable[[], QImage]) -> QImage:
            key = shows, camera, ratio
            if name not in self._layers or self._layers[name][0] != key:
                self._layers[name] = key, draw()
            return self._layers[name][1]

        board, markings = scene.board, _of_ground(scene)
        known = None
        if scene.for_players and scene.seen is not None:
            known = (scene.remembered | scene.seen) & hexes_near(board, camera)
        drawn = board if known is None else _with_ground_spread(board, known)
        lights = tuple(each for each in markings if each.style in ("light", "dark"))
        sky = tuple(each for each in markings if each.style in ("space", "world"))

        image = kept("land", (drawn, sky, scene.for_players), lambda: _land(scene, drawn, sky, camera, ratio)).copy()
        with QPainter(image) as painter:
            if not is_lit_evenly(board, lights):
                light = partial(light_layer, drawn, lights, camera, ratio, scene.for_players)
                painter.drawImage(0, 0, kept("light", (drawn, lights, scene.for_players), light))
            if scene.seen is not None:
                painter.drawImage(0, 0, fog_layer(scene, board, scene.seen, camera, ratio))
            if len(board.walls) > _FEW_WALLS or board.lights or any(patch.terrain.solid for patch in board.patches):
                painter.drawImage(0, 0, kept("solid", (drawn, known), lambda: _standing(drawn, known, camera, ratio)))
            else:
                _draw_standing(painter, drawn, known, camera, ratio)
        image.reinterpretAsFormat(QImage.Format.Format_RGB32)  # It is opaque, and so is copied rather than blended.
        return image


def render_ground(scene: Scene, camera: Camera, ratio: float) -> QImage:
    return Ground().render(scene, camera, ratio)


def _of_ground(scene: Scene) -> tuple[Marking, ...]:
    return tuple(each for each in scene.markings if each.style in ("light", "dark", "space", "world"))


def _corner(camera: Camera) -> object:
    """Not the height: when the card below grows and shrinks again, the ground that was drawn still serves."""
    return [round(each, 6) for each in camera.to_map(QPointF())], camera.zoom, camera.turn, camera.width


def _view(camera: Camera) -> QRectF:
    return camera.covered_by(QRectF(0, 0, camera.width, camera.height))


def _stretch(painter: QPainter, drawn_for: Camera, image: QImage, camera: Camera) -> None:
    painter.drawImage(camera.transform.mapRect(_view(drawn_for)), image)


def _surround(scene: Scene) -> QColor:
    return FOG if theme.colours().dark or scene.for_players else theme.colours().raised


@lru_cache(maxsize=1)
def _with_ground_spread(board: Board, known: frozenset[Hex]) -> Board:
    return board.__replace__(patches=spread(board.patches, known))


def _land(scene: Scene, board: Board, sky: tuple[Marking, ...], camera: Camera, ratio: float) -> QImage:
    image, picture = blank_layer(camera, ratio), board.background and scene.images.get(board.background.image)
    image.fill(_surround(scene))
    with QPainter(image) as painter:
        painter.setClipRect(camera.transform.mapRect(extent(board)).toRect())
        painter.setTransform(camera.transform)
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        if board.background and picture:
            draw_picture(painter, board.background, picture, camera.zoom * ratio)
        if sky:
            from tracker.ui.map import space
        if sky and not picture:
            space.draw_space(painter, board, camera)
        else:
            draw_terrain(painter, board, camera, ratio, is_backed=bool(picture))
        for world in (each for each in sky if each.style == "world"):
            space.draw_world(painter, world)
    return image


def _standing(board: Board, known: frozenset[Hex] | None, camera: Camera, ratio: float) -> QImage:
    layer = blank_layer(camera, ratio)
    with QPainter(layer) as painter:
        _draw_standing(painter, board, known, camera, ratio)
    return layer


def _draw_standing(painter: QPainter, board: Board, known: frozenset[Hex] | None, camera: Camera, ratio: float) -> None:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipRect(camera.transform.mapRect(extent(board)).toRect())
    painter.setTransform(camera.transform)
    draw_solids(painter, board, known, camera, ratio)
    painter.resetTransform()
    painter.setClipping(False)
    draw_walls(painter, board, camera)
    draw_fixtures(painter, board, camera)


def draw_labels(painter: QPainter, board: Board, camera: Camera, scale: float = 1) -> None:
    colours, view = theme.colours(), camera.visible.adjusted(-8, -2, 8, 2)
    for label in board.labels:
        if view.contains(*label.at):
            line = (f"GM: {label.text}", colours.warning) if label.secret else (label.text, colours.text)
            scaled_caption(painter, camera.to_screen(label.at), line, scale)
