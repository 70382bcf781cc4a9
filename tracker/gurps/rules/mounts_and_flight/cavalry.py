"""Attacking from the saddle, and defending in it (B397-398)."""

from collections.abc import Iterator

from tracker.board.arcs import sector
from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many, Who
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.views import Badge
from tracker.gurps.core import vitals
from tracker.gurps.core.arms import change_weapon
from tracker.gurps.core.attack.landing import BLOW, DAMAGE, HIT_LANDED, DamagePhase, Landed
from tracker.gurps.core.attack.plan import (
    ATTACK,
    ATTACK_FIELDS,
    ATTACK_MADE,
    ATTACK_MODIFIERS,
    ATTACK_NOTES,
    ATTACK_REFUSALS,
    RANDOM,
    Attack,
    AttackPhase,
    Strike,
    plan_attack,
)
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, DEFENSE_REFUSALS, Defense
from tracker.gurps.core.exchange.sequence import ROLLED, RolledPhase
from tracker.gurps.core.fight import RIDER, Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.rolls.success import best_target, margin_of
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.body import HEAD
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.rules.checks.any_roll import group_roll
from tracker.gurps.rules.maneuvers.aim import AIMED, Aim
from tracker.gurps.rules.mounts_and_flight.riding import anyone_rides
from tracker.gurps.rules.mounts_and_flight.saddle import riders_of, riding_skill, steed
from tracker.gurps.rules.positions.levels import bearer
from tracker.gurps.rules.positions.stages import MOVE_ENDED

CHARGING = 7
"""The closing velocity that spoils the aim and adds to the damage."""
BLUNT_LANCE_LIMIT = 15

_TRICKS = {"none": ("None", 0), "turn": ("Turn in the saddle", -4), "hang": ("Hang on the far side", -6)}


class Panicked(Effect, frozen=True, tag="panicked"):
    shown = Badge("Panicked", "warning", "Must run from the charge (B397)", public=True)


def _is_couched(fight: Fight, attack: Attack) -> bool:
    mount = fight[attack.who].carrier
    is_lance = attack.mode.skill.lower() == "lance" or "lance" in attack.weapon.name.lower().split()
    return mount is not None and attack.is_melee and is_lance and steed(fight, mount).tack == "stirrups"


def _mount_speed(fight: Fight, attack: Attack) -> int:
    return attack.number("mount speed", fight.turn(bearer(fight, attack.who)).moved)


def _closing(fight: Fight, attack: Attack) -> int:
    """Another rider's speed adds head-on, and is taken off from behind."""
    foe = bearer(fight, attack.target)
    theirs = fight.turn(foe).moved if riders_of(fight, foe) else 0
    return abs(_mount_speed(fight, attack) + theirs * {"front": 1, "side": 0, "back": -1}[attack.position.arc])


def _is_charging(fight: Fight, attack: Attack) -> bool:
    """A couched lance has its own rule for speed."""
    is_mounted = fight[attack.who].carrier is not None
    return is_mounted and attack.is_melee and not _is_couched(fight, attack) and _closing(fight, attack) >= CHARGING


def _trick(fight: Fight, attack: Attack) -> str:
    here, there = fight[attack.who].place, fight[attack.target].place
    usual = "turn" if here and there and sector(here, there.hex) == "behind" else "none"
    trick = str(attack.options.get("trick", usual))
    return usual if trick == "none" else trick


@ATTACK_FIELDS.hook(RIDER)
def _fields(fight: Fight, attack: Attack) -> Iterator[Field]:
    if fight[attack.who].carrier is None:
        return
    if attack.is_melee:
        speed, tip = _mount_speed(fight, attack), "Yards that the mount moved on its last turn."
        yield Field(
            "mount speed", "Mount's speed", speed, low=0, high=999, folded=attack.position.on_map, page="B397", tip=tip
        )
    else:
        tricks = tuple(Option(key, label, str(penalty or "")) for key, (label, penalty) in _TRICKS.items())
        yield Field("trick", "Trick", _trick(fight, attack), tricks, folded=True, page="B397")


