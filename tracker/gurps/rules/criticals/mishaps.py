"""The rows of the Critical Miss and Unarmed Critical Miss tables (B556-557)."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.log_events import About
from tracker.engine.modifiers import Modifier
from tracker.engine.roster import withdraw
from tracker.engine.stages import Step
from tracker.gurps.core.arms import change_weapon, drop, held_weapons, is_ready, is_strapped_on, side_of
from tracker.gurps.core.conditions import afflict, fall, has
from tracker.gurps.core.defense.parries import is_thrust, limb_used
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, at_least
from tracker.gurps.core.injury.wounds import injure, suffer
from tracker.gurps.core.rolls.prompts import amount_roll, roll_against
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.sheet.damage import KINDS, PIERCING, Damage
from tracker.gurps.model.sheet.scores import mode_damage
from tracker.gurps.model.sheet.weapons import Hand, Mode, Weapon
from tracker.gurps.rules.criticals.aftereffects import (
    HALF_AN_HOUR,
    OFF_BALANCE,
    Blunted,
    SoreNeck,
    Strain,
    TornMuscle,
    sleep_it_off,
)
from tracker.gurps.rules.defenses.breakage import break_weapon
from tracker.gurps.rules.positions.footprints import yards_per_hex


class Fumble(Struct, frozen=True):
    who: Id
    foe: Id
    weapon: Weapon
    mode: Mode
    hand: Hand = ""
    """The bare hand that parried."""
    parrying: bool = False

    @property
    def is_unarmed(self) -> bool:
        return bool(self.weapon.limb) and not self.mode.ranged


class Mishap(Struct, frozen=True):
    text: str
    befall: Callable[[Fight, Fumble], Awaitable[None]]
    kind: Literal["", "break", "drop", "turn", "own blow"] = ""
    page: str = ""
    """Where it is not the Basic Set's."""


LOSE_BALANCE: Step[Id, None] = Step("a loss of balance, and how long it lasts")
LOSE_FOOTING: Step[Id, None] = Step("a fall that comes of a fumble")
LET_FALL: Step[Fumble, None] = Step("a fumbled weapon leaves the hand")

_THRUST = Mode(damage=Damage(kind="cr", strength="thr", relative=True))
_SPRAIN = Dice(1, -3)


async def _amount(fight: Fight, who: Id, title: str, dice: Dice) -> tuple[int, bool]:
    """The total, 0 if skipped, and whether the program rolled it."""
    if not dice.count:
        return dice.lowest, False
    return await amount_roll(fight, who, title, dice, "B556") or (0, False)


async def hurt(fight: Fight, fumble: Fumble, victim: Id, mode: Mode, location: str, half: bool) -> None:
    damage = mode_damage(fight[fumble.who].sheet, mode)
    if damage.kind not in KINDS:
        fight.log_public(fight[victim], f" is hit by the {fumble.weapon.name}.", page="B556")
        return
    rolled, generated = await _amount(fight, fumble.who, f"{damage} to {fight[victim].name}'s {location}", damage.dice)
    basic, remarks = at_least(rolled, damage) // (1 + half), ("halved, B556",) * half
    await suffer(fight, Blow(victim, damage, basic, location, source="a fumble", generated=generated, remarks=remarks))


def is_in_hand(fight: Fight, fumble: Fumble) -> bool:
    return any(weapon.name == fumble.weapon.name for weapon in held_weapons(fight[fumble.who]))


async def lose_balance(fight: Fight, who: Id, page: str = "B556") -> None:
    async def until_next_turn(fight: Fight, who: Id) -> None:
        await afflict(fight, who, OFF_BALANCE, fight.until_next_turn(who), page=page)

    await LOSE_BALANCE(fight, who, until_next_turn)


async def lose_footing(fight: Fight, who: Id, page: str = "B556") -> None:
    await LOSE_FOOTING(fight, who, partial(fall, page=page))


async def _lose_balance(fight: Fight, fumble: Fumble) -> None:
    await lose_balance(fight, fumble.who)


async def _break(fight: Fight, fumble: Fumble) -> None:
    if is_in_hand(fight, fumble):
        break_weapon(fight, fumble.who, fumble.weapon, "B556")
    else:
        await _lose_balance(fight, fumble)


async def _unready(fight: Fight, fumble: Fumble) -> None:
    if is_in_hand(fight, fumble):
        change_weapon(fight, fumble.who, fumble.weapon, lambda state: state.__replace__(unready=True))
    else:
        await _lose_balance(fight, fumble)


async def _drop(fight: Fight, fumble: Fumble) -> None:
    """What is strapped on only slips."""
    if not is_in_hand(fight, fumble) or is_strapped_on(fumble.weapon):
        await _unready(fight, fumble)
    elif fumble.weapon.quality == "cheap":
        await _break(fight, fumble)
    else:
        await LET_FALL(fight, fumble, _let_fall)


