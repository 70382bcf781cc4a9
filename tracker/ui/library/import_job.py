"""Reading files in the background."""

from collections.abc import Sequence
from pathlib import Path
from queue import Queue
from threading import Event, Thread

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.engine.errors import BadInput
from tracker.files.importers.imported import Imported
from tracker.files.library_import import Intake, files_under, read_one

_Message = int | tuple[Path, Imported | BadInput] | None
"""How many files there are; then each file; then the end."""


def _read_all(paths: Sequence[Path], messages: Queue[_Message], stop: Event) -> None:
    try:
        files = files_under(paths)
        messages.put(len(files))
        for path in files:
            if not stop.is_set():
                messages.put((path, read_one(path)))
    finally:
        messages.put(None)


class ImportJob(QObject):
    """Files are read on a thread of their own, and stored on the window's, one between events."""

    progressed = Signal(int, int)
    finished = Signal()

    def __init__(self, paths: Sequence[Path], intake: Intake, parent: QObject) -> None:
        super().__init__(parent)
        self.intake = intake
        self._done = self._total = 0
        self._messages: Queue[_Message] = Queue()
        self._stop = stop = Event()
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        self.destroyed.connect(lambda: stop.set())
        Thread(target=_read_all, args=(list(paths), self._messages, stop), daemon=True).start()

    def cancel(self) -> None:
        """What has been stored stays."""
        self.intake.cancelled = True
        self._finish()

    def _finish(self) -> None:
        self._stop.set()
        self._timer.stop()
        self.finished.emit()

    def _poll(self) -> None:
        if self._messages.empty():
            return
        message = self._messages.get()
        if message is None:
            self._finish()
            return
        if isinstance(message, int):
            self._total = message
        else:
            self.intake.take(message[0].name, message[1])
            self._done += 1
        self.progressed.emit(self._done, self._total)
