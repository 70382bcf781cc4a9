"""Range, speed and size (B372-373, B378, B550)."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Refine
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import (
    ATTACK_FIELDS,
    ATTACK_MODIFIERS,
    ATTACK_NOTES,
    ATTACK_REFUSALS,
    Attack,
    Strike,
)
from tracker.gurps.core.attack.targets import Remembered
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.model.ids import ModifierId, RefusalId

SPEED_AND_RANGE: Refine[Attack, float] = Refine("the yards looked up in the speed/range table")

USUAL_SPEED: Refine[Attack, int] = Refine("the target's speed, where the card does not set it")

_STEPS = (2, 3, 5, 7, 10, 15)


@lru_cache(maxsize=1024)
def speed_range_penalty(yards: float) -> int:
    """Each six steps of the table are a factor of ten; between rows, the worse one counts (B550)."""
    steps = 0
    while _STEPS[steps % 6] * 10 ** (steps // 6) < yards:
        steps += 1
    return -steps


def is_steered(attack: Attack) -> bool:
    """A guided or homing shot, whose 1/2D is its speed (B413)."""
    return not attack.is_melee and ("guided" in attack.weapon.tags or "homing" in attack.weapon.tags)


def is_past_half_damage(attack: Attack) -> bool:
    ranged = attack.mode.ranged
    if ranged is None or attack.called or is_steered(attack):
        return False
    return 0 < ranged.half_damage <= (attack.position.distance or 0)


def target_speed(fight: Fight, attack: Attack) -> int:
    """As set on the card, or else the target's last move. A dodge stands in for it, up to Move 10 on foot (B373)."""
    moved = fight.turn(attack.target).moved
    is_fast = moved > 10 or (moved and has(fight, attack.target, "flying"))
    return attack.number("speed", USUAL_SPEED(fight, attack, moved if is_fast else 0))


@ATTACK_MODIFIERS.hook("ranged")
def _modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    distance = 0 if is_steered(attack) else attack.position.distance or 0
    speed = target_speed(fight, attack)
    yards = SPEED_AND_RANGE(fight, attack, distance + speed)
    label = f"{'Speed and range' if speed else 'Range'} {yards:g} yd"
    yield Modifier(label, speed_range_penalty(yards), "B550", ModifierId.SPEED_AND_RANGE)
    yield Modifier("Target's size", fight[attack.target].sheet.sm, "B372", ModifierId.TARGET_SIZE)


@ATTACK_FIELDS.hook("ranged", phase=Phase.LATE)
def _speed_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    speed, tip = target_speed(fight, attack), "Yards a second: half the speed in mph."
    yield Field("speed", "Target's speed", speed, low=0, high=100_000, folded=True, page="B373", tip=tip)


@ATTACK_NOTES.hook("ranged")
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    if is_past_half_damage(attack):
        yield "Past 1/2D: " + ("+3 to resist." if attack.mode.damage.kind == "aff" else "half damage.")


@ATTACK_REFUSALS.hook("ranged")
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    ranged, distance, name = attack.mode.ranged, attack.position.distance or 0, attack.weapon.name
    if ranged is None:
        return
    if 0 < ranged.maximum < distance:
        reason = f"{distance:g} yards is past the {name}'s maximum range of {ranged.maximum:g}."
        yield Refusal(reason, "B372", RefusalId.OUT_OF_REACH)
    if distance < ranged.minimum:
        yield Refusal(f"{distance:g} yards is under the {name}'s minimum range of {ranged.minimum:g}.", "B372")


@BLOW.hook("ranged")
def _half_damage(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    if not is_past_half_damage(strike.attack) or blow.damage.resist is not None:
        return blow
    return blow.__replace__(basic=blow.basic // 2, remarks=(*blow.remarks, "halved past 1/2D, B378"))


RULES = (Remembered("speed", per_pair=True),)
