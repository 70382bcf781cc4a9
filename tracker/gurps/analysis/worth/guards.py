"""A fighter's best defense as it now stands, asked of the real rules once for each way of standing."""

from operator import attrgetter
from typing import Literal

from msgspec import Struct

from tracker.engine.memo import per_object
from tracker.engine.modifiers import Tally
from tracker.gurps.analysis.odds.prospects import plain_hit
from tracker.gurps.analysis.worth.builds import ATTACKER, TELLING, VICTIM, Build, per_build, sparring
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.plan import DIRECTIONS, USUAL_RANGE, Attack
from tracker.gurps.core.defense.options import NO_DEFENSE, ranked_defenses
from tracker.gurps.core.defense.retreat import retreat_refusals
from tracker.gurps.model.effects import Condition
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.model.status import Crippling, Fighter, Posture, Turn, WeaponState, full_fp

Propulsion = Literal["", "thrown", "muscle", "firearm", "beam", "other"]
"""Empty for a blow."""
_WITH_A_BEARING_ON_DEFENSE = ("all-out attack", "all-out defense", "move and attack")
_DOUBLE_DEFENSE = "all-out defense", "double"


class Stance(Struct, frozen=True, cache_hash=True):
    """All that a `Build` leaves out, and that a defense commonly depends on."""

    posture: Posture
    conditions: tuple[str, ...]
    turn: Turn
    arms: tuple[WeaponState, ...]
    crippled: tuple[Crippling, ...]
    is_reeling: bool
    is_tired: bool


@per_object
def _has_unbalanced(sheet: Sheet) -> bool:
    return any(mode.unbalanced for weapon in sheet.weapons for mode in weapon.modes)


@per_object
def _in_hand(sheet: Sheet, arms: tuple[WeaponState, ...]) -> tuple[WeaponState, ...]:
    """Only as far as it differs from the sheet."""
    usual = {WeaponState(each.name, each.held) for each in sheet.weapons}
    now = {WeaponState(each.name, each.hand, each.unready, broken=each.broken) for each in arms}
    return tuple(sorted(now - usual, key=attrgetter("name")))


def stance_of(fighter: Fighter, has_switches: bool) -> Stance:
    """The fewer there are, the less is worked out. Only a switch makes one dodge bear on the next."""
    status, turn = fighter.status, fighter.status.turn
    is_special = turn.maneuver in _WITH_A_BEARING_ON_DEFENSE and (turn.maneuver, turn.option) != _DOUBLE_DEFENSE
    return Stance(
        status.posture,
        tuple([each.name for each in status.effects if type(each) is Condition and each.name not in TELLING]),
        Turn(
            maneuver=turn.maneuver * is_special,
            option=turn.option * is_special,
            attacks=turn.attacks[:1] if turn.attacks and _has_unbalanced(fighter.sheet) else (),
            defenses=turn.defenses and tuple(sorted([key for key in turn.defenses if has_switches or key != "dodge"])),
            marks=("shook off stun",) if "shook off stun" in turn.marks else (),
        ),
        status.arms and _in_hand(fighter.sheet, status.arms),
        status.crippled and tuple(map(Crippling, sorted({each.location for each in status.crippled}))),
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
    if NO_DEFENSE(fight, strike):
        return None
    ranked = ranked_defenses(
        fight, strike, {"retreat": True} if retreats and not retreat_refusals(fight, strike) else {}
    )
    return ranked[0][1].total if ranked else None
