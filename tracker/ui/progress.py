"""Long work that goes on between the window's events, and shows its progress, with Cancel, if it takes long."""

from collections.abc import Generator, Iterator
from contextlib import closing

from PySide6.QtWidgets import QProgressDialog, QWidget

from tracker.ui.document import Document
from tracker.ui.library.task import Task


def run_with_progress(
    document: Document, window: QWidget, work: Generator[int, None, None], doing: str, done: str
) -> None:
    """The work yields the percentage that is done, after each short step."""
    progress = QProgressDialog(doing, "Cancel", 0, 100, window, minimumDuration=300)

    def steps() -> Iterator[object]:
        with document.reporting(), closing(work):
            for percent in work:
                progress.setValue(percent)
                yield None
                if progress.wasCanceled():
                    return
            document.notify(done)

    Task(steps(), progress).finished.connect(progress.deleteLater)
