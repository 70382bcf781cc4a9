"""New, Open, Save, recovery and faults, from the window."""

import struct
import sys
import zlib
from itertools import combinations

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QLineEdit, QMessageBox

from tracker.files.carried_rules import new_fight_with_usual_rules
from tracker.files.encounters import copy_to_play, open_encounter, save_encounter
from tracker.files.error_log import error_log_path
from tracker.files.settings import load_settings, settings_path
from tracker.ui.faults import catch_faults

Answer = QMessageBox.StandardButton


@pytest.fixture
def saved(sit, tmp_path):
    gm = sit("title Crypt\nadd Ann\nadd Bob\nstart")
    gm.will_choose_file(tmp_path / "crypt.encounter")
    gm.press("Ctrl+S")
    return gm


def test_modified_mark_follows_edits_undo_and_saves(saved):
    saved.command("Ann -1 hp")
    assert saved.window.top.mark.text() == "● not saved"
    saved.press("Ctrl+Z")
    assert saved.window.top.mark.text() == "saved"


@pytest.mark.parametrize(
    ("answer", "stays", "hp"), [(Answer.Cancel, True, 10), (Answer.Discard, False, 10), (Answer.Save, False, 9)]
)
def test_gm_is_asked_before_changes_are_lost(saved, sit, answer, stays, hp):
    path = saved.document.path
    saved.command("Ann -1 hp")
    asked = saved.will_answer(answer)
    saved.press("Ctrl+N")
    assert asked == ["“Crypt” has changes that are not saved."]
    assert (saved.document.encounter.title == "Crypt") == stays
    again = sit(launch=str(path))
    assert (again["Ann"]["hp"], again.notices) == (hp, "")


def test_file_menu_starts_a_fight_of_any_system_and_the_key_keeps_the_open_one(sit):
    gm = sit()
    gm.menu("File", "New", "New SciFi20 fight")
    first = gm.document.controller
    assert gm.document.system.key == "scifi20"
    gm.press("Ctrl+N")
    assert gm.document.controller is not first
    assert gm.document.system.key == "scifi20"


def test_recent_examples_and_drops_open_fights(saved):
    path = saved.document.path
    saved.menu("File", "Start page")
    saved.click("Ambush at the bridge", saved.window.start_page)
    assert (saved.document.encounter.title, saved.document.path) == ("Ambush at the bridge", None)
    saved.menu("File", "Recent", "crypt.encounter")
    assert saved.document.encounter.title == "Crypt"
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for where in ("log", "card", "command_bar", "map"):
        saved.window.files.open("example:bridge")
        widget = getattr(saved.window, where)
        saved.drop(data, saved.window.windowHandle(), widget.mapTo(saved.window, widget.rect().center()))
        assert saved.document.path == path, where


def test_unreadable_file_is_named_and_the_open_fight_untouched(saved, tmp_path):
    (tmp_path / "bad.encounter").write_text("{", encoding="utf-8")
    before = saved.document.encounter
    saved.will_choose_file(tmp_path / "bad.encounter")
    saved.press("Ctrl+O")
    assert "bad.encounter" in saved.notices
    assert saved.document.encounter is before


def test_failed_save_says_why_and_offers_save_as(saved, tmp_path):
    saved.command("Ann -1 hp")
    saved.will_choose_file(tmp_path / "gone" / "crypt.encounter")
    saved.press("Ctrl+Shift+S")
    assert "gone" in saved.notices
    assert saved.document.modified
    saved.will_choose_file(tmp_path / "safe.encounter")
    saved.click("Save As")
    assert (saved.document.modified, saved.document.path.name, saved.notices) == (False, "safe.encounter", "")


def test_file_changed_by_another_program_is_overwritten_only_on_request(saved):
    path = saved.document.path
    path.write_bytes(theirs := path.read_bytes().replace(b"Crypt", b"Vault"))
    saved.command("Ann -1 hp")
    saved.press("Ctrl+S")
    assert path.read_bytes() == theirs
    saved.click("Overwrite")
    assert b"Crypt" in path.read_bytes()


def test_crash_is_recovered_with_its_open_question_and_offered_until_it_is_dealt_with(sit):
    gm = sit("add Ann\ndice ask")
    gm.command("Ann -6 hp")
    gm.leave()
    sit(launch=None).leave()
    gm = sit(launch=None)
    gm.click("Recover")
    assert (gm["Ann"]["hp"], gm.purpose, gm.document.modified) == (4, "knockdown", True)
    gm.leave()
    gm = sit(launch=None)
    gm.click("Discard")
    gm.leave()
    assert sit(launch=None).notices == ""


def test_damaged_settings_and_a_missing_file_still_start_the_program(sit, tmp_path):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text("{", encoding="utf-8")
    gm = sit(launch=str(tmp_path / "lost.encounter"))
    assert "settings" in gm.notices
    assert "lost.encounter" in gm.notices


