import pytest

from tests.gurps.field import PISTOL, SWORD, SWORD_AND_BOARD, at, field, legal, parts
from tests.table import Table

rule = pytest.mark.rule
KNIFE = "Skills: Knife-14; Knife (14): thr imp, Reach C"


def clinch(ann="ST 10", bo="ST 10", **others):
    """Ann has come in from the south, and it is her next turn."""
    return field(Ann=f"10,11 N; {ann}", Bo=f"10,10 S; {bo}", **others).play("Ann steps to 10,10", "turn Ann")


@rule("cc.enter-leave")
@pytest.mark.parametrize(("hex", "is_free"), [("10,11", True), ("11,10", True), ("9,10", True), ("10,9", False)])
def test_only_ones_own_half_is_left_freely(hex, is_free):
    table = clinch().play(f"Ann moves to {hex} as attack")
    assert (table.purpose, at(table, "Ann")) == ((None, f"{hex} N") if is_free else ("obstruct", "10,10 N"))


@rule("cc.enter-leave")
def test_the_one_who_was_there_first_has_the_other_half():
    table = clinch().play("face Bo N", "turn Bo")
    assert table.play("Bo steps to 10,9").question is None


@rule("cc.evade")
@pytest.mark.parametrize(
    ("facing", "posture", "target"),
    [("S", "standing", 5), ("S", "kneeling", 8), ("NE", "standing", 7), ("N", "prone", 20)],
)
def test_evading_depends_on_the_foes_posture_and_facing(facing, posture, target):
    table = field(f"Bo is {posture}", Ann="10,11 N", Bo=f"10,10 {facing}", Abe="0,0 N")
    if posture == "prone":
        table.play("Bo lies toward NE")
    assert table.play("Ann moves to 10,9 via 10,10", "choose stop").target == target


@rule("cc.evade")
@pytest.mark.parametrize(("foes_roll", "end"), [(11, "10,8 N"), (10, "10,10 N")])
def test_a_tie_stops_the_evader_in_the_foes_hex(foes_roll, end):
    table = field(Ann="10,11 N", Bo="10,10 S").play("Ann moves to 10,8 via 10,10 10,9", "choose stop")
    assert at(table.play("roll evade 5 for Ann", f"roll evade {foes_roll} for Bo"), "Ann") == end


@rule("cc.evade")
@pytest.mark.parametrize("again", ["Ann steps to 10,9", "Ann moves to 10,12", "Ann evades Bo"])
def test_one_who_is_stopped_moves_no_more_that_turn(again):
    table = clinch().play("Ann steps to 10,9 as attack", "choose stop", "roll evade 12 for Ann", "roll evade 10 for Bo")
    assert "Ann tries to step to 10,9" in table.log
    assert "Bo has stopped Ann for this turn" in table.play(again).refusal
    assert table.play("cancel", "turn Bo", "turn Ann", "Ann steps to 10,9 as attack").purpose == "obstruct"


@rule("cc.evade")
def test_one_who_is_stopped_may_still_attack():
    table = clinch().play("Ann steps to 10,9 as attack", "choose stop", "roll evade 12 for Ann", "roll evade 10 for Bo")
    assert (table.play("Ann attacks Bo").purpose, table.question.problem) == ("attack", "")


@rule("cc.evade")
def test_the_tactics_count_on_no_step_through_a_foe():
    from tracker.gurps.analysis.tactics.footwork import Footwork
    from tracker.gurps.analysis.tactics.outlook import Outlook

    steps = Footwork(Outlook(clinch(SWORD).controller.fight, 0)).steps
    assert set(map(str, steps)) == {"10,10", "10,11", "11,10", "9,10"}


