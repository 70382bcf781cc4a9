"""Opening and saving fights."""

import os
import zlib
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.answerers import Answerer, by_dice_mode, nobody
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.errors import BadInput
from tracker.files.atomic import backup_of, write_atomically
from tracker.files.carried_rules import carry_rules
from tracker.files.encounter_format import ENCOUNTER, decode_encounter, encode_encounter
from tracker.files.errors import ChangedElsewhere, Senseless, TooNew
from tracker.files.examples import is_example, play_example
from tracker.files.snapshot import Snapshot
from tracker.files.text import MAX_FILE, MEGABYTE, read_limited
from tracker.files.unread_images import SIZES_LINE, finish_reading, read_head
from tracker.files.validation import check_sense
from tracker.systems import DEFAULT_SYSTEM, system_for

SUFFIX = ".encounter"
ADVENTURE_SUFFIX = ".adventure"
"""The same format, for an encounter that is the scene in play of an adventure."""


class Stamp(Struct, frozen=True, forbid_unknown_fields=True):
    """What a file held when it was last opened or saved. Times are no guide: sync clients touch files."""

    path: str
    size: int
    checksum: int

    @classmethod
    def of(cls, path: str | Path, data: bytes, size: int = 0) -> "Stamp":
        """Pictures that are listed by hash and size are left out of the checksum, and need not be in `data`."""
        listed = data.find(b"\n" + SIZES_LINE)
        end = data.find(b"\n", listed + 1) if listed >= 0 else len(data)
        return cls(os.path.realpath(path), size or len(data), zlib.crc32(memoryview(data)[:end]))


class Opened(NamedTuple):
    controller: Controller
    notices: list[str]
    stamp: Stamp | None = None
    """None for a fight that has no file."""

    @property
    def path(self) -> Path | None:
        return Path(self.stamp.path) if self.stamp else None


def new_encounter(system: str = DEFAULT_SYSTEM, seed: int = 0, answerer: Answerer = nobody) -> Controller:
    rules = system_for(system)
    return Controller(rules, rules.new_encounter(seed), answerer=answerer)


def open_encounter(source: str | Path, answerer: Answerer = nobody, anyway: bool = False) -> Opened:
    """Open a file, or a bundled example such as "example:bridge". With `anyway` it never raises Senseless."""
    if is_example(source):
        return Opened(*play_example(str(source)).reopened(answerer))
    head = read_head(source) if Path(source).suffix.lower() == ADVENTURE_SUFFIX else None
    data, size, images = head or (read_limited(source), 0, None)
    try:
        snapshot = decode_encounter(data, str(source), anyway, images)
    except BadInput as error:
        backup = backup_of(Path(source))
        if isinstance(error, TooNew) or not os.path.isfile(backup):  # noqa: PTH113 (it never raises)
            raise
        raise type(error)(f"{error} The version before it is {backup.name}.") from None
    return Opened(*snapshot.reopened(answerer), Stamp.of(source, data, size))


def save_encounter(path: str | Path, controller: Controller, known: Stamp | None = None) -> Stamp:
    """Save, keeping the previous version as a backup. If this raises, the old file is intact.

    Given the stamp of the last open or save, it raises ChangedElsewhere rather than lose another program's changes.
    """
    if is_example(path):
        raise BadInput(f"{path} is a bundled example: save the fight under a name of its own.")
    finish_reading()
    try:
        data = encode_encounter(Snapshot.of(controller))
    except BadInput as error:
        raise BadInput(f"{path} cannot be saved: {error}.") from None
    if len(data) > MAX_FILE:
        raise BadInput(f"{path} cannot be saved: its images take it past the limit of {MAX_FILE // MEGABYTE} MB.")
    old = read_limited(path) if os.path.isfile(path) else None  # noqa: PTH113 (it never raises)
    if old is not None and (found := Stamp.of(path, old)) != known:
        ENCOUNTER.spare_newer(path, old)
        if known and known.path == found.path:
            raise ChangedElsewhere(f"{path} was not saved: another program has changed it since it was opened here.")
    write_atomically(path, data, backup=old != data)
    return Stamp.of(path, data)


def doubt_about(controller: Controller) -> str:
    """What the checks for sense would say on opening this fight. It stops no save: they may be wrong."""
    try:
        check_sense(Snapshot.of(controller))
    except Senseless as error:
        return str(error)
    return ""


def is_encounter(source: str | Path) -> bool:
    """Whether this names a fight and not something to import, going by its name or its first bytes."""
    if is_example(source) or str(source).lower().removesuffix(".bak").endswith((SUFFIX, ADVENTURE_SUFFIX)):
        return True
    try:
        if not Path(source).is_file():
            return False
        with Path(source).open("rb") as file:
            return f'"format":"{ENCOUNTER.name}"'.encode() in file.read(400).translate(None, b"\0 \t\r\n")
    except (OSError, ValueError):
        return False


def copy_to_play(now: AnyEncounter, path: Path) -> Opened:
    """With no stamp it has no file, so that saving cannot overwrite the prepared one."""
    opened = open_encounter(path, by_dice_mode)
    return Opened(opened.controller, [*opened.notices, *carry_rules(now, opened.controller)])
