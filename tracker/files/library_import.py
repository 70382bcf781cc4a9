"""Putting what an importer has read into the library, and telling the user how it went."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.errors import BadInput
from tracker.engine.merging import Difference
from tracker.engine.names import folded
from tracker.files.importers.imported import Character, Imported
from tracker.files.importers.system_files import files_for
from tracker.files.library import Entry, Library
from tracker.files.library_format import Record, file_name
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


def _gear_counted(counts: Counter[str]) -> list[str]:
    learned = ("trait", "skill", "spell")
    pieces = _counted(counts.total() - sum(counts[each] for each in learned), "piece of gear", "pieces of gear")
    return [pieces, *(_counted(counts[each], each, f"{each}s") for each in learned)]


class Update(NamedTuple):
    """An entry that a newer sheet has changed."""

    entry: Entry
    differences: tuple[Difference, ...]


class LibraryImport:
    """One import, of any number of files."""

    def __init__(self, library: Library, replaces: bool = True) -> None:
        """Pasted text `replaces` nothing: its source says nothing about who it is."""
        self.library, self._replaces = library, replaces
        self.characters: list[tuple[Entry, int]] = []
        """Those of the library's own rule system, each with how many the file lists."""
        self.bodies: list[Entry] = []
        self.updates: list[Update] = []
        self.namesakes: dict[Entry, Entry] = {}
        """For a new character, the one entry of its name that came from elsewhere, and was left alone."""
        self.failures: list[str] = []
        self.cancelled = False
        self._libraries = {library.system.key: library}
        self._replaced: list[tuple[Library, list[Entry]]] = []
        self._older: dict[tuple[str, str], list[Entry]] = {}
        self._has_begun = False
        self._numbers: Counter[tuple[str, str]] = Counter()
        self._remarks: list[str] = []
        self._gear: Counter[str] = Counter()
        self._foreign = self._warnings = 0

    def take(self, source: str | Path, result: Imported | BadInput) -> None:
        for _ in self.taking(source, result):
            pass

    def taking(self, source: str | Path, result: Imported | BadInput) -> Iterator[None]:
        """Stores one character at each step, so that the window can answer in between."""
        if not self._has_begun:
            yield from self.library.files.reading()
            self._has_begun = True
            for entry in self.library.files.entries():
                self._older.setdefault((entry.record.kind, _title(entry.record)), []).append(entry)
        if isinstance(result, BadInput):
            self.failures.append(str(result))
            return
        if result.files:
            for name, each in result.files:
                yield from self.taking(f"{source}/{name}", each)
            return
        origin = os.path.realpath(source) if self._replaces else ""
        file = Record("", source=Path(source).name, origin=origin)
        self._remarks += ["", f"{file.place} ({result.format})", *(f"  {line}" for line in result.report)]
        self._warnings += len(result.report)
        try:
            for character in result.characters:
                self._store_character(file, character)
                yield
            library = self._library_for(result.system or self.library.system.key)
            if result.gear:
                self._store_gear(library, file, result.gear)
            for body in result.bodies:
                self._store_body(library, file, body)
        except BadInput as error:
            self.failures.append(str(error))

    def _library_for(self, key: str) -> Library:
        if key not in self._libraries:
            self._libraries[key] = Library(system_for(key))
        return self._libraries[key]

    def _place(self, library: Library, record: Record, contents: list[Any]) -> tuple[Record, list[Entry]]:
        """The record to store, and what it is a newer version of: the same name from the same file.

        Namesakes within a file get a numbered source, and so does pasted text that differs from what is there.
        """
        key = library.system.key, file_name(record)
        while True:
            self._numbers[key] += 1
            number = self._numbers[key]
            free = record.__replace__(source=f"{record.source} ({number})") if number > 1 else record
            earlier = library.filed_with(free)
            if not self._replaces and [entry.original for entry in earlier] not in ([], contents):
                continue
            if self._replaces and not earlier and library is self.library:
                return free, self._moved(free, contents)
            return free, earlier

    def _moved(self, record: Record, contents: list[Any]) -> list[Entry]:
        """The same content from a file of the same name, which is no longer where it was."""
        older = self._older.get((record.kind, _title(record)), [])
        for path in dict.fromkeys(each.path for each in older if each.record.source == record.source):
            held = self.library.files.held(path) if path else []
            if [each.original for each in held] == contents and not Path(held[0].record.origin).is_file():
                return held
        return []

    def _write(self, library: Library, entries: list[tuple[Record, Any]], earlier: list[Entry]) -> list[Entry]:
        stored = library.store(entries)
        library.remove(each for each in earlier if each.path != stored[0].path)
        moved = {"origin": entries[0][0].origin, "original_known": True}
        if earlier and [(replace(each.record, **moved), each.content) for each in earlier] != entries:
            self._replaced.append((library, earlier))
        return stored

    def _store_gear(self, library: Library, file: Record, gear: Sequence[Any]) -> None:
        """A piece keeps the name and the tags that the GM gave it."""
        with library.files.locked():
            record, earlier = self._place(library, file.__replace__(kind="gear"), list(gear))
            known: dict[str, list[Record]] = {}
            for each in earlier:
                known.setdefault(each.content.name, []).append(each.record)
            items = []
            for item in gear:
                was = known[item.name].pop(0) if known.get(item.name) else Record(item.name)
                items.append((record.__replace__(name=was.name, tags=_joined(was.tags, item.tags)), item))
            counts = Counter(each.category for each in self._write(library, items, earlier))
        self._gear += counts
        self._remarks.append(f"  {', '.join(filter(None, _gear_counted(counts)))}, to drag onto a sheet.")

    def _store_body(self, library: Library, file: Record, body: Any) -> None:
        with library.files.locked():
            record, earlier = self._place(library, file.__replace__(name=body.name, kind="body"), [body])
            self.bodies += self._write(library, [(_as_known(record, earlier[0]) if earlier else record, body)], earlier)
        self._remarks.append(f"  The body plan {body.name}, to drag onto a sheet.")

    def _store_character(self, file: Record, character: Character) -> None:
        library, name = self._library_for(character.system), character.name
        record = Record.of(character).__replace__(source=file.source, origin=file.origin)
        with library.files.locked():
            record, earlier = self._place(library, record, [character.sheet])
            entry, differences = self._merged(library, record, character.sheet, earlier[:1])
        older = self._older.get(("character", folded(name)), []) if library is self.library else []
        others = [each for each in older if each.path != entry.path and each.record.origin != (record.origin or None)]
        if library is self.library:
            self.characters.append((entry, character.count))
        else:
            self._foreign += 1
        note = ", updated" if differences else ", beside another of that name" if others and not earlier else ""
        if len(others) == 1 and not earlier:
            self.namesakes[entry] = others[0]
        where = "" if library is self.library else f", in the {library.system.name} library"
        self._remarks.append(f"  {entry.record.name}: {library.system.blurb(entry.content)}{note}{where}")
        self._remarks += [f"    {each.kind.capitalize()}. {each}" for each in differences]
        self._remarks += [f"    {line}" for line in files_for(character.system).how_it_plays(entry.content)]
        self._remarks += [f"    • {warning}" for warning in character.warnings]
        self._warnings += len(character.warnings)

    def _merged(self, library: Library, record: Record, sheet: Any, earlier: list[Entry]) -> Update:
        """Store a sheet. If it is a newer one, the GM's edits, name, tags, role and loadout stay."""
        if not earlier:
            return Update(self._write(library, [(record, sheet)], [])[0], ())
        (old,) = earlier
        merged = library.system.merge(old.original, old.content, sheet, old.record.original_known)
        record = _as_known(record, old).__replace__(original=None if merged.sheet == sheet else sheet)
        (entry,) = self._write(library, [(record, merged.sheet)], earlier)
        update = Update(entry, merged.differences if old.original != sheet else ())
        if update.differences and library is self.library:
            self.updates.append(update)
        return update

    def knows_portrait(self, name: str, portrait: bytes) -> bool:
        """Whether the library had this picture for that name before the import."""
        return any(each.record.portrait == portrait for each in self._older.get(("character", folded(name)), ()))

    def merging_namesakes(self) -> Iterator[None]:
        """Take each new character as a newer sheet for the older entry of its name."""
        for at, (new, count) in enumerate(self.characters):
            if old := self.namesakes.pop(new, None):
                with self.library.files.locked():
                    now, old = self.library.latest(new), self.library.latest(old)
                    if now.record.player and not old.record.player:
                        old = self.library.change(old, old.record.__replace__(player=True), old.content)
                    entry, _ = self._merged(self.library, now.record, now.content, [old])
                self.characters[at] = entry, count
                yield

    def take_as_newer(self, old: Entry) -> bool:
        """Mark the character that an entry was once read from as its newer sheet. False if none is that one."""
        names = {old.key, folded(old.record.listed_as)}
        found = [new for new, _ in self.characters if new.key in names or len(self.characters) == 1]
        self.namesakes = {new: old for new in found[:1] if new.path != old.path}
        return bool(found)

    def making_players(self, entries: Collection[Entry]) -> Iterator[None]:
        for at, (old, count) in enumerate(self.characters):
            if old in entries:
                now = self.library.latest(old)
                entry = self.library.change(now, now.record.__replace__(player=True), now.content)
                self.characters[at] = entry, count
                if old in self.namesakes:
                    self.namesakes[entry] = self.namesakes.pop(old)
                yield

    @property
    def can_put_back(self) -> bool:
        return bool(self._replaced)

    def putting_back(self) -> Iterator[None]:
        """Restore all that this import has replaced. What it added stays."""
        while self._replaced:
            library, earlier = self._replaced.pop()
            if path := earlier[0].path:
                library.files.write(path, earlier)
            yield

    @property
    def is_one_failure(self) -> bool:
        return len(self.failures) == 1 and not self._remarks

    def summary(self) -> str:
        found = (
            _counted(len(self.characters) + self._foreign, "character", "characters"),
            *_gear_counted(self._gear),
            _counted(len(self.bodies), "body plan", "body plans"),
        )
        what = ", ".join(filter(None, found))
        differences = [each for update in self.updates for each in update.differences]
        clashes = _counted(sum(each.kind == "clash" for each in differences), "clash", "clashes")
        parts = (
            "Cancelled" if self.cancelled else "",
            f"Imported {what}" if what else "Nothing was imported",
            f"{len(self.updates):,} updated{f', with {clashes}' if clashes else ''}" if self.updates else "",
            _counted(len(self.namesakes), "has an older namesake; both are kept", "have older namesakes; all are kept"),
            _counted(self._warnings, "remark", "remarks"),
            _counted(len(self.failures), "file failed", "files failed"),
        )
        return "".join(f"{part}. " for part in parts if part).strip()

    def report(self) -> Iterator[str]:
        yield self.summary()
        yield from ["", *self.failures] if self.failures else ()
        yield from self._remarks


def _title(record: Record) -> str:
    return folded(record.source if record.kind == "gear" else record.name)


def _joined(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*first, *second)))


def _as_known(record: Record, old: Entry) -> Record:
    """A newer record, with what the GM has said of the old one."""
    was = old.record
    return record.__replace__(
        name=was.name,
        listed_as="" if folded(was.name) == folded(record.name) else record.name,
        tags=_joined(was.tags, record.tags),
        player=was.player,
        portrait=record.portrait or was.portrait,
        figure=record.figure or was.figure,
    )
