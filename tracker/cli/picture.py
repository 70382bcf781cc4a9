"""`combat-tracker picture`: render the real widgets to an image."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from tracker.cli.console import complain
from tracker.cli.qt_check import require_qt
from tracker.engine.errors import BadInput
from tracker.files.encounters import open_encounter

_SUFFIXES = (".png", ".jpg", ".jpeg")


def run(arguments: Namespace) -> int:
    out = Path(arguments.out)
    if out.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"{out} is not a name for an image: end it with .png or .jpg.")
    if not os.path.isdir(out.parent):  # noqa: PTH112 (it never raises)
        raise BadInput(f"{out} cannot be saved: its folder does not exist.")
    opened = open_encounter(arguments.file)
    if arguments.view == "map" and opened.controller.encounter.board is None:
        raise BadInput(f"{arguments.file} has no map to show.")
    # On Windows the offscreen platform finds no fonts, and the usual one needs no display.
    if arguments.view == "editor" and not opened.controller.encounter.order:
        raise BadInput(f"{arguments.file} has no combatant to show.")
    os.environ["QT_QPA_PLATFORM"] = "windows" if sys.platform == "win32" else "offscreen"
    require_qt()
    from tracker.ui.picture import render_picture

    render_picture(opened.controller, out, arguments.size, arguments.view)
    for notice in opened.notices:
        complain(notice)
    return 0
