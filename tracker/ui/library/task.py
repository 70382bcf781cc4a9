"""Long work on the window's thread, done in slices so that the window keeps answering."""

import time
from collections.abc import Iterator, Sized

from PySide6.QtCore import QObject, QTimer, Signal

SLICE = 0.01
"""Seconds of work between two looks at the window's events."""
FEW = 8
"""So many steps are taken when the GM asks for a job, so that a short job ends at once however slow the machine is."""
WAIT = object()
"""A step yields this to end its slice."""


def in_slice(waiting: Sized) -> Iterator[None]:
    """Goes on while anything is waiting, for one slice of time."""
    end, many = time.monotonic() + SLICE, len(waiting)
    while len(waiting) and (many - len(waiting) < FEW or time.monotonic() < end):
        yield


class Task(QObject):
    finished = Signal()

    def __init__(self, steps: Iterator[object], parent: QObject) -> None:
        super().__init__(parent)
        self._steps = steps
        self._timer = QTimer(self, interval=2)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self._is_new = True

    def _tick(self) -> None:
        """The round of events in which it began has whatever began it to paint."""
        is_new, self._is_new = self._is_new, False
        if not is_new:
            self.advance()

    def advance(self, least: int = 0, seconds: float | None = None) -> None:
        end, is_over = time.monotonic() + (SLICE if seconds is None else seconds), True
        try:
            for taken, step in enumerate(self._steps):
                if step is WAIT or (taken >= least and time.monotonic() > end):
                    is_over = False
                    break
        finally:
            if is_over:
                self.stop()

    def stop(self) -> None:
        if self._timer.isActive():
            self._timer.stop()
            self.finished.emit()
