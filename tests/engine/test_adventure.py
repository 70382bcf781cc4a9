"""Scenes: going between them, splitting the party, resetting, and storing it all."""

from base64 import b64encode

import pytest

from tests.table import Table
from tracker.engine.adventure import scene_names, scene_state, time_of, time_text
from tracker.engine.errors import BadInput
from tracker.engine.map_images import store_image
from tracker.engine.public import public_log
from tracker.engine.scenes import add_scene, as_argument, prepare_scene
from tracker.files.encounters import open_encounter, save_encounter
from tracker.files.errors import Senseless
from tracker.files.recovery import Recovery, abandoned_fights

SYSTEMS = pytest.mark.parametrize("system", ["gurps", "scifi20"])
STATS = {"gurps": "HP 20; Axe (12): 1d cut, Reach 1", "scifi20": "Stamina 20; Axe 1d6"}
POOL = {"gurps": "hp", "scifi20": "stamina"}
PICTURE = b"\x89PNG\r\n\x1a\n" + b"one picture" * 50


def evening(system="gurps"):
    stats = STATS[system]
    table = Table("title Gate\nadventure The Keep\nnew scene Hall\nplay scene Hall", system)
    table.play("map 12 by 8", f"add Ogre: {stats}", "place Ogre at 9,4", "party enters at 2,3", "play scene Gate")
    return table.play(f"add Ann: {stats}", f"add Bo: {stats}", "Ann, Bo are PC", f"add Orc: {stats}")


def present(table):
    return sorted(each.name for each in table.fight.encounter.listed())


def start(table):
    table.play("start")
    while table.question:
        table.play("roll")
    return table


@SYSTEMS
def test_the_party_comes_as_it_is_and_a_scene_keeps_its_state(system):
    pool, table = POOL[system], start(evening(system))
    table.play(f"Ann -4 {pool}", f"Orc -3 {pool}", "go to Hall")
    assert (present(table), table["Ann"][pool]) == (["Ann", "Bo", "Ogre"], 16)
    places = [table.combatant(name).place.hex for name in ("Ann", "Bo")]
    assert (2, 3) in [(hex.column, hex.row) for hex in places]
    assert places[0].distance(places[1]) == 1
    table.play(f"Bo -1 {pool}", "go to Gate")
    assert (present(table), table.fight.encounter.round) == (["Ann", "Bo", "Orc"], 0)
    assert [table[name][pool] for name in ("Ann", "Bo", "Orc")] == [16, 19, 17]
    assert len(table.fight.encounter.combatants) == 3


@SYSTEMS
def test_a_reset_brings_back_the_scene_as_its_fight_found_it_and_leaves_the_party_alone(system):
    pool, table = POOL[system], start(evening(system))
    table.play(f"Ann -4 {pool}", "remove Orc", "reset scene")
    assert (present(table), table["Ann"][pool], table["Orc"][pool]) == (["Ann", "Bo", "Orc"], 16, 20)
    table.play("go to Hall", f"Ogre -5 {pool}", "go to Gate", "reset scene Hall", "go to Hall")
    assert table["Ogre"][pool] == 20


@SYSTEMS
def test_each_change_of_scene_is_one_step_of_undo(system):
    table = evening(system)
    before, length = table.fight.encounter, len(table.controller.log)
    table.play("go to Hall", "undo")
    assert (table.fight.encounter, len(table.controller.log)) == (before, length)
    assert present(table.play("redo")) == ["Ann", "Bo", "Ogre"]


def test_a_split_party_meets_again_and_time_has_passed_for_those_who_waited():
    table = evening().play("Bo is stunned for 30 s", "go to Hall with Ann", "pass 10 minutes")
    assert present(table) == ["Ann", "Ogre"]
    with pytest.raises(BadInput, match="Gate still holds Bo"):
        table.play("remove scene Gate")
    table.play("go to Gate")
    assert (present(table), table["Bo"]["conditions"]) == (["Ann", "Bo", "Orc"], [])
    assert time_text(time_of(table.fight.encounter)) == "Day 1, 09:10"


