"""The commands that move a fighter by the rules, on the map or without one (B367-368, B386)."""

from collections.abc import Sequence

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.log import Word
from tracker.engine.log_events import Moved
from tracker.engine.map_places import Hexes
from tracker.engine.parameters import Count, Destination, Facing, Who
from tracker.engine.placement import board_holding, has_map
from tracker.engine.questions import Refusal
from tracker.engine.views import Offer
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.targets import Foe, Standoff, standoff
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import (
    MANEUVER_TAKEN,
    Declared,
    Maneuver,
    ManeuverKey,
    set_maneuver,
    take_maneuver,
)
from tracker.gurps.core.turn.sequence import give_turn
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER
from tracker.gurps.rules.movement.allowance import A_STEP, count, excess, hex_size, record, trail_of
from tracker.gurps.rules.movement.approach import plan_advance
from tracker.gurps.rules.movement.costs import POSTURE_COSTS
from tracker.gurps.rules.movement.planner import FARTHEST, Plan, Planner, bars, is_in_force, ways_to_move
from tracker.gurps.rules.movement.walking import walk
from tracker.gurps.rules.positions.footprints import nearest_hex, standing_on
from tracker.gurps.rules.positions.stages import CRAWL_COST, MOVE_ENDED, MOVE_REFUSALS


@command(
    "Move to a hex",
    "{who} moves|steps to {to} [via {via}] [facing {facing}] [as {maneuver}]",
    turn_action=True,
    menu="Turn/Movement",
    offered=has_map,
)
async def move(
    fight: Fight, who: Who, to: Destination, via: Hexes = (), facing: Facing | None = None, maneuver: ManeuverKey = ""
) -> None:
    """Move by the cheapest way. With no maneuver chosen, it is a step if that will do, or else a Move."""
    board = board_holding(fight, to, *via)
    await _start_the_fight(fight, who)
    plan = Planner(fight, who, only_to=[to]).plan((*via, to), facing, maneuver)
    if plan is None:
        cause = (
            "it is solid" if board.terrain(to).solid else f"walls or shut doors leave no way within {FARTHEST} hexes"
        )
        raise BadInput(f"{fight[who].name} cannot get to {to}: {cause}.")
    await carry_out(fight, who, plan)


@command("Turn to face", "{who} turns|faces {facing}", turn_action=True, menu="Turn/Movement", offered=has_map)
async def turn_to_face(fight: Fight, who: Who, facing: Facing) -> None:
    """Turn on the spot, as a step or at the end of a move."""
    await move.run(fight, who, standing_on(fight, who)[1].hex, facing=facing)


@command(
    "Move toward",
    "{who} moves|steps toward|towards {target} [as {maneuver}]",
    turn_action=True,
    menu="Turn/Movement",
    offered=has_map,
)
async def move_toward(fight: Fight, who: Who, target: Foe, maneuver: ManeuverKey = "") -> None:
    """Get as near to someone as this turn allows."""
    await _advance(fight, who, target, maneuver, FARTHEST)


@command(
    "Move some yards",
    "{who} moves|steps {yards} yard|yards|yd [toward|towards {toward}] [from {away_from}] [as {maneuver}]",
    turn_action=True,
    menu="Turn/Movement",
)
async def move_yards(
    fight: Fight,
    who: Who,
    yards: Count,
    toward: Foe | None = None,
    away_from: Foe | None = None,
    maneuver: ManeuverKey = "",
) -> None:
    """Move a distance. Without a map it changes the remembered range; on one it goes straight ahead, or as told."""
    place = fight[who].place
    if place is None:
        await _move_unmapped(fight, who, yards, toward, away_from, maneuver)
        return
    hexes = round(yards / hex_size(fight, who))
    if toward is not None:
        await _advance(fight, who, toward, maneuver, hexes)
        return
    way = place.facing if away_from is None else standing_on(fight, away_from)[1].hex.direction_to(place.hex)
    await move.run(fight, who, place.hex.step(way, hexes), maneuver=maneuver)


async def _start_the_fight(fight: Fight, who: Id) -> None:
    if fight.encounter.round == 0:
        await give_turn.run(fight, who)


