"""The baseline for drawing: a QGraphicsView with the same tokens, and no grid, terrain or walls."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsScene, QGraphicsSimpleTextItem, QGraphicsView

from tracker.ui.map.camera import Camera
from tracker.ui.map.view import MapView

_HEX = 40
"""Scene units across a hex."""


class PlainView(QGraphicsView):
    """A token is an outlined disc with its initials. The view has the size and the camera of the map beside it."""

    def __init__(self, beside: MapView) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(-1e5, -1e5, 2e5, 2e5, self))
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setFrameShape(QGraphicsView.Shape.NoFrame)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tokens = {}
        for token in beside.scene.tokens:
            disc = self.scene().addEllipse(-17, -17, 34, 34, QPen(QColor("white"), 2), QColor("steelblue"))
            text = QGraphicsSimpleTextItem(token.name[:2].upper(), disc)
            text.setPos(-text.boundingRect().center())
            self.tokens[token.who] = disc
            self.move_token(token.who, token.place.hex.centre)
        self.resize(beside.size())
        self.look(beside.camera)

    def look(self, camera: Camera) -> None:
        self.resetTransform()
        self.scale(camera.zoom / _HEX, camera.zoom / _HEX)
        self.centerOn(QPointF(*camera.centre) * _HEX)

    def move_token(self, who: int, point: tuple[float, float]) -> None:
        self.tokens[who].setPos(QPointF(*point) * _HEX)
