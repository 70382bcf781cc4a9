"""The user's own sets of optional rules: kept in one file, and exported in the same format."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.roster import checked_name
from tracker.files.atomic import write_atomically
from tracker.files.damaged import set_aside
from tracker.files.failures import TooNew
from tracker.files.folders import data_folder
from tracker.files.text import MEGABYTE, decode_text, read_limited

FORMAT = "combat-tracker-presets"
VERSION = 1
SUFFIX = ".presets"


class OwnPreset(Struct, frozen=True):
    name: str
    system: str
    switches: tuple[str, ...]


class _Header(Struct):
    format: str
    version: int


class _File(_Header):
    presets: list[OwnPreset]


def presets_path() -> Path:
    return data_folder() / f"own{SUFFIX}"


def read_presets(path: Path) -> list[OwnPreset]:
    text = decode_text(read_limited(path, 4 * MEGABYTE))
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise BadInput(f"{path} is not a file of rule presets.")
        if header.version > VERSION:
            raise TooNew(f"{path} was made by a newer Combat Tracker. Update the program to use it.")
        presets = msgspec.json.decode(text, type=_File).presets
    except (msgspec.DecodeError, RecursionError, ValueError) as error:
        raise BadInput(f"{path} is not a readable file of rule presets: {error}.") from None
    try:
        return [preset.__replace__(name=checked_name(preset.name)) for preset in presets]
    except BadInput as error:
        raise BadInput(f"{path} has a preset that cannot be used. {error}") from None


def write_presets(path: Path, presets: Iterable[OwnPreset]) -> None:
    data = msgspec.json.format(msgspec.json.encode(_File(FORMAT, VERSION, list(presets))))
    write_atomically(path, data + b"\n", make_folder=path == presets_path())


def own_presets() -> list[OwnPreset]:
    """A damaged store is set aside, and reported this once."""
    path = presets_path()
    try:
        return read_presets(path) if path.exists() else []
    except TooNew:
        raise
    except (BadInput, OSError) as error:
        raise BadInput(set_aside(path, error)) from None


def keep_presets(presets: Iterable[OwnPreset]) -> None:
    """Each takes the place of any with the same name and system."""
    kept = {(preset.system, folded(preset.name)): preset for preset in (*own_presets(), *presets)}
    write_presets(presets_path(), kept.values())


def forget_preset(preset: OwnPreset) -> None:
    write_presets(presets_path(), [other for other in own_presets() if other != preset])
