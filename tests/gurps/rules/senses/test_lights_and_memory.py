"""Placed lights and props in the rules, and what lights and remembered ground let the players know."""

from random import Random

import msgspec
import pytest

from tests.gurps.field import field
from tests.table import Table
from tracker.board.hexes import Hex
from tracker.engine.errors import BadInput
from tracker.engine.map_memory import _passed
from tracker.engine.map_places import spot_text
from tracker.engine.public import public_view
from tracker.files.encounters import open_encounter, save_encounter

BOW = "Bow (15): 1d imp, Acc 2, Range 150/200, Shots 1(2)"
SCREEN = "wall from 8.5,-1 to 8.5,8.25"
"""With Ann at 7,3, all that lies east of it is out of sight."""
CELL = "wall from 12.5,1.25 to 15.5,1.25 to 15.5,4.75 to 12.5,4.75 to 12.5,1.25\ndoor from 12.5,2.25 to 12.5,3.75"


def view(table):
    return public_view(table.system, table.fight)


def given(table):
    """All that the players' map is drawn from."""
    now = view(table)
    return msgspec.json.encode((now.board, now.seen, now.eyes, now.remembered, now.markings), order="deterministic")


def shot(*lines):
    """Skill 15 at 3 yards, which is −1."""
    return field("\n".join(lines), Ann=f"10,10 N; {BOW}", Bo="10,7 S").play("Ann shoots Bo")


@pytest.mark.rule("vis.darkness")
@pytest.mark.parametrize(
    ("light", "target"),
    [
        ("", 7),
        ("light torch at 10,2", 11),
        ("light torch at 10,2 radius 4", 7),
        ("light candle at 10,6", 9),
        ("light candle at 10,6\nlight lamp at 12,7", 14),
        ("light torch at 10,2\nwall from 5,4.25 to 15,4.25", 7),
        ("light torch at 10,2\nwindow from 5,4.25 to 15,4.25", 11),
        ("light torch at 10,2\nprop pillar at 10,4", 7),
        ("light torch at 10,2\nerase light at 10,2", 7),
        ("light torch at 2,2\nmove light at 2,2 to 10,5", 11),
    ],
)
def test_the_best_light_that_reaches_the_target_sets_the_darkness(light, target):
    assert shot("darkness 7", light).target == target


def test_a_light_never_darkens():
    assert shot("darkness 1", "light candle at 10,7").target == 13


def test_a_prop_gives_the_cover_of_crates_and_leaves_the_ground_that_is_around_it():
    table = shot("paint grass at all", "prop barrel at 10,8")
    assert table.fields["cover"] == shot("paint crates at 10,8").fields["cover"] != shot().fields["cover"]
    assert table.play("erase prop at 10,8").fight.encounter.board.terrain(Hex.at(10, 8)).name == "grass"


@pytest.mark.parametrize("line", ["light torch at 4,4 radius 5000", "light torch at 400,4", "erase prop at 4,4"])
def test_nonsense_is_refused(line):
    with pytest.raises(BadInput):
        field("", Ann="10,10 N").play(line)


def test_a_placed_light_clears_total_darkness_from_the_players_map():
    table = field("Ann is a PC\ndarkness 10\nlight torch at 10,4 radius 1", Ann="10,10 N", Bo="10,5 S", Cy="10,7 S")
    assert ({each.name for each in view(table).fighters}, len(view(table).seen)) == ({"Ann", "Bo"}, 1 + 7)


@pytest.mark.parametrize("darkness", [6, 10])
def test_a_hidden_foes_torch_and_moves_change_nothing_that_the_players_get(darkness):
    table = field(f"Ann is a PC\nfog sight\ndarkness {darkness}\nhide Bo", Ann="10,10 N", Bo="10,7 S")
    before = given(table)
    assert given(table.play("Bo carries a light")) == given(table.play("place Bo at 4,4")) == before


@pytest.mark.parametrize("light", ["Bo carries a light of 4 yards", "light torch at 10,7 radius 4"])
def test_of_a_light_round_a_corner_they_get_only_the_ground_that_it_brightens(light):
    now = view(field(f"Ann is a PC\n{SCREEN}\ndarkness 7\n{light}", Ann="7,3 S", Bo="10,7 S"))
    (spill,) = now.markings
    assert (spill.source, spill.subjects, now.board.lights) == (None, (), ())
    assert Hex.at(8, 9) in spill.hexes and set(spill.hexes) <= now.seen and Hex.at(10, 7) not in now.seen


def explored():
    """Ann has stood by the cell's shut door, and gone behind the screen."""
    table = field(f"Ann is a PC\n{SCREEN}\n{CELL}\npaint mud at 10,2", Ann="10,3 N", Bo="14,3 S")
    return table.play("place Ann at 7,3")


