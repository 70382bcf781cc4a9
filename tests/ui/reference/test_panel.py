"""Looking things up on the GM screen."""

import pytest
from PySide6.QtCore import Qt

from tracker.engine.views import Chart
from tracker.ui.reference.panel import ReferencePanel


@pytest.fixture
def panel(qtbot, make_document):
    panel = ReferencePanel(make_document("add Ann"))
    qtbot.addWidget(panel)
    panel.show()
    return panel


def test_search_finds_a_row_by_its_words(panel, qtbot):
    qtbot.keyClicks(panel.search, "COBRA")
    found = [(chart.title, [row[0] for row in chart.rows]) for chart in panel.found]
    assert found == [("Items", ["Cobra Venom"]), ("Poisons", ["Cobra venom"])]
    assert "HT-3 to resist" in panel.page.toPlainText()
    assert "Arsenic" not in panel.page.toPlainText()


@pytest.mark.parametrize(
    ("query", "title", "first"),
    [("critical hit 10", "Critical hit", "9–11"), ("fright 45", "Fright Check", "40+"), ("swing 13", "Thrust", "13")],
)
def test_a_number_finds_the_row_that_it_falls_in(panel, query, title, first):
    panel.search.setText(query)
    assert panel.found[0].title.startswith(title)
    assert [row[0] for row in panel.found[0].rows] == [first]


def test_a_search_that_finds_nothing_says_so(panel):
    panel.search.setText("<b>(xyzzy")
    assert "No table has “<b>(xyzzy”" in panel.page.toPlainText()


def test_the_panel_follows_a_switch_and_its_undoing(panel):
    panel.search.setText("critical miss 5")
    panel.document.run_line("switch situations.fumble-table on")
    assert "A blow to their own body" in panel.page.toPlainText()
    assert "On: " in panel.page.toPlainText()
    panel.document.undo()
    assert "A blow to their own body" not in panel.page.toPlainText()


def test_arrow_keys_go_through_the_tables_from_the_search_box(panel, qtbot):
    with qtbot.waitActive(panel):
        panel.activateWindow()
    qtbot.keyClick(panel.search, Qt.Key.Key_Down)
    assert panel.page.toPlainText().startswith("Postures")


def test_markup_in_a_table_stays_text(panel, monkeypatch):
    chart = Chart("<i>Own</i>", "", ("Name",), (("<img src=x> & co",),))
    monkeypatch.setattr(panel.document.system, "tables", lambda fight: [chart])
    panel.document.run_line("switch basic.malfunctions on")
    assert "<img src=x> & co" in panel.page.toPlainText()


def test_f3_opens_the_screen_and_puts_it_away(sit):
    gm = sit("add Ann")
    gm.press("F3")
    screen = gm.window.gm_screen
    assert screen.isVisible()
    assert screen.page.toPlainText().startswith("Maneuvers")
    gm.activate(screen)
    gm.press("F3")
    assert not screen.isVisible()
