"""The rulebook's own rows: conditions, hazards, traits, spells, items, techniques and switches."""

from collections.abc import Iterator

from tracker.engine.views import Chart
from tracker.gurps.core.fight import Fight
from tracker.gurps.model import catalogue
from tracker.gurps.model.abilities.spells import what_it_does
from tracker.gurps.model.abilities.techniques import technique_ability
from tracker.gurps.model.sheet.character import Sheet, Skill
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.techniques import Technique, technique_rows
from tracker.gurps.model.wording import describe
from tracker.gurps.rules.hazards.ailments.form import Sort, summary
from tracker.gurps.rules.hazards.ailments.state import catalog
from tracker.gurps.views.reference_tables.charting import capital, chart

_HAZARDS: dict[Sort, tuple[str, str]] = {
    "poison": ("Poisons", "B437"),
    "drug": ("Drink and drugs", "B439"),
    "disease": ("Diseases", "B442"),
    "exposure": ("Surroundings", "B428"),
    "privation": ("Hunger, thirst and sleep", "B426"),
}


def conditions(fight: Fight) -> Iterator[Chart]:
    kinds = [kind for kind in catalogue.rows("condition").values() if not kind.switch or fight.is_on(kind.switch)]
    rows = sorted((capital(kind.name), describe(kind), kind.page) for kind in kinds)
    yield chart("Conditions", "B428", ("Condition", "Effect", "Page"), rows)


def hazards(fight: Fight) -> Iterator[Chart]:
    for sort, (title, page) in _HAZARDS.items():
        rows = (
            (each.name, " ".join(summary(each)), each.page) for each in catalog(fight).values() if each.sort == sort
        )
        yield chart(title, page, ("Hazard", "Course", "Page"), rows)


def traits(fight: Fight) -> Iterator[Chart]:
    rows = sorted((row.name, describe(row), row.page) for row in catalogue.rows("trait").values())
    note = "Any other trait stays on the sheet, for the GM to apply."
    yield chart("Automated traits", "B32", ("Trait", "Effect", "Page"), rows, note)


def spells(fight: Fight) -> Iterator[Chart]:
    listed = (row for row in catalogue.rows("spell").values() if isinstance(row, SpellRow))
    rows = sorted((row.name, capital(row.kind), what_it_does(row), row.page) for row in listed)
    yield chart("Spells", "B235", ("Spell", "Class", "Effect", "Page"), rows)


def items(fight: Fight) -> Iterator[Chart]:
    rows = sorted((row.name, describe(row, 1), row.page) for row in catalogue.rows("item").values())
    yield chart("Items", "B383", ("Item", "Effect", "Page"), rows)


def techniques(fight: Fight) -> Iterator[Chart]:
    known = (Technique(row, Skill(row.name, 0), "", frozenset()) for row in technique_rows().values())
    rows = {(each.listed.name, technique_ability(Sheet(), each).does, each.row.page) for each in known if each.row}
    yield chart("Techniques", "B229", ("Technique", "Effect", "Page"), sorted(rows))


def switches(fight: Fight) -> Iterator[Chart]:
    on = [switch for switch in fight.rulebook.switches.values() if fight.is_on(switch.id)]
    if on:
        rows = ((switch.label, switch.summary, switch.page) for switch in on)
        yield chart("Optional rules in play", "", ("Rule", "What it changes", "Page"), rows)
