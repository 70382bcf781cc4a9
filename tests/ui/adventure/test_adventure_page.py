"""The adventure's page, worked as a GM would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QProgressDialog

from tests.table import Table
from tests.ui.seat import LEFT
from tracker.board.hexes import Hex
from tracker.engine.adventure import scene_names, scene_state
from tracker.engine.map_images import set_background
from tracker.engine.party import party_rules
from tracker.engine.public import public_view
from tracker.files import newer_sheets
from tracker.files.encounters import open_encounter, save_encounter
from tracker.files.library import Library
from tracker.files.recovery import abandoned_fights, recovery_folder
from tracker.files.snapshot import all_images
from tracker.forecast.difficulty import DIFFICULTIES
from tracker.ui import theme


@pytest.fixture
def gm(sit):
    return sit(launch="example:barrow")


def page_of(gm):
    assert gm.window.pages.current is gm.window.adventure_page
    return gm.window.adventure_page


def choose_scene(gm, number):
    scenes = page_of(gm).scenes
    QTest.mouseClick(scenes.viewport(), LEFT, pos=scenes.visualItemRect(scenes.item(number)).center())
    gm.settle()


def member(gm, name):
    return next(each for each in page_of(gm).party.members if each.accessibleName() == name)


def drag_spoil(gm, spoil, name):
    spoils = page_of(gm).spoils.list
    gm.drop(spoils.mimeData([spoils.item(list(spoils.spoils).index(spoil))]), member(gm, name))


def drop_files(gm, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(each)) for each in paths])
    gm.drop(data, page_of(gm))


def names(state):
    return sorted(each.name for each in state.listed())


def test_the_barrow_is_played_through(gm, sit, tmp_path):
    gm.click("Back to the scene")
    gm.press("Space")
    assert (gm.active, gm.window.top.clock.text()) == ("Wren", "day 1, 13:20")
    gm.command('"Ser Alda" -6 hp')
    gm.command('all "Bog Corpse" is dead')

    before = gm.inputs
    gm.click("Patch up and rest")
    gm.press("Return")
    assert (gm.inputs - before, gm.purpose) == (2, "rolls ahead")
    for roll in ("10", "2", "9"):  # First aid gives 2 HP in 31 minutes. Major Healing gives 4 for 1 FP, and 10 more.
        gm.enter(roll)
    assert (gm.purpose, gm["Ser Alda"]["hp"], gm["Tomas"]["fp"]) == (None, 13, 12)

    gm.click("Spoils and the next scene")
    assert page_of(gm).clock.text() == "Day 1, 14:01"
    assert page_of(gm).scenes.badges(0)[0] == ("Won in 1 second", "good")
    drag_spoil(gm, "copper", "Wren")
    drag_spoil(gm, "Peat Spade from Bog Corpse 2", "Tomas")
    assert member(gm, "Tomas").remarks.startswith("+4 lb")

    choose_scene(gm, 1)
    gm.click("Play with the party")
    assert (gm.window.pages.current, gm.window.top.title.accessibleName()) == (None, "The cellar")
    gm.press("Space")
    gm.command('"Spider 1" -3 hp')
    gm.command("Wren -2 hp")
    gm.click("The cellar")
    gm.pick("The causeway", "Go there with the party")
    assert (gm.document.encounter.round, gm["Wren"]["hp"]) == (0, 8)

    gm.will_choose_file(tmp_path / "evening.adventure")
    gm.press("Ctrl+S")
    assert gm.window.close()
    gm.leave()
    gm = sit(launch=str(tmp_path / "evening.adventure"))
    story = page_of(gm).journal.text.toPlainText()
    assert "Day 1, 13:20 · The causeway: won in 1 second. Ser Alda took 6 injury." in story
    assert "Day 1, 14:01 · The cellar: broke off after 1 second. Wren took 2 injury." in story
    choose_scene(gm, 1)
    gm.click("Play with the party")
    assert (gm["Spider 1"]["hp"], gm["Wren"]["hp"]) == (8, 8)
    assert [(each.name, each.quantity) for each in gm.combatant("Wren").sheet.gear] == [("copper", 12)]


def test_preparing_a_scene_disturbs_neither_play_nor_the_players(gm):
    gm.press("Space")
    gm.command("Wren -6 hp")
    seen, question = public_view(gm.document.system, gm.document.fight), gm.document.question.title
    gm.press("F4")
    choose_scene(gm, 1)
    gm.click("Prepare")
    second = gm.window.scene_window
    gm.activate(second)
    for line in ("add Grue", "place Grue at 9,4", 'remove "Spider 3"'):
        gm.command(line)
    gm.press("Ctrl+J", "Space")
    assert "only prepares" in " ".join(second.notices.texts)
    assert second.players_window() is gm.window.players_window()
    gm.click("Done", second)
    gm.activate(gm.window)
    cellar = scene_state(gm.document.encounter, 1)
    assert (names(cellar), cellar.round, gm.window.scene_window) == (["Grue", "Spider 1", "Spider 2"], 0, None)
    assert (public_view(gm.document.system, gm.document.fight), gm.document.question.title) == (seen, question)
    gm.window.files.release()
    (found,), _ = abandoned_fights()
    found.leave()
    assert "Grue" in names(scene_state(found.opened.controller.encounter, 1)) and not found.opened.notices


def test_the_second_window_follows_undo_and_closes_when_its_scene_is_played(gm):
    gm.window.adventure.prepare(1)
    second = gm.window.scene_window.document
    assert second.run_line("add Grue") and second.run_line("add Imp")
    gm.document.undo()
    assert names(second.encounter) == ["Spider 1", "Spider 2", "Spider 3"]
    assert gm.document.run_line("move scene The cellar last") and second.run_line("add Imp")
    assert "Imp" in names(scene_state(gm.document.encounter, 3))
    gm.window.adventure.play(3)
    assert gm.window.scene_window is None


def test_entrance_notes_and_treasure_are_set_by_pointing(gm):
    choose_scene(gm, 1)
    scene = page_of(gm).scene
    gm.click("Entrance")
    QTest.mouseClick(scene.preview, LEFT, pos=scene.preview.position_of(Hex.at(7, 8)).toPoint())
    gm.click("Notes")
    gm.enter("<b>Mind</b> the step")
    gm.click("Treasure")
    gm.pick("Add treasure")
    gm.enter("3 opals")
    cellar = scene_state(gm.document.encounter, 1)
    assert (cellar.notes, str(cellar.treasure[-1])) == ("<b>Mind</b> the step", "opals ×3")
    gm.click("Play with the party")
    assert Hex.at(7, 8) in [each.place.hex for each in gm.document.encounter.listed() if each.player]


def test_time_party_rolls_and_splitting_by_pointing(gm):
    gm.click("Let time pass")
    gm.pick("Rest for 8 hours")
    assert page_of(gm).clock.text() == "Day 1, 21:20"
    gm.click("Roll for all")
    gm.press("Return")
    gm.click("Roll them all")
    assert "Vision m" in page_of(gm).lines.toPlainText()
    choose_scene(gm, 3)
    gm.click("More", page_of(gm))
    gm.pick("Send there alone", "Wren")
    assert page_of(gm).party.elsewhere.text() == "Elsewhere: Wren: The way out."


def test_a_scene_is_exported_and_comes_back_as_another(gm, tmp_path):
    gm.will_choose_file(tmp_path / "cellar.encounter")
    choose_scene(gm, 1)
    gm.click("More", page_of(gm))
    gm.pick("Export as an encounter")
    alone = open_encounter(tmp_path / "cellar.encounter").controller.encounter
    assert (alone.adventure, len(alone.order), len(alone.treasure)) == (None, 3, 3)
    drop_files(gm, tmp_path / "cellar.encounter")
    assert scene_names(gm.document.encounter)[-1] == page_of(gm).scene.title.text() == "The cellar 2"


def test_both_journals_are_exported(gm, tmp_path):
    page_of(gm).journal.entry.setFocus()
    gm.enter("The guide <lies>")
    gm.document.run_line("rest 1 hour")
    for choice, has_note in (("The GM’s", True), ("The players’", False)):
        gm.will_choose_file(tmp_path / "journal.html")
        gm.click("Export")
        gm.pick(choice)
        text = (tmp_path / "journal.html").read_text(encoding="utf-8")
        assert "13:20 · Rest: 1 hour." in text and ("The guide &lt;lies&gt;" in text) == has_note


@pytest.mark.parametrize(
    ("example", "words"),
    [("barrow", ["Bog Corpse ×4", "2d cr", "−11: destroyed", "Foreman"]), ("boarding", ["1d12+3", "−10: dead"])],
)
def test_a_scene_is_printed(sit, qtbot, tmp_path, example, words):
    gm, path = sit(launch=f"example:{example}"), tmp_path / "scene.pdf"
    gm.will_choose_file(path)
    gm.window.adventure.print_scene(0)
    qtbot.waitUntil(path.exists, timeout=60_000)
    assert b"/Subtype /Image" in path.read_bytes()
    if shutil.which("pdftotext"):
        text = " ".join(subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8").split())
        assert [each for each in words if each not in text] == []


def test_printing_can_be_cancelled_and_then_writes_nothing(sit, qtbot, tmp_path):
    gm, path = sit(launch="example:crypt"), tmp_path / "scene.pdf"
    gm.will_choose_file(path)
    gm.window.adventure.print_scene(0)
    gm.window.findChild(QProgressDialog).cancel()
    qtbot.waitUntil(lambda: not gm.window.findChild(QProgressDialog), timeout=60_000)
    assert not path.exists()


def test_a_scene_is_forecast_against_the_party_and_tuned_without_them(sit, qtbot):
    axe = "Axe (14): 2d cut, Reach 1"
    script = f"add Ann: {axe}\nAnn is a PC\nnew scene Den\nplay scene Den\nadd 4 Orc: Club (11): 1d cr, Reach 1"
    gm = sit(f"{script}\nplay scene Untitled fight")
    gm.press("F4")
    choose_scene(gm, 1)
    page = page_of(gm)
    page.finish()
    assert page.scenes.badges(1)[0][0].startswith("Party wins") and page.scenes.badges(1)[0][1] == "bad"
    page.forecast.tune.tune(DIFFICULTIES[0])
    qtbot.waitUntil(page.forecast.tune.apply.isEnabled, timeout=240_000)
    gm.click("Apply")
    den = names(scene_state(gm.document.encounter, 1))
    assert 0 < len(den) < 4 and "Ann" not in den and names(gm.document.encounter) == ["Ann"]
    assert page.forecasts.of(1) is None


def test_a_newer_sheet_is_offered_and_only_the_gms_own_library_names_its_file(gm, sit, tmp_path, monkeypatch):
    sheet = tmp_path / "Kit.txt"
    sheet.write_text("Kit\nST 11; DX 12; IQ 10; HT 10.\nSkills: Stealth-12.", encoding="utf-8")
    drop_files(gm, sheet)
    gm.document.run_line("Kit -3 hp")
    gm.document.run_line("rename Kit to Kat")
    os.utime(sheet, (0, 0))
    page_of(gm).party.look_for_newer_sheets()
    assert gm.combatant("Kat").player and "Take the newer sheet" not in gm.buttons()
    sheet.write_text("Kit\nST 13; DX 12; IQ 10; HT 10.\nSkills: Stealth-14.", encoding="utf-8")
    gm.will_choose_file(tmp_path / "mailed.adventure")
    gm.press("Ctrl+S")
    page_of(gm).party.look_for_newer_sheets()
    gm.settle()
    gm.click("Take the newer sheet")
    assert (gm["Kat"]["hp"], gm.combatant("Kat").sheet.skill("Stealth").level) == (10, 14)
    assert "Take the newer sheet" not in gm.buttons()

    assert b"Kit.txt" not in (tmp_path / "mailed.adventure").read_bytes()
    library = Library(gm.document.system)
    library.remove(library.files.entries())
    monkeypatch.setattr(newer_sheets, "_on_disk", pytest.fail)
    mailed = open_encounter(tmp_path / "mailed.adventure").controller.encounter
    assert newer_sheets.newer_sheets(Library(gm.document.system), mailed.listed()) == {}


@pytest.mark.parametrize("fate", ["kept", "deleted", "lost", "unlinkable"])
def test_recovery_leaves_other_scenes_pictures_in_the_saved_file(gm, tmp_path, fate):
    picture, path = Path("resources/examples/pictures/crypt.jpg").read_bytes(), tmp_path / "a.adventure"
    gm.document.do(set_background(picture))
    gm.document.run_line("go to The cellar")
    gm.will_choose_file(path)
    gm.press("Ctrl+S")
    if fate == "unlinkable":
        path.unlink()
    gm.document.run_line("Wren -1 hp")
    gm.leave()
    assert len(list(recovery_folder().glob("*/*.image"))) == (fate == "unlinkable")
    for gone in {"deleted": [path], "lost": [path, *recovery_folder().glob("*/saved.link")]}.get(fate, ()):
        gone.unlink()
    (found,), _ = abandoned_fights()
    found.leave()
    (recovered,) = all_images(found.opened.controller.encounter).values()
    assert (recovered == picture, bool(found.opened.notices)) == (fate != "lost", fate == "lost")


def test_a_scifi20_fight_becomes_an_adventure(sit):
    gm = sit(launch="example:boarding")
    gm.press("F4")
    page = page_of(gm)
    assert page.about.text().startswith("SciFi20") and len(page.party.members) == 3
    gm.document.run_line("Cutter is dead")
    drag_spoil(gm, "Hull axe from Cutter", page.party.members[0].accessibleName())
    gm.click("Do it anyway")
    assert "takes Hull axe" in page.journal.text.toPlainText()
    gm.press("Ctrl+K")
    assert gm.window.pages.current is None and gm.window.sheet_dock.isVisible()


@pytest.mark.parametrize("example", ["barrow", "chase"])
def test_random_work_on_the_page_raises_nothing_and_can_be_saved(sit, example, tmp_path):
    gm, random = sit(launch=f"example:{example}"), Random(example)
    gm.will_choose_file("")
    gm.monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([], ""))
    gm.document.run_line("new scene Yard")
    for _ in range(int(os.environ.get("COMBAT_TRACKER_INPUTS", "60"))):
        if gm.window.scene_window:
            gm.window.scene_window.document.run_line("add Imp")
            gm.window.scene_window.close()
        gm.window.adventure.show()
        page = page_of(gm)
        page.scenes.setCurrentRow(random.randrange(page.scenes.count()))
        buttons = gm.buttons(gm.card if gm.document.question and random.random() < 0.8 else page)
        random.choice(list(buttons.values())).click()
        while isinstance(menu := QApplication.activePopupWidget(), QMenu):
            menu.close()
            item = random.choice(menu.actions() or [menu.addSeparator()])
            if submenu := item.menu():
                submenu.popup(menu.pos())
            else:
                item.trigger()
        if popup := QApplication.activePopupWidget():
            popup.close()
        gm.settle()
    save_encounter(tmp_path / "a.adventure", gm.document.controller)
    assert open_encounter(tmp_path / "a.adventure").controller.encounter == gm.document.encounter


def test_the_page_is_rendered_from_the_command_line(tmp_path):
    command = [
        sys.executable,
        "-m",
        "tracker",
        "picture",
        "example:chase",
        tmp_path / "page.png",
        "--view",
        "adventure",
    ]
    subprocess.run(command, check=True, timeout=120)
    picture = QImage(str(tmp_path / "page.png"))
    assert picture.width() == 1366 and picture.pixelColor(200, 600) == theme.colours().window
    assert picture.pixelColor(1200, 650) == theme.colours().card  # The journal.


def test_the_fights_keys_do_nothing_on_the_page(gm):
    before = gm.document.encounter
    choose_scene(gm, 1)
    for key in ("Space", "E", "H"):
        gm.press(key)
    assert gm.document.encounter is before and gm.document.question is None and page_of(gm)


def test_a_note_is_removed_by_pointing(gm):
    journal = page_of(gm).journal
    gm.document.run_line("journal: the guide lies")
    assert "GM only: the guide lies" in journal.text.toPlainText()
    gm.click("Remove a note")
    (note,) = journal.remove.findChildren(QMenu)[-1].actions()
    note.trigger()
    assert "guide" not in journal.text.toPlainText() and not journal.remove.isVisible()


def test_the_party_keeps_its_order_and_a_fight_that_was_fled_is_marked(gm):
    page = page_of(gm)
    order = [each.accessibleName() for each in page.party.members]
    for line in ("start", "go to The cellar"):
        gm.document.run_line(line)
    gm.window.adventure.show()
    assert [each.accessibleName() for each in page.party.members] == order == sorted(order)
    assert ("Broke off", "warning") in page.scenes.badges(0)


def test_the_marks_of_blows_go_when_the_fight_ends(gm):
    gm.click("Back to the scene")
    for line in ("start", '"Ser Alda" takes 6 cr to face', "dice auto", 'all "Bog Corpse" is dead'):
        gm.document.run_line(line)
    assert gm.window.map.view.words
    gm.document.run_line("rest 10 minutes")
    assert not gm.window.map.view.words


def test_foes_who_are_added_to_a_prepared_map_stand_on_it(gm):
    gm.window.adventure.prepare(1)
    second = gm.window.scene_window.document
    assert second.run_line("add 2 Grue")
    cellar = scene_state(gm.document.encounter, 1)
    assert len({each.place.hex for each in cellar.listed()}) == len(cellar.order) == 5
    second.undo()
    assert names(scene_state(gm.document.encounter, 1)) == ["Spider 1", "Spider 2", "Spider 3"]


def test_a_party_that_enters_at_the_left_edge_is_not_under_the_tools(gm):
    for line in ("new scene Hall", "play scene Hall", "map 40 by 20", "add Grue", "place Grue at 36,10"):
        gm.document.run_line(line)
    for line in ("play scene The causeway", "go to Hall"):
        gm.document.run_line(line)
    gm.window.pages.leave()
    gm.settle()
    view = gm.window.map.view
    xs = [view.camera.to_screen(each.middle).x() for each in view.standings]
    assert len(xs) == 5 and gm.window.map._strip.geometry().right() < min(xs) and max(xs) < view.width()


def test_ctrl_p_prints_the_scene_that_is_picked(gm, qtbot, tmp_path):
    choose_scene(gm, 1)
    gm.will_choose_file(path := tmp_path / "scene.pdf")
    gm.press("Ctrl+P")
    qtbot.waitUntil(path.exists, timeout=60_000)
    assert scene_names(gm.document.encounter)[1].encode("utf-16-be") in path.read_bytes()


def test_a_notice_leaves_the_scene_s_buttons_clear(gm):
    gm.document.notify("Printed.")
    page, notices = page_of(gm), gm.window.notices
    assert notices.isVisible()
    assert notices.geometry().right() < page.scene.mapTo(gm.window, page.scene.rect().topLeft()).x()


def test_the_journal_s_last_line_stays_in_view_when_a_card_opens(gm):
    journal = page_of(gm).journal
    for number in range(30):
        journal.entry.setText(f"Note {number}")
        journal.entry.entered.emit()
    page_of(gm).title.click()
    gm.settle()
    assert gm.document.question is not None
    assert journal.text.viewport().rect().contains(journal.text.cursorRect().center())


@pytest.mark.parametrize(
    ("trait", "last"), [("High Pain Threshold", -100), ("Unkillable 1", -200), ("Supernatural Durability", None)]
)
def test_the_printed_boxes_follow_a_creature_s_own_way_to_die(trait, last):
    fight = Table(f"add Troll: HP 20; Traits: {trait}").fight
    (_, _, marks), _ = party_rules(fight).thresholds(fight, 0)
    assert next((at for at, what in marks.items() if what == "dead"), None) == last
    assert ("HT, or die" in marks.values()) == (last == -100)


def test_a_sheet_that_joins_the_party_is_a_pc_in_the_library_too(gm, tmp_path):
    (path := tmp_path / "ida.txt").write_text("Ida: ST 12", encoding="utf-8")
    gm.window.adventure.import_pcs([path])
    own = [entry.record for entry in Library(gm.document.system).entries() if not entry.bundled]
    assert [(each.name, each.player) for each in own] == [("Ida", True)]
