import pytest

from tests.scifi20.fights import ac, fight, pools, table

rule = pytest.mark.rule
GUN = "Gun 2d6, range 15, ammo 2"


def order(played):
    return [each.name for each in played.fight.encounter.listed()]


@rule("sf.initiative")
def test_initiative_ties_go_by_modifier_and_then_a_roll_off():
    played = table("add Al", "add Bo: Dex 14", "add Cy", "add Di", "start", "roll 12", "roll 10", "roll 12", "roll 13")
    assert order(played.play("roll tie 3", "roll tie 9")) == ["Di", "Bo", "Cy", "Al"]
    assert order(played.play("add Ed", "roll initiative 20"))[0] == "Ed"


@rule("sf.flat-footed")
@rule("sf.surprise")
def test_the_aware_get_one_action_and_all_are_flat_footed_until_a_regular_turn():
    played = table("add Al: Dex 14", "add Bo: Dex 14", "Bo is unaware", "start", "roll 5", "roll 15")
    assert (played.active, played["Al"]["actions"], played["Al"]["ac"]) == ("Al", 1, 10)
    played.play("next")
    assert (played.active, played["Bo"]["actions"], played["Bo"]["ac"], played["Al"]["ac"]) == ("Bo", 2, 12, 10)


@rule("sf.round")
def test_an_effect_ends_just_before_the_count_it_began_on():
    played = fight("Al", "Bo").play("next", "Al is shaken for 1 round", "next")
    assert (played["Al"]["conditions"], played.fight.encounter.clock) == (["shaken"], 12)
    assert played.play("next")["Al"]["conditions"] == []


@rule("sf.action-budget")
def test_a_turn_is_a_standard_and_a_move_or_two_moves_or_a_full_round():
    played = fight("Al", "Bo").play("Al defends")
    assert played.badges("Al")[0] == "Move"
    assert "standard action" in played.play("Al defends").refusal
    assert "full round" in played.play("choose cancel", "Al runs").refusal
    assert "no actions" in played.play("choose cancel", "Al moves", "Al moves").refusal
    assert "not Bo’s turn" in played.play("choose cancel", "Bo defends").refusal


@rule("sf.restricted")
@rule("sf.split-full-round")
def test_the_restricted_spread_a_full_round_action_over_two_rounds():
    played = fight("Al", "Bo", before="Al is restricted")
    assert "only one action" in played.play("Al spends a full action").refusal
    played.play("choose cancel", "Al starts a full-round action", "next", "next")
    assert played.play("Al runs").refusal
    assert played.play("choose cancel", "Al spends a full action").refusal is None


@rule("sf.ready-delay")
def test_a_readied_shot_comes_before_its_trigger_and_moves_the_count():
    played = fight(f"Al: {GUN}", "Bo", "Cy").play("Al readies against Cy", "next", "Bo defends", "next", "Cy defends")
    assert ac(played.play("choose attack")) == 10
    played.play("roll 10", "roll 1 2")
    assert (order(played), pools(played, "Cy"), played["Cy"]["ac"]) == (["Bo", "Al", "Cy"], (7, 7), 14)


@rule("sf.ready-delay")
def test_a_delayed_turn_cuts_in_ahead_of_someone_who_has_not_acted():
    played = fight("Al", "Bo", "Cy").play("Al delays", "next", "Al acts now")
    assert (order(played), played.active, played["Al"]["initiative"]) == (["Bo", "Al", "Cy"], "Al", 18)
    assert played.play("next").active == "Cy"


@rule("sf.free-actions")
@rule("sf.stand")
@rule("sf.items")
def test_dropping_is_free_but_getting_up_and_picking_up_are_moves_that_provoke():
    played = fight(f"Al: {GUN}", "Bo: Dex 12; Club 1d6; Feats: Combat Reflexes", at=("2,2", "2,3"))
    assert played.play("Al drops Gun", "Al goes prone")["Al"]["actions"] == 2
    assert ac(played.play("Al stands up", "choose attack")) == 6
    assert played.play("roll 1", "Al picks up Gun").purpose == "opportunity"
    assert (played.play("choose pass")["Al"]["actions"], played["Al"]["posture"]) == (0, "standing")


@rule("sf.draw")
@rule("sf.shield")
@pytest.mark.parametrize(("bab", "left"), [(0, 0), (1, 1)])
@pytest.mark.parametrize("line", ["Al draws Club", "Al looses shield"])
def test_from_bab_1_drawing_rides_on_a_move(bab, left, line):
    played = fight(f"Al: BAB {bab}; Shield 2; {GUN}; Club 1d6", "Bo").play("Al moves", line)
    assert (played["Al"]["actions"], played["Al"]["ac"]) == (left, 10 if "shield" in line else 12)


@rule("sf.reload")
def test_an_empty_gun_needs_a_move_action():
    played = fight("Al: Gun 2d6, range 15, ammo 1", "Bo").play("Al shoots Bo", "roll 1", "next", "next", "Al shoots Bo")
    assert "empty" in played.refusal
    assert played.play("choose cancel", "Al reloads", "Al shoots Bo").purpose == "attack"
    assert played["Al"]["actions"] == 1
