"""What a drag carries: combatants, a command that adds one, or files."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from PySide6.QtCore import QMimeData

from tracker.engine.commands import Command
from tracker.engine.encounter import Id

COMBATANTS = "application/x-combat-tracker-combatants"
COMMAND = "application/x-combat-tracker-command"


def combatants_mime(ids: Iterable[Id]) -> QMimeData:
    mime = QMimeData()
    mime.setData(COMBATANTS, msgspec.json.encode(list(ids)))
    return mime


def combatants_in(mime: QMimeData) -> tuple[Id, ...]:
    """The drag may come from another copy of the program: check the ids against the encounter."""
    try:
        return msgspec.json.decode(mime.data(COMBATANTS).data(), type=tuple[Id, ...])
    except msgspec.DecodeError:
        return ()


def command_mime(command: Command) -> QMimeData:
    """A command that adds a combatant. The drop target may fill in its `place` argument."""
    mime = QMimeData()
    mime.setData(COMMAND, msgspec.json.encode(command))
    return mime


def command_in(mime: QMimeData) -> Command | None:
    try:
        return msgspec.json.decode(mime.data(COMMAND).data(), type=Command)
    except msgspec.DecodeError:
        return None


def files_in(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
