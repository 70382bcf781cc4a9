import pytest

from tests.gurps.tactical.field import at, field, legal, parts
from tests.table import Table

rule = pytest.mark.rule
BIG = "ST 12; HP 40"
SWORD = "Broadsword (14): sw+1 cut, Reach 1"
BOLAS = "Bolas (14): 1d-1 cr, Range 30, thrown"
LARIAT = "Lariat (14): special, Range 10, thrown"
NET = "Large Net (14): special, Range 8, thrown"
WHIP = "Whip (14): 1d-1 cr, Reach 1-3, Parry -2U"
KUSARI = "Kusari (14): 1d+2 cr, Reach 1, Parry -2U"


def duel(ann, bo=BIG):
    return Table(f"add Ann: ST 12; {ann}\nadd Bo: {bo}\nturn Ann")


def picked():
    table = field(Ann="10,10 N; ST 12; Pick (14): sw+1 imp, Reach 1", Bo=f"10,9 S; {BIG}")
    return table.play("Ann attacks Bo", "roll 10", "choose none", "roll 2")


@rule("wpn.stuck")
def test_e72_a_pick_does_half_as_much_again_coming_free():
    table = picked().play("turn Ann", "choose free")
    assert table.target == 12
    table.play("roll 13", "turn Ann", "choose free")
    assert table["Bo"]["hp"] == 36
    assert table.play("roll 12")["Bo"]["hp"] == 34


@rule("wpn.stuck")
def test_a_critical_failure_leaves_only_letting_go():
    table = picked().play("turn Ann", "choose free", "roll 18", "turn Ann")
    assert list(table.options) == ["leave"]
    assert "not ready" in table.play("choose leave", "Ann attacks Bo with Pick").refusal


@rule("wpn.stuck")
@pytest.mark.parametrize(("roll", "hex", "hp"), [(9, "10,8", 36), (10, "10,8", 34), (11, "10,9", 36)])
def test_moving_away_from_a_stuck_pick_is_a_contest(roll, hex, hp):
    table = picked().play("turn Bo", "Bo moves to 10,8", f"roll {roll} for Bo", "roll 10 for Ann")
    assert (at(table, "Bo").split()[0], table["Bo"]["hp"]) == (hex, hp)


@rule("wpn.stuck")
def test_a_harpoon_is_freed_by_its_tether():
    table = duel("Harpoon (14): 1d+3 imp, Range 12/18, thrown").play("Ann attacks Bo, range 2", "roll 9", "choose none")
    table.play("roll 4", "turn Ann", "Ann frees the weapon", "roll 10")
    assert table["Bo"]["hp"] == 28


@rule("wpn.entangle")
def test_a_bolas_takes_three_dx_rolls_to_escape():
    table = duel(BOLAS).play("Ann attacks Bo at neck, range 2", "roll 8", "choose none", "roll 0")
    assert table.badges("Bo")[0] == "Bolas: neck"
    for total in (10, 11, 10):
        table.play("turn Bo", "Bo works free", f"roll {total}")
    assert "Bolas: neck" in table.badges("Bo")
    table.play("turn Bo", "Bo works free", "roll 10")
    assert ("Bolas: neck" in table.badges("Bo"), table["Bo"]["fp"]) == (False, 6)


@rule("wpn.entangle")
def test_a_parried_bolas_takes_the_arm_unless_a_blade_cuts_it():
    table = duel(BOLAS, f"{BIG}; Mace (14): sw+3 cr, Reach 1").play("Ann attacks Bo, range 2", "roll 8")
    table.play("choose parry", "roll 7", "roll damage 0", "roll 8 for Ann", "roll 10 for Bo")
    assert "Bo drops the Mace" in table.log
    table = duel(BOLAS, f"{BIG}; {SWORD}").play("Ann attacks Bo, range 2", "roll 8", "choose parry", "roll 7")
    assert "Ann's Bolas breaks" in table.log


@rule("wpn.entangle")
def test_a_net_stops_attacks_and_three_failures_need_a_knife():
    table = duel(NET).play("Ann attacks Bo with Large, range 2", "roll 8", "choose none", "turn Bo", "Bo attacks Ann")
    assert "caught in the Large Net" in table.refusal
    table.play("choose cancel")
    for _ in range(3):
        table.play("turn Bo", "Bo works free")
        assert table.target == 6
        table.play("roll 9")
    assert "must be cut" in table.play("turn Bo", "Bo works free").refusal


