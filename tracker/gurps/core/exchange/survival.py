"""Staying conscious and staying alive (B419, B423)."""

from functools import partial

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many
from tracker.engine.questions import Field, Roll
from tracker.engine.stages import Event, Step, Usual
from tracker.gurps.core.capabilities import is_helpless
from tracker.gurps.core.conditions import afflict, has, is_out
from tracker.gurps.core.defense.options import Defense
from tracker.gurps.core.defense.sequence import TRY_DEFENSE, Attempt, DefensePhase
from tracker.gurps.core.fight import NO_HP, Fight
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase, injure
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import Outcome, best_target, margin_of, settle, success_card, success_roll
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.core.turn.maneuvers import DO_NOTHING, MANEUVER_TAKEN, Declared, set_maneuver
from tracker.gurps.core.turn.sequence import TURN_BEGAN
from tracker.gurps.core.vitals import hp
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_hp

DEATH_CHECKS: Step[Injury, None] = Step("whether an injury kills")
SURVIVED: Event[Outcome] = Event("a roll against death has succeeded")
FAILED_TO_SURVIVE: Step[Outcome, None] = Step("what a failed roll against death does")


class Steady(Effect, frozen=True, tag="steady"):
    """Come round at 0 HP or less, and spared the roll to stay conscious until hurt again (B423)."""


@INJURED.hook((NO_HP, Steady), phase=InjuryPhase.DEATH)
async def face_death(fight: Fight, injury: Injury) -> None:
    fight.end_effect(injury.victim, Steady)
    if hp(fight[injury.victim]) < 0:
        await DEATH_CHECKS(fight, injury, _roll_or_die)


async def _roll_or_die(fight: Fight, injury: Injury) -> None:
    """A roll at each multiple of HP below zero that was passed, and none at −5×HP."""
    who = injury.victim
    full, now = max_hp(fight[who].sheet), hp(fight[who])
    if now <= -5 * full:
        await afflict(fight, who, "dead", page="B419")
        if now <= -10 * full < injury.hp_before:
            fight.log_public(fight[who], "'s body is destroyed.", page="B419", tone="bad")
    elif not fight.is_on(NO_CHECKS.id):
        for multiple in range(1, 5):
            if now <= -multiple * full < injury.hp_before:
                await death_check(fight, who, -multiple * full)


async def death_check(fight: Fight, who: Id, threshold: int) -> None:
    def is_due() -> bool:
        return not has(fight, who, "dead") and hp(fight[who]) <= threshold

    roll = await roll_against(fight, who, "death", ["HT"], f"faces death at {threshold} HP", "B419", only_if=is_due)
    if roll and not roll.succeeded:
        await FAILED_TO_SURVIVE(fight, roll, _die_or_linger)
    elif roll:
        await SURVIVED(fight, roll)


async def _die_or_linger(fight: Fight, roll: Outcome) -> None:
    """A first failure by 1 or 2 is a mortal wound (B423)."""
    lingers = not has(fight, roll.who, "mortally wounded") and not roll.critical and await margin_of(fight, roll) >= -2
    await afflict(fight, roll.who, "mortally wounded" if lingers else "dead")


@command("Kill outright", "kill {who}", menu="Combatant/Health")
async def kill(fight: Fight, who: Many) -> None:
    """Finish off the helpless without a roll: they drop to −5×HP (B423)."""
    for each in who:
        if not is_helpless(fight, each):
            await fight.refuse(f"{fight[each].name} is not helpless, so the attack should be played out.", "B423")
        await afflict(fight, each, "dead", page="B423")
        await injure(fight, each, hp(fight[each]) + 5 * max_hp(fight[each].sheet), "a killing stroke", gradual=True)


@TURN_BEGAN.hook(NO_HP, unless=NO_CHECKS.id)
async def _at_turn_start(fight: Fight, who: Id) -> None:
    """At 0 HP or less, a fighter rolls on each turn in which they act or defend."""
    if hp(fight[who]) <= 0 and not fight[who].status.one(Steady) and not fight.features(who).has("never fades"):
        is_due_now = fight.turn(who).maneuver != DO_NOTHING.name
        if is_due_now and fight.random:
            await _pass_out_unless(
                fight, await success_roll(fight, who, "consciousness", partial(_to_stay_conscious, fight, who))
            )
            return
        fight.set_turn_flag(who, "must roll to stay conscious")
        if is_due_now:
            await _stay_conscious(fight, who, may_rest=True)


def _to_stay_conscious(fight: Fight, who: Id) -> Tally | None:
    fighter = fight[who]
    if hp(fighter) > 0 or is_out(fight, who):
        return None
    depth = Modifier("Multiples of HP below zero", -(-hp(fighter) // max_hp(fighter.sheet)), "B419")
    return best_target(fight, who, "consciousness", ["HT"], [depth])


async def _pass_out_unless(fight: Fight, roll: Outcome | None) -> None:
    if roll and not roll.succeeded:
        await afflict(fight, roll.who, "unconscious", page="B419")


@MANEUVER_TAKEN.hook("must roll to stay conscious")
async def _before_maneuver(fight: Fight, declared: Declared) -> None:
    if declared.maneuver != DO_NOTHING:
        await _stay_conscious(fight, declared.who)


@TRY_DEFENSE.hook("must roll to stay conscious", phase=DefensePhase.COST)
async def _before_defense(fight: Fight, defense: Defense, usual: Usual[Defense, Attempt | None]) -> Attempt | None:
    await _stay_conscious(fight, defense.who)
    return None if is_out(fight, defense.who) else await usual(defense)


async def _stay_conscious(fight: Fight, who: Id, may_rest: bool = False) -> None:
    settings: Settings = {}

    def card() -> Roll | None:
        fighter = fight[who]
        if "must roll to stay conscious" not in fighter.status.turn.marks or settings.get("do nothing"):
            return None
        target = _to_stay_conscious(fight, who)
        roll = success_card(fight, who, "consciousness", target, f"{fighter.name} fights to stay conscious", "B419")
        rest = Field("do nothing", "Do Nothing instead", False, page="B419", tip="No roll, unless they defend.")
        return roll and roll.__replace__(fields=(rest,) if may_rest else ())

    if "must roll to stay conscious" not in fight.turn(who).marks:
        return
    answer = await fight.roll(card, settings)
    if settings.get("do nothing"):
        set_maneuver(fight, who, DO_NOTHING)
        fight.log_public(fight[who], " keeps still.", page="B419")
        return
    fight.clear_turn_flag(who, "must roll to stay conscious")
    await _pass_out_unless(fight, answer and await settle(fight, *answer))