async def _advance(fight: Fight, who: Id, target: Id, key: str, most: int) -> None:
    await _start_the_fight(fight, who)
    planner = Planner(fight, who)
    standing_on(fight, target)
    plan = plan_advance(planner, nearest_hex(fight, target, planner.place.hex), key, most)
    if plan is None:
        raise BadInput(f"{fight[who].name} can get no nearer to {fight[target].name} this turn.")
    await carry_out(fight, who, plan)


async def carry_out(fight: Fight, who: Id, plan: Plan) -> bool:
    """Clear a plan with the GM, take its maneuver and walk it. False if the fighter does not get there."""
    here = fight[who].place
    if len(plan.places) == 1 and plan.end == here:
        return True
    if not await _take_moving_maneuver(fight, who, plan.maneuver, plan.refusals):
        return False
    if fight[who].place != here:
        raise BadInput(f"{fight[who].name} has been moved since that way was planned.")
    return await walk(fight, who, plan)


async def _take_moving_maneuver(fight: Fight, who: Id, maneuver: Maneuver, refusals: Sequence[Refusal]) -> bool:
    """A maneuver that was only moved under can still be changed for another that allows the move."""
    is_new = maneuver != A_STEP and not is_in_force(fight, who, maneuver)
    asked_anyway = bars(fight, who, maneuver) if is_new and fight.encounter.active == who else []
    for refusal in dict.fromkeys(refusals):
        if refusal not in asked_anyway:
            await fight.refuse(*refusal)
    if is_new and fight.encounter.active != who:
        set_maneuver(fight, who, maneuver)
        await MANEUVER_TAKEN(fight, Declared(who, maneuver))
        return True
    return not is_new or await take_maneuver(fight, who, maneuver.key, acting=False)


async def _move_unmapped(fight: Fight, who: Id, yards: int, toward: Id | None, away: Id | None, key: str) -> None:
    """Posture slows it as on the map: crouching to two thirds, kneeling and crawling to a third (B367)."""
    await _start_the_fight(fight, who)
    before, posture = trail_of(fight, who), fight[who].status.posture
    crawl = CRAWL_COST(fight, who, max(1, vitals.move(fight, who).total))
    each = crawl if posture in LYING else 1 + POSTURE_COSTS.get(posture, 0)
    trail = before.__replace__(
        hexes=before.hexes + yards,
        points=before.points + yards * each,
        running=before.running and posture == "standing",
        mired=posture in LYING,
    )
    ways = ways_to_move(fight, who, key)
    maneuver = next((way for way in ways if not excess(fight, who, way, trail)), ways[-1])
    too_far = filter(None, [excess(fight, who, maneuver, trail)])
    if not await _take_moving_maneuver(
        fight, who, maneuver, [*bars(fight, who, maneuver), *MOVE_REFUSALS(fight, who), *too_far]
    ):
        return
    record(fight, who, trail)
    words: list[Word] = [f" {'steps' if maneuver.movement == 'step' else 'moves'} {count(yards, 'yard')}"]
    for other, change, way in ((toward, -yards, "toward"), (away, yards, "away from")):
        if other is not None:
            words += [f" {way} ", fight[other], _change_range(fight, who, other, change)]
    fight.log_public(fight[who], *words, ".", page="B367", event=Moved(who))
    await MOVE_ENDED(fight, who)


def _change_range(fight: Fight, who: Id, other: Id, change: int) -> str:
    known = standoff(fight, who, other).get("range")
    if known is None:
        return ""
    now = max(0, int(known) + change)
    for one, two in ((who, other), (other, who)):
        for each in fight[one].status.all(Standoff):
            if each.other == two:
                fight.end_effect(one, each)
                fight.add_effect(one, each.__replace__(settings={**each.settings, "range": now}))
    return f", now {count(now, 'yard')} off"


@MANEUVER_OFFER.hook()
def _move_button(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    """On the map Move asks where to. With no token, it also offers to count the yards."""
    who, maneuver = declared
    if maneuver.key != "move":
        return offer
    if fight[who].place and fight[who].carrier is None:
        return offer.__replace__(command=move.partly(who=who, maneuver="move"))
    if fight[who].place:
        return offer
    counted = Offer("Move some yards…", move_yards.partly(who=who, maneuver="move"), move_yards.summary)
    return offer.__replace__(more=(offer, counted), command=None)
