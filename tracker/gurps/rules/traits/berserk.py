"""Berserk (B124)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.arms import held_weapons
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.conditions import CONDITION_BEGAN, STUNS, Onset, afflict, has, is_out, lift
from tracker.gurps.core.exchange.sequence import RESOLVE, ResolvePhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase
from tracker.gurps.core.rolls.success import Outcome, success_roll
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared
from tracker.gurps.core.vitals import SLOWED_BY_WOUNDS
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.rules.recovery.aftermath import FIGHT_ENDED
from tracker.gurps.rules.traits.self_control import self_control_target

_RAGE = "berserk"
_ALLOWED = ("all-out attack", "move", "move and attack", "change posture", "ready")


async def _self_control(fight: Fight, who: Id, title: str) -> Outcome | None:
    def target() -> Tally:
        return self_control_target(fight, who, fight.features(who).source("berserk"))

    return await success_roll(fight, who, "self-control", target, title, "B124")


@INJURED.hook("berserk", phase=InjuryPhase.DISTRACTION, unless=NO_CHECKS.id)
async def _resist_rage_when_hurt(fight: Fight, injury: Injury) -> None:
    who, fighter = injury.victim, fight[injury.victim]
    if not fight.features(who).has("berserk") or has(fight, who, _RAGE) or is_out(fight, who):
        return
    lost = sum(wound.injury for wound in fighter.status.wounds if wound.second == injury.wound.second)
    if 4 * (lost - injury.wound.injury) <= max_hp(fighter.sheet) < 4 * lost:
        roll = await _self_control(fight, who, f"{fighter.name} tries not to go berserk")
        if roll and not roll.succeeded:
            await afflict(fight, who, _RAGE)


@CONDITION_BEGAN.hook("berserk (condition)")
async def _begin_or_end_rage(fight: Fight, onset: Onset) -> None:
    if onset.name == _RAGE:
        fight.update_turn(onset.who, lambda turn: turn.__replace__(shock=0))
        for stun in STUNS:
            await lift(fight, onset.who, stun)
    elif is_out(fight, onset.who):
        await lift(fight, onset.who, _RAGE)


@RESOLVE.hook("berserk (condition)", phase=ResolvePhase.MOVEMENT)
async def _after_a_kill(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    """Each foe downed allows a roll to snap out of it."""
    who, foe = strike.attack.who, strike.attack.target
    is_raging = has(fight, who, _RAGE) and not is_out(fight, foe)
    await usual(strike)
    if is_raging and is_out(fight, foe) and has(fight, who, _RAGE):
        roll = await _self_control(fight, who, f"{fight[who].name} may try to calm down")
        if roll and roll.succeeded:
            await lift(fight, who, _RAGE)


@FIGHT_ENDED.hook("berserk (condition)")
async def _calm_down(fight: Fight, _: None) -> None:
    for who in fight.encounter.order:
        await lift(fight, who, _RAGE)


@MANEUVER_REFUSALS.hook("berserk (condition)")
def _must_attack(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    who, maneuver = declared
    if maneuver.name in _ALLOWED or not has(fight, who, _RAGE):
        return
    if maneuver.name != "attack" or not any(mode.ranged for each in held_weapons(fight[who]) for mode in each.modes):
        yield Refusal(f"{fight[who].name} is berserk, and must make an All-Out Attack or close in.", "B124")


@SLOWED_BY_WOUNDS.hook("berserk (condition)")
def _full_move(fight: Fight, who: Id, slowed: bool) -> bool:
    return slowed and not has(fight, who, _RAGE)
