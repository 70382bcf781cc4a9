"""Crashes, collisions, and who lives through a fall from the sky (Crashes, Collisions, Crash Survival)."""

from msgspec import Struct

from tracker.board.rotation import turn_between
from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.scifi20.core.checks import check, roll_total, table_roll
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.sizes import Size
from tracker.scifi20.model.tables import table
from tracker.scifi20.rules.people import injury, scores
from tracker.scifi20.rules.plot.compass import POINTS
from tracker.scifi20.rules.plot.parts import shake
from tracker.scifi20.rules.plot.plots import Altitude, on_plot, on_surface_plot, the_plot
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.arguments import MENU, Rival
from tracker.scifi20.rules.vessels.status import is_destroyed, pace, set_speed, si, speed
from tracker.scifi20.rules.vessels.structure import destroy, lose_si

CRASH, COLLISION, SURVIVAL = "Crashes", "Collisions", "Crash Survival"


class Impact(Struct, frozen=True):
    percent: str
    internal: str


_BY_PACE = table("plot.crashes", dict[str, Impact])
_TENTHS = table("plot.crash_size", dict[Size, int])
_ANGLES = table("plot.collision_angles", list[tuple[str, int]])


async def _speed_damage(fight: Fight, who: Id, page: str) -> int:
    """The speed's die, times the size multiplier, is a percentage of its full SI."""
    impact, sheet = _BY_PACE.get(pace(fight, who)), fight.vessel(who)
    if impact is None:
        return 0
    rolled = await table_roll(
        fight, None, "crash", f"{fight[who].name}: damage for speed", page, Dice.parse(impact.percent)
    )
    tenths = max(0, rolled or 0) * _TENTHS[sheet.size_among(False)]
    amount = sheet.si * tenths // 1000
    fight.log_gm(f"{fight[who].name}: {tenths / 10:g}% of {sheet.si} SI is {amount}.", page)
    return amount


async def _suffer(fight: Fight, who: Id, amount: int, impact: Impact | None, page: str) -> None:
    await lose_si(fight, who, amount, page, cause="Crashes")
    if impact and amount and not is_destroyed(fight, who):
        title = f"{fight[who].name}: how many internal hits"
        await shake(
            fight, who, amount, await table_roll(fight, None, "hits", title, page, Dice.parse(impact.internal)) or 0
        )


async def crash(fight: Fight, who: Id, how: str = "crashes") -> None:
    impact = _BY_PACE.get(pace(fight, who))
    fight.log_public(fight[who], f" {how}.", page=CRASH, tone="bad")
    await _suffer(fight, who, await _speed_damage(fight, who, CRASH), impact, CRASH)
    await set_speed(fight, who, 0)


async def collide(fight: Fight, who: Id, other: Id) -> None:
    """Both take one figure, which is no more than what destroys the weaker. The striker stops."""
    here, there = fight[who].place, fight[other].place
    points = abs(turn_between(here.facing, there.facing, POINTS)) if here and there and speed(fight, other) else 3
    (angle, halves), impact = _ANGLES[points], _BY_PACE.get(pace(fight, who))
    fight.log_public(fight[who], " strikes ", fight[other], f" {angle}.", page=COLLISION, tone="bad")
    amount = await _speed_damage(fight, who, COLLISION)
    if halves:
        share = await _speed_damage(fight, other, COLLISION) * abs(halves) // 2
        amount += share if halves > 0 else -share
    amount = max(0, min(amount, *(si(fight, each) + fight.vessel(each).si for each in (who, other))))
    for each in (who, other):
        await _suffer(fight, each, amount, impact, COLLISION)
    if on_surface_plot(fight):
        await set_speed(
            fight, who, speed(fight, other) if halves < 0 and speed(fight, other) < speed(fight, who) else 0
        )
        if halves > 0:
            await set_speed(fight, other, 0)


async def _survive(fight: Fight, person: Id, edge: int) -> None:
    """Fortitude against DC 25 to live, and then a d20 with the same bonus for the injuries."""

    def bonus() -> Tally:
        return scores.bonus(fight, person, "Fortitude").plus([Modifier("controlled crash", edge, SURVIVAL)])

    outcome = await check(fight, person, "fortitude", bonus, 25, SURVIVAL, save=True)
    if outcome is None:
        return
    if not outcome.succeeded:
        await afflict(fight, person, "dead", page=SURVIVAL)
        return
    total = await roll_total(fight, person, "injuries", bonus, SURVIVAL)
    stamina, lifeblood = scores.stamina(fight, person), max(0, scores.lifeblood(fight, person))
    if total <= 5:
        losses = stamina, lifeblood
    elif total <= 15:
        losses = max(0, stamina - 1), lifeblood // 2
    elif total <= 20:
        losses = stamina // 2, lifeblood // 4
    else:
        title = f"{fight[person].name}: cuts and bruises"
        losses = stamina // 4, await table_roll(fight, person, "bruises", title, SURVIVAL, Dice(1, sides=4)) or 0
    await injury.lose(fight, person, *losses, SURVIVAL, cause="Crashes")


async def wreck(fight: Fight, who: Id, how: str, page: str, edge: int = 0) -> None:
    """A craft that falls on a world is destroyed. `edge` is the margin by which its pilot controlled the crash."""
    fight.log_public(fight[who], f" {how}.", page=page, tone="bad")
    if not is_destroyed(fight, who):
        await destroy(fight, who, page, "Crashes")
    fight.set_effect(who, Altitude(0))
    await set_speed(fight, who, 0)
    for person in crew.aboard(fight, who):
        if not fight[person].status.has("dead"):
            await _survive(fight, person, edge)


@command("Run into another", "{who} runs into {target}", menu=MENU, offered=on_plot)
async def run_into(fight: Fight, who: Who, target: Rival) -> None:
    """Resolve a collision on the plot, by the two vessels' speeds, sizes and headings."""
    the_plot(fight)
    fight.vessel(who)
    here, there = fight[who].place, fight[target].place
    if not speed(fight, who):
        raise BadInput(f"{fight[who].name} is not moving.")
    if not (here and there and here.hex == there.hex):
        await fight.refuse("Vessels collide only in one hex.", COLLISION)
    await collide(fight, who, target)


@command("Crash", "{who} cracks up", menu=MENU, offered=on_surface_plot)
async def crack_up(fight: Fight, who: Who) -> None:
    """Resolve a crash on the plot: a roll-over, or meeting something that stands still."""
    the_plot(fight)
    fight.vessel(who)
    if not speed(fight, who):
        raise BadInput(f"{fight[who].name} is not moving.")
    await crash(fight, who)
