"""Small pictures of the scenes' maps, made one at a time and only for the rows in sight."""

from collections.abc import Mapping
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QBuffer, QByteArray, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QImageReader

from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.map_images import is_picture
from tracker.engine.system import RuleSystem
from tracker.ui import theme
from tracker.ui.document import Document
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.pictures import MAX_PIXELS
from tracker.ui.map.scene import Scene, gm_scene

SIZE = QSize(288, 180)


def scene_of(system: RuleSystem, state: AnyEncounter) -> Scene:
    """For the GM's eyes, with no fog."""
    return gm_scene(Document(Controller(system, state)))._replace(seen=None)


def _shrunk(images: Mapping[str, bytes], key: str) -> QImage:
    """A JPEG is decoded at the small size, and so is never whole in memory."""
    buffer, data = QBuffer(), images[key]
    buffer.setData(QByteArray(data if is_picture(data) else b""))
    reader = QImageReader(buffer)
    size = reader.size()
    reader.setAutoTransform(True)
    reader.setScaledSize(size.scaled(SIZE, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    return reader.read() if 0 < size.width() * size.height() <= MAX_PIXELS else QImage()


class Thumbnails(QObject):
    made = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pictures: dict[str, Future[QImage]] = {}
        self._drawn: dict[int, tuple[object, QImage]] = {}
        self._wanted: dict[int, tuple[RuleSystem, AnyEncounter]] = {}
        self._decoder = ThreadPoolExecutor(1)
        self._timer = QTimer(self, singleShot=True, interval=30)
        self._timer.timeout.connect(self._work)

    def of(self, system: RuleSystem, number: int, state: AnyEncounter) -> QImage | None:
        """The last that was made, while a newer one is on its way."""
        if state.board is None:
            return None
        if background := state.board.background:
            if background.image not in self._pictures:
                self._pictures[background.image] = self._decoder.submit(_shrunk, state.images, background.image)
            if (picture := self._pictures[background.image]).done():
                return picture.result()
            self._timer.start()
            return None
        basis, image = self._drawn.get(number, (None, None))
        if basis != _basis(state):
            self._wanted[number] = system, state
            self._timer.start()
        return image

    def finish(self) -> None:
        for picture in self._pictures.values():
            picture.result()
        while self._wanted:
            self._work()

    def _work(self) -> None:
        if self._wanted:
            number = next(iter(self._wanted))
            system, state = self._wanted.pop(number)
            canvas = MapCanvas()
            canvas.resize(SIZE)
            canvas.show_scene(scene_of(system, state))
            canvas.grab(canvas.rect().adjusted(0, 0, 1 - SIZE.width(), 1 - SIZE.height()))  # It learns its size.
            canvas.frame(whole=True)
            self._drawn[number] = _basis(state), canvas.grab().toImage()
            canvas.deleteLater()
        self.made.emit()


def _basis(state: AnyEncounter) -> object:
    return state.board, state.combatants, theme.look()
