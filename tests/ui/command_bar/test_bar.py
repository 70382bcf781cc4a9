"""The command bar and the log above it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tracker.board.fields import field_from
from tracker.board.hexes import Hex
from tracker.engine.log import Entry
from tracker.engine.roster import rename
from tracker.engine.views import Offer
from tracker.ui.command_bar.completion import suggest

TWO = 'add "Ser Alda": Speed 7\nadd Orc\nstart\n'


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ser", "Ser Alda "),
        ("ald", "Ser Alda "),
        ("orc tak", "orc takes "),
        ("orc takes 9 cut to ne", "orc takes 9 cut to neck "),
        ("ser alda attacks o", "ser alda attacks Orc "),
        ("orc, s", "orc, Ser Alda "),
        ("orc is stu", "orc is stunned "),
        ("dupl", "duplicate "),
        ("und", "undo "),
    ],
)
def test_completion_follows_the_declared_forms(make_document, typed, completed):
    assert completed in [each.line for each in suggest(typed, make_document(TWO).controller)[:5]]


def test_every_offered_command_is_completed_from_its_first_word(make_document):
    document = make_document(TWO + "map 9 by 9")
    for declaration in [each for each in document.system.commands.values() if each.offered(document.fight)]:
        line = declaration.forms[0].replace("{who}", "Orc").translate(str.maketrans("", "", "[]{}"))
        if (word := declaration.forms[0].split()[0].partition("|")[0]).isalpha():
            assert word.lower() in [each.shown for each in suggest(word, document.controller)]
        suggest(line[: len(line) * 2 // 3 + 1], document.controller)


def test_tab_completes_and_up_recalls(sit):
    gm = sit(TWO)
    gm.press("Ctrl+K")
    gm.type("ser")
    gm.press("Tab")
    gm.enter("-1 hp")
    gm.press("Up", "Return")
    assert (gm["Ser Alda"]["hp"], gm.window.command_bar.text()) == (8, "")


def test_command_is_found_by_its_label_and_runs_on_the_selection(sit):
    gm = sit(TWO)
    gm.click_row("Orc")
    gm.press("Ctrl+K")
    gm.type("hide from pl")
    at = [each.shown for each in gm.window.command_bar.suggestions].index("Hide from players…")
    gm.press(*["Down"] * (at + 1), "Return")
    assert gm.combatant("Orc").hidden


def test_bad_line_is_explained_and_kept(sit):
    gm = sit(TWO)
    gm.command("Goblin takes 3 cr")
    assert "no combatant “Goblin”" in gm.notices
    assert gm.window.command_bar.text() == "Goblin takes 3 cr"


def test_keyboard_goes_to_the_question_and_comes_back(sit):
    gm = sit(TWO + "dice ask")
    gm.command("orc -6 hp")
    gm.enter("8")
    assert gm.purpose is None
    assert gm.window.command_bar.hasFocus()


def test_log_itemises_a_roll_and_offers_the_systems_corrections(sit, monkeypatch):
    gm = sit(TWO + "Alda attacks Orc at neck\nroll 12")
    view = gm.window.log
    index = view.log.index(next(at for at, row in enumerate(view.log.entries) if row.entry.parts))
    assert "−5 (B399)" in index.data(Qt.ItemDataRole.ToolTipRole)
    monkeypatch.setattr(gm.document.system, "entry_offers", lambda fight, entry: [Offer("Mend", rename(1, "Troll"))])
    gm.right_click(view, view.visualRect(index).center())
    gm.pick("Copy")
    assert QApplication.clipboard().text() == index.data()
    gm.right_click(view, view.visualRect(index).center())
    gm.pick("Mend")
    assert gm.document.encounter[1].name == "Troll"


def test_long_log_measures_only_what_is_in_sight_and_follows_its_end(sit, make_document):
    gm, long = sit(), make_document(TWO)
    long.controller.log.extend(Entry(f"Entry {number} " + "word " * (number % 30)) for number in range(10_000))
    gm.document.replace(long.controller)
    gm.command("orc flees")
    view = gm.window.log
    assert view.viewport().rect().contains(view.visualRect(view.log.index(view.log.rowCount() - 1)))
    assert len(view._fitted) < 100
    view.verticalScrollBar().setValue(5000)
    assert len({view.rowHeight(row) for row in range(5000, 5008)}) > 1


def test_enter_on_a_whole_label_starts_its_command(sit):
    gm = sit("add Ann")
    gm.command("type a new combatant")
    assert gm.card.title.text() == "Type a new combatant"


def test_a_typed_walk_under_sight_fog_is_traced_before_enter_and_changes_nothing_until_then(sit, qtbot):
    gm = sit("add Ann\nAnn is PC\nmap 20 by 20\nplace Ann at 5,5 facing S\nfog sight\nstart")
    before = gm.document.encounter
    gm.press("Ctrl+K")
    gm.type("Ann moves to 5,9")
    qtbot.wait(150)
    assert gm.document.encounter is before
    traced = field_from.cache_info().misses
    gm.press("Return")
    assert gm.combatant("Ann").place.hex == Hex.at(5, 9)
    assert field_from.cache_info().misses == traced
