"""GURPS as the importers and the library see it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from tracker.engine.commands import Command
from tracker.engine.editing.completion import Name
from tracker.engine.encounter import AnyCombatant, AnyEncounter
from tracker.engine.errors import BadInput
from tracker.files.gurps.gear import Item, equip, equipping, read_item
from tracker.files.gurps.migrations import give_riders
from tracker.files.gurps.own_catalogue import OWN_RULES
from tracker.files.gurps.roster_columns import GURPS_COLUMNS
from tracker.files.gurps.sheet_json import figures
from tracker.files.gurps.spell_rulings import spell_rulings
from tracker.files.gurps.toughness import tougher
from tracker.files.importers.imported import Character, Imported
from tracker.files.importers.system_files import SystemFiles
from tracker.gurps.model.abilities.ability import HEADINGS
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.sheet.body import Body
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.rules.campaign.own_rules import for_new_entries
from tracker.gurps.statblock.exact import LABEL
from tracker.gurps.statblock.patterns import compiling
from tracker.gurps.statblock.reading import read_statblock, read_statblocks
from tracker.gurps.statblock.tables import has_table_of_one
from tracker.gurps.statblock.wordings import Phrase, meaning_of
from tracker.gurps.statblock.writing import write_statblock

_STAT_BLOCKS = "stat blocks"
_ONLY_FOR_READING_BACK = re.compile(r', (?:usage (?:"[^"]*"|\w+)|not from ST|(?:main|off) hand|both hands)(?=[,.])')


class GurpsFiles(SystemFiles):
    content_types = {"gear": Item, "body": Body}
    roster_columns = GURPS_COLUMNS
    between_sheets = "---\n"

    def warming_up(self) -> Iterator[None]:
        meaning_of(Phrase("Cone"))
        yield
        yield from compiling()

    def read_document(self, text: str, fallback_name: str) -> Imported | None:
        if not (start := re.match(r"\s*(?:(\{(?!\|))|<[?!A-Za-z])", text)):
            return None
        from tracker.files.gurps.documents import read_json, read_xml

        return read_json(text, fallback_name) if start[1] else read_xml(text)

    def upgrade_from_version_1(self, stored: dict[str, Any]) -> None:
        give_riders(stored)

    def is_table_of_one(self, text: str) -> bool:
        return has_table_of_one(text)

    def read_sheets(self, text: str) -> Imported:
        readings = [reading for reading in read_statblocks(text) if reading.is_character]
        if not readings:
            raise BadInput("it holds no stat block, and no table with headings such as Name, ST and DX")
        return Imported(_STAT_BLOCKS, tuple(Character("gurps", r.name, r.sheet, r.warnings) for r in readings))

    def spans_read(self, text: str, imported: Imported) -> list[tuple[int, int, bool]]:
        readings = read_statblocks(text) if imported.format == _STAT_BLOCKS else ()
        return [(span.start, span.end, span.understood) for reading in readings for span in reading.spans]

    def rulings(self, before: Sheet, after: Sheet) -> Callable[[Sheet, bool], Sheet] | None:
        return spell_rulings(before, after)

    def own_rules_for(self, before: AnyEncounter, now: AnyEncounter) -> list[Command]:
        return for_new_entries(before, now, OWN_RULES.own())

    def write_sheet(self, name: str, sheet: Sheet) -> str:
        return write_statblock(name, sheet)

    def preview(self, name: str, sheet: Sheet) -> list[str]:
        return [line for line in super().preview(name, sheet) if not line.startswith(LABEL)]

    def how_it_plays(self, sheet: Sheet) -> list[str]:
        abilities = abilities_of(sheet)
        counts = Counter(each.play for each in abilities)
        totals = [f"{HEADINGS[play]}: {counts[play]}." for play in HEADINGS if counts[play]]
        lines = [
            f"{HEADINGS[play]}: {each.name}. {each.does}"
            for play in ("manual", "prompted")
            for each in abilities
            if each.play == play
        ]
        return [" ".join(totals), *lines] if abilities else []

    def hp_lost(self, combatant: AnyCombatant) -> int:
        return int(combatant.status.injury)

    def figures(self, character: Character) -> dict[str, Any]:
        return figures(character)

    def blurb(self, content: Item | Body) -> str:
        if isinstance(content, Body):
            return "body plan"
        if content.weapon and content.weapon.modes:
            return f"DB {content.weapon.db}" if content.weapon.db else str(content.weapon.modes[0].damage)
        if skill := content.skill:
            return f"{skill.defaults_to or skill.basis or 'IQ'}{skill.level:+}".removesuffix("+0")
        if content.armor:
            figures = {content.armor[0].dr, *content.armor[0].against.values()}
            return f"DR {'/'.join(map(str, sorted(figures, reverse=True)))}"
        return content.category

    def used_with(self, content: Item) -> str:
        return content.weapon.modes[0].skill if content.weapon and content.weapon.modes else ""

    def describe(self, content: Sheet | Item | Body) -> list[str]:
        if isinstance(content, Body):
            return [f"Body plan: {', '.join(each.name for each in content.locations)}."]
        if isinstance(content, Sheet):
            return [_ONLY_FOR_READING_BACK.sub("", line) for line in self.preview("Someone", content)[1:]]
        if content.skill:
            return [f"{'Technique' if content.skill.defaults_to else 'Skill'}: given at {self.blurb(content)}."]
        sheet = equip(Sheet(), content)
        lines = [line for line in self.describe(sheet)[1:] if not line.startswith("Dodge ")]
        if spell := content.spell:
            lines = [line.replace(f"-{sheet.spells[0].level}", "", 1) for line in lines]
            lines.append(f"Level: given at IQ + Magery {spell.level:+}.")
        abilities = (each for each in abilities_of(sheet) if (each.kind, each.play) != ("attack", "automatic"))
        for each in abilities:
            heading = HEADINGS[each.play]
            lines.append(each.does if each.does.startswith(heading) else f"{heading}: {each.does}")
        return lines + [f"Left to the GM: Adjusting {content.figures_left} for it."] * bool(content.figures_left)

    def read_gear(self, name: str, category: str, stats: str) -> Item:
        return read_item(name, category, stats)

    def outfitted(self, stats: Sequence[str], gear: Sequence[Item]) -> Sheet:
        return reduce(equip, gear, read_statblock("\n".join(("Someone", *stats))).sheet)

    def tougher(self, sheet: Sheet, steps: int) -> Sheet:
        return tougher(sheet, steps)

    def own_names(self, kind: str) -> list[Name]:
        from tracker.gurps.views.editor.own_rules import kind_of, name_of

        return [name_of(rule) for rule in OWN_RULES.own() if kind_of(rule) == kind]

    def equipping(self, combatant: AnyCombatant, contents: Sequence[Item | Body]) -> list[Command]:
        return [equipping(combatant, contents)]


FILES = GurpsFiles()