def test_the_clock_and_the_tables_rules_go_along():
    table = evening().play("switch inj.bleeding on", "pass 1 day", "go to Hall", "pass 90 minutes", "go to Gate")
    assert (time_text(time_of(table.fight.encounter)), table.fight.encounter.switches) == (
        "Day 2, 10:30",
        {"inj.bleeding"},
    )


def test_a_hireling_and_a_mount_come_along_but_a_scenes_own_friend_stays():
    table = evening().play("play scene Hall", "add Cook", "Cook joins side Heroes", "play scene Gate")
    table.play("add Porter", "Porter joins side Heroes", "add Horse: ST 22; SM 1", "Ann rides Horse", "go to Hall")
    assert present(table) == ["Ann", "Bo", "Cook", "Horse", "Ogre", "Porter"]
    assert table.combatant("Ann").carrier == table.id("Horse")
    assert present(table.play("go to Gate")) == ["Ann", "Bo", "Horse", "Orc", "Porter"]


def test_nobody_changes_scene_in_the_middle_of_an_action():
    table = start(evening()).play("dice ask", "turn Ann", "Ann attacks Orc", "roll 9")
    with pytest.raises(BadInput, match="open question"):
        table.play("go to Hall")


def test_the_players_keep_their_log_and_learn_nothing_of_other_scenes():
    table = evening().play("scene notes for Hall: a pit", "hide Orc", "new scene Ambush", "go to Ambush")
    told = "\n".join(entry.text for entry in public_log(table.fight))
    assert "Ann joins the fight." in told
    assert not any(word in told for word in ("Orc", "Ambush", "pit"))


def test_preparing_another_scene_leaves_the_one_in_play_alone():
    table, other = evening(), Table("title Hall\nadd Rat")
    before = table.fight.encounter
    table.controller.do(prepare_scene(1, as_argument(other.fight.encounter)))
    assert table.fight.encounter.__replace__(adventure=None) == before.__replace__(adventure=None)
    assert present(table.play("go to Hall")) == ["Ann", "Bo", "Rat"]


def test_scenes_are_renamed_moved_and_removed():
    table = evening().play("new scene Hall", "rename scene Gate to Door", "move scene Door last")
    assert (scene_names(table.fight.encounter), table.fight.encounter.title) == (["Hall", "Hall 2", "Door"], "Door")
    assert scene_names(table.play("remove scene Hall 2").fight.encounter) == ["Hall", "Door"]
    assert present(table.play("go to Hall")) == ["Ann", "Bo", "Ogre"]


def with_pictures():
    table, other = evening(), Table("add Rat")
    key = store_image(other.fight, PICTURE)
    other.fight.update(0, lambda rat: rat.__replace__(portrait=key))
    for _ in range(3):
        table.controller.do(add_scene(as_argument(other.fight.encounter)))
    return start(table).play("dice ask", "turn Ann", "Ann attacks Orc")


def test_an_adventure_is_saved_whole_with_each_picture_once(tmp_path):
    table, path = with_pictures(), tmp_path / "keep.adventure"
    save_encounter(path, table.controller)
    opened = open_encounter(path).controller
    assert (opened.encounter, opened.question.purpose) == (table.fight.encounter, "attack")
    assert path.read_bytes().count(b64encode(PICTURE)) == 1


def test_an_adventure_is_recovered_whole():
    table = with_pictures()
    (recovery := Recovery()).record(table.controller)
    recovery.close()
    (fight,), _ = abandoned_fights()
    fight.leave()
    assert fight.opened.controller.encounter == table.fight.encounter
    assert scene_state(table.fight.encounter, 4).images


def test_a_damaged_scene_is_named(tmp_path):
    save_encounter(path := tmp_path / "keep.adventure", evening().controller)
    path.write_text(path.read_text().replace('"columns":12', '"columns":3'))
    with pytest.raises(Senseless, match="in the scene “Hall”, Ogre stands at 9,4, off the map"):
        open_encounter(path)


def test_a_party_comes_back_where_it_left_a_scene_that_has_no_entrance():
    table = evening().play("map 20 by 12", "place Ann at 15,9", "place Bo at 12,2", "go to Hall", "go to Gate")
    party = {each.name: str(each.place.hex) for each in table.fight.encounter.listed() if each.player}
    assert party == {"Ann": "15,9", "Bo": "12,2"}
