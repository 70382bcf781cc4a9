import pytest

from tests.scifi20.fights import ac, fight, hex_of, pools, table
from tracker.engine.errors import BadInput

rule = pytest.mark.rule
GUN = "Gun 2d6, range 15, ammo 2"


def order(played):
    return [each.name for each in played.fight.encounter.listed()]


@rule("sf.initiative")
def test_initiative_ties_go_by_modifier_and_then_a_roll_off():
    played = table("add Al", "add Bo: Dex 14", "add Cy", "add Di", "start", "roll 12", "roll 10", "roll 12", "roll 13")
    assert order(played.play("roll tie 3", "roll tie 9")) == ["Di", "Bo", "Cy", "Al"]
    assert order(played.play("add Ed", "roll initiative 20"))[0] == "Ed"


def test_copies_act_in_the_order_of_their_numbers_unless_their_rolls_are_called():
    played = table("add Al", "add 6 Guard")
    played.controller.random.seed(1)
    played.play("start")
    for late in ("", "add 4 Raider"):
        played.play(late)
        while played.question:
            played.play("roll")
    assert [name for name in order(played) if "Guard" in name] == [f"Guard {n}" for n in range(1, 7)]
    assert [name for name in order(played) if "Raider" in name] == [f"Raider {n}" for n in range(1, 5)]
    assert order(table("add 2 Guard", "start", "roll 3", "roll 17")) == ["Guard 2", "Guard 1"]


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


@rule("sf.ready-delay")
@pytest.mark.parametrize(
    "line",
    [
        "Bo draws Club", "Bo sheathes Rifle", "Bo looses shield", "Bo reloads Rifle", "Bo picks up Dirk", "Bo readies",
        "Bo feints Al", "Bo aids Cy against Al", "Bo stabilizes Cy", "Bo moves", "Bo opens the door", "Bo suits up",
        "Bo ranges Al for Bo", "Bo calls fire on Al from Bo", "Bo mounts Cy",
    ],
)  # fmt: skip
def test_a_readied_shot_that_fells_its_target_stops_the_action(line):
    bo = "Bo: Shield 1; Rifle 1d6, range 9, ammo 5, radius 1; Club 1d6; Dirk 1d4; Skills: Forward Observer 1"
    played = fight(f"Al: {GUN}", bo, "Cy", before="Bo drops Dirk")
    played.play("Cy -10 lb", "Al readies against Bo", "next", line, "choose attack", "roll 15", "roll 5 5")
    last = played.log.splitlines()[-1]
    assert played.question is None
    assert "unconscious" in last or "dying" in last


@rule("sf.ready-delay")
def test_a_readied_action_that_lets_a_move_pass_is_offered_again_only_at_the_next_action():
    played = fight(f"Al: {GUN}", "Bo", at=("2,2", "2,9")).play("Al readies", "next", "Bo moves to 2,5", "choose wait")
    assert (played.question, hex_of(played, "Bo"), played.play("Bo defends").purpose) == (None, "2,5", "trigger")
    with pytest.raises(BadInput, match="neither delaying"):
        fight("Al", "Bo").play("Bo acts now")


@rule("sf.draw")
def test_a_weapon_must_be_drawn_and_two_weapon_fighting_draws_two_at_once():
    played = fight(f"Al: {GUN}; Club 1d6; Dirk 1d4; Feats: Two-Weapon Fighting", "Bo", before="Al holsters Gun")
    assert "has not drawn" in played.play("Al attacks Bo with Club").refusal
    played.play("choose cancel", "Al draws Club", "Al draws Dirk")
    assert (played.combatant("Al").status.held, played["Al"]["actions"]) == (("Club", "Dirk"), 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Al draws Gun", "at hand already"),
        ("Al drops Claw", "part of"),
        ("Al sheathes Claw", "not holding"),
        ("Al sheathes Club", "not holding"),
    ],
)
def test_only_what_can_change_hands_is_drawn_dropped_or_put_away(line, cause):
    with pytest.raises(BadInput, match=cause):
        fight(f"Al: {GUN}; Club 1d6; Claw 1d4, natural", "Bo").play(line)


@rule("sf.reload")
def test_a_gun_is_reloaded_in_the_hand():
    assert "has not drawn" in fight(f"Al: Club 1d6; {GUN}", "Bo").play("Al reloads Gun").refusal


@rule("sf.items")
def test_fetching_a_packed_weapon_provokes():
    played = fight("Al: BAB 1; Club 1d6, packed", "Bo: Sword 1d8", at=("2,2", "2,3")).play("Al draws Club")
    assert (played.purpose, played.play("choose pass").combatant("Al").status.held) == ("opportunity", ("Club",))


@rule("sf.free-actions")
def test_a_slung_weapon_never_reaches_the_ground():
    status = fight(f"Al: {GUN}, slung", "Bo").play("Al drops Gun").combatant("Al").status
    assert (status.held, status.lost) == ((), ())


@rule("sf.items")
def test_a_thrown_knife_lies_by_its_target_who_can_pick_it_up_and_drop_it():
    knife = "Knife 1d4, range 6, thrown"
    played = fight(f"Al: {knife}", f"Bo: {knife}", at=("2,2", "2,5")).play("Al attacks Bo with Knife thrown", "roll 1")
    assert "out of Al’s reach" in played.play("Al picks up Knife").refusal
    played.play("choose cancel", "next", "Bo picks up Knife")
    assert played.combatant("Bo").status.held == ("Knife", "Al’s Knife")
    status = played.play("Bo drops Al’s Knife").combatant("Bo").status
    assert (status.held, status.taken, status.lost) == (("Knife",), (), ())


@rule("sf.airlock")
def test_an_airlocks_cycle_cannot_be_overridden():
    assert "cycling" in fight("Al", "Bo").play("Al opens the airlock", "Al shuts the airlock").refusal


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rest 0 hours", "No time"),
        ("gravity -1", "below zero"),
        ("play turn", "nobody's turn"),
        ("Al attacks", "nobody"),
    ],
)
def test_a_senseless_order_names_its_fault(line, cause):
    with pytest.raises(BadInput, match=cause):
        table("add Al", line)
