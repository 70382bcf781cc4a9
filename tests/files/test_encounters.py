import base64
import json
from functools import reduce
from operator import getitem

import pytest

from tracker.engine.commands import Command
from tracker.engine.errors import BadInput
from tracker.engine.lines import run_script
from tracker.files import encounter_format
from tracker.files.encounters import is_encounter, open_encounter, save_encounter
from tracker.files.errors import TooNew
from tracker.files.examples import example_names

ORC = ("encounter", "combatants", 0)


def edit(path, place, value):
    plain = json.loads(path.read_bytes())
    reduce(getitem, place[:-1], plain)[place[-1]] = value
    path.write_text(json.dumps(plain, indent=1), encoding="utf-8")


def test_a_fight_reopens_as_it_was_saved(fight, path):
    save_encounter(path, fight)
    opened = open_encounter(path)
    assert (opened.controller.encounter, opened.controller.log, opened.notices) == (fight.encounter, fight.log, [])
    assert path.read_bytes().startswith(b'{"format":"combat-tracker",\n"version":2,\n"system":"gurps",')


def test_a_save_in_mid_action_carries_on_the_same_way(wounded, path):
    run_script(wounded, "rename Zoë to Ada")
    save_encounter(path, wounded)
    reopened, notices, _ = open_encounter(path)
    assert (reopened.question.purpose, notices) == ("knockdown", [])
    for controller in (wounded, reopened):
        run_script(controller, "roll knockdown 14")
    assert "stunned" in reopened.system.report(reopened.fight, 0)["conditions"]
    assert (reopened.encounter, reopened.log) == (wounded.encounter, wounded.log)


def test_an_action_that_replays_differently_leaves_the_draft_standing(wounded, path):
    save_encounter(path, wounded)
    edit(path, ("action", "tape", 0, "command", "name"), "no_longer_a_command")
    reopened, (notice,), _ = open_encounter(path)
    assert "that action has ended there" in notice
    assert (reopened.encounter, reopened.log, reopened.question) == (wounded.encounter, wounded.log, None)


def test_an_image_is_stored_once_even_in_mid_action(fight, path, picture):
    fight.do(Command("set_portrait", {"who": (0,), "image": picture}))
    run_script(fight, "Orc takes 12 cut")
    for image in (picture + b"replaced", picture):
        fight.do(Command("set_portrait", {"who": (1,), "image": image}))
    save_encounter(path, fight)
    assert path.read_bytes().count(base64.b64encode(picture[:300])) == 2
    reopened, notices, _ = open_encounter(path)
    assert (reopened.encounter, reopened.question.purpose, notices) == (fight.encounter, "knockdown", [])


def test_equal_fights_give_equal_bytes(fight, path):
    hexes = [(q, r) for q in range(8) for r in range(5)]
    saved = set()
    for order in (hexes, hexes[::-1]):
        board = fight.encounter.board.__replace__(revealed=frozenset(order))
        fight.fight.go_to(fight.encounter.__replace__(board=board))
        save_encounter(path, fight)
        saved.add(path.read_bytes())
    assert len(saved) == 1


def test_half_a_surrogate_pair_does_not_stop_a_save(fight, path):
    fight.fight.go_to(fight.encounter.__replace__(title="Ford \ud83d"))
    save_encounter(path, fight)
    assert open_encounter(path).controller.encounter.title == "Ford ?"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_that_an_editor_saved_again_still_opens(fight, path, encoding):
    save_encounter(path, fight)
    text = json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert open_encounter(path).controller.encounter == fight.encounter


@pytest.mark.parametrize("name", example_names())
def test_every_example_opens_and_survives_a_save(name, path):
    example = open_encounter(f"example:{name}").controller
    assert example.encounter.combatants
    save_encounter(path, example)
    assert open_encounter(path).controller.encounter == example.encounter


def test_an_example_opens_without_its_set_up_in_the_log_or_the_history():
    example = open_encounter("example:bridge").controller
    assert (example.log[0].tone, example.can_undo) == ("heading", False)


@pytest.mark.parametrize("name", ["example:nowhere", "example:../bestiary"])
def test_an_unknown_example_lists_the_known(name):
    with pytest.raises(BadInput, match="example:bridge"):
        open_encounter(name)


def test_an_encounter_is_known_by_its_content(fight, tmp_path):
    save_encounter(tmp_path / "ford.json", fight)
    (tmp_path / "other.json").write_text('{"format": 0.3}', encoding="utf-8")
    assert [is_encounter(tmp_path / name) for name in ("ford.json", "other.json", "gone")] == [True, False, False]


def test_a_newer_file_is_refused_as_such_and_never_overwritten(fight, path):
    newer = b'{"novelty": [], "format": "combat-tracker", "version": 99, "encounter": 7}'
    path.write_bytes(newer)
    with pytest.raises(TooNew, match="newer Combat Tracker"):
        open_encounter(path)
    with pytest.raises(TooNew, match="not overwritten"):
        save_encounter(path, fight)
    assert path.read_bytes() == newer


