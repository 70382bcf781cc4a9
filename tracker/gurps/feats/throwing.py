"""Throwing and catching things that are not weapons (B355-356)."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Who
from tracker.gurps.arms import free_hands
from tracker.gurps.attack.plan import ATTACK_MADE, WEAPONS, Attack
from tracker.gurps.attack.ranged import speed_range_penalty
from tracker.gurps.attack.sequence import attack
from tracker.gurps.conditions import conditions_of
from tracker.gurps.feats.card import MENU, Feat, Values, figure
from tracker.gurps.feats.lifting import POUNDS, TWO_HANDS, Load, lift_of, take_in_hand
from tracker.gurps.fight import Fight
from tracker.gurps.hazards.gravity import gravity
from tracker.gurps.hazards.rolling import Size
from tracker.gurps.rolls.straining import boosted
from tracker.gurps.rolls.success import Check, best_target, margin_of, success_roll, target_for
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.sheet.damage import Damage
from tracker.gurps.sheet.scores import all_weapons
from tracker.gurps.sheet.strength import thrust
from tracker.gurps.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.tactical.figures import gap
from tracker.gurps.turn.maneuvers import take_maneuver
from tracker.gurps.vitals import strength, strength_change

DISTANCE_FACTORS = {
    0.05: 3.5,
    0.1: 2.5,
    0.15: 2,
    0.2: 1.5,
    0.25: 1.2,
    0.3: 1.1,
    0.4: 1,
    0.5: 0.8,
    0.75: 0.7,
    1: 0.6,
    1.5: 0.4,
    2: 0.3,
    2.5: 0.25,
    3: 0.2,
    4: 0.15,
    5: 0.12,
    6: 0.1,
    7: 0.09,
    8: 0.08,
    9: 0.07,
    10: 0.06,
    12: 0.05,
}
"""Up to each ratio of weight to Basic Lift, the yards for each point of ST."""
DAMAGE_PER_DIE = {0.125: -2, 0.25: -1, 0.5: 0, 1: 1, 2: 0, 4: -0.5, 8: -1}
PALM_SIZED = 3
"""Pounds."""
_TAG = "hurled object"

Edge = Literal["cr", "cut", "pi", "imp"]


def _ratio(fight: Fight, who: Id, pounds: float) -> float:
    return round(pounds / max(0.01, lift_of(fight, who)), 6)


def _art(sheet: Sheet) -> int:
    """The bonus to ST for distance, and to each die of damage."""
    skill = sheet.skill("Throwing Art")
    return max(0, min(2, skill.level - sheet.dx + 1)) if skill else 0


def throwing_distance(fight: Fight, who: Id, pounds: float) -> float:
    sheet, ratio = fight[who].sheet, _ratio(fight, who, pounds)
    skill = sheet.skill("Throwing") if pounds <= PALM_SIZED else None
    bonus = max(_art(sheet), min(2, skill.level - sheet.dx) if skill else 0)
    factor = next((factor for most, factor in DISTANCE_FACTORS.items() if ratio <= most), 0)
    return (int(boosted(fight, who, "throwing", strength(fight, who))) + bonus) * factor / max(0.01, gravity(fight))


def throwing_damage(fight: Fight, who: Id, pounds: float) -> Dice:
    sheet, ratio = fight[who].sheet, _ratio(fight, who, pounds)
    dice = thrust(max(1, int(boosted(fight, who, "throwing", sheet.st + strength_change(fight, who)))))
    per_die = next((adds for most, adds in DAMAGE_PER_DIE.items() if ratio <= most), -1)
    return dice.plus(int(per_die * dice.count) + _art(sheet) * dice.count)


def throwing_skill(sheet: Sheet, pounds: float, at_a_target: bool = True) -> Modifier:
    skill = sheet.best_skill("Throwing Art", *(["Throwing"] if pounds <= PALM_SIZED else []))
    untrained = Modifier("DX", sheet.dx - 3 * at_a_target, "B355")
    return Modifier(skill.name, skill.level, "B356") if skill and skill.level > untrained.value else untrained


def _as_a_weapon(fight: Fight, who: Id, load: Load) -> Weapon:
    sheet = fight[who].sheet
    skill, reach = throwing_skill(sheet, load.pounds), max(0.01, round(throwing_distance(fight, who, load.pounds), 2))
    damage = Damage(throwing_damage(fight, who, load.pounds), load.kind)
    mode = Mode("", damage, skill.label, skill.value, parry=None, ranged=Ranged("thrown", maximum=reach))
    is_taken = any(weapon.name == load.name for weapon in all_weapons(sheet))
    return Weapon(load.name + " (object)" * is_taken, (mode,), "body", weight=load.pounds, tags=("special", _TAG))


def _with_what_is_held(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    load = fight[who].status.one(Load)
    return (*weapons, _as_a_weapon(fight, who, load)) if load and load.hands else weapons


async def _let_go(fight: Fight, made: Attack) -> None:
    if _TAG in made.weapon.tags:
        fight.end_effect(made.who, Load)


async def _in_hand(fight: Fight, who: Id, pounds: float, thing: str) -> Load:
    """What was picked up; or, given a weight, something that the GM says is in hand."""
    load, name = fight[who].status.one(Load), fight[who].name
    if load and load.hands and pounds in (0, load.pounds):
        return load
    if not pounds:
        raise BadInput(f"{name} holds nothing to throw: give its weight in pounds.")
    if _ratio(fight, who, pounds) > TWO_HANDS:
        await fight.refuse(f"{name} can throw {figure(TWO_HANDS * lift_of(fight, who))} lb at most.", "B355")
    return await take_in_hand(fight, who, thing, pounds)


@command(
    "Throw an object",
    "{who} hurls at {target} [type {kind}]",
    "{who} hurls {pounds} lb|lbs|pounds [{thing}] at {target} [type {kind}]",
    menu=MENU,
)
async def hurl(fight: Fight, who: Who, target: Who, pounds: Size = 0, thing: str = "Object", kind: Edge = "cr") -> None:
    """Attack with a rock, a chair or a body: DX−3, with range and damage from its weight."""
    load = (await _in_hand(fight, who, pounds, thing)).__replace__(kind=kind)
    fight.set_effect(who, load)
    weapon = _as_a_weapon(fight, who, load)
    is_mapped = gap(fight, who, target) is not None
    near = "" if is_mapped else f"range {min(10, int(throwing_distance(fight, who, load.pounds)))}"
    await attack.run(fight, who, target, weapon.name, options=near)


@command(
    "Toss an object to someone",
    "{who} tosses to {catcher} [from {yards} yard|yards|yd]",
    "{who} tosses {pounds} lb|lbs|pounds [{thing}] to {catcher} [from {yards} yard|yards|yd]",
    menu=MENU,
)
async def toss(fight: Fight, who: Who, catcher: Who, pounds: Size = 0, thing: str = "Object", yards: Count = 0) -> None:
    """Lob it with DX. The catch is DX, at −4 without a Wait, and +1 for each 2 by which the throw was made."""
    if who == catcher:
        raise BadInput(f"{fight[who].name} needs someone else to toss it to.")
    load, distance = await _in_hand(fight, who, pounds, thing), yards or gap(fight, who, catcher) or 0
    if distance > (reach := throwing_distance(fight, who, load.pounds)):
        await fight.refuse(f"{fight[who].name} can throw that only {figure(reach)} yards.", "B355")
    if fight.encounter.round and not await take_maneuver(fight, who, "attack"):
        return

    def lob() -> Tally:
        skill, far = throwing_skill(fight[who].sheet, load.pounds, False), speed_range_penalty(distance)
        return target_for(fight, Check(who, "throw", "DX", skill.label), skill, [Modifier("Range", far, "B550")])

    fight.end_effect(who, Load)
    fight.tell(f"{fight[who].name} tosses {load.name} to {fight[catcher].name}.", "B355")
    roll = await success_roll(fight, who, "throw", lob, page="B355")
    if roll and roll.succeeded and await _catches(fight, catcher, await margin_of(fight, roll)):
        fight.set_effect(catcher, load)
        fight.tell(f"{fight[catcher].name} catches it.", "B355", "good")
    else:
        fight.tell("It falls to the ground.", "B355")


async def _catches(fight: Fight, who: Id, margin: int) -> bool:
    """It counts as a parry with that hand."""
    hands = free_hands(fight, who)
    if not hands or fight[who].status.one(Load) or any(kind.idle for kind in conditions_of(fight, who)):
        return False

    def target() -> Tally:
        is_ready = not fight.encounter.round or fight.turn(who).maneuver == "wait"
        modifiers = [Modifier("Not waiting", -4 * (not is_ready), "B355"), Modifier("The throw", margin // 2, "B355")]
        return best_target(fight, who, "catch", ["DX", "Sports"], modifiers, reactive=False)

    roll = await success_roll(fight, who, "catch", target, page="B355")
    fight.mark_turn(who, lambda turn: turn.__replace__(defenses=(*turn.defenses, f"parry {hands[0]} hand")))
    return bool(roll and roll.succeeded)


def _figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    pounds, sheet = values["pounds"], fight[who].sheet
    if _ratio(fight, who, pounds) > TWO_HANDS:
        yield f"Too heavy: the most is {figure(TWO_HANDS * lift_of(fight, who))} lb."
        return
    hands = "one hand" if _ratio(fight, who, pounds) <= 2 else "both hands"
    yards, aimed = throwing_distance(fight, who, pounds), throwing_skill(sheet, pounds).value
    yield f"{figure(yards)} yards, for {throwing_damage(fight, who, pounds)} cr, with {hands}."
    yield f"Skill {aimed} at a target, or {throwing_skill(sheet, pounds, False).value} at an area."


async def _act(fight: Fight, who: Id, values: Values) -> None:
    await hurl.perform(fight, {"who": who, "pounds": values["pounds"]})


RULES = (
    Feat("throwing", "B355", (POUNDS,), _figures, "Throw it", _act),
    hurl,
    toss,
    WEAPONS.plug(_with_what_is_held, needs=Load),
    ATTACK_MADE.plug(_let_go),
)
