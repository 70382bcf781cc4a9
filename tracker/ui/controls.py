"""The small widgets that panels are made of."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import (
    QEnterEvent,
    QFocusEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tracker.ui.plain_text import literal, tooltip
from tracker.ui.theme import colours, look

Index = QModelIndex | QPersistentModelIndex
Labelled = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
DROP_DOWN = " ▾"
_WINDOW_FRAME = QSize(16, 48)
_WINDOW_KEYS = (Qt.Key.Key_B, Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K)
"""With Ctrl these are the window's, though on Linux a line of text would take them for editing."""


def set_role(widget: QWidget, role: str) -> None:
    """Give a widget another look from the style sheet."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def fit_screen(window: QWidget, width: int, height: int) -> None:
    """Give a window this size, or as much of it as its screen has room for beside the frame."""
    room = window.screen().availableSize() - _WINDOW_FRAME
    window.resize(room.boundedTo(QSize(width, height)))


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


Part = QWidget | QLayout | None
"""None is a stretch."""


def row(*parts: Part, gap: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def _filled(box: QBoxLayout, parts: Sequence[Part], gap: int, margins: tuple[int, int, int, int]) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setProperty("role", "clear")
    widget.setLayout(layout)
    return widget


class Opaque(QWidget):
    """Filled with the colour of a card, so that it need not be repainted with what lies under it."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colours().card)


def own_viewport(area: QAbstractScrollArea) -> None:
    """To tell the class of a widget that Qt has made, PySide first sets up every one that there is."""
    viewport = QWidget()
    viewport.setBackgroundRole(QPalette.ColorRole.Base)
    viewport.setAutoFillBackground(True)
    area.setViewport(viewport)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setProperty("role", "clear")
    content.setProperty("role", "clear")
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    area.setWidget(content)
    return area


class Button(QPushButton):
    """A click leaves the keyboard where it was. Reached by Tab, it takes Space and Enter."""

    pointed = Signal()
    """The mouse or the keyboard has come to it."""

    def __init__(self, text: str = "", run: Callable[[], object] | None = None, role: str = "", tip: str = "") -> None:
        super().__init__()
        self.run = run
        self._shown: object = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setProperty("role", role)
        self.show_text(text, tip)
        self.clicked.connect(self._run)

    def show_text(self, text: str, tip: str = "", widest: int = 340) -> None:
        if self._shown == (wanted := (text, tip, widest, look())):
            return
        self._shown = wanted
        shown = text and self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, widest)
        self.setText(literal(shown))
        self.setAccessibleName(text.removesuffix(DROP_DOWN))
        self.setToolTip(tooltip(text if shown != text else "", tip))

    def _run(self) -> None:
        if self.run:
            self.run()

    # A filter, here and below, because with `event` overridden PySide crashes on an exception in any handler.
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() == Qt.Key.Key_Space)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def enterEvent(self, event: QEnterEvent) -> None:
        super().enterEvent(event)
        self.pointed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.installEventFilter(self)  # No sooner, for it is called on every event.
        self.pointed.emit()


class LineEntry(QLineEdit):
    """While it is empty, Undo, Redo, Space and the arrows belong to the fight."""

    entered = Signal()
    is_a_setting = False
    """Escape then leaves what has been handed in."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setAcceptDrops(False)
        self.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            for_window = event.modifiers() == Qt.KeyboardModifier.ControlModifier and event.key() in _WINDOW_KEYS
            if for_window or (not self.text() and (history or event.key() == Qt.Key.Key_Space)):
                event.ignore()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape and self.text() and (self.isModified() or not self.is_a_setting):
            self.clear()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and not self.text():
            event.ignore()
        elif event.key() != Qt.Key.Key_Space or self.text():
            super().keyPressEvent(event)


class ElidedLabel(QLabel):
    """One line of plain text that never widens its panel."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


class Flow(QWidget):
    """Lays widgets out like words in a paragraph."""

    def __init__(self, gap: int = 5) -> None:
        super().__init__()
        self.gap = gap
        self.items: list[QWidget] = []
        self._buttons: list[Button] = []
        self._hints: list[tuple[int, int]] = []
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.installEventFilter(self)

    def arrange(self, items: Sequence[QWidget]) -> None:
        """Show these, in this order. Earlier items that are left out are hidden."""
        for gone in set(self.items) - set(items):
            gone.hide()
        for item in items:
            if item.parent() is not self:
                item.setParent(self)
            if item.isHidden():
                item.show()
        self.items = list(items)
        self._measure()
        self.setVisible(bool(items))
        self._place()

    def buttons(self, count: int) -> list[Button]:
        """So many buttons to fill in and arrange, the same ones each time."""
        while len(self._buttons) < count:
            self._buttons.append(Button())
            self._buttons[-1].setParent(self)
        return self._buttons[:count]

    def show_buttons(self, choices: Sequence[Labelled], widest: int = 340) -> None:
        buttons = self.buttons(len(choices))
        for button, (text, run) in zip(buttons, choices, strict=True):
            button.show_text(text, widest=widest)
            button.run = run
        self.arrange(buttons)

    def heightForWidth(self, width: int) -> int:
        return max((top + height for _, top, _, height in self._boxes(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(100, self.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self._measure():
            self._place()
        return False

    def _measure(self) -> bool:
        """Whether the items' sizes have changed. Only then is the window around it laid out again."""
        sizes = [item.sizeHint() for item in self.items]
        before, self._hints = self._hints, [(size.width(), size.height()) for size in sizes]
        if before != self._hints:
            self.updateGeometry()
        return before != self._hints

    def _place(self) -> None:
        for item, box in zip(self.items, self._boxes(self.width()), strict=True):
            item.setGeometry(*box)

    def _boxes(self, width: int) -> list[tuple[int, int, int, int]]:
        height = max((tall for _, tall in self._hints), default=0)
        boxes, x, y = [], 0, 0
        for wide, _ in self._hints:
            if x and x + wide > width:
                x, y = 0, y + height + self.gap
            boxes.append((x, y, min(wide, width), height))
            x += wide + self.gap
        return boxes
