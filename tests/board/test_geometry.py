from hypothesis import given
from hypothesis import strategies as st

from tracker.board.arcs import hand, sector
from tracker.board.areas import beam, circle, cone
from tracker.board.hexes import Hex
from tracker.board.layout import Board, Patch, Place, Terrain, Wall
from tracker.board.lines import between, line
from tracker.board.rings import disc, ring
from tracker.board.rotation import rotated, turn_between

hexes = st.builds(Hex, st.integers(-12, 12), st.integers(-12, 12))
sides = st.integers(0, 5)
MIDDLE = Hex.at(20, 20)
FIELD = Board(41, 41)


def test_rotation_is_clockwise():
    assert rotated(Hex(0, -1), 1) == Hex(1, -1)
    assert rotated(Hex(3, 2), -1) == Hex(5, -3)
    assert [turn_between(1, end) for end in range(6)] == [-1, 0, 1, 2, 3, -2]


@given(hexes, st.integers(0, 6))
def test_a_ring_is_every_hex_at_its_distance(centre, radius):
    found = list(ring(centre, radius))
    assert len(set(found)) == len(found) == max(1, 6 * radius)
    assert {centre.distance(hex) for hex in found} == {radius}


@given(hexes, hexes, sides, sides)
def test_arcs_turn_with_the_figure(at, other, facing, turn):
    before, after = Place(at, facing), Place(rotated(at, turn), (facing + turn) % 6)
    assert sector(before, other) == sector(after, rotated(other, turn))
    assert hand(before, other) == hand(after, rotated(other, turn))


def test_sectors_of_the_two_nearest_rings():
    place = Place(Hex(0, 0))
    assert [sector(place, hex) for hex in ring(place.hex, 1)] == ["ahead", "ahead", "right", "behind", "left", "ahead"]
    assert " ".join(sector(place, hex) for hex in ring(place.hex, 2)) == (
        "ahead ahead ahead abreast right behind behind behind left abreast ahead ahead"
    )


@given(hexes, hexes, sides)
def test_lines_turn_with_their_ends(start, end, turn):
    turned = [tuple(rotated(hex, turn) for hex in crossing) for crossing in line(start, end)]
    assert line(rotated(start, turn), rotated(end, turn)) == tuple(turned)


@given(hexes, hexes)
def test_a_line_is_the_same_from_either_end(start, end):
    assert between(start, end) == tuple(crossing[::-1] for crossing in reversed(between(end, start)))


def test_a_line_along_an_edge_names_both_hexes():
    assert line(Hex(0, 0), Hex(1, -2), 3) == ((Hex(0, -1), Hex(1, -1)), (Hex(1, -2),), (Hex(1, -3), Hex(2, -3)))


@given(hexes, sides, st.integers(1, 8), st.integers(0, 8))
def test_cones_turn_with_their_aim(offset, turn, length, width):
    toward = Hex(MIDDLE.q + offset.q, MIDDLE.r + offset.r)
    turned = {rotated(hex, turn, MIDDLE) for hex in cone(FIELD, MIDDLE, toward, length, width)}
    assert cone(FIELD, MIDDLE, rotated(toward, turn, MIDDLE), length, width) == turned


def test_a_cone_spreads_with_distance():
    covered = cone(FIELD, MIDDLE, MIDDLE.step(0), 10, 4)
    widths = [len(covered & set(ring(MIDDLE, distance))) for distance in (0, 1, 5, 10, 11)]
    assert widths == [0, 1, 3, 5, 0]


def test_walls_and_pillars_shadow_areas():
    x, y = MIDDLE.centre
    board = Board(41, 41, walls=(Wall((x - 9, y - 1.2), (x + 9, y - 1.2)),))
    assert circle(board, MIDDLE, 2) == {hex for hex in disc(MIDDLE, 2) if hex.centre[1] > y - 1.2}
    board = Board(41, 41, patches=(Patch(Terrain(solid=True), frozenset([MIDDLE.step(2, 3)])),))
    assert beam(board, MIDDLE, MIDDLE.step(2), 9) == [MIDDLE.step(2), MIDDLE.step(2, 2)]