@rule("cc.evade")
def test_a_foe_may_let_the_mover_by_and_is_gone_round_if_there_is_room():
    assert at(field(Ann="10,11 N", Bo="10,10 S").play("Ann moves to 10,9 via 10,10", "choose pass"), "Ann") == "10,9 N"
    assert field(Ann="10,11 N", Bo="10,10 S").play("Ann moves to 10,9").question is None
    corridor = "paint rock at 9,0 to 9,23\npaint rock at 11,0 to 11,23"
    assert field(corridor, Ann="10,11 N", Bo="10,10 S").play("Ann moves to 10,9").purpose == "obstruct"


@rule("cc.evade")
def test_evading_without_a_map():
    assert Table("add Ann\nadd Bo\nAnn evades Bo from back\nchoose stop").target == 10


@rule("cc.weapons", "tac.reach")
def test_reach_c_steps_into_the_foes_hex():
    table = field(Ann=f"10,11 N; {KNIFE}", Bo="10,10 S").play("Ann attacks Bo", "roll 16")
    assert at(table, "Ann") == "10,10 N"
    assert "Close" in table.badges("Bo")


@rule("cc.weapons", "cc.enter-leave")
def test_a_sword_must_step_out_of_close_combat_to_strike():
    table = clinch(SWORD).play("Ann attacks Bo with Broadsword")
    assert "reach C" in table.play("set step off").refusal
    assert at(table.play("choose cancel", "roll 16"), "Ann") == "10,11 N"


@rule("cc.weapons")
def test_a_gun_takes_its_bulk_in_close_combat():
    assert clinch(PISTOL).play("Ann shoots Bo").target == 12


@rule("cc.weapons")
@pytest.mark.parametrize(("roll", "weapon"), [(10, "Knife"), (11, "Punch")])
def test_readying_in_close_combat_takes_a_dx_roll(roll, weapon):
    table = clinch(f"{KNIFE}, sheathed").play("Ann readies Knife", f"roll ready {roll}", "turn Ann", "Ann attacks Bo")
    assert table.fields["weapon"] == weapon


@rule("cc.defense")
def test_close_combat_allows_no_block_and_parries_only_at_reach_c():
    assert legal(clinch(KNIFE, SWORD_AND_BOARD).play("Ann attacks Bo", "roll 10")) == {"dodge": 10}
    assert legal(clinch(KNIFE, KNIFE).play("Ann attacks Bo", "roll 10"))["parry"] == 10


@rule("cc.defense")
def test_the_attack_that_enters_the_hex_is_met_as_usual():
    table = field(Ann=f"10,11 N; {KNIFE}", Bo=f"10,10 S; {SWORD_AND_BOARD}").play("Ann attacks Bo", "roll 10")
    assert legal(table) == {"dodge": 10, "parry": 12, "block": 12}


@rule("cc.defense", "tac.retreat")
def test_a_retreat_leaves_by_any_hex_of_ones_own_half():
    table = clinch(KNIFE).play("Ann attacks Bo", "roll 10", "set retreat")
    assert [option.key for each in table.question.fields if each.key == "way" for option in each.options] == [
        "N",
        "NW",
        "NE",
    ]
    assert at(table.play("choose dodge, way NE", "roll 10"), "Bo") == "11,9 S"


@rule("cc.shield")
def test_a_shield_hampers_all_but_the_first_attack():
    armed = f"{KNIFE}; Shield (12): DB 2"
    assert field(Ann=f"10,11 N; {armed}", Bo="10,10 S").play("Ann attacks Bo with Knife").target == 14
    assert clinch(armed).play("Ann attacks Bo with Knife").target == 12


@rule("cc.shield")
def test_shedding_a_shield_is_a_dx_roll_that_the_shield_hampers():
    table = clinch(SWORD_AND_BOARD).play("Ann drops Shield")
    assert table.target == 8
    assert "drops the Shield" in table.play("roll 8").log


@rule("cc.strike-into")
def test_a_blow_into_a_close_combat_is_at_two_and_may_hit_the_friend():
    table = clinch(Abe=f"11,10 NW; {SWORD}").play("turn Abe", "Abe attacks Bo")
    assert parts(table) == {"Into a close combat": -2}
    assert (table.play("roll 13").purpose, table.target) == ("stray", 9)
    table.play("roll 9", "choose none", "roll location 10", "roll damage 2")
    assert (table["Ann"]["hp"], table["Bo"]["hp"]) == (7, 10)


