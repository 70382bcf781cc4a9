"""The name and the bytes of a library file, as docs/file-format.md describes them."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.system import RuleSystem
from tracker.files.encoding import encode
from tracker.files.formats import Format, reading
from tracker.files.importers.imported import Character
from tracker.files.importers.system_files import files_for
from tracker.files.migrations import library_from_version_1
from tracker.files.number_limits import sheet_problems
from tracker.files.text import read_limited

LIBRARY = Format("combat-tracker-library", "library file", version=2, migrations={1: library_from_version_1})

Kind = Literal["character", "gear", "body"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is kept about an entry besides its content."""

    name: str
    kind: Kind = "character"
    source: str = ""
    """The name of the file that it was imported from."""
    tags: tuple[str, ...] = ()
    player: bool = False
    portrait: bytes = b""
    hp_lost: int = 0
    fp_lost: int = 0
    warnings: tuple[str, ...] = ()
    origin: str = ""
    """The whole path of that file."""
    listed_as: str = ""
    """Its name in that file, once the GM has given it another."""
    original: Any = None
    """The sheet before the GM's edits, if there are any."""
    original_known: bool = True
    """False for an entry from release 1, which did not record what the GM had edited."""
    side: str = ""
    """Empty for the usual side of a PC or an NPC."""
    figure: str = ""

    @property
    def source_key(self) -> str:
        """What a combatant keeps of where it came from. It gives no path away."""
        from hashlib import sha256

        return self.origin and sha256(encode((self.origin, self.listed_as or self.name))).hexdigest()[:16]

    @classmethod
    def of(cls, character: Character) -> "Record":
        return cls(
            character.name,
            tags=character.tags,
            player=bool(character.player),
            side=character.side,
            portrait=character.portrait,
            hp_lost=max(0, character.hp_lost),
            fp_lost=max(0, character.fp_lost),
            warnings=character.warnings,
        )

    @property
    def place(self) -> str:
        """The file and its folder: enough to tell namesakes apart."""
        return "/".join(filter(None, (Path(self.origin).parent.name, self.source)))


class _File(Struct, forbid_unknown_fields=True):
    system: str
    entries: list[tuple[Record, Raw]]


def file_name(record: Record) -> str:
    """Safe on every system, whatever the name. The gear of one source shares a file."""
    name = record.source if record.kind == "gear" else record.listed_as or record.name
    origin = [record.origin] if record.origin else []
    identity = "\n".join((record.kind, folded(name), record.source, *origin)).encode(errors="replace")
    readable = re.sub(r"[^a-z0-9]+", "-", folded(name))[:40].strip("-") or record.kind
    return f"{readable}-{zlib.crc32(identity):08x}.json"


def encode_entries(system: RuleSystem, entries: Sequence[tuple[Record, Any]]) -> bytes:
    """What is refused on reading is refused here too, or its file would be set aside at the next launch."""
    for problem in _problems(entries):
        raise BadInput(f"The library was not changed. {problem}.")
    return encode(LIBRARY.header | {"system": system.key, "entries": entries})


def read_entries(system: RuleSystem, path: Path) -> list[tuple[Record, Any]]:
    return decode_entries(system, read_limited(path), f"The library file {path.name}")


def decode_entries(system: RuleSystem, data: bytes, name: str) -> list[tuple[Record, Any]]:
    types = {"character": system.sheet_type, **files_for(system.key).content_types}
    with reading(name):
        file = LIBRARY.decode(data, _File)
        if file.system != system.key:
            raise BadInput(f"it is for the rule system “{file.system[:40]}”, but is in the folder of “{system.key}”")
        if strange := {record.kind for record, _ in file.entries} - types.keys():
            raise BadInput(f"it is damaged ({system.name} has no entries of the kind “{strange.pop()}”)")
        entries = [
            (
                record.__replace__(original=msgspec.convert(record.original, types[record.kind] | None)),
                msgspec.json.decode(raw, type=types[record.kind]),
            )
            for record, raw in file.entries
        ]
        for problem in _problems(entries):
            raise BadInput(f"it is damaged ({problem})")
    return entries


def _problems(entries: Iterable[tuple[Record, Any]]) -> Iterator[str]:
    for record, content in entries:
        yield from sheet_problems(record.name, content)
        yield from sheet_problems(record.name, record.original)
        yield from sheet_problems(record.name, {"hp_lost": record.hp_lost, "fp_lost": record.fp_lost})
