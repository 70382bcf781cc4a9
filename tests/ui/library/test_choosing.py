"""Narrowing the library, its preview, and making a foe."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def opened(sit, example="bridge"):
    gm = sit(launch=f"example:{example}")
    gm.window.focus_library()
    gm.settle()
    return gm, gm.window.library


def test_a_weapon_is_found_by_kind_previewed_and_given(sit, qtbot):
    gm, panel = opened(sit)
    gm.click("All kinds")
    gm.pick("Weapons")
    assert {each.category for each in panel.model.entries} == {"weapon"}
    QTest.keyClicks(panel.search, "levy")
    qtbot.waitUntil(lambda: panel.preview is not None)
    assert panel.preview.isVisible() and "sw+1 cut" in panel.preview.text.toPlainText()
    gm.click("Give to the selected")
    assert gm.combatant("Wren").sheet.weapons[-1].name == "Levy Sword"
    assert not panel.preview.isVisible()


def test_a_click_previews_without_adding_and_offers_a_tougher_copy(sit):
    gm, panel = opened(sit)
    before, name = gm.document.encounter, panel.model.entries[0].record.name
    QTest.mouseClick(
        panel.view.viewport(), Qt.MouseButton.LeftButton, pos=panel.view.visualRect(panel.model.index(0)).center()
    )
    assert panel.preview.title.text() == name and gm.window.rect().contains(panel.preview.geometry())
    gm.click("Tougher copy")
    assert panel.preview.isVisible() and panel.preview.title.text() == f"Tougher {name}"
    gm.press("Esc")
    assert not panel.preview.isVisible() and gm.document.encounter is before


def test_three_elite_gunmen_join_as_one_step(sit):
    gm, panel = opened(sit)
    before = gm.document.encounter
    gm.click("Make a foe")
    for choice in ("Gunman", "Elite", "Modern"):
        gm.click(choice, panel.foe_maker)
    panel.foe_maker.count.setValue(3)
    gm.click("Add to the fight", panel.foe_maker)
    assert gm.combatant("Elite Gunman 3").sheet.skill("Guns (Pistol)").level == 13 + 2
    gm.document.run_line("undo")
    assert gm.document.encounter == before


def test_a_scifi20_foe_is_saved_under_the_name_typed(sit):
    gm, panel = opened(sit, "boarding")
    gm.click("Make a foe")
    QTest.keyClicks(panel.foe_maker.name, "Big Ulla")
    gm.click("Save to the library", panel.foe_maker)
    assert panel.library.by_name("character")["Big Ulla"].content.strength == 16
