"""Lame, One Arm, One Hand, One Eye, Blindness and Bad Sight, whether born with or by crippling (B421-422)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.gurps.core.attack.plan import ATTACK, ATTACK_MODIFIERS, RANDOM, Attack
from tracker.gurps.core.attack.ranged import SPEED_AND_RANGE
from tracker.gurps.core.capabilities import can_stand, crippled_parts, leg_count, legs_left
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.fight import CRIPPLED, CRIPPLED_EYE, Fight
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check
from tracker.gurps.core.vitals import MOVE
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.status import Fighter, basic_speed_of, features_of
from tracker.gurps.rules.maneuvers.aim import Aim
from tracker.gurps.rules.senses.darkness import darkness_for
from tracker.gurps.rules.senses.other_senses import does_without_sight
from tracker.gurps.rules.wounds.delivery import is_blind

_HALF_SPEED = -1
"""In place of the most Move, among the figures of Lame."""


def _lameness(fighter: Fighter) -> tuple[int, int | None]:
    """The penalty to melee and the most Move. A crippled foot is as a bad leg, and a crippled leg as a lost one."""
    causes = [procedure.figures for procedure, _ in features_of(fighter).each("lame")]
    if fighter.status.crippled and not can_stand(fighter):
        causes.append((6, 2) if crippled_parts(fighter, "leg") else (3, _HALF_SPEED))
    if not causes:
        return 0, None
    penalty, most = min((-penalty, most) for penalty, most in causes)
    return penalty, int(basic_speed_of(fighter) / 2) if most == _HALF_SPEED else most


@MOVE.hook((CRIPPLED, "lame"))
def _lame_move(fight: Fight, who: Id, move: Tally) -> Tally:
    """With legs to spare, each one lost costs half of Move of four legs, a fifth of six, a tenth of more (B54)."""
    fighter = fight[who]
    if not (fighter.status.crippled or fight.features(who).has("lame")):
        return move
    legs, left = leg_count(fighter), legs_left(fighter)
    if 3 <= left < legs:
        tenths = 5 if legs <= 4 else 4 if left == 3 else max(4, 10 - (legs - left) * (2 if legs <= 6 else 1))
        move = move.becoming(-(-move.total * tenths // 10), "Crippled legs", "B54")
    _, most = _lameness(fighter)
    return move if most is None else move.becoming(min(move.total, most), "Lame", "B141")


@ATTACK_MODIFIERS.hook((CRIPPLED, "lame"), "melee")
def _lame_to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    yield Modifier("Lame", _lameness(fight[attack.who])[0], "B141")


def _is_one_eyed(fighter: Fighter) -> bool:
    lost = len(crippled_parts(fighter, "eye")) if fighter.status.crippled else 0
    return features_of(fighter).has("one eye", "no depth") or (
        lost > 0 and len(fighter.sheet.body.of_kind("eye")) - lost == 1
    )


_BLINDING = ("blind", "blinded", CRIPPLED_EYE)


@ATTACK_MODIFIERS.hook((*_BLINDING, "one eye", "no depth", "nearsighted", "farsighted"))
def _sight_to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    fighter, features = fight[attack.who], fight.features(attack.who)
    if is_blind(fighter) and does_without_sight(fight, attack.who, attack.target, attack):
        return
    if is_blind(fighter):
        yield Modifier("Blind", -6 if features.has("blind") else -10, "B124")
        yield Modifier("Darkness is no worse", darkness_for(fight, attack), "B394", ModifierId.POOR_VISIBILITY)
    elif _is_one_eyed(fighter):
        aim = fighter.status.one(Aim)
        is_aimed = aim is not None and aim.target == attack.target
        yield Modifier(
            "No Depth Perception" if features.has("no depth") else "One Eye",
            -1 if attack.is_melee or is_aimed else -3,
            "B147",
        )
    if attack.is_melee and features.has("nearsighted"):
        yield Modifier("Nearsighted", -2, "B123")
    elif (
        attack.is_melee and features.has("farsighted") and (attack.position.distance == 0 or attack.mode.reach == (0,))
    ):
        yield Modifier("Farsighted", -3, "B123")


@SPEED_AND_RANGE.hook("nearsighted")
def _nearsighted_range(fight: Fight, attack: Attack, yards: float) -> float:
    return yards + (attack.position.distance or 0) if fight.features(attack.who).has("nearsighted") else yards


@ATTACK.hook(_BLINDING)
def _strikes_blindly(fight: Fight, _: None, attack: Attack) -> Attack:
    is_groping = "special" not in attack.weapon.tags and is_blind(fight[attack.who])
    is_groping = is_groping and not does_without_sight(fight, attack.who, attack.target, attack)
    return attack.__replace__(location=RANDOM) if is_groping else attack


@DEFENSE_MODIFIERS.hook(_BLINDING)
def _defends_blindly(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    who, attack = defense.who, defense.attack
    is_newly_blind = is_blind(fight[who]) and not fight.features(who).has("blind")
    if is_newly_blind and not does_without_sight(fight, who, attack.who, attack):
        yield Modifier("Cannot see the attacker", -4, "B394")


@CHECK_MODIFIERS.hook(CRIPPLED)
def _crippled_tail(fight: Fight, check: Check) -> Iterator[Modifier]:
    fighter = fight[check.who]
    if fighter.status.crippled and check.basis == "DX" and not check.reactive and crippled_parts(fighter, "tail"):
        body = fighter.sheet.body
        yield Modifier("Crippled tail", -2 if body.of_kind("wing") or body.of_kind("fin") else -1, "B422")
