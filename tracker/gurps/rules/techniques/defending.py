"""Techniques for defending from the ground, for getting up, and for hurting what is parried."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Field
from tracker.engine.stages import Usual
from tracker.engine.views import Offer
from tracker.gurps.core.attack.landing import deal_damage
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.defense.options import DEFENSE_FIELDS, DEFENSE_MODIFIERS, NO_DEFENSE, Defense, Threat
from tracker.gurps.core.defense.parries import limb_used
from tracker.gurps.core.defense.sequence import DEFEND, DEFENDED, Attempt, DefendedPhase
from tracker.gurps.core.fight import TECHNIQUE, Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import Check, success_roll, target_for
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import encumbrance
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Weapon
from tracker.gurps.model.techniques import Technique, technique_for
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.postures import STANCES, take_posture

_GLANCING_BLOW = Damage(Dice(0, -4), "cr", "thr", relative=True)


class Guarded(Effect, frozen=True, tag="guarded low"):
    """The turn's roll to defend from a low posture has been made, or missed."""

    succeeded: bool


def _for_the_posture(fight: Fight, who: Id) -> Technique | None:
    stance = STANCES[fight[who].status.posture]
    return technique_for(fight[who].sheet, stance.penalty_id) if stance.defense < -1 else None


@DEFEND.hook(TECHNIQUE, phase=Phase.EARLY)
async def _roll_to_guard(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    who = strike.attack.target
    technique = _for_the_posture(fight, who)
    if technique and not fight[who].status.one(Guarded) and not NO_DEFENSE(fight, strike):
        roll = await roll_against(fight, who, "low guard", [technique.listed.name], "guards from the ground", "B231")
        fight.set_effect(who, Guarded(bool(roll and roll.succeeded), until=fight.until_next_turn(who)))
    return await usual(strike)


@DEFENSE_MODIFIERS.hook(Guarded)
def _guarding(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    status, technique = fight[defense.who].status, _for_the_posture(fight, defense.who)
    if technique and technique.row and (guarded := status.one(Guarded)) and guarded.succeeded:
        yield Modifier(technique.row.name, -1 - STANCES[status.posture].defense, technique.row.page)


def _can_spring_up(fight: Fight, who: Id) -> Technique | None:
    return technique_for(fight[who].sheet, "acrobatic stand") if fight[who].status.posture in LYING else None


@command(
    "Acrobatic Stand", "{who} springs up", turn_action=True, menu="Turn/Movement", offered=while_anyone(_can_spring_up)
)
async def acrobatic_stand(fight: Fight, who: Who) -> None:
    """From lying to standing in one maneuver, or as a step on a critical success. A failure only sits up."""
    if (technique := _can_spring_up(fight, who)) is None:
        raise BadInput(f"{fight[who].name} must be lying down, and have the technique Acrobatic Stand.")
    before = fight.turn(who)
    if not await take_maneuver(fight, who, "change posture"):
        return
    load = Modifier("Encumbrance", -encumbrance(fight, who), "MA65")
    roll = await roll_against(fight, who, "stand", [technique.listed.name], "springs up", "MA65", load, reactive=False)
    if roll and (roll.succeeded or not roll.critical):
        await take_posture(fight, who, "standing" if roll.succeeded else "sitting", "MA65")
    if roll and roll.succeeded and roll.critical:
        fight.update_turn(who, lambda turn: turn.__replace__(maneuver=before.maneuver, acted=before.acted))
        fight.set_turn_flag(who, "stepped")
        fight.set_turn_flag(who, "rose or knelt")


@TURN_OFFERS.hook(TECHNIQUE, LYING)
def _button(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    offer = Offer("Spring up", acrobatic_stand(who), acrobatic_stand.summary, timely=True)
    return [offer, *bar] if _can_spring_up(fight, who) and not fight.turn(who).acted else bar


@DEFENSE_FIELDS.hook(TECHNIQUE, "melee")
def _aggressive_field(fight: Fight, threat: Threat) -> Iterator[Field]:
    if technique_for(fight[threat.strike.attack.target].sheet, "aggressive parry"):
        tip = "A bare-handed parry that then strikes at the attacking limb."
        yield Field("aggressive", "Aggressive Parry", bool(threat.options.get("aggressive")), page="MA65", tip=tip)


def _aggressive(fight: Fight, defense: Defense) -> Technique | None:
    is_tried = defense.options.get("aggressive") and defense.kind == "parry" and defense.hand and defense.mode
    return technique_for(fight[defense.who].sheet, "aggressive parry", defense.skill) if is_tried else None


@DEFENSE_MODIFIERS.hook("aggressive")
def _harder_parry(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    """A sheet lists it as a Parry."""
    if technique := _aggressive(fight, defense):
        yield Modifier("Aggressive Parry", -(technique.listed.level < defense.base.parts[0].value), "MA65")


@DEFENDED.hook("aggressive", phase=DefendedPhase.LIMB)
async def _strike_what_was_parried(fight: Fight, attempt: Attempt) -> Attempt:
    defense, attack = attempt.defense, attempt.defense.attack
    if not (attempt.outcome.succeeded and defense.mode and _aggressive(fight, defense)):
        return attempt
    who, skill = defense.who, defense.mode.skill
    limb = limb_used(fight[attack.who], attack.weapon)
    level = Modifier(skill, mode_level(fight[who].sheet, defense.mode))

    def target() -> Tally:
        aim = Modifier(limb.name.capitalize(), limb.penalty, "B399")
        return target_for(fight, Check(who, "riposte", "DX", skill), level, [aim])

    if attack.weapon.limb or CLOSE in attack.mode.reach:
        roll = await success_roll(
            fight, who, "riposte", target, f"{fight[who].name} strikes at the {limb.name}", "MA65"
        )
        if roll and roll.succeeded:
            fist = Weapon("Aggressive Parry", (Mode(damage=_GLANCING_BLOW, skill=skill, reach=(CLOSE,)),), "hand")
            blow = Attack(who, attack.who, fist, fist.modes[0], limb.name)
            await deal_damage(fight, Strike(blow, roll.__replace__(critical=False)))
    return attempt
