"""Fighting within one hex (B391-392)."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Badge
from tracker.gurps.core.arms import shield_of
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, Defense
from tracker.gurps.core.display import BADGES
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check
from tracker.gurps.core.turn.maneuvers import is_on_turn
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.weapons import CLOSE, Weapon
from tracker.gurps.rules.maneuvers.ready import READY, SHED
from tracker.gurps.rules.movement.engagement import GaveGround, engagement
from tracker.gurps.rules.positions.footprints import Half, bodies, close_foes, foes_in, half_of, others_in


def _has_just_entered(fight: Fight, who: Id) -> bool:
    half = half_of(fight, who)
    return half is not None and half.entered and is_on_turn(fight, who) and half.first_turn == fight.turn(who).number


def entangled_with(fight: Fight, attack: Attack) -> list[Id]:
    """The others in the close combat that an attack from outside strikes into."""
    if attack.target not in bodies(fight).crowded and not fight[attack.target].status.one(GaveGround):
        return []
    at = engagement(fight, attack)
    if at is None or at.is_close or not foes_in(fight, attack.target, at.hex) or is_out(fight, attack.target):
        return []
    inside = others_in(fight, attack.target, at.hex)
    return [other for other in inside if other != attack.who and not is_out(fight, other)]


@ATTACK_MODIFIERS.hook(MAP)
def _attack_modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    at, who = engagement(fight, attack), attack.who
    if at is None:
        return
    if entangled_with(fight, attack):
        yield Modifier("Into a close combat", -2, "B392")
    if (at.is_placed and attack.is_melee and not at.is_close) or not foes_in(fight, who, at.here.hex):
        return
    if attack.mode.ranged:
        yield Modifier("Bulk, in close combat", attack.mode.ranged.bulk, "B391", ModifierId.CLOSE_BULK)
    is_entering = bool(at.step and len(at.step.places) > 1) or _has_just_entered(fight, who)
    if (shield := shield_of(fight[who])) and not (is_entering and not fight.turn(who).attacks):
        yield Modifier(f"{shield.name} in close combat", -shield.db, "B392")


@CHECK_MODIFIERS.hook(MAP, "DX")
def _shield_penalty(fight: Fight, check: Check) -> Iterator[Modifier]:
    """Attacks have their own rule for the shield."""
    if check.basis != "DX" or check.purpose == "attack" or not close_foes(fight, check.who):
        return
    shield, half = shield_of(fight[check.who]), half_of(fight, check.who)
    is_past_first_turn = half is None or fight.turn(check.who).number > half.first_turn
    if shield and is_past_first_turn:
        yield Modifier(f"{shield.name} in close combat", -shield.db, "B392")


@DEFENSE_REFUSALS.hook(MAP, ("parry", "block"))
def _no_room_to_defend(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    """The attack with which a foe enters the hex is still met as usual, as B370-371 have it for grapples and slams."""
    if not (close := close_foes(fight, defense.who)):
        return
    attacker = defense.attack.who
    foes = [foe for foe in close if foe != attacker or not _has_just_entered(fight, foe)]
    if foes and defense.kind == "block":
        yield Refusal("There is no room to block in close combat.", "B392")
    elif foes and (weapon := defense.weapon) and not defense.hand and not weapon.limb and not _is_short(weapon):
        yield Refusal(f"The {weapon.name} lacks reach C, and cannot parry in close combat.", "B392")


def _is_short(weapon: Weapon) -> bool:
    return any(CLOSE in mode.reach for mode in weapon.modes if not mode.ranged)


async def _handle_gear(
    task: str, fight: Fight, handling: tuple[Id, Weapon], usual: Usual[tuple[Id, Weapon], None]
) -> None:
    """Readying a weapon or shedding a shield in close combat takes a DX roll (B391)."""
    who, task = handling[0], f"{task} the {handling[1].name}"
    if not close_foes(fight, who):
        await usual(handling)
        return
    deed, is_close = f"tries to {task} in close combat", partial(close_foes, fight, who)
    roll = await roll_against(fight, who, "ready", ["DX"], deed, "B391", reactive=False, only_if=is_close)
    if roll and not roll.succeeded:
        fight.log_public(fight[who], f" fails to {task} in the press.", page="B391", tone="warning")
    else:
        await usual(handling)


@BADGES.hook(MAP, Half)
def _badge(fight: Fight, who: Id) -> Iterator[Badge]:
    if half_of(fight, who) and (foes := close_foes(fight, who)):
        tip = f"In close combat with {fight[foes[0]].name}: reach C only, and no block (B391-392)"
        yield Badge("Close", "warning", tip, public=True, subjects=(foes[0],))


RULES = (READY.hook(MAP).of(partial(_handle_gear, "ready")), SHED.hook(MAP).of(partial(_handle_gear, "shed")))
