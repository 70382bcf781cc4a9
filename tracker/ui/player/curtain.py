"""What covers the players' screen: black, or a picture that the GM shows."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget


class Curtain(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.picture: QImage | None = None
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if self.picture:
                size = self.picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
                box, sharp = QRect(self.rect().topLeft(), size), size * self.devicePixelRatioF()
                box.moveCenter(self.rect().center())
                painter.drawImage(box, self.picture.scaled(sharp, mode=Qt.TransformationMode.SmoothTransformation))
