"""Decodes pictures off the UI thread, and keeps each with its halved copies."""

from collections import deque
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt, QTimer
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader

from tracker.board.layout import Board
from tracker.engine.errors import BadInput
from tracker.engine.map_images import is_picture

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_PIXELS = 100_000_000
PORTRAIT_SIDE = 256
_SMALLEST_COPY = 256
_POLL_MS = 15


class Picture:
    """One picture, from the moment that its decoding starts. Of a portrait only a small square is kept."""

    def __init__(self, data: bytes, is_portrait: bool) -> None:
        self.copies: list[QImage] = []
        """Full size first, then each half the size of the last. Empty until decoded, or if that failed."""
        self.problem = ""
        self._waiting: list[Callable[[], object]] = []
        self._decoding = picture_threads().submit(self._decode, data, is_portrait)

    @property
    def ready(self) -> bool:
        return self._decoding.done()

    def when_ready(self, then: Callable[[], object]) -> None:
        """Call back on the UI thread, at once if the decoding is over."""
        is_polling = bool(self._waiting)
        if then not in self._waiting:
            self._waiting.append(then)
        if self.ready or not is_polling:
            self._poll()

    def wait(self) -> None:
        self._decoding.result()
        self._poll()

    def copy_for(self, scale: float) -> QImage:
        """The smallest copy that is still sharp when the full picture is drawn at this scale."""
        wanted = self.copies[0].width() * scale
        return next((copy for copy in reversed(self.copies) if copy.width() >= wanted), self.copies[0])

    def _poll(self) -> None:
        if not self.ready:
            QTimer.singleShot(_POLL_MS, self._poll)
        while self.ready and self._waiting:
            self._waiting.pop(0)()

    def _decode(self, data: bytes, is_portrait: bool) -> None:
        try:
            copies = [decode(data)]
        except BadInput as error:
            self.problem = str(error)
            return
        if is_portrait:
            copies = [central_square(copies[0], min(PORTRAIT_SIDE, copies[0].width(), copies[0].height()))]
        while min(copies[-1].width(), copies[-1].height()) > 2 * _SMALLEST_COPY:
            copies.append(copies[-1].scaledToWidth(copies[-1].width() // 2, Qt.TransformationMode.SmoothTransformation))
        self.copies = copies


@cache
def picture_threads() -> "Executor":
    """One picture at a time, since each is whole in memory for a moment."""
    from concurrent.futures import ThreadPoolExecutor

    QImageReader.setAllocationLimit(MAX_PIXELS * 8 // 2**20 + 1)
    return ThreadPoolExecutor(1)


_backgrounds: WeakValueDictionary[str, Picture] = WeakValueDictionary()
_latest: deque[Picture] = deque(maxlen=1)
_portraits: dict[str, Picture] = {}


def picture_for(key: str, data: bytes) -> Picture:
    """A background. It is kept while a map shows it, or until another is asked for."""
    _backgrounds[key] = found = _backgrounds.get(key) or Picture(data, is_portrait=False)
    _latest.append(found)
    return found


def portrait_for(key: str, data: bytes) -> Picture:
    if key not in _portraits:
        _portraits[key] = Picture(data, is_portrait=True)
    return _portraits[key]


def pictures_in(images: Mapping[str, bytes], board: Board | None) -> dict[str, Picture]:
    """The board's background, and the rest as portraits."""
    background = board and board.background and board.background.image
    return {key: (picture_for if key == background else portrait_for)(key, data) for key, data in images.items()}


def finish_decoding() -> None:
    """Wait for every picture, as rendering to a file must."""
    for picture in [*_backgrounds.values(), *_portraits.values()]:
        picture.wait()


def decode(data: bytes) -> QImage:
    """The picture, upright as its camera meant it. The message of a failure follows the file's name."""
    if not is_picture(data):
        raise BadInput("is not a PNG, JPEG or WebP picture")
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer)
    size = reader.size()
    if size.width() * size.height() > MAX_PIXELS:
        raise BadInput(f"has {size.width():,} by {size.height():,} pixels, and the limit is {MAX_PIXELS:,} in all")
    reader.setAutoTransform(reader.transformation() != QImageIOHandler.Transformation.TransformationNone)
    image = reader.read()
    if image.isNull():
        raise BadInput("is damaged or cut short: its picture cannot be decoded")
    opaque = not image.hasAlphaChannel()
    return image.convertToFormat(QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied)


def central_square(image: QImage, side: int) -> QImage:
    shorter = min(image.width(), image.height())
    square = image.copy((image.width() - shorter) // 2, (image.height() - shorter) // 4, shorter, shorter)
    return square.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation)


def png_bytes(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # The stubs ask for bytes, which Qt refuses.
    return bytes(buffer.data().data())
