"""Techniques (B229). A sheet lists them among its skills, and a row of the catalogue says what each does."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.engine.memo import per_object
from tracker.engine.modifiers import Modifier
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.sheet.character import Sheet, Skill

# fmt: off
Improved = Literal[
    # Penalties to hit, by the ids of their modifiers.
    "hit_location", "dual_weapon", "off_hand", "lying", "low", "riding_cap", "moving_mount", "from_above", "crack",
    "entangle", "chink",
    # Rolls, whose rules ask `improvement` or `technique_for`.
    "kick", "long weapon", "feint", "disarm", "keep weapon", "evade", "landing", "neck snap", "wrench limb", "twist",
    "reins", "riding", "staying seated", "acrobatic stand", "aggressive parry",
]
# fmt: on


class TechniqueRow(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    page: str = ""
    also: tuple[str, ...] = ()
    default: int = 0
    most: int = 0
    """Both are relative to its skill."""
    improves: tuple[Improved, ...] = ()
    way: Literal["", "option", "move"] = ""
    """An option is picked on the attack card, and a move is among the weapons. The keys below are for both."""
    needs: Literal["", "a defense", "all-out", "a low mark"] = ""
    then: Literal["", "trip", "pull down", "hold", "spin", "whirl"] = ""
    any_arc: bool = False
    foe_parry: int = 0
    foe_defense: int = 0
    """For those defenses that have no figure of their own."""
    own_defense: int = 0
    """Until the next turn."""
    falls_at: int | None = None
    """The modifier to the DX roll to stay up if it fails to land."""
    stumbles: bool = False
    """After a miss, roll DX or make no retreat."""


class Technique(NamedTuple):
    """One as a sheet has it."""

    row: TechniqueRow | None
    """None for one that the catalogue lacks."""
    listed: Skill
    skill: str
    """The skill that it goes with; empty for any."""
    words: frozenset[str]
    """Those of its brackets, such as a Targeted Attack's location."""

    def goes_with(self, skill: str) -> bool:
        own = self.skill.lower()
        return not own or not skill or own in (skill.lower(), skill.lower().partition(" (")[0])


@cache
def technique_rows() -> dict[str, TechniqueRow]:
    """By each spelling, in lower case."""
    rows = table("techniques", dict[str, list[TechniqueRow]])["technique"]
    return {name.lower(): row for row in rows for name in (row.name, *row.also)}


def _named_skill(sheet: Sheet, listed: Skill, brackets: str) -> str:
    """The one that its file gives, or else the longest on the sheet that its brackets name."""
    if base := sheet.skill(listed.defaults_to):
        return base.name
    names = (name for each in sheet.skills if each is not listed for name in (each.name, each.name.partition(" (")[0]))
    return max((name for name in names if name.lower() in brackets), key=len, default="")


@per_object
def techniques_of(sheet: Sheet) -> tuple[Technique, ...]:
    def found() -> Iterator[Technique]:
        for listed in sheet.skills:
            head, _, brackets = listed.name.lower().partition(" (")
            if (row := technique_rows().get(head)) or listed.defaults_to:
                words = frozenset(word.removesuffix("s") for word in re.findall(r"[a-z]+", brackets))
                yield Technique(row, listed, _named_skill(sheet, listed, brackets), words)

    return tuple(found())


def technique_for(sheet: Sheet, improved: Improved, skill: str = "") -> Technique | None:
    """The best that improves this, with this skill."""
    fitting = (each for each in techniques_of(sheet) if each.row and improved in each.row.improves)
    return max((each for each in fitting if each.goes_with(skill)), key=lambda each: each.listed.level, default=None)


def levels_bought(sheet: Sheet, technique: Technique, level: int, default: int | None = None) -> int:
    """How far it is above its default. `level` stands in for its skill, if it names none."""
    row, base = technique.row or TechniqueRow(""), sheet.skill(technique.skill)
    default = row.default if default is None else default
    return max(0, min(technique.listed.level - (base.level if base else level), row.most) - default)


def improvement(sheet: Sheet, improved: Improved, level: int, skill: str = "") -> Modifier:
    """What a technique adds to a roll that is otherwise made against `level`, with the technique's usual penalty."""
    technique = technique_for(sheet, improved, skill)
    if technique is None or technique.row is None:
        return Modifier("", 0)
    is_another_score = not skill and technique.skill
    gain = technique.listed.level - level - technique.row.default
    return Modifier(
        technique.row.name,
        max(0, gain) if is_another_score else levels_bought(sheet, technique, level),
        technique.row.page,
    )
