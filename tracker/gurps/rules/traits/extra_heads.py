"""Wounds to one head among several (B54)."""

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.views import Badge
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import INJURY, Blow, Harm
from tracker.gurps.core.injury.knockdown import KNOCKDOWN_PENALTY
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.body import HEAD
from tracker.gurps.model.sheet.scores import max_hp


class HeadsLost(Effect, frozen=True, tag="heads lost"):
    heads: int
    shown = Badge("Heads lost: {heads}", "bad", "Take this off when they grow back (B54)", public=True)


def _lost(fight: Fight, who: Id) -> int:
    lost = fight[who].status.one(HeadsLost)
    return lost.heads if lost else 0


def _most_injury(fight: Fight, who: Id, location: str) -> int | None:
    """None if the wound is elsewhere, or to the last head."""
    sheet, extra = fight[who].sheet, fight.features(who).level("extra heads")
    is_spare = extra > _lost(fight, who) and sheet.body.location(location).kind in (*HEAD, "neck")
    return max(1, 2 * max_hp(sheet) // (extra + 1)) if is_spare else None


@INJURY.hook("extra heads", phase=Phase.LATE)
def _one_head_only(fight: Fight, blow: Blow, harm: Harm) -> Harm:
    most = _most_injury(fight, blow.victim, blow.location)
    if most is None or harm.injury <= most:
        return harm
    return harm.__replace__(injury=most, remarks=(*harm.remarks, f"one head takes {most} at most, B54"))


@KNOCKDOWN_PENALTY.hook("extra heads")
def _the_others_go_on(fight: Fight, injury: Injury, penalty: int | None) -> int | None:
    if penalty is None or _most_injury(fight, injury.victim, injury.wound.location) is None:
        return penalty
    return 0 if injury.wound.major else None


@INJURED.hook("extra heads", phase=InjuryPhase.DISTRACTION)
async def _lose_a_head(fight: Fight, injury: Injury) -> None:
    who, most = injury.victim, _most_injury(fight, injury.victim, injury.wound.location)
    if most is not None and injury.wound.injury >= most:
        fight.set_effect(who, HeadsLost(_lost(fight, who) + 1))
        fight.log_public(fight[who], " loses a head.", page="B54", tone="warning")
