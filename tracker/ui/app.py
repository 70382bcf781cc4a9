"""Starts the program with its window."""

import os
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tracker.engine.answerers import by_dice_mode
from tracker.engine.errors import BadInput
from tracker.files.encounters import Opened, is_encounter, open_encounter
from tracker.files.error_log import log_error
from tracker.files.settings import Settings, load_settings
from tracker.ui.appearance import apply_settings
from tracker.ui.document import Document
from tracker.ui.faults import catch_faults
from tracker.ui.fight_files import new_fight
from tracker.ui.help import NAME
from tracker.ui.window import MainWindow

FIRST_FIGHT = "example:bridge"


def application() -> QApplication:
    running = QApplication.instance()
    made = running if isinstance(running, QApplication) else QApplication(sys.argv[:1])
    made.setApplicationName(NAME)
    made.setDesktopFileName("combat-tracker")
    return made


def launch(file: str | None) -> MainWindow:
    """The window, on the fight that was named, or the example at the very first launch, or else the last one."""
    settings, problems = load_settings()
    apply_settings(settings)
    to_import = [Path(file)] if file and os.path.isfile(file) and not is_encounter(file) else []  # noqa: PTH113
    opened = _first_fight(None if to_import else file, settings, problems)
    window = MainWindow(Document(opened.controller, opened.stamp and Path(opened.stamp.path)), settings)
    window.show()
    window.files.introduce(opened)
    if not settings.launched:
        settings.launched = True
        window.files.keep_settings()
    for problem in problems:
        window.notices.lasting(problem)
    try:
        window.files.offer_recovery()
    except Exception as error:
        log_error(error, "while looking for fights to recover")
        window.notices.lasting("A fault, which is in the error log, stopped the recovery. Unsaved fights are kept.")
    window.take_files(to_import)
    return window


def _first_fight(file: str | None, settings: Settings, problems: list[str]) -> Opened:
    source = file or (next(iter(settings.recent), None) if settings.launched else FIRST_FIGHT)
    try:
        if source:
            return open_encounter(source, by_dice_mode)
    except BadInput as error:
        problems.append(str(error))
    except Exception as error:  # Or the last file would keep the program from ever starting again.
        log_error(error, f"while opening {source}")
        problems.append(f"{source} could not be opened because of a fault in the program, which is in the error log.")
    return Opened(new_fight(), [])


def run_window(file: str | None) -> int:
    running = application()
    window = launch(file)
    catch_faults(window.notices)
    return running.exec()
