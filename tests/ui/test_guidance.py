"""The idle card says what to do next, and its buttons do it."""

from PySide6.QtWidgets import QMessageBox

PAIR = "add Ann: HP 12\nAnn is pc\nadd Orc\n"


def test_the_empty_card_adds_a_combatant_and_a_map(sit):
    gm = sit()
    gm.click("New combatant", gm.card)
    gm.enter("Ann")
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
