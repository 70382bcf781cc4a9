"""The GM's own rules, made by picking, and then played."""

import pytest

from tests.ui.editor.desk import Desk
from tests.ui.editor.test_building import play
from tracker.files.encounters import open_encounter, save_encounter
from tracker.files.gurps.own_catalogue import OWN_RULES

FIGHT = """
add Ann: Speed 6; Traits: Barkskin 2, Combat Reflexes; Gear: Tonic x2; Knife (12): 1d imp
add Orc: HP 20; Speed 5
dice ask
"""


@pytest.fixture
def gm(sit):
    return sit(FIGHT)


def new(gm, kind, name):
    gm.menu("Edit", "My own rules")
    desk = Desk(gm)
    gm.click("New", desk.window)
    desk.pick(kind)
    desk.tab(name)
    return desk


def barkskin(gm):
    desk = new(gm, "Trait", "Barkskin")
    desk.click("row.features.add", "Damage Resistance")
    desk.tab("0", "2")
    return desk


def test_a_trait_works_travels_and_can_be_deleted(gm, tmp_path):
    barkskin(gm).done()
    play(gm, "Ann takes 5 cr")
    assert gm["Ann"]["hp"] == 10 - (5 - 4)
    save_encounter(tmp_path / "mailed.encounter", gm.document.controller)
    gm.menu("Edit", "My own rules")
    desk = Desk(gm)
    gm.click("Delete", desk.window)
    assert (OWN_RULES.own(), gm.combatant("Ann").sheet.traits[0].own) == ([], None)
    assert open_encounter(tmp_path / "mailed.encounter").controller.encounter[0].sheet.traits[0].own
    gm.click("Put it back", desk.window)
    assert gm.combatant("Ann").sheet.traits[0].own == OWN_RULES.own()[0].row


def test_one_of_ours_is_changed_from_a_copy(gm):
    desk = new(gm, "Trait", "combat reflex")
    desk.fill("row.features.0.bonus", "3")
    desk.done()
    assert gm["Ann"]["dodge"] == 6 + 3 + 3


def test_an_item_is_used_and_a_bad_figure_is_refused(gm):
    desk = new(gm, "Item", "Tonic")
    desk.click("row.features.add", "Something to use")
    desk.click("row.features.0.then.add", "Once", "Healing")
    desk.tab("plenty")
    assert "dice" in desk.problems()["row.features.0.then.0.amount"]
    desk.fill("row.features.0.then.0.amount", "3")
    desk.done()
    play(gm, "Ann -5 hp", "Ann uses Tonic")
    assert gm["Ann"]["hp"] == 8


def test_a_condition_is_put_on(gm):
    desk = new(gm, "Condition", "Soggy")
    desk.click("row.features.add", "A change to Move")
    desk.tab("", "-2")
    desk.done()
    play(gm, "Orc is soggy")
    assert gm["Orc"]["move"] == 3


def test_a_rider_is_put_on_an_attack_in_one_pick(gm):
    desk = new(gm, "Attack rider", "Numbing")
    desk.click("figures.more", "Inflicts")
    desk.tab("dazed")
    desk.done()
    gm.click_row("Ann")
    gm.press("Ctrl+I")
    desk = Desk(gm)
    desk.click("weapons.0.modes.0.more", "My own riders", "Numbing")
    desk.done()
    play(gm, "start", "Ann attacks Orc", "roll 10", "choose dodge", "roll 16", "roll 2", "roll 16")
    assert "dazed" in gm["Orc"]["conditions"]


def test_rules_are_exported_and_an_import_overwrites_none(gm, tmp_path):
    desk = barkskin(gm)
    gm.will_choose_file(tmp_path / "table.rules")
    gm.click("Export", desk.window)
    (exported,) = OWN_RULES.read(tmp_path / "table.rules")
    desk.fill("row.features.0.bonus", "5")
    gm.click("Import", desk.window)
    assert OWN_RULES.own()[0].row.features[0].bonus == 5 and "stands" in desk.window.status.text()
    gm.click("Delete", desk.window)
    gm.click("Import", desk.window)
    assert OWN_RULES.own() == [exported]


def test_a_rule_without_a_name_is_not_lost(gm):
    desk = new(gm, "Trait", "")
    desk.click("row.features.add", "Damage Resistance")
    gm.click("Done", desk.window)
    assert desk.window.isVisible() and "name" in desk.window.status.text()


def test_what_gear_does_can_be_taken_back(gm):
    gm.click_row("Ann")
    gm.press("Ctrl+I")
    desk = Desk(gm)
    desk.click("gear.0.use", "Restores 2d HP")
    desk.click("gear.0.use", "Nothing")
    assert gm.combatant("Ann").sheet.gear[0].own is None
