"""Aiming at a part of the body (B398-399, B552)."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Refine
from tracker.gurps.core.arms import shield_of, side_of, state_of
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, ATTACK_REFUSALS, RANDOM, Attack, Strike
from tracker.gurps.core.exchange.sequence import ROLLED, RolledPhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import EFFECTIVE_DR, Blow, is_tight_beam
from tracker.gurps.core.rolls.success import margin_of
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.damage import PIERCING
from tracker.gurps.model.status import worn_armor

LOCATION_PENALTY: Refine[Attack, int] = Refine("the penalty for the hit location")

AIMING: Refine[Attack, Modifier] = Refine("the modifier for the hit location or chink, as the card shows it")
CAN_TARGET: Refine[Attack, bool] = Refine("whether this kind of attack can go for an eye or the vitals")
FORGIVES_A_MISS: Refine[Attack, bool] = Refine("whether a miss by 1 hits the torso")

_NEAR_THE_TORSO = ("eye", "skull", "face", "groin", "neck", "vitals")


def aimed_at(fight: Fight, attack: Attack) -> Location:
    return fight[attack.target].sheet.body.location(attack.location)


def is_pinpoint(attack: Attack) -> bool:
    """Only impaling, piercing and tight-beam attacks can find an eye, the vitals or a chink."""
    damage = attack.mode.damage
    return damage.kind == "imp" or damage.kind in PIERCING or is_tight_beam(damage, not attack.is_melee)


def is_behind_shield(fight: Fight, attack: Attack) -> bool:
    target, location = fight[attack.target], aimed_at(fight, attack)
    shield = shield_of(target) if location.kind in ("arm", "hand") else None
    return shield is not None and side_of(target, state_of(target, shield).hand) == location.side


@ATTACK_MODIFIERS.hook()
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.location != RANDOM:
        yield AIMING(fight, attack, _usual_penalty(fight, attack))


def _usual_penalty(fight: Fight, attack: Attack) -> Modifier:
    location = aimed_at(fight, attack)
    if attack.options.get("chinks"):
        penalty = (-8 if location.kind == "torso" else -10) + 2 * ("finds chinks" in attack.weapon.tags)
        return Modifier(f"Chink in armor, {location.name}", penalty, "B400", ModifierId.CHINK)
    is_shielded = location.kind != "torso" and is_behind_shield(fight, attack)
    penalty = LOCATION_PENALTY(fight, attack, location.penalty * (2 if is_shielded else 1))
    label = location.name.capitalize() + (", behind the shield" if is_shielded else "")
    return Modifier(label, penalty, "B399", ModifierId.HIT_LOCATION)


@ATTACK_REFUSALS.hook("called shot")
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    location = aimed_at(fight, attack)
    if location.kind in ("eye", "vitals") and not CAN_TARGET(fight, attack, is_pinpoint(attack)):
        yield Refusal(f"Only impaling, piercing and tight-beam attacks can target the {location.name}.", "B399")
    if location.kind == "eye" and attack.position.arc == "back":
        yield Refusal("The eyes cannot be attacked from behind.", "B552")


@ROLLED.hook("called shot", phase=RolledPhase.NEAR_MISS)
async def _near_miss(fight: Fight, strike: Strike) -> Strike:
    """A miss by 1 at the head, neck, groin or vitals hits the torso."""
    attack, outcome = strike.attack, strike.outcome
    could_be_near = not outcome.succeeded and (outcome.total or 0) < 17 and not outcome.critical
    is_by_torso = aimed_at(fight, attack).kind in _NEAR_THE_TORSO and "special" not in attack.weapon.tags
    if could_be_near and FORGIVES_A_MISS(fight, attack, is_by_torso) and await margin_of(fight, outcome) == -1:
        fight.log_gm("Missed by 1: it goes to the torso.", "B552")
        torso = fight[attack.target].sheet.body.torso.name
        attack = attack.__replace__(location=torso, options={**attack.options, "chinks": False})
        strike = strike.__replace__(attack=attack, outcome=outcome.__replace__(succeeded=True, margin=0), hits=1)
    return strike


@ATTACK_FIELDS.hook(("imp", "burn", *PIERCING))
def _chink_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if attack.location != RANDOM and is_pinpoint(attack) and worn_armor(fight[attack.target]):
        tip = "−8 at the torso and −10 elsewhere, to halve DR."
        yield Field("chinks", "Chinks in armor", bool(attack.options.get("chinks")), folded=True, page="B400", tip=tip)


@BLOW.hook("chinks")
def _through_a_chink(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    if not strike.attack.options.get("chinks") or blow.location != strike.attack.location:
        return blow
    return blow.__replace__(tags=blow.tags | {"chink"}, remarks=(*blow.remarks, "a chink: half DR, B400"))


@EFFECTIVE_DR.hook("chink")
def _half_dr(fight: Fight, blow: Blow, dr: int) -> int:
    return dr // 2 if "chink" in blow.tags else dr
