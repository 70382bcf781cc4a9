"""The catalogue's names, as the editor completes them."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from tracker.engine.editing.completion import Explained, Name
from tracker.gurps.model.abilities.ability import NO_BEARING, play_of
from tracker.gurps.model.abilities.spells import what_it_does
from tracker.gurps.model.abilities.techniques import technique_ability
from tracker.gurps.model.catalogue import other_spells, rows, table
from tracker.gurps.model.features import CatalogueRow
from tracker.gurps.model.sheet.character import Sheet, Skill
from tracker.gurps.model.sheet.damage import KIND_NAMES
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.techniques import Technique, TechniqueRow, technique_rows
from tracker.gurps.model.wording import describe
from tracker.gurps.statblock.vocabulary import vocabulary

OWN_PAGE = "Own rule"
_ATTACKS = (
    *((f"{name.title()} Attack", "B61", f"An attack for 1d {kind} a level.") for kind, name in KIND_NAMES.items()),
    ("Affliction", "B35", "An attack that stuns, unless HT resists it at −1 for each level past the first."),
    ("Binding", "B40", "An attack that holds its victim, with its level as its ST."),
)
"""Traits that have no row, since what they do is in the attack that they bring."""


@cache
def skill_lists() -> dict[str, list[str]]:
    return table("skills", dict[str, list[str]])


@cache
def _bases() -> dict[str, str]:
    return {name.lower(): key.replace("weapons", "DX") for key, names in skill_lists().items() for name in names}


def usual_basis(skill: str) -> str:
    """The attribute that governs a skill; empty for one that is not listed."""
    return _bases().get(skill.lower()) or _bases().get(skill.partition(" (")[0].lower(), "")


def explained(row: CatalogueRow) -> Explained:
    does, play = what_it_does(row) if isinstance(row, SpellRow) else describe(row), play_of(row.features)
    return Explained(does or NO_BEARING, "automatic" if does and play == "none" else play)


def _technique(row: TechniqueRow) -> Explained:
    ability = technique_ability(Sheet(), Technique(row, Skill(row.name, 0), "", frozenset()))
    return Explained(ability.does, ability.play)


def _row_names(listed: Iterable[CatalogueRow]) -> Iterator[Name]:
    for row in listed:
        spellings = (row.name, *(each for each in row.also if "*" not in each))
        yield from (Name(each, row.page, partial(explained, row), row) for each in spellings)


def names(kind: str) -> Iterator[Name]:
    match kind:
        case "trait":
            yield from _row_names(rows(kind).values())
            yield from (Name(name, page, partial(Explained, does, "automatic")) for name, page, does in _ATTACKS)
        case "item":
            yield from _row_names(rows(kind).values())
        case "spell":
            yield from _row_names((*rows(kind).values(), *other_spells().values()))
        case "condition":
            yield from (Name(key, row.page, partial(explained, row), row) for key, row in sorted(rows(kind).items()))
        case "skill":
            yield from (Name(each, usual_basis(each)) for listed in skill_lists().values() for each in listed)
            yield from (Name(row.name, row.page, partial(_technique, row)) for row in technique_rows().values())
        case "weapon quality":
            yield from map(Name, sorted(vocabulary().weapon_tags))
