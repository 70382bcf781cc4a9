"""Supernatural Durability, Unkillable and Fragile (Unnatural) (B89, B95, B137)."""

from fractions import Fraction

from tracker.engine.encounter import Id
from tracker.engine.stages import Usual
from tracker.gurps.core.conditions import afflict, has
from tracker.gurps.core.exchange.survival import DEATH_CHECKS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import CRIPPLING_THRESHOLD, Blow
from tracker.gurps.core.injury.wounds import Injury
from tracker.gurps.core.vitals import SLOWED_BY_WOUNDS, hp
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.rules.traits.banes import is_bane
from tracker.gurps.rules.traits.revival import Reforming


@DEATH_CHECKS.hook(("supernatural durability", "unkillable", "unnatural"))
async def _own_way_to_die(fight: Fight, injury: Injury, usual: Usual[Injury, None]) -> None:
    who, features = injury.victim, fight.features(injury.victim)
    left, full, durable = hp(fight[who]), max_hp(fight[who].sheet), features.has("supernatural durability")
    unkillable = features.level("unkillable")
    if unkillable and not is_bane(fight, injury.blow, "unkillable"):
        if left <= -10 * full and not has(fight, who, "dead"):
            await afflict(fight, who, "dead", page="B95")
            if unkillable > 1:
                fight.set_effect(who, Reforming())
    elif durable and injury.wound.injury >= 10 * full:
        await afflict(fight, who, "dead", page="B89")
    elif durable and not is_bane(fight, injury.blow, "supernatural durability"):
        return
    elif features.has("unnatural") and left <= -full:
        await afflict(fight, who, "dead", page="B137")
    elif (durable or unkillable) and left <= -full:
        await usual(injury.__replace__(hp_before=max(injury.hp_before, -(-left // full) * full + 1)))
    else:
        await usual(injury)


def _ignores_wounds(fight: Fight, who: Id) -> bool:
    return fight.features(who).has("supernatural durability") and hp(fight[who]) >= 0


@CRIPPLING_THRESHOLD.hook("supernatural durability")
def _no_crippling(fight: Fight, blow: Blow, threshold: Fraction | None) -> Fraction | None:
    return None if _ignores_wounds(fight, blow.victim) else threshold


@SLOWED_BY_WOUNDS.hook("supernatural durability")
def _full_move(fight: Fight, who: Id, slowed: bool) -> bool:
    return slowed and not _ignores_wounds(fight, who)
