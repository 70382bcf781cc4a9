"""What each spell that fills hexes does there. The figures are worked by hand from its row."""

import pytest

from tests.gurps.field import PISTOL, at, field, parts, spent
from tracker.board.hexes import Hex
from tracker.engine.public import public_view
from tracker.gurps.rules.areas.lasting import Area, areas, open_area
from tracker.gurps.rules.senses.darkness import darkness_at

pytestmark = pytest.mark.rule("haz.fire", "vis.darkness")
BIG = "ST 10; HP 100; Club (14): 1d cr"


def cast(spell, how="on Bo", script="", bo=BIG, more=""):
    """Ann casts at skill 30, so that the time is short, and Bo has the next turn."""
    mage = f"10,14 N; FP 60; {PISTOL.replace('(14)', '(24)')}; Spells: {spell}-30 (time 1 sec){more}"
    table = field(script, Ann=mage, Bo=f"10,10 S; {bo}", Al="10,9 S")
    return table.play(f"Ann casts {spell} {how}".replace(" ,", ","), "choose cast", "roll spell 10")


@pytest.mark.parametrize(
    ("spell", "how", "dice"),
    [
        ("Create Fire", "", "1d-1"),
        ("Essential Flame", "", "1d"),
        ("Rain of Fire", ", energy 2", "2d-2"),
        ("Rain of Stones", "", "1d-1"),
        ("Rain of Acid", "", "1d-1"),
        ("Rain of Ice Daggers", "", "1d-2"),
        ("Hail", "", "1d-2"),
    ],
)
def test_a_whole_turn_inside_takes_the_dice(spell, how, dice):
    table = cast(spell, f"at 10,10{how}, Bo inside").play("turn Bo", "turn Ann")
    assert str(table.question.dice) == dice
    assert table.play("roll 2")["Bo"]["hp"] == (96 if "Ice" in spell else 98)


@pytest.mark.parametrize("spell", ["Fire Cloud", "Spark Cloud"])
def test_a_cloud_does_a_point_for_each_of_energy_and_half_to_one_who_leaves(spell):
    table = cast(spell, "on Bo, energy 2").play("turn Bo", "turn Bo")
    assert table["Bo"]["hp"] == 98
    assert table.play("Bo moves to 10,12", "turn Bo", "turn Ann")["Bo"]["hp"] == 97


def test_armor_that_it_cannot_pass_spares_the_roll():
    assert cast("Rain of Fire", "at 10,11", bo=f"{BIG}; DR 5").play("turn Bo", "turn Ann").question is None


def test_the_gm_may_change_the_damage_on_the_card():
    assert str(cast("Hail", "on Bo, damage 3d cr").play("turn Bo", "turn Ann").question.dice) == "3d"


def test_a_wall_of_lightning_is_a_ring_that_strikes_whoever_crosses():
    table = cast("Wall of Lightning", "on Bo, radius 3, energy 4").play("turn Bo", "turn Bo")
    assert (table.question, len(areas(table.fight)[0].hexes)) == (None, 12)
    assert str(table.play("Bo moves to 10,13").question.dice) == "2d-2"
    assert table.play("roll 4")["Bo"]["hp"] == 96


def test_a_spark_storm_strikes_on_10_or_less_and_blows_as_a_windstorm():
    table = cast("Spark Storm").play("turn Bo", "roll strike 10", "roll damage 3", "roll footing 11")
    assert (table["Bo"]["hp"], table["Bo"]["posture"]) == (97, "prone")


@pytest.mark.parametrize("spell", ["Windstorm", "Sandstorm"])
def test_a_storm_fells_spoils_dx_and_turns_shots_aside(spell):
    table = cast(spell).play("turn Bo")
    assert table.target == 10
    assert table.play("roll 10", "place Al at 10,11", "Bo attacks Al").target == 14 - 5
    assert parts(table.play("cancel", "place Al at 3,3", "turn Ann", "Ann attacks Bo with Pistol"))[spell] <= -10


def test_a_wall_of_wind_spoils_only_the_shots_that_cross_it():
    table = cast("Wall of Wind", "on Ann, radius 2").play("turn Ann", "Ann attacks Bo with Pistol")
    assert parts(table)["Wall of Wind"] == -10


