"""The searchable table from which a spell is picked."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.engine.questions import Option
from tracker.gurps.rules.magic.casting import cast
from tracker.ui.picker import Picker, matching
from tracker.ui.prompts.card import PromptCard

FIGHT = "add Mage: Speed 7; Spells: Sleep-14, Fireball-14, Armor-14, Resist Fire-14\nadd Orc\nstart"


@pytest.fixture
def card(qtbot, make_document):
    card = PromptCard(make_document(FIGHT))
    qtbot.addWidget(card)
    card.show()
    return card


def opened(card, qtbot):
    card.document.do(cast(0))
    qtbot.waitUntil(lambda: card.findChild(Picker) is not None)
    return card.findChild(Picker)


def test_names_that_start_so_come_before_others_and_before_what_they_do():
    options = [Option("a", "Torch", cells=("Makes fire",)), Option("b", "Resist Fire"), Option("c", "Fireball")]
    assert [each.key for each in matching([*options, Option("d", "Sleep")], "FIRE")] == ["c", "b", "a"]


def test_it_opens_with_the_card_and_is_searched_from_the_keyboard(card, qtbot):
    picker = opened(card, qtbot)
    qtbot.keyClicks(picker.search, "fire")
    qtbot.keyClick(picker.search, Qt.Key.Key_Down)
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert card.document.question.title == "Mage casts Resist Fire"


def test_enter_picks_nothing_where_nothing_matches(card, qtbot):
    picker = opened(card, qtbot)
    qtbot.keyClicks(picker.search, "zzz")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert (picker.isVisible(), card.document.question.title) == (True, "Mage casts Sleep on Orc")
    picker.close()


def test_it_stays_shut_for_a_spell_that_is_named(card, qtbot):
    card.document.do(cast(0, "Armor"))
    qtbot.wait(10)
    assert card.findChild(Picker) is None


def covers_the_map(gm):
    view = gm.window.map.view
    return QApplication.activePopupWidget().geometry().intersects(QRect(view.mapToGlobal(QPoint()), view.size()))


@pytest.mark.parametrize("line", ["", "Isaude casts Haste", "Isaude attacks Pike", "define hazard"])
def test_no_list_of_the_card_covers_the_map(sit, line):
    gm = sit(launch="example:crypt")
    gm.window.resize(gm.window.screen().availableSize().boundedTo(gm.window.size()))
    for each in filter(None, ("turn Isaude", line)):
        gm.command(each)
    history, opened = gm.document.controller.history, []
    steps = len(history.done)
    for name in [*gm.buttons(gm.window.maneuvers), *gm.buttons(gm.card)]:
        if name in gm.buttons() and name not in ("Back", "Cancel"):
            gm.click(name)
        if popup := QApplication.activePopupWidget():
            opened.append(name)
            assert not covers_the_map(gm), name
            popup.close()
        gm.document.attempt(lambda: [gm.document.controller.undo() for _ in range(len(history.done) - steps)])
        gm.settle()
    assert len(opened) >= 3


def test_a_click_elsewhere_or_escape_shuts_a_short_list_and_picks_nothing(sit):
    gm = sit(FIGHT)
    before = gm.document.encounter
    gm.click("All-Out")
    QTest.mouseClick(QApplication.activePopupWidget(), Qt.MouseButton.LeftButton, pos=QPoint(-40, -200))
    assert QApplication.activePopupWidget() is None
    gm.click("All-Out")
    gm.press("Down", "Escape")
    assert (QApplication.activePopupWidget(), gm.document.encounter) == (None, before)
