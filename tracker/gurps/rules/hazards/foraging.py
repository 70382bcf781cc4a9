"""Living off the land (B427)."""

from typing import Literal

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.core.rolls.success import Check, target_for
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.rules.checks.any_roll import group_roll
from tracker.gurps.rules.checks.hazard_rolls import MENU, roll_number, skill_target, withstand


@command("Forage", "{who} forages|forage [for {food}] [at {modifier}] [all day {all_day}]", menu=MENU)
async def forage(
    fight: Fight,
    who: Many,
    food: Literal["plants", "game", "fish"] = "plants",
    modifier: int = 0,
    all_day: bool = False,
) -> None:
    """One roll each on the march, or five in a day spent on it. Snow is −3 and desert −6."""
    land = [Modifier("The land", modifier, "B427")]

    def target(each: Id) -> Tally | None:
        sheet = fight[each].sheet
        if is_out(fight, each):
            return None
        if food == "fish":
            return skill_target(fight, each, "foraging", "Fishing", "Per", -4, land)
        if food == "plants":
            ways = (("Survival", "Per", -5), ("Naturalist", "IQ", -6))
            return max((skill_target(fight, each, "foraging", *way, land) for way in ways), key=lambda way: way.total)
        levels = [mode_level(sheet, mode) for weapon in sheet.weapons for mode in weapon.modes if mode.ranged]
        if not levels:
            return None
        hunt = [Modifier("Small game", -4, "B427"), *land]
        return target_for(fight, Check(each, "foraging", "DX"), Modifier("Missile weapon", max(levels)), hunt)

    meals = 0
    for _ in range(5 if all_day else 1):
        for roll in await group_roll(fight, who, "foraging", target, "B427"):
            meals += roll.succeeded * (1 if food == "plants" else 2)
            if food == "plants" and roll.total in (17, 18):
                party = [each.id for each in fight.encounter.present() if each.side == fight[roll.who].side]
                for victim in party if roll.total == 18 else [roll.who]:
                    await _eat_poison(fight, victim)
    fight.log_public(f"Foraging brings in {meals} {'meal' if meals == 1 else 'meals'}.", page="B427")


async def _eat_poison(fight: Fight, who: Id) -> None:
    if roll := await withstand(fight, who, "resistance", "has eaten something poisonous", "B427", threat="poison"):
        lost = await roll_number(fight, "damage", "HP lost", "B427", Dice(0, 1) if roll.succeeded else Dice(1))
        await injure(fight, who, lost, "bad food", gradual=True)
