"""Where one rule of personal combat meets another."""

import pytest

from tests.scifi20.fights import ac, fight, hex_of, pools

rule = pytest.mark.rule
AL = "Al: Dex 14; BAB 1; Stamina 30; Gun 2d8, range 30, ammo 10; Sabre 1d8; Knife 1d4, range 3, thrown"
BO = "Bo: Stamina 20; Club 1d6"
APART = ("5,5", "15,5")


@rule("sf.step")
def test_a_step_and_a_shot_leave_no_move():
    played = fight(AL, BO, at=APART).play("Al moves to 6,5", "Al attacks Bo", "roll 2", "Al moves to 9,5")
    assert "1.5 m step" in played.refusal


@rule("sf.step", "sf.draw")
def test_a_step_and_a_draw_can_still_become_one_move():
    played = fight(AL, BO, at=APART).play("Al moves to 6,5", "Al draws Sabre", "Al moves to 11,5")
    assert (hex_of(played, "Al"), played["Al"]["actions"]) == ("11,5", 1)


@rule("sf.draw")
@pytest.mark.parametrize("lines", [("Al draws Sabre", "Al moves"), ("Al moves", "Al draws Sabre")])
def test_without_a_map_a_draw_and_a_move_are_one_action_in_either_order(lines):
    played = fight(AL, BO).play(*lines)
    assert (played["Al"]["actions"], played.play("Al moves")["Al"]["actions"]) == (1, 0)


@rule("sf.ready-delay", "sf.step")
def test_delaying_gives_no_second_step():
    assert "begun to act" in fight(AL, BO, at=APART).play("Al steps to 6,5", "Al delays").refusal


@rule("sf.attacker-conditions")
def test_someone_prone_shoots_at_no_penalty_and_cannot_throw():
    played = fight(AL, BO).play("Al goes prone", "Al draws Knife", "Al attacks Bo with Gun")
    assert played.target == 3
    assert "prone" in played.play("cancel", "Al attacks Bo with Knife thrown").refusal


@rule("sf.into-melee")
def test_a_helpless_target_is_not_in_melee():
    played = fight(AL, "Amy: Club 1d6", BO, at=("5,5", "9,5", "10,5")).play("Al attacks Bo")
    assert (played.target, played.play("Bo is unconscious").target) == (3 - 4, 3)


@rule("sf.charge")
def test_a_charge_needs_sight_of_its_target():
    assert "cannot see" in fight("Al: Club 1d6", BO).play("Bo is invisible", "Al charges Bo").refusal


@rule("sf.aoo-threat")
def test_an_attack_of_opportunity_is_made_with_what_is_in_hand():
    played = fight(AL, f"{BO}; Axe 1d10", at=("5,5", "6,5")).play("Al moves to 2,5", "choose attack")
    assert "Club" in played.question.title and "weapon" not in played.fields


@rule("sf.dying-act", "sf.ready-delay")
def test_someone_felled_as_they_start_to_act_bleeds_only_at_the_end_of_the_round():
    played = fight(AL, "Bo: Club 1d6").play("Al readies", "next", "Bo attacks Al", "roll 15", "choose attack")
    played.play("roll 15", "roll 6 6")
    assert (pools(played, "Bo"), pools(played, "Al"), played.question) == ((0, -2), (30, 10), None)
    assert pools(played.play("next"), "Bo") == (0, -3)


@rule("sf.dying-act", "sf.ready-delay")
def test_a_readied_shot_that_leaves_someone_dying_stops_the_move():
    played = fight(AL, BO, at=APART).play("Al readies", "next", "Bo moves to 12,5", "choose attack")
    assert hex_of(played.play("roll 15", "roll 6 6"), "Bo") == "15,5"


@rule("sf.round", "sf.ready-delay")
def test_an_effect_ends_on_the_count_it_began_on_though_its_maker_has_delayed():
    played = fight(AL, BO, "Cy").play("Cy is stunned for 1 round", "Al delays", "Bo defends", "Al acts now", "next")
    assert (played.active, played["Cy"]["conditions"]) == ("Cy", ["stunned"])
    assert (played.play("next").active, played["Cy"]["conditions"]) == ("Bo", [])


@rule("sf.round", "sf.ready-delay")
def test_an_effect_ends_on_its_count_though_its_maker_has_acted_earlier():
    played = fight(AL, BO, "Cy").play("next", "Cy is stunned for 1 round", "Bo readies until the door opens")
    played.play("next", "next", "Bo acts now", "choose done")
    assert (played.active, played["Cy"]["conditions"]) == ("Al", ["stunned"])
    assert (played.play("next").active, played["Cy"]["conditions"]) == ("Cy", [])


@rule("sf.unconscious")
def test_someone_brought_back_with_no_stamina_is_out_cold():
    assert "unconscious" in fight(AL, BO).play("Bo takes 25", "Bo +9 lb", "Bo is not dead")["Bo"]["conditions"]


@rule("sf.crit")
def test_the_roll_to_confirm_follows_an_edit():
    assert ac(fight(AL, BO).play("Al attacks Bo", "roll 20", "edit Bo: Armor 5")) == 15


def test_the_card_closes_when_its_target_is_removed():
    played = fight(AL, BO, "Cy").play("Al attacks Bo", "remove Bo")
    assert (played.question, played["Al"]["actions"]) == (None, 2)


def test_a_readied_shot_shows_its_odds():
    played = fight(AL, BO).play("Al readies", "next", "Bo moves")
    assert played.system.odds(played.fight, played.question).figures[0].text == "70%"


@rule("sf.trip")
@pytest.mark.parametrize(("feats", "asked"), [("", "opportunity"), ("; Feats: Improved Unarmed Strike", "touch")])
def test_a_trip_provokes_as_any_unarmed_attack_does(feats, asked):
    assert fight(f"Al: Dex 10{feats}", BO).play("Al trips Bo", "choose go").purpose == asked


def test_the_choice_to_trip_in_turn_shows_its_odds():
    played = fight("Al: Feats: Improved Trip", BO).play("Al trips Bo", "choose go", "roll 15", "roll 1", "roll 20")
    figure = played.system.odds(played.fight, played.question).figures[0]
    assert (figure.label, figure.text) == ("Bo wins", "50%")
