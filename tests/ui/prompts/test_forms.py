"""A form takes lists as picks and plain numbers, and says what is wrong before OK is pressed."""

import re

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.gurps.catalogue.named_effects import NamedEffect
from tracker.gurps.rules.hazards.ailments.state import catalog

FIGHT = """
add Ann: Speed 7; SMG (12): 2d pi, Acc 3, Range 150/1500, RoF 10, Shots 30(3), Rcl 2
add Orc: Speed 5
add Troll: Speed 4
start
"""


def give(gm, key, unit="", number=""):
    fields = gm.card.fields
    editor = fields.editors.get(key) or fields.rest.editors[key]
    if unit:
        editor.units.click()
        gm.settle()
        gm.pick_from_list(QApplication.activePopupWidget(), unit)
    if number:
        editor.line.selectAll()
        QTest.keyClicks(editor.line, number)
        editor.commit()
        gm.settle()


def test_an_effect_takes_several_modifiers(sit):
    gm = sit(FIGHT)
    gm.click_row("Ann")
    gm.menu("Combatant", "Health", "Add an effect")
    give(gm, "name", number="Blessed")
    give(gm, "modifiers", "more dodge", "1")
    give(gm, "modifiers#1", "less DX", "2")
    give(gm, "modifiers#2", "more DR", "3")
    give(gm, "modifiers#1", "none")
    gm.click("OK")
    assert gm.combatant("Ann").status.one(NamedEffect).modifiers == {"dodge": 1, "dr": 3}


def test_a_hazard_takes_its_results_and_symptoms(sit):
    gm = sit(FIGHT)
    gm.command("define hazard")
    give(gm, "name", number="Spores")
    give(gm, "resistance", "under HT", "2")
    give(gm, "failure#1", "coughing")
    give(gm, "failure#2", "minutes that it lasts", "5")
    gm.click("Options")
    give(gm, "symptoms", "less DX, at 1/3 of HP", "4")
    give(gm, "symptoms#1", "blinded, at 1/2 of HP")
    gm.press("Escape")
    gm.click("Define it")
    made = catalog(gm.document.fight)["spores"]
    assert (made.resistance, made.failure) == ("HT-2", "1d hp, coughing for 5 minutes")
    assert made.symptoms == "1/3: -4 dx; 1/2: blinded"


def test_a_hazard_takes_a_sequel_a_trait_and_a_result_that_skips_cycles(sit):
    gm = sit(FIGHT)
    gm.command("define hazard")
    give(gm, "name", number="Spores")
    give(gm, "failure#1", "cycles from one time to the next", "3")
    give(gm, "failure#2", "gains Low Pain Threshold")
    give(gm, "failure#3", "it lasts for good")
    give(gm, "failure#4", "then The bends")
    give(gm, "failure#5", "hours until it follows", "2")
    give(gm, "failure#6", "less to resist it", "4")
    gm.click("Define it")
    made = catalog(gm.document.fight)["spores"]
    assert made.failure == "1d hp every 3, trait Low Pain Threshold for good, then The bends at -4 after 2 hours"


def test_an_effect_takes_a_modifier_for_a_skill(sit):
    gm = sit("add Ann: Skills: Guns (SMG)-12, Stealth-11\nadd Orc")
    gm.click_row("Ann")
    gm.menu("Combatant", "Health", "Add an effect")
    give(gm, "name", number="Steady")
    give(gm, "modifiers", "more Guns (SMG)", "2")
    gm.click("OK")
    gm.command("Ann rolls Guns (SMG)")
    assert re.search(r"Ann, Guns \(SMG\): \d+ against 14", gm.log)


def test_a_roll_takes_a_default_from_another_skill(sit):
    gm = sit("add Ann: Skills: Shortsword-14\nadd Bo: Skills: Broadsword-11")
    gm.document.select(gm.id("Ann"), gm.id("Bo"))
    gm.menu("Combatant", "Roll", "Roll a skill or attribute")
    gm.click("Score")
    gm.pick("Broadsword")
    give(gm, "defaults", "under Shortsword", "2")
    gm.click("OK")
    assert re.findall(r"(?i)(\w+), Broadsword: \d+ against (\d+)", gm.log) == [("Ann", "12"), ("Bo", "11")]


def test_a_spray_takes_the_shots_for_each_target_and_objects_at_once(sit):
    gm = sit(FIGHT)
    gm.menu("Turn", "Shooting", "Spray fire")
    for name in ("Orc", "Troll"):
        gm.click("Targets")
        gm.pick(name)
    at_orc, at_troll = (gm.card.fields.editors[key].spin for key in ("shots 1", "shots 2"))
    assert (at_orc.accessibleName(), at_orc.value(), at_troll.value()) == ("Shots at Orc", 5, 5)
    at_orc.setValue(7)
    assert gm.card.answers.problem.text() == "That takes 12 shots and wastes 0, but the SMG can fire 10."
    at_troll.setValue(2)
    assert gm.card.answers.problem.text() == ""
    gm.click("OK")
    gm.enter("16")
    gm.enter("16")
    assert "fires 7 at Orc" in gm.log
    assert "fires 2 at Troll" in gm.log


def test_a_spells_card_shows_the_refusal_that_casting_it_would_meet(sit):
    gm = sit("add Mage: Speed 7; Spells: Armor-14\nadd Orc\nstart")
    gm.command("Mage casts Armor")
    assert gm.card.answers.problem.text() == ""
    gm.command("mana none")
    assert gm.card.answers.problem.text().startswith("Against the rules: ")