async def _let_fall(fight: Fight, fumble: Fumble) -> None:
    drop(fight, fumble.who, [fumble.weapon], "B556")


async def _hit_self(fight: Fight, fumble: Fumble, half: bool) -> None:
    fighter = fight[fumble.who]
    face = await table_roll(fight, fumble.who, "side", "Arm on 1-3, leg on 4-6", "B556", Dice(1)) or 1
    name = f"{side_of(fighter, 'off')} arm" if face <= 3 else f"{side_of(fighter, 'main')} leg"
    await hurt(fight, fumble, fumble.who, fumble.mode, fighter.sheet.body.location(name).name, half)


async def _fling(fight: Fight, fumble: Fumble) -> None:
    who, weapon = fumble.who, fumble.weapon
    is_swung = not fumble.parrying and not fumble.mode.ranged and not is_thrust(fumble.mode)
    if not is_swung or not is_in_hand(fight, fumble):
        await _drop(fight, fumble)
        return
    yards = await table_roll(fight, who, "yards", f"How far does the {weapon.name} fly?", "B556", Dice(1)) or 1
    is_behind = (await table_roll(fight, who, "side", "Ahead on 1-3, behind on 4-6", "B556", Dice(1)) or 1) > 3
    lies = send_flying(fight, who, weapon, yards, 3 * is_behind)
    fight.log_public(
        f"The {weapon.name} lands {yards} yd {'behind' if is_behind else 'ahead'}.", page="B556", event=About(who)
    )
    for victim in [each.id for each in fight.encounter.present() if each.place and each.place.hex == lies]:
        if victim != who and not await _passes_dx(fight, victim, "duck", f"ducks the flying {weapon.name}"):
            await hurt(fight, fumble, victim, fumble.mode, "torso", half=True)


def send_flying(fight: Fight, who: Id, weapon: Weapon, yards: int, sides: int) -> Hex | None:
    """Fling a weapon some hex-sides clockwise of straight ahead. It stops at a wall."""
    lies = _landing_hex(fight, who, yards, sides)
    change_weapon(fight, who, weapon, lambda state: state.__replace__(hand="", unready=False, dropped=True, lies=lies))
    return lies


def _landing_hex(fight: Fight, who: Id, yards: int, sides: int) -> Hex | None:
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None:
        return None
    hex, direction = place.hex, (place.facing + sides) % 6
    for _ in range(round(yards / yards_per_hex(board))):
        hex = hex.step(direction) if board.can_step(hex, hex.step(direction)) else hex
    return hex


async def _passes_dx(fight: Fight, who: Id, purpose: str, deed: str, *modifiers: Modifier) -> bool:
    roll = await roll_against(fight, who, purpose, ["DX"], deed, "B556", *modifiers)
    return roll is None or roll.succeeded


async def _strain_arm(fight: Fight, fumble: Fumble) -> None:
    limb = limb_used(fight[fumble.who], fumble.weapon, fumble.hand)
    fight.add_effect(fumble.who, Strain(limb.name, until=fight.for_seconds(HALF_AN_HOUR)))


async def _fall(fight: Fight, fumble: Fumble) -> None:
    who = fumble.who
    if fumble.mode.ranged:
        await _lose_balance(fight, fumble)
    elif has(fight, who, "flying", "swimming"):
        await afflict(fight, who, "floundering", fight.through_next_turn(who))
    elif fumble.is_unarmed and not fight[who].sheet.body.of_kind("leg"):
        await injure(fight, who, (await _amount(fight, who, "Injury in place of a fall", _SPRAIN))[0], "a fumble")
    else:
        await lose_footing(fight, who)


async def _knock_out(fight: Fight, fumble: Fumble) -> None:
    await sleep_it_off(fight, fumble.who)


async def _strain(fight: Fight, fumble: Fumble) -> None:
    who = fumble.who
    if fumble.weapon.limb == "mouth" or (fumble.weapon.limb == "body" and "slam" not in fumble.weapon.tags):
        fight.set_effect(who, SoreNeck(until=fight.for_seconds(60 * max(1, 20 - fight[who].sheet.ht))))
        return
    await _strain_arm(fight, fumble)
    await injure(fight, who, 1, "a strain", limb_used(fight[who], fumble.weapon, fumble.hand).name)


async def _strain_or_flee(fight: Fight, fumble: Fumble) -> None:
    who = fumble.who
    if not 3 <= fight[who].sheet.iq <= 5:
        await _strain(fight, fumble)
        return
    fight.log_public(fight[who], " takes fright and flees.", page="B557", tone="warning")
    await withdraw(fight, (who,), "fled")


