import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.ui.editor.desk import Desk
from tests.ui.seat import LEFT, Seat
from tracker.board.hexes import Hex
from tracker.engine.scenes import next_fight
from tracker.engine.sheet_lines import Edit
from tracker.files.library import Library
from tracker.scifi20.views.layouts import LAYOUTS
from tracker.ui.window import MainWindow

FIGHT = """
add Ann: Dex 14; Con 12; Stamina 12; Armor: Mesh 3; Gun 1d10, range 15, ammo 12; Knife 1d4; Skills: Pilot 7
add Gull: ship; SI 100; AR 2; Drive 3; Crew 2; Beam laser 2d8, usp 2
"""


@pytest.fixture
def gm(qtbot, monkeypatch, make_document):
    seat = Seat(MainWindow(make_document(FIGHT, system="scifi20")), qtbot, monkeypatch)
    seat.sheet = seat.window.sheet_dock.content
    seat.click_row("Ann")
    yield seat
    seat.leave()


def line_at(gm, page, text):
    tabs = gm.sheet.tabs
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(gm.sheet.pages.index(page)).center())
    view = gm.sheet.lists[page]
    gm.settle()
    index = view.lines.index([line.text for line in view.lines.entries].index(text))
    view.scrollTo(index)
    return view, QPoint(12, view.visualRect(index).top() + 10)


def retype(gm, page, text, new):
    view, at = line_at(gm, page, text)
    QTest.mouseClick(view.viewport(), LEFT, pos=at)
    gm.enter(new)


def test_a_person_is_edited_in_place(gm):
    assert gm.sheet.chips[0].line.value == "15"  # 10, armor 3, Dex 2
    QTest.mouseClick(gm.sheet.tiles[1], LEFT, pos=QPoint(20, 30))
    gm.enter("18")
    assert gm.sheet.chips[0].line.value == "17"
    QTest.mouseClick(gm.sheet.bars[0], LEFT)
    gm.enter("7/20")
    assert gm.sheet.bars[0].line.value == "7/20"
    retype(gm, "Gear", "Gun", "4")
    view, at = line_at(gm, "Fight", "Gun")
    QTest.mouseClick(view.viewport(), LEFT, pos=at)
    desk = Desk(gm)
    desk.fill("weapons.0.name", "Rifle")
    desk.done()
    ann = gm.combatant("Ann")
    assert ([each.name for each in ann.sheet.weapons], ann.status.fired) == (["Rifle", "Knife"], {"Rifle": 8})
    gm.press("Ctrl+Z")
    assert gm.combatant("Ann").sheet.weapons[0].name == "Gun"


def test_bad_text_stays_with_its_reason(gm):
    retype(gm, "Gear", "Gun", "shiny")
    assert "shiny" in gm.sheet.line_actions.editor.remark.text()
    assert gm.sheet.line_actions.editor.entry.toPlainText() == "shiny"


def test_a_die_rolls_its_check(gm):
    QTest.mouseClick(gm.sheet.tiles[1], LEFT, pos=QPoint(20, 8))
    gm.settle()
    gm.enter("15")
    assert (gm.purpose, gm.document.question.against.total) == ("dex", 15)


def test_a_vessel_has_systems_and_posts(gm):
    line_at(gm, "Skills", "Pilot")
    gm.click_row("Gull")
    assert gm.sheet.page == "Fight"
    gm.right_click(*line_at(gm, "Systems", "Maneuver drive"))
    gm.pick("Mark a hit")
    assert (gm["Gull"]["damaged"], gm.sheet.tiles[0].line.value) == ({"drive": 2}, "2")
    gm.right_click(*line_at(gm, "Crew", "Pilot"))
    gm.pick("Ann")
    assert "Ann +7" in [line.value for line in gm.sheet.lists["Crew"].lines.entries]


def test_every_editor_of_every_library_sheet_takes_its_own_text(make_document):
    for entry in Library(make_document(system="scifi20").system).entries():
        if entry.record.kind != "character":
            continue
        document = make_document(system="scifi20")
        document.controller.do(document.system.add(entry.record.name, entry.content))
        layout, fight = LAYOUTS[type(entry.content)], document.fight
        head = layout.head(fight, 0)
        lines = [head.aside, *head.tiles, *head.chips, *(x for page in layout.pages.values() for x in page(fight, 0))]
        before = document.system.report(fight, 0)
        for edit in [*(line.edit for line in lines if isinstance(line.edit, Edit)), *(edit for _, edit in head.pools)]:
            if edit.text():
                document.controller.do(edit.command(edit.text()))
        assert document.system.report(document.fight, 0) == before, entry.record.name


def test_the_library_adds_equips_keeps_and_pastes(gm):
    library = gm.window.library
    library.unfold()
    library.search.setFocus()
    gm.enter("hardsuit")
    assert gm["Ann"]["ac"] == 18  # 10, armor 6, Dex 2
    gm.enter("2 patrol skimmer")
    assert gm["Patrol skimmer 2"]["si"] == 34
    gm.click_row("Ann")
    for item in ("Save to the library", "Copy as a stat block"):
        QTest.mouseClick(gm.sheet.portrait, LEFT)
        gm.pick(item)
    assert Library(gm.document.system).search("ann")[0].content == gm.combatant("Ann").sheet
    library.importing.paste(QGuiApplication.clipboard().text().replace("Ann", "Twin"))
    library.importing.paste_window.read()
    QTest.mouseClick(library.importing.paste_window.join, LEFT)
    assert gm.combatant("Twin").sheet == gm.combatant("Ann").sheet


def test_a_library_entry_is_dropped_on_the_map(gm):
    gm.command("map 12 by 10")
    library = gm.window.library
    library.search.setText("dock thug")
    gm.drop(library.model.mimeData([library.model.index(0)]), gm.window.map.view, gm.on_map(Hex(3, 3)))
    assert gm.combatant("Dock thug").place.hex == Hex(3, 3)


def test_a_newer_roster_keeps_the_wounds_and_the_party_goes_on(gm, tmp_path):
    for line in ("Ann is PC", "Ann -5 stamina"):
        gm.command(line)
    roster = tmp_path / "crew.csv"
    roster.write_text("Name,Dex,Stamina\nAnn,16,20\n", encoding="utf-8")
    importing = gm.window.library.importing
    importing.start([roster])
    gm.qtbot.waitUntil(lambda: importing.job is None)
    gm.settle()
    gm.click("Update Ann")
    assert gm["Ann"]["stamina"] == 20 - 5
    gm.document.do(*next_fight(gm.document.encounter))
    later = gm.document.encounter
    assert [(each.name, each.status.stamina_lost) for each in later.listed()] == [("Ann", 5)]
