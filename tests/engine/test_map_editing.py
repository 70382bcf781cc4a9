import base64
import math

import pytest

from tests.checkers import checkers
from tracker.board.hexes import Hex
from tracker.board.layout import OPEN_GROUND, Background, Board
from tracker.engine.errors import BadInput
from tracker.engine.lines import run_line
from tracker.engine.map_fitting import covering, fitted_to_printed_hexes, on_map

COLUMN = math.sqrt(3) / 2
PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n-one").decode()
JPEG = base64.b64encode(b"\xff\xd8\xff-two").decode()


def board_after(script):
    return checkers(f"map 10 by 8\n{script}").encounter.board


def painted(board):
    return {patch.terrain.name: sorted(map(str, patch.hexes)) for patch in board.patches}


def test_hexes_are_typed_singly_in_lists_and_in_blocks():
    board = board_after("paint mud at 1,1 2,1, 3,1; 6,5 to 5,4 and 0,0")
    assert painted(board) == {"mud": ["0,0", "1,1", "2,1", "3,1", "5,4", "5,5", "6,4", "6,5"]}


def test_no_hex_is_in_two_patches_and_an_emptied_patch_goes():
    board = board_after("paint mud at 1,1 1,2\npaint brush at 2,2\npaint deep at 1,2 2,2\nerase terrain at 2,2")
    assert painted(board) == {"mud": ["1,1"], "deep water": ["1,2"]}


def test_painting_keeps_light_and_elevation_and_erasing_does_not():
    script = "elevation 2 at 1,1\ndarkness 7 at 1,1\npaint rubble at 1,1"
    ground = board_after(script).terrain(Hex.at(1, 1))
    assert (ground.bad_footing, ground.elevation, ground.darkness) == (True, 2, 7)
    assert board_after(f"{script}\nerase terrain at all").terrain(Hex.at(1, 1)) == OPEN_GROUND


def test_a_made_up_terrain_can_be_painted_again_by_name():
    board = board_after("paint lava at 1,1 cover light cost 3 colour ff5500\npaint lava at 2,2")
    ground = board.terrain(Hex.at(2, 2))
    assert (ground.cost, ground.cover, ground.colour) == (3, "light", "#ff5500")


def test_a_door_drawn_along_a_wall_cuts_its_own_gap():
    board = board_after("wall from 1,2 to 7,2\ndoor from 4,2 to 3,2\nopen door at 3.5,2.2")
    spans = [(wall.kind, round(wall.start[0] / COLUMN), round(wall.end[0] / COLUMN), wall.open) for wall in board.walls]
    assert spans == [("wall", 1, 3, False), ("wall", 4, 7, False), ("door", 4, 3, True)]


def test_walls_that_cross_or_meet_stay_whole():
    assert len(board_after("wall from 1,2 to 7,2 to 7,5\nwall from 3,0 to 3,4").walls) == 3


def test_the_first_fog_stroke_changes_only_what_it_touches():
    assert len(board_after("fog at 1,1").revealed) == 79
    assert board_after("clear fog at 1,1").revealed == {Hex.at(1, 1)}


def test_a_smaller_map_loses_what_lies_outside():
    controller = checkers("map 10 by 8\nadd Orc\nplace Orc at 9,7\npaint mud at 1,1 9,7\nmap 5 by 5")
    assert painted(controller.encounter.board) == {"mud": ["1,1"]}
    assert controller.encounter[0].place is None


def test_a_picture_is_stored_once_and_only_while_it_is_used():
    controller = checkers(f"map 5 by 5\nadd Ann\nadd Bo\nportrait of all: {PNG}\nbackground picture {PNG}")
    assert len(controller.encounter.images) == 1
    for line, count in [(f"background picture {JPEG}", 2), ("portrait of Ann off", 2), ("portrait of Bo off", 1)]:
        run_line(controller, line)
        assert len(controller.encounter.images) == count
    run_line(controller, "map off")
    assert controller.encounter.images == {}


def test_measuring_counts_scale_and_height():
    controller = checkers("map 10 by 8\nscale 1.5 m\nelevation 2 at 5,3\nmeasure from 1,3 to 5,3")
    assert controller.log[-1].text == "From 1,3 to 5,3: 6 m (4 hexes), 2 m up."


@pytest.mark.parametrize(
    "line",
    [
        "paint rock at all",
        "darkness 4",
        "window from 5,5 to 6,6",
        "erase wall at 1,1.5",
        "open door at 1,1.5",
        "secret label Trap at 2,2",
        "erase label at 4,4",
        "scale 2 m",
        "fog sight",
        f"background picture {PNG} pixels 70",
    ],
)
def test_each_edit_is_one_undo(line):
    controller = checkers("map 10 by 8\ndoor from 1,1 to 1,2\nlabel Well at 4,4")
    before = controller.encounter
    run_line(controller, line)
    assert controller.encounter != before
    controller.undo()
    assert controller.encounter is before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("paint jam at 1,1", "no terrain “jam”"),
        ("paint mud at 1,1 to 999999,999999", "off the map"),
        ("paint mud at here", "“here” is not a hex"),
        ("darkness 11", "0, daylight, to 10"),
        ("wall from 1,1 to 1,1", "two different ends"),
        ("wall from 1,1 to nan,2", "too large"),
        ("open door at 3,3", "no door within a hex"),
        ("scale 0", "more than zero"),
        ("background picture aGVsbG8=", "not a PNG, JPEG or WebP"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(line, cause):
    controller = checkers("map 10 by 8")
    before = controller.encounter
    with pytest.raises(BadInput, match=cause):
        run_line(controller, line)
    assert controller.encounter is before


@pytest.mark.parametrize("pointed", [False, True])
@pytest.mark.parametrize("row", [(0, 6), (6, 0), (6, -6)])
def test_every_printed_hex_lands_on_a_hex_of_the_grid(pointed, row):
    def printed(q, r):
        x, y = 40 * q * COLUMN, 40 * (r + q / 2)
        return (333 + y, 271 + x) if pointed else (333 + x, 271 + y)

    old = Background("x", 17, (2, 3))
    ends = (on_map(old, printed(*hex)) for hex in ((0, 0), row))
    fitted = covering(Board(), fitted_to_printed_hexes(old, (900, 700), *ends, 6), (900, 700))
    for hex in [(0, 0), (3, 2), (-4, 1), (7, -2)]:
        spot = on_map(fitted.background, printed(*hex))
        assert spot == pytest.approx(Hex.containing(spot).centre)
        assert fitted.holds(Hex.containing(spot))
