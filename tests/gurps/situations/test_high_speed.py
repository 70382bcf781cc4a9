import pytest

from tests.table import Table
from tracker.gurps.situations.velocity import turning_radius

RUNNER = "dice ask\nadd Cat: DX 12; Move 5; Traits: Enhanced Move 2\nadd Orc: Sword (14): 1d cut\nCat join side Cats\n"
MAP = "map 9 by 40\nplace Cat at 4,0 facing S\n"


def running_at(velocity, setup=MAP):
    return Table(f"{RUNNER}{setup}turn to Cat\nvelocity of Cat {velocity}")


def hex_of(table):
    return str(table.combatant("Cat").place.hex)


@pytest.mark.rule("spd.velocity")
def test_the_whole_velocity_must_be_moved():
    """E63."""
    table = running_at(17).play("Cat moves to 4,10", "next")
    assert hex_of(table) == "4,17"
    assert running_at(17).play("Cat moves to 4,18").refusal


@pytest.mark.rule("spd.velocity")
def test_enhanced_move_gains_basic_move_each_second_up_to_top_speed():
    table = Table(RUNNER + "Cat moves 5 yards\nCat speeds up")
    for velocity in (10, 15, 20, 20):
        assert f"Velocity {velocity}" in table.badges("Cat")
        table.play("turn to Cat", "Cat speeds up", "next")


@pytest.mark.rule("spd.velocity")
def test_a_sprinter_gains_a_fifth_and_needs_a_run_up():
    assert "Velocity 6" in Table(RUNNER + "Orc moves 5 yards\nOrc speeds up").badges("Orc")
    assert Table(RUNNER + "Orc moves 4 yards\nOrc speeds up").refusal


@pytest.mark.rule("spd.velocity")
def test_slowing_to_move_ends_high_speed():
    table = running_at(10, "").play("Cat slows down", "next")
    assert table.question is None
    assert not [badge for badge in table.badges("Cat") if "Velocity" in badge]


@pytest.mark.rule("spd.velocity")
def test_there_is_no_retreat_and_speed_counts_against_shots():
    table = Table(RUNNER + "velocity of Cat 8\npolicy for Cat ask me\nOrc attacks Cat\nroll 10")
    assert "retreat" not in table.fields
    table = Table(RUNNER + "velocity of Cat 8\nedit Orc: Dart (14): 1d imp, Range 50, natural body")
    assert table.play("Orc attacks Cat with Dart, range 7").target == 9


@pytest.mark.rule("spd.control")
def test_the_turning_radius_is_velocity_over_basic_move():
    """E64: a second turn is free after two yards, and takes a roll after one."""
    assert running_at(13).play("Cat moves to 5,1 via 4,1", "Cat moves to 6,2", "Cat turns NE").question is None
    table = running_at(13).play("Cat moves to 5,1 via 4,1", "Cat turns NE")
    assert (table.purpose, table.target) == ("control", 14)


@pytest.mark.rule("spd.control")
def test_the_realistic_turning_radius_is_a_tenth_of_velocity_squared():
    table = running_at(13).play("switch basic.wide-turns on", "Cat moves to 5,1 via 4,1", "Cat moves to 6,2")
    assert (turning_radius(table.fight, table.id("Cat")), table.play("Cat turns NE").purpose) == (16, "control")


@pytest.mark.rule("spd.control")
def test_braking_by_nine_is_at_minus_2():
    """E65."""
    table = running_at(15).play("Cat slows down to 6", "next")
    assert table.target == 13
    assert "Velocity 6" in table.play("roll control 13").badges("Cat")


@pytest.mark.rule("spd.control")
def test_an_early_turn_at_23_with_move_3_is_at_minus_6():
    """E66."""
    assert running_at(23, "edit Cat: Move 3\n").play("Cat turns sharply").target == 9


@pytest.mark.rule("spd.control")
def test_mud_brakes_a_runner():
    """E67."""
    table = running_at(14, MAP + "paint mud at 4,1 to 4,6\n").play("next")
    assert (hex_of(table), table.target) == ("4,8", 15)
    assert "Velocity 8" in table.play("roll control 10").badges("Cat")


@pytest.mark.rule("spd.control")
def test_a_stunned_runner_skids_a_quarter_of_the_way_and_is_hurt_as_by_a_fall():
    table = Table(RUNNER + MAP + "velocity of Cat 16\nCat is stunned\nturn to Cat\nnext")
    assert (hex_of(table), table["Cat"]["posture"], str(table.question.dice)) == ("4,4", "prone", "3d")


@pytest.mark.rule("spd.control")
def test_a_runner_hits_the_wall_ahead():
    table = running_at(10, MAP + "paint trees at 4,5\nwall from 0,4.5 to 9,4.5\n").play("next")
    assert (hex_of(table), str(table.question.dice)) == ("4,4", "2d")


@pytest.mark.rule("spd.control")
def test_a_flier_who_loses_control_goes_straight_on_and_slows():
    table = running_at(25, MAP + "edit Cat: Air Move 10\naltitude of Cat 5\n").play("Cat turns sharply", "roll 16")
    assert (hex_of(table), table["Cat"]["posture"]) == ("4,25", "standing")
    assert "Velocity 15" in table.play("next").badges("Cat")
