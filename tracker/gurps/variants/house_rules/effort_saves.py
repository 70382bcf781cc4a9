"""Extra effort that undoes a mishap or gives back a parry (Screen p. 9)."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase, Switch
from tracker.engine.questions import Field, Option
from tracker.engine.stages import Usual
from tracker.gurps.core.arms import held_weapons
from tracker.gurps.core.defense.limits import IS_UNBALANCED
from tracker.gurps.core.defense.options import DEFENSE_FIELDS, Defense, Threat
from tracker.gurps.core.defense.sequence import CHOOSE_DEFENSE, Choosing
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.effort_cost import may_spend_effort, spend_effort
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import OUTCOME, Outcome, OutcomePhase, heading_of
from tracker.gurps.rules.criticals.mishaps import Fumble, Mishap
from tracker.gurps.rules.criticals.misses import MISS_ROW
from tracker.gurps.rules.maneuvers.commitment import NO_PARRY_ON_THE_MOVE
from tracker.gurps.variants.house_rules.switches import NEAR_THING, RAPID_RECOVERY, SHAKE_IT_OFF

FALLS = ("balance", "knockback", "slam", "trip", "pounce", "jump", "climbing")
"""The purposes of the rolls that keep a fighter from falling."""
_NAMES = {NEAR_THING: "Near Thing", SHAKE_IT_OFF: "Shake It Off"}


async def _offer_effort(fight: Fight, who: Id, switch: Switch, title: str) -> bool:
    """A fighter whose dice are automatic lets it stand."""
    label = _NAMES[switch]
    options = Option("keep", "Let it stand"), Option("effort", label, "Extra effort")
    if not may_spend_effort(fight, who):
        return False
    if await choose_option(fight, who, label.lower(), title, switch.id, *options) != "effort":
        return False
    if is_saved := await spend_effort(fight, who, label):
        fight.log_gm(f"{label} undoes this: {title}.", switch.id, "good")
    return is_saved


async def _undo_failed_roll(purposes: tuple[str, ...], switch: Switch, fight: Fight, outcome: Outcome) -> Outcome:
    is_at_leisure = outcome.purpose == "climbing" and not fight.encounter.round
    if outcome.succeeded or outcome.purpose not in purposes or is_at_leisure:
        return outcome
    if await _offer_effort(fight, outcome.who, switch, f"{heading_of(fight, outcome)}: {outcome}"):
        return outcome.__replace__(succeeded=True, critical=False, total=None, margin=0)
    return outcome


@MISS_ROW.hook(NEAR_THING, phase=Phase.EARLY)
async def _catch_dropped_weapon(fight: Fight, fumble: Fumble, usual: Usual[Fumble, Mishap | None]) -> Mishap | None:
    mishap = await usual(fumble)
    is_lost = mishap is not None and mishap.kind == "drop" and not fumble.weapon.limb
    title = f"{fight[fumble.who].name}'s {fumble.weapon.name} slips from the hand"
    return None if is_lost and await _offer_effort(fight, fumble.who, NEAR_THING, title) else mishap


def _needs_recovery(fight: Fight, who: Id) -> list[str]:
    """The weapons whose parry the turn's attack has cost."""
    turn, held = fight.turn(who), held_weapons(fight[who])
    if turn.maneuver == "move and attack":
        return [weapon.name for weapon in held if weapon.name in turn.attacks]
    unbalanced = (weapon.name for weapon in held if any(mode.unbalanced for mode in weapon.modes))
    return [name for name in unbalanced if name in turn.attacks and turn.maneuver == "attack"]


def has_recovered(fight: Fight, defense: Defense) -> bool:
    """Once paid for, it holds until the fighter's next turn."""
    is_bought = defense.options.get("rapid recovery") or "rapid recovery" in fight.turn(defense.who).marks
    return bool(is_bought) and defense.kind == "parry" and defense.means in _needs_recovery(fight, defense.who)


@DEFENSE_FIELDS.hook(RAPID_RECOVERY)
def _rapid_recovery_field(fight: Fight, threat: Threat) -> Iterator[Field]:
    who = threat.strike.attack.target
    if (
        (weapons := _needs_recovery(fight, who))
        and "rapid recovery" not in fight.turn(who).marks
        and may_spend_effort(fight, who)
    ):
        tip = f"Extra effort, to parry with the {weapons[0]}."
        yield Field(
            "rapid recovery",
            "Rapid Recovery",
            bool(threat.options.get("rapid recovery")),
            page=RAPID_RECOVERY.id,
            tip=tip,
        )


@IS_UNBALANCED.hook(RAPID_RECOVERY)
@NO_PARRY_ON_THE_MOVE.hook(RAPID_RECOVERY)
def _unless_recovered(fight: Fight, defense: Defense, is_barred: bool) -> bool:
    return is_barred and not has_recovered(fight, defense)


@CHOOSE_DEFENSE.hook(RAPID_RECOVERY)
async def _pay_for_recovery(fight: Fight, choosing: Choosing, usual: Usual[Choosing, Defense | None]) -> Defense | None:
    """If the effort fails, another defense can be picked."""
    while (
        (defense := await usual(choosing)) and defense.options.get("rapid recovery") and has_recovered(fight, defense)
    ):
        if await spend_effort(fight, defense.who, "Rapid Recovery"):
            fight.set_turn_flag(defense.who, "rapid recovery")
            fight.log_public(
                fight[defense.who], f" brings the {defense.means} back in time.", page=RAPID_RECOVERY.id, tone="good"
            )
            break
    return defense


RULES = (
    OUTCOME.hook(NEAR_THING, phase=OutcomePhase.REPRIEVE).of(partial(_undo_failed_roll, FALLS, NEAR_THING)),
    OUTCOME.hook(SHAKE_IT_OFF, phase=OutcomePhase.REPRIEVE).of(
        partial(_undo_failed_roll, ("knockdown", "consciousness"), SHAKE_IT_OFF)
    ),
)
