"""Every stored format names itself, leaves a newer release's file alone, and migrates an older one."""

import json
from pathlib import Path

import pytest

from tests.files.stored_names import stored_names
from tracker.engine.errors import BadInput
from tracker.files.encounter_format import ENCOUNTER
from tracker.files.encounters import new_encounter
from tracker.files.errors import TooNew
from tracker.files.gurps.own_hazards import HAZARDS, OWN_HAZARDS
from tracker.files.library import Library
from tracker.files.library_format import LIBRARY, Record
from tracker.files.presets import OWN_PRESETS, PRESETS, OwnPreset
from tracker.files.recovery import Recovery, abandoned_fights, recovery_folder
from tracker.files.recovery_folder import RECOVERY
from tracker.files.settings import SETTINGS, Settings, load_settings, save_settings, settings_path
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.rules.hazards.ailments.form import Ailment
from tracker.systems import system_for

GURPS = system_for("gurps")
HOUSE = OwnPreset("House", "gurps", ())


def rewrite(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | changes), encoding="utf-8")
    return path.read_bytes()


def stored_settings():
    save_settings(Settings(folder="Old"))
    return settings_path()


def stored_presets():
    OWN_PRESETS.keep(HOUSE)
    return OWN_PRESETS.path


def stored_hazards():
    OWN_HAZARDS.keep(Ailment("Old"))
    return OWN_HAZARDS.path


def stored_library():
    return Library(GURPS).store([(Record("Old"), Sheet())])[0].path


def stored_recovery():
    recovery = Recovery()
    recovery.record(new_encounter())
    recovery.close()
    return next(recovery_folder().glob("*/state.json"))


def recovered_title():
    (fight,), _ = abandoned_fights()
    fight.leave()
    return fight.title


@pytest.mark.parametrize(
    ("name", "form", "store", "holder", "key", "read"),
    [
        ("settings", SETTINGS, stored_settings, lambda plain: plain, "folder", lambda: load_settings()[0].folder),
        (
            "presets",
            PRESETS,
            stored_presets,
            lambda plain: plain["presets"][0],
            "name",
            lambda: OWN_PRESETS.own()[0].name,
        ),
        (
            "hazards",
            HAZARDS,
            stored_hazards,
            lambda plain: plain["hazards"][0],
            "name",
            lambda: OWN_HAZARDS.own()[0].name,
        ),
        (
            "library",
            LIBRARY,
            stored_library,
            lambda plain: plain["entries"][0][0],
            "name",
            lambda: next(each.record.name for each in Library(GURPS).entries() if not each.bundled),
        ),
        ("recovery", RECOVERY, stored_recovery, lambda plain: plain["fight"]["encounter"], "title", recovered_title),
        ("recovery", ENCOUNTER, stored_recovery, lambda plain: plain["encounter"], "title", recovered_title),
    ],
)
def test_a_file_names_its_format_and_is_migrated(monkeypatch, name, form, store, holder, key, read):
    assert json.loads(store().read_bytes())["format"] == f"combat-tracker-{name}"
    monkeypatch.setitem(form.migrations, form.version, lambda plain: holder(plain).update({key: "New"}))
    monkeypatch.setattr(form, "version", form.version + 1)
    assert read() == "New"


def test_a_newer_releases_settings_are_neither_used_nor_overwritten():
    newer = rewrite(stored_settings(), version=99)
    settings, (notice,) = load_settings()
    save_settings(settings)
    assert (settings, settings_path().read_bytes()) == (Settings(launched=True), newer)
    assert "newer Combat Tracker" in notice


@pytest.mark.parametrize("store", [stored_presets, stored_hazards])
def test_a_newer_releases_list_is_not_added_to(store):
    path = store()
    newer = rewrite(path, version=99)
    with pytest.raises(TooNew):
        store()
    assert path.read_bytes() == newer


def test_an_export_does_not_replace_a_newer_releases_presets(tmp_path):
    OWN_PRESETS.write(path := tmp_path / "house.presets", [HOUSE])
    newer = rewrite(path, version=99)
    with pytest.raises(TooNew):
        OWN_PRESETS.write(path, [HOUSE])
    assert path.read_bytes() == newer


def test_a_library_file_that_a_newer_release_has_since_rewritten_is_neither_changed_nor_removed():
    library = Library(GURPS)
    (entry,) = library.store([(Record("Ann"), Sheet())])
    newer = rewrite(entry.path, version=99)
    with pytest.raises(TooNew):
        library.change(entry, entry.record, Sheet(st=12))
    with pytest.raises(TooNew):
        library.remove([entry])
    assert entry.path.read_bytes() == newer


def test_recovery_data_that_holds_a_newer_fight_is_left():
    path = stored_recovery()
    newer = rewrite(path, fight={"format": "combat-tracker", "version": 99, "encounter": 7})
    assert "newer Combat Tracker" in abandoned_fights()[1][0]
    assert path.read_bytes() == newer


def test_a_library_file_in_another_systems_folder_is_told_as_such():
    rewrite(stored_library(), system="scifi20")
    library = Library(GURPS)
    assert all(each.bundled for each in library.entries())
    assert "for the rule system “scifi20”" in library.notices[0]


def test_an_unknown_key_in_a_list_is_not_dropped_in_silence():
    rewrite(stored_presets(), author="Ann")
    with pytest.raises(BadInput, match=r"author.*set aside"):
        OWN_PRESETS.own()


def test_no_name_or_default_that_files_depend_on_has_changed():
    """If this fails, restore it, or see "Changing a format" in docs/file-format.md."""
    pinned = Path(__file__).with_name("stored_names.txt").read_text(encoding="utf-8").splitlines()
    assert pinned
    assert sorted(set(pinned) - set(stored_names(pinned))) == []
