"""How a GURPS sheet is merged with a newer one, and how an edit is taken back out of it."""

from tracker.engine import sheets
from tracker.engine.merging import Merged, merge
from tracker.engine.rulebook import rules_of
from tracker.engine.sheets import SheetRules
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.status import Status
from tracker.gurps.rules.campaign.editing import checked, followed, replace_sheet, revise
from tracker.gurps.rules.campaign.loadout import with_loadout_of

_ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")
_LOADOUT = ("held", "stowed")


def _with_attributes_of(other: Sheet, sheet: Sheet) -> Sheet:
    return sheet.__replace__(**{name: getattr(other, name) for name in _ATTRIBUTES})


def merge_sheets(original: Sheet, mine: Sheet, newer: Sheet, sure: bool = True) -> Merged:
    """Skills and damage follow an attribute that the GM has edited, even those that are new on the sheet."""
    merged = merge(original, mine, newer, sure, unlisted=_LOADOUT)
    if _with_attributes_of(merged.sheet, newer) != newer:
        original, levelled, newer = (
            _with_attributes_of(each, followed(each, _with_attributes_of(merged.sheet, each)))
            for each in (original, mine, newer)
        )
        merged = merge(original, levelled, newer, sure, unlisted=_LOADOUT)
    return merged._replace(sheet=with_loadout_of(mine, merged.sheet))


def without_edit(original: Sheet, mine: Sheet, part: str) -> Sheet:
    """What follows from that part goes back with it."""
    if part not in (each.part for each in merge(original, mine, original, unlisted=_LOADOUT).differences):
        return mine
    if part.lower() not in _ATTRIBUTES:
        levelled = followed(original, _with_attributes_of(mine, original))
        original = _with_attributes_of(original, levelled)
    reverted = merge(original, mine, original, dropping=part, unlisted=_LOADOUT).sheet
    # `followed` moves only the very entries that were left alone.
    skills = {each: each for each in mine.skills}
    weapons = {each.name: each for each in mine.weapons}
    reverted = reverted.__replace__(
        skills=tuple(skills.get(each, each) for each in reverted.skills),
        weapons=tuple(weapons[each.name] if weapons.get(each.name) == each else each for each in reverted.weapons),
    )
    return with_loadout_of(mine, followed(mine, reverted))


def _hurt(sheet: Sheet, status: Status, injury: int, fatigue: int) -> Status:
    return status.__replace__(injury=injury, fatigue=fatigue)


RULES = (SheetRules(checked, _hurt, replace_sheet.run, merge_sheets, without_edit, revise=revise), *rules_of(sheets))