@rule("wpn.entangle")
def test_a_lariat_on_the_neck_chokes_while_it_is_taut_and_can_be_cut():
    table = duel(LARIAT, f"{BIG}; {SWORD}").play("Ann attacks Bo at neck, range 2", "roll 8", "choose none")
    table.play("turn Ann", "Ann pulls taut")
    assert [roll.target.total for roll in table.question.rolls.values()] == [12, 7]
    table.play("roll 10 for Ann", "roll 10 for Bo", "turn Bo", "Bo cuts free", "roll 3")
    assert (table["Bo"]["fp"], "Lariat: neck" in table.badges("Bo")) == (9, False)


@rule("wpn.entangle")
def test_a_lariat_goes_slack_without_a_ready():
    table = duel(LARIAT).play("Ann attacks Bo, range 2", "roll 8", "choose none", "turn Bo", "Bo works free")
    assert "taut" in table.refusal
    assert table.play("choose cancel", "turn Ann", "turn Bo", "Bo works free").target == 10


@rule("wpn.special-melee")
def test_a_cracked_whip_stings_the_hand_and_takes_two_seconds_to_ready():
    table = duel(WHIP, f"{BIG}; Traits: Fit; {SWORD}").play("Ann attacks Bo at right arm, crack")
    assert table.target == 8
    table.play("roll 8", "choose none")
    assert str(table.question.dice) == "1d+1"
    table.play("roll 4")
    assert table.target == 9
    table.play("roll 10", "turn Ann", "Ann readies Whip", "turn Ann", "Ann attacks Bo with Whip")
    assert "Bo drops the Broadsword" in table.log
    assert "not ready" in table.refusal


@rule("wpn.special-melee")
def test_a_whip_entangles_at_minus_four():
    table = duel(WHIP).play("Ann attacks Bo, entangle")
    assert table.target == 10
    assert table.play("roll 10", "choose none").badges("Bo") == ["Whip: torso"]


@rule("wpn.special-melee")
def test_a_parried_kusari_entangles_and_disarms():
    table = duel(KUSARI, f"{BIG}; {SWORD}").play("Ann attacks Bo", "roll 10", "choose parry", "roll 6", "roll 10")
    table.play("turn Ann", "Ann yanks the chain")
    assert [roll.target.total for roll in table.question.rolls.values()] == [18, 16]
    assert "Bo is disarmed" in table.play("roll 10 for Ann", "roll 10 for Bo").log


@rule("wpn.special-melee")
@pytest.mark.parametrize(("name", "hp"), [("Garrote", 36), ("Wire garrote", 34)])
def test_a_garrote_strangles_at_once_and_is_hard_to_break(name, hp):
    table = duel(f"{name} (14): special, Reach C").play(f"Ann attacks Bo with {name}, from behind")
    assert table.target == 9
    table.play("roll 9", "roll 10 for Ann", "roll 10 for Bo")
    assert table["Bo"]["hp"] == hp
    table.play("turn Bo", "Bo breaks free")
    assert [roll.target.total for roll in table.question.rolls.values()] == [7, 14]


@rule("wpn.special-melee")
def test_a_cloak_grapples_at_a_yard():
    table = field(Ann="10,10 N; Skills: Cloak-13; Cloak (13): DB 1", Bo="10,9 S")
    table.play("Ann attacks Bo with Cloak grapple")
    assert table.target == 13
    table.play("roll 10", "choose none")
    assert (table.badges("Bo")[0], at(table, "Ann")) == ("Grappled", "10,10 N")


@rule("wpn.special-melee")
def test_a_shield_cannot_bash_behind():
    table = field(Ann="10,10 N; Shield (14): 1d cr, DB 2, Reach 1", Bo="10,11 N")
    assert "own side" in table.play("Ann attacks Bo with Shield, step off").refusal


@rule("wpn.special-melee")
def test_an_improvised_weapon_is_like_a_real_one_but_clumsy():
    table = duel("Skills: Broadsword-14", f"{BIG}; {SWORD}")
    table.play("Ann improvises Chair as light club clumsy 2", "Ann attacks Bo with Chair")
    assert parts(table) == {"Clumsy weapon": -2}
    table.play("roll 10", "choose none")
    assert str(table.question.dice) == "1d+3"
    assert legal(table.play("roll 4", "turn Bo", "Bo attacks Ann", "roll 10"))["parry"] == 8