def test_fault_while_opening_or_recovering_still_starts_the_program(sit, monkeypatch):
    monkeypatch.setattr("tracker.files.startup.open_encounter", lambda *_: 1 / 0)
    monkeypatch.setattr("tracker.ui.fight_files.abandoned_fights", lambda *_: [].pop())
    assert sit(launch=None).notices.count("fault") == 2
    log = error_log_path().read_text(encoding="utf-8")
    assert "ZeroDivisionError" in log
    assert "IndexError" in log


@pytest.mark.qt_no_exception_capture
def test_fault_in_a_rule_is_reported_and_logged_and_play_goes_on(saved, monkeypatch):
    async def broken(fight):
        fight.log_public("Half done.")
        raise ZeroDivisionError("a broken rule")

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_faults(saved.window.notices)
    with monkeypatch.context() as patch:
        patch.setattr(saved.document.system.command("end_turn"), "run", broken)
        first = saved.active
        saved.press("Space")
    assert "fault" in saved.notices
    assert "a broken rule" in error_log_path().read_text(encoding="utf-8")
    assert "Half done" not in saved.log
    saved.press("Space")
    assert saved.active != first


def test_a_false_alarm_stops_neither_saving_nor_opening(saved, monkeypatch):
    monkeypatch.setattr(type(saved.document.system), "problems", lambda *_: ["the moon is wrong"])
    saved.document.run_line("title Moonlit")
    saved.press("Ctrl+S")
    saved.settle()
    assert "The fight is saved, but the moon is wrong" in saved.notices
    path = saved.document.path
    saved.press("Ctrl+N")
    assert not saved.window.files.open(str(path))
    saved.window.notices.shown[-1].buttons["Open it anyway"].click()
    assert saved.document.encounter.title == "Moonlit"


def test_a_picture_with_too_many_pixels_is_never_decoded_and_the_fight_still_opens(saved, qtbot):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 2, 0, 0, 0))
    bomb = b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(99))) + chunk(b"IEND")
    fight, path = open_encounter("example:bridge").controller, saved.document.path.with_name("bomb.encounter")
    fight.fight.go_to(fight.encounter.__replace__(images={"bomb": bomb}))
    save_encounter(path, fight)
    assert saved.window.files.open(str(path))
    qtbot.waitUntil(lambda: "30,000 by 30,000 pixels, and the limit is 100,000,000" in saved.notices)


def test_a_new_fight_keeps_the_optional_rules_even_by_way_of_another_system_or_a_launch(sit):
    gm = sit("add Ann")
    gm.command("switch inj.bleeding on")
    gm.will_answer(Answer.Discard)
    gm.press("Ctrl+N")
    assert (gm.document.encounter.order, gm.document.encounter.switches) == ((), {"inj.bleeding"})
    gm.window.files.new("scifi20")
    assert not gm.document.encounter.switches
    gm.window.files.new("gurps")
    assert gm.document.encounter.switches == {"inj.bleeding"}
    assert new_fight_with_usual_rules("gurps", load_settings()[0]).encounter.switches == {"inj.bleeding"}


def test_a_prepared_fight_gains_the_tables_rules_unless_they_clash_with_its_own(make_document, tmp_path):
    now = make_document("add Ann\nAnn is PC\nswitch inj.bleeding on")
    rulebook = now.system.rulebook
    ours, its = next(pair for pair in combinations(rulebook.switches, 2) if rulebook.clash(frozenset(pair)))
    assert now.run_line(f"switch {ours} on")
    save_encounter(path := tmp_path / "den.encounter", make_document(f"add Wolf\nswitch {its} on").controller)
    opened = copy_to_play(now.encounter, path)
    assert opened.controller.encounter.switches == {"inj.bleeding", its}
    assert [notice.partition(": ")[2] for notice in opened.notices] == [
        f"{rulebook.switches[each].label}." for each in ("inj.bleeding", ours)
    ]


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Shift+S", "quit"])
@pytest.mark.parametrize("is_form", [True, False])
def test_what_is_being_typed_into_a_card_is_saved(saved, sit, keys, is_form):
    path = saved.document.path
    if is_form:
        saved.menu("Combatant", "Roll", "Fright Check")
    else:
        saved.command("dice ask")
        saved.command("fright for Ann at -1")
    saved.press("Ctrl+S")
    line = next(each for each in saved.window.card.fields.findChildren(QLineEdit) if each.isVisible())
    line.setFocus()
    line.selectAll()
    saved.type("-5")
    if keys == "quit":
        saved.will_answer(Answer.Save)
        assert saved.window.close()
    else:
        saved.press(keys)
    assert "-5" in [str(field.value) for field in sit(launch=str(path)).document.question.fields]
