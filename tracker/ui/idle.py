"""Does ahead of time, a step at a time, what the first attack or change of scene would otherwise wait for."""

import linecache
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from tracker.ui.document import Document
from tracker.ui.first_paint import after_first_paint

_QUIET_MS = 30

Step = Callable[[], object]


class Idle(QObject):
    """Each input puts the next step off."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.steps: list[Step] = []
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._timer.timeout.connect(self._take_step)
        document.changed.connect(self._wait)

    def add(self, *steps: Step) -> None:
        self.steps += steps
        self._wait()

    def _wait(self) -> None:
        if self.steps:
            after_first_paint(self._timer.start)

    def _take_step(self) -> None:
        self.steps.pop(0)()
        linecache.clearcache()  # Where PySide's import hook leaves the source of each module.
        self._wait()


def importing(modules: Iterable[str]) -> list[Step]:
    return [partial(import_module, name) for name in modules]
