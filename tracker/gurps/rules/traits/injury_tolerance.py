"""Injury Tolerance (B60, B380, B400, B420)."""

from collections.abc import Iterator
from fractions import Fraction

from tracker.engine.hooks import Phase
from tracker.engine.questions import Refusal
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import INJURY, LAYERS, WOUNDING, Blow, Harm, Layer, location_of, wounding_at
from tracker.gurps.core.injury.knockdown import KNOCKDOWN_PENALTY
from tracker.gurps.core.injury.locations import is_missing
from tracker.gurps.core.injury.objects import HOMOGENOUS_DIVISORS
from tracker.gurps.core.injury.wounds import Injury
from tracker.gurps.model.ids import ProcedureId
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import HEAD

_UNLIVING = {"imp": 1, "pi++": 1, "pi+": 2, "pi": 3, "pi-": 5}
"""What each type's damage is divided by."""
_LACKED_WITH: dict[str, ProcedureId] = {"vitals": "no vitals", "neck": "no neck", "skull": "no brain"}


@WOUNDING.hook(("unliving", "homogenous", "diffuse", *_LACKED_WITH.values()), phase=Phase.FIRST)
def _wounding(fight: Fight, blow: Blow, multiplier: Fraction) -> Fraction:
    features, kind = fight.features(blow.victim), blow.damage.kind
    part = actual = location_of(fight, blow).kind
    if features.has("homogenous", "diffuse") or (part in _LACKED_WITH and features.has(_LACKED_WITH[part])):
        part = "torso"
    elif part == "eye" and features.has("no brain"):
        part = "face"
    if kind in HOMOGENOUS_DIVISORS and features.has("homogenous"):
        return Fraction(1, HOMOGENOUS_DIVISORS[kind])
    if kind in _UNLIVING and features.has("unliving") and part not in ("eye", "skull", "vitals"):
        return Fraction(1, _UNLIVING[kind])
    return multiplier if part == actual else wounding_at(blow, part)


@INJURY.hook(("damage reduction", "diffuse", "homogenous", "unliving"))
def _reduced_injury(fight: Fight, blow: Blow, harm: Harm) -> Harm:
    """Damage Reduction divides injury, and a Diffuse body caps all but that of areas and blasts."""
    features = fight.features(blow.victim)
    if not harm.injury:
        return harm
    if reduction := features.source("damage reduction"):
        divisor = max(2, reduction.level)
        remarks = (*harm.remarks, f"divided by {divisor} for {reduction.row.name}")
        harm = harm.__replace__(injury=max(1, harm.injury // divisor), remarks=remarks)
    most = 1 if blow.damage.kind in HOMOGENOUS_DIVISORS else 2
    if features.has("diffuse") and not blow.is_area and harm.injury > most:
        return harm.__replace__(injury=most, remarks=(*harm.remarks, f"Diffuse takes {most} at most, B380"))
    if harm.multiplier < Fraction(1, 2) or (harm.multiplier <= 1 and blow.damage.kind in ("imp", "pi+", "pi++")):
        body = features.source("homogenous") or features.source("unliving")
        return harm.__replace__(remarks=(*harm.remarks, f"{body.row.name}, {body.row.page}")) if body else harm
    return harm


@KNOCKDOWN_PENALTY.hook(("no brain", "no vitals"))
def _knockdown_penalty(fight: Fight, injury: Injury, penalty: int | None) -> int | None:
    features, part = fight.features(injury.victim), fight[injury.victim].sheet.body.location(injury.wound.location).kind
    is_spared = features.has("no brain") if part in HEAD else part in ("vitals", "groin") and features.has("no vitals")
    if is_spared and penalty is not None:
        return 0 if injury.wound.major else None
    return penalty


@ATTACK_REFUSALS.hook("diffuse")
def _nothing_to_seize(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if fight.features(attack.target).has("diffuse") and {"grapple", "slam"} & {*attack.weapon.tags}:
        yield Refusal(f"{fight[attack.target].name} is too diffuse to be slammed or grappled.", "B60")


@LAYERS.hook("third eyelid")
def _third_eyelid(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    """A sheet from a file has it in its armor already."""
    lid = fight.features(blow.victim).source("third eyelid")
    if not lid or location_of(fight, blow).kind != "eye" or any(each.armor.natural and each.dr for each in layers):
        return layers
    return [*layers, Layer(lid.level, Armor(lid.level, lid.row.name, natural=True))]


@ATTACK_REFUSALS.hook(("no eyes", "no head", "no neck", "no legs", "no limbs"))
def _missing_location(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    target = fight[attack.target]
    if is_missing(target, part := target.sheet.body.location(attack.location)):
        yield Refusal(f"{target.name} has no {part.kind} to attack.", "B400")
