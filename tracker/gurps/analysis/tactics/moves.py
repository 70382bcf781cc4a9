"""Commands that join a move to what it is made for, so that one pick on the turn card begins both."""

from tracker.board.hexes import Hex
from tracker.board.paths import shortest_path
from tracker.engine.attempts import if_allowed
from tracker.engine.commands import Command, command, declarations
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Facing, Who
from tracker.engine.placement import has_map
from tracker.gurps.core.arms import state_of
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import ManeuverKey, maneuver_named
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.maneuvers.ready import GearName, gear_named, ready
from tracker.gurps.rules.movement.allowance import A_STEP
from tracker.gurps.rules.movement.moving import carry_out
from tracker.gurps.rules.movement.planner import Planner


async def perform(fight: Fight, order: Command) -> None:
    await declarations(fight.rulebook)[order.name].perform(fight, order.arguments)


@command("Head for a hex", "{who} heads for {to} facing {facing} [as {maneuver}]", turn_action=True, offered=has_map)
async def go_and(
    fight: Fight, who: Who, to: Hex, facing: Facing, maneuver: ManeuverKey = "", then: Command | None = None
) -> None:
    """Go straight to a hex, as a step unless a maneuver is named, and carry on with another command."""
    planner = Planner(fight, who)
    here, way = planner.place.hex, maneuver_named(fight, maneuver) if maneuver else A_STEP
    if way.movement == "step" and here.distance(to) <= 1:
        places = [planner.start] if to == here else [planner.start, planner.stride_to(planner.start, to)]
    elif path := shortest_path(planner.board, here, to, planner.detour, 4 * here.distance(to) + 4):
        places = planner.walked(path.nodes[1:])
    else:
        raise BadInput(f"{fight[who].name} cannot get to {to}.")
    if any(planner.costs.foes(place.hex) for place in places if place.hex != here):
        raise BadInput(f"A foe is in {fight[who].name}'s way.")
    has_arrived = await carry_out(fight, who, planner.judged(planner.along(places, way, facing)))
    if then and has_arrived and not is_out(fight, who):
        is_unattended = not fight.is_watched or "unattended" in fight.turn(who).marks
        await (if_allowed(fight, perform(fight, then)) if is_unattended else perform(fight, then))


@command("Retrieve a weapon", "{who} retrieves {weapon}", turn_action=True)
async def take_up(fight: Fight, who: Who, weapon: GearName) -> None:
    """Ready a weapon, kneeling first if it lies on the ground."""
    is_dropped = state_of(fight[who], gear_named(fight, who, weapon)).dropped
    if is_dropped and fight[who].status.posture in ("standing", "crouching"):
        await change_posture.run(fight, who, "kneeling")
    await ready.run(fight, who, weapon)