def test_a_storm_is_moved_by_concentrating_no_more_than_its_width():
    table = cast("Windstorm", "at 5,5, radius 2").play("turn Ann", "Ann steers the area", "set hex 5,9")
    assert table.question.problem == "The Windstorm moves 3 yards a second, and that is 4."
    table.play("choose ok, hex 5,8")
    assert (str(areas(table.fight)[0].centre), table.combatant("Ann").status.turn.maneuver) == ("5,8", "concentrate")


def test_shape_fire_takes_the_fire_along():
    table = cast("Shape Fire", "at 5,5", "fire at 5,5").play("turn Ann", "Ann steers the area to 5,9")
    assert [list(map(str, area.hexes)) for area in areas(table.fight)] == [["5,9"], ["5,9"]]


@pytest.mark.parametrize("spell", ["Extinguish Fire", "Fireproof"])
def test_fire_is_put_out_where_the_spell_reaches(spell):
    table = cast(spell, "at 5,5", "fire at 5,5 radius 2")
    assert len(areas(table.fight)[0].hexes) == 6


def test_extinguish_fire_puts_out_clothes_and_fireproof_keeps_them_from_catching():
    assert cast("Extinguish Fire", script="Bo is ablaze")["Bo"]["conditions"] == []
    assert cast("Fireproof").play("Bo takes 4 burn")["Bo"]["conditions"] == []


def test_purify_air_clears_gas_and_not_fire():
    table = cast("Purify Air", "at 5,5, radius 2", "smoke at 5,5\nfire at 5,5")
    assert [area.name for area in areas(table.fight)] == ["Fire"]


@pytest.mark.parametrize("spell", ["Smoke", "Pollen Cloud"])
def test_bad_air_makes_one_cough_until_some_time_after_leaving(spell):
    table = cast(spell).play("turn Bo", "roll resistance 11", "turn Bo", "turn Bo", "turn Bo")
    assert (table["Bo"]["conditions"], table.question) == (["coughing"], None)
    assert table.play("Bo moves to 10,12", "pass 10 seconds")["Bo"]["conditions"] == []


def test_stench_is_rolled_once_a_minute_and_passes_armor():
    table = cast("Stench", bo=f"{BIG}; DR 9").play("turn Bo", "roll resistance 11", "roll damage 4", "turn Bo")
    assert (table["Bo"]["hp"], table.question) == (96, None)
    assert table.play("pass 60 seconds").purpose == "resistance"


@pytest.mark.parametrize("trait", ["Doesn't Breathe", "Immunity to Poison"])
def test_stench_does_nothing_to_some(trait):
    assert cast("Stench", bo=f"Traits: {trait}").play("turn Bo").question is None


def test_gas_acts_on_one_who_only_runs_through_it():
    assert cast("Stench", "at 10,11").play("turn Bo", "Bo moves to 10,12 via 10,11").purpose == "resistance"


def test_fog_is_a_point_for_each_yard_looked_through():
    assert parts(cast("Fog", "on Bo, radius 3").play("turn Ann", "Ann attacks Bo with Pistol"))["Fog"] == -3


def test_mystic_mist_spares_those_who_were_in_it():
    table = cast("Mystic Mist", "on Ann, radius 3").play("turn Ann", "Ann attacks Bo with Pistol")
    assert "Mystic Mist" not in parts(table)
    table.play("cancel", "place Bo at 10,13 facing S", "turn Bo", "Bo attacks Ann")
    assert table.target == 14 - 2 - 1


@pytest.mark.parametrize("spell", ["Grease", "Ice Slick"])
def test_slick_ground_takes_a_roll_in_each_hex_and_hinders_only_those_on_it(spell):
    table = cast(spell, "at 10,12, radius 2").play("turn Bo", "Bo moves to 10,12")
    assert table.target == 8
    table.play("roll 8", "roll 9")
    assert (at(table, "Bo"), table["Bo"]["posture"]) == ("10,12 S", "prone")
    table.play("place Al at 10,13 facing S", "turn Al", "Al attacks Ann")
    assert parts(table)[spell] == -3
    assert spell not in parts(table.play("cancel", "place Al at 10,15 facing N", "Al attacks Ann"))


