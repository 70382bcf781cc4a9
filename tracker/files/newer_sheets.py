"""Finding the files that PCs came from. Only paths in this GM's own library are read: a fight names none."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tracker.engine.commands import Command
from tracker.engine.encounter import AnyCombatant, AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.sheets import original_of, renew_sheet
from tracker.engine.system import RuleSystem
from tracker.files.importers.imported import Character, Imported
from tracker.files.library import Library
from tracker.files.library_format import Record
from tracker.files.library_import import LibraryImport, read_one


class NewerSheet(NamedTuple):
    record: Record
    """The library's, which has the path."""
    imported: Imported
    character: Character


@lru_cache(maxsize=128)
def _read(path: Path, *signature: int) -> Imported | BadInput:
    return read_one(path)


def _on_disk(record: Record) -> NewerSheet | None:
    path = Path(record.origin)
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    imported = _read(path, status.st_mtime_ns, status.st_size) if path.is_file() else None
    if not isinstance(imported, Imported):
        return None
    named = [each for each in imported.characters if folded(each.name) == folded(record.listed_as or record.name)]
    return NewerSheet(record, imported, named[0]) if len(named) == 1 else None


def newer_sheets(library: Library, members: Iterable[AnyCombatant]) -> dict[Id, NewerSheet]:
    """Those whose file now says something else. Times are no guide: sync clients touch files."""
    if not (wanted := {each.source: each for each in members if each.source}):
        return {}
    records = (each.record for each in library.files.entries() if each.record.kind == "character")
    found = {}
    for record in records:
        member = wanted.get(record.source_key)
        if member and (newer := _on_disk(record)) and _differs(library.system, member, newer.character):
            found[member.id] = newer
    return found


def _differs(system: RuleSystem, member: AnyCombatant, character: Character) -> bool:
    original = original_of(member)
    is_alike = character.system == system.key and type(character.sheet) is type(original)
    if not is_alike or character.sheet == original:
        return False
    return bool(system.merge(original, original, character.sheet).of_kind("changed"))


def taking(library: Library, encounter: AnyEncounter, who: Id, newer: NewerSheet) -> Command:
    """Update the library, and return the command that updates the fight. A portrait that the GM chose stays."""
    shown = encounter.images.get(encounter[who].portrait, b"")
    LibraryImport(library).take(newer.record.origin, newer.imported)
    return renew_sheet(who, newer.character.sheet, newer.character.portrait * (shown in (b"", newer.record.portrait)))
