"""The menus are short, say why they refuse, and suit macOS; Ctrl+K finds the rest."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.ui.test_window import every_item
from tracker.files.examples import example_names
from tracker.ui import keys
from tracker.ui.command_bar.completion import suggest
from tracker.ui.menu_order import RARE, path_of
from tracker.ui.menus import combatant_menu

MAGE = "add Ann: Speed 7; IQ 14; Spells: Fireball-14\nadd Orc\nstart\n"


def entries(menu):
    menu.aboutToShow.emit()
    return [each for each in menu.actions() if not each.isSeparator()]


@pytest.mark.parametrize("example", example_names())
def test_at_most_sixty_entries_and_each_subject_once(sit, example):
    gm = sit(launch=f"example:{example}")
    gm.document.select(gm.document.encounter.order[-1])
    texts = [each.text() for menu in gm.window.menus.menus.values() for each in entries(menu)]
    assert len(texts) <= 60, "Give the new commands a home in resources/window/menus.toml."
    assert len(set(texts)) == len(texts)
    items = [each.text() for menu in gm.window.menus.menus.values() for each in every_item(menu)]
    assert [text for text in items if "\t" in text] == []


def test_a_combatants_own_menu_keeps_its_gear(sit):
    gm = sit(MAGE)
    gear = next(each for each in combatant_menu(gm.document, (1,), gm.window).actions() if each.text() == "Gear")
    texts = [each.text() for each in entries(gear.menu())]
    assert any(text.startswith("Loot") for text in texts)
    assert not any(text.startswith("Fast-Draw") for text in texts)


def test_an_entry_against_the_rules_says_why_and_trying_it_changes_nothing(sit):
    gm = sit(MAGE + "Ann is stunned")
    before, log = gm.document.encounter, gm.log
    texts = [each.text() for each in every_item(gm.window.menus.menus["Turn"])]
    assert any(text.startswith("Concentrate") and "Ann is stunned" in text for text in texts)
    assert (gm.document.encounter, gm.log) == (before, log)


def test_every_rare_command_is_found_by_its_name(make_document):
    document = make_document(MAGE)
    rare = [each for each in document.system.commands.values() if path_of(each) == RARE]
    assert rare
    for each in (each for each in rare if each.offered(document.fight)):
        assert each in [found.command for found in suggest(each.label, document.controller)]


def take(gm, typed, hint):
    bar = gm.window.command_bar
    gm.press("Ctrl+K")
    gm.type(typed)
    gm.press(*["Down"] * (1 + next(at for at, each in enumerate(bar.suggestions) if hint in each.hint)), "Return")


def test_a_spell_is_found_and_cast(sit):
    gm = sit(MAGE + "Ann is pc")
    take(gm, "fireb", "Ann casts it")
    assert "Fireball" in gm.document.question.title


def test_a_switch_is_found(sit):
    gm = sit(MAGE)
    take(gm, "bleed", "Optional rule, off")
    assert gm.window.rules.tree.currentItem().text(0).startswith("Bleeding")


@pytest.mark.parametrize("typed", ["dire wolf", "add dire w"])
def test_a_creature_of_the_library_is_found(sit, typed):
    gm = sit(MAGE)
    take(gm, typed, "From the library")
    wolf = gm.document.encounter.combatants[-1]
    assert (wolf.name, gm.document.row(wolf.id).pools[0].maximum) == ("Dire Wolf", 16)


def test_a_table_is_found(sit):
    gm = sit(MAGE)
    take(gm, "fright", "Table")
    assert "Fright" in gm.window.gm_screen.contents.currentItem().text(0)


def test_no_menu_is_empty_before_it_opens(sit):
    for menu in sit(MAGE).window.menus.menus.values():
        assert [each for each in menu.actions() if not each.isSeparator()]
        assert all(each.menu().actions() for each in entries(menu) if each.menu())


def test_keys_on_a_mac(sit, monkeypatch):
    monkeypatch.setattr(keys, "is_mac", lambda: True)
    gm = sit(MAGE + "map 10 by 10")
    bound = {key.toString() for each in gm.window.findChildren(QShortcut) for key in each.keys()}  # noqa: SIM118
    bound |= {each.shortcut().toString() for each in gm.window.findChildren(QAction)}
    assert "Ctrl+2" in bound
    assert not bound & {"F11", *(f"Alt+{digit}" for digit in range(10))}
    assert keys.with_native_keys("Ctrl+click, Alt+Up") == "⌘click, ⌥Up"
    gm.click_row("Orc")
    gm.press("Backspace")
    assert [each.name for each in gm.document.encounter.listed()] == ["Ann"]
    gm.press("F9")
    gm.activate(gm.window.player_view)
    gm.press("F11")
    assert not gm.window.player_view.isFullScreen()
    assert "F11" not in gm.window.player_view.windowTitle()


def test_the_platforms_own_keys_are_bound():
    redo = QKeySequence.keyBindings(QKeySequence.StandardKey.Redo)
    assert redo
    assert all(each in keys.bindings("Ctrl+Y") for each in redo)


def test_control_click_on_a_mac_is_a_right_click_and_the_hint_names_command(sit, monkeypatch):
    """Qt delivers it as the right button, with Control as Meta."""
    monkeypatch.setattr(keys, "is_mac", lambda: True)
    gm = sit(MAGE + "map 10 by 10\nplace Orc at 4,4")
    view, before = gm.window.map.view, gm.document.encounter
    at = gm.on_map(gm.combatant("Orc").place.hex)
    QTest.mouseClick(view, Qt.MouseButton.RightButton, Qt.KeyboardModifier.MetaModifier, at)
    assert isinstance(QApplication.activePopupWidget(), QMenu)
    gm.press("Escape")
    gm.window.map.use("terrain")
    assert ("⌘click" in view.tool.hint(), "Ctrl" in view.tool.hint()) == (True, False)
    assert gm.document.encounter is before


def test_a_setting_of_the_window_is_found(sit):
    gm = sit(MAGE)
    for shown in (False, True):
        gm.command("show the odds")
        assert (gm.card.show_odds, gm.notices) == (shown, "")