def test_an_older_file_goes_through_each_migration(fight, path, monkeypatch):
    save_encounter(path, fight)
    monkeypatch.setattr(encounter_format.ENCOUNTER, "version", 4)
    monkeypatch.setitem(encounter_format.ENCOUNTER.migrations, 2, lambda plain: plain["encounter"].update(clock=5))
    monkeypatch.setitem(encounter_format.ENCOUNTER.migrations, 3, lambda plain: plain.update(log=[]))
    opened = open_encounter(path).controller
    assert (opened.encounter.clock, opened.log) == (5, [])


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("format",), "other", "not a Combat Tracker encounter"),
        (("version",), "1", "damaged at version"),
        (("version",), 0, "no release wrote file version 0"),
        (("system",), "chess", "no rule system “chess”"),
        (("extra",), 1, "unknown part “extra”"),
        ((*ORC, "sheet", "st"), "strong", "damaged at encounter.combatants[0].sheet.st"),
        ((*ORC, "id"), 1, "Orc has the id 1 instead of 0"),
        ((*ORC, "place", "facing"), 9, "Orc has a facing of 9"),
        ((*ORC, "place", "hex"), [40, 0], "off the map"),
        ((*ORC, "carrier"), 0, "Orc is their own carrier"),
        ((*ORC, "carrier"), -1, "carried by combatant -1"),
        ((*ORC, "portrait"), "abc", "portrait of Orc is missing"),
        ((*ORC, "sheet", "st"), 10**7, "Orc: sheet.st is past the limit"),
        ((*ORC, "sheet", "speed"), 1e300, "Orc: sheet.speed is past the limit"),
        (
            (*ORC, "sheet", "weapons"),
            [{"name": "Axe", "modes": [{"damage": {"dice": {"count": 9999999}}}]}],
            "past the limit of 1000 dice",
        ),
        (("encounter", "order"), [0, 1, 7], "combatant 7, who does not exist"),
        (("encounter", "order"), [0, 1, 1], "names someone twice"),
        (("encounter", "order"), [1], "Orc is missing from the turn order"),
        (("encounter", "active"), 5, "turn of combatant 5"),
        (("encounter", "round"), -1, "round is out of range"),
        (("encounter", "switches"), ["moon"], "no switch “moon”"),
        (("encounter", "images"), {"abc": ""}, "image abc is missing"),
        (("encounter", "board"), None, "there is no map"),
        (("encounter", "board", "columns"), 100_000, "1 to 1000 hexes"),
        (("encounter", "board", "facings"), 5, "5 facings"),
        (("encounter", "board", "scale"), 0, "scale is not above 0"),
        (("encounter", "board", "revealed"), [[10**9, 0]], "far outside"),
        (("encounter", "board", "walls"), [{"start": [0, 0], "end": [1e200, 0]}], "walls[0].end[0] is past the limit"),
        (("encounter", "board", "background"), {"image": "a", "pixels_per_hex": 5}, "picture is missing"),
        (("action", "log_length"), 999, "begins outside the log"),
        (("action", "before", "active"), 5, "before the action in progress"),
        (("action", "tape", 0, "command", "arguments", "x"), json.loads("[" * 60 + "]" * 60), "50 levels"),
    ],
)
def test_nonsense_is_refused_with_its_cause(wounded, path, place, value, cause):
    save_encounter(path, wounded)
    edit(path, place, value)
    with pytest.raises(BadInput) as refusal:
        open_encounter(path)
    assert str(refusal.value).startswith(f"{path} cannot be opened: ")
    assert cause in str(refusal.value)


@pytest.mark.parametrize("count", [5001, 20_000])
def test_too_many_combatants_are_refused(fight, path, count):
    save_encounter(path, fight)
    edit(path, ORC[:2], json.loads(path.read_bytes())["encounter"]["combatants"][:1] * count)
    with pytest.raises(BadInput, match="the limit is 5,000"):
        open_encounter(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a Combat Tracker"),
        (b'{"a":' + b"[" * 10**5, "nested"),
        (b'{"a', "damaged"),
    ],
    ids=["empty", "image", "nested", "truncated"],
)
def test_other_bytes_are_refused_with_their_cause(path, data, cause):
    path.write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        open_encounter(path)


def test_what_could_not_be_opened_for_its_size_is_not_saved_either(fight, path, monkeypatch):
    save_encounter(path, fight)
    monkeypatch.setitem(encounter_format.PART_LIMITS, "encounter", 10)
    for attempt in (lambda: open_encounter(path), lambda: save_encounter(path, fight)):
        with pytest.raises(BadInput, match="its encounter is larger than the limit"):
            attempt()
