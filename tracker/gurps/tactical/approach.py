"""The move that brings a foe under attack."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.paths import shortest_path
from tracker.board.sight import exposure
from tracker.engine.encounter import Id
from tracker.gurps.arms import is_ready
from tracker.gurps.attack.card import modes_of
from tracker.gurps.fight import Fight
from tracker.gurps.tactical.allowance import A_STEP
from tracker.gurps.tactical.facing import sees
from tracker.gurps.tactical.figures import nearest_hex
from tracker.gurps.tactical.planner import FARTHEST, Plan, Planner, ways_to_move
from tracker.gurps.tactical.reach import Armed, strikes_from
from tracker.gurps.turn.maneuvers import Maneuver, maneuver_named


def _foremost(fight: Fight, who: Id) -> list[Armed]:
    """The modes of the first ready weapon, but for throwing one that is also good in melee."""
    ready = [pair for pair in modes_of(fight, who).values() if is_ready(fight[who], pair[0])]
    modes = [Armed(who, weapon, mode) for weapon, mode in ready if weapon == ready[0][0]]
    if any(armed.mode.ranged and armed.mode.ranged.propulsion != "thrown" for armed in modes):
        return [armed for armed in modes if armed.mode.ranged]
    return [armed for armed in modes if not armed.mode.ranged] or modes


def _serves(fight: Fight, armed: Armed, target: Id, place: Place) -> bool:
    board = fight.encounter.board
    if board is None or not armed.mode.ranged:
        return strikes_from(fight, armed, target, place)
    hex = nearest_hex(fight, target, place.hex)
    return sees(fight, armed.who, place, hex) and exposure(board, place.hex, hex) != "none"


def plan_attack_run(planner: Planner, target: Id) -> Plan | None:
    """The least move from which the foremost weapon can strike: a step, or else Move and Attack.

    None if there is no need, or if there is no way.
    """
    fight, who = planner.fight, planner.who
    modes = _foremost(fight, who)
    if not modes or fight[target].place is None or any(_serves(fight, each, target, planner.place) for each in modes):
        return None
    ways = ways_to_move(fight, who)
    if ways[0] == A_STEP or ways[0].key == "move":
        ways = [*ways[:-1], maneuver_named(fight, "move and attack")]
    for maneuver in ways:
        plans = [plan for plan in _openings(planner, maneuver, modes, target) if not plan.refusals]
        if plans:
            return min(plans, key=lambda plan: (len(planner.evaded(plan.places)), plan.trail.points, plan.end.hex))
    return None


def _openings(planner: Planner, maneuver: Maneuver, modes: list[Armed], target: Id) -> Iterator[Plan]:
    fight, here = planner.fight, planner.place.hex
    nearest = None
    for hex in sorted(planner.in_range([maneuver]) | {here}, key=here.distance):
        if nearest is not None and here.distance(hex) > nearest + 1:
            return
        aim = nearest_hex(fight, target, hex)
        square = hex.direction_to(aim) if hex != aim else here.direction_to(aim)
        for facing in (square, (square + 1) % 6, (square - 1) % 6):
            if not any(_serves(fight, armed, target, Place(hex, facing)) for armed in modes):
                break
            if plan := planner.within([maneuver], () if hex == here else (hex,), facing):
                plan = planner.judged(plan)
                nearest = here.distance(hex) if nearest is None and not plan.refusals else nearest
                yield plan
                break


def plan_advance(planner: Planner, goal: Hex, key: str = "", most: int = FARTHEST) -> Plan | None:
    """As far along the shortest way to a hex as the maneuver goes, stopping beside it."""
    fight, who = planner.fight, planner.who

    def price(start: Hex, end: Hex) -> float:
        return 1 if planner.costs.is_good_ground(end) and end not in planner.costs.figures else 2

    path = shortest_path(planner.board, planner.place.hex, goal, price, within=1)
    ways = ways_to_move(fight, who, key)
    for hex in reversed(path.nodes[1 : most + 1] if path else ()):
        if planner.friend_standing_in(hex) is None and not planner.costs.foes(hex):
            plan = planner.within(ways, (hex,), hex.direction_to(goal)) or planner.within(ways, (hex,))
            if plan:
                return planner.judged(plan)
    return None
