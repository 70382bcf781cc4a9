"""Finds the way that a move takes, and the least committing maneuver for it. The preview and the move share it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.paths import Flood, search, shortest_path
from tracker.board.rotation import turn_between
from tracker.engine.encounter import Id
from tracker.engine.memo import Lookup
from tracker.engine.questions import Refusal
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import (
    MANEUVER_REFUSALS,
    Declared,
    Maneuver,
    is_on_turn,
    maneuver_named,
    maneuver_of,
)
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.rules.movement.allowance import A_STEP, Trail, budget, excess, is_charge, step_hexes, trail_of
from tracker.gurps.rules.movement.costs import Costs, is_forward, strides_from, way_between
from tracker.gurps.rules.positions.footprints import exits_on, own_exits, upright_figures_in
from tracker.gurps.rules.positions.stages import DANGERS, MOVE_REFUSALS, Going

FARTHEST = 60
"""Hexes. A way that no maneuver allows is still looked for this far, to be refused with its cost."""

_WIDEST_FLOOD = 40
"""Hexes. Every way is tried this far; a longer move takes the shortest way, and turns as that needs."""

_TIE_BREAK = 1e-4
_WORTH_GOING_ROUND = 6
"""The hexes of detour that a long way takes to miss one hex of danger."""

Node = tuple[int, Place]
"""How many waypoints have been passed, and the place."""


class Plan(NamedTuple):
    places: tuple[Place, ...]
    """Each stride's end, after the place that the move starts from."""
    facing: int
    """After the free turn at the end."""
    maneuver: Maneuver
    trail: Trail
    """The turn's movement once this is added."""
    refusals: tuple[Refusal, ...] = ()

    @property
    def end(self) -> Place:
        return Place(self.places[-1].hex, self.facing)


class Search(Struct, frozen=True):
    gait: Literal["any", "forward", "running"]
    by_hexes: bool
    """The limit counts hexes, whatever they cost."""
    limit: float
    wary: bool = False
    """It walks into no danger."""


def ways_to_move(fight: Fight, who: Id, key: str = "") -> list[Maneuver]:
    """The maneuver named, or the one in force; or else a step, then Move."""
    if key:
        return [maneuver_named(fight, key)]
    if fight.turn(who).maneuver and is_on_turn(fight, who):
        return [maneuver_of(fight, who)]
    return [A_STEP, maneuver_named(fight, "move")]


def is_in_force(fight: Fight, who: Id, maneuver: Maneuver) -> bool:
    return is_on_turn(fight, who) and bool(fight.turn(who).maneuver) and maneuver_of(fight, who) == maneuver


def bars(fight: Fight, who: Id, maneuver: Maneuver) -> list[Refusal]:
    """Why a fighter cannot use a maneuver to move now, whatever the distance."""
    if fight.encounter.round and not is_on_turn(fight, who):
        return [Refusal(f"It is not {fight[who].name}'s turn.", "B363", RefusalId.NO_MANEUVER_LEFT)]
    if maneuver == A_STEP or is_in_force(fight, who, maneuver) or not fight.encounter.round:
        return []
    return MANEUVER_REFUSALS(fight, Declared(who, maneuver))


def resumed(fight: Fight, who: Id, place: Place) -> tuple[Place, Trail]:
    """Moving on takes back the last free turn; but if it served an attack, it stands and is paid for."""
    trail = trail_of(fight, who)
    straight = trail.__replace__(turned=0, sidestep=False)
    if not trail.turned or trail.end != place:
        return place, straight
    if trail.attacks == len(fight.turn(who).attacks):
        return Place(place.hex, (place.facing - trail.turned) % 6), straight
    sides = abs(trail.turned)
    return place, straight.__replace__(points=trail.points + sides, paid_turns=trail.paid_turns + sides, running=False)


