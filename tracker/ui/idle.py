"""Does ahead of time, a step at a time, what the first attack or change of scene would otherwise wait for."""

import linecache
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from tracker.ui.document import Document
from tracker.ui.first_paint import after_first_paint

_QUIET_MS = 30


class Idle(QObject):
    """Each input puts the next step off."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.work: list[Iterator[object]] = []
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._timer.timeout.connect(self._take_step)
        document.changed.connect(self._wait)

    def add(self, steps: Iterator[object]) -> None:
        self.work.append(steps)
        self._wait()

    def _wait(self) -> None:
        if self.work:
            after_first_paint(self._timer.start)

    def _take_step(self) -> None:
        try:
            next(self.work[0])
        except StopIteration:
            del self.work[0]
        linecache.clearcache()  # Where PySide's import hook leaves the source of each module.
        self._wait()
