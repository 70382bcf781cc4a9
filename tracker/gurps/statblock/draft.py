"""A sheet while it is being read, and the record of what was understood."""

import re
from typing import Any

from msgspec import Struct

from tracker.gurps.model.sheet.character import Gear, Sheet, Skill, Spell, Trait
from tracker.gurps.statblock.notation import Fields
from tracker.gurps.statblock.passages import Passage, unquoted


class Span(Struct, frozen=True):
    """A stretch of the text that was read."""

    start: int
    end: int
    understood: bool
    meaning: str
    """What it was taken for ("ST", "skill", "weapon"), or why it was not understood."""


class Printed(Struct, frozen=True):
    """A final Dodge, Parry or Block."""

    kind: str
    score: int
    remark: str
    passage: Passage
    is_optional: bool = False
    """It holds only if there is something to use it with."""


class WeaponDraft:
    def __init__(self, name: str) -> None:
        self.name = name
        self.fields: Fields = {}
        self.modes: list[Fields] = []
        self.group: list[Fields] = []
        """The modes that the next figure belongs to."""
        self.shared: Fields = {}
        """What was said before any damage."""
        self.after_damage = False


class Draft:
    def __init__(self, base: Sheet, as_typed: str, is_one_line: bool) -> None:
        self._as_typed = as_typed
        self.is_one_line = is_one_line
        """In a typed line, all is meant as an entry and the last word on a figure holds."""
        self.stated: dict[str, str] = {}
        """The figures so far, as they were written."""
        self.db = 0
        """A shield's, stated apart from it."""
        self.base = base
        self.fields: dict[str, Any] = {}
        self.skills: dict[str, Skill] = {}
        self.relative_skills: list[Skill] = []
        """Those whose level is still to be added to their attribute."""
        self.spells: dict[str, Spell] = {}
        self.traits: list[Trait] = []
        self.gear: list[Gear] = []
        self.pools: dict[str, int] = {}
        self.weapons: dict[str, WeaponDraft] = {}
        self.stated_dr: list[tuple[str, Passage]] = []
        self.trait_dr: list[tuple[str, Passage]] = []
        """DR from a list of traits."""
        self.worn: list[tuple[str, Passage]] = []
        """Armor from an equipment list."""
        self.defenses: list[Printed] = []
        self.includes_db = False
        self.removed: list[Passage] = []
        self.notes: list[str] = []
        self.spans: list[Span] = []
        self.warnings: list[str] = []
        self.assumptions: list[str] = []

    def as_typed(self, passage: Passage) -> str:
        """A name or a note, with the user's own quotation marks and dashes."""
        if unquoted(passage.text) != passage.text:
            return unquoted(passage.text)
        return (
            re.sub(r"[\r\n]", " ", self._as_typed[passage.start : passage.end]) if passage.start >= 0 else passage.text
        )

    def doubt_break_in(self, name: Passage) -> None:
        """Before a capital, what ends the earlier line may have been something else."""
        if any(line.lstrip()[:1].isupper() for line in self._as_typed[name.start : name.end].splitlines()[1:]):
            self.warnings.append(f"“{name.text}” is taken as one weapon’s name, though a line breaks it.")

    def understood(self, passage: Passage, meaning: str) -> None:
        self.spans.append(Span(passage.start, passage.end, True, meaning))

    def puzzled(self, passage: Passage, why: str = "", keep: bool = True) -> None:
        """Warn of a passage, and keep its text in the sheet's notes."""
        shown = passage.text if len(passage.text) <= 80 else passage.text[:77] + "…"
        why = why or f"“{shown}” was not understood"
        self.spans.append(Span(passage.start, passage.end, False, why))
        self.warnings.append(f"{why.rstrip('.')}.")
        if keep:
            self.notes.append(self.as_typed(passage))
