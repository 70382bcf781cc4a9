"""The encumbrance of one who has given, dropped or taken something (B17)."""

from tracker.engine.encounter import Id
from tracker.gurps.core.fight import SHEET_REPLACED, Fight
from tracker.gurps.core.load import Load, pounds_on
from tracker.gurps.core.vitals import ENCUMBRANCE
from tracker.gurps.rules.hazards.gravity import LOAD_LIMITS, gravity, lifting_limit


@ENCUMBRANCE.hook(Load)
def _encumbrance(fight: Fight, who: Id, level: int) -> int:
    """Sheets do not weigh armor. So one with armor, or with less than its level, began in the middle of that level."""
    fighter, load, lift = fight[who], fight[who].status.one(Load), lifting_limit(fight, who)
    if load is None:
        return level
    usual = min(4, max(0, fighter.sheet.encumbrance))
    low, high = (LOAD_LIMITS[usual - 1] if usual else 0) * lift, LOAD_LIMITS[usual] * lift
    is_all_listed = load.listed >= low and all(layer.natural for layer in fighter.sheet.armor)
    before = load.listed if is_all_listed else max(load.listed, (low + high) / 2)

    def level_of(pounds: float) -> int:
        return sum(round(pounds * gravity(fight), 3) > limit * lift for limit in LOAD_LIMITS[:-1])

    return level + level_of(before + pounds_on(fighter) - load.listed) - level_of(before)


@SHEET_REPLACED.hook(Load)
async def _as_the_gm_says(fight: Fight, who: Id) -> None:
    """A sheet whose encumbrance has been edited is taken at its word."""
    original = fight[who].original
    if original is not None and original.encumbrance != fight[who].sheet.encumbrance:
        fight.end_effect(who, Load)
