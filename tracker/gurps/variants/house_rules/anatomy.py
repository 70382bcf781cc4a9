"""Skull, face, veins and joints (Screen p. 3)."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Literal

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Hook, Phase, Switch
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.landing import BLOW, SPOTS
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, Attack, Strike
from tracker.gurps.core.exchange.hit_location import aimed_at, is_pinpoint
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import (
    CRIPPLING_THRESHOLD,
    HARM,
    LAYERS,
    WOUNDING,
    Blow,
    Harm,
    Layer,
    effective_dr,
    is_tight_beam,
    location_of,
)
from tracker.gurps.core.injury.wounds import INJURED, SUFFER, BlowPhase, Injury, InjuryPhase
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.sheet.body import EXTREMITIES, LIMBS
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import PIERCING, Damage
from tracker.gurps.rules.recovery.crippling_duration import CRIPPLING_MODIFIERS
from tracker.gurps.variants.damage_changes import remarked
from tracker.gurps.variants.house_rules.switches import FACE_TO_SKULL, JOINTS, MARGIN_LOCATIONS, SKULL_DR, VEINS
from tracker.gurps.variants.switching import toggle

_SECONDARY = frozenset({"follow-up", "linked", "internal"})


class BrokenJoint(Effect, frozen=True, tag="broken joint"):
    location: str


def is_direct(blow: Blow) -> bool:
    return not blow.tags & _SECONDARY


async def one_in_six(fight: Fight, blow: Blow, purpose: str, switch: Switch) -> bool:
    title = f"On a 1 it finds {fight[blow.victim].name}'s {purpose}"
    return await table_roll(fight, blow.attacker, purpose, title, switch.id, Dice(1)) == 1


def _skull_dr(sheet: Sheet) -> int:
    return max(1, sheet.sm + 2)


@LAYERS.hook(SKULL_DR, phase=Phase.FIRST)
def _skull_dr_by_size(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    location = location_of(fight, blow)
    if location.kind != "skull":
        return layers
    dr = _skull_dr(fight[blow.victim].sheet)
    return [
        Layer(dr, each.armor) if each.armor.natural and each.armor.name == location.name else each for each in layers
    ]


@HARM.hook(SKULL_DR)
def _skull_dr_remark(fight: Fight, blow: Blow, harm: Harm) -> Harm:
    dr = _skull_dr(fight[blow.victim].sheet)
    if harm.location.kind != "skull" or harm.location.dr in (0, dr):
        return harm
    return harm.__replace__(remarks=(*harm.remarks, f"the skull has DR {dr}, {SKULL_DR.id}"))


@SUFFER.hook(FACE_TO_SKULL, phase=BlowPhase.LOCATION)
async def _through_the_face(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    skulls = fight[blow.victim].sheet.body.of_kind("skull")
    is_due = skulls and is_direct(blow) and location_of(fight, blow).kind == "face"
    if is_due and (
        blow.from_behind or (is_point_or_beam(blow) and await one_in_six(fight, blow, "skull", FACE_TO_SKULL))
    ):
        words = "from behind" if blow.from_behind else "through the face"
        blow = remarked(blow, words, FACE_TO_SKULL).__replace__(location=skulls[0].name)
    return await usual(blow)


@SPOTS.hook(FACE_TO_SKULL, phase=Phase.LATE)
def _skull_chances(fight: Fight, strike: Strike, spots: dict[str, float]) -> dict[str, float]:
    share = 1 if strike.attack.position.arc == "back" else is_pinpoint(strike.attack) / 6
    if not share or "face" not in spots:
        return spots
    moved = spots["face"] * share
    return {**spots, "face": spots["face"] - moved, "skull": spots.get("skull", 0) + moved}


def is_point_or_beam(blow: Blow) -> bool:
    """Only a point or a beam reaches what lies behind bone."""
    return blow.damage.kind == "imp" or blow.damage.kind in PIERCING or is_tight_beam(blow.damage, blow.ranged)


def _is_sharp(damage: Damage, ranged: bool) -> bool:
    return damage.kind == "cut" or damage.kind in PIERCING or is_tight_beam(damage, ranged)


def is_solid(body: FeatureSet) -> bool:
    return body.has("homogenous", "diffuse")


def _has_vein(body: FeatureSet, part: str, damage: Damage, ranged: bool) -> bool:
    is_open = (part in LIMBS or part == "neck") and _is_sharp(damage, ranged)
    return is_open and not is_solid(body) and not body.has("no blood")


def _has_joint(body: FeatureSet, part: str, damage: Damage, ranged: bool) -> bool:
    return part in LIMBS | EXTREMITIES and (damage.kind == "cr" or _is_sharp(damage, ranged)) and not is_solid(body)


def _fine_aim(
    key: Literal["vein", "joint"], switch: Switch, is_there: Callable[[FeatureSet, str, Damage, bool], bool], tip: str
) -> tuple[Hook, ...]:
    """A further −1 and 2 more of margin; or, where margins do not place blows, a plain −3."""

    def field(fight: Fight, attack: Attack) -> Iterator[Field]:
        is_free = "special" not in attack.weapon.tags and not (key == "joint" and attack.options.get("vein"))
        part = aimed_at(fight, attack).kind
        if is_free and is_there(fight.features(attack.target), part, attack.mode.damage, not attack.is_melee):
            yield toggle(attack, key, f"At a {key}", switch, tip)

    def penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
        if attack.options.get(key):
            yield Modifier(key.capitalize(), -1 if fight.is_on(MARGIN_LOCATIONS.id) else -3)

    def found(fight: Fight, strike: Strike, blow: Blow) -> Blow:
        is_found = strike.attack.options.get(key) and blow.location == strike.attack.location
        return remarked(blow, f"a {key}", switch, key) if is_found else blow

    return (
        ATTACK_FIELDS.hook(switch).of(field),
        ATTACK_MODIFIERS.hook(switch, key).of(penalty),
        BLOW.hook(switch, key).of(found),
    )


@SUFFER.hook(VEINS, phase=BlowPhase.LOCATION)
async def _roll_for_vein(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    """Only a blow that gets through is worth the roll. In a limb, impaling finds one as piercing does."""
    part = location_of(fight, blow).kind
    damage = blow.damage.__replace__(kind="pi") if part in LIMBS and blow.damage.kind == "imp" else blow.damage
    is_open = _has_vein(fight.features(blow.victim), part, damage, blow.ranged)
    is_due = (
        is_open and is_direct(blow) and not blow.tags & {"vein", "joint"} and blow.basic > effective_dr(fight, blow)
    )
    if is_due and await one_in_six(fight, blow, "vein", VEINS):
        blow = remarked(blow, "a vein", VEINS, "vein")
    return await usual(blow)


@WOUNDING.hook(VEINS, phase=Phase.LATE)
def _vein_wounding(fight: Fight, blow: Blow, multiplier: Fraction) -> Fraction:
    return multiplier + Fraction(1, 2) if "vein" in blow.tags and is_direct(blow) else multiplier


@CRIPPLING_THRESHOLD.hook(JOINTS)
def _joint_threshold(fight: Fight, blow: Blow, threshold: Fraction | None) -> Fraction | None:
    if threshold is None or "joint" not in blow.tags:
        return threshold
    return threshold * (Fraction(2, 3) if location_of(fight, blow).kind in LIMBS else Fraction(3, 4))


@INJURED.hook(JOINTS, phase=InjuryPhase.JOINTS)
async def _remember_the_joint(fight: Fight, injury: Injury) -> None:
    if injury.blow and injury.harm and injury.harm.cripples:
        joint = BrokenJoint(injury.harm.location.name)
        fight.end_effect(injury.victim, joint)
        if "joint" in injury.blow.tags:
            fight.add_effect(injury.victim, joint)


@CRIPPLING_MODIFIERS.hook(JOINTS, BrokenJoint)
def _joint_recovery_penalty(fight: Fight, part: tuple[Id, str]) -> Iterator[Modifier]:
    if BrokenJoint(part[1]) in fight[part[0]].status.effects:
        yield Modifier("A joint", -2)


RULES = (
    *_fine_aim("vein", VEINS, _has_vein, "Harder to hit, for +0.5 to the wounding multiplier."),
    *_fine_aim("joint", JOINTS, _has_joint, "Harder to hit, and crippled by less injury."),
)
