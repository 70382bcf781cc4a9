"""Falls, and things that fall on people (B431)."""

import math
from bisect import bisect_left
from typing import Annotated, Literal

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log_events import About
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.stages import Event
from tracker.engine.views import Badge
from tracker.gurps.core.attack.plan import RANDOM
from tracker.gurps.core.attack.ranged import speed_range_penalty
from tracker.gurps.core.capabilities import can_act, is_helpless
from tracker.gurps.core.conditions import afflict, fall, has, is_stunned
from tracker.gurps.core.fight import RAISED_GROUND, Fight
from tracker.gurps.core.injury.crippling import cripple
from tracker.gurps.core.injury.harm import LAYERS, Blow, Harm, Layer
from tracker.gurps.core.injury.locations import location_kind, random_location
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import success_roll, table_roll
from tracker.gurps.core.vitals import MOVE, MovePhase, dodge
from tracker.gurps.model.catalogue import Source, effect_sources
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.body import LIMBS
from tracker.gurps.model.techniques import technique_for
from tracker.gurps.rules.checks.hazard_rolls import MENU, Size, roll_skill, skill_target
from tracker.gurps.rules.hazards.collisions import Collider, Shape, collider, hit_obstacle, hit_with
from tracker.gurps.rules.hazards.gravity import gravity
from tracker.gurps.rules.positions.footprints import yards_per_hex
from tracker.gurps.rules.positions.stages import HEX_ENTERED, Stride
from tracker.gurps.rules.unarmed.slams import collision_dice

Surface = Literal["hard", "soft", "water"]

FALL_HEIGHTS = (
    *(1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 12, 14, 15, 17, 19, 21, 23, 25, 27, 29, 32, 34),
    *(37, 39, 42, 45, 48, 51, 54, 57, 61, 64, 67, 71, 75, 79, 82, 86, 90, 95, 99, 103, 108, 112),
)
FALL_VELOCITIES = (5, *range(7, 50))
"""The Falling Velocity Table: the velocity after a fall of up to each height in yards."""
TERMINAL_VELOCITY, DENSE_TERMINAL_VELOCITY = 60, 200
SWIMMING = ("Swimming", "HT", -4)
SAFE_DROP = 2
"""Yards that anyone can jump down."""

SPLASHED: Event[Id] = Event("a fall has ended in water")


class Burdened(Effect, frozen=True, tag="burdened"):
    shown = Badge("Under a load", "warning", "Moves one yard, and defends at −3 (B431)", public=True)

    def sources(self) -> tuple[Source, ...]:
        return effect_sources("Under a load")


def falling_velocity(yards: float, g: float = 1, terminal: int = TERMINAL_VELOCITY) -> int:
    if g == 1 and 1 <= yards <= FALL_HEIGHTS[-1]:
        return FALL_VELOCITIES[bisect_left(FALL_HEIGHTS, int(yards + 0.5))]
    return int(min(math.sqrt(21.4 * g * max(0, yards)), terminal * math.sqrt(g)) + 0.5)


def rise(board: Board, start: Hex, end: Hex) -> float:
    """In yards; negative for a drop."""
    return (board.terrain(end).elevation - board.terrain(start).elevation) * yards_per_hex(board) / board.scale


async def take_fall(
    fight: Fight, who: Id, yards: float, surface: Surface = "hard", cushion: int = 0, location: str = RANDOM
) -> None:
    """A collision with the ground, less what Catfall, Acrobatics or a clean dive save."""
    sheet, has_catfall = fight[who].sheet, fight.features(who).has("catfall")
    fight.log_public(fight[who], f" falls {yards:g} {'yard' if yards == 1 else 'yards'}.", page="B431", tone="warning")
    if can_act(fight, who):
        yards = await _break_fall(fight, who, yards, surface)
    if velocity := falling_velocity(yards, gravity(fight)):
        where = await random_location(fight, who, None) if location == RANDOM else sheet.body.location(location).name
        harm = await hit_obstacle(
            fight, who, velocity, surface == "hard", cushion=cushion, location=where, is_fall=True
        )
        await _cripple_other_limbs(fight, who, harm)
        if surface != "water" and not (has_catfall and can_act(fight, who)):
            await fall(fight, who, "B431")
    else:
        fight.log_public(fight[who], " lands unhurt.", page="B431", tone="good")
    if surface == "water":
        await SPLASHED(fight, who)


async def _break_fall(fight: Fight, who: Id, yards: float, surface: Surface) -> float:
    """The yards that still count."""
    name, catfall = fight[who].name, fight.features(who).source("catfall")
    if surface == "water":
        speed = Modifier("Velocity", speed_range_penalty(falling_velocity(yards, gravity(fight))), "B550")
        if skill_target(fight, who, "dive", *SWIMMING, [speed]).total >= 3:
            roll = await roll_skill(fight, who, "dive", SWIMMING, "B431", speed, title=f"{name} tries a clean dive")
            if roll and roll.succeeded:
                return 0
            if not catfall:
                return yards
    if catfall:
        fight.log_gm(f"{catfall.row.name} takes 5 yards off the fall.", catfall.row.page)
        return yards - 5
    breakfall = technique_for(fight[who].sheet, "landing")
    if breakfall or fight[who].sheet.skill("Acrobatics"):
        skills = ["Acrobatics", breakfall.listed.name] if breakfall else ["Acrobatics"]
        roll = await roll_against(fight, who, "landing", skills, "tries to land properly", "B431", reactive=False)
        if roll and roll.succeeded:
            fight.log_gm("A good landing takes 5 yards off the fall.", "B431")
            return yards - 5
    return yards


