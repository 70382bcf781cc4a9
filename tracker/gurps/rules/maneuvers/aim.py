"""Aim (B364, B372)."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Field, Option
from tracker.engine.stages import Event, Refine
from tracker.engine.views import Badge
from tracker.gurps.core.arms import is_ready, shots_left, state_of
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, ATTACK_MADE, ATTACK_MODIFIERS, Attack, weapons_of
from tracker.gurps.core.attack.targets import Foe, Remembered
from tracker.gurps.core.capabilities import can_focus, why_not_use
from tracker.gurps.core.conditions import FELL
from tracker.gurps.core.defense.limits import is_gunfire
from tracker.gurps.core.defense.options import DEFENSE_RISKS, Defense, Threat
from tracker.gurps.core.defense.sequence import DEFENSE_MADE, NONE, USUAL_DEFENSE
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.rules.maneuvers.gun_supports import rests_on

AIMED: Event[Id] = Event("a fighter has aimed for another second")
AIM_COUNTS: Refine[Attack, bool] = Refine("whether an aim that is held serves this attack")


class Aim(Effect, frozen=True, tag="aim"):
    target: Id
    weapon: str
    seconds: int = 1
    shown = Badge("Aim {seconds} s", "good", "{weapon} at {target} (B364)", id="aim")


def _aimable(fight: Fight, who: Id) -> list[tuple[Weapon, Mode]]:
    """Each weapon's first ranged mode, those that are ready first."""
    found = [
        (weapon, mode)
        for weapon in weapons_of(fight, who)
        if (mode := next((mode for mode in weapon.modes if mode.ranged), None))
    ]
    held = fight[who].status.one(Aim)
    return sorted(found, key=lambda pair: (not is_ready(fight[who], pair[0]), not held or held.weapon != pair[0].name))


def _aimable_options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(each.name, each.name) for each, _ in _aimable(fight, before["who"])] if "who" in before else []


@command("Aim", "{who} aims at {target} [with {weapon}]", turn_action=True, menu="Turn")
async def aim(fight: Fight, who: Who, target: Foe, weapon: Annotated[str, one_of(_aimable_options)] = "") -> None:
    """Aim a ready ranged weapon. Each further second adds +1, up to +2."""
    fighter = fight[who]
    found = next((pair for pair in _aimable(fight, who) if weapon in ("", pair[0].name)), None)
    if found is None:
        raise BadInput(f"{fighter.name} has no ranged weapon to aim.")
    if target == who:
        raise BadInput(f"{fighter.name} needs someone else to aim at.")
    name = found[0].name
    if not is_ready(fighter, found[0]):
        await fight.refuse(f"{fighter.name}'s {name} is not ready.", "B364")
    elif refusal := why_not_use(fight, who, *found):
        await fight.refuse(*refusal)
    elif shots_left(fighter, *found) == 0:
        await fight.refuse(f"{fighter.name}'s {name} is not loaded.", "B382")
    if not await take_maneuver(fight, who, "aim"):
        return
    held = fight[who].status.one(Aim)
    seconds = held.seconds + 1 if held and (held.target, held.weapon) == (target, name) else 1
    fight.set_effect(who, Aim(target, name, seconds, until=fight.through_next_turn(who)))
    fight.log_public(
        fight[who], " aims at ", fight[target], f": {seconds} seconds." if seconds > 1 else ".", page="B364"
    )
    await AIMED(fight, who)


def aim_for(fight: Fight, attack: Attack) -> Aim | None:
    """An aim at anyone serves for suppression fire (B410)."""
    held = fight[attack.who].status.one(Aim)
    if not held or attack.is_melee or fight.turn(attack.who).maneuver == "move and attack":
        return None
    is_on_target = held.target == attack.target or "suppression" in attack.options
    return held if held.weapon == attack.weapon.name and AIM_COUNTS(fight, attack, is_on_target) else None


def is_on_bipod(fight: Fight, attack: Attack) -> bool:
    return rests_on(fight, attack, "bipod") and fight[attack.who].status.posture == "prone"


