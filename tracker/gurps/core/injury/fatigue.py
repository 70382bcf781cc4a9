"""Losing and regaining FP (B426)."""

from fractions import Fraction

from tracker.engine.encounter import Id
from tracker.engine.log_events import About
from tracker.engine.stages import Event, Refine, Usual
from tracker.gurps.core.conditions import afflict, is_out, lift
from tracker.gurps.core.fight import NO_FP, Fight
from tracker.gurps.core.injury.wounds import APPLY_HARM, Impact, injure
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.core.turn.maneuvers import DO_NOTHING, MANEUVER_TAKEN, Declared
from tracker.gurps.core.vitals import fp, is_tired, tired_effect
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.model.status import full_fp

FATIGUE_COST: Refine[Id, Fraction] = Refine("FP lost to exertion")
REFRESHED: Event[Id] = Event("FP have been restored")

SPENT = 1
"""The level of an unconsciousness that lasts until FP are above 0."""


class HalfSpent(Effect, frozen=True, tag="half spent"):
    """Half an FP that is owed by someone who tires at half the rate."""


def _exertion(fight: Fight, who: Id, amount: int) -> int:
    cost = FATIGUE_COST(fight, who, amount * Fraction(fight.features(who).times("fatigue")))
    if cost.denominator == 1:
        return int(cost)
    if fight[who].status.one(HalfSpent):
        fight.end_effect(who, HalfSpent)
        return int(cost) + 1
    fight.add_effect(who, HalfSpent())
    return int(cost)


async def lose_fp(
    fight: Fight, who: Id, amount: int, cause: str = "", page: str = "B426", exertion: bool = False
) -> None:
    """Below 0 each FP costs a HP as well, and at −FP the fighter passes out."""
    before, full = fight[who], full_fp(fight[who])
    is_tireless = not full or fight.features(who).has("no fatigue")
    if is_tireless or amount <= 0 or not (amount := _exertion(fight, who, amount) if exertion else amount):
        return
    fight.update_status(who, lambda status: status.__replace__(fatigue=min(2 * full, status.fatigue + amount)))
    fight.log_gm(f"{before.name}: FP {fp(before)} to {fp(fight[who])}{cause and ', ' + cause}.", page, "warning")
    if is_tired(fight[who]) and not is_tired(before) and fp(fight[who]) > -full:
        words, where = tired_effect(fight, who)
        fight.log_public(
            before, f" is very tired: {words}.", page=where, tone="warning", event=About(brief="very tired")
        )
    if fp(fight[who]) <= -full:
        await afflict(fight, who, "unconscious", level=SPENT, page="B426")
    await injure(fight, who, amount - max(0, fp(before)), "exhaustion", gradual=True)


async def regain_fp(fight: Fight, who: Id, amount: int, page: str = "", logged: bool = True) -> None:
    before = fight[who]
    fight.update_status(who, lambda status: status.__replace__(fatigue=max(0, status.fatigue - amount)))
    if logged:
        fight.log_gm(f"{before.name}: FP {fp(before)} to {fp(fight[who])}.", page, "good")
    if fp(fight[who]) > 0:
        await lift(fight, who, "collapsed")
    await REFRESHED(fight, who)


@APPLY_HARM.hook("fat")
async def _fatigue_damage(fight: Fight, impact: Impact, usual: Usual[Impact, None]) -> None:
    if impact.blow.damage.kind == "fat":
        await lose_fp(fight, impact.blow.victim, impact.harm.injury, impact.blow.source)
    else:
        await usual(impact)


@MANEUVER_TAKEN.hook(NO_FP, unless=NO_CHECKS.id)
async def _will_to_act(fight: Fight, declared: Declared) -> None:
    """At 0 FP or less, any maneuver but Do Nothing takes a Will roll."""
    who = declared.who
    is_spent = max_fp(fight[who].sheet) > 0 and fp(fight[who]) <= 0
    if not is_spent or declared.maneuver == DO_NOTHING or is_out(fight, who) or "willed on" in fight.turn(who).marks:
        return
    fight.set_turn_flag(who, "willed on")
    roll = await roll_against(fight, who, "exhaustion", ["Will"], "is exhausted, and needs Will to act", "B426")
    if roll and not roll.succeeded:
        await afflict(fight, who, "collapsed")
        if roll.critical:
            await _strain_heart(fight, who)


async def _strain_heart(fight: Fight, who: Id) -> None:
    roll = await roll_against(fight, who, "heart", ["HT"], "risks a heart attack", "B426")
    if roll and not roll.succeeded:
        await afflict(fight, who, "in cardiac arrest")
