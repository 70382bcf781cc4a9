import pytest

from tests.gurps.field import at, field, parts
from tests.table import Table
from tracker.board.hexes import Hex
from tracker.engine.errors import BadInput
from tracker.gurps.model.effects import Condition

rule = pytest.mark.rule
BIG = "ST 40; HP 100"
BREATH = "Breath (14): 2d burn, Range 10, Cone 5, natural mouth"
ROCKET = "Rocket (14): 3d(10) cr ex, Acc 2, Range 100/200, Shots 1(3)"


def hp(table, *names):
    return [table[name]["hp"] for name in names]


def stay(*names):
    return "choose ok, " + ", ".join(f"{name} dives off" for name in names)


def aloft(table, **altitudes):
    for name, yards in altitudes.items():
        table.fight.add_effect(table.id(name), Condition("flying", yards))
    return table


def marked(markings):
    return {str(hex) for marking in markings for hex in marking.hexes}


@rule("area.explosion")
def test_d36_a_blast_is_divided_by_three_times_the_distance():
    table = field(
        Ann=f"10,20 N; {ROCKET}", Bo=f"10,10 S; {BIG}", Cy=f"10,9 S; {BIG}", Di=f"10,8 S; {BIG}", Ed=f"10,4 S; {BIG}"
    )
    table.play("Ann attacks Bo", "roll attack 9", "choose none", "roll damage 17", stay("Cy", "Di", "Ed"))
    table.play("roll damage 17", "roll damage 17", "roll damage 17")
    assert hp(table, "Bo", "Cy", "Di", "Ed") == [83, 95, 98, 100]
    assert table.question is None


@rule("area.explosion")
def test_e81_twelve_dice_reach_24_yards():
    table = Table("add Near: HP 50\nadd Far: HP 50\nblast 6dx2 cr on Near 24, Far 25")
    assert list(table.fields) == ["Near dives", "Near is sheltered"]


@rule("area.explosion")
def test_the_armor_divisor_is_not_for_collateral_damage():
    table = field(Ann=f"10,20 N; {ROCKET}", Bo=f"10,10 S; {BIG}; DR 10", Cy=f"10,9 S; {BIG}; DR 4")
    table.play("Ann attacks Bo", "roll 9", "choose none", "roll 18", stay("Cy"), "roll 18")
    assert hp(table, "Bo", "Cy") == [83, 98]


@rule("area.explosion")
@pytest.mark.parametrize(("medium", "injury"), [("air", 5), ("water", 15), ("vacuum", 1)])
def test_a_blast_carries_by_its_medium(medium, injury):
    table = Table(f"add Bo: {BIG}\nblast 6d cr on Bo 2 in {medium}").play(stay("Bo"), "roll 30")
    assert hp(table, "Bo") == [100 - injury]


@rule("area.explosion")
@pytest.mark.parametrize(("switch", "injury"), [("", 1), ("switch house.large-area-blasts on", 3)])
def test_a_blast_meets_torso_dr_unless_switched(switch, injury):
    table = Table(f"add Bo: {BIG}; DR 5 (torso)\n{switch}\nblast 3d cr on Bo 1").play(stay("Bo"), "roll 18")
    assert hp(table, "Bo") == [100 - injury]


@rule("area.explosion")
def test_a_dive_gains_a_yard_and_knockback_leads_away_from_the_centre():
    table = field(Bo="10,9 N; ST 10; HP 100")
    table.play("blast 12d cr at 10,10", "choose ok")
    assert table.target == 11
    table.play("roll dodge 11", "roll damage 48")
    assert hp(table, "Bo") == [92]
    assert table.combatant("Bo").place.hex.distance(Hex.at(10, 10)) == 3


@rule("area.fragments")
def test_e82_two_dice_of_fragments_reach_ten_yards_and_hit_once_more_for_each_three():
    table = Table(f"add Bo: {BIG}\nadd Cy: {BIG}\nadd Di\nblast 1d cr [2d] on Bo 3, Cy 10, Di 11")
    table.play(stay("Bo", "Cy"))
    assert [roll.target.total for roll in table.question.rolls.values()] == [14, 11]
    table.play("roll 11", "roll 12", "roll location 10", "roll damage 4", "roll location 10", "roll damage 6")
    assert hp(table, "Bo", "Cy") == [85, 100]
    assert table.question is None


