"""Which part of the map is on the screen."""

from functools import cached_property

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from tracker.board.hexes import ROOT_3, Hex, Point
from tracker.board.layout import Board

LEAST_ZOOM, MOST_ZOOM = 0.4, 240.0


def extent(board: Board) -> QRectF:
    return QRectF(-1 / ROOT_3, -0.5, (board.columns - 1) * ROOT_3 / 2 + 2 / ROOT_3, board.rows + 0.5)


def upright_turn(board: Board) -> int:
    """A picture with pointed hexes lies on its side on the board, and the view turns it back."""
    return -90 if board.background and abs(board.background.rotation - 90) <= 15 else 0


class Camera(Struct, frozen=True, dict=True):
    width: int = 1
    height: int = 1
    centre: Point = (0, 0)
    zoom: float = 40
    """Pixels across a hex."""
    turn: int = 0
    """Degrees clockwise."""

    @cached_property
    def transform(self) -> QTransform:
        moved = QTransform.fromTranslate(self.width / 2, self.height / 2).rotate(self.turn)
        return moved.scale(self.zoom, self.zoom).translate(-self.centre[0], -self.centre[1])

    @cached_property
    def _inverse(self) -> QTransform:
        inverse: QTransform = self.transform.inverted()[0]
        return inverse

    @cached_property
    def visible(self) -> QRectF:
        """In hexes, with a margin for what is drawn around a spot just out of view."""
        return self.covered_by(QRectF(0, 0, self.width, self.height)).adjusted(-1, -1, 1, 1)

    def covered_by(self, pixels: QRectF) -> QRectF:
        return self._inverse.mapRect(pixels)

    def to_screen(self, point: Point) -> QPointF:
        return self.transform.map(QPointF(*point))

    def to_map(self, position: QPointF) -> Point:
        point = self._inverse.map(position)
        return point.x(), point.y()

    def hex_at(self, position: QPointF) -> Hex:
        return Hex.containing(self.to_map(position))

    def panned(self, by: QPointF) -> "Camera":
        return self.__replace__(centre=self.to_map(QPointF(self.width / 2, self.height / 2) - by))

    def zoomed(self, factor: float, about: QPointF) -> "Camera":
        """The spot under `about` stays where it is."""
        closer = self.__replace__(zoom=min(max(self.zoom * factor, LEAST_ZOOM), MOST_ZOOM))
        return closer.panned(about - closer.to_screen(self.to_map(about)))

    def framing(self, area: QRectF, most_zoom: float = MOST_ZOOM, margin: int = 8) -> "Camera":
        across, down = (area.height(), area.width()) if self.turn else (area.width(), area.height())
        zoom = min((self.width - 2 * margin) / across, (self.height - 2 * margin) / down, most_zoom)
        return self.__replace__(centre=(area.center().x(), area.center().y()), zoom=max(zoom, LEAST_ZOOM))
