"""What a fighter can use, and the stages of a use."""

from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.stages import Gather, Step
from tracker.gurps.core.arms import gear_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import Source, rows, spell_row, trait_sources
from tracker.gurps.model.features import Action, CatalogueRow, Grant, LeftToGM
from tracker.gurps.model.item_names import inscribed, item_row
from tracker.gurps.model.items import is_consumable
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.status import traits_of

_UNKNOWN = (Action(maneuver="ready", seconds=2, on="anyone", yards=1), LeftToGM("what it does"))


class Usable(NamedTuple):
    name: str
    """As on the sheet."""
    source: Source
    action: Action
    is_item: bool = False

    @property
    def page(self) -> str:
        return self.source.row.page

    @property
    def effect(self) -> CatalogueRow | None:
        row = self.source.row
        if self.action.then:
            return CatalogueRow(
                row.name, row.page, self.action.then, threats=row.threats, tone=row.tone, lasts=row.lasts
            )
        return rows("effect").get(self.action.effect.lower())

    def says(self, *words: str) -> bool:
        """Whether anything in the trait's brackets begins with one of these."""
        return any(detail.lower().startswith(words) for detail in self.source.details)


class Usage(NamedTuple):
    who: Id
    usable: Usable
    subjects: tuple[Id, ...]
    margin: int = 0
    """Of the user's success or victory, once it is rolled."""

    @property
    def owners(self) -> Owners:
        return frozenset((Action(rule=self.usable.action.rule),))


SUBJECTS: Step[Usage, tuple[Id, ...]] = Step("whom a use is for, when nobody is named")
USE_REFUSALS: Gather[Usage, Refusal] = Gather("what forbids a use")
USE: Step[Usage, None] = Step("a use, from its first second")
USE_MODIFIERS: Gather[Usage, Modifier] = Gather("modifiers to the user's roll")
ATTEMPT: Step[Usage, None] = Step("the rolls of a use whose time and cost are spent")
WORKS: Step[Usage, None] = Step("a use has succeeded, and reaches its one subject")


def _actions(name: str, source: Source, is_item: bool = False) -> list[Usable]:
    return [Usable(name, source, each, is_item) for each in source.row.features if type(each) is Action]


def _row_of(gear: Gear) -> CatalogueRow | None:
    if row := gear.row:
        return row
    if (written := inscribed(gear.name)) and (spell := spell_row(written.spell)):
        return CatalogueRow(gear.name, spell.page, (Action(rule="scroll", on="anyone"),))
    return CatalogueRow(gear.name, "B383", _UNKNOWN) if is_consumable(gear) else None


def _with_granted(sources: tuple[Source, ...]) -> list[Source]:
    granted = ((each, source) for source in sources for each in source.row.features if type(each) is Grant)
    return [*sources, *(other for each, source in granted for other in trait_sources(each.trait, source.level))]


def usables(fight: Fight, who: Id) -> dict[str, Usable]:
    """By name. Two traits of one name are told apart by the first thing in their brackets, or by a number."""
    fighter, found = fight[who], dict[str, Usable]()
    for trait in traits_of(fighter) if fight.features(who).all(Action) else ():
        for usable in (each for source in _with_granted(trait.sources()) for each in _actions(trait.name, source)):
            names = (
                trait.name,
                *(f"{trait.name} ({each})" for each in trait.details[:1]),
                f"{trait.name} {len(found) + 1}",
            )
            name = next((each for each in names if each not in found), names[-1])
            found[name] = usable._replace(name=name)
    carried = [(each.name, _row_of(each)) for each in fighter.sheet.gear]
    for name, row in (*carried, *((each.name, item_row(each.name)) for each in gear_of(fighter))):
        for usable in _actions(name, Source(row), is_item=True) if row else ():
            found.setdefault(name, usable)
    return found
