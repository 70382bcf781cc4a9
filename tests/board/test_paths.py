from functools import partial
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Patch, Place, Terrain, Wall
from tracker.board.paths import flood_hexes, moves_from, search, shortest_path

HEXES = [Hex.at(column, row) for column in range(4) for row in range(4)]
hexes = st.sampled_from(HEXES)
points = st.tuples(st.floats(0, 3), st.floats(0, 4))
boards = st.builds(
    lambda pillars, walls: Board(4, 4, patches=(Patch(Terrain(solid=True), pillars),), walls=tuple(walls)),
    st.frozensets(hexes, max_size=4),
    st.lists(st.builds(Wall, points, points), max_size=2),
)
tolls = st.dictionaries(hexes, st.integers(0, 4))


def pricing(tolls):
    def price(start, end):
        if start.hex == end.hex:
            return 1 if (end.facing - start.facing) % 6 in (1, 5) else None
        way = start.hex.direction_to(end.hex)
        if end.facing == way and (way - start.facing) % 6 in (0, 1, 5):
            return 1 + tolls.get(end.hex, 0)
        return 2 + tolls.get(end.hex, 0) if end.facing == start.facing else None

    return price


def brute_force(board, start, price):
    """Relax every move between every pair of places until nothing improves."""
    places = [Place(hex, facing) for hex in HEXES for facing in range(6)]
    moves = [
        (one, other, cost)
        for one in places
        for other in places
        if (one.hex == other.hex or board.can_step(one.hex, other.hex)) and (cost := price(one, other))
    ]
    costs, changed = {start: 0}, True
    while changed:
        changed = False
        for one, other, cost in moves:
            if one in costs and costs[one] + cost < costs.get(other, 999):
                costs[other], changed = costs[one] + cost, True
    return costs


@settings(max_examples=30, deadline=None)
@given(boards, tolls, hexes, st.integers(0, 5), hexes)
def test_the_route_found_is_never_dearer_than_brute_force(board, tolls, start, facing, goal):
    price, place = pricing(tolls), Place(start, facing)
    costs = brute_force(board, place, price)
    moves = partial(moves_from, board)
    assert search([(place, 0)], moves, price, 5)[0].costs == {end: cost for end, cost in costs.items() if cost <= 5}
    least = min((cost for end, cost in costs.items() if end.hex == goal), default=None)
    flood, last = search([(place, 0)], moves, price, 999, lambda at: at.hex == goal, lambda at: at.hex.distance(goal))
    route = last and flood.path_to(last)
    assert (route and route.cost) == least
    if route:
        assert (route.nodes[0], route.nodes[-1].hex) == (place, goal)
        assert sum(price(*move) for move in pairwise(route.nodes)) == least


@settings(max_examples=50, deadline=None)
@given(boards, tolls, hexes, hexes)
def test_the_plain_path_costs_what_the_flood_says(board, tolls, start, goal):
    def price(_, end):
        return 1 + tolls.get(end, 0)

    path = shortest_path(board, start, goal, price)
    assert (path and path.cost) == flood_hexes(board, start, 999, price).costs.get(goal)
    assert not path or all(board.can_step(*step) for step in pairwise(path.nodes))


def test_a_path_can_stop_short_of_its_goal():
    path = shortest_path(Board(), Hex.at(2, 2), Hex.at(2, 9), within=2)
    assert (path.nodes[-1], path.cost) == (Hex.at(2, 7), 5)
