"""Jumping (B352)."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tracker.board.hexes import DIRECTION_NAMES, Hex
from tracker.board.layout import Board, Place
from tracker.board.lines import line
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Field
from tracker.engine.views import Offer
from tracker.gurps.core.conditions import fall
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.switches import BY_STRENGTH, WITH_LOAD
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import encumbrance, move
from tracker.gurps.model.status import basic_move_of
from tracker.gurps.rules.checks.extra_effort import boosted
from tracker.gurps.rules.checks.hazard_rolls import Size
from tracker.gurps.rules.feats.card import MENU, Feat, Values, figure, number_field
from tracker.gurps.rules.hazards.falls import SAFE_DROP, rise, take_fall
from tracker.gurps.rules.hazards.gravity import body_weight, gravity, lifting_limit
from tracker.gurps.rules.maneuvers.concentrate import Concentration
from tracker.gurps.rules.movement.allowance import record, trail_of
from tracker.gurps.rules.movement.elements import speed_multiple
from tracker.gurps.rules.movement.sprinting import Run
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import standing_on, yards
from tracker.gurps.rules.positions.stages import MOVE_ENDED, MOVE_REFUSALS

EASY_STEP_UP = 1
"""Yards. The book has the GM assume a jump onto a chair or table."""


class Leap(Struct, frozen=True):
    inches_high: float
    feet_long: float


def leap(fight: Fight, who: Id, run: int = 0, prepared: bool = True) -> Leap:
    sheet, g = fight[who].sheet, max(0.01, gravity(fight))
    skill = sheet.skill("Jumping")
    is_mighty = fight.is_on(BY_STRENGTH.id) and lifting_limit(fight, who) > body_weight(sheet)
    base = max(basic_move_of(fight[who]), skill.level // 2 if skill else 0, sheet.st // 4 * is_mighty)
    high, long = max(0, 6 * base - 10), max(0, 2 * base - 3)
    if run and (enhanced := speed_multiple(fight, who, "ground")) > 1:
        higher, longer = 6 * base * enhanced - 10, 2 * base * enhanced - 3
    else:
        higher, longer = min(2 * high, high + 6 * run), min(2 * long, long + 2 * run)
    factor = boosted(fight, who, "jumping", fight.features(who).times("jump") / (1 if prepared else 2))
    factor *= (5 - encumbrance(fight, who)) / 5 if fight.is_on(WITH_LOAD.id) else 1
    return Leap((high / g + max(0, higher - high)) * factor, max(0, longer) / g * factor)


def _leap_now(fight: Fight, who: Id, run: int | None) -> Leap:
    """In a fight the run is what was moved, and it takes two Concentrates to prepare."""
    status = fight[who].status
    crouch, running = status.one(Concentration), status.one(Run)
    if run is None:
        run = status.turn.moved + (running.yards if running else 0)
    return leap(fight, who, run, not fight.encounter.round or bool(crouch and crouch.seconds >= 2))


async def _take_off(fight: Fight, who: Id) -> bool:
    if fight[who].status.posture not in ("standing", "crouching"):
        await fight.refuse(f"{fight[who].name} cannot jump while {fight[who].status.posture}.", "B352")
    for refusal in MOVE_REFUSALS(fight, who):
        await fight.refuse(*refusal)
    return not fight.encounter.round or await take_maneuver(fight, who, "move")


async def _land(fight: Fight, who: Id, height: float, modifier: int, below: Place | None = None) -> None:
    """A failure is a fall. A critical one hurts as a fall from that height, and after a jump up ends back `below`."""
    hard = Modifier("Difficulty", modifier, "B352")
    roll = await roll_against(fight, who, "jump", ["DX", "Jumping"], "lands", "B352", hard, reactive=False)
    if roll and not roll.succeeded:
        if roll.critical and height:
            if below:
                await displace(fight, who, below, "move")
            await take_fall(fight, who, round(abs(height), 1))
        await fall(fight, who, "B352")


def _is_clear(board: Board, start: Hex, end: Hex) -> bool:
    """Nothing solid, no wall, and no ground that is higher than a yard over both ends."""
    here = [start]
    for crossing in line(start, end):
        if start in crossing:
            continue
        low = [hex for hex in crossing if min(rise(board, start, hex), rise(board, end, hex)) <= EASY_STEP_UP]
        here = [hex for hex in low if any(board.can_step(before, hex) for before in here)]
    return end in here


def _is_on_a_map(fight: Fight) -> bool:
    return fight.encounter.board is not None


@command("Jump to a hex", "{who} jumps to {hex} [at {modifier}] [run {run}]", menu=MENU, offered=_is_on_a_map)
async def jump_to(fight: Fight, who: Who, hex: Hex, modifier: int = 0, run: Count | None = None) -> None:
    """Jump over, onto or off something, as a Move with a DX roll. A hard landing is −1 to −5."""
    (board, start), name = standing_on(fight, who), fight[who].name
    if not board.holds(hex) or hex == start.hex:
        raise BadInput(f"{name} needs another hex of the map to jump to.")
    best, hexes = _leap_now(fight, who, run), start.hex.distance(hex)
    gap, height = 3 * yards(board, hexes - 1), rise(board, start.hex, hex)
    if not _is_clear(board, start.hex, hex):
        await fight.refuse(f"Something too high to jump is between {name} and that hex.", "B352")
    if gap > best.feet_long:
        await fight.refuse(
            f"That is {figure(gap)} feet to clear, and {name} can jump {figure(best.feet_long)}.", "B352"
        )
    if height > max(EASY_STEP_UP, best.inches_high / 36):
        await fight.refuse(f"That is {36 * height:.0f} inches up, and {name} can jump {best.inches_high:.0f}.", "B352")
    if not await _take_off(fight, who):
        return
    fight.log_public(fight[who], " jumps to ", hex, ".", page="B352")
    end, trail = Place(hex, start.hex.direction_to(hex)), trail_of(fight, who)
    if fight.encounter.round:
        spent = max(trail.points, move(fight, who).total)
        record(fight, who, trail.__replace__(hexes=trail.hexes + hexes, points=spent, running=False, end=end))
    await displace(fight, who, end, "move")
    is_wet = board.terrain(hex).water == "deep"
    if -height > max(SAFE_DROP, best.inches_high / 36):
        await take_fall(fight, who, -height, "water" if is_wet else "hard")
    elif not is_wet:
        await _land(fight, who, height, modifier, start if height > 0 else None)
    await MOVE_ENDED(fight, who)


@command("Jump a gap or a height", "{who} jumps {feet} feet|foot|ft [{way}] [at {modifier}] [run {run}]", menu=MENU)
async def jump(
    fight: Fight,
    who: Who,
    feet: Size,
    way: Literal["across", "up"] = "across",
    modifier: int = 0,
    run: Count | None = None,
) -> None:
    """A jump that is not on the map. The run is in yards."""
    best, name = _leap_now(fight, who, run), fight[who].name
    reach = best.feet_long if way == "across" else max(3 * EASY_STEP_UP, best.inches_high / 12)
    if feet > reach:
        await fight.refuse(f"{name} can jump only {figure(reach)} feet {way}.", "B352")
    if await _take_off(fight, who):
        fight.log_public(fight[who], f" jumps {figure(feet)} feet {way}.", page="B352")
        await _land(fight, who, feet / 3 if way == "up" else 0, modifier)


@OFFERS.hook(MAP)
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    """For the one whose turn it is, beside an obstacle, water or a change of level."""
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None or fight.encounter.active != who:
        return
    jumps = []
    for way, compass in enumerate(DIRECTION_NAMES):
        near, far = place.hex.step(way), place.hex.step(way, 2)
        ground, height = board.terrain(near), rise(board, place.hex, near)
        if not board.can_step(place.hex, near):
            continue
        if height:
            jumps.append(Offer(f"{compass}: {'up' if height > 0 else 'down'} to {near}", jump_to(who, near)))
        is_gap = ground.obstacle or ground.water or height < 0
        if is_gap and board.can_step(near, far) and board.terrain(far) != ground:
            jumps.append(
                Offer(f"{compass}: over the {'drop' if height < 0 else ground.name} to {far}", jump_to(who, far))
            )
    if jumps:
        yield Offer("Jump", more=tuple(jumps))


def _figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    best = leap(fight, who, values["run"], not values["hasty"])
    yield f"High jump: {figure(best.inches_high)} inches. Broad jump: {figure(best.feet_long)} feet."
    yield "In a fight it is a Move with a DX or Jumping roll, and halved without two Concentrates first."


_FIELDS = (number_field("run", "Run, yards", 0, high=1000), Field("hasty", "Unprepared", False))

RULES = (Feat("jumping", "B352", _FIELDS, _figures),)