def test_what_the_party_has_left_is_remembered_but_not_who_is_in_it(tmp_path):
    table = explored().play("place Bo at 10,2")
    now = view(table)
    assert Hex.at(10, 2) in now.remembered - now.seen and Hex.at(14, 3) not in now.remembered
    assert (now.board.terrain(Hex.at(10, 2)).name, [each.name for each in now.fighters]) == ("mud", ["Ann"])
    save_encounter(tmp_path / "a.encounter", table.controller)
    assert open_encounter(tmp_path / "a.encounter").controller.encounter.memory == table.fight.encounter.memory
    assert not view(table.play("undo", "undo")).remembered


@pytest.mark.parametrize(
    "change",
    ["open door at 12.5,3", "paint rubble at 10,2 11,2", "erase terrain at 10,2", "wall from 9.5,1.25 to 11.5,1.25",
     "erase wall at 12.5,4.3", "light torch at 10,1 radius 1", "prop pillar at 11,1", "darkness 5 at 10,2"],
)  # fmt: skip
def test_remembered_ground_stays_as_it_was_until_it_is_seen_again(change):
    table = explored()
    before = given(table)
    assert given(table.play(change)) == before
    assert not table.play("place Ann at 10,3").fight.encounter.memory.is_stale


def test_forgetting_and_covering_put_the_fog_back():
    assert Hex.at(10, 2) not in view(explored().play("fog at 10,2")).remembered
    assert not view(explored().play("forget the map")).remembered


def test_what_the_gm_walls_off_is_not_remembered():
    assert not view(field("Ann is a PC\nwall from 1,1 to 2,1", Ann="10,3 N").play(CELL)).remembered


def test_outside_a_fight_walking_is_remembered_and_setting_up_is_not():
    table = Table(f"map 20 by 20\n{SCREEN}\n{CELL}\nadd Ann: ST 10\nAnn is a PC\nplace Ann at 14,3")
    assert not table.fight.encounter.round and not view(table.play("place Ann at 10,3")).remembered
    assert Hex.at(10, 2) in view(table.play("place Ann at 7,3")).remembered


SIDE_ROOM = "wall from 8.5,-1 to 8.5,9.75\nwall from 8.5,10.75 to 8.5,30\npaint mud at 16,10"
"""The mud is due east of a gap in the wall, and in line with it from 6,10 but not from 6,8 or 6,12."""


def test_what_is_glimpsed_on_the_way_of_a_move_is_remembered():
    table = field(f"Ann is a PC\n{SIDE_ROOM}", Ann="6,8 S", Bo="16,10 N")
    assert Hex.at(16, 10) not in view(table).seen
    now = view(table.play("Ann moves to 6,12"))
    assert (now.board.terrain(Hex.at(16, 10)).name, [each.name for each in now.fighters]) == ("mud", ["Ann"])
    assert Hex.at(16, 10) in now.remembered - now.seen
    assert not view(table.play("undo")).remembered


def test_a_torch_shows_the_way_that_it_was_carried():
    table = field("Ann is a PC\ndarkness 10\nAnn carries a light of 1 yards", Ann="6,8 S").play("Ann moves to 6,13")
    assert Hex.at(7, 10) in view(table).remembered and Hex.at(8, 10) not in view(table).remembered


def test_a_free_move_in_a_fight_has_no_way():
    table = field(f"Ann is a PC\n{SIDE_ROOM}", Ann="6,8 S").play("place Ann at 6,12")
    assert Hex.at(16, 10) not in view(table).remembered


def test_a_move_that_is_cut_short_shows_nothing_of_the_rest_of_its_way():
    planned = tuple(Hex.at(6, row) for row in range(8, 13))
    assert _passed([planned], Hex.at(6, 10)) == {Hex.at(6, 9)}
    assert _passed([planned], Hex.at(5, 9)) == set()


def test_outside_a_fight_a_straight_walk_is_remembered_all_the_way():
    table = Table(f"map 24 by 24\n{SIDE_ROOM}\nadd Ann: ST 10\nAnn is a PC\nplace Ann at 6,8\nplace Ann at 6,12")
    assert Hex.at(16, 10) in view(table).remembered


@pytest.mark.parametrize("seed", range(20))
def test_no_wall_shows_past_the_corners_of_a_closed_room(seed):
    """Four walls that cross like those of noughts and crosses, with Ann in the middle square."""
    random = Random(seed)
    left, top, right, bottom, *over = (round(random.uniform(0, 1) + at, 2) for at in (7, 7, 12, 12, 0.1, 1))
    across = [
        f"wall from {left - each:.2f},{y} to {right + each:.2f},{y}"
        for y, each in zip((top, bottom), over, strict=True)
    ]
    down = [
        f"wall from {x},{top - each:.2f} to {x},{bottom + each:.2f}"
        for x, each in zip((left, right), over, strict=True)
    ]
    walls = view(field("\n".join(("Ann is a PC", *across, *down)), Ann="10,10 N")).board.walls
    ends = {spot_text(end) for wall in walls for end in (wall.start, wall.end)}
    assert len(walls) == 4 and ends == {f"{x:g},{y:g}" for x in (left, right) for y in (top, bottom)}
