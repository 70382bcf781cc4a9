"""Cheapest ways across a map, at the caller's prices. Walls, solid ground and the map's edge are never crossed."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.board.rings import disc
from tracker.board.segments import anchor

_SHORT_SEARCH = 200
"""Hexes. Most searches end sooner."""

Node = TypeVar("Node", bound=Hashable)

Price = Callable[[Node, Node], float | None]
"""What one move costs; None if it cannot be made."""


class Path(NamedTuple, Generic[Node]):
    nodes: tuple[Node, ...]
    """From the start to the end."""
    cost: float


class Flood(NamedTuple, Generic[Node]):
    costs: dict[Node, float]
    """Everything reached, cheapest first."""
    previous: dict[Node, Node]

    def path_to(self, end: Node) -> Path[Node]:
        nodes = [end]
        while nodes[-1] in self.previous:
            nodes.append(self.previous[nodes[-1]])
        return Path(tuple(reversed(nodes)), self.costs[end])


def search(
    starts: Iterable[tuple[Node, float]],
    moves: Callable[[Node], Iterable[Node]],
    price: Price[Node],
    budget: float = math.inf,
    arrived: Callable[[Node], bool] | None = None,
    estimate: Callable[[Node], float] | None = None,
    least_price: float = 0,
    remaining: Callable[[Node], float] | None = None,
) -> tuple[Flood[Node], Node | None]:
    """Spread from the starts, each at its cost, until the budget is spent or a node has `arrived`.

    `estimate` is what remains to pay at the least, and must not fall by more than the price of a move.
    No move is tried where the budget has less left than the `least_price` of one, or than is `remaining` to pay from
    there. Unlike an estimate, that leaves the choice between equal ways as it would be without it.
    """
    costs: dict[Node, float] = {}
    previous: dict[Node, Node] = {}
    best = dict(starts)
    # Of equally promising nodes, a search with a goal tries the newest, and so does not fan out over open ground.
    ticket = count(step=-1 if estimate else 1)
    queue = sorted((cost + (estimate(node) if estimate else 0), next(ticket), node) for node, cost in best.items())
    while queue:
        node = heappop(queue)[2]
        if node in costs:
            continue
        spent = costs[node] = best[node]
        if arrived and arrived(node):
            return Flood(costs, previous), node
        for after in (
            moves(node) if spent + (max(least_price, remaining(node)) if remaining else least_price) <= budget else ()
        ):
            if after in costs or (cost := price(node, after)) is None:
                continue
            total = spent + cost
            if total < best.get(after, math.inf) and (least := total + (estimate(after) if estimate else 0)) <= budget:
                best[after], previous[after] = total, node
                heappush(queue, (least, next(ticket), after))
    return Flood(costs, previous), None


def moves_from(board: Board, place: Place) -> Iterator[Place]:
    """A step to a neighbour, turning to face the way or keeping the facing; or a turn of one hex-side."""
    for direction, near in board.exits(place.hex):
        yield Place(near, direction)
        if direction != place.facing:
            yield Place(near, place.facing)
    yield Place(place.hex, (place.facing + 1) % 6)
    yield Place(place.hex, (place.facing - 1) % 6)


def steps_toward(board: Board, start: Hex, goals: Iterable[Hex]) -> Callable[[Hex], list[Hex]]:
    """The moves for a search with a goal. They give out once the goals prove to be walled off from the start.

    For each hex that the search takes, one more is taken outward from the goals, so that a shut room costs no more
    than its own size however large the map around it.
    """
    seen: set[Hex] = set()
    edge: deque[Hex] = deque()
    taken = count(-_SHORT_SEARCH)

    def moves(hex: Hex) -> list[Hex]:
        past_short = next(taken)
        if past_short == 0:
            seen.update(filter(board.holds, goals))
            edge.extend(seen)
        elif past_short > 0 and start not in seen:
            if not edge:
                return []
            fresh = [near for _, near in board.exits(edge.popleft()) if near not in seen]
            seen.update(fresh)
            edge.extend(fresh)
        return [near for _, near in board.exits(hex)]

    return moves


def room_around(board: Board, start: Hex) -> set[Hex]:
    """All that can be walked to from a hex."""
    room, edge, walls = {start}, [start], board.movement_barriers
    for hex in edge:
        for near in hex.neighbours():
            if (
                near not in room
                and board.holds(near)
                and not board.terrain(near).solid
                and not (walls and walls.crosses(anchor(hex), anchor(near)))
            ):
                room.add(near)
                edge.append(near)
    return room


def _one(start: Hex, end: Hex) -> float:
    return 1


def flood_hexes(board: Board, start: Hex, budget: float, price: Price[Hex] = _one) -> Flood[Hex]:
    """Every hex that a budget reaches, where facing does not matter."""
    return search([(start, 0)], lambda hex: [near for _, near in board.exits(hex)], price, budget)[0]


def shortest_path(
    board: Board, start: Hex, goal: Hex, price: Price[Hex] = _one, budget: float = math.inf, within: int = 0
) -> Path[Hex] | None:
    """The best way to a hex or to within a distance of it, where facing does not matter. No step may cost under 1."""
    reached, end = search(
        [(start, 0)],
        steps_toward(board, start, disc(goal, within)),
        price,
        budget,
        lambda hex: hex.distance(goal) <= within,
        lambda hex: max(0, hex.distance(goal) - within),
    )
    return None if end is None else reached.path_to(end)
