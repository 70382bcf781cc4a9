"""Whatever is done to an input, the outcome is a result or a BadInput. COMBAT_TRACKER_MUTATIONS sets how often."""

import json
import os
import shutil
from contextlib import suppress
from random import Random

import pytest

from tracker.engine.answerers import nobody
from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.errors import BadInput
from tracker.engine.journal import journal
from tracker.engine.lines import run_line, run_script
from tracker.files.encounter_format import decode_encounter, encode_encounter
from tracker.files.encounters import new_encounter, open_encounter
from tracker.files.importers.uvtt import read_uvtt
from tracker.files.library import Library
from tracker.files.presets import OWN_PRESETS, OwnPreset
from tracker.files.recovery import Recovery, abandoned_fights, recovery_folder
from tracker.files.settings import Settings, load_settings, save_settings, settings_path
from tracker.files.snapshot import Snapshot
from tracker.files.text import decode_text

SEEDS = range(int(os.environ.get("COMBAT_TRACKER_MUTATIONS", "300")))
SPLINTERS = [*(bytes([byte]) for byte in b'"{}[](),:;-+.09dx# \n\0\xff'), b"9" * 30, b"1e999", b"null", "²٣“".encode()]
ODD_VALUES = [None, True, -1, 0, 9, 99, 10**6, 10**30, 0.5, -1e300, "", "x", [], {}, [0], [[]]]
SCRIPT = b"""map 12 by 10
add Orc: ST 12; DX 11; HT 12; HP 14; DR 2; Traits: High Pain Threshold
add "Ser Alda": ST 13; DX 13
place Orc at 2,3 facing SE
Orc takes 12(2) cut to left arm
roll knockdown 3 4 4
Orc -3 fp
undo
roll 2d+1
roll 7
duplicate Orc x 2
end turn
"""


def mutated(data, random):
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(data))
        end = start + random.choice((0, 1, 1, 3, 20))
        data = data[:start] + random.choice((b"", data[start:end] * 2, *random.sample(SPLINTERS, 3))) + data[end:]
    return data[: random.randint(0, len(data))] if random.random() < 0.1 else data


def places(plain):
    for key in plain if isinstance(plain, dict) else range(len(plain)) if isinstance(plain, list) else ():
        yield plain, key
        yield from places(plain[key])


