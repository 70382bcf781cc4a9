"""The hazards that the GM has kept for later fights, in one file of the data folder."""

from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.files.atomic import write_atomically
from tracker.files.damaged import set_aside
from tracker.files.failures import TooNew
from tracker.files.folders import data_folder
from tracker.files.text import MEGABYTE, decode_text, read_limited
from tracker.gurps.hazards.ailments.form import Ailment

FORMAT = "combat-tracker-hazards"
VERSION = 1


class _Header(Struct):
    format: str
    version: int


class _File(_Header):
    hazards: list[Ailment]


def hazards_path() -> Path:
    return data_folder() / "own.hazards"


def own_hazards() -> list[Ailment]:
    """A damaged store is set aside, and reported this once."""
    path = hazards_path()
    try:
        return _read(path) if path.exists() else []
    except TooNew:
        raise
    except (BadInput, OSError) as error:
        raise BadInput(set_aside(path, error)) from None


def _read(path: Path) -> list[Ailment]:
    text = decode_text(read_limited(path, 4 * MEGABYTE))
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise BadInput(f"{path} is not a file of hazards.")
        if header.version > VERSION:
            raise TooNew(f"{path} was made by a newer Combat Tracker. Update the program to use it.")
        return msgspec.json.decode(text, type=_File).hazards
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise BadInput(f"{path} is not a readable file of hazards: {error}.") from None


def _write(hazards: list[Ailment]) -> None:
    data = msgspec.json.format(msgspec.json.encode(_File(FORMAT, VERSION, hazards)))
    write_atomically(hazards_path(), data + b"\n", make_folder=True)


def _all_but(name: str) -> list[Ailment]:
    return [each for each in own_hazards() if folded(each.name) != folded(name)]


def keep_hazard(hazard: Ailment) -> None:
    """It takes the place of any with the same name."""
    _write([*_all_but(hazard.name), hazard])


def forget_hazard(name: str) -> None:
    _write(_all_but(name))
