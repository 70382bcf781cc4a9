"""Reading files in the background."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from queue import Queue
from threading import Event, Thread

from PySide6.QtCore import QObject, Signal

from tracker.engine.errors import BadInput
from tracker.files.importers.imported import Imported
from tracker.files.library_import import LibraryImport, files_under, read_one
from tracker.ui.library.task import WAIT, Task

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
    """Files are read on a thread of their own, and stored on the window's, a little between events."""

    progressed = Signal(int, int, str)
    """How many are done, of how many, and what they are."""
    finished = Signal()

    def __init__(self, paths: Sequence[Path], intake: LibraryImport, parent: QObject) -> None:
        super().__init__(parent)
        self.intake = intake
        self._messages: Queue[_Message] = Queue()
        self._stop = stop = Event()
        self._task = Task(self._steps(), self)
        self._task.finished.connect(self._finish)
        self.destroyed.connect(lambda: stop.set())
        Thread(target=_read_all, args=(list(paths), self._messages, stop), daemon=True).start()

    def cancel(self) -> None:
        """What has been stored stays."""
        self.intake.cancelled = True
        self._task.stop()

    def _finish(self) -> None:
        self._stop.set()
        self.finished.emit()

    def _steps(self) -> Iterator[object]:
        done = total = 0
        yield from self.intake.library.files.reading()
        while True:
            while self._messages.empty():
                yield WAIT
            message = self._messages.get()
            if message is None:
                return
            if isinstance(message, int):
                total = message
                continue
            path, result = message
            for stored, _ in enumerate(self.intake.taking(path, result), 1):
                if total == 1 and isinstance(result, Imported):
                    self.progressed.emit(stored, len(result.characters), "characters")
                yield None
            done += 1
            self.progressed.emit(done, total, "files")