@ATTACK_MODIFIERS.hook(RIDER)
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    rider = fight[attack.who]
    if rider.carrier is None:
        return
    riding = riding_skill(rider.sheet).value
    shortfall = min(0, riding - mode_level(rider.sheet, attack.mode))
    yield Modifier(f"Riding is only {riding}", shortfall, "B397", ModifierId.RIDING_CAP)
    yield Modifier(
        "The mount has attacked", -2 * bool(fight.turn(rider.carrier).attacks), "B397", ModifierId.MOVING_MOUNT
    )
    yield Modifier("Loose saddle", -3 * steed(fight, rider.carrier).loose, "B397")
    yield Modifier("At speed", -_is_charging(fight, attack), "B397", ModifierId.MOVING_MOUNT)
    if not attack.is_melee:
        yield Modifier(*_TRICKS[_trick(fight, attack)], "B397")


def _lance_dice(fight: Fight, attack: Attack) -> int:
    if not _is_couched(fight, attack):
        return 0
    return min(1000, fight[bearer(fight, attack.who)].sheet.st * _mount_speed(fight, attack) // 100)


@DAMAGE.hook(RIDER, "melee", phase=DamagePhase.MOMENTUM)
def _damage(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    if dice := _lance_dice(fight, strike.attack):
        return damage.__replace__(dice=Dice(dice, 3))
    return damage.__replace__(dice=damage.dice.plus(1)) if _is_charging(fight, strike.attack) else damage


@ATTACK_NOTES.hook(RIDER, "melee")
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    if dice := _lance_dice(fight, attack):
        yield f"Couched, at {_mount_speed(fight, attack)} yards a second: {Dice(dice, 3)} (B397)."
    elif _is_charging(fight, attack):
        yield f"Closing at {_closing(fight, attack)} yards a second: +1 damage (B397)."


@BLOW.hook(RIDER, "melee")
def _blunt_lance_limit(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    if blow.basic <= BLUNT_LANCE_LIMIT or blow.damage.kind != "cr" or not _is_couched(fight, strike.attack):
        return blow
    remarks = (*blow.remarks, "a blunt lance does 15 at most, B397")
    return blow.__replace__(basic=BLUNT_LANCE_LIMIT, tags=blow.tags | {"snaps the lance"}, remarks=remarks)


@HIT_LANDED.hook("snaps the lance")
async def _snap_the_lance(fight: Fight, landed: Landed) -> None:
    if "snaps the lance" in landed.blow.tags:
        attack = landed.strike.attack
        change_weapon(fight, attack.who, attack.weapon, lambda state: state.__replace__(broken=True))
        fight.log_public(fight[attack.who], f"'s {attack.weapon.name} snaps.", page="B397", tone="warning")


def _is_jolted(fight: Fight, who: Id) -> bool:
    mount = fight[who].carrier
    return mount is not None and fight.turn(mount).moved > vitals.step(fight, mount)


@ATTACK.hook(RIDER, "ranged")
def _no_scope(fight: Fight, _: None, attack: Attack) -> Attack:
    ranged = attack.mode.ranged
    if ranged is None or not ranged.scope or not _is_jolted(fight, attack.who):
        return attack
    return attack.__replace__(mode=attack.mode.__replace__(ranged=ranged.__replace__(scope=0)))


@AIMED.hook(RIDER, Aim)
@MOVE_ENDED.hook(RIDER, Aim)
async def _shake_the_aim(fight: Fight, who: Id) -> None:
    """On a mount that moves more than a step, an Aim never counts for more than one second."""
    for rider in (who, *riders_of(fight, who)):
        aim = fight[rider].status.one(Aim)
        if aim and aim.seconds > 1 and _is_jolted(fight, rider):
            fight.set_effect(rider, aim.__replace__(seconds=1))
            fight.log_gm(f"{fight[rider].name} gains nothing by a longer Aim on a moving mount.", "B397")


@ATTACK_MADE.hook(RIDER, "ranged")
async def _mark_the_trick(fight: Fight, attack: Attack) -> None:
    if fight[attack.who].carrier is not None and not attack.is_melee and (trick := _trick(fight, attack)) != "none":
        fight.set_turn_flag(attack.who, "hanging off the saddle" if trick == "hang" else "turned in the saddle")


def _is_hanging(fight: Fight, who: Id) -> bool:
    return fight[who].carrier is not None and "hanging off the saddle" in fight.turn(who).marks


@ATTACK.hook("hanging off the saddle", phase=AttackPhase.WITHIN_REACH)
def _aim_at_the_foot(fight: Fight, _: None, attack: Attack) -> Attack:
    """An attack that names no location goes for the foot."""
    if attack.location not in ("torso", RANDOM) or attack.called or not _is_hanging(fight, attack.target):
        return attack
    feet = fight[attack.target].sheet.body.of_kind("foot")
    return attack.__replace__(location=feet[0].name) if feet else attack


@ATTACK_REFUSALS.hook("hanging off the saddle")
def _behind_the_mount(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if _is_hanging(fight, attack.target) and not attack.called:
        target = fight[attack.target]
        if target.sheet.body.location(attack.location).kind not in (*HEAD, "foot", "hand"):
            yield Refusal(f"{target.name} hangs behind the mount: only a foot, a hand and the head show.", "B397")


@ROLLED.hook(RIDER, phase=RolledPhase.WRONG_TARGET)
async def _near_miss_hits_mount_or_rider(fight: Fight, strike: Strike) -> Strike:
    """A miss by 1 at a rider hits the mount, and the other way about; by up to 4 at one who hangs behind it."""
    attack, outcome, ranged = strike.attack, strike.outcome, strike.attack.mode.ranged
    if outcome.succeeded or outcome.critical or (outcome.total or 0) >= 17 or "special" in attack.weapon.tags:
        return strike
    mount = fight[attack.target].carrier
    other = mount if mount is not None else next(iter(riders_of(fight, attack.target)), None)
    if other is None or other == attack.who or (ranged and (ranged.radius or ranged.cone)):
        return strike
    if await margin_of(fight, outcome) < (-4 if _is_hanging(fight, attack.target) else -1):
        return strike
    fight.log_public(
        "It just misses ", fight[attack.target], ", and goes for ", fight[other], ".", page="B398", tone="warning"
    )
    turned = plan_attack(
        fight, attack.who, other, attack.weapon, attack.mode, options={**attack.options, "chinks": False}
    )
    return strike.__replace__(attack=turned, outcome=outcome.__replace__(succeeded=True, margin=0), hits=1)


@DEFENSE_MODIFIERS.hook(RIDER)
def _on_defense(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if fight[defense.who].carrier is not None:
        riding = riding_skill(fight[defense.who].sheet).value
        yield Modifier(f"Riding is only {riding}", min(0, riding - 12), "B398")


@DEFENSE_REFUSALS.hook(RIDER)
def _defense_limits(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    fighter = fight[defense.who]
    if fighter.carrier is not None and defense.options.get("drop"):
        yield Refusal("A rider cannot drop prone.", "B396")
    elif defense.kind != "dodge" and fighter.sheet.length > 1 and riders_of(fight, defense.who):
        yield Refusal("A mount can only dodge.", "B397")


@command(
    "Face a cavalry charge", "{who} faces|face the charge of {rider}", menu="Combatant/Riding", offered=anyone_rides
)
async def face_charge(fight: Fight, who: Many, rider: Who) -> None:
    """NPCs who are not used to cavalry roll Will, or must run on their next turn."""
    size = fight[bearer(fight, rider)].sheet.sm

    def target(each: Id) -> Tally | None:
        sheet = fight[each].sheet
        return None if sheet.sm >= size or is_out(fight, each) else best_target(fight, each, "panic", ["Will"])

    fight.log_public(fight[rider], " charges.", page="B397")
    for outcome in await group_roll(fight, who, "panic", target, "B397"):
        if not outcome.succeeded:
            fight.set_effect(outcome.who, Panicked(until=fight.through_next_turn(outcome.who)))
            fight.log_public(fight[outcome.who], " panics, and must run.", page="B397", tone="warning")


@MANEUVER_REFUSALS.hook(Panicked)
def _must_run(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    if declared.maneuver.name != "move" and fight[declared.who].status.one(Panicked):
        yield Refusal(f"{fight[declared.who].name} has panicked, and must run.", "B397")