def with_an_odd_value(data, random):
    plain = json.loads(data)
    holder, key = random.choice(list(places(plain)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD_VALUES)
    return json.dumps(plain).encode()


@pytest.fixture(scope="module")
def saved():
    controller = open_encounter("example:bridge").controller
    run_script(controller, "add Zed: HP 14\nZed takes 9 cut to left arm")
    return encode_encounter(Snapshot.of(controller))


def test_a_truncated_encounter_is_always_refused(saved):
    for size in range(0, len(saved) - 1, len(saved) // 200):
        with pytest.raises(BadInput, match=r"^cut cannot be opened"):
            decode_encounter(saved[:size], "cut")


@pytest.mark.parametrize("damage", [mutated, with_an_odd_value])
def test_a_mutated_encounter_is_refused_or_can_be_shown_played_and_saved(saved, damage):
    opened = 0
    for seed in SEEDS:
        try:
            controller, _ = decode_encounter(damage(saved, Random(seed)), "odd").reopened(nobody)
        except BadInput as refusal:
            assert str(refusal).startswith("odd cannot be opened: ")
            continue
        opened += 1
        for who in controller.encounter.order:
            assert controller.system.row(controller.fight, who)
        for line in ("skip", "end turn"):
            with suppress(BadInput):
                run_line(controller, line)
        assert decode_encounter(encode_encounter(Snapshot.of(controller)), "again").encounter == controller.encounter
    assert 0 < opened < len(SEEDS)


def test_a_mutated_script_is_refused_by_line_or_leaves_a_fight_that_reopens():
    run_script(new_encounter(), SCRIPT.decode())
    for seed in SEEDS:
        controller = new_encounter()
        try:
            run_script(controller, decode_text(mutated(SCRIPT, Random(seed))), "odd")
        except BadInput as refusal:
            assert str(refusal).startswith("odd, line ")
        assert decode_encounter(encode_encounter(Snapshot.of(controller)), "again").encounter == controller.encounter


@pytest.mark.parametrize("text", ["3d", "2d+1", "6d×3", "1d20-2", "9999999d"])
def test_mutated_dice_are_refused_or_within_the_limits(text):
    for seed in SEEDS:
        try:
            dice = Dice.parse(decode_text(mutated(text.encode(), Random(seed))))
        except BadInput as refusal:
            assert "dice" in str(refusal)
        else:
            assert 0 <= dice.count <= MAX_DICE
            assert dice.lowest <= dice.total(dice.roll(Random(seed))) <= dice.highest


def damaged_versions(data):
    """Cut short at many places, garbled, and with values of the wrong kind."""
    yield from (data[:size] for size in range(0, len(data), len(data) // 30 + 1))
    for seed in SEEDS[: len(SEEDS) // 3]:
        yield mutated(data, Random(seed))
        yield with_an_odd_value(data, Random(seed))


def test_damaged_settings_give_settings_and_at_most_one_notice():
    save_settings(Settings(True, "light", 15, recent=["a.encounter"], geometry=b"size", panels={"card.odds": False}))
    notices = []
    for data in damaged_versions(settings_path().read_bytes()):
        settings_path().write_bytes(data)
        settings, told = load_settings()
        assert settings.theme in ("light", "dark", "system") and 0 <= settings.text_size <= 72
        notices.append(len(told))
    assert set(notices) == {0, 1}


def test_damaged_presets_are_read_or_refused_by_name(tmp_path):
    path, read = tmp_path / "house.presets", []
    OWN_PRESETS.write(path, [OwnPreset("House", "gurps", ("one", "two"))])
    for data in damaged_versions(path.read_bytes()):
        path.write_bytes(data)
        try:
            read += OWN_PRESETS.read(path)
        except BadInput as refusal:
            assert "house.presets" in str(refusal)
    assert read and all(preset.name.strip() for preset in read)


def test_a_damaged_universal_vtt_map_has_walls_on_the_map_or_is_refused_by_name(tmp_path):
    line, path, walls = [{"x": 1, "y": 1}, {"x": 4.5, "y": 2}], tmp_path / "keep.dd2vtt", []
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 64}
    whole = {"resolution": resolution, "line_of_sight": [line], "portals": [{"bounds": line, "closed": True}]}
    for data in damaged_versions(json.dumps(whole | {"image": "iVBORw0KGgo="}).encode()):
        path.write_bytes(data)
        try:
            walls += read_uvtt(path).walls
        except BadInput as refusal:
            assert "keep.dd2vtt" in str(refusal)
    assert walls and all(-1 < number < 10**6 for wall in walls for number in (*wall.start, *wall.end))


def test_a_damaged_library_file_is_set_aside_or_its_entries_can_join_a_fight():
    example = open_encounter("example:bridge").controller
    path, added, told = Library(example.system).keep(example.encounter, 1).entry.path, 0, 0
    for data in damaged_versions(path.read_bytes()):
        path.write_bytes(data)
        library, controller = Library(example.system), new_encounter()
        for entry in (each for each in library.entries() if not each.bundled):
            with suppress(BadInput):
                controller.do(library.adding(entry, 1))
                added += bool(controller.system.row(controller.fight, 0))
        told += len(library.notices)
        assert decode_encounter(encode_encounter(Snapshot.of(controller)), "again").encounter == controller.encounter
    assert added and told


@pytest.mark.parametrize("name", ["state.json", "log.jsonl", "bulk-1.json"])
def test_damaged_recovery_data_is_offered_as_a_playable_fight_or_with_a_notice(wounded, name):
    recovery = Recovery()
    recovery.record(wounded)
    recovery.close()
    (folder,) = (each for each in recovery_folder().iterdir() if each.is_dir())
    whole = {path: path.read_bytes() for path in folder.iterdir()}
    for data in damaged_versions(whole[folder / name]):
        shutil.rmtree(recovery_folder())
        folder.mkdir(parents=True)
        for path, content in (whole | {folder / name: data}).items():
            path.write_bytes(content)
        fights, notices = abandoned_fights()
        assert len(fights) + len(notices) == 1
        for fight in fights:
            controller = fight.opened.controller
            fight.leave()
            assert all(controller.system.row(controller.fight, who) for who in controller.encounter.order)


@pytest.mark.parametrize("damage", [mutated, with_an_odd_value])
def test_a_mutated_adventure_is_refused_or_each_scene_can_be_played(damage):
    controller = new_encounter()
    run_script(controller, "add Ann\nAnn is a PC\nnew scene Hall\ngo to Hall\nmap 6 by 6\nadd Orc\nplace Orc at 4,4")
    run_script(controller, "party enters at 1,1\ntreasure: 4 gold (1 lb)\nstart\nAnn -2 hp\ngo to Untitled fight")
    whole, opened = encode_encounter(Snapshot.of(controller)), 0
    for seed in SEEDS:
        try:
            controller, _ = decode_encounter(damage(whole, Random(seed)), "odd").reopened(nobody)
        except BadInput as refusal:
            assert str(refusal).startswith("odd cannot be opened: ")
            continue
        opened += 1
        for line in ("go to Hall", "spoils gold to Ann", "patch up", "choose ok", "cancel", "reset scene"):
            with suppress(BadInput):
                run_line(controller, line)
        assert all(line.text for each in (True, False) for line in journal(controller.fight, "second", each))
        assert decode_encounter(encode_encounter(Snapshot.of(controller)), "again").encounter == controller.encounter
    assert 0 < opened < len(SEEDS)
