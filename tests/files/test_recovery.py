import threading
from pathlib import Path

import pytest

from tracker.engine.commands import Command
from tracker.engine.lines import run_line
from tracker.files.encounters import save_encounter
from tracker.files.error_log import error_log_path
from tracker.files.recovery import Recovery, abandoned_fights, recovery_folder
from tracker.files.recovery_folder import RecoveryFolder
from tracker.files.snapshot import Snapshot


@pytest.fixture
def recovery():
    recovery = Recovery()
    yield recovery
    recovery.close()


def standing(controller):
    return controller.encounter, controller.log, controller.question and controller.question.purpose


def crash(recovery, controller, stamp=None):
    recovery.record(controller, stamp)
    recovery.close()


def only_folder():
    (folder,) = [path for path in recovery_folder().iterdir() if path.is_dir()]
    return folder


def test_an_unnamed_fight_comes_back_with_its_open_question(recovery, wounded):
    crash(recovery, wounded)
    (found,), notices = abandoned_fights()
    assert (found.title, found.path, notices) == ("Ford at Ærøskøbing", None, [])
    assert standing(recovery.adopt(found).controller) == standing(wounded)


def test_a_named_fight_remembers_its_file(recovery, fight, path):
    stamp = save_encounter(path, fight)
    crash(recovery, fight, stamp)
    (found,), _ = abandoned_fights()
    assert found.path == path.resolve()
    assert recovery.adopt(found).stamp == stamp


@pytest.mark.parametrize("inputs", range(1, 10))
def test_the_log_is_right_across_undo(recovery, fight, inputs):
    lines = ["Orc -1 hp", "undo", "Orc -2 fp", "Orc takes 12 cut", "roll 14", "back", "roll 5", "undo", "redo"]
    for line in lines[:inputs]:
        run_line(fight, line)
        recovery.record(fight)
    recovery.close()
    (found,), _ = abandoned_fights()
    assert standing(recovery.adopt(found).controller) == standing(fight)


