"""Wild Swings and shooting blind: at most 9 to hit, at a random location (B388-389)."""

from collections.abc import Iterator

from tracker.board.arcs import hand, sector
from tracker.engine.memo import per_state
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.arms import side_of, state_of
from tracker.gurps.core.attack.plan import (
    ATTACK,
    ATTACK_CAPS,
    ATTACK_FIELDS,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    NOT_AHEAD,
    OFF_THE_MAP,
    RANDOM,
    Attack,
)
from tracker.gurps.core.exchange.sequence import ATTACK_ACTION
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.rules.maneuvers.aim import Aim, lose_aim
from tracker.gurps.rules.movement.cover import cover_of
from tracker.gurps.rules.movement.engagement import Engagement, engagement
from tracker.gurps.rules.movement.melee import melee_engagement
from tracker.gurps.rules.positions.facing import WIDE_VISION, sees
from tracker.gurps.rules.senses.darkness import DARK, TOTAL, darkness_for


@per_state
def is_blind_shot(fight: Fight, attack: Attack) -> bool:
    """At a foe outside the arc of vision, in total darkness, or wholly behind cover."""
    if attack.is_melee or attack.called:
        return False
    if attack.options.get("blind") or darkness_for(fight, attack) >= TOTAL or cover_of(fight, attack) == "full":
        return True
    at = engagement(fight, attack)
    return at is not None and not sees(fight, attack.who, at.here, at.hex)


def _is_awkward(fight: Fight, attack: Attack, at: Engagement) -> bool:
    """To the back, or one-handed to the far side."""
    fighter = fight[attack.who]
    held = state_of(fighter, attack.weapon).hand
    is_either_side = attack.mode.two_handed or held == "both" or bool(attack.weapon.limb)
    is_far_side = not is_either_side and hand(at.here, at.hex) != side_of(fighter, held)
    return sector(at.here, at.hex) == "behind" or is_far_side


@per_state
def is_wild(fight: Fight, attack: Attack) -> bool:
    if not attack.is_melee or attack.called:
        return False
    if attack.options.get("wild") or darkness_for(fight, attack) >= TOTAL:
        return True
    at, eyes = engagement(fight, attack), fight.features(attack.who)
    if (
        at is None
        or at.is_ahead
        or attack.options.get("any arc")
        or eyes.has("all-round vision")
        or attack.mode.use.arc == "back"
    ):
        return False
    is_shield_bash = attack.weapon.db > 0  # It reaches the shield side as well as the front (B406).
    return not (eyes.has(*WIDE_VISION) or is_shield_bash) or _is_awkward(fight, attack, at)


@ATTACK_MODIFIERS.hook(("ranged", "wild", NOT_AHEAD, *DARK))
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    """A shot is at −10 in all, and a swing at the worst of −5, the darkness and Move and Attack's −4.

    The darkness and the maneuver are counted in their own right.
    """
    if is_blind_shot(fight, attack):
        yield Modifier("Shooting blind", darkness_for(fight, attack) - TOTAL, "B389", ModifierId.BLIND_SHOT)
    elif is_wild(fight, attack):
        is_on_the_move = fight.turn(attack.who).maneuver == "move and attack" and "slam" not in attack.weapon.tags
        darkness = darkness_for(fight, attack)
        counted = darkness + 4 * is_on_the_move
        yield Modifier("Wild Swing" + (", in all −5 or worse" if counted else ""), counted - max(5, darkness), "B388")
    elif (at := melee_engagement(fight, attack)) and not at.is_ahead and attack.mode.use.arc != "back":
        yield Modifier(
            "Clumsy angle", -2 * (_is_awkward(fight, attack, at) and "any arc" not in attack.options), "B389"
        )


@ATTACK_CAPS.hook(("ranged", "wild", NOT_AHEAD, *DARK))
def _cap(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if is_wild(fight, attack) or is_blind_shot(fight, attack):
        label, kind = ("Wild Swing", "") if attack.is_melee else ("Shooting blind", ModifierId.BLIND_CAP)
        yield Modifier(label, 9, "B389", kind)


@ATTACK.hook(("ranged", "wild", NOT_AHEAD, *DARK))
def _random_location(fight: Fight, _: None, attack: Attack) -> Attack:
    return attack.__replace__(location=RANDOM) if is_wild(fight, attack) or is_blind_shot(fight, attack) else attack


@ATTACK_FIELDS.hook(OFF_THE_MAP)
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if attack.is_melee:
        tip = "At a foe to the side or back: −5, at most 9, random location."
        yield Field("wild", "Wild Swing", bool(attack.options.get("wild")), folded=True, page="B388", tip=tip)
    else:
        tip = "At a foe who cannot be seen: −10, at most 9, random location."
        yield Field("blind", "Shooting blind", bool(attack.options.get("blind")), folded=True, page="B389", tip=tip)


@ATTACK_REFUSALS.hook(("ranged", "wild", NOT_AHEAD, *DARK))
def _wild_limits(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if is_wild(fight, attack):
        turn = fight.turn(attack.who)
        if attack.mode.damage.strength == "thr" and (attack.position.distance or 0) > 1:
            yield Refusal("A wild thrust reaches only one yard.", "B389")
        if (turn.maneuver, turn.option) == ("all-out attack", "determined"):
            yield Refusal("A Wild Swing cannot be a Determined All-Out Attack.", "B389")


@ATTACK_ACTION.hook(Aim, "ranged")
async def _no_aiming_blind(fight: Fight, attack: Attack, usual: Usual[Attack, None]) -> None:
    if is_blind_shot(fight, attack):
        lose_aim(fight, attack.who)
    await usual(attack)
