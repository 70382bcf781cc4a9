"""Carrying a move out, hex by hex, so that anything met on the way can stop it (B385, B391)."""

from itertools import pairwise

from tracker.board.hexes import DIRECTION_NAMES, Hex
from tracker.board.layout import Place
from tracker.engine.encounter import Id
from tracker.engine.log_events import Moved
from tracker.engine.placement import put
from tracker.gurps.core.capabilities import why_not_move
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import maneuvers_left
from tracker.gurps.rules.movement.allowance import A_STEP, Trail, budget, count, record, trail_of
from tracker.gurps.rules.movement.costs import Costs
from tracker.gurps.rules.movement.planner import Plan, Planner, resumed
from tracker.gurps.rules.positions.footprints import ON_THE_GROUND, Half, Sprawl, close_foes, foes_in, standing_on
from tracker.gurps.rules.positions.stages import HEX_ENTERED, MOVE_ENDED, STRIDE, Cause, Going, Stride


def where(place: Place) -> tuple[Hex, str]:
    return place.hex, f", facing {DIRECTION_NAMES[place.facing % 6]}"


async def displace(fight: Fight, who: Id, place: Place, cause: Cause) -> None:
    """Put a fighter in another hex, at no cost, with all that follows from entering it."""
    start = fight[who].place
    if start is None or start.hex == place.hex:
        put(fight, who, place)
        return
    foes = foes_in(fight, who, place.hex)
    is_crawling = cause == "move" and fight[who].status.posture in ON_THE_GROUND
    back = place.hex.direction_to(start.hex) if foes or is_crawling else 0
    fresh = [foe for foe in foes if not close_foes(fight, foe)]
    put(fight, who, place)
    if foes:
        fight.set_effect(who, Half(place.hex, back, fight.turn(who).number + (cause != "move"), cause == "move"))
    elif fight[who].status.one(Half):
        fight.end_effect(who, Half)
    for foe in fresh:
        if stands := fight[foe].place:
            fight.set_effect(foe, Half(stands.hex, (back + 3) % 6, fight.turn(foe).number + 1))
    if is_crawling:
        fight.set_effect(who, Sprawl((back - place.facing) % 6))
    await HEX_ENTERED(fight, Stride(who, start, place, cause))


async def walk(fight: Fight, who: Id, plan: Plan) -> bool:
    """Make a planned move. False if something cut it short."""
    was_down, waived = fight[who].status.posture in LYING, why_not_move(fight, who)
    here, goal = standing_on(fight, who)[1], plan.end
    if fight[who].status.one(Trail) or maneuvers_left(fight, who):
        record(fight, who, resumed(fight, who, here)[1])
    if fight.keeps_log:
        moved = Moved(who, tuple(place.hex for place in plan.places))
        gait, page = ("step", A_STEP.page) if plan.maneuver.movement == "step" else ("move", "B386")
        verb = f" tries to {gait} to " if _passes_a_foe(fight, who, plan) else f" {gait}s to "
        verb = verb if plan.places[1:] else " turns at "
        fight.log_public(fight[who], verb, *where(goal), ".", page=page, event=moved)
    if here != plan.places[0]:
        put(fight, who, plan.places[0])
    for start, end in pairwise(plan.places):
        goes_on = await STRIDE(fight, Stride(who, start, end), _stride)
        place = fight[who].place
        is_felled = not was_down and fight[who].status.posture in LYING
        if not goes_on or place != end or is_felled or why_not_move(fight, who) not in (None, waived):
            if place and place != goal:
                fight.log_public(fight[who], "'s move ends at ", place.hex, ".", page="B385", tone="warning")
            await MOVE_ENDED(fight, who)
            return False
    if fight[who].place != goal:
        put(fight, who, goal)
    ending = trail_of(fight, who).__replace__(turned=plan.trail.turned, sidestep=plan.trail.sidestep, end=goal)
    record(fight, who, ending)
    if fight.keeps_log and plan.maneuver.movement in ("half", "full") and ending.hexes:
        points = budget(fight, Going(who, plan.maneuver, ending.running))
        spent = f"{plan.maneuver.label}: {ending.points:g} of {count(points.total, 'movement point')}."
        fight.log_gm(spent, "B386", parts=points.parts)
    if fight.keeps_log and len(plan.places) > 1 and (foes := close_foes(fight, who)):
        fight.log_public(fight[who], " is in close combat with ", fight[foes[0]], ".", page="B391", tone="detail")
    await MOVE_ENDED(fight, who)
    return True


def _passes_a_foe(fight: Fight, who: Id, plan: Plan) -> bool:
    is_shared = any(foes_in(fight, who, place.hex) for place in plan.places[:-1])
    return is_shared and bool(Planner(fight, who).evaded(plan.places))


async def _stride(fight: Fight, stride: Stride) -> bool:
    who, start, end, _ = stride
    if fight[who].place != start:
        return False
    costs = Costs(fight, who)
    if start.hex != end.hex and not costs.board.can_step(start.hex, end.hex):
        return False
    record(fight, who, costs.after(trail_of(fight, who), start, end))
    await displace(fight, who, end, "move")
    return True
