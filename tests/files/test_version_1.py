"""The files in version_1/ were written by the first release. Never write them again: add a migration."""

import json
import shutil
from pathlib import Path

import pytest

from tracker import ScriptedFight
from tracker.files.gurps.own_hazards import OWN_HAZARDS
from tracker.files.library import Library
from tracker.files.presets import OWN_PRESETS
from tracker.files.recovery import abandoned_fights
from tracker.files.settings import load_settings
from tracker.systems import system_for

FROZEN = Path(__file__).with_name("version_1")
FIGHTS = (
    "gurps",
    "gurps-mid-attack",
    "gurps-random-play-1",
    "gurps-random-play-2",
    "scifi20-people",
    "scifi20-vessels",
    "scifi20-random-play-1",
    "scifi20-random-play-2",
)


@pytest.fixture
def old_home(home):
    shutil.copytree(FROZEN / "home", home)


def opened(name):
    return ScriptedFight.open(FROZEN / f"{name}.encounter")


def figures(fight, name, *keys):
    combatant = next(each for each in fight.state()["combatants"] if each["name"] == name)
    return tuple(combatant[key] for key in keys)


def losses(old, new, place=""):
    """Where the new lacks or alters a value of the old. A migration that moves one says so here."""
    if place.startswith(".log[") and isinstance(old, dict) and "subject" in old:
        old, (_, who, number) = {key: old[key] for key in old if key != "subject"}, old["subject"].split()
        old["event"] = {"kind": "wounded", "who": int(who), "number": int(number)}
    if isinstance(old, dict) and old.get("effect") == "watch" and "tasks" in old:
        used = [task for task in old["tasks"] if task["hand"].startswith("used ")]
        old = old | {"tasks": [task for task in old["tasks"] if task not in used]}
        old |= {"mounts": [task["hand"].removeprefix("used ") for task in used]} if used else {}
    if isinstance(old, dict) and old.get("effect") in ("flames", "smoke"):
        old = old | {"effect": "area", "name": "Fire" if old["effect"] == "flames" else "Smoke"}
        old |= {"damage": {"dice": old.pop("dice"), "kind": "burn"}} if "dice" in old else {}
    if isinstance(old, dict) and old.get("effect") == "inhaled":
        old = old | {"effect": "exposure", "name": "Smoke"}
    if place.endswith("turn.marks"):
        old = [mark for mark in old if mark not in ("began in fire", "singed")] or None
    if isinstance(old, dict) and "sheet" in old:
        marks, effects = (old.get("status", {}).get(key, {}) for key in ("turn", "effects"))
        if "began in fire" in marks.get("marks", ()):
            old["status"]["effects"] = [*effects, {"effect": "exposure", "name": "Fire", "seconds": 1}]
        for heavy in (each for each in old.get("status", {}).get("effects", ()) if each["effect"] == "heavy"):
            old["sheet"]["fp"] = was = heavy.pop("was")
            heavy["fp"] = (was or old["sheet"].get("ht", 10)) - heavy.pop("now")
    if isinstance(old, dict) and isinstance(new, dict):
        return [each for key in old for each in losses(old[key], new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and (len(old) == len(new) or ".parts[" in place):
        return [each for at, value in enumerate(old) for each in losses(value, new[at], f"{place}[{at}]")]
    return [] if old == new or place == ".version" else [place]


@pytest.mark.parametrize("name", FIGHTS)
def test_a_fight_opens_without_a_notice_and_saves_all_that_it_held(name, tmp_path):
    fight, again = opened(name), tmp_path / "again.encounter"
    fight.save(again)
    assert fight.notices == []
    assert losses(json.loads((FROZEN / f"{name}.encounter").read_bytes()), json.loads(again.read_bytes())) == []


def test_passing_changes_come_out_of_the_sheet_and_go_on_working(tmp_path):
    """Written as release 1 stored a painkiller, a hangover, shed mail, two wounds, Extra Power and high gravity."""
    file, path = json.loads((FROZEN / "gurps.encounter").read_bytes()), tmp_path / "changed.encounter"
    orc = next(each for each in file["encounter"]["combatants"] if each["name"] == "Orc")
    lazy, tough, unfit, numb = ({"name": name} for name in ("Laziness", "High Pain Threshold", "Unfit", "Numb"))
    traits = [{"name": "Hard to Kill", "level": 6}, lazy, unfit, numb]
    orc["sheet"] = {"ht": 12, "fp": 9, "speed": 4.5, "traits": traits, "armor": [{"dr": 1}]}
    orc["status"] = {
        "effects": [
            {"effect": "borrowed trait", "trait": lazy},
            {"effect": "borrowed trait", "trait": tough, "lost": True},
            {"effect": "shed", "name": "mail", "pounds": 0, "armor": {"dr": 4}},
            {"effect": "impairment", "name": "Hurt", "traits": [unfit], "fp": 1, "speed": 1},
            {"effect": "impairment", "name": "Numb", "traits": [numb], "duration": "for good"},
            {"effect": "raised power", "trait": "Hard to Kill", "levels": 2},
            {"effect": "heavy", "was": 11, "now": 9},
        ]
    }
    path.write_text(json.dumps(file), encoding="utf-8")
    fight = ScriptedFight.open(path)
    assert figures(fight, "Orc", "fp", "move") == (9, 4)
    fight.save(path)
    saved = next(each for each in json.loads(path.read_bytes())["encounter"]["combatants"] if each["name"] == "Orc")
    traits = [{"name": "Hard to Kill", "level": 4}, numb, tough]
    assert saved["sheet"] == {"ht": 12, "fp": 12, "speed": 5.5, "traits": traits, "armor": [{"dr": 4}, {"dr": 1}]}
    assert saved["status"]["effects"][5]["trait"] == {"name": "Hard to Kill", "level": 6}


def test_a_gurps_fight_stands_as_it_was_left():
    fight = opened("gurps")
    assert (fight.state()["round"], fight.state()["active"]) == (1, "Orc")
    assert figures(fight, "Orc", "hp", "shock") == (8, -4)  # 6 cut, less DR 2, times 1.5, off 14 HP.
    assert figures(fight, "João", "fp") == (9,)
    assert figures(fight, "Lookout", "conditions") == (["stunned"],)


def test_an_attack_carries_on_from_its_open_dodge():
    fight = opened("gurps-mid-attack")
    fight.play("roll dodge 12\nroll damage 6")
    assert figures(fight, "Orc", "hp") == (8,)


def test_scifi20_fights_stand_as_they_were_left():
    assert figures(opened("scifi20-people"), "Cutter", "stamina", "initiative") == (30 - 5, 16)
    assert figures(opened("scifi20-vessels"), "Magpie", "si", "speed") == (120 - 12, 2)


def test_the_library(old_home):
    gurps, scifi20 = (Library(system_for(key)) for key in ("gurps", "scifi20"))
    own = {each.record.name: each for library in (gurps, scifi20) for each in library.entries() if not each.bundled}
    assert (gurps.notices, scifi20.notices) == ([], [])
    assert own.keys() == {"João", "Axe", "Winged", "Brannock", "Patience"}
    assert (own["João"].content.skill("Broadsword").level, own["João"].record.portrait[1:4]) == (14, b"PNG")
    assert own["Axe"].content.weapon.modes[0].damage.kind == "cut"
    assert len(own["Winged"].content.of_kind("wing")) == 2
    assert (own["Brannock"].content.stamina, own["Patience"].content.tons) == (42, 400)


def test_the_presets_the_hazards_and_the_settings(old_home):
    (preset,), (hazard,), (settings, notices) = OWN_PRESETS.own(), OWN_HAZARDS.own(), load_settings()
    assert (preset.name, preset.switches) == ("Gritty", ("inj.bleeding", "basic.shield-damage"))
    assert set(preset.switches) <= system_for("gurps").rulebook.switches.keys()
    assert OWN_PRESETS.read(FROZEN / "home" / "data" / "own.presets") == [preset]
    assert (hazard.name, hazard.resistance, hazard.failure) == ("Marsh fever", "HT-2", "1d tox")
    assert (settings.theme, settings.text_size, notices) == ("light", 15, [])


def test_the_recovery_data(old_home):
    (fight,), notices = abandoned_fights()
    fight.leave()
    controller = fight.opened.controller
    assert (fight.title, controller.question.purpose, notices) == ("The toll house", "dodge", [])
    assert [str(entry) for entry in controller.log] == opened("gurps-mid-attack").log
    assert controller.encounter.images[controller.encounter[0].portrait][1:4] == b"PNG"
