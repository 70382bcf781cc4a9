"""Damage, healing and fatigue as the GM types them."""

from functools import partial
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Many, Signed, plain
from tracker.engine.questions import Roll
from tracker.gurps.fight import Fight
from tracker.gurps.injury.fatigue import lose_fp, regain_fp
from tracker.gurps.injury.harm import Blow, at_least
from tracker.gurps.injury.locations import location_kind, random_location
from tracker.gurps.injury.wounds import heal, injure, suffer
from tracker.gurps.sheet.damage import Damage, parse_damage
from tracker.gurps.sheet.scores import mode_damage
from tracker.gurps.sheet.weapons import Mode


def _checked(text: str) -> str:
    parse_damage(text)
    return text


TypedDamage = Annotated[str, plain(_checked, "9 cut")]


def damage_from(fight: Fight, who: Id, text: str) -> Damage:
    """Typed damage, with "sw" and "thr" at this fighter's ST."""
    return mode_damage(fight[who].sheet, Mode(damage=parse_damage(text)))


@command("Take damage", "{who} takes|take {damage} [to|in|at {location}]", menu="Combatant/Health", shortcut="D")
async def take_damage(
    fight: Fight, who: Many, damage: TypedDamage, location: Annotated[str, location_kind("who", "random")] = "torso"
) -> None:
    """Basic damage, such as 9 cut, 8(2) pi+ or 2d burn: DR, wounding and all consequences follow."""

    def card(victim: Id) -> Roll:
        dice = damage_from(fight, victim, damage).dice
        return Roll(who=None, purpose="damage", title=f"{damage} to {fight[victim].name}", dice=dice, style="amount")

    for victim in who:
        typed = damage_from(fight, victim, damage)
        answer = await fight.roll(partial(card, victim)) if typed.dice.count else None
        if answer or not typed.dice.count:
            basic = at_least((answer[1].total or 0) if answer else typed.dice.lowest, typed)
            where = await random_location(fight, victim, None) if location == "random" else location
            is_beam = typed.kind == "burn" and where == "vitals"
            await suffer(fight, Blow(victim, typed, basic, where, ranged=is_beam))


@command("Change HP", "{who} {change} hp", menu="Combatant/Health", shortcut="H")
async def change_hp(fight: Fight, who: Many, change: Signed) -> None:
    """Injury, such as -2, with its consequences; or healing, such as +2."""
    for each in who:
        await (injure(fight, each, -change) if change < 0 else heal(fight, each, change))


@command("Change FP", "{who} {change} fp", menu="Combatant/Health")
async def change_fp(fight: Fight, who: Many, change: Signed) -> None:
    """Fatigue, such as -3, with its consequences; or rest, such as +3."""
    for each in who:
        await (lose_fp(fight, each, -change) if change < 0 else regain_fp(fight, each, change))


RULES = (take_damage, change_hp, change_fp)