@rule("cc.strike-into")
def test_a_dodge_inside_the_hex_puts_the_friend_at_risk():
    table = clinch(Abe=f"11,10 NW; {SWORD}").play("turn Abe", "Abe attacks Bo", "roll 10", "choose dodge", "roll 7")
    assert table.question.title == "Does it hit Ann instead?"


def gang(*holders):
    """Bo is held by fighters of these ST scores, and the first of them has the turn."""
    table = Table("add Bo")
    for number, st in enumerate(holders):
        table.play(f"add A{number}: ST {st}", f"A{number} joins side Allies", f"A{number} holds Bo")
    return table.play("turn A0")


@rule("cc.multiple")
@pytest.mark.parametrize(("team", "score"), [((11,), 11), ((11, 14), 14 + 2), ((16, 14, 12), 16 + 2)])
def test_two_may_join_in_a_takedown(team, score):
    table = gang(*team).play("A0 downs Bo")
    assert [roll.target.total for roll in table.question.rolls.values()] == [score, 10]


@rule("cc.multiple")
def test_three_may_join_in_a_pin():
    table = gang(10, 15, 11, 10).play("Bo is prone", "A0 pins Bo")
    helped = [part.value for part in table.question.rolls[0].target.parts if part.page == "B392"]
    assert 10 + sum(helped) == 15 + 2 + 2


@rule("cc.enter-leave", "una.grappled-limits")
def test_one_who_is_held_cannot_leave_and_a_holder_who_leaves_lets_go_or_drags():
    assert "must first break free" in clinch().play("Bo holds Ann", "Ann steps to 10,11").refusal
    table = clinch().play("Ann holds Bo", "Ann steps to 10,11")
    assert (at(table, "Bo"), "Holds Bo" in table.badges("Ann")) == ("10,10 S", False)
    table = clinch("ST 20").play("Ann holds Bo", "Ann steps to 10,11")
    assert (at(table, "Bo"), "Holds Bo" in table.badges("Ann")) == ("10,11 S", True)


@rule("tac.multi-hex")
def test_a_long_figure_slams_through_a_smaller_one_and_keeps_going():
    table = field(Ann="10,12 N; HP 30; Length 2; SM 1", Bo="10,10 S").play("Ann moves to 10,8 via 10,10 10,9")
    table.play("roll overrun 9", "choose dodge", "roll 12")
    # 30 HP and 10 HP, at 2 yards: 0.6 and 0.2 dice.
    assert [str(roll.dice) for roll in table.question.rolls.values()] == ["1d-1", "1d-3"]
    table.play("roll 4", "roll 1")
    while table.question:
        table.play("choose stop" if table.purpose == "overrun" else "skip")
    assert (at(table, "Ann"), table["Bo"]["posture"], table["Bo"]["hp"]) == ("10,8 N", "prone", 6)


def dodged_slam(script="", **others):
    table = field(script, Ann="10,12 N", Bo="10,10 S", **others).play("Ann moves to 10,11 as move and attack")
    return table.play("Ann slams Bo", "roll 9", "choose dodge", "roll 7")


@rule("una.slam")
def test_a_dodged_slam_runs_two_yards_on_into_whatever_is_there():
    assert at(dodged_slam(), "Ann") == "10,8 N"
    assert dodged_slam(Cy="10,9 S").question.title == "Does it hit Cy instead?"
    assert dodged_slam("paint rock at 10,8").play("roll collision 2")["Ann"]["hp"] == 8


@rule("cc.strike-into")
def test_a_stray_blow_is_not_rolled_against_less_than_three():
    table = clinch(Abe="11,10 NW; Attacks: Club (4): 1d cr, Reach 1").play("turn Abe", "Abe attacks Bo, modifier 3")
    assert table.target == 5
    assert table.play("roll 9").question is None
