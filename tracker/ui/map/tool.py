"""What every map tool has. One tool at a time gets the left button and the keys."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Board
from tracker.ui.document import Document
from tracker.ui.map.canvas import MapCanvas

Keys = Qt.KeyboardModifier


class Pointer(NamedTuple):
    position: QPointF
    point: Point
    hex: Hex
    keys: Keys

    def holds(self, key: Keys) -> bool:
        return bool(self.keys & key)


class Tool:
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, document: Document, canvas: MapCanvas) -> None:
        self.document = document
        self.canvas = canvas
        self.pointer: Pointer | None = None
        """None while the mouse is off the map."""

    @property
    def board(self) -> Board:
        """Tools get no input without a map."""
        board = self.document.encounter.board
        assert board is not None
        return board

    @property
    def busy(self) -> bool:
        """In the middle of something that Escape would call off."""
        return False

    def hint(self) -> str:
        return ""

    def options(self) -> list[list[QWidget]]:
        """Rows of settings, shown while the tool is active. Built once, when it is first picked."""
        return []

    def refresh(self) -> None:
        """The fight has changed, or the tool has been picked."""

    def reset(self) -> None:
        """Call off whatever is half done."""

    def press(self, pointer: Pointer) -> None: ...

    def move(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def right_click(self) -> bool:
        """True if the tool has used it; otherwise it opens the context menu."""
        busy = self.busy
        self.reset()
        return busy

    def wheel(self, notches: int) -> bool:
        return False

    def wants(self, key: Qt.Key, keys: Keys) -> bool:
        """Whether `key` should get this one, ahead of the window's shortcuts."""
        return False

    def key(self, key: Qt.Key, keys: Keys) -> None: ...

    def paint_under_tokens(self, painter: QPainter) -> None: ...

    def paint_over_tokens(self, painter: QPainter) -> None: ...


class LineTool(Tool):
    """A drag marks a line, which stays until the next."""

    ends: tuple[Pointer, Pointer] | None = None
    is_dragging = False

    @property
    def busy(self) -> bool:
        return self.ends is not None

    def reset(self) -> None:
        self.ends, self.is_dragging = None, False

    def press(self, pointer: Pointer) -> None:
        self.ends, self.is_dragging = (pointer, pointer), True

    def move(self, pointer: Pointer) -> None:
        if self.ends and self.is_dragging:
            self.ends = self.ends[0], pointer

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.is_dragging = False


def picker(name: str, choices: Iterable[tuple[str, object]]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setMaxVisibleItems(24)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    for text, data in choices:
        box.addItem(text, data)
    return box


def whole_box(name: str, low: int, high: int, value: int, prefix: str = "", suffix: str = "") -> QSpinBox:
    box = QSpinBox(minimum=low, maximum=high, value=value, prefix=prefix, suffix=suffix)
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setKeyboardTracking(False)
    return box


class DecimalBox(QDoubleSpinBox):
    """Shows 1.5 and 2, not 1.500 and 2.000."""

    def __init__(self, name: str, low: float, high: float, value: float, prefix: str = "") -> None:
        super().__init__(decimals=3, minimum=low, maximum=high, value=value, prefix=prefix)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setKeyboardTracking(False)

    def textFromValue(self, value: float) -> str:
        return f"{value:g}".replace(".", self.locale().decimalPoint())
