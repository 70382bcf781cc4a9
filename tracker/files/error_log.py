"""Tracebacks of the program's own faults, for a bug report."""

import sys
import time
import traceback
from pathlib import Path

from tracker import __version__
from tracker.files.folders import data_folder

MAX_SIZE = 1_000_000


def error_log_path() -> Path:
    return data_folder() / "errors.log"


def log_error(error: BaseException, doing: str = "") -> Path | None:
    """Append a traceback. Returns the log's path, or None if it cannot be written: this never raises."""
    path = error_log_path()
    heading = f"{time.strftime('%Y-%m-%d %H:%M:%S')} Combat Tracker {__version__} on {sys.platform} {doing}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > MAX_SIZE:
            path.replace(path.with_name("errors.old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{heading.strip()}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return None
    return path
