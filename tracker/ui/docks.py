"""The panels around the map."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from tracker.ui import theme
from tracker.ui.controls import Button, column, discard, holder, row
from tracker.ui.plain_text import label
from tracker.ui.theme import scaled

_UNLIMITED = 16_777_215
_SMALL_LAPTOP = 1366
_TIGHT = 1170
"""In a narrower window the panels shrink with it."""


class _Frame(QWidget):
    """Asks for the size that the dock should start with, whatever is in it."""

    def __init__(self, usual: QSize) -> None:
        super().__init__()
        self.usual = usual
        self.inside = column()
        self.setLayout(self.inside)

    def sizeHint(self) -> QSize:
        """Larger text widens it only as far as the window has room, so that the card keeps its own."""
        usual, width = self.usual.width(), max(self.window().width(), 960)
        room = max(width / _SMALL_LAPTOP, min(width / _TIGHT, 1))
        return QSize(min(scaled(usual), round(usual * room)), self.usual.height())


class Dock(QDockWidget):
    """Dragged by its caption, or the strip that stands for it. A foldable one shrinks to the caption."""

    opened = Signal()
    """Its content has come into sight."""

    def __init__(
        self,
        name: str,
        content: QWidget,
        usual: QSize,
        foldable: bool = False,
        tool: QWidget | None = None,
        captioned: bool = True,
    ) -> None:
        super().__init__(name)
        self.name = name
        self.folded = False
        self.setObjectName(name)
        self.frame, self.content = _Frame(usual), content
        self.frame.inside.addWidget(content)
        self.setWidget(self.frame)
        self.fold_button = Button(run=lambda: self.set_folded(not self.folded), role="heading") if foldable else None
        self.close_button = Button("×", self.close, "quiet")
        self.close_button.setAccessibleName(f"Close {name}")
        caption = self.fold_button or label(name.upper(), "caption")
        margins = (3, 1, 2, 1) if foldable else (10, 2, 2, 0) if tool else (12, 7, 2, 3 * captioned)
        self.setTitleBarWidget(holder(row(caption, None, *filter(None, [tool]), self.close_button, margins=margins)))
        self.close_button.hide()
        if not captioned:
            caption.hide()
            self.topLevelChanged.connect(caption.setVisible)
        self.topLevelChanged.connect(self.close_button.setVisible)
        theme.restyled.connect(self._name_fold)
        self._name_fold()

    def set_content(self, content: QWidget) -> None:
        discard(self.content)
        self.content = content
        self.frame.inside.addWidget(content)
        content.setVisible(not self.folded)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.folded:
            self.opened.emit()

    def set_folded(self, folded: bool) -> None:
        if folded == self.folded:
            return
        self.folded, window = folded, self.parentWidget()
        if not folded:
            self.opened.emit()
        self.content.setVisible(not folded)
        self._name_fold()
        if not folded and isinstance(window, QMainWindow) and not self.isFloating():
            window.resizeDocks([self], [scaled(240)], Qt.Orientation.Vertical)

    def _name_fold(self) -> None:
        if self.fold_button:
            self.fold_button.show_text(f"{'▸' if self.folded else '▾'} {self.name.upper()}")
            self.fold_button.setAccessibleName(f"{'Unfold' if self.folded else 'Fold'} {self.name}")
            self.setMaximumHeight(self.fold_button.sizeHint().height() + 2 if self.folded else _UNLIMITED)
