"""`combat-tracker [FILE]`: open the window."""

import gc
import linecache
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from tracker.cli.qt_check import require_qt
from tracker.engine.errors import BadInput

if TYPE_CHECKING:
    from tracker.engine.rulebook import Rulebook
    from tracker.ui.window import MainWindow


def run(arguments: Namespace) -> int:
    window = open_window(arguments.file)
    from tracker.ui.app import run_until_closed

    return run_until_closed(window)


def open_window(file: str | None) -> "MainWindow":
    try:
        require_qt()
    except BadInput:
        _check_file_first(file)
        raise
    gc.disable()  # Nearly all that is made now lasts until the end, so looking for garbage in it is time lost.
    try:
        from tracker.files.startup import start_on

        start = start_on(file)
        # The rules load twice as fast before PySide, whose import hook reads the source of each later module.
        system = start.opened.controller.system
        system.import_for_the_window(start.opened.controller.fight)
        from tracker.ui.app import application, launch
        from tracker.ui.first_paint import FirstPaint, after_first_paint

        linecache.clearcache()  # Where that hook leaves the sources: some megabytes.
        application()
        first_paint = FirstPaint()
        after_first_paint(partial(_import_the_rest, system.rulebook))
        window = launch(start)
        first_paint.wait_for(window)
        return window
    finally:
        gc.freeze()
        gc.enable()


def _import_the_rest(rulebook: "Rulebook") -> None:
    """So that the GM's first command does not wait for it."""
    gc.disable()
    for _ in rulebook.modules:
        linecache.clearcache()
    rulebook.make_whole()
    gc.freeze()
    gc.enable()


def _check_file_first(file: str | None) -> None:
    """With no window to say it in, a mistyped file or subcommand is named here."""
    from tracker.files.encounters import is_encounter, open_encounter
    from tracker.files.text import read_limited

    if file is not None and is_encounter(file):
        open_encounter(file)
    elif file is not None:
        read_limited(file)
