import pytest

from tests.scifi20.fights import ac, fight, hex_of, pools

rule = pytest.mark.rule


def grappling():
    played = fight("Al: Str 14; BAB 1", "Bo: Dex 14; Armor 5", "Amy: Gun 2d6, range 9", at=("2,2", "2,3", "2,7"))
    return played.play("Al grapples Bo", "choose go", "roll touch 11", "roll 10", "roll 12", "roll damage 1", "next")


@rule("sf.grapple-start")
def test_a_touch_and_a_won_check_start_a_grapple_unless_the_foe_draws_blood():
    assert (pools(grappling(), "Bo"), hex_of(grappling(), "Al")) == ((7, 10), "2,3")
    played = fight("Al", "Bo: Sword 1d8").play("Al grapples Bo", "choose go", "choose attack", "roll 15", "roll 1")
    assert (played.question, played.badges("Bo")) == (None, [])


@rule("sf.grapple-state")
def test_grapplers_cannot_walk_and_shots_pick_one():
    played = grappling()
    assert "grappling" in played.play("Bo moves to 2,6").refusal
    assert ac(played.play("choose cancel", "next", "Amy shoots Bo")) == 15
    assert pools(played.play("roll 19", "roll grappler 2", "roll 1 1"), "Al") == (8, 8)


@rule("sf.grapple-actions")
def test_in_a_grapple_one_strikes_at_minus_4_or_escapes():
    played = grappling()
    assert played.play("Bo attacks Al").target == -2
    played.play("set kind escape", "choose go", "roll 15", "roll 10")
    assert (played.badges("Al"), hex_of(played, "Bo") != "2,3") == ([], True)


@rule("sf.pin")
def test_a_pin_costs_4_ac_and_escaping_it_leaves_the_grapple():
    played = grappling().play("next", "next", "Al grapples: kind pin", "choose go", "roll 15", "roll 5", "next")
    assert played["Bo"]["ac"] == 11
    played.play("Bo grapples", "choose go", "roll 19", "roll 2")
    assert played.badges("Bo") == ["Move", "Grappling Al"]


@rule("sf.grapple-many")
def test_joining_needs_no_touch_and_escape_must_beat_all():
    played = grappling().play("next", "place Amy at 2,4", "Amy grapples Bo", "choose go", "roll grapple 15", "roll 2")
    played.play("roll 1", "next", "next", "Bo grapples: kind escape", "choose go", "roll 15", "roll 2", "roll 16")
    assert "Grappling Amy" in played.badges("Bo")
