"""Range, size and ammunition (B372-373, B378, B550)."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.stages import Refine
from tracker.gurps.arms import change_weapon, shots_left
from tracker.gurps.attack.landing import BLOW
from tracker.gurps.attack.plan import ATTACK_MADE, ATTACK_MODIFIERS, ATTACK_REFUSALS, Attack, Strike
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import Blow

SPEED_AND_RANGE: Refine[Attack, float] = Refine("the yards looked up in the speed/range table")

_STEPS = (2, 3, 5, 7, 10, 15)


def speed_range_penalty(yards: float) -> int:
    """Each six steps of the table are a factor of ten; between rows, the worse one counts (B550)."""
    steps = 0
    while _STEPS[steps % 6] * 10 ** (steps // 6) < yards:
        steps += 1
    return -steps


def is_past_half_damage(attack: Attack) -> bool:
    ranged = attack.mode.ranged
    return ranged is not None and 0 < ranged.half_damage <= (attack.position.distance or 0)


def _modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if not attack.is_melee:
        distance = attack.position.distance or 0
        yards = SPEED_AND_RANGE(fight, attack, distance)
        yield Modifier(
            f"{'Range' if yards == distance else 'Speed and range'} {yards:g} yd", speed_range_penalty(yards), "B550"
        )
        yield Modifier("Target's size", fight[attack.target].sheet.sm, "B372")


def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    ranged, distance, name = attack.mode.ranged, attack.position.distance or 0, attack.weapon.name
    if ranged is None:
        return
    if shots_left(fight[attack.who], attack.weapon, attack.mode) == 0:
        yield Refusal(f"{fight[attack.who].name}'s {name} is not loaded.", "B373")
    if 0 < ranged.maximum < distance:
        yield Refusal(f"{distance:g} yards is past the {name}'s maximum range of {ranged.maximum:g}.", "B372")
    if distance < ranged.minimum:
        yield Refusal(f"{distance:g} yards is under the {name}'s minimum range of {ranged.minimum:g}.", "B372")


async def _spend_shot(fight: Fight, attack: Attack) -> None:
    if shots_left(fight[attack.who], attack.weapon, attack.mode):
        change_weapon(fight, attack.who, attack.weapon, lambda state: state.__replace__(fired=state.fired + 1))


def _half_damage(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    if strike.attack.called or not is_past_half_damage(strike.attack):
        return blow
    return blow.__replace__(basic=blow.basic // 2, remarks=(*blow.remarks, "halved past 1/2D, B378"))


RULES = (
    ATTACK_MODIFIERS.plug(_modifiers),
    ATTACK_REFUSALS.plug(_refusals),
    ATTACK_MADE.plug(_spend_shot),
    BLOW.plug(_half_damage),
)