def test_the_log_is_appended_and_an_image_written_once(recovery, fight, picture):
    fight.do(Command("set_portrait", {"who": (0,), "image": picture}))
    recovery.record(fight)
    recovery.flush()
    (image,) = only_folder().glob("*.image")
    written, log = image.stat(), (only_folder() / "log.jsonl").read_bytes()
    run_line(fight, "Orc -1 hp")
    crash(recovery, fight)
    assert (image.stat().st_ino, image.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    longer = (only_folder() / "log.jsonl").read_bytes()
    assert longer.startswith(log)
    assert b"joins" not in longer[len(log) :]
    assert (only_folder() / "state.json").stat().st_size < len(picture)
    assert recovery.adopt(abandoned_fights()[0][0]).controller.encounter == fight.encounter


def test_sheets_are_written_again_only_when_one_changes(recovery, fight):
    def files_after(line):
        run_line(fight, line)
        recovery.record(fight)
        recovery.flush()
        return [path.name for path in only_folder().glob("bulk-*")]

    assert files_after("Orc -1 hp") == files_after("Orc -2 hp") == ["bulk-1.json"]
    assert files_after("add Troll: ST 20") == ["bulk-2.json"]
    recovery.close()
    assert recovery.adopt(abandoned_fights()[0][0]).controller.encounter == fight.encounter


def test_an_input_waits_for_the_one_before_it_but_not_for_its_own_write(recovery, fight, monkeypatch):
    gate, written = threading.Event(), []
    monkeypatch.setattr(RecoveryFolder, "write", lambda *_: written.append(gate.wait(10)))
    recovery.record(fight)
    assert written == []
    threading.Timer(0.05, gate.set).start()
    recovery.record(fight)
    assert written[:1] == [True]


def test_two_running_copies_leave_each_other_alone(recovery, fight):
    other = Recovery()
    recovery.record(fight)
    run_line(fight, "title Other")
    other.record(fight)
    assert recovery.flush() and other.flush()
    assert abandoned_fights() == ([], [])
    recovery.discard()
    other.close()
    (found,), _ = abandoned_fights()
    assert found.title == "Other"
    assert abandoned_fights() == ([], [])
    found.leave()


def test_data_stays_until_it_is_discarded(recovery, fight):
    crash(recovery, fight)
    abandoned_fights()[0][0].leave()
    recovery.adopt(abandoned_fights()[0][0])
    recovery.close()
    (found,), _ = abandoned_fights()
    found.discard()
    assert list(recovery_folder().iterdir()) == []


def test_a_torn_last_line_of_the_log_does_no_harm(recovery, fight):
    crash(recovery, fight)
    with (only_folder() / "log.jsonl").open("ab") as file:
        file.write(b'[0,[{"text":"torn')
    assert recovery.adopt(abandoned_fights()[0][0]).controller.log == fight.log


@pytest.mark.parametrize("name", ["state.json", "log.jsonl", "bulk-1.json"])
def test_damaged_data_is_set_aside_with_one_notice(recovery, fight, name):
    crash(recovery, fight)
    (only_folder() / name).write_bytes(b'{"for')
    found, (notice,) = abandoned_fights()
    assert found == []
    assert f"set aside as {only_folder().name}" in notice
    assert abandoned_fights() == ([], [])


def test_a_newer_releases_data_is_left_for_it(recovery, fight):
    crash(recovery, fight)
    state = only_folder() / "state.json"
    state.write_bytes(state.read_bytes().replace(b'"version":1', b'"version":9'))
    assert "newer Combat Tracker" in abandoned_fights()[1][0]
    assert state.exists()


def test_failing_to_record_is_told_once_and_mends_itself(recovery, fight, home):
    home.touch()
    notices = [recovery.record(fight) for _ in range(4)]
    assert [bool(notice) for notice in notices] == [False, True, False, False]
    assert not recovery.flush()
    home.unlink()
    crash(recovery, fight)
    assert recovery.adopt(abandoned_fights()[0][0]).controller.encounter == fight.encounter


def test_a_fight_that_fails_a_check_for_sense_is_still_recovered(recovery, fight):
    fight.fight.update(0, lambda orc: orc.__replace__(sheet=orc.sheet.__replace__(st=10**9)))
    recovery.record(fight)
    recovery.close()
    (found,), notices = abandoned_fights()
    found.leave()
    assert (found.opened.controller.encounter[0].sheet.st, notices) == (10**9, [])


def test_half_a_surrogate_pair_does_not_stop_the_recording_of_a_mapped_fight(recovery, fight):
    run_line(fight, "map 4 by 4")
    fight.fight.go_to(fight.encounter.__replace__(title="Ford \ud83d"))
    recovery.record(fight)
    assert recovery.flush()


def refuse_to(monkeypatch, method, name):
    usual = getattr(Path, method)

    def refusing(path, *arguments, **options):
        if name in path.name:
            raise PermissionError
        return usual(path, *arguments, **options)

    monkeypatch.setattr(Path, method, refusing)


def test_data_that_is_in_use_is_offered_at_the_next_launch(recovery, fight, monkeypatch):
    crash(recovery, fight)
    with monkeypatch.context() as patch:
        refuse_to(patch, "open", "bulk-")
        found, (notice,) = abandoned_fights()
    assert (found, "no permission" in notice) == ([], True)
    assert recovery.adopt(abandoned_fights()[0][0]).controller.encounter == fight.encounter


def test_a_fault_in_one_fight_does_not_hide_the_other(recovery, fight, monkeypatch):
    crash(recovery, fight)
    run_line(fight, "title Other")
    crash(recovery, fight)
    usual = Snapshot.reopened
    monkeypatch.setattr(Snapshot, "reopened", lambda s, a: 1 / 0 if s.encounter.title == "Other" else usual(s, a))
    (found,), (notice,) = abandoned_fights()
    found.discard()
    assert (found.title, str(only_folder()) in notice) == ("Ford at Ærøskøbing", True)
    assert "ZeroDivisionError" in error_log_path().read_text(encoding="utf-8")


def test_sheets_that_were_cleared_away_are_written_again(recovery, fight):
    recovery.record(fight)
    recovery.flush()
    (only_folder() / "bulk-1.json").unlink()
    crash(recovery, fight)
    assert recovery.adopt(abandoned_fights()[0][0]).controller.encounter == fight.encounter


def test_an_old_file_that_cannot_be_removed_is_no_failure(recovery, fight, monkeypatch):
    refuse_to(monkeypatch, "unlink", "bulk-")
    recovery.record(fight)
    assert recovery.flush()


def test_a_failed_write_after_a_sheet_changed_leaves_the_input_before(recovery, fight, monkeypatch):
    recovery.record(fight)
    recovery.flush()
    before = fight.encounter
    run_line(fight, "edit Orc: ST 15")
    with monkeypatch.context() as patch:
        refuse_to(patch, "replace", "state.json")
        crash(recovery, fight)
    assert recovery.adopt(abandoned_fights()[0][0]).controller.encounter == before
