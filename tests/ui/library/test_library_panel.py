import json
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from tracker.engine.commands import Command
from tracker.files.encounters import save_encounter
from tracker.files.library_format import Record
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.statblock.reading import read_statblock
from tracker.ui import mime
from tracker.ui.controls import column, holder
from tracker.ui.gurps.sheet_panel import SheetPanel
from tracker.ui.library.changes import ChangesWindow
from tracker.ui.library.entry_menu import fill_versions
from tracker.ui.library.exports import copy_statblocks
from tracker.ui.library.following import LibraryFollower
from tracker.ui.library.importing import ReportWindow
from tracker.ui.library.panel import LibraryPanel

LEFT = Qt.MouseButton.LeftButton
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000001000000010802000000907753de"
    "0000000c49444154789c63f8cfc0000003010100c9fe92ef0000000049454e44ae426082"
)


@pytest.fixture
def panel(qtbot, make_document):
    document = make_document("add Ann: ST 12\nAnn is PC\nAnn -3 hp")
    made = LibraryPanel(document)
    window = holder(column(made, SheetPanel(document)))
    qtbot.addWidget(window)
    window.resize(320, 800)
    window.show()
    qtbot.waitUntil(lambda: bool(made.model.entries))
    yield made
    window.close()


def names(panel):
    return sorted(each.name for each in panel.document.encounter.listed())


def own(panel):
    return [entry.record.name for entry in panel.model.entries if not entry.bundled]


def press(qtbot, panel, caption):
    (button,) = [button for button in panel.notice_bar.buttons.items if button.text() == caption]
    qtbot.mouseClick(button, LEFT)


def drop(widget, data):
    how = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPoint(9, 9), *how))
    QApplication.sendEvent(widget, QDropEvent(QPointF(9, 9), *how))