@rule("area.fragments")
@pytest.mark.parametrize(
    ("fragments", "lost", "is_hot"),
    [("2d", 3, False), ("2d(2) cut", 6, False), ("2d(2) pi", 4, False), ("1d(0.2) burn", 0, True)],
)
def test_a_fragment_of_6_meets_dr_4_with_its_own_type_and_divisor(fragments, lost, is_hot):
    table = Table(f"add Bo: {BIG}; DR 4\nblast 1d cr [{fragments}] on Bo 3").play(stay("Bo"))
    table.play("roll 13", "roll location 10", "roll damage 6")
    assert (hp(table, "Bo"), "Hot fragment" in table.badges("Bo")) == ([100 - lost], is_hot)


@rule("area.fragments")
def test_lying_down_helps_against_fragments_but_not_under_an_airburst():
    table = Table(f"add Bo: {BIG}\nblast 1d cr [2d] on Bo 3\nchoose ok\nroll dodge 17")
    assert table.target == 12
    table.play("roll 18", "blast", "set damage 1d cr [2d], near it Bo 3, airburst", "choose ok", stay("Bo"))
    assert table.target == 14


@rule("area.scatter")
def test_a_lob_at_a_hex_is_at_plus_four_and_misses_by_its_margin():
    table = field(Ann=f"10,20 N; {ROCKET}", Bo="2,2 S; SM -3")
    table.play("Ann attacks Bo", "set hex 10,10")
    assert parts(table) == {"Range 10 yd": -4, "Attacking an area": 4}
    assert "10,10" in marked(table.question.markings)
    table.play("roll 16", "roll scatter 4")
    assert "explodes at 10,12" in table.log


@rule("area.scatter")
def test_scatter_is_at_most_half_the_range_and_a_dodge_counts_its_margin():
    table = field(Ann="10,13 N; Rocket (8): 1d cr ex, Range 100", Bo=f"10,10 S; {BIG}")
    table.play("Ann attacks Bo", "roll 15", "roll scatter 1")
    assert "explodes at 10,8" in table.log
    table = field(Ann=f"10,20 N; {ROCKET}", Bo=f"10,10 S; {BIG}")
    table.play("Ann attacks Bo", "roll 9", "choose dodge", "roll 5", "roll scatter 1")
    assert "explodes at 10,7" in table.log


@rule("area.scatter")
def test_a_miss_at_a_flier_is_squared():
    table = aloft(Table(f"add Ann: {ROCKET}\nadd Bo"), Bo=1).play("Ann attacks Bo, range 30", "roll -3")
    assert "9 yards wide" in table.log


@rule("area.effect")
def test_d32_a_cone_burns_all_in_it_over_a_large_area():
    table = field(
        Ann=f"10,20 N; {BREATH}", Bo=f"10,14 S; {BIG}; DR 5 (torso)", Cy=f"10,12 S; {BIG}; DR 1", Di="14,14 S"
    )
    table.play("Ann attacks Bo")
    assert "Catches Bo (6 yd), Cy (8 yd)." in table.question.notes
    table.play("roll 8", stay("Bo", "Cy"), "roll 7", "roll 5")
    assert hp(table, "Bo", "Cy", "Di") == [96, 96, 10]


@rule("area.effect")
def test_a_dive_leaves_a_narrow_cone():
    table = field(Ann=f"10,20 N; {BREATH}", Bo="10,18 S")
    table.play("Ann attacks Bo", "roll 8", "choose ok", "roll dodge 10")
    assert (hp(table, "Bo"), table["Bo"]["posture"], table.question) == ([10], "prone", None)
    assert not at(table, "Bo").startswith("10,")


@rule("area.effect")
def test_e79_a_dissipating_cone_is_divided_by_its_width():
    table = Table(f"add Bo: {BIG}; DR 1\ncone 3d burn on Bo 60 length 100 width 5 dissipating on")
    assert hp(table.play(stay("Bo"), "roll 15"), "Bo") == [96]


@rule("area.effect")
def test_e80_a_dissipating_affliction_is_easier_to_resist():
    table = Table("add Bo: HT 10\narea HT-3 aff stun on Bo 2 radius 4 dissipating on").play(stay("Bo"))
    assert table.target == 9


@rule("area.effect")
def test_the_card_shows_the_template_of_two_clicks():
    table = field(Bo="10,14 S").play("cone", "set hex 10,20", "set hex 10,10")
    assert {"10,19", "10,10", "12,12"} <= marked(table.question.markings)
    assert table.question.notes == ("Catches Bo (6 yd).",)


