"""The move that brings a foe under attack."""

from collections.abc import Iterator
from itertools import pairwise, product, takewhile

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.paths import shortest_path
from tracker.board.rings import disc
from tracker.board.sight import exposure
from tracker.engine.encounter import Id
from tracker.gurps.core.attack.card import URGENT_WEAPON
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import Maneuver, maneuver_named
from tracker.gurps.rules.movement.allowance import A_STEP, Trail, excess, step_hexes
from tracker.gurps.rules.movement.planner import FARTHEST, Plan, Planner, ways_to_move
from tracker.gurps.rules.positions.facing import sees
from tracker.gurps.rules.positions.footprints import footprint, nearest_hex
from tracker.gurps.rules.positions.reach import Armed, reaches, ready_attacks, strikes_at, struck_hex

_SHORT_REACH = 3


def _first_ready_modes(fight: Fight, who: Id) -> list[Armed]:
    """The modes of a spell in hand or the first ready weapon, but for an aura and for throwing a melee weapon."""
    ready = [each for each in ready_attacks(fight, who).values() if each.mode.skill or each.mode.level is not None]
    urgent = URGENT_WEAPON(fight, who, "")
    ready.sort(key=lambda each: each.weapon.name != urgent)
    modes = [each for each in ready if each.weapon == ready[0].weapon]
    if any(armed.mode.ranged and armed.mode.ranged.propulsion != "thrown" for armed in modes):
        return [armed for armed in modes if armed.mode.ranged]
    return [armed for armed in modes if not armed.mode.ranged] or modes


def _can_attack_from(fight: Fight, armed: Armed, target: Id, place: Place) -> bool:
    board = fight.encounter.board
    if board is None or not armed.mode.ranged:
        return strikes_at(fight, armed, place, struck_hex(fight, armed, target, place))
    hex = nearest_hex(fight, target, place.hex)
    return sees(fight, armed.who, place, hex) and exposure(board, place.hex, hex) != "none"


def plan_attack_run(planner: Planner, target: Id, charging: bool = True) -> Plan | None:
    """The least move from which the foremost weapon can strike: a step, or if `charging`, Move and Attack.

    None if there is no need, or if there is no way.
    """
    fight, who = planner.fight, planner.who
    modes = _first_ready_modes(fight, who)
    if (
        not modes
        or fight[target].place is None
        or any(_can_attack_from(fight, each, target, planner.place) for each in modes)
    ):
        return None
    ways = ways_to_move(fight, who)
    if ways[0] == A_STEP or ways[0].key == "move":
        ways = [*ways[:-1], maneuver_named(fight, "move and attack")]
    for maneuver in ways if charging else [way for way in ways if way.movement == "step"]:
        plans = [plan for plan in _plans_into_reach(planner, maneuver, modes, target) if not plan.refusals]
        if plans:
            return min(plans, key=lambda plan: (_risks(planner, plan), plan.trail.points, plan.end.hex))
    return None


def _risks(planner: Planner, plan: Plan) -> int:
    return len(planner.evaded(plan.places)) + len(planner.risked(plan.places))


def _hexes_to_try(planner: Planner, maneuver: Maneuver, modes: list[Armed], target: Id) -> set[Hex]:
    """All that the maneuver might get to and the weapon might strike from. A short reach spares looking for ways."""
    fight, here, board = planner.fight, planner.place.hex, planner.board
    is_one_step = maneuver.movement == "step" and step_hexes(fight, planner.who, maneuver) == 1
    reach, body = max([1, *(each for armed in modes for each in reaches(fight, armed))]), footprint(fight, target)
    is_short = not modes[0].mode.ranged and reach <= _SHORT_REACH and planner.costs.hex_size >= 1
    if is_one_step:
        return {near for _, near in board.exits(here) if not is_short or min(map(near.distance, body)) <= reach}
    if not is_short:
        return planner.in_range([maneuver])
    radius = planner.radius(maneuver)
    return {hex for part in body for hex in disc(part, reach) if here.distance(hex) <= radius and board.holds(hex)}


def _plans_into_reach(planner: Planner, maneuver: Maneuver, modes: list[Armed], target: Id) -> Iterator[Plan]:
    fight, here = planner.fight, planner.place.hex
    nearest, hexes = None, _hexes_to_try(planner, maneuver, modes, target)
    if maneuver.movement != "step":
        planner = planner.toward([hex for hex in hexes if planner.friend_standing_in(hex) is None])
    for hex in sorted(hexes | {here}, key=here.distance):
        if nearest is not None and here.distance(hex) > nearest + 1:
            return
        if hex != here and planner.friend_standing_in(hex) is not None:
            continue
        aim = nearest_hex(fight, target, hex)
        square = hex.direction_to(aim) if hex != aim else here.direction_to(aim)
        for facing in (square, (square + 1) % 6, (square - 1) % 6):
            if not any(_can_attack_from(fight, armed, target, Place(hex, facing)) for armed in modes):
                break
            if plan := planner.within([maneuver], () if hex == here else (hex,), facing):
                plan = planner.judged(plan)
                nearest = here.distance(hex) if nearest is None and not plan.refusals else nearest
                yield plan
                break


def plan_advance(planner: Planner, goal: Hex, key: str = "", most: int = FARTHEST, within: int = 1) -> Plan | None:
    """As far along the shortest way to a hex as the maneuver goes, stopping beside it or before a foe.

    The far side of a wall is beside it only if there is no way round.
    """
    fight, who = planner.fight, planner.who
    path = shortest_path(planner.board, planner.place.hex, goal, planner.detour, within=within)
    nodes = path.nodes if path else ()
    if nodes and nodes[-1] != goal and not planner.board.can_step(nodes[-1], goal):
        way_round = shortest_path(planner.board, planner.place.hex, goal, planner.detour)
        nodes = way_round.nodes[:-1] if way_round else nodes
    hexes = list(takewhile(lambda hex: not planner.costs.foes(hex), nodes[1 : most + 1]))
    if not hexes:
        return None
    ways, walked = ways_to_move(fight, who, key), planner.walked(hexes)
    routes: list[tuple[list[Place], Trail | None]] = [
        ([planner.start, planner.stride_to(planner.start, hexes[0])], None)
    ]
    trail = planner.trail
    for index, (start, end) in enumerate(pairwise(walked), 2):
        trail = planner.costs.after(trail, start, end)
        if excess(fight, who, ways[-1], trail):
            break
        routes += [(walked[:index], trail)] if start.hex != end.hex and trail.hexes > planner.trail.hexes + 1 else []
    for places, priced in reversed(routes):
        if planner.friend_standing_in(places[-1].hex) is None:
            for maneuver, facing in product(ways, (places[-1].hex.direction_to(goal), None)):
                plan = planner.along(places, maneuver, facing, priced)
                if not excess(fight, who, maneuver, plan.trail):
                    return planner.judged(plan)
    return None
