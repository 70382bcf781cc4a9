"""The GM's own catalogue. A rule is copied into each sheet that uses it, so that it travels with the sheet."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.names import folded
from tracker.gurps.model.features import CatalogueRow
from tracker.gurps.model.riders import Riders, Use
from tracker.gurps.model.sheet.character import Gear, Sheet, Spell, Trait
from tracker.gurps.model.spell_rows import SpellRow

E = TypeVar("E", Trait, Spell, Gear)


class _Own(Struct, frozen=True, tag_field="rule", omit_defaults=True, forbid_unknown_fields=True):
    pass


class OwnTrait(_Own, frozen=True, tag="trait"):
    row: CatalogueRow


class OwnSpell(_Own, frozen=True, tag="spell"):
    row: SpellRow


class OwnItem(_Own, frozen=True, tag="item"):
    row: CatalogueRow
    """With no action among its features, it works for as long as it is carried."""


class OwnCondition(_Own, frozen=True, tag="condition"):
    row: CatalogueRow
    """Its name is in lower case, and follows "is"."""


class OwnRider(_Own, frozen=True, tag="rider"):
    """What the editor puts on an attack in one pick."""

    row: CatalogueRow
    """Only its name and page."""
    riders: Riders = Riders()
    use: Use = Use()
    resist: int | None = None
    """The modifier to the HT roll to resist, if there is one."""


OwnRule = OwnTrait | OwnSpell | OwnItem | OwnCondition | OwnRider


def rules_on(sheet: Sheet) -> list[OwnRule]:
    """Those that a sheet carries."""
    return [
        *(OwnTrait(each.own) for each in sheet.traits if each.own),
        *(OwnSpell(each.own) for each in sheet.spells if each.own),
        *(OwnItem(each.own) for each in sheet.gear if each.own),
    ]


def _by_name(rows: Iterable[CatalogueRow]) -> dict[str, CatalogueRow]:
    return {folded(name): row for row in rows for name in (*row.also, row.name)}


def _with_rows(entries: tuple[E, ...], rows: Iterable[CatalogueRow], spared: tuple[E, ...]) -> tuple[E, ...]:
    named = _by_name(rows)
    kept = {each.name for each in spared}

    def with_row(entry: E) -> E:
        own = named.get(folded(entry.name)) or named.get(folded(entry.name.partition(" (")[0]))
        return replace(entry, own=own) if own and entry.name not in kept else entry

    return tuple(map(with_row, entries))


def with_rules(sheet: Sheet, rules: Iterable[OwnRule], sparing: Sheet | None = None) -> Sheet:
    """Each entry takes the last rule of its name. Those whose names `sparing` has are left as they are."""
    rules, old = list(rules), sparing or Sheet()
    changed = sheet.__replace__(
        traits=_with_rows(sheet.traits, (each.row for each in rules if type(each) is OwnTrait), old.traits),
        spells=_with_rows(sheet.spells, (each.row for each in rules if type(each) is OwnSpell), old.spells),
        gear=_with_rows(sheet.gear, (each.row for each in rules if type(each) is OwnItem), old.gear),
    )
    return sheet if changed == sheet else changed


def without_rule(sheet: Sheet, rule: OwnRule) -> Sheet:
    """Its entries go back to the program's own rule, if there is one."""

    def cleared(entries: tuple[E, ...], kind: type) -> tuple[E, ...]:
        name = folded(rule.row.name) if type(rule) is kind else None
        return tuple(
            replace(each, own=None) if each.own and folded(each.own.name) == name else each for each in entries
        )

    changed = sheet.__replace__(
        traits=cleared(sheet.traits, OwnTrait),
        spells=cleared(sheet.spells, OwnSpell),
        gear=cleared(sheet.gear, OwnItem),
    )
    return sheet if changed == sheet else changed
