"""The user's characters, gear and body plans, kept in the data folder, beside the bundled bestiary."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker.engine.commands import Command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.names import folded, stem
from tracker.engine.system import RuleSystem
from tracker.files.atomic import backup_of, write_atomically
from tracker.files.failures import OutOfReach, TooNew, cause_of
from tracker.files.folders import data_folder
from tracker.files.formats import set_aside
from tracker.files.library_format import LIBRARY, Record, encode_entries, file_name, read_entries
from tracker.resources import resource


class Entry:
    """A record and its content: a sheet, an `Item` or a `Body`."""

    def __init__(self, record: Record, content: Any, path: Path | None = None) -> None:
        self.record, self._content, self.path = record, content, path

    @property
    def content(self) -> Any:
        return self._content

    @property
    def bundled(self) -> bool:
        return self.path is None

    @cached_property
    def words(self) -> str:
        """What a search looks through."""
        record = self.record
        return folded(" ".join((record.name, *record.tags, record.kind, record.source, "pc" * record.player)))


class _StatBlock(Entry):
    """A stat block of the bestiary. It is read only when its sheet is wanted."""

    @cached_property
    def content(self) -> Any:
        from tracker.gurps.statblock.reading import read_statblock

        return read_statblock(self._content).sheet


class Library:
    """The entries of one rule system. Nothing is read until it is asked for."""

    def __init__(self, system: RuleSystem) -> None:
        self.system = system
        self.folder = data_folder() / "library" / system.key
        self.notices: list[str] = []
        """About files that could not be read."""

    def entries(self) -> list[Entry]:
        """Characters first, by name. One that the user has saved hides the bestiary's of that name."""
        own = [entry for entries in self._files.values() for entry in entries]
        hidden = {folded(e.record.name) for e in own if e.record.kind == "character" and not e.record.source}
        every = [*own, *(entry for entry in self._bestiary if folded(entry.record.name) not in hidden)]
        return sorted(every, key=lambda e: (e.record.kind != "character", not e.record.player, folded(e.record.name)))

    def search(self, text: str) -> list[Entry]:
        """Entries that have every word, those whose name begins so first."""
        wanted = folded(text)
        words = [word.removeprefix("#") for word in wanted.split()]
        found = [entry for entry in self.entries() if all(word in entry.words for word in words)]
        return sorted(found, key=lambda entry: not folded(entry.record.name).startswith(wanted)) if wanted else found

    def earlier(self, record: Record) -> Entry | None:
        """The entry that storing this record would replace."""
        return next(
            (entry for entry in self.filed_with(record) if folded(entry.record.name) == folded(record.name)), None
        )

    def filed_with(self, record: Record) -> list[Entry]:
        """What this record's file holds, even if another running copy has only just made it."""
        path = self.folder / file_name(record)
        if path not in self._files and path.exists():
            with suppress(BadInput):
                self._files[path] = self._read(path)
        return self._files.get(path, [])

    def store(self, entries: Sequence[tuple[Record, Any]]) -> list[Entry]:
        """Write entries that share a file, in place of all that it held."""
        path = self.folder / file_name(entries[0][0])
        self.filed_with(entries[0][0])
        if path not in self._files and path.exists():
            raise BadInput(f"“{entries[0][0].name}” was not saved: {path.name} is in its way, and cannot be read.")
        self._write(path, [Entry(record, content, path) for record, content in entries])
        return self._files[path]

    def keep(self, encounter: AnyEncounter, who: Id) -> Entry:
        """Save a combatant unhurt, under the name that copies share, in place of the user's entry of that name."""
        from tracker.files.importers.writing import lasting_sheet

        fighter = encounter[who]
        name = fighter.group if fighter.group and stem(fighter.name) == fighter.group else fighter.name
        alike = [e for e in self.entries() if e.record.kind == "character" and folded(e.record.name) == folded(name)]
        own = [entry for entry in alike if not entry.bundled]
        # Among several of one name there is no telling which this was.
        old = own[0].record if len(own) == 1 else Record(name, tags=alike[0].record.tags if alike else ())
        portrait = encounter.images.get(fighter.portrait, b"")
        record = old.__replace__(name=name, player=fighter.player, portrait=portrait, hp_lost=0, fp_lost=0)
        return self.store([(record, lasting_sheet(encounter.system, fighter))])[0]

    def change(self, entry: Entry, record: Record, content: Any) -> Entry:
        """A changed entry of the bestiary becomes the user's own."""
        if entry.path and entry not in self._files.get(entry.path, ()):
            raise BadInput(f"“{entry.record.name}” has been replaced or removed meanwhile, so it was not changed.")
        # Gear stays among its fellows, and so does an entry in a file that the user has renamed.
        stays = record.kind == "gear" or file_name(record) == file_name(entry.record)
        path = entry.path if entry.path and stays else self.folder / file_name(record)
        if path != entry.path and self.filed_with(record):
            raise BadInput(f"The library already has “{record.name}”.")
        if path == entry.path:
            changed = Entry(record, content, path)
            self._write(path, [changed if each is entry else each for each in self._files[path]])
            return changed
        (changed,) = self.store([(record, content)])
        if entry.path:
            self.remove([entry])
        return changed

    def remove(self, entries: Iterable[Entry]) -> None:
        gone = set(entries)
        for path in {entry.path for entry in gone if entry.path and entry.path in self._files}:
            self._write(path, [each for each in self._files[path] if each not in gone])

    def restore(self, entries: Sequence[Entry]) -> None:
        """Put back what was removed, unless a newer entry has taken its place."""
        for path in {entry.path for entry in entries if entry.path}:
            if back := [entry for entry in entries if entry.path == path and not self._is_superseded(entry)]:
                self._write(path, [*self._files.get(path, ()), *back])

    def _is_superseded(self, entry: Entry) -> bool:
        """A list of gear may have namesakes, so a piece is superseded only by its equal."""
        held = self._files.get(entry.path, ()) if entry.path else ()
        return any(entry.record.kind != "gear" or each.content == entry.content for each in held)

    def adding(self, entry: Entry, count: int = 1) -> Command:
        """The command that adds a character, with whatever extras the rule system's command takes."""
        record = entry.record
        command = self.system.add(record.name, entry.content, count, record.player)
        takes = self.system.command(command.name).parameters
        extras = {"portrait": record.portrait, "hp_lost": record.hp_lost, "fp_lost": record.fp_lost}
        return Command(command.name, command.arguments | {k: v for k, v in extras.items() if v and k in takes})

    def _write(self, path: Path, entries: list[Entry]) -> None:
        """The previous version stays as a backup, even of a file that is left empty."""
        LIBRARY.spare_newer(path)
        if entries:
            data = encode_entries(self.system, [(entry.record, entry.content) for entry in entries])
            write_atomically(path, data, backup=True, make_folder=True)
            self._files[path] = entries
            return
        try:
            if path.exists():
                path.replace(backup_of(path))
        except OSError as error:
            raise BadInput(f"{path} cannot be removed: {cause_of(error, writing=True)}.") from None
        del self._files[path]

    @cached_property
    def _files(self) -> dict[Path, list[Entry]]:
        files = {}
        for path in sorted(self.folder.glob("*.json")):
            try:
                files[path] = self._read(path)
            except (TooNew, OutOfReach) as error:
                self.notices.append(str(error))
            except BadInput as error:
                self.notices.append(set_aside(path, error) if path.is_file() else str(error))
        return files

    def _read(self, path: Path) -> list[Entry]:
        return [Entry(record, content, path) for record, content in read_entries(self.system, path)]

    @cached_property
    def _bestiary(self) -> list[Entry]:
        """GURPS stat blocks, each named by its first line; for any system, files in the library's own format."""
        folder = resource("bestiary", self.system.key)
        entries: list[Entry] = [
            Entry(entry.record, entry.content) for path in sorted(folder.glob("*.json")) for entry in self._read(path)
        ]
        index = folder / "tags.tsv"
        for line in index.read_text(encoding="utf-8").splitlines() if index.is_file() else ():
            name, *tags = line.split("\t")
            text = (folder / f"{name}.txt").read_text(encoding="utf-8")
            entries.append(_StatBlock(Record(text.partition("\n")[0], tags=tuple(tags)), text))
        return entries