def _can_brace(fight: Fight, attack: Attack) -> bool:
    """Guns and crossbows; one that needs both hands must not have been moved while aiming."""
    is_braceable = is_gunfire(attack) or attack.mode.skill.lower() == "crossbow"
    return is_braceable and not (attack.mode.two_handed and fight[attack.who].status.last_turn.moved)


def _is_braced(fight: Fight, attack: Attack) -> bool:
    is_doubly_held = not attack.mode.two_handed and state_of(fight[attack.who], attack.weapon).hand == "both"
    as_usual = is_doubly_held or is_on_bipod(fight, attack) or rests_on(fight, attack, "mounted")
    return _can_brace(fight, attack) and bool(attack.options.get("braced", as_usual))


@ATTACK_FIELDS.hook(Aim)
def _brace_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if aim_for(fight, attack) and _can_brace(fight, attack):
        tip = "+1 for a rest, a bipod, or a pistol in both hands."
        yield Field("braced", "Braced", _is_braced(fight, attack), page="B364", tip=tip)


def _scope(fight: Fight, attack: Attack, ranged: Ranged, seconds: int) -> int:
    """It needs a second of aim for each +1, and a fixed scope gives nothing before then (B412)."""
    scope = 0 if "fixed scope" in attack.weapon.tags and seconds < ranged.scope else ranged.scope
    return min(max(scope, fight.features(attack.who).bonus("telescopic vision")), seconds, ranged.accuracy)


@ATTACK_MODIFIERS.hook(Aim)
def _aim_bonuses(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    held, ranged = aim_for(fight, attack), attack.mode.ranged
    if held and ranged:
        extras = [
            Modifier("Scope", _scope(fight, attack, ranged, held.seconds), "B412"),
            Modifier("Braced", int(_is_braced(fight, attack)), "B364"),
            Modifier(f"Aimed {held.seconds} seconds", min(2, held.seconds - 1), "B364"),
        ]
        yield Modifier("Accuracy", ranged.accuracy, "B372", ModifierId.WEAPON_ACCURACY)
        yield from extras
        penalty = min(0, ranged.accuracy - sum(extra.value for extra in extras))
        yield Modifier("At most twice Acc", penalty, "B372", ModifierId.TWICE_ACCURACY)


@USUAL_DEFENSE.hook(Aim)
def _no_defense_by_policy(fight: Fight, threat: Threat, usual: str) -> str:
    status = fight[threat.strike.attack.target].status
    return NONE if status.policy == "keep aim" and status.one(Aim) else usual


@DEFENSE_RISKS.hook(Aim)
def _spoils_aim(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if fight[defense.who].status.one(Aim):
        yield Modifier("spoils the aim", 0, "B364")


@BODY_CHANGED.hook(Aim)
async def _lose_aim_if_unable(fight: Fight, who: Id) -> None:
    if held := fight[who].status.one(Aim):
        armed = next((pair for pair in _aimable(fight, who) if pair[0].name == held.weapon), None)
        is_steady = armed and is_ready(fight[who], armed[0]) and not why_not_use(fight, who, *armed)
        if not is_steady or not can_focus(fight, who):
            lose_aim(fight, who)


@FELL.hook(Aim)
async def _spoiled_by_a_fall(fight: Fight, who: Id) -> None:
    lose_aim(fight, who)


def lose_aim(fight: Fight, who: Id) -> None:
    if fight[who].status.one(Aim):
        fight.end_effect(who, Aim)
        fight.log_public(fight[who], "'s aim is spoiled.", page="B364")


@ATTACK_MADE.hook(Aim)
async def _use_up_aim(fight: Fight, attack: Attack) -> None:
    fight.end_effect(attack.who, Aim)


@DEFENSE_MADE.hook(Aim)
async def _spoiled_by_defense(fight: Fight, defense: Defense) -> None:
    lose_aim(fight, defense.who)


@INJURED.hook(Aim, phase=InjuryPhase.DISTRACTION)
async def _roll_to_keep_aim(fight: Fight, injury: Injury) -> None:
    who = injury.victim
    roll = await roll_against(
        fight, who, "keep aim", ["Will"], "tries to keep the aim", "B364", only_if=lambda: fight[who].status.one(Aim)
    )
    if roll and not roll.succeeded:
        lose_aim(fight, who)


RULES = (Remembered("braced"),)
