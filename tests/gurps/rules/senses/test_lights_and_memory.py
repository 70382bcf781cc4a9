"""Placed lights and props in the rules, and what lights and remembered ground let the players know."""

import msgspec
import pytest

from tests.gurps.field import field
from tests.table import Table
from tracker.board.hexes import Hex
from tracker.engine.errors import BadInput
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
