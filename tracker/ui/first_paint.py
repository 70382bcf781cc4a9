"""Lets work that the first sight of the window does not need wait until it has been painted."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

_LONGEST_WAIT = 1000
"""Milliseconds. A window that opens minimized is never painted."""

_waiting: list[Callable[[], object]] | None = None


def after_first_paint(work: Callable[[], object]) -> None:
    """At once, unless the program is starting."""
    if _waiting is None:
        work()
    elif work not in _waiting:
        _waiting.append(work)


class FirstPaint(QObject):
    """Holds such work back from when it is made."""

    def __init__(self) -> None:
        global _waiting
        super().__init__()
        self._held = _waiting = []
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self.release)

    def wait_for(self, window: QWidget) -> None:
        self.setParent(window)
        window.installEventFilter(self)
        self._due.start(_LONGEST_WAIT)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            self._due.start(1)
        return False

    def release(self) -> None:
        global _waiting
        _waiting = None
        while self._held:
            self._held.pop(0)()
