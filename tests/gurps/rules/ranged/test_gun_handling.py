import pytest

from tests.table import Table

rule = pytest.mark.rule
GUN = "Gun (14): 5d pi, Acc 5, Range 500/3000, RoF 10, Shots 30(3), ST 15†, Rcl 2"
NEXT = "turn Ann"


def gunner(extra=""):
    return Table(f"add Ann: {GUN}{extra}\nadd Bob: Per 12")


def needs(table):
    target = table.play("Ann attacks Bob, range 2, shots 1").target
    table.play("cancel")
    return target


@rule("wpn.accessories")
def test_a_bipod_takes_one_ready_to_open():
    table = gunner(", bipod").play("Ann is prone", "Ann takes down the bipod", NEXT)
    assert needs(table) == 14 - 5
    assert table.play("Ann sets up the bipod")["Ann"]["maneuver"] == "ready"
    assert needs(table.play(NEXT)) == 14


@rule("wpn.accessories")
def test_a_mount_takes_three():
    table = gunner(", mounted").play(NEXT)
    assert [needs(table.play("Ann takes down the gun", NEXT)) for _ in range(3)] == [14, 14, 9]


@rule("wpn.accessories")
@pytest.mark.parametrize(("tag", "target"), [("", 17), (", Tag silencer", 13), (", Tag fine silencer", 11)])
def test_a_shot_is_heard_at_plus_five_less_the_silencer(tag, target):
    assert gunner(tag).play("Bob listens for a shot by Ann").target == target


@rule("wpn.accessories")
def test_one_in_front_hears_a_silenced_shot_but_needs_iq_to_place_it():
    table = gunner(", Tag silencer").play("map 9 by 9", "place Ann at 2,1 facing S", "place Bob at 2,6")
    assert table.play("Bob listens for a shot by Ann").question is None
    assert "Bob hears" in table.log
    table.play("Ann is invisible", "Bob listens for a shot by Ann")
    assert (table.purpose, table.target) == ("locate", 10)


@rule("rof.spray")
def test_a_wasted_shot_can_hit_someone_in_the_gap():
    table = Table(f"add Ann: ST 15; {GUN}\nadd Bob\nadd Cat\nadd Dan\nmap 14 by 14\nplace Ann at 5,12 facing N")
    table.play("place Bob at 4,4", "place Cat at 6,4", "place Dan at 5,1", "Ann sprays Bob, Cat shots 2 2")
    assert (table.play("roll attack 15").purpose, table.target) == ("stray", 9)
    table.play("roll 9")
    assert "strays onto Dan" in table.log


@rule("rng.speed-range")
@pytest.mark.parametrize(("move", "penalty"), [(8, -4), (7, -6)])
def test_a_sprinters_speed_counts_even_under_move_ten(move, penalty):
    table = Table(f"add Ann: ST 15; {GUN}\nadd Bob: Move {move}")
    table.play("turn Bob", f"Bob moves {move} yards", "turn Bob", "Bob moves 8 yards")
    assert table.play("turn Ann", "Ann attacks Bob, range 10, shots 1").target == 14 + penalty


@rule("rng.speed-range")
def test_a_wound_that_halves_move_makes_no_sprint_of_the_last_run():
    table = Table(f"add Ann: ST 15; {GUN}\nadd Bob: Move 6")
    table.play("turn Bob", "Bob moves 6 yards", "turn Ann", "Bob takes 7")
    assert table.play("Ann attacks Bob, range 10, shots 1").target == 14 - 4
