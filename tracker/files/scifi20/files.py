"""SciFi20 as the importers and the library see it. Any import loads this, so the rules are imported only when used."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from tracker.engine.commands import Command
from tracker.engine.encounter import AnyCombatant
from tracker.engine.errors import BadInput
from tracker.files.importers.imported import Character, Imported
from tracker.files.importers.system_files import SystemFiles
from tracker.files.scifi20.roster_columns import SCIFI20_COLUMNS
from tracker.files.scifi20.statlines import is_statlines, read_statlines, write_statline
from tracker.systems import system_for

_HAS_A_LINE = re.compile(r"[:,]|\dd\d")
"""A list, armor or a weapon."""


class Item(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    stats: str = ""
    """Its part of a stat line, which the rule system reads itself."""

    @property
    def category(self) -> str:
        from tracker.scifi20.statline.people import read_person

        try:
            weapons = read_person(self.stats).weapons
        except BadInput:
            return "mount"
        return "armor" if not weapons else "weapon" if weapons[0].scale == "person" else "mount"


class SciFi20Files(SystemFiles):
    content_types = {"gear": Item}
    roster_columns = SCIFI20_COLUMNS

    def recognises(self, text: str, is_likely: bool) -> bool:
        return is_statlines(text, is_likely)

    def read_sheets(self, text: str) -> Imported:
        return read_statlines(text)

    def write_sheet(self, name: str, sheet: Any) -> str:
        return write_statline(name, sheet)

    def figures(self, character: Character) -> dict[str, Any]:
        return {"summary": system_for("scifi20").blurb(character.sheet), "sheet": msgspec.to_builtins(character.sheet)}

    def blurb(self, content: Item) -> str:
        return content.stats.split(content.name)[-1].strip(" ,")

    def describe(self, content: Any) -> list[str]:
        if isinstance(content, Item):
            return [content.stats]
        parts = self.write_sheet("Someone", content).strip().removeprefix("Someone: ").split("; ")
        figures = [part for part in parts if not _HAS_A_LINE.search(part)]
        return ["; ".join(figures).removeprefix("person; "), *(part for part in parts if part not in figures)]

    def read_gear(self, name: str, category: str, stats: str) -> Item:
        return Item(name, stats)

    def outfitted(self, stats: Sequence[str], gear: Sequence[Item]) -> Any:
        from tracker.scifi20.statline.people import read_person

        return read_person("; ".join(filter(None, (*stats, *(item.stats for item in gear)))))

    def tougher(self, sheet: Any, steps: int) -> Any:
        from tracker.files.scifi20.toughness import tougher

        return tougher(sheet, steps)

    def equipping(self, combatant: AnyCombatant, contents: Sequence[Item]) -> list[Command]:
        return [Command("equip", {"who": combatant.id, "gear": item.stats}) for item in contents]


FILES = SciFi20Files()
