"""What happens when the program itself goes wrong: a short message, the error log, and play goes on."""

import sys
from types import TracebackType

from PySide6.QtCore import QTimer

from tracker.engine.errors import BadInput
from tracker.files.error_log import error_log_path, log_error
from tracker.ui.notices import Notices


def open_error_log(notices: Notices) -> None:
    from PySide6.QtCore import QUrl
    from PySide6.QtGui import QDesktopServices

    path = error_log_path()
    if not path.exists():
        notices.passing("Nothing has gone wrong, so that there is no error log.")
    elif not QDesktopServices.openUrl(QUrl.fromLocalFile(str(path))):
        notices.lasting(f"The error log is {path}")


def catch_faults(notices: Notices) -> None:
    """Take over the exceptions that reach Qt's event loop."""
    logged: set[object] = set()

    def show(text: str) -> None:
        if text not in notices.texts:
            notices.lasting(text, ("Show the error log", lambda: open_error_log(notices)))

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            sys.exit(130)
        if isinstance(error, BadInput):
            notices.passing(str(error))
            return
        while trace and trace.tb_next:
            trace = trace.tb_next
        # A fault in painting comes back with every frame.
        if (place := (kind, trace and (trace.tb_frame.f_code, trace.tb_lineno))) not in logged:
            logged.add(place)
            log_error(error, "in the window")
        text = f"The program hit a fault ({kind.__name__}). The fight is safe: play on, or cancel or undo that step."
        QTimer.singleShot(0, notices, lambda: show(text))

    sys.excepthook = hook
