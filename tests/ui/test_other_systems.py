from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent

from tracker.resources import resource
from tracker.ui.app import FileOpener


def test_a_file_that_macos_sends_as_an_event_is_opened(sit, qapp):
    gm = sit("")
    opener = FileOpener(gm.window)
    qapp.sendEvent(qapp, QFileOpenEvent(QUrl.fromLocalFile(str(resource("examples", "bridge.encounter")))))
    qapp.removeEventFilter(opener)
    assert len(gm.document.encounter.order) == 8
