"""The user's characters, gear and body plans, kept in the data folder, beside the bundled bestiary."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from tracker.engine.commands import Command
from tracker.engine.encounter import AnyCombatant, AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.merging import Difference, merge
from tracker.engine.names import folded, next_numbered, stem
from tracker.engine.system import RuleSystem
from tracker.files.importers.system_files import files_for
from tracker.files.library_folder import CATEGORIES, LibraryFolder
from tracker.files.library_folder import Entry as Entry
from tracker.files.library_format import Record, file_name, read_entries
from tracker.resources import resource


class Kept(NamedTuple):
    entry: Entry
    namesake: Entry | None = None
    """The user's entry whose name it could not have."""


class _WrittenSheet(Entry):
    """An entry of the bestiary that is kept as text, and read only when its sheet is wanted."""

    @cached_property
    def content(self) -> Any:
        system, text = self._content
        return files_for(system).read_sheets(text).characters[0].sheet


class _WrittenGear(Entry):
    """A line of the bestiary's gear.tsv, read only when its content is wanted."""

    @cached_property
    def category(self) -> str:
        return str(self._content[1])

    @cached_property
    def content(self) -> Any:
        system, category, stats = self._content
        return files_for(system).read_gear(self.record.name, category, stats)


class Library:
    """The entries of one rule system. Nothing is read until it is asked for."""

    def __init__(self, system: RuleSystem) -> None:
        self.system = system
        self.files = LibraryFolder(system)
        self.folder, self.notices = self.files.path, self.files.notices
        self._own: list[Entry] | None = None
        self._sorted: list[Entry] = []

    def entries(self) -> list[Entry]:
        """By category and name. One that the user has saved hides the bestiary's of that name."""
        if (own := self.files.entries()) != self._own:
            hidden = {(each.record.kind, each.key) for each in own if not each.record.source}
            every = [*own, *(each for each in self.bestiary if (each.record.kind, each.key) not in hidden)]
            rank = {category: at for at, category in enumerate(CATEGORIES)}
            every.sort(key=lambda each: (rank[each.category], not each.record.player, each.key, each.record.origin))
            self._own, self._sorted = own, every
        return list(self._sorted)

    def search(self, text: str, category: str = "") -> list[Entry]:
        """Entries that have every word, those whose name begins so first."""
        wanted, found = folded(text), self.entries()
        if category:
            found = [entry for entry in found if entry.category == category]
        for word in wanted.split():
            word = word.removeprefix("#")
            found = [entry for entry in found if word in entry.words]
        return sorted(found, key=lambda entry: not entry.key.startswith(wanted)) if wanted else found

    def by_name(self, category: str) -> dict[str, Entry]:
        """For completing names. Of namesakes, the user's own wins."""
        found = sorted(self.search("", category), key=lambda entry: not entry.bundled)
        return {entry.record.name: entry for entry in found}

    def filed_with(self, record: Record) -> list[Entry]:
        """What this record's file holds at this moment."""
        path = self.folder / file_name(record)
        try:
            return self.files.held(path)
        except BadInput:
            raise BadInput(f"“{record.name}” was not saved: {path.name} is in its way, and cannot be read.") from None

    def store(self, entries: Sequence[tuple[Record, Any]]) -> list[Entry]:
        """Write entries that share a file. All that it held becomes an earlier version."""
        path = self.folder / file_name(entries[0][0])
        stored = [Entry(record, content, path) for record, content in entries]
        with self.files.locked():
            self.filed_with(entries[0][0])
            self.files.write(path, stored)
        return stored

    def latest(self, entry: Entry) -> Entry:
        """The entry as it is now, though another window or an import may have changed it."""
        held = self.files.held(entry.path) if entry.path else [entry]
        is_gear = entry.record.kind == "gear"
        alike = [each for each in held if (each.content == entry.content if is_gear else each.key == entry.key)]
        if entry not in held and not alike:
            raise BadInput(f"“{entry.record.name}” has been renamed or removed meanwhile, so nothing was done.")
        return entry if entry in held else alike[0]

    def keep(self, encounter: AnyEncounter, who: Id) -> Kept:
        """Save a combatant unhurt, under the name that copies share, or a numbered one if another entry has that."""
        fighter = encounter[who]
        name = fighter.group if fighter.group and stem(fighter.name) == fighter.group else fighter.name
        sheet, portrait = fighter.sheet, encounter.images.get(fighter.portrait, b"")
        with self.files.locked():
            self.files.look_again()
            characters = [each for each in self.entries() if each.record.kind == "character"]
            own = [each for each in characters if not each.bundled]
            alike = [each for each in characters if each.key == folded(name)]
            namesakes = [each for each in alike if not each.bundled]
            for each in own:
                looks = each.record.player, each.record.portrait, each.record.figure
                is_same = each.content == sheet and looks == (fighter.player, portrait, fighter.figure)
                if is_same and (each in namesakes or (namesakes and stem(each.key) == stem(folded(name)))):
                    return Kept(each)
            if namesakes:
                taken = {each.key for each in own}
                name = fighter.name if folded(fighter.name) not in taken else _numbered(name, taken)
            tags = alike[0].record.tags if alike else fighter.tags
            record = Record(name, tags=tags, player=fighter.player, portrait=portrait)
            original = None if fighter.original == sheet else fighter.original
            record = record.__replace__(original=original, original_known=fighter.original_known, figure=fighter.figure)
            return Kept(self.store([(record, sheet)])[0], namesakes[0] if len(namesakes) == 1 else None)

    def keep_new(self, record: Record, sheet: Any) -> Entry:
        """Save a character beside all that are there: under a numbered name, if its own is taken."""
        with self.files.locked():
            self.files.look_again()
            taken = {each.key for each in self.search("", "character")}
            name = _numbered(record.name, taken) if folded(record.name) in taken else record.name
            return self.store([(record.__replace__(name=name), sheet)])[0]

    def tougher_copy(self, entry: Entry, steps: int) -> Entry:
        """Weaker, for steps below 0."""
        entry = self.latest(entry)
        was, word = entry.record, "Tougher" if steps > 0 else "Weaker"
        record = Record(f"{word} {was.name.removeprefix(f'{word} ')}", tags=was.tags, portrait=was.portrait)
        return self.keep_new(
            record.__replace__(side=was.side, figure=was.figure),
            files_for(self.system.key).tougher(entry.content, steps),
        )

    def follow(self, before: AnyCombatant, after: AnyCombatant) -> list[Entry]:
        """Pass on an edit in the fight that is meant for good, such as what a spell does. Returns what it changed."""
        is_edit = (before.name, before.original or before.sheet) == (after.name, after.original or after.sheet)
        ruling = files_for(self.system.key).rulings(before.sheet, after.sheet) if is_edit else None
        if ruling is None:
            return []
        names = {folded(after.name), folded(after.group)}
        known = [e for e in self.entries() if e.record.kind == "character" and (e.key in names or not e.bundled)]
        ruled = [(each, ruling(each.content, each.key in names)) for each in known]
        return [self.change(each, each.record, sheet) for each, sheet in ruled if sheet != each.content]

    def replace(self, old: Entry, new: Entry) -> Entry:
        """Make one entry of two, with the old one's name and tags and the new one's sheet."""
        with self.files.locked():
            old, new = self.latest(old), self.latest(new)
            taken = {
                field: getattr(new.record, field) for field in ("player", "portrait", "original", "hp_lost", "fp_lost")
            }
            taken["figure"] = new.record.figure or old.record.figure
            changed = self.change(old, old.record.__replace__(**taken), new.content)
            self.remove([new])
        return changed

    def change(self, entry: Entry, record: Record, content: Any) -> Entry:
        """Only what differs from `entry` is changed. A changed entry of the bestiary becomes the user's own."""
        with self.files.locked():
            now = self.latest(entry)
            record, content = _rebased(entry, Entry(record, content), now)
            original = now.original if record.source else record.original
            record = record.__replace__(original=None if original == content else original)
            if record.origin and record.kind != "gear" and record.name != now.record.name:
                record = record.__replace__(listed_as=now.record.listed_as or now.record.name)
            # Gear stays among its fellows, and so does an entry in a file that the user has renamed.
            if now.path and (record.kind == "gear" or file_name(record) == file_name(now.record)):
                changed = Entry(record, content, now.path)
                self.files.write(now.path, [changed if each is now else each for each in self.files.held(now.path)])
                return changed
            if record.kind == "gear":
                fellows = [(each.record, each.content) for each in self.filed_with(record)]
                return self.store([*fellows, (record, content)])[-1]
            if self.filed_with(record):
                raise BadInput(f"The library already has “{record.name}”.")
            (changed,) = self.store([(record, content)])
            self.remove([now])
        return changed

    def edits(self, entry: Entry) -> tuple[Difference, ...]:
        """Where a character differs from the file that it was imported from."""
        if entry.record.original is None:
            return ()
        return self.system.merge(entry.original, entry.content, entry.original).differences

    def drop_edit(self, entry: Entry, part: str) -> Entry:
        now = self.latest(entry)
        return self.change(now, now.record, self.system.without_edit(now.original, now.content, part))

    def remove(self, entries: Iterable[Entry]) -> None:
        for path, gone in by_file(entries).items():
            with self.files.locked():
                held = self.files.held(path)
                if stale := next((each for each in gone if held and each not in held), None):
                    raise BadInput(f"“{stale.record.name}” has been changed meanwhile, so it was not removed.")
                self.files.write(path, [each for each in held if each not in gone])

    def restore(self, entries: Iterable[Entry]) -> None:
        """Put back what was removed or replaced. A character that has taken its place becomes an earlier version."""
        for path, back in by_file(entries).items():
            with self.files.locked():
                held = [each for each in self.files.held(path) if each.record.kind == "gear"]
                contents = [each.content for each in held]
                self.files.write(path, [*held, *(each for each in back if each.content not in contents)])

    def adding(self, entry: Entry, count: int = 1) -> Command:
        return add_command(self.system, entry.record, entry.content, count)

    @cached_property
    def bestiary(self) -> list[Entry]:
        """Written sheets, each named by its first line, written gear, and files in the library's own format."""
        folder = resource("bestiary", self.system.key)
        entries: list[Entry] = [
            Entry(*pair) for path in sorted(folder.glob("*.json")) for pair in read_entries(self.system, path)
        ]
        index = folder / "tags.tsv"
        for line in index.read_text(encoding="utf-8").splitlines() if index.is_file() else ():
            name, *tags = line.split("\t")
            text = (folder / f"{name}.txt").read_text(encoding="utf-8")
            entries.append(_WrittenSheet(Record(text.partition("\n")[0], tags=tuple(tags)), (self.system.key, text)))
        for line in (folder / "gear.tsv").read_text(encoding="utf-8").splitlines():
            name, category, words, stats = line.split("\t")
            record = Record(name, "gear", tags=tuple(words.split()))
            entries.append(_WrittenGear(record, (self.system.key, category, stats)))
        return entries


