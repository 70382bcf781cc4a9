"""Giving, dropping, picking up and looting, and the load that they change."""

from tests.gurps.rules.using.test_items import ROUND, gear, labels, party
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.rules.magic.energy import pool_left


def test_a_gift_outside_a_fight_is_free_and_weighs():
    """Basic Lift is 20: 30 lb is a light load, and 4/5 of Move 5 is 4."""
    table = party("Ingot x3 (15 lb)", "Ann gives Ingot x 2 to Bo")
    assert (gear(table), gear(table, "Bo"), table["Bo"]["move"]) == ({"Ingot": 1}, {"Ingot": 2}, 4)
    assert (table.play("Bo drops Ingot")["Bo"]["move"], table.fight.encounter.round) == (5, 0)


def test_a_changed_load_and_gear_on_the_ground_are_saved(tmp_path):
    table = party("Ingot x3 (15 lb)", "Ann gives Ingot x 2 to Bo", "Ann drops Ingot")
    save_encounter(tmp_path / "a.encounter", table.controller)
    table.controller = open_encounter(tmp_path / "a.encounter").controller
    assert table.play("Bo picks up Ingot")["Bo"]["move"] == 3


def test_in_a_fight_both_spend_a_ready():
    table = party("Paut", "start", "Ann gives Paut to Bo", "next")
    assert "Ann's Paut" in labels(table.system.turn_offers(table.fight))
    assert gear(table.play("Bo picks up Paut"), "Bo") == {"Paut": 1}
    assert table.fight.turn(1).maneuver == "ready"


def test_what_is_dropped_lies_on_the_map_until_it_is_picked_up():
    table = party("Rope", "map 9 by 9", "place Ann at 1,1", "place Bo at 5,5", "start", "Ann drops Rope", "next")
    assert "Rope" in [each.label for each in table.system.markings(table.fight)]
    assert "yards away" in table.play("Bo picks up Rope").refusal
    table.play("cancel", "place Bo at 1,2", "Bo is kneeling", *ROUND, "Bo picks up Rope")
    assert (gear(table, "Bo"), list(table.system.markings(table.fight))) == ({"Rope": 1}, [])


def test_looting_takes_a_minute_and_everything():
    table = party("Paut x2", "Ann is unconscious")
    assert "Looted by" in labels(table.system.offers(table.fight, 0))
    table.play("Orc loots Ann")
    assert (gear(table), gear(table, "Orc"), table.fight.encounter.clock) == ({}, {"Paut": 2}, 60)
    assert [each.name for each in table.combatant("Orc").sheet.weapons] == ["Club", "Knife"]


def test_a_powerstone_is_a_pool_that_goes_with_it():
    table = party("Powerstone (4/6 uses)")
    assert pool_left(table.combatant("Ann"), "Powerstone") == 4
    table.play("Ann -1 from pool Powerstone", "Ann gives Powerstone to Bo")
    assert (table.combatant("Ann").sheet.pools, pool_left(table.combatant("Bo"), "Powerstone")) == ({}, 3)