class Planner:
    """One fighter's moves as the fight stands. It must not be kept across a question."""

    def __init__(self, fight: Fight, who: Id, only_to: Sequence[Hex] = ()) -> None:
        """It is quicker if it is told the hexes in which all of its plans end."""
        self.fight, self.who, self._only_to = fight, who, only_to
        self.costs = Costs(fight, who)
        self.board, self.place = self.costs.board, self.costs.place
        self.start, self.trail = resumed(fight, who, self.place)
        self.dangers = DANGERS(fight, who, {})
        self._floods: dict[tuple[Search, bool, tuple[Hex, ...]], Flood[Node]] = {}
        self._searches: dict[Maneuver, list[Search]] = {}

    def toward(self, goals: Sequence[Hex]) -> "Planner":
        """For plans that end in these hexes. One that has looked everywhere already will do as it is."""
        return self if self._floods else Planner(self.fight, self.who, goals)

    def plan(self, stops: Sequence[Hex], facing: int | None = None, key: str = "") -> Plan | None:
        """The legal move if there is one, or else the shortest with its refusals. None if there is no way at all."""
        ways = ways_to_move(self.fight, self.who, key)
        stops = tuple(stop for before, stop in pairwise((self.place.hex, *stops)) if stop != before)
        plan = self.within(ways, stops, facing) or self._plan_past_the_budget(ways[-1], stops, facing)
        return plan and self.judged(plan)

    def judged(self, plan: Plan) -> Plan:
        """With every reason why it is not allowed."""
        fight, who, end = self.fight, self.who, plan.end.hex
        refusals = [*bars(fight, who, plan.maneuver)]
        if plan.trail.hexes > self.trail.hexes:
            refusals += MOVE_REFUSALS(fight, who)
            if (friend := self.friend_standing_in(end)) is not None:
                refusals.append(Refusal(f"{fight[friend].name} is in that hex: pass through, but do not stop.", "B384"))
        refusals += filter(None, [excess(fight, who, plan.maneuver, plan.trail)])
        return plan._replace(refusals=tuple(refusals))

    def friend_standing_in(self, hex: Hex) -> Id | None:
        """Friends share a hex only to join a close combat."""
        upright = upright_figures_in(self.fight, self.who, hex) if hex in self.costs.taken else []
        return upright[0] if upright and not self.costs.foes(hex) else None

    def within(self, ways: Sequence[Maneuver], stops: tuple[Hex, ...], facing: int | None = None) -> Plan | None:
        """The first of these maneuvers that goes the distance. It passes through a foe only if it must."""
        for evading, maneuver in self._attempts(ways):
            if not stops:
                plans: Iterator[Plan] = iter([self.along((self.start,), maneuver, facing)])
            else:
                plans = self._candidates(maneuver, evading, stops, facing)
            for plan in plans:
                if not excess(self.fight, self.who, maneuver, plan.trail):
                    return plan
        return None

    def in_range(self, ways: Sequence[Maneuver]) -> set[Hex]:
        """Every hex that these maneuvers may reach, and perhaps a few that they do not."""
        return {
            place.hex
            for evading, maneuver in self._attempts(ways)
            for each in self._searches_for(maneuver)
            for _, place in self._flood(each, evading, ()).costs
        }

    def along(
        self, places: Sequence[Place], maneuver: Maneuver, facing: int | None = None, trail: Trail | None = None
    ) -> Plan:
        """Unless told otherwise, a step keeps its facing and a longer move faces the way that it went.

        A caller that has priced these strides already hands in their trail.
        """
        heading = places[-1].facing
        if trail is None:
            trail = self.trail
            for start, end in pairwise(places):
                trail = self.costs.after(trail, start, end)
        if facing is None:
            facing = self.place.facing if maneuver.movement == "step" or len(places) == 1 else heading
        is_sidestep = len(places) > 1 and places[-2].hex != places[-1].hex and facing == places[-2].facing != heading
        trail = trail.__replace__(
            turned=turn_between(heading, facing), sidestep=is_sidestep, end=Place(places[-1].hex, facing)
        )
        return Plan(tuple(places), facing, maneuver, trail)

    def stride_to(self, start: Place, hex: Hex) -> Place:
        """The cheapest single stride into a neighbour."""
        return Place(hex, way_between(start.hex, hex) if is_forward(start, hex) else start.facing)

    def evaded(self, places: Sequence[Place]) -> list[Id]:
        """The foes whose hexes a way passes through."""
        found: list[Id] = []
        came_from = None
        for start, end in pairwise(places):
            if start.hex != end.hex:
                if foes := self.costs.foes(start.hex):
                    exits = exits_on(start.hex, way_between(start.hex, came_from)) if came_from else self._own_exits
                    found += [] if end.hex in exits else foes
                came_from = start.hex
        return list(dict.fromkeys(found))

    def risked(self, places: Sequence[Place]) -> list[str]:
        """The dangers that a way enters."""
        entered = (end.hex for start, end in pairwise(places) if start.hex != end.hex)
        return list(dict.fromkeys(self.dangers[hex] for hex in entered if hex in self.dangers))

    @cached_property
    def _own_exits(self) -> list[Hex]:
        return own_exits(self.fight, self.who)

    def radius(self, maneuver: Maneuver) -> float:
        """In hexes. The maneuver goes no farther."""
        return max([each.limit for each in self._searches_for(maneuver)], default=0) / min(1, self.costs.hex_size)

    def _attempts(self, ways: Sequence[Maneuver]) -> Iterator[tuple[bool, Maneuver]]:
        for maneuver in ways:
            yield False, maneuver
        for maneuver in ways:
            radius = self.radius(maneuver)
            if any(hex.distance(self.place.hex) < radius + 1 and self.costs.foes(hex) for hex in self.costs.taken):
                yield True, maneuver

    def _searches_for(self, maneuver: Maneuver) -> list[Search]:
        if maneuver not in self._searches:
            usual = [each for each in self._limits(maneuver) if each.limit > 0]
            self._searches[maneuver] = [each.__replace__(wary=True) for each in usual if self.dangers] + usual
        return self._searches[maneuver]

    def _limits(self, maneuver: Maneuver) -> Iterator[Search]:
        fight, who, trail = self.fight, self.who, self.trail
        if maneuver.movement == "step":
            yield Search("any", True, step_hexes(fight, who, maneuver) - trail.hexes)
        elif maneuver.movement != "none":
            points = budget(fight, Going(who, maneuver)).total
            gait: Literal["any", "forward"] = "forward" if is_charge(maneuver) else "any"
            yield Search(gait, False, points - trail.points)
            if trail.running and (sprint := budget(fight, Going(who, maneuver, True)).total) > points:
                yield Search("running", False, sprint - trail.points)
            yield Search(gait, True, (2 if is_charge(maneuver) else 1) - trail.hexes)

    def _candidates(
        self, maneuver: Maneuver, evading: bool, stops: tuple[Hex, ...], facing: int | None
    ) -> Iterator[Plan]:
        """Cheapest first, and of equals the one that ends nearest to the facing wanted."""
        wanted = self.place.hex.direction_to(stops[-1]) if facing is None else facing
        for each in self._searches_for(maneuver) if self.place.hex.distance(stops[-1]) <= _WIDEST_FLOOD else ():
            flood = self._flood(each, evading, stops[:-1])
            ends = [end for way in range(6) if (end := (len(stops) - 1, Place(stops[-1], way))) in flood.costs]
            for end in sorted(ends, key=lambda end: (flood.costs[end], abs(turn_between(end[1].facing, wanted)))):
                yield self.along([place for _, place in flood.path_to(end).nodes], maneuver, facing)

    def _flood(self, kind: Search, evading: bool, waypoints: tuple[Hex, ...]) -> Flood[Node]:
        key, costs = (kind, evading, waypoints), self.costs
        if key in self._floods:
            return self._floods[key]

        is_free = kind.gait == "any"

        def moves(node: Node) -> Iterator[Node]:
            passed, place = node
            here = place.hex
            exits = None if evading or not costs.foes(here) else self._own_exits if here == self.place.hex else []
            for after in strides_from(self.board, place):
                hex = after.hex
                if hex == here:
                    if is_free and not kind.by_hexes:
                        yield passed, after
                elif kind.wary and hex in self.dangers and here not in self.dangers:
                    continue
                elif (exits is None or hex in exits) and (is_free or self._fits(kind, place, after)):
                    yield passed + (passed < len(waypoints) and hex == waypoints[passed]), after

        def price(start: Node, end: Node) -> float | None:
            points = costs.price(start[1], end[1])
            return 1 + points * _TIE_BREAK if kind.by_hexes and points is not None else points

        each_hex = 1 if kind.by_hexes else costs.hex_size
        limit = min(kind.limit, _WIDEST_FLOOD * each_hex) + (0.99 if kind.by_hexes else 1e-9)
        least, goals = min(1, each_hex), self._only_to
        to_a_goal: Lookup[Hex, int] = Lookup(lambda hex: min(map(hex.distance, goals)))
        remaining = (lambda node: to_a_goal[node[1].hex] * least) if goals else None
        self._floods[key] = search([((0, self.start), 0)], moves, price, limit, None, None, least, remaining)[0]
        return self._floods[key]

    def _fits(self, kind: Search, start: Place, end: Place) -> bool:
        if kind.gait == "running":
            return end.facing == way_between(start.hex, end.hex) and self.costs.is_good_ground(end.hex)
        return is_forward(start, end.hex)

    def _plan_past_the_budget(self, maneuver: Maneuver, stops: tuple[Hex, ...], facing: int | None) -> Plan | None:
        """A short way that ignores the budget."""
        hexes, farthest = [self.place.hex], max(FARTHEST * max(1, self.costs.hex_size), self.radius(maneuver))
        for stop in stops:
            path = shortest_path(self.board, hexes[-1], stop, self.detour, farthest)
            if path is None:
                return None
            hexes += path.nodes[1:]
        return self.along(self.walked(hexes[1:]), maneuver, facing)

    def walked(self, hexes: Sequence[Hex]) -> list[Place]:
        """The places on a way through these hexes, turning as needed to enter each one forward."""
        places = [self.start]
        for hex in hexes:
            while not is_forward(here := places[-1], hex):
                turn = turn_between(here.facing, way_between(here.hex, hex))
                places.append(Place(here.hex, (here.facing + (1 if turn > 0 else -1)) % 6))
            places.append(self.stride_to(places[-1], hex))
        return places

    def detour(self, start: Hex, end: Hex) -> float:
        """A rough price for finding a way without regard to facing."""
        foes = 3 if end in self.costs.taken and self.costs.foes(end) else 0
        points = self.costs.entering(end, 1)
        return (points if points > 1 else 1) + foes + _WORTH_GOING_ROUND * (end in self.dangers)
