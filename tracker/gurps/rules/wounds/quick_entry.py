"""Damage, healing and fatigue as the GM types them."""

import re
from functools import partial
from typing import Annotated

from tracker.engine.calls import whole_number
from tracker.engine.commands import command
from tracker.engine.dice import Dice, plain_signs
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Many, Signed, parts_of, plain
from tracker.engine.questions import Option, Roll
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp, regain_fp
from tracker.gurps.core.injury.harm import Blow, at_least
from tracker.gurps.core.injury.locations import location_kind, random_location
from tracker.gurps.core.injury.wounds import heal, injure, suffer
from tracker.gurps.core.rolls.prompts import amount_roll
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_damage
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.rules.wounds.typed_damage import DAMAGE_UNITS, parse_spoken, parse_typed

_LARGE_AREA = "large area"
_SOURCES = (
    Option("behind", "from behind"),
    *(
        Option(word, word)
        for word in ("fall", "fire", "cold", "acid", "electricity", "poison", "magic", "holy", "silver", "iron", "wood")
    ),
)
_POINTS = re.compile(
    r"([+-]?) ?(\d+d(?:[+-]\d+)?(?:x\d+)?|\d+) ?(?:points? of )?(hp|injury|hit points?|fp|fatigue points?)?\.?"
)


def _checked(text: str) -> str:
    parse_spoken(text)
    return text


TypedDamage = Annotated[str, plain(_checked, "9 cut", units=DAMAGE_UNITS)]


def damage_from(fight: Fight, who: Id, text: str) -> Damage:
    """Typed damage, with "sw" and "thr" at this fighter's ST."""
    return mode_damage(fight[who].sheet, Mode(damage=parse_spoken(text)))


def _checked_in_full(text: str) -> str:
    parse_typed(text)
    return text


@command(
    "Take damage",
    "{who} takes|take {damage} [to|in|at|over {location}] [from {source}]",
    menu="Combatant/Health",
    shortcut="D",
)
async def take_damage(
    fight: Fight,
    who: Many,
    damage: Annotated[str, plain(_checked_in_full, "9 cut", units=DAMAGE_UNITS)],
    location: Annotated[str, location_kind("who", "random", _LARGE_AREA)] = "torso",
    source: Annotated[str, parts_of(_SOURCES, example="fire, behind")] = "",
) -> None:
    """Basic damage, as a figure or as dice: DR, wounding and all consequences follow."""
    typed, words = parse_typed(damage), set(re.findall(r"\w+", source.lower()))
    tags: list[HitTag] = ["large area", "area"] if location == _LARGE_AREA else []

    def own(victim: Id) -> Damage:
        return mode_damage(fight[victim].sheet, Mode(damage=typed.damage))

    def card(victim: Id) -> Roll:
        title = f"{own(victim)} to {fight[victim].name}"
        return Roll(who=None, purpose="damage", title=title, dice=own(victim).dice, style="amount")

    async for victim in fight.one_by_one(who):
        dealt = own(victim)
        answer = await fight.roll(partial(card, victim)) if dealt.dice.count else None
        if dealt.dice.count and not answer:
            continue
        where = await random_location(fight, victim, None, "behind" in words) if location == "random" else location
        blow = Blow(
            victim,
            dealt,
            at_least((answer[1].total or 0) if answer else dealt.dice.lowest, dealt),
            where,
            source="" if words == {"behind"} else source,
            ranged=dealt.kind == "burn" and where == "vitals",
            from_behind="behind" in words,
            tags=frozenset([*tags, "fall"] if "fall" in words else tags),
            follow_ups=typed.follow_ups,
            linked=typed.linked,
        )
        await suffer(fight, blow)


@command("Change HP", "{who} {change} hp", menu="Combatant/Health", shortcut="H")
async def change_hp(fight: Fight, who: Many, change: Signed) -> None:
    """Injury, such as -2, with its consequences; or healing, such as +2."""
    async for each in fight.one_by_one(who):
        await (injure(fight, each, -change) if change < 0 else heal(fight, each, change))


@command("Change FP", "{who} {change} fp", menu="Combatant/Health")
async def change_fp(fight: Fight, who: Many, change: Signed) -> None:
    """Fatigue, such as -3, with its consequences; or rest, such as +3."""
    async for each in fight.one_by_one(who):
        await (lose_fp(fight, each, -change) if change < 0 else regain_fp(fight, each, change))


def _points(text: str, signed: bool = False, unit: str = "") -> str:
    """ "5 injury" as "5 hp", and "-3fp" as "-3 fp"."""
    found = _POINTS.fullmatch(" ".join(plain_signs(text).lower().split()))
    if not found or bool(found[1]) != signed or not (found[3] or unit):
        raise BadInput(f"“{text}” is not an amount such as {'-' * signed}2 hp or {'+' * signed}3 fp.")
    amount = f"{found[1]}{Dice.parse(found[2])}" if "d" in found[2] else whole_number(found[1] + found[2])
    return f"{amount} {'fp' if (found[3] or unit).startswith('f') else 'hp'}"


async def _change(fight: Fight, who: tuple[Id, ...], amount: str, sign: int = 1) -> None:
    number, unit = amount.split()
    change = change_fp if unit == "fp" else change_hp
    if "d" not in number:
        await change.run(fight, who, sign * int(number))
        return
    dice, sign = Dice.parse(number.lstrip("+-")), -sign if number[0] == "-" else sign
    async for each in fight.one_by_one(who):
        title = f"{fight[each].name} {'loses' if sign < 0 else 'regains'} {dice} {unit.upper()}"
        if rolled := await amount_roll(fight, each, title, dice, "", "damage" if sign < 0 else "healing"):
            await change.run(fight, (each,), sign * rolled[0])


@command("Lose HP or FP", "{who} loses|lose|takes|take {amount}")
async def lose_points(fight: Fight, who: Many, amount: Annotated[str, plain(_points, "2 hp")]) -> None:
    """Injury or fatigue in words, such as 2 hp, 2 injury or 3 fp, with its consequences."""
    await _change(fight, who, amount, -1)


@command("Regain HP or FP", "{who} heals|heal|regains|regain {amount}")
async def regain_points(
    fight: Fight, who: Many, amount: Annotated[str, plain(partial(_points, unit="hp"), "2 hp")]
) -> None:
    """Healing or rest in words, such as 2 hp or 3 fp."""
    await _change(fight, who, amount)


@command("Change HP or FP", "{who} {amount}")
async def change_points(
    fight: Fight, who: Many, amount: Annotated[str, plain(partial(_points, signed=True), "-2hp")]
) -> None:
    """A change in dice, such as +1d hp, or written without a space, such as -2hp or +3fp."""
    await _change(fight, who, amount)
