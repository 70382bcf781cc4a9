"""All that the importers, the library and the command line need from a rule system's own folder here."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from tracker.engine.commands import Command
from tracker.engine.editing.completion import Name
from tracker.engine.encounter import AnyCombatant, AnyEncounter
from tracker.files.importers.cells import Columns
from tracker.files.importers.imported import Character, Imported


class SystemFiles:
    content_types: Mapping[str, Any]
    """What a library entry holds, for each kind other than "character"."""
    roster_columns: Columns
    between_sheets = ""

    def warming_up(self) -> Iterator[None]:
        """In short steps, what the first reading of a sheet would otherwise have to do."""
        yield from ()

    def read_document(self, text: str, fallback_name: str) -> Imported | None:
        """A file that another program saved for this system, or None if the text is not of that form."""
        return None

    def is_table_of_one(self, text: str) -> bool:
        """Whether it is a single sheet, though it may look like a roster."""
        return False

    def recognises(self, text: str, is_likely: bool) -> bool:
        """Whether written sheets are this system's. Those that no system recognises go to the default one."""
        return False

    def read_sheets(self, text: str) -> Imported:
        raise NotImplementedError

    def spans_read(self, text: str, imported: Imported) -> list[tuple[int, int, bool]]:
        """The start and end of each stretch of pasted text, and whether it was understood."""
        return []

    def rulings(self, before: Any, after: Any) -> Callable[[Any, bool], Any] | None:
        """If an edit in a fight is meant for good: what it makes of a library's sheet, the same character's or not."""
        return None

    def own_rules_for(self, before: AnyEncounter, now: AnyEncounter) -> list[Command]:
        """What gives the rules in the GM's own catalogue to the sheets that an input has brought or changed."""
        return []

    def write_sheet(self, name: str, sheet: Any) -> str:
        """Text that imports back the same."""
        raise NotImplementedError

    def write_sheets(self, sheets: Iterable[tuple[str, Any]]) -> str:
        return self.between_sheets.join(self.write_sheet(name, sheet) for name, sheet in sheets)

    def preview(self, name: str, sheet: Any) -> list[str]:
        """The lines of `write_sheet` that are meant for people."""
        return self.write_sheet(name, sheet).splitlines()

    def how_it_plays(self, sheet: Any) -> list[str]:
        """For an import's report: how much of a sheet happens by itself, and a line for each thing that does not."""
        return []

    def upgrade_from_version_1(self, stored: dict[str, Any]) -> None:
        """Change release 1's plain JSON in place, where that takes the system's own readers."""

    def hp_lost(self, combatant: AnyCombatant) -> int:
        return 0

    def figures(self, character: Character) -> dict[str, Any]:
        """A character as `sheet --json` prints them, less the name, the system and the warnings."""
        raise NotImplementedError

    def blurb(self, content: Any) -> str:
        """An entry that is no character, in a few words."""
        raise NotImplementedError

    def used_with(self, content: Any) -> str:
        """The skill of a weapon, by which it can be searched for."""
        return ""

    def describe(self, content: Any) -> list[str]:
        """Any entry in full, without its name."""
        raise NotImplementedError

    def read_gear(self, name: str, category: str, stats: str) -> Any:
        """A line of the bestiary's gear.tsv."""
        raise NotImplementedError

    def outfitted(self, stats: Sequence[str], gear: Sequence[Any]) -> Any:
        """The sheet that these parts of a written one make, with this gear from the library."""
        raise NotImplementedError

    def tougher(self, sheet: Any, steps: int) -> Any:
        """Weaker, for steps below 0."""
        raise NotImplementedError

    def own_names(self, kind: str) -> list[Name]:
        """The GM's own rules of one kind, for the editor to complete."""
        return []

    def equipping(self, combatant: AnyCombatant, contents: Sequence[Any]) -> list[Command]:
        """The commands that give a combatant such entries."""
        raise NotImplementedError


def files_for(system: str) -> SystemFiles:
    files: SystemFiles = import_module(f"tracker.files.{system}.files").FILES
    return files
