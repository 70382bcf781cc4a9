"""How an attack comes at its target: from above, from behind, at speed, or past all defense (B103-107; Powers)."""

from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Refusal
from tracker.gurps.core.attack.landing import DAMAGE, DamagePhase
from tracker.gurps.core.attack.plan import (
    ATTACK_FIELDS,
    ATTACK_NOTES,
    ATTACK_REFUSALS,
    ATTACK_TARGET,
    POSITION,
    Attack,
    Position,
    Strike,
)
from tracker.gurps.core.capabilities import is_helpless
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, NO_DEFENSE, Defense
from tracker.gurps.core.defense.sequence import DEFENDED, Attempt, DefendedPhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.armor import corrodes
from tracker.gurps.core.turn.maneuvers import maneuver_of
from tracker.gurps.core.vitals import damage_with
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.rules.melee.disarming import damage_weapon
from tracker.gurps.rules.positions.stages import COVER
from tracker.gurps.rules.special_attacks.maledictions import range_penalty
from tracker.gurps.rules.unarmed.slams import charging_velocity

_LONG_DISTANCE = 3
"""The level of Malediction that has those penalties."""


@ATTACK_TARGET.hook(WeaponKind.MARKED)
def _fewer_penalties(fight: Fight, attack: Attack, tally: Tally) -> Tally:
    marks = attack.mode.use.marks
    if "overhead" in marks:
        tally = tally.without(ModifierId.TARGET_POSTURE, ModifierId.IN_THE_WAY)
    if "long range" in marks and not attack.is_melee:
        far = Modifier("Long range", range_penalty(_LONG_DISTANCE, attack.position.distance or 0), "B241")
        tally = tally.without(ModifierId.SPEED_AND_RANGE).plus([far])
    return tally


@COVER.hook(WeaponKind.MARKED, phase=Phase.LAST)
def _over_low_cover(fight: Fight, attack: Attack, cover: str) -> str:
    return "none" if "overhead" in attack.mode.use.marks and cover != "full" else cover


@POSITION.hook(WeaponKind.MARKED, phase=Phase.LAST)
def _from_behind(fight: Fight, attack: Attack, position: Position) -> Position:
    return position.__replace__(arc="back", side="") if "surprise attack" in attack.mode.use.marks else position


@NO_DEFENSE.hook(WeaponKind.MARKED)
def _no_defense(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if "no active defense" in strike.attack.mode.use.marks:
        yield Refusal("the attack allows none", "P101")


@DEFENSE_REFUSALS.hook(WeaponKind.MARKED, ("parry", "block"))
def _fewer_defenses(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    if f"no {defense.kind} against it" in defense.attack.mode.use.marks:
        yield Refusal(f"No {defense.kind} stops the {defense.attack.weapon.name}.", "B374")


@ATTACK_REFUSALS.hook(WeaponKind.MARKED)
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    marks, name, target = attack.mode.use.marks, attack.weapon.name, fight[attack.target]
    if "helpless victims only" in marks and not (is_helpless(fight, target.id) and target.status.posture in LYING):
        yield Refusal(f"{name} works only on someone who lies helpless.", "B374")
    if "prone victims only" in marks and target.status.posture not in LYING:
        yield Refusal(f"{name} works only on someone who is lying down.", "B551")
    if "all-out only" in marks and maneuver_of(fight, attack.who).name != "all-out attack":
        yield Refusal(f"{name} takes an All-Out Attack.", "B365")


@DEFENDED.hook(WeaponKind.MARKED, phase=DefendedPhase.BREAKAGE)
async def _harm_what_stops_it(fight: Fight, attempt: Attempt) -> Attempt:
    defense, attack = attempt.defense, attempt.defense.attack
    gear = defense.weapon
    if attempt.outcome.succeeded and "destructive parry" in attack.mode.use.marks and gear and not gear.limb:
        damage = damage_with(fight, attack.who, attack.mode)
        if damage.kind not in ("", "aff", "tox", "fat") and (damage.kind != "cor" or corrodes(gear.name)):
            await damage_weapon(fight, attack.who, defense.who, gear, damage)
    return attempt


def _speed(fight: Fight, attack: Attack) -> int:
    return attack.number("velocity", charging_velocity(fight, attack))


def _bonus(fight: Fight, attack: Attack) -> Dice | None:
    return next((dice for speed, dice in reversed(attack.mode.use.at_speed) if speed <= _speed(fight, attack)), None)


@ATTACK_FIELDS.hook(WeaponKind.MOMENTUM)
def _speed_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    yield Field("velocity", "Velocity", _speed(fight, attack), low=0, high=9999, tip="Yards a second, toward the foe.")


@ATTACK_REFUSALS.hook(WeaponKind.MOMENTUM)
def _too_slow(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if (speed := _speed(fight, attack)) < (least := attack.mode.use.least_speed):
        yield Refusal(f"This attack needs a velocity of {least}, and {fight[attack.who].name} has {speed}.", "B371")


@ATTACK_NOTES.hook(WeaponKind.MOMENTUM)
def _speed_note(fight: Fight, attack: Attack) -> Iterator[str]:
    if bonus := _bonus(fight, attack):
        yield f"At {_speed(fight, attack)} yards a second: +{bonus} damage."


@DAMAGE.hook(WeaponKind.MOMENTUM, phase=DamagePhase.MOMENTUM)
def _harder_at_speed(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    dice, bonus = damage.dice, _bonus(fight, strike.attack) or Dice(0)
    return damage.__replace__(dice=Dice(dice.count + bonus.count, dice.adds + bonus.adds, dice.multiplier))