def add_command(system: RuleSystem, record: Record, sheet: Any, count: int) -> Command:
    """The command that adds a character, with whatever extras the rule system's command takes."""
    command, usual = system.add(record.name, sheet, count, record.player), Record(record.name)
    takes = system.command(command.name).parameters
    extras: dict[str, Any] = {
        field: getattr(record, field)
        for field in ("side", "figure", "tags", "portrait", "hp_lost", "fp_lost", "original", "original_known")
        if field in takes and getattr(record, field) != getattr(usual, field)
    }
    extras |= {"source": record.source_key} if record.origin and "source" in takes else {}
    return Command(command.name, command.arguments | extras)


def by_file(entries: Iterable[Entry]) -> dict[Path, list[Entry]]:
    files: dict[Path, list[Entry]] = {}
    for entry in entries:
        if entry.path:
            files.setdefault(entry.path, []).append(entry)
    return files


def _numbered(name: str, taken: set[str]) -> str:
    """The first of a name needs no number, so the next is 2."""
    number = next_numbered(folded(name), (*taken, f"{stem(folded(name))} 1")).rpartition(" ")[2]
    return f"{stem(name)} {number}"


def _rebased(before: Entry, wanted: Entry, now: Entry) -> tuple[Record, Any]:
    """The change from `before` to `wanted`, made to the entry as it is now."""
    if now is before:
        return wanted.record, wanted.content
    record = merge(before.record, wanted.record, now.record, unlisted=("original",))
    content = merge(before.content, wanted.content, now.content)
    if clashes := (*record.of_kind("clash"), *content.of_kind("clash")):
        raise BadInput(f"“{now.record.name}” has been changed meanwhile ({clashes[0].part}). Look, and try again.")
    return record.sheet, content.sheet
