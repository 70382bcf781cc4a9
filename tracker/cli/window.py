"""`combat-tracker [FILE]`: open the window."""

from argparse import Namespace

from tracker.cli.qt_check import require_qt
from tracker.engine.errors import BadInput


def run(arguments: Namespace) -> int:
    try:
        require_qt()
    except BadInput:
        _complain_first_of(arguments.file)
        raise
    from tracker.ui.app import run_window

    return run_window(arguments.file)


def _complain_first_of(file: str | None) -> None:
    """With no window to say it in, a mistyped file or subcommand is named here."""
    from tracker.files.encounters import is_encounter, open_encounter
    from tracker.files.text import read_limited

    if file is not None and is_encounter(file):
        open_encounter(file)
    elif file is not None:
        read_limited(file)