def drop_on_sheet(qtbot, panel, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    drop(panel.window().findChild(SheetPanel), data)
    finish(qtbot, panel)


def finish(qtbot, panel):
    qtbot.waitUntil(lambda: panel.importing.job is None)


def choose(panel, text):
    for menu in panel.files.menus:
        menu.aboutToShow.emit()
    (action,) = [action for menu in panel.files.menus for action in menu.actions() if action.text() == text]
    action.trigger()


def test_typing_a_count_and_a_name_adds_so_many(qtbot, qtmodeltester, panel):
    qtmodeltester.check(panel.model)
    qtbot.keyClicks(panel.search, "add 6 orcs")
    qtbot.keyClick(panel.search, Qt.Key.Key_Return)
    assert names(panel) == ["Ann", *(f"Orc {number}" for number in range(1, 7))]


def test_a_tag_narrows_the_list_and_a_digit_adds(qtbot, panel):
    qtbot.keyClicks(panel.search, "#mount")
    qtbot.mouseClick(panel.view.viewport(), LEFT, pos=panel.view.visualRect(panel.model.index(0)).center())
    qtbot.keyClick(panel.view, Qt.Key.Key_2)
    assert names(panel) == ["Ann", "Riding Horse 1", "Riding Horse 2"]


def test_a_drag_carries_hp_fp_and_portrait(panel):
    panel.library.store([(Record("Zed", portrait=PNG, hp_lost=4, fp_lost=2, player=True), Sheet())])
    panel.search.setText("zed")
    assert panel.document.do(mime.command_in(panel.model.mimeData([panel.model.index(0)])))
    encounter = panel.document.encounter
    zed = encounter[1]
    assert (zed.status.injury, zed.status.fatigue, zed.player, encounter.images[zed.portrait]) == (4, 2, True, PNG)


def test_a_dropped_combatant_is_saved_tagged_removed_and_put_back(qtbot, panel):
    drop(panel, mime.combatants_mime([0]))
    panel.retag(panel.model.entries[:1])
    qtbot.keyClicks(panel.editor.entry, "party, north")
    qtbot.keyClick(panel.editor.entry, Qt.Key.Key_Return)
    panel.view.setCurrentIndex(panel.model.index(0))
    qtbot.keyClick(panel.view, Qt.Key.Key_Delete)
    assert own(panel) == []
    press(qtbot, panel, "Put back")
    assert (own(panel), panel.model.entries[0].record.tags) == (["Ann"], ("party", "north"))


def test_one_bad_file_does_not_stop_a_folder(qtbot, panel, tmp_path):
    (tmp_path / "a.gcs").write_text("{ cut short", encoding="utf-8")
    (tmp_path / "b.txt").write_text("Bo: ST 11; DX 12", encoding="utf-8")
    (tmp_path / "c.csv").write_text("Name;ST;DX\nCy;13;9\n", encoding="utf-16")
    panel.import_paths([tmp_path])
    finish(qtbot, panel)
    assert (own(panel), names(panel)) == (["Bo", "Cy"], ["Ann"])
    press(qtbot, panel, "Add to the fight")
    press(qtbot, panel, "Report")
    assert names(panel) == ["Ann", "Bo", "Cy"]
    assert "a.gcs cannot be imported" in panel.findChild(ReportWindow).text.toPlainText()


def test_cancel_stops_an_import(qtbot, panel, tmp_path):
    (tmp_path / "b.txt").write_text("Bo: ST 11", encoding="utf-8")
    panel.import_paths([tmp_path])
    press(qtbot, panel, "Cancel")
    qtbot.wait(50)
    assert (own(panel), panel.notice_bar.text.text()) == ([], "Cancelled. Nothing was imported.")


def test_a_newer_sheet_dropped_on_a_combatant_keeps_the_wound(qtbot, panel, tmp_path):
    (tmp_path / "ann.txt").write_text("Ann: ST 15; DX 13", encoding="utf-8")
    drop_on_sheet(qtbot, panel, tmp_path / "ann.txt")
    assert panel.document.row(0).pools[0] == ("HP", 12, 15)


def test_gear_from_an_equipment_library_drops_onto_the_sheet(qtbot, panel, tmp_path):
    weapon = {"id": "w1", "damage": {"type": "cut", "st": "sw", "base": "2"}, "reach": "1", "usage": "Swung"}
    gear = {"version": 5, "rows": [{"id": "e1", "description": "Cleaver", "quantity": 1, "weapons": [weapon]}]}
    (tmp_path / "kitchen.eqp").write_text(json.dumps(gear), encoding="utf-8")
    panel.import_paths([tmp_path / "kitchen.eqp"])
    finish(qtbot, panel)
    panel.search.setText("cleaver")
    drop(panel.window().findChild(SheetPanel), panel.model.mimeData([panel.model.index(0)]))
    assert [(each.name, each.held) for each in panel.document.encounter[0].sheet.weapons] == [("Cleaver", "main")]


def test_a_body_plan_drops_onto_the_sheet(qtbot, panel, tmp_path):
    locations = [{"id": kind, "table_name": kind.title(), "slots": 8} for kind in ("torso", "tail")]
    body = {"version": 5, "name": "Slug", "roll": "3d", "locations": locations}
    (tmp_path / "slug.body").write_text(json.dumps(body), encoding="utf-8")
    drop_on_sheet(qtbot, panel, tmp_path / "slug.body")
    assert panel.document.encounter[0].sheet.body.name == "Slug"


def test_pasting_marks_what_was_not_understood(qtbot, panel):
    choose(panel, "Paste stat blocks…")
    window = panel.importing.paste_window
    QGuiApplication.clipboard().setText("Bo 🐺\nST 11; DX 12; glorp")
    qtbot.keyClick(window.source, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(window.join.isEnabled)
    marks = window.source.extraSelections()
    assert [mark.cursor.selectedText() for mark in marks if mark.format.fontUnderline()] == ["glorp"]
    qtbot.mouseClick(window.join, LEFT)
    assert (names(panel), own(panel)) == (["Ann", "Bo 🐺"], ["Bo 🐺"])


def test_a_prepared_fight_is_played_as_a_copy(qtbot, panel, make_document, monkeypatch, tmp_path):
    save_encounter(path := tmp_path / "den.encounter", make_document("add Wolf").controller)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    with qtbot.waitSignal(panel.open_requested) as asked:
        choose(panel, "Play a prepared fight as a copy…")
    (opened,) = asked.args
    assert opened.stamp is None
    assert [each.name for each in opened.controller.encounter.combatants] == ["Wolf"]


def test_the_players_log_leaves_out_the_gm_s_notes(panel, monkeypatch, tmp_path):
    panel.document.run_line("edit Ann: Will 17")
    for item, name in (("The GM’s log…", "gm"), ("The players’ log…", "players")):
        monkeypatch.setattr(QFileDialog, "exec", lambda _: True)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _, name=name: [str(tmp_path / f"{name}.html")])
        choose(panel, item)
    gm, players = ((tmp_path / f"{name}.html").read_text(encoding="utf-8") for name in ("gm", "players"))
    assert ("Will 17" in gm, "Will 17" in players, "Ann joins" in players) == (True, False, True)


def test_a_copied_stat_block_reads_back_the_same(panel):
    panel.add(panel.library.search("dragon"))
    copy_statblocks(panel.document, (1,))
    assert read_statblock(QGuiApplication.clipboard().text()).sheet == panel.document.encounter[1].sheet


def bring_in(qtbot, panel, path, text):
    path.write_text(text, encoding="utf-8")
    panel.import_paths([path])
    finish(qtbot, panel)


def test_a_sheet_with_a_player_field_is_an_npc_until_one_click(qtbot, panel, tmp_path):
    sheet = json.loads((Path(__file__).parents[2] / "files/fixtures/guard.gcs").read_bytes())
    sheet["profile"] = {"name": "Ogre", "player_name": "The Lost Mine"}
    bring_in(qtbot, panel, tmp_path / "ogre.gcs", json.dumps(sheet))
    press(qtbot, panel, "Add to the fight")
    assert not panel.document.encounter[1].player
    press(qtbot, panel, "Ogre is a PC")
    assert (panel.document.encounter[1].player, panel.document.encounter[1].side) == (True, "Heroes")
    assert panel.model.entries[0].record.player


def test_an_import_s_offers_do_not_reach_into_the_next_scene(qtbot, panel, tmp_path):
    bring_in(qtbot, panel, tmp_path / "ogre.txt", "Ogre: ST 20")
    press(qtbot, panel, "Add to the fight")
    assert all(map(panel.document.run_line, ("new scene Den", "go to Den", "add Troll")))
    assert panel.notice_bar.isHidden()
    press(qtbot, panel, "Ogre is a PC")
    assert [(each.id, each.name) for each in panel.document.encounter.listed() if not each.player] == [(1, "Troll")]


def test_an_imported_sheet_is_in_view_below_its_notice(qtbot, panel, tmp_path):
    bring_in(qtbot, panel, tmp_path / "troll.txt", "Troll: ST 20")
    QApplication.processEvents()
    view = panel.view
    assert view.currentIndex().data() == "Troll"
    assert view.viewport().rect().contains(view.visualRect(view.currentIndex()).center())


def test_a_clash_is_shown_and_the_file_s_value_can_be_taken(qtbot, panel, tmp_path):
    panel.document.run_line("edit Ann: DX 14; HT 11")
    bring_in(qtbot, panel, tmp_path / "ann.txt", "Ann: ST 15; DX 13")
    press(qtbot, panel, "Update Ann")
    press(qtbot, panel, "Changes")
    window = panel.findChild(ChangesWindow)
    top = window.tree.topLevelItem(0)
    assert [[top.child(row).text(at) for at in range(4)] for row in range(top.childCount())] == [
        ["DX", "14", "13", "Clash: yours stands"],
        ["ST", "12", "15", "Changed"],
        ["HT", "11", "10", "Your edit is kept"],
    ]
    qtbot.mouseClick(window.take, LEFT)
    sheet = panel.document.encounter[0].sheet
    assert (sheet.st, sheet.dx, sheet.ht) == (15, 13, 11)


def strengths(panel):
    return {entry.record.name: entry.content.st for entry in panel.model.entries if not entry.bundled}


def test_a_saved_namesake_replaces_only_when_asked_and_can_be_put_back(qtbot, panel, tmp_path):
    bring_in(qtbot, panel, tmp_path / "ann.txt", "Ann: ST 9")
    panel.save_combatants([0])
    assert strengths(panel) == {"Ann": 9, "Ann 2": 12}
    press(qtbot, panel, "Replace Ann")
    assert strengths(panel) == {"Ann": 12}
    press(qtbot, panel, "Put back")
    assert strengths(panel) == {"Ann": 9, "Ann 2": 12}


def test_a_newer_file_is_put_back_from_its_notice_or_the_menu(qtbot, panel, tmp_path):
    for st in (9, 13):
        bring_in(qtbot, panel, tmp_path / "bo.txt", f"Bo: ST {st}")
    press(qtbot, panel, "Put back")
    assert strengths(panel) == {"Bo": 9}
    fill_versions(menu := QMenu(panel), panel)
    menu.actions()[0].trigger()
    assert strengths(panel) == {"Bo": 13}


def test_a_long_roster_is_stored_between_events_and_can_be_cancelled(qtbot, panel, tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.ui.library.task.SLICE", 0)
    (tmp_path / "army.csv").write_text("Name,ST\n" + "".join(f"Man {n},11\n" for n in range(2000)), encoding="utf-8")
    panel.import_paths([tmp_path / "army.csv"])
    with qtbot.waitSignal(panel.importing.job.progressed, timeout=60_000):
        pass
    press(qtbot, panel, "Cancel")
    assert 0 < len(own(panel)) < 2000


def test_a_portrait_that_the_gm_chose_outlasts_a_newer_sheet(qtbot, panel, tmp_path):
    panel.document.do(Command("renew_sheet", {"who": 0, "sheet": Sheet(st=12), "portrait": PNG}))
    sheet = json.loads((Path(__file__).parents[2] / "files/fixtures/guard.gcs").read_bytes())
    sheet["profile"]["name"] = "Ann"
    bring_in(qtbot, panel, tmp_path / "ann.gcs", json.dumps(sheet))
    press(qtbot, panel, "Update Ann")
    ann = panel.document.encounter[0]
    assert (ann.sheet.left_handed, panel.document.encounter.images[ann.portrait]) == (True, PNG)


def test_many_rows_join_the_fight_as_one_step_to_undo(qtbot, panel, tmp_path, monkeypatch):
    monkeypatch.setattr("tracker.ui.library.task.SLICE", 0)
    path = tmp_path / "horde.csv"
    path.write_text("Name,ST,DX\n" + "".join(f"Raider {number},11,10\n" for number in range(30)), encoding="utf-8")
    panel.import_paths([path])
    finish(qtbot, panel)
    press(qtbot, panel, "Add to the fight")
    qtbot.waitUntil(lambda: panel.task is None)
    assert len(names(panel)) == 31
    panel.document.undo()
    assert names(panel) == ["Ann"]
    panel.add(panel.model.entries[:3])
    assert len(names(panel)) == 4
    panel.document.undo()
    assert names(panel) == ["Ann"]


def test_an_entry_from_release_1_offers_to_be_read_again(qtbot, panel, tmp_path, monkeypatch):
    record = Record("Bo", source="bo.txt", tags=("rival",), original_known=False)
    (old,) = panel.library.store([(record, Sheet(st=9))])
    file = tmp_path / "bo.txt"
    file.write_text("Bo: ST 9; Traits: Combat Reflexes")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    panel.add([old])
    press(qtbot, panel, "Read again from its file…")
    qtbot.waitUntil(lambda: "Update Bo" in [button.text() for button in panel.notice_bar.buttons.items])
    (now,) = [entry for entry in panel.library.entries() if not entry.bundled]
    assert (now.record.tags, now.is_outdated, now.content.traits[0].name) == (("rival",), False, "Combat Reflexes")


def test_a_spells_picked_effect_and_kept_figures_reach_the_library_and_undo_takes_them_back(panel):
    def spells():
        return {each.record.name: each.content.spells[0] for each in panel.library.entries() if not each.bundled}

    follower = LibraryFollower(panel.document)
    follower.wrote.connect(panel.look_again)
    for name, skill in (("Mage", 14), ("Witch", 12)):
        panel.library.store([(Record(name), read_statblock(f"ST 10; Spells: Zap-{skill}").sheet)])
    panel.add(panel.library.search("Mage")[:1])
    for line in ("Mage defines spell Zap", "set does damage", "choose done", "Mage casts Zap on Ann, upkeep 3, keep"):
        panel.document.run_line(line)
    panel.document.run_line("choose cast")
    assert [(each.level, each.effects, each.upkeep) for each in spells().values()] == [
        (14, ("does 1d burn",), "3"),
        (12, ("does 1d burn",), ""),
    ]
    while len(names(panel)) > 1:
        panel.document.undo()
    assert [(each.effects, each.upkeep) for each in spells().values()] == [((), ""), ((), "")]