def test_glue_holds_until_a_st_roll_is_made():
    table = cast("Glue", "at 10,11").play("turn Bo", "Bo moves to 10,13", "roll 11")
    assert at(table, "Bo") == "10,11 S"
    table.play("turn Bo", "roll 11", "Bo moves to 10,13")
    assert table.refusal == "Bo is stuck in the Glue."
    assert at(table.play("choose cancel", "turn Bo", "roll 10", "Bo moves to 10,13"), "Bo") == "10,13 S"


def test_tangle_growth_is_slow_and_bad_footing():
    table = cast("Tangle Growth", "at 10,12, radius 2").play("turn Bo", "Bo moves to 10,11")
    assert spent(table, "Bo") == 1 + 1 + 1
    table.play("place Bo at 10,13 facing S", "turn Bo", "Bo attacks Ann")
    assert parts(table)["Bad footing"] == -2


def test_a_force_dome_stops_moves_shots_and_blasts_until_it_ends():
    table = cast("Force Dome", "on Bo").play("turn Ann", "Ann attacks Bo with Pistol")
    assert table.refusal == "The Force Dome is between them."
    assert not table.fight.encounter.board.exits(Hex.at(10, 10))
    table.play("choose cancel", "blast 6d at 10,11")
    assert "Bo" not in table.question.notes[0]
    assert table.play("cancel", "Ann ends spell Force Dome").fight.encounter.board.walls == ()


def test_silence_stops_a_caster_who_needs_words():
    table = cast("Silence", bo="Spells: Armor-14").play("turn Bo", "Bo casts Armor", "choose cast")
    assert table.refusal


@pytest.mark.parametrize(
    ("spell", "how", "level"),
    [("Darkness", "", 10), ("Shape Darkness", "", 10), ("Blackout", "", 10), ("Gloom", ", energy 2", 5)],
)
def test_made_darkness_is_as_dark_as_its_row_says_in_its_own_hexes(spell, how, level):
    table = cast(spell, f"on Bo{how}", "Ann carries a torch")
    assert [darkness_at(table.fight, Hex.at(10, row)) for row in (10, 11)] == [level, 0]


@pytest.mark.parametrize(("spell", "seen"), [("Darkness", {"Ann", "Al"}), ("Blackout", {"Ann"})])
def test_darkness_hides_those_in_it_and_a_blackout_those_behind_it_too(spell, seen):
    table = cast(spell, script="Ann is a PC\nAl joins side Foes")
    assert {each.name for each in public_view(table.system, table.fight).fighters} == seen


@pytest.mark.parametrize(
    ("spell", "how", "levels"),
    [
        ("Light", "", [3, 10, 10]),
        ("Continual Light", ", energy 2", [5, 5, 10]),
        ("Continual Light", ", energy 6", [0, 0, 10]),
        ("Sunlight", "on Ann, radius 3", [0, 10, 10]),
        ("Continual Sunlight", "on Ann, radius 4", [0, 0, 10]),
        ("Glow", "on Ann, radius 3, energy 2", [3, 10, 10]),
        ("Wall of Light", "on Ann, radius 4", [10, 0, 10]),
    ],
)
def test_light_at_2_3_and_11_yards(spell, how, levels):
    table = cast(spell, how, "darkness 10")
    assert [darkness_at(table.fight, Hex.at(10, 14 - far)) for far in (2, 3, 11)] == levels


def test_an_area_follows_its_holder_and_spares_them():
    table = field(Ann="10,10 N; HP 100", Bo="10,5 S; HP 100")
    open_area(table.fight, Area("Fire", holder=table.id("Ann"), radius=2))
    table.play("Ann moves to 10,6", "turn Bo", "turn Ann", "roll fire 2")
    assert (table["Ann"]["hp"], table["Bo"]["hp"]) == (100, 98)
    assert Hex.at(3, 3) in areas(table.play("place Ann at 3,4").fight)[0].hexes


def test_sunlight_harms_one_with_a_weakness_to_it_only_while_inside():
    table = cast("Sunlight", bo=f"{BIG}; Traits: Weakness (Sunlight, 1d damage per minute)").play("turn Bo")
    assert [each for each in table.badges("Bo") if "Exposed" in each]
    assert not [each for each in table.play("Bo moves to 10,12").badges("Bo") if "Exposed" in each]
