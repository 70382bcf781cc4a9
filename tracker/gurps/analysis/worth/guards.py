"""A fighter's best defense as it now stands, asked of the real rules once for each way of standing."""

from typing import Literal, NamedTuple

from tracker.engine.modifiers import Tally
from tracker.gurps.analysis.odds.prospects import plain_hit
from tracker.gurps.analysis.worth.builds import ATTACKER, TELLING, VICTIM, Build, per_build, sparring
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.plan import DIRECTIONS, USUAL_RANGE, Attack
from tracker.gurps.core.defense.options import NO_DEFENSE, ranked_defenses
from tracker.gurps.core.defense.retreat import retreat_refusals
from tracker.gurps.model.effects import Condition
from tracker.gurps.model.ids import DefenseOptions
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.model.status import Crippling, Fighter, Posture, Turn, WeaponState, full_fp

Propulsion = Literal["", "thrown", "muscle", "firearm", "beam", "other"]
"""Empty for a blow."""
_WITH_A_BEARING_ON_DEFENSE = ("all-out attack", "all-out defense", "move and attack")


class Stance(NamedTuple):
    """All that a `Build` leaves out, and that a defense commonly depends on."""

    posture: Posture
    conditions: tuple[str, ...]
    turn: Turn
    arms: tuple[WeaponState, ...]
    crippled: tuple[Crippling, ...]
    is_reeling: bool
    is_tired: bool


def stance_of(fighter: Fighter) -> Stance:
    status, turn = fighter.status, fighter.status.turn
    is_special = turn.maneuver in _WITH_A_BEARING_ON_DEFENSE
    return Stance(
        status.posture,
        tuple([each.name for each in status.effects if type(each) is Condition and each.name not in TELLING]),
        Turn(
            maneuver=turn.maneuver * is_special,
            option=turn.option * is_special,
            attacks=turn.attacks[:1],
            defenses=turn.defenses,
            marks=("shook off stun",) if "shook off stun" in turn.marks else (),
        ),
        tuple([WeaponState(each.name, each.hand, each.unready, broken=each.broken) for each in status.arms]),
        status.crippled,
        vitals.is_reeling(fighter),
        vitals.is_tired(fighter),
    )


@per_build
def guard(build: Build, stance: Stance, propulsion: Propulsion, direction: str, retreats: bool) -> int | None:
    """Against an ordinary weapon, from one of the `DIRECTIONS`. None is no defense."""
    fight = sparring(build, build).scratch()
    fighter = fight[VICTIM]
    status = fighter.status.__replace__(
        posture=stance.posture,
        effects=(*fighter.status.effects, *map(Condition, stance.conditions)),
        turn=stance.turn,
        arms=stance.arms,
        crippled=stance.crippled,
        injury=(max_hp(build.sheet) - 1) * stance.is_reeling,
        fatigue=(full_fp(fighter) - 1) * stance.is_tired,
    )
    fight.update_status(VICTIM, lambda _: status)
    mode = Mode(ranged=Ranged(propulsion) if propulsion else None)
    position = DIRECTIONS[direction].__replace__(distance=USUAL_RANGE if propulsion else None)
    strike = plain_hit(Attack(ATTACKER, VICTIM, Weapon("", (mode,), weight=3), mode, position=position), Tally((), 10))
    options: DefenseOptions = {"retreat": True} if retreats and not retreat_refusals(fight, strike) else {}
    ranked = [] if NO_DEFENSE(fight, strike) else ranked_defenses(fight, strike, options)
    return ranked[0][1].total if ranked else None