@rule("area.explosion")
def test_an_explosive_missile_spell_catches_those_beside_its_target():
    table = field(
        Ann="10,22 N; IQ 14; Skills: Innate Attack-16; Spells: Explosive Fireball-14",
        Bo=f"10,17 S; {BIG}; DR 1",
        Cy=f"10,16 S; {BIG}; DR 1",
    )
    table.play("Ann casts Explosive Fireball", "set kind missile, cost 2, damage 1d burn ex", "choose cast")
    table.play("roll 8", "turn Ann")
    table.play("Ann attacks Bo", "roll 9", "choose none", "roll 9", stay("Cy"), "roll 9")
    assert hp(table, "Bo", "Cy") == [92, 98]


def test_a_blast_on_nobody_known_is_refused():
    with pytest.raises(BadInput, match="Zed"):
        Table("add Bo\nblast 3d on Zed 2")


@rule("rof.suppression")
def test_a_suppression_zone_shows_before_and_after_the_shots():
    table = field(Ann="10,20 N; SMG (12): 2d pi, Acc 2, Range 100/900, RoF 10, Shots 30(3), Rcl 2", Bo="3,3 S")
    table.play("Ann picks a zone", "set hex 10,14")
    shown = marked(table.question.markings)
    assert {"10,19", "10,14", "10,13"} <= shown
    assert "10,12" not in shown
    table.play("choose ok")
    assert marked(table.system.markings(table.fight)) == shown


@rule("area.effect")
def test_a_much_larger_figure_screens_from_a_cone():
    table = field(Ann=f"10,20 N; {BREATH}", Ogre="10,16 S; SM +2", Bo="10,14 S", Cy="11,14 S").play("Ann attacks Ogre")
    assert "Catches Ogre (4 yd), Cy (6 yd)." in table.question.notes


@rule("area.explosion")
def test_a_flier_is_farther_from_a_blast_on_the_ground():
    table = aloft(field(Bo="10,7 S", Cy="10,9 S"), Bo=4, Cy=20)
    assert table.play("blast 3d cr at 10,10").question.notes == ("Catches Bo (5 yd).",)


@rule("area.effect")
def test_a_level_cone_passes_under_a_flier():
    table = field(Ann=f"10,20 N; {BREATH}", Bo="10,14 S", Cy="10,12 S", Di="10,13 S")
    table.play("altitude of Cy 6", "altitude of Di 2", "Ann attacks Bo")
    assert "Catches Bo (6 yd), Di (7 yd)." in table.question.notes


@rule("area.effect")
@pytest.mark.parametrize("flier", ["Ann", "Bo"])
def test_a_sloping_cone_misses_the_ground_under_its_high_end(flier):
    under = "10,19" if flier == "Ann" else "10,13"
    table = field(Ann=f"10,20 N; {BREATH}", Bo="10,12 S", Cy=f"{under} S")
    assert "Catches Bo (10 yd)." in table.play(f"altitude of {flier} 6", "Ann attacks Bo").question.notes


def test_the_card_says_that_a_hex_is_aimed_at():
    table = field(Ann=f"10,20 N; {ROCKET}", Bo="2,2 S")
    assert table.play("Ann attacks Bo, hex 10,10").question.title == "Ann attacks the marked hex"


@rule("area.fragments")
@pytest.mark.parametrize(("location", "lost"), [(13, 0), (10, 6)])
def test_a_low_wall_stops_fragments_at_the_legs(location, lost):
    table = field(Bo=f"10,10 S; {BIG}").play("paint low wall at 10,11", "blast 1d cr [2d] at 10,15", stay("Bo"))
    table.play("roll 13", f"roll location {location}", "roll damage 4")
    assert hp(table, "Bo") == [100 - lost]


@rule("area.fragments")
@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        (["blast", "set near it Bo 1"], "4d cr ex [2d]"),
        (["plan a blast", "set near it Bo 1"], "4d cr ex [2d]"),
        (["blast", "set near it Bo 1, damage 3d cr"], "3d cr ex"),
        (["blast", "set near it Bo 1, damage 3d cr", "set fragments 1"], "3d cr ex [1d]"),
        (["blast 3d", "set near it Bo 1"], "3d cr ex"),
    ],
)
def test_a_blast_is_4d_with_2d_of_fragments_until_its_damage_is_given(lines, damage):
    table = Table(f"add Bo: {BIG}").play(*lines, "choose ok")
    assert table.question.title == f"Blast, {damage}: who dives for cover?"
