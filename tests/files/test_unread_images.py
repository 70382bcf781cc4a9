"""An adventure opens without the pictures of the scenes that are out of play, and loses none by it."""

import json
from base64 import b64encode
from random import Random

import pytest

from tracker.engine.adventure import scene_state
from tracker.engine.errors import BadInput
from tracker.engine.lines import run_script
from tracker.engine.map_images import set_background
from tracker.files import unread_images
from tracker.files.encounters import new_encounter, open_encounter, save_encounter
from tracker.files.errors import ChangedElsewhere

PICTURES = [b"\x89PNG\r\n\x1a\n" + Random(number).randbytes(30_000 + number) for number in range(3)]


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(unread_images, "DELAY", 3600)
    controller = new_encounter()
    for number, picture in enumerate(PICTURES):
        run_script(controller, f"new scene Room {number}.\nplay scene Room {number}.\nmap 9 by 9")
        controller.do(set_background(picture, 100))
    save_encounter(tmp_path / "a.adventure", controller)
    yield tmp_path / "a.adventure"
    unread_images.finish_reading()


def pictures(opened):
    return [data for number in (1, 2, 3) for data in scene_state(opened.controller.encounter, number).images.values()]


def test_only_the_picture_in_play_is_read_and_the_rest_when_wanted(path, monkeypatch):
    read, usual = [], unread_images.UnreadImages._at
    monkeypatch.setattr(unread_images.UnreadImages, "_at", lambda *given: read.append(usual(*given)) or read[-1])
    opened = open_encounter(path)
    assert read == PICTURES[2:]
    run_script(opened.controller, "play scene Room 0.")
    assert list(opened.controller.encounter.images.values()) == PICTURES[:1]
    assert PICTURES[1] not in read


def test_saving_over_the_file_keeps_every_picture_even_one_that_only_undo_has(path):
    opened = open_encounter(path)
    run_script(opened.controller, "remove scene Room 0.")
    stamp = save_encounter(path, opened.controller, opened.stamp)
    opened.controller.undo()
    save_encounter(path, opened.controller, stamp)
    assert pictures(open_encounter(path)) == PICTURES


def test_the_file_may_be_overwritten_once_the_background_has_read_it(path, monkeypatch):
    monkeypatch.setattr(unread_images, "DELAY", 0.2)
    opened = open_encounter(path)
    for each in unread_images._unfinished.copy():
        each._timer.join()
    path.write_bytes(b"gone")
    assert pictures(opened) == PICTURES


def test_a_change_by_another_program_is_still_noticed(path):
    opened = open_encounter(path)
    path.write_bytes(path.read_bytes().replace(b"Room 1", b"Hall 1"))
    with pytest.raises(ChangedElsewhere):
        save_encounter(path, opened.controller, opened.stamp)


@pytest.mark.parametrize(
    "relaid", [lambda data: data.replace(b"\n", b"\r\n"), lambda data: json.dumps(json.loads(data), indent=1).encode()]
)
def test_a_file_that_is_laid_out_otherwise_is_read_whole(path, relaid):
    path.write_bytes(relaid(path.read_bytes()))
    opened = open_encounter(path)
    assert pictures(opened) == PICTURES
    save_encounter(path, opened.controller, opened.stamp)


@pytest.mark.parametrize("lost", [2, 100, 50_000])
def test_a_file_that_is_cut_short_is_refused(path, lost):
    path.write_bytes(path.read_bytes()[:-lost])
    with pytest.raises(BadInput, match="damaged"):
        open_encounter(path)


def test_a_damaged_picture_costs_only_itself_and_can_be_put_back(path):
    path.write_bytes(path.read_bytes().replace(b64encode(PICTURES[0])[40:60], b"?" * 20))
    opened = open_encounter(path)
    assert pictures(opened) == [b"", *PICTURES[1:]]
    run_script(opened.controller, "play scene Room 0.")
    opened.controller.do(set_background(PICTURES[0], 100))
    assert pictures(opened) == PICTURES