async def _cripple_other_limbs(fight: Fight, who: Id, harm: Harm | None) -> None:
    if harm and harm.cripples and harm.location.kind in LIMBS and not has(fight, who, "dead"):
        title = f"On 5 or 6, every {harm.location.kind} is crippled"
        if (await table_roll(fight, None, "limbs", title, "B431", Dice(1)) or 0) >= 5:
            for limb in fight[who].sheet.body.of_kind(harm.location.kind):
                if limb != harm.location:
                    await cripple(fight, who, limb)


@command(
    "Fall",
    "{who} falls|fall {yards} yard|yards|yd [onto|into {surface}] [cushion {cushion}] [on {location}]",
    menu=MENU,
)
async def fall_from(
    fight: Fight,
    who: Many,
    yards: Size,
    surface: Surface = "hard",
    cushion: Count = 0,
    location: Annotated[str, location_kind("who", RANDOM)] = RANDOM,
) -> None:
    """Fall from a height, on a random location. A cushion is DR: 2 for a feather bed, up to 10 for a net."""
    async for each in fight.one_by_one(who):
        await take_fall(fight, each, yards, surface, cushion, location)


@command(
    "Be hit by a falling object",
    "{hp} hp fall|falls on {who} from {yards} yard|yards|yd [sm {size}] [shape {shape}] [seen {seen}] [by {dropper}]",
    menu=MENU,
)
async def drop_object(
    fight: Fight,
    who: Who,
    hp: Count,
    yards: Size,
    size: int | None = None,
    shape: Shape = "blunt",
    seen: bool = False,
    dropper: Who | None = None,
) -> None:
    """An object of some HP lands on someone, who may dodge if it is seen. Whoever drops it rolls Dropping."""
    fight.log_public("Something falls toward ", fight[who], ".", page="B431", tone="warning")
    if dropper is not None:
        aim = [Modifier("Range", speed_range_penalty(yards), "B550"), Modifier("Size", fight[who].sheet.sm, "B372")]
        roll = await roll_skill(fight, dropper, "attack", ("Dropping", "DX", -3), "B431", *aim)
        if roll and not roll.succeeded:
            fight.log_public("It misses.", page="B431", event=About(who))
            return
    if seen and not is_helpless(fight, who):

        def target() -> Tally:
            return dodge(fight, who).plus([Modifier("Stunned", -4 * is_stunned(fight, who), "B420")])

        roll = await success_roll(fight, who, "dodge", target, page="B431")
        if roll and roll.succeeded:
            fight.log_public(fight[who], " dodges it.", page="B431", tone="good")
            return
    velocity = falling_velocity(yards, gravity(fight), DENSE_TERMINAL_VELOCITY)
    fight.log_gm(f"HP {hp} × velocity {velocity} / 100.", "B431")
    thing = Collider("The object", hp, velocity, shape=shape)
    await hit_with(fight, thing, collider(fight, who), collision_dice(hp, velocity), "falling object")
    if size is not None and size >= fight[who].sheet.sm:
        fight.set_effect(who, Burdened(until=fight.through_next_turn(who)))
        fight.log_public(fight[who], " is hampered by its bulk.", page="B431", tone="warning")


@LAYERS.hook("fall")
def _armor_counts_as_flexible(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    """Against a fall, worn armor counts as flexible."""
    if "fall" not in blow.tags:
        return layers
    return [each if each.armor.natural else Layer(each.dr, each.armor.__replace__(flexible=True)) for each in layers]


@MOVE.hook(Burdened, phase=MovePhase.LIMIT)
def _burdened_move(fight: Fight, who: Id, move: Tally) -> Tally:
    return move.becoming(min(1, move.total), "Under a load", "B431") if fight[who].status.one(Burdened) else move


@HEX_ENTERED.hook(RAISED_GROUND, phase=Phase.EARLY)
async def _knocked_over_an_edge(fight: Fight, stride: Stride) -> None:
    """A flier stays level, and so is that much higher over the ground."""
    board = fight.encounter.board
    if stride.cause != "knockback" or board is None:
        return
    drop = -rise(board, stride.start.hex, stride.end.hex)
    if flying := fight[stride.who].status.condition("flying"):
        await afflict(fight, stride.who, "flying", flying.until, max(0, flying.level + round(drop)))
    elif drop >= SAFE_DROP:
        await take_fall(fight, stride.who, drop, "water" if board.terrain(stride.end.hex).water == "deep" else "hard")
