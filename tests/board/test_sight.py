from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Patch, Terrain, Wall
from tracker.board.rings import disc
from tracker.board.rotation import rotated
from tracker.board.segments import Segment, anchor, meets
from tracker.board.sight import exposure, in_sight, visible_hexes

MIDDLE = Hex.at(8, 8)
points = st.tuples(st.integers(0, 140).map(lambda n: n / 10), st.integers(0, 160).map(lambda n: n / 10))
walls = st.lists(st.builds(Wall, points, points), max_size=8).map(tuple)
nearby = st.sampled_from(list(disc(MIDDLE, 5)))
pillars = st.frozensets(nearby, max_size=12)


def solid(hexes):
    return (Patch(Terrain(solid=True), frozenset(hexes)),)


@settings(max_examples=40, deadline=None)
@given(walls, pillars, nearby)
def test_the_field_of_view_agrees_with_single_lines(walls, pillars, origin):
    board = Board(17, 17, walls=walls, patches=solid(pillars))
    expected = {hex for hex in disc(origin, 6) if board.holds(hex) and in_sight(board, origin, hex)}
    assert visible_hexes(board, origin, 6) == expected


@given(walls, nearby, nearby)
def test_the_index_misses_no_wall(walls, start, end):
    crossed = [i for i, wall in enumerate(walls) if meets(anchor(start), anchor(end), Segment(wall.start, wall.end))]
    assert Board(17, 17, walls=walls).walls_between(start, end) == crossed


@settings(max_examples=40, deadline=None)
@given(pillars, st.integers(1, 5))
def test_sight_past_pillars_turns_with_the_map(pillars, turn):
    def open_ground_seen(pillars):
        return visible_hexes(Board(17, 17, patches=solid(pillars)), MIDDLE, 6) - pillars

    pillars -= {MIDDLE}
    turned = frozenset(rotated(hex, turn, MIDDLE) for hex in pillars)
    assert open_ground_seen(turned) == {rotated(hex, turn, MIDDLE) for hex in open_ground_seen(pillars)}


def test_a_line_grazes_one_pillar_but_does_not_pass_between_two():
    beyond = MIDDLE.step(0).step(1)
    assert in_sight(Board(17, 17, patches=solid([MIDDLE.step(0)])), MIDDLE, beyond)
    assert not in_sight(Board(17, 17, patches=solid([MIDDLE.step(0), MIDDLE.step(1)])), MIDDLE, beyond)


def test_windows_stop_feet_and_shut_doors_stop_eyes_too():
    north = MIDDLE.step(0)
    edge = MIDDLE.corners()[:2]
    for kind, is_open, seen, walked in [
        ("wall", False, False, False),
        ("window", False, True, False),
        ("door", False, False, False),
        ("door", True, True, True),
    ]:
        board = Board(17, 17, walls=(Wall(*edge, kind, is_open),))
        assert (in_sight(board, MIDDLE, north), board.can_step(MIDDLE, north)) == (seen, walked)


def test_a_wall_through_the_centres_of_a_column_still_divides_the_map():
    x = MIDDLE.centre[0]
    board = Board(17, 17, walls=(Wall((x, -1), (x, 20)),))
    assert {hex.column for hex in visible_hexes(board, Hex.at(3, 8), 20)} == set(range(8))
    assert not board.can_step(MIDDLE.step(5), MIDDLE)
    assert board.can_step(MIDDLE, MIDDLE.step(0))


def test_a_figure_at_a_corner_is_partly_exposed_and_sees_out_in_full():
    x, y = MIDDLE.centre
    board = Board(17, 17, walls=(Wall((x - 5, y - 0.6), (x + 0.2, y - 0.6)),))
    far = MIDDLE.step(0, 6)
    assert (exposure(board, far, MIDDLE), exposure(board, MIDDLE, far)) == ("partial", "full")
    assert exposure(board, far, MIDDLE.step(4).step(5)) == "none"


@pytest.mark.parametrize("seed", range(40))
def test_a_field_of_view_holds_the_hexes_that_single_lines_reach_however_the_walls_meet(seed):
    random = Random(seed)
    hexes = [Hex.at(random.randrange(17), random.randrange(17)) for _ in range(60)]
    ends = [spot for hex in hexes[:8] for spot in (hex.centre, *hex.corners()[:2], (hex.centre[0] + 0.3, 4.25))]
    walls = tuple(Wall(random.choice(ends), random.choice(ends)) for _ in range(random.randrange(7)))
    board = Board(17, 17, walls=walls, patches=solid(set(hexes[: random.randrange(50)])))
    every = [Hex.at(column, row) for column in range(17) for row in range(17)]
    for eye, radius in zip(hexes[::15], (0, 3, 8, 60), strict=True):
        assert visible_hexes(board, eye, radius) == visible_hexes(board, eye, radius, among=every)


@pytest.mark.parametrize("seed", range(3))
def test_a_far_view_among_many_walls_holds_the_hexes_that_single_lines_reach(seed):
    random = Random(seed)
    starts = [(random.uniform(0, 52), random.uniform(0, 60)) for _ in range(150)]
    walls = tuple(Wall((x, y), (x + random.uniform(-3, 3), y + random.uniform(-3, 3))) for x, y in starts)
    board, eye = Board(60, 60, walls=walls), Hex.at(random.randrange(60), random.randrange(60))
    assert visible_hexes(board, eye, 45) == visible_hexes(board, eye, 45, among=disc(eye, 45))
