"""Aiming at a part of the body (B398-399, B552)."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.stages import Refine, Usual
from tracker.gurps.arms import shield_of, side_of, state_of
from tracker.gurps.attack.plan import ATTACK_MODIFIERS, ATTACK_REFUSALS, RANDOM, Attack, Strike
from tracker.gurps.attack.sequence import ROLLED
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import is_tight_beam
from tracker.gurps.sheet.body import Location
from tracker.gurps.sheet.damage import PIERCING

LOCATION_PENALTY: Refine[Attack, int] = Refine("the penalty for the hit location")

_NEAR_THE_TORSO = ("eye", "skull", "face", "groin", "neck", "vitals")


def aimed_at(fight: Fight, attack: Attack) -> Location:
    return fight[attack.target].sheet.body.location(attack.location)


def is_pinpoint(attack: Attack) -> bool:
    """Only impaling, piercing and tight-beam attacks can find an eye, the vitals or a chink."""
    damage = attack.mode.damage
    return damage.kind == "imp" or damage.kind in PIERCING or is_tight_beam(damage, not attack.is_melee)


def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.location == RANDOM:
        return
    target, location = fight[attack.target], aimed_at(fight, attack)
    shield = shield_of(target) if location.kind in ("arm", "hand") else None
    is_shielded = shield is not None and side_of(target, state_of(target, shield).hand) == location.side
    penalty = LOCATION_PENALTY(fight, attack, location.penalty * (2 if is_shielded else 1))
    yield Modifier(location.name.capitalize() + (", behind the shield" if is_shielded else ""), penalty, "B399")


def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    location = aimed_at(fight, attack)
    if location.kind in ("eye", "vitals") and not is_pinpoint(attack):
        yield Refusal(f"Only impaling, piercing and tight-beam attacks can target the {location.name}.", "B399")
    if location.kind == "eye" and attack.position.arc == "back":
        yield Refusal("The eyes cannot be attacked from behind.", "B552")


async def _near_miss(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    """A miss by 1 at the head, neck, groin or vitals hits the torso."""
    attack, outcome = strike.attack, strike.outcome
    is_near = outcome.margin == -1 and (outcome.total or 0) < 17 and not outcome.critical
    if is_near and aimed_at(fight, attack).kind in _NEAR_THE_TORSO and "special" not in attack.weapon.tags:
        fight.note("Missed by 1: it goes to the torso.", "B552")
        torso = fight[attack.target].sheet.body.torso.name
        strike = Strike(attack.__replace__(location=torso), outcome._replace(succeeded=True, margin=0))
    return await usual(strike)


RULES = (ATTACK_MODIFIERS.plug(_penalty), ATTACK_REFUSALS.plug(_refusals), ROLLED.plug(_near_miss, order=-10))
