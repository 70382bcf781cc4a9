"""Fire on the ground, and setting things alight (B433-434)."""

from collections.abc import Iterable
from typing import Literal

from tracker.board.hexes import Hex
from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.errors import BadInput
from tracker.engine.log_events import About
from tracker.engine.parameters import Count, Many
from tracker.engine.placement import board_holding, has_map
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.rules.areas.area_commands import MENU
from tracker.gurps.rules.areas.burning import burn
from tracker.gurps.rules.areas.bursts import disc_of
from tracker.gurps.rules.areas.lasting import Area, areas, close_area, cut_from, open_area

ORDINARY = Dice(1, -1)
Material = Literal["super-flammable", "highly flammable", "flammable", "resistant", "highly resistant"]
IGNITES_AT: dict[Material, int] = {
    "super-flammable": 0,
    "highly flammable": 1,
    "flammable": 3,
    "resistant": 10,
    "highly resistant": 30,
}
_LONGEST_CONTACT = 600


def light(fight: Fight, hexes: Iterable[Hex], seconds: int = 0, dice: Dice = ORDINARY) -> None:
    hotter, until = None if dice == ORDINARY else Damage(dice, "burn"), fight.for_seconds(seconds) if seconds else None
    open_area(fight, Area("Fire", tuple(hexes), damage=hotter, until=until))


def _fires(fight: Fight) -> list[Area]:
    return [area for area in areas(fight) if area.fills.of == "fire"]


@command(
    "Start a fire",
    "fire at {hex} [radius {radius}] [for {seconds} seconds] [doing {damage}]",
    menu=MENU,
    offered=has_map,
)
async def start_fire(fight: Fight, hex: Hex, radius: Count = 1, seconds: Count = 0, damage: Dice = ORDINARY) -> None:
    """Burning hexes, at 1d−1 a second unless it is hotter. A radius of 1 is one hex."""
    light(fight, disc_of(board_holding(fight, hex), hex, radius), seconds, damage)
    fight.log_public("Fire breaks out at ", hex, ".", page="B433", tone="warning")


@command("Put out a fire", "douse [the] fire|fires [at {hex}]", menu=MENU, offered=lambda fight: bool(_fires(fight)))
async def douse_fire(fight: Fight, hex: Hex | None = None) -> None:
    """In one hex, or everywhere."""
    fires = [fire for fire in _fires(fight) if hex is None or hex in fire.hexes]
    if not fires:
        raise BadInput("Nothing is burning." if hex is None else f"Nothing is burning at {hex}.")
    for fire in fires:
        await (close_area(fight, fire) if hex is None else cut_from(fight, fire, [hex]))
    at = hex or next(iter(fires[0].hexes), None)
    fight.log_public(
        "The fire", *(() if hex is None else (" at ", hex)), " is put out.", page="B433", event=About(at=at)
    )


@command("Run through fire", "{who} runs|run through fire", menu="Combatant/Health")
async def run_through_fire(fight: Fight, who: Many) -> None:
    """Part of a turn in flames that are not on a map: 1d−3 burning."""
    async for each in fight.one_by_one(who):
        await burn(fight, each, ORDINARY.plus(-2), "the flames", "B433")


@command("Set something alight", "kindle {material} with {damage} [for {seconds} seconds] [at {hex}]", menu=MENU)
async def kindle(fight: Fight, material: Material, damage: Dice, seconds: Count = 1, hex: Hex | None = None) -> None:
    """Hold a flame to something. A candle is 1d-6, and a steady point a second 0d+1. A hex that catches burns on."""
    if hex is not None:
        board_holding(fight, hex)
    if await _catches(fight, material, damage, min(seconds, _LONGEST_CONTACT)):
        if hex is not None:
            light(fight, [hex])
        fight.log_public(f"The {material} material catches fire.", page="B433", tone="warning", event=About(at=hex))
    else:
        fight.log_public(f"The {material} material does not catch.", page="B433", event=About(at=hex))


async def _catches(fight: Fight, material: Material, dice: Dice, seconds: int) -> bool:
    """By damage, if the flame can do enough; or else by a roll every ten seconds, for up to two classes more."""
    needed = IGNITES_AT[material]
    short = sum(max(0, dice.highest) < threshold <= needed for threshold in IGNITES_AT.values())
    if max(0, dice.lowest) >= needed:
        return True
    chance = {1: 16, 2: 6}.get(short, 0)
    for _ in range(seconds if not short else seconds // 10 if chance else 0):
        title = f"It catches on {chance} or less" if short else f"It catches on {needed} damage or more"
        total = await table_roll(fight, None, "kindling", title, "B433", Dice(3) if short else dice)
        if total is None:
            break
        fight.log_gm(f"{title}: {total}.", "B433")
        if total <= chance if short else total >= needed:
            return True
    return False
