"""What becomes of a combatant's weapons and wounds when they take a whole sheet from the library."""

from tracker.engine import sheets
from tracker.engine.encounter import Id
from tracker.engine.rulebook import rules_of
from tracker.engine.sheets import SheetRules
from tracker.scifi20.core.editing import checked, put_sheet
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.person import Person, Thing
from tracker.scifi20.model.sheets import Sheet
from tracker.scifi20.model.status import Status
from tracker.scifi20.rules.campaign.entries import follow_names


def _arms(sheet: Sheet) -> list[str]:
    return [each.name for each in (*getattr(sheet, "weapons", ()), *getattr(sheet, "mounts", ()))]


async def _take(fight: Fight, who: Id, sheet: Sheet) -> None:
    follow_names(fight, who, dict.fromkeys({*_arms(fight[who].sheet)} - {*_arms(checked(sheet))}))
    await put_sheet(fight, who, sheet)


async def _revise(fight: Fight, who: Id, sheet: Sheet) -> None:
    """A weapon or mount that has only been renamed keeps its shots, its damage and its gunner."""
    old, new = _arms(fight[who].sheet), _arms(sheet)
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    follow_names(fight, who, {was: now for was, now in pairs if was not in new and now not in old})
    await _take(fight, who, sheet)


def _hurt(sheet: Sheet, status: Status, injury: int, fatigue: int) -> Status:
    """Injury is Lifeblood or SI, and fatigue is Stamina."""
    if isinstance(sheet, Person):
        return status.__replace__(lifeblood_lost=injury, stamina_lost=fatigue)
    return status.__replace__(si_lost=injury)


RULES = (
    SheetRules(checked, _hurt, _take, is_neutral=lambda sheet: isinstance(sheet, Thing), revise=_revise),
    *rules_of(sheets),
)