async def _hit_something(fight: Fight, fumble: Fumble, half: bool) -> None:
    """A foe's ready point does its own damage, at the fumbler's ST."""
    who, foe, kind = fumble.who, fight[fumble.foe], fumble.mode.damage.kind
    if half and (kind in ("cut", "imp") or kind in PIERCING):
        fight.end_effect(who, Blunted(fumble.weapon.name))
        fight.add_effect(who, Blunted(fumble.weapon.name))
        fight.log_public(fight[who], f"'s {fumble.weapon.name} is damaged: −1 damage until healed.", page="B557")
        return
    points = (
        Mode(damage=mode_damage(foe.sheet, mode, fight[who].sheet.st - foe.sheet.st))
        for weapon in held_weapons(foe)
        for mode in weapon.modes
        if is_ready(foe, weapon) and mode.damage.kind == "imp" and not mode.ranged
    )
    await hurt(fight, fumble, who, next(points, _THRUST), striking_part(fight, fumble), half)


def striking_part(fight: Fight, fumble: Fumble) -> str:
    """The hand or foot behind an unarmed blow, or else its limb."""
    limb = limb_used(fight[fumble.who], fumble.weapon, fumble.hand)
    end = f"{limb.side} {fumble.weapon.limb}"
    return end if fight[fumble.who].sheet.body.location(end).name == end else limb.name


async def _stumble(fight: Fight, fumble: Fumble) -> None:
    """An attacker ends a yard past the foe, facing away. With no room for that, or on a parry, it is a fall."""
    who, board = fumble.who, fight.encounter.board
    here, there = fight[who].place, fight[fumble.foe].place
    if fumble.parrying:
        await _fall(fight, fumble)
    elif board and here and there:
        way = here.facing if here.hex == there.hex else here.hex.direction_to(there.hex)
        past = there.hex.step(way)
        is_taken = any(each.place and each.place.hex == past for each in fight.encounter.present())
        if is_taken or not board.can_step(there.hex, past):
            await _fall(fight, fumble)
            return
        fight.update(who, lambda fighter: fighter.__replace__(place=here.__replace__(hex=past, facing=way)))
        fight.log_public(fight[who], " ends up past ", fight[fumble.foe], ", facing away.", page="B557")
    else:
        await afflict(fight, who, "turned away", fight.until_next_turn(who))


async def _trip(fight: Fight, fumble: Fumble) -> None:
    kick = Modifier("Kicking", -4 * (fumble.weapon.limb == "foot"), "B557")
    if not await _passes_dx(fight, fumble.who, "trip", "tries to stay up", kick):
        await _fall(fight, fumble)


async def _drop_guard(fight: Fight, fumble: Fumble) -> None:
    await afflict(fight, fumble.who, "off guard", fight.until_next_turn(fumble.who))


async def _tear_muscle(fight: Fight, fumble: Fumble) -> None:
    who = fumble.who
    limb = limb_used(fight[who], fumble.weapon, fumble.hand).name
    injury, _ = await _amount(fight, who, f"Injury to {fight[who].name}'s {limb}", _SPRAIN)
    fight.end_effect(who, TornMuscle(limb))
    fight.add_effect(who, TornMuscle(limb))
    await afflict(fight, who, "wrenched", fight.through_next_turn(who))
    await injure(fight, who, injury, "a torn muscle", limb)


BREAKS = Mishap("the weapon breaks", _break, "break")
DROPS = Mishap("the weapon is dropped", _drop, "drop")
HITS_SELF = Mishap("a blow to their own limb", partial(_hit_self, half=False), "own blow")
GRAZES_SELF = Mishap("a glancing blow to their own limb", partial(_hit_self, half=True), "own blow")
STAGGERS = Mishap("a loss of balance", _lose_balance)
TURNS = Mishap("the weapon turns in the hand, and is unready", _unready, "turn")
SPRAINS = Mishap("the weapon arm is useless for half an hour", _strain_arm)
FALLS = Mishap("a fall", _fall)

ARMED_TABLE = {
    **dict.fromkeys((3, 4, 17, 18), BREAKS),
    5: HITS_SELF,
    6: GRAZES_SELF,
    **dict.fromkeys((7, 13), STAGGERS),
    **dict.fromkeys((8, 12), TURNS),
    **dict.fromkeys((9, 10, 11), DROPS),
    14: Mishap("the weapon flies from the hand", _fling, "drop"),
    15: SPRAINS,
    16: FALLS,
}
UNARMED_TABLE = {
    **dict.fromkeys((3, 18), Mishap("a knockout", _knock_out)),
    4: Mishap("a strain", _strain),
    **dict.fromkeys((5, 16), Mishap("the blow meets something hard", partial(_hit_something, half=False))),
    6: Mishap("the blow grazes something hard", partial(_hit_something, half=True)),
    **dict.fromkeys((7, 14), Mishap("a stumble", _stumble)),
    8: FALLS,
    **dict.fromkeys((9, 10, 11), STAGGERS),
    12: Mishap("a trip", _trip),
    13: Mishap("a dropped guard", _drop_guard),
    15: Mishap("a torn muscle", _tear_muscle),
    17: Mishap("a strain, or a fright for an animal", _strain_or_flee),
}
