from random import Random

import pytest

from tests.scifi20.fights import fight, hex_of, table
from tracker.engine.answerers import by_default
from tracker.engine.controller import Controller
from tracker.files.encounters import open_encounter
from tracker.scifi20.analysis.orders import is_cunning

SWORD, PISTOL = "Sword 1d8", "Pistol 1d10, range 15, ammo 8"
GRENADE = "Grenade 4d6, range 6, radius 3, ammo 2, thrown, light"


def ranked(played):
    return played.system.tactics.ranked(played.fight, played.fight.encounter.active)


def test_animals_are_simple_and_people_cunning_unless_the_sheet_or_the_gm_says():
    played = table("add Dog: Int 2", "add Al", "add Bo: Tactics simple", "add Cy", "tactics for Cy simple")
    assert [is_cunning(played.fight, who) for who in range(4)] == [False, True, False, False]


def test_the_best_offer_has_the_odds_of_its_roll_and_a_reason():
    played = fight(f"Al: BAB 2; {SWORD}", "Bo", at=("2,2", "2,3"))
    best = ranked(played)[0]
    assert (best.label, best.chance) == ("Attack Bo", pytest.approx(0.65))  # 8 or more on a d20 reaches AC 10.
    assert best.reason
    played.controller.do(best.command)
    assert played.question.title == "Al attacks Bo: Sword"


def test_an_armed_foe_is_shot_before_a_nearer_harmless_one():
    played = fight(f"Al: {PISTOL}", "Bo: Str 3", "Cy: BAB 5; Rifle 3d8, range 60", at=("2,2", "2,6", "8,2"))
    assert "Cy" in ranked(played)[0].label


@pytest.mark.parametrize(("friend", "is_thrown"), [("0,0", True), ("10,8", False)])
def test_a_grenade_goes_at_a_cluster_unless_a_friend_is_in_it(friend, is_thrown):
    foes = (f"{name}: {PISTOL}" for name in ("Bo", "Cy", "Di"))
    played = fight(f"Al: {GRENADE}; Knife 1d4", *foes, "Amy", at=("3,6", "10,6", "10,7", "11,6", friend))
    assert any("grenade at" in each.label.lower() for each in ranked(played)) == is_thrown


def test_a_hiding_foe_is_not_attacked():
    played = fight(f"Al: {PISTOL}", "Bo", at=("2,2", "2,9")).play("Bo is hiding")
    assert not any("Bo" in each.label for each in ranked(played))


def test_standing_orders_hold():
    people, at = (f"Al: Stamina 10; {SWORD}", f"Bo: {PISTOL}"), ("10,10", "10,18")
    held = fight(*people, at=at).play("Al holds position", "play turn")
    assert (hex_of(held, "Al"), held.active) == ("10,10", "Bo")
    afraid = fight(*people, at=at).play("Al flees at 100 percent", "play turn")
    assert afraid.combatant("Al").presence == "fled" or afraid["Al"]["at"][1] < 10


@pytest.mark.parametrize("example", ["boarding", "chase", "intercept"])
def test_an_automatic_turn_gives_its_reasons_and_is_one_step_of_undo(example):
    opened = open_encounter(f"example:{example}").controller
    controller = Controller(opened.system, opened.encounter, answerer=by_default, random=Random(1))
    for _ in range(5):
        before = controller.encounter
        order = controller.system.tactics.play_turn(before.active)
        controller.do(order)
        after = controller.encounter
        assert controller.question is None and after.active != before.active
        controller.undo()
        assert controller.encounter == before
        controller.redo()
        assert controller.encounter == after
    assert sum("(Tactics)" in str(entry) for entry in controller.log) >= 5


def test_a_starship_fires_each_of_its_guns():
    played = table(
        "add Kite: ship; SI 100; Drive 2; Plant 4; Computer 3; Crew 5; Fore laser 3d8, usp 2; Aft laser 3d8, usp 2",
        "add Hulk: ship; SI 900; Gun 1d4, usp 1",
        "Kite joins side Heroes\nrange short\ninitiative Kite 20\ninitiative Hulk 1",
        "start\nroll 10\nroll 1\nchoose hold",
    )
    controller = Controller(played.system, played.fight.encounter, answerer=by_default, random=Random(1))
    controller.do(played.system.tactics.play_turn(0))
    log = "\n".join(map(str, controller.log))
    assert "Kite: Fore laser at Hulk" in log and "Kite: Aft laser at Hulk" in log


def test_a_starships_first_three_offers_include_a_shot():
    controller = open_encounter("example:intercept").controller
    offers = controller.system.tactics.ranked(controller.fight, controller.encounter.active)
    assert "fire_mount" in [each.command.name for each in offers[:3]]
