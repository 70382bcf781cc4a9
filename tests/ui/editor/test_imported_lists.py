"""What the library holds completes names in the editor."""

from tests.files.gurps.test_gcs_lists import read
from tests.ui.editor.desk import Desk
from tracker.files.library_import import LibraryImport
from tracker.ui.editor.names import names_for


def at_a_new_person(sit):
    gm = sit("add Thug")
    LibraryImport(gm.window.library.library).take("mine.adq", read())
    gm.menu("Combatant", "New combatant", "Person")
    return gm, Desk(gm)


def test_a_listed_skill_and_spell_come_with_their_figures(sit):
    gm, desk = at_a_new_person(sit)
    desk.click("skills.add new")
    desk.tab("eel wrangl")
    desk.click("spells.add new")
    desk.tab("marsh ligt")
    sheet = gm.combatant("New person").sheet
    assert sheet.skill("Eel Wrangling").level == 10 - 2
    assert [(each.name, each.cost) for each in sheet.spells] == [("Marsh Light", "2")]
    assert not names_for("item", gm.window.library.library).named("Marsh Light")


def test_a_typed_level_wins_and_a_renamed_skill_stays_one(sit):
    gm, desk = at_a_new_person(sit)
    desk.click("skills.add new")
    desk.tab("Eel Wrangling 15")
    desk.fill("skills.0.name", "Knife")
    desk.fill("skills.0.name", "eel wrangl")
    assert [(each.name, each.level) for each in gm.combatant("New person").sheet.skills] == [("Eel Wrangling", 15)]


def test_new_offers_to_make_a_foe(sit):
    gm = sit("add Thug")
    gm.menu("Combatant", "New combatant", "Make a foe")
    gm.click("Add to the fight", gm.window.library.foe_maker)
    assert gm.combatant("Marauder").sheet.st == 13
