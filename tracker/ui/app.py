"""Starts the program with its window."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.files.error_log import log_error
from tracker.files.startup import Start
from tracker.ui import NAME
from tracker.ui.appearance import apply_settings
from tracker.ui.document import Document
from tracker.ui.faults import catch_faults
from tracker.ui.first_paint import after_first_paint
from tracker.ui.theme import apply_style_sheet
from tracker.ui.window import MainWindow


def application() -> QApplication:
    running = QApplication.instance()
    made = running if isinstance(running, QApplication) else QApplication([*sys.argv[:1], "-style", "Fusion"])
    made.setApplicationName(NAME)
    made.setDesktopFileName("combat-tracker")
    return made


def launch(start: Start) -> MainWindow:
    """The window, shown, with whatever there is to tell the GM. If there is nothing, and no file, the start page."""
    settings, opened, problems, to_import, refused, is_named = start
    # A widget under a style sheet is styled afresh each time that it, or a parent of it, is put into a layout.
    apply_settings(settings, styled=False)
    window = MainWindow(Document(opened.controller, opened.path), settings)
    apply_style_sheet()
    window.redraw()
    window.show_whole()
    after_first_paint(partial(meet_qt, window))
    window.files.introduce(opened)
    if is_first := not settings.launched:
        settings.launched = True
        window.files.keep_settings()
    if refused:
        window.files.refuse(*refused)
    for problem in problems:
        window.notices.lasting(problem)
    try:
        window.files.offer_recovery()
    except Exception as error:
        log_error(error, "while looking for fights to recover")
        window.notices.lasting("A fault, which is in the error log, stopped the recovery. Unsaved fights are kept.")
    if to_import:
        window.take_files(to_import)
    if not is_named and not window.notices.shown:
        window.show_start_page(is_first)
    return window


def meet_qt(window: MainWindow) -> None:
    """PySide sets up the classes of Qt's own styles and widgets when it first sees one. The first card would wait."""
    window.style()
    window.findChildren(QWidget)


class FileOpener(QObject):
    """macOS sends a file that is double-clicked, or dropped on the Dock, as an event and not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        application().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._window.take_files([Path(event.file())])
            return True
        return False


def run_until_closed(window: MainWindow) -> int:
    if sys.platform == "darwin":  # Elsewhere it would only slow every event down.
        FileOpener(window)
    catch_faults(window.notices)
    return application().exec()
