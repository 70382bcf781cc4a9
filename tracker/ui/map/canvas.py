"""A widget that draws a scene, and pans and zooms over it."""

import math
import sys
import time
from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QImage,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.engine.encounter import Id
from tracker.ui import theme
from tracker.ui.map.camera import Camera, extent, upright_turn
from tracker.ui.map.drawing import blank_layer, draw_markings
from tracker.ui.map.ground import Ground, draw_labels
from tracker.ui.map.pictures import Picture, finish_decoding, pictures_in
from tracker.ui.map.scene import Scene
from tracker.ui.map.tokens import DrawnToken, arrange, draw_tokens, reach_of

ZOOM_STEP = 1.2
_COMFORTABLE_ZOOM = 46
_WORTH_CROPPING = 1.3
_FEW = 12
_REST_MS = 90
_CROWD = 60


class MapCanvas(QWidget):
    """Until someone pans or zooms, it frames the tokens afresh whenever its size changes."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scene = Scene()
        self.standings: list[DrawnToken] = []
        self.camera = Camera()
        self.selection: Collection[Id] = ()
        self.steered = False
        self.in_use = False
        self.covered = 0
        """Pixels at the left edge that lie under the tools."""
        self._whole = False
        self._ground = Ground()
        self._gliding = QTimer(self, singleShot=True, interval=_REST_MS)
        self._gliding.timeout.connect(self.update)
        self._crowd: tuple[object, QImage | None] = None, None
        self._pan_start: QPointF | None = None
        self._panned = False
        self._pictures: dict[str, Picture] = {}
        """Holding them keeps them decoded."""
        self._gesture_ends = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 120)
        self.installEventFilter(self)
        theme.restyled.connect(self._redraw)

    def sizeHint(self) -> QSize:
        return QSize(760, 520)

    @property
    def text_scale(self) -> float:
        return 1

    def area_to_frame(self, board: Board) -> QRectF:
        return extent(board)

    def show_scene(self, scene: Scene) -> None:
        if scene.tokens != self.scene.tokens:
            stood, self.standings = self.standings, arrange(scene.tokens)
            self.update_around(set(stood).symmetric_difference(self.standings))
        if scene._replace(tokens=()) != self.scene._replace(tokens=()):
            self._crowd = None, None
            self.update()
        before, self.scene = self.scene.board, scene
        self._pictures = pictures_in(scene.images, scene.board)
        for picture in self._pictures.values():
            if not picture.ready:
                picture.when_ready(self._redraw)
        board = scene.board
        if board and (not before or _outline(before) != _outline(board)):
            self.frame(whole=before is not None)

    def update_around(self, standings: Collection[DrawnToken]) -> None:
        """Repaint no more than these tokens cover."""
        if len(standings) > _FEW:
            self.update()
            return
        reach = reach_of(self.camera.zoom, self.text_scale, len(self.standings))
        for standing in standings:
            at = self.camera.to_screen(standing.at).toPoint()
            far = reach + math.ceil((len(standing.token.body) - 1) * 2 * self.camera.zoom)
            self.update(at.x() - far, at.y() - far, 2 * far, 2 * far)

    def frame(self, whole: bool = False) -> None:
        """Show the whole map, or if its hexes would then be small, just the part where the tokens are."""
        board = self.scene.board
        self.steered, self._whole = False, whole
        if board is None:
            return
        area = extent(board) if whole else self.area_to_frame(board)
        camera = Camera(self.width(), self.height(), turn=upright_turn(board)).framing(area, 2 * _COMFORTABLE_ZOOM)
        if self.standings and not whole:
            xs, ys = zip(*(hex.centre for standing in self.standings for hex in standing.token.body), strict=True)
            across, down = (4, 4) if board.facings == 12 else (2.2, 1.2)  # Vessels need room to maneuver.
            crowd = QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys))).adjusted(-across, -down, across, down)
            close = camera.framing(crowd, _COMFORTABLE_ZOOM)
            if close.zoom > camera.zoom * _WORTH_CROPPING:
                camera = _kept_over(close, area)
            camera = self._clear_of_tools(camera)
        self.camera = camera
        self.update()

    def _clear_of_tools(self, camera: Camera) -> Camera:
        """Squeezed toward the right edge, if a token would be hidden."""
        left = min(camera.to_screen(each.middle).x() for each in self.standings) - camera.zoom / 2
        if not self.covered or left >= self.covered or self.width() < 4 * self.covered:
            return camera
        factor = (self.width() - self.covered) / (self.width() - left)
        return camera.zoomed(factor, QPointF(self.width(), self.height() / 2))

    def steer(self, camera: Camera) -> None:
        """Move the view, but never so far that the map is lost."""
        if self.scene.board:
            area, (x, y) = extent(self.scene.board), camera.centre
            centre = min(max(x, area.left()), area.right()), min(max(y, area.top()), area.bottom())
            self.camera, self.steered = camera.__replace__(centre=centre), True
            self.update()

    def glide(self, camera: Camera) -> None:
        """Steer as one step of a gesture. The ground is drawn sharp again when the view has come to rest."""
        self._gliding.start()
        self.steer(camera)

    def zoom_by(self, factor: float) -> None:
        self.steer(self.camera.zoomed(factor, QPointF(self.rect().center())))

    def bring_into_view(self, hex: Hex) -> None:
        if not self.camera.visible.adjusted(1.5, 1.5, -1.5, -1.5).contains(*hex.centre):
            self.steer(self.camera.__replace__(centre=hex.centre))

    def arrow_step(self, key: Qt.Key) -> tuple[int, int]:
        """Across and down the map, which may be turned on the screen."""
        across, down = ARROWS[key]
        return (-down, across) if self.camera.turn else (across, down)

    def position_of(self, hex: Hex) -> QPointF:
        return self.camera.to_screen(hex.centre)

    def paint_under_tokens(self, painter: QPainter) -> None:
        """For a subclass."""

    def paint_over_tokens(self, painter: QPainter) -> None:
        """For a subclass."""

    def right_clicked(self, position: QPointF) -> None:
        """For a subclass: the right button went down and up without panning."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.isVisible() or self.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
            finish_decoding()  # It is being rendered to a file, and there will be no second frame.
        scene, camera, ratio = self.scene, self.camera, self.devicePixelRatioF()
        with QPainter(self) as painter:
            self._ground.paint(painter, scene, camera, ratio, self._gliding.isActive())
            if scene.board:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_labels(painter, scene.board, camera, self.text_scale)
                self.paint_under_tokens(painter)
                draw_markings(painter, camera, scene.markings, self.text_scale)
                self.paint_tokens(painter, self._dirty(event))
                self.paint_over_tokens(painter)

    def _dirty(self, event: QPaintEvent) -> list[QRectF]:
        """Where the tokens stand that are to be painted again, in hexes. Empty if that may be any of them."""
        boxes, reach = list[QRect](), reach_of(self.camera.zoom, self.text_scale, len(self.standings))
        for box in event.region():  # type: ignore[attr-defined]  # The stubs leave out its iterator.
            box = box.adjusted(-reach, -reach, reach, reach)
            near = next((at for at, each in enumerate(boxes) if each.intersects(box)), None)
            boxes.append(box if near is None else box | boxes.pop(near))
        if len(boxes) > _FEW or sum(box.width() * box.height() for box in boxes) > self.width() * self.height() / 2:
            return []
        return [self.camera.covered_by(QRectF(box)) for box in boxes]

    def paint_tokens(self, painter: QPainter, dirty: Sequence[QRectF]) -> None:
        if not dirty and (crowd := self._crowd_layer(self.devicePixelRatioF())):
            painter.drawImage(0, 0, crowd)
        else:
            draw_tokens(painter, self.camera, self.scene, self.standings, self.selection, dirty)

    def _crowd_layer(self, ratio: float) -> QImage | None:
        """A crowd that is painted twice as it stands, as under a drag, is kept as one picture."""
        if len(self.standings) < _CROWD:
            return None
        key, (before, layer) = (self.camera, self.standings, self.selection, ratio), self._crowd
        if key != before:
            layer = None
        elif layer is None:
            layer = blank_layer(self.camera, ratio)
            with QPainter(layer) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_tokens(painter, self.camera, self.scene, self.standings, self.selection)
        self._crowd = key, layer
        return layer

    def _redraw(self) -> None:
        if isValid(self):
            self._ground, self._crowd = Ground(), (None, None)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        before, self.camera = self.camera, self.camera.__replace__(width=self.width(), height=self.height())
        if self.in_use and before.width == self.width():
            # When the edge of the card under the map is dragged, hexes must keep their places.
            self.camera = self.camera.panned(QPointF(0, (before.height - self.height()) / 2))
        elif not self.steered:
            self.frame(self._whole)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Not `event`: with that overridden, PySide crashes on an exception in any handler instead of reporting it."""
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.glide(self.camera.zoomed(1 + event.value(), event.position()))
            return True
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and zoom with Ctrl, which is also how a pinch may arrive."""
        angle = event.angleDelta()
        trackpad = (
            event.phase() != Qt.ScrollPhase.NoScrollPhase
            or event.deviceType() == QInputDevice.DeviceType.TouchPad
            or angle.x() != 0
        )
        # Windows tells of a trackpad only by steps that are no whole notch, though one in a gesture may chance to be.
        if sys.platform == "win32" and (angle.y() % 120 or angle.x() or time.monotonic() < self._gesture_ends):
            trackpad, self._gesture_ends = True, time.monotonic() + 0.25
        if trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            pixels = event.pixelDelta()
            self.glide(self.camera.panned(QPointF(angle) / 2 if pixels.isNull() else QPointF(pixels)))
        else:
            self.glide(self.camera.zoomed(ZOOM_STEP ** (angle.y() / 120), event.position()))

    def pans_with(self, button: Qt.MouseButton) -> bool:
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.pans_with(event.button()):
            self._pan_start, self._panned = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pan_start is not None:
            moved = event.position() - self._pan_start
            if self._panned or moved.manhattanLength() >= QApplication.startDragDistance():
                self._pan_start, self._panned = event.position(), True
                self.glide(self.camera.panned(moved))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pan_start is not None and self.pans_with(event.button()):
            self._pan_start = None
            if event.button() == Qt.MouseButton.RightButton and not self._panned:
                self.right_clicked(event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in ARROWS:
            self.steer(self.camera.panned(QPointF(*ARROWS[key]) * -60))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom_by(1 / ZOOM_STEP if key == Qt.Key.Key_Minus else ZOOM_STEP)
        elif key == Qt.Key.Key_Home:
            self.frame(whole=True)
        else:
            super().keyPressEvent(event)


ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


def _outline(board: Board) -> object:
    """A change in any of this calls for a fresh look at the whole map."""
    return board.columns, board.rows, upright_turn(board), board.background and board.background.image


def _kept_over(camera: Camera, area: QRectF) -> Camera:
    """The camera slid so that it shows as little as it can beyond the map's edges."""

    def slid(centre: float, half: float, low: float, high: float) -> float:
        return (low + high) / 2 if 2 * half >= high - low else min(max(centre, low + half), high - half)

    view = camera.visible.adjusted(1, 1, -1, -1)
    x = slid(camera.centre[0], view.width() / 2, area.left(), area.right())
    return camera.__replace__(centre=(x, slid(camera.centre[1], view.height() / 2, area.top(), area.bottom())))
