"""Putting what an importer has read into the library, and telling the user how it went."""

from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path
from typing import Any

from tracker.engine.errors import BadInput
from tracker.files.importers.imported import Character, Imported
from tracker.files.library import Entry, Library
from tracker.files.library_format import Record, file_name
from tracker.gurps.sheet.character import Sheet
from tracker.systems import system_for


def files_under(paths: Iterable[Path]) -> list[Path]:
    from tracker.files.importers.detect import importable_files

    return list(dict.fromkeys(file for path in paths for file in (importable_files(path) if path.is_dir() else [path])))


def read_one(path: Path) -> Imported | BadInput:
    """Whatever goes wrong with a file is its own failure, and must not stop the rest."""
    from tracker.files.importers.detect import import_file

    try:
        return import_file(path)
    except BadInput as error:
        return error
    except Exception as error:
        return BadInput(f"{path} cannot be imported: the importer failed on it ({type(error).__name__}: {error}).")


def _counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}" if number else ""


class Intake:
    """One import, of any number of files."""

    def __init__(self, library: Library, replaces: bool = True) -> None:
        """Pasted text `replaces` nothing: its source says nothing about who it is."""
        self.library, self._replaces = library, replaces
        self.characters: list[tuple[Entry, int]] = []
        """Those of the library's own rule system, each with how many the file lists."""
        self.bodies: list[Entry] = []
        self.failures: list[str] = []
        self.cancelled = False
        self._libraries = {library.system.key: library}
        self._taken: set[tuple[str, str]] = set()
        self._remarks: list[str] = []
        self._gear = self._foreign = self._warnings = 0

    def take(self, source: str, result: Imported | BadInput) -> None:
        try:
            if isinstance(result, BadInput):
                raise result
            self._store(source, result)
        except BadInput as error:
            self.failures.append(str(error))

    def _library_for(self, key: str) -> Library:
        if key not in self._libraries:
            self._libraries[key] = Library(system_for(key))
        return self._libraries[key]

    def _store(self, source: str, imported: Imported) -> None:
        self._remarks += ["", f"{source} ({imported.format})", *(f"  {line}" for line in imported.report)]
        for character in imported.characters:
            self._store_character(source, character)
        if imported.gear:
            library = self._library_for("gurps")
            free = self._free_source(library, Record("", "gear", source), list(imported.gear))
            items = [(Record(item.name, "gear", free, item.tags), item) for item in imported.gear]
            self._gear += len(library.store(items))
            self._remarks.append(f"  {_counted(len(items), 'piece', 'pieces')} of gear, to drag onto a sheet.")
        for body in imported.bodies:
            library = self._library_for("gurps")
            free = self._free_source(library, Record(body.name, "body", source), [body])
            self.bodies += library.store([(Record(body.name, "body", free), body)])
            self._remarks.append(f"  The body plan {body.name}, to drag onto a sheet.")

    def _free_source(self, library: Library, record: Record, contents: list[Any]) -> str:
        """The record's source, numbered if it would replace something of this import, or that may not be replaced."""

        def is_free(record: Record) -> bool:
            may_replace = self._replaces or [entry.content for entry in library.filed_with(record)] in ([], contents)
            return may_replace and (library.system.key, file_name(record)) not in self._taken

        numbered = (record.__replace__(source=f"{record.source} ({number})") for number in count(2))
        free = next(filter(is_free, chain([record], numbered)))
        self._taken.add((library.system.key, file_name(free)))
        return free.source

    def _store_character(self, source: str, character: Character) -> None:
        """The same name from the same file is a newer sheet: it keeps its tags, role and loadout."""
        library, name = self._library_for(character.system), character.name
        source = self._free_source(library, Record(name, source=source), [character.sheet])
        record = Record(
            name,
            source=source,
            tags=character.tags,
            player=bool(character.player),
            portrait=character.portrait,
            hp_lost=max(0, character.hp_lost),
            fp_lost=max(0, character.fp_lost),
            warnings=character.warnings,
        )
        sheet = character.sheet
        if earlier := library.earlier(record):
            tags = tuple(dict.fromkeys((*earlier.record.tags, *record.tags)))
            record, sheet = (
                record.__replace__(tags=tags, player=earlier.record.player),
                _rearmed(earlier.content, sheet),
            )
        (entry,) = library.store([(record, sheet)])
        if library is self.library:
            self.characters.append((entry, character.count))
        else:
            self._foreign += 1
        where = "" if library is self.library else f", in the {library.system.name} library"
        self._remarks.append(f"  {name}: {library.system.blurb(sheet)}{', updated' if earlier else ''}{where}")
        self._remarks += [f"    • {warning}" for warning in character.warnings]
        self._warnings += len(character.warnings)

    @property
    def is_one_failure(self) -> bool:
        return len(self.failures) == 1 and not self._remarks

    def summary(self) -> str:
        found = (
            _counted(len(self.characters) + self._foreign, "character", "characters"),
            _counted(self._gear, "piece of gear", "pieces of gear"),
            _counted(len(self.bodies), "body plan", "body plans"),
        )
        what = ", ".join(filter(None, found))
        parts = (
            "Cancelled" if self.cancelled else "",
            f"Imported {what}" if what else "Nothing was imported",
            _counted(self._warnings, "remark", "remarks"),
            _counted(len(self.failures), "file failed", "files failed"),
        )
        return "".join(f"{part}. " for part in parts if part).strip()

    def report(self) -> Iterator[str]:
        yield self.summary()
        yield from ["", *self.failures] if self.failures else ()
        yield from self._remarks


def _rearmed(old: Any, new: Any) -> Any:
    if not isinstance(new, Sheet):
        return new
    from tracker.gurps.campaign.loadout import with_loadout_of

    return with_loadout_of(old, new)
