"""Gear and body plans on their way from the library to a sheet."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.encounter import Id
from tracker.files.importers.system_files import files_for
from tracker.ui.document import Document


def give(document: Document, ids: Sequence[Id], contents: Sequence[Any]) -> None:
    """As one step to undo."""
    equipping = files_for(document.system.key).equipping
    if ids:
        with document.reporting():
            document.do(*(command for who in ids for command in equipping(document.encounter[who], contents)))
    else:
        document.notify("Select a combatant first, or drag it onto their sheet.")
