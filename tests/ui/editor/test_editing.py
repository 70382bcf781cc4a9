"""Bad values, Undo, the stat block, the library, and the forms that the sheet panel opens."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.editor.desk import Desk
from tests.ui.gurps.test_sheet_panel import click_line, page
from tests.ui.seat import LEFT
from tracker.files.library import Library
from tracker.ui.editor.cell_widgets import TextCell

FIGHT = """
add Ann: DX 12; Speed 7; Skills: Guns (Pistol)-14 (DX); Pistol: 2d pi, Range 100/1000, Shots 6(3); Traits: Cowardise (12)
add Orc
"""  # noqa: E501


@pytest.fixture
def gm(sit):
    return sit(FIGHT)


@pytest.fixture
def desk(gm):
    gm.click_row("Ann")
    gm.click("Edit", gm.window.sheet_dock)
    return Desk(gm)


def sheet(gm):
    return gm.document.encounter[0].sheet


def test_a_bad_value_stays_beside_its_reason_and_what_follows_is_not_lost(gm, desk):
    desk.fill("st", "lots", "13")
    assert (desk["st"].text(), sheet(gm).st, sheet(gm).dx) == ("lots", 10, 13)
    assert desk.problems() == {"st": "Give a whole number from 0 to 99,999."}
    gm.click("Done", desk.window)
    assert desk.window.isVisible() and desk.focus == "st"
    gm.press("Esc")
    assert (desk["st"].text(), desk.problems()) == ("10", {})


def test_what_is_being_typed_is_applied_by_done(gm, desk):
    desk.click("ht")
    gm.type("14")
    desk.done()
    assert sheet(gm).ht == 14


def test_derived_figures_follow_until_they_are_typed_over(gm, desk):
    desk.fill("dx", "14", "13")
    assert (desk["will"].placeholderText(), desk["skills.0.level"].text()) == ("13", "16")
    assert desk["weapons.0.modes.0.level"].placeholderText() == "16"
    desk.fill("will", "9")
    desk.fill("iq", "15")
    assert (desk["will"].text(), desk["per"].placeholderText()) == ("9", "15")
    desk.fill("will", "")
    assert sheet(gm).will is None


def test_each_change_is_one_step_to_undo(gm, desk):
    desk.fill("st", "11", "13")
    gm.press("Ctrl+Z")
    assert (desk["st"].text(), desk["dx"].text()) == ("11", "12")
    gm.press("Ctrl+Z", "Ctrl+Y")
    assert (sheet(gm).st, sheet(gm).dx) == (11, 12)
    assert "Edited Ann. ST: 10 → 11." in gm.log


def test_it_stays_open_in_play_and_a_renamed_weapon_stays_as_it_was(gm, desk):
    for line in ("dice ask", "start", "Ann attacks Orc", "roll 16", "edit Ann: HT 13"):
        assert gm.document.run_line(line)
    assert desk["ht"].text() == "13"
    desk.fill("weapons.0.name", "Old Faithful")
    assert [(each.name, each.fired, each.hand) for each in gm.combatant("Ann").status.arms] == [
        ("Old Faithful", 1, "main")
    ]
    gm.document.run_line("remove Ann")
    assert not gm.window.editors._open()


def test_a_misspelled_trait_is_mended_with_a_click(gm, desk):
    desk.click("traits.0.meant")
    assert [(each.name, each.self_control) for each in sheet(gm).traits] == [("Cowardice", 12)]


def test_a_name_that_is_not_in_the_list_can_be_kept(gm, desk):
    desk.click("traits.add new")
    gm.type("Dark")
    assert desk.window.completer.isVisible()
    gm.press("Esc", "Tab")
    assert sheet(gm).traits[-1].name == "Dark"


def test_the_keyboard_alone_adds_and_removes(gm, desk):
    desk.fill("skills.0.level", "14")
    desk.tab("stealth")  # Typed at “+ Add”.
    assert [each.name for each in sheet(gm).skills] == ["Guns (Pistol)", "Stealth"]
    gm.press("Alt+Del")
    assert [each.name for each in sheet(gm).skills] == ["Guns (Pistol)"]


def test_gear_comes_from_the_library(gm, desk):
    desk.click("weapons.library")
    gm.enter("duty pistol")
    gm.activate(desk.window)
    desk.click("armor.add new")
    gm.type("vest")
    gm.press("Down", "Tab")
    assert [each.name for each in sheet(gm).weapons] == ["Pistol", "Duty Pistol"]
    assert sheet(gm).armor[0].dr > 1 and desk.focus == "armor.0.dr"


def retype(gm, desk, old, new):
    text = desk.window.block.text
    text.setFocus()
    assert text.find(old)
    gm.type(new)


def test_the_stat_block_and_the_form_follow_each_other(gm, desk, qtbot):
    text = desk.window.block.text
    desk.fill("st", "13")
    qtbot.waitUntil(lambda: "ST 13" in text.toPlainText())
    retype(gm, desk, "Cowardise (12)", "Combat Reflexes")
    qtbot.waitUntil(lambda: desk["traits.0.name"].text() == "Combat Reflexes")
    assert gm["Ann"]["dodge"] == 7 + 3 + 1


def test_text_that_is_not_understood_stays_and_changes_nothing(gm, desk):
    before = sheet(gm)
    retype(gm, desk, "DX 12", "DX high")
    desk.fill("iq", "14")
    assert "DX high" in desk.window.block.remark.text() and "DX high" in desk.window.block.text.toPlainText()
    assert sheet(gm) == before.__replace__(iq=14)
    desk.window.block.text.moveCursor(desk.window.block.text.textCursor().MoveOperation.Start)
    retype(gm, desk, "high", "11")
    gm.press("Tab")
    assert (sheet(gm).dx, sheet(gm).iq) == (11, 14)


def test_a_pasted_block_replaces_the_sheet(gm, desk):
    QGuiApplication.clipboard().setText("Bruno\nST 15; DX 9; IQ 8; HT 12.\nClub (11): sw+1 cr.\nVest: DR 2 (torso)")
    desk.window.block.text.setFocus()
    gm.press("Ctrl+A", "Ctrl+V", "Tab")
    assert (desk["name"].text(), desk["weapons.0.name"].text(), desk["armor.0.dr"].text()) == ("Bruno", "Club", "2")
    assert not sheet(gm).skills
    gm.press("Ctrl+Z")
    assert desk["name"].text() == "Ann"


def test_the_sheet_panel_adds_and_changes_in_the_same_forms(gm, qtbot):
    gm.click_row("Ann")
    skills = page(qtbot, gm.window.sheet_dock.content, "Skills")
    click_line(qtbot, skills, "Skills")
    desk = Desk(gm)
    desk.tab("climing", "DX-1")
    assert desk.window.cell("st") is None and desk.window.cell("skills.0.name") is None
    desk.done()
    click_line(qtbot, skills, "Guns (Pistol)")
    desk = Desk(gm)
    desk.tab("", "+3")
    desk.done()
    assert [(each.name, each.level) for each in sheet(gm).skills] == [("Guns (Pistol)", 15), ("Climbing", 11)]


def test_a_library_entry_is_edited_with_its_own_undo_and_one_earlier_version(gm):
    QTest.mouseClick(gm.window.library.more, LEFT)
    gm.pick("New", "Animal")
    desk = Desk(gm)
    desk.tab("Boar")
    desk.fill("st", "14", "12", "5")
    gm.press("Ctrl+Z")
    QTest.mouseClick(desk.window.figure, LEFT)
    QApplication.processEvents()
    desk.pick("Figure", "Dragon")
    desk.done()
    library = Library(gm.document.system)
    (boar,) = (each for each in library.entries() if not each.bundled)
    assert (boar.record.name, boar.content.st, boar.content.dx, boar.content.iq) == ("Boar", 14, 12, 4)
    assert [each.entries[0].record.name for each in library.files.versions()] == ["New animal"]
    assert len(gm.document.encounter.order) == 2
    gm.document.do(library.adding(boar))
    assert gm.combatant("Boar").figure == "dragon"


def test_a_name_that_the_library_has_is_refused_and_later_changes_are_kept(gm):
    gm.window.library.save_combatants([0, 1])
    gm.window.library.edit_wanted.emit(
        next(each for each in gm.window.library.library.search("ann") if not each.bundled)
    )
    desk = Desk(gm)
    desk.fill("name", "Orc")
    desk.fill("st", "17")
    assert "already has" in desk.problems()["name"]
    kept = {each.record.name: each.content.st for each in Library(gm.document.system).entries() if not each.bundled}
    assert kept == {"Ann": 17, "Orc": 10}


def test_a_long_sheet_has_widgets_for_what_is_scrolled_or_tabbed_to(gm, desk, qtbot):
    names = [f"Lore {first}{second}" for first in "abcdefghij" for second in "abcdefghij"]
    gm.document.run_line(f"edit Ann: Skills: {', '.join(f'{name}-12' for name in names)}")
    qtbot.waitUntil(lambda: not desk.window.is_busy)

    def shown():
        return {each.text() for each in desk.window.findChildren(TextCell) if not each.visibleRegion().isEmpty()}

    assert "Lore aa" in shown() and len(desk.window.findChildren(TextCell)) < 150
    desk.window.go_to(desk["skills.50.level"])
    gm.press("Tab")
    assert desk.focus == "skills.51.name"
    bar = desk.window.area.verticalScrollBar()
    bar.setValue(bar.maximum())
    qtbot.waitUntil(lambda: "Lore jj" in shown())


def test_what_is_typed_does_not_undo_a_change_that_the_form_has_yet_to_show(gm, desk):
    desk.click("dx")
    gm.type("15")
    typed = desk["dx"]
    gm.document.run_line("edit Ann: ST 17")
    typed.commit()
    assert (sheet(gm).st, sheet(gm).dx) == (17, 15)
