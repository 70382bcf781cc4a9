"""The idle card says what to do next, and its buttons do it."""

from PySide6.QtWidgets import QMessageBox

from tests.ui.editor.desk import Desk

PAIR = "add Ann: HP 12\nAnn is pc\nadd Orc\n"


def test_the_empty_card_adds_a_combatant_and_a_map(sit):
    gm = sit()
    gm.click("New combatant", gm.card)
    gm.pick("Person")
    desk = Desk(gm)
    gm.enter("Ann")
    desk.done()
    gm.click("Add a blank map", gm.card)
    assert gm.document.encounter.board is not None
    assert "Not on the map yet (drag their rows there): Ann." in gm.card.notes.text()
    assert "Add a blank map" not in gm.buttons(gm.card)


def test_before_the_fight_the_card_names_the_sides(sit):
    notes = sit(PAIR).card.notes.text()
    assert "Heroes: Ann." in notes and "Foes: Orc." in notes


def test_the_card_leads_from_the_last_foe_to_the_next_fight(sit):
    gm = sit(PAIR + "Ann -1 hp\nend turn")
    assert "End the fight" not in gm.buttons(gm.card)
    gm.command("Orc is unconscious")
    gm.click("End the fight", gm.card)
    gm.click("End it", gm.card)
    gm.click("Not now", gm.card)
    assert gm.card.title.text() == "The fight is over"
    gm.will_answer(QMessageBox.StandardButton.Discard)
    gm.click("Take the party to a new fight", gm.card)
    assert [each.name for each in gm.document.encounter.combatants] == ["Ann"]
    assert gm["Ann"]["hp"] == 11


def test_after_the_fight_first_aid_comes_from_someone_who_is_still_up(sit):
    gm = sit(PAIR + "add Bea: Speed 1\nBea is pc\nAnn -3 hp\nend turn\nAnn is unconscious\nOrc is unconscious")
    for button in ("End the fight", "End it", "Not now"):
        gm.click(button, gm.card)
    gm.menu("Fight", "Rest and time", "See to the wounded")
    gm.click("Only bandage", gm.card)
    assert "Bea bandages Ann" in gm.log
    assert gm["Ann"]["hp"] == 12 - 3 + 1


def test_enter_does_not_leave_a_fallen_party_lying_while_the_victors_are_treated(sit):
    gm = sit(PAIR + "Orc -3 hp\nend turn\nAnn is unconscious")
    gm.click("End the fight", gm.card)
    gm.press("Return", "Return")
    assert (gm.card.title.text(), gm["Orc"]["hp"]) == ("The fight is over", 10 - 3)


def test_a_scifi20_fight_that_is_won_leads_to_the_next(sit):
    gm = sit(launch="example:intercept")
    gm.document.run_line("Magpie, Flint, Tinder flee")
    gm.click("End the fight", gm.card)
    gm.click("End it", gm.card)
    gm.will_answer(QMessageBox.StandardButton.Discard)
    gm.click("Take the party to a new fight", gm.card)
    assert {each.name for each in gm.document.encounter.combatants} == {"Patience", "Ilse Marrow", "Teo Brandt"}


def test_a_length_of_time_is_a_plain_number_of_minutes(sit):
    gm = sit(PAIR)
    gm.menu("Fight", "Rest and time", "Let time pass")
    gm.enter("10")
    assert gm.document.encounter.clock == 600
