"""Messages that float over the foot of the sheet panel, clear of the map, and never stop play."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from tracker.ui.controls import Button, Labelled, column, discard, row
from tracker.ui.plain_text import label
from tracker.ui.theme import scaled

_LONGEST = 900
_MOST_LASTING = 4


class Notice(QFrame):
    def __init__(self, text: str, remedies: Sequence[Labelled], close: Callable[["Notice"], None]) -> None:
        super().__init__()
        self.text = text
        self.setProperty("role", "notice")
        self.setAccessibleName("Notice")
        self.setAccessibleDescription(text)

        def take(run: Callable[[], object]) -> None:
            close(self)
            run()

        self.buttons = {name: Button(name, partial(take, run)) for name, run in remedies}
        dismiss = Button("×", partial(close, self), "quiet")
        dismiss.setAccessibleName("Dismiss")
        shown = label(text if len(text) < _LONGEST else f"{text[:_LONGEST]}…", wrap=True)
        words = row(shown, dismiss)
        words.setStretch(0, 1)
        below = [row(*self.buttons.values(), None)] if remedies else []
        self.setLayout(column(words, *below, gap=4, margins=(12, 6, 6, 6)))


class Notices(QWidget):
    """A passing notice goes with the next input. A lasting one stays until the GM deals with it."""

    added = Signal()

    def __init__(self, over: QWidget, parent: QWidget) -> None:
        """They lie on `over` only where the panel is shut or has too little room."""
        super().__init__(parent)
        self.over = over
        self._panels: list[QWidget] = []
        self.shown: list[Notice] = []
        self._passing: Notice | None = None
        self._column = column(gap=4)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.clear_passing)
        self.setLayout(self._column)
        self.hide()
        over.installEventFilter(self)

    def prefer(self, panel: QWidget) -> None:
        self._panels.insert(0, panel)
        panel.installEventFilter(self)

    @property
    def texts(self) -> list[str]:
        return [notice.text for notice in self.shown]

    def passing(self, text: str) -> None:
        self.clear_passing()
        self._passing = self._add(text, ())
        self._timer.start(6000 + 60 * len(text))

    def lasting(self, text: str, *remedies: Labelled) -> None:
        plain = [notice for notice in self.shown if not notice.buttons]
        for notice in {*(each for each in self.shown if each.text == text), *plain[:-_MOST_LASTING]}:
            self._remove(notice)
        self._add(text, remedies)

    def clear_passing(self) -> None:
        if self._passing:
            self._remove(self._passing)

    def withdraw(self, remedy: str) -> None:
        """Take down the notices that offer something which is no longer needed."""
        for notice in [each for each in self.shown if remedy in each.buttons]:
            self._remove(notice)

    def _add(self, text: str, remedies: Sequence[Labelled]) -> Notice:
        notice = Notice(text, remedies, self._remove)
        self.shown.append(notice)
        self._column.addWidget(notice)
        notice.show()
        self._place()
        self.added.emit()
        return notice

    def _remove(self, notice: Notice) -> None:
        if notice is self._passing:
            self._passing = None
        if notice in self.shown:
            self.shown.remove(notice)
            self._column.removeWidget(notice)
            discard(notice)
            self._place()

    def _place(self) -> None:
        self.setVisible(bool(self.shown))
        if not self.shown:
            return
        self._column.invalidate()
        panel = next((each for each in self._panels if each.isVisible()), None)
        box = self._at_the_foot(self.over, scaled(38))
        if panel and not panel.isWindow() and self.window().rect().intersects(panel.geometry()):
            there = self._at_the_foot(panel, 6)
            if there.height() <= panel.height() and there.width() >= self._column.minimumSize().width():
                box = there
        self.setGeometry(box)
        self.raise_()

    def _at_the_foot(self, widget: QWidget, margin: int) -> QRect:
        width = min(widget.width() - 16, scaled(640))
        height = max(self._column.heightForWidth(width), 0)
        corner = QPoint((widget.width() - width) // 2, max(widget.height() - height - margin, 8))
        return QRect(widget.mapTo(self.window(), corner), QSize(width, height))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Show, QEvent.Type.Hide):
            self._place()
        return False
