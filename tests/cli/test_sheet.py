import json
from pathlib import Path

BLOCK = """Gate Guard
ST 12; DX 11; IQ 9; HT 12; Per 11; HP 14.
Broadsword (13): 1d+3 cut. Reach 1.
"""


def test_json_has_stated_and_derived_scores(cli):
    Path("guard.txt").write_text(BLOCK, encoding="utf-16")
    (guard,) = json.loads(cli("sheet", "guard.txt", "--json").out)
    scores = {"st": 12, "dx": 11, "iq": 9, "ht": 12, "will": 9, "per": 11, "hp_max": 14, "fp_max": 12, "sm": 0}
    assert guard.items() >= (scores | {"name": "Gate Guard", "basic_speed": 5.75, "basic_move": 5}).items()
    assert [(each["name"], each["level"], each["damage"]) for each in guard["weapons"]] == [
        ("Broadsword", 13, "1d+3 cut")
    ]
    assert guard["warnings"] == []


def test_an_encounters_combatants_are_printed(cli):
    cli("play", "-", "--out", "a.encounter", stdin="add Orc: ST 12\nadd Gone: ST 9\nremove Gone")
    assert [(each["name"], each["st"]) for each in json.loads(cli("sheet", "a.encounter", "--json").out)] == [
        ("Orc", 12)
    ]
    assert "ST 12" in cli("sheet", "a.encounter").out


def test_sheet_loads_no_qt(process):
    status, out, imports = process("sheet", "example:bridge", "--json", options=("-X", "importtime"))
    assert (status, len(json.loads(out))) == (0, 8)
    assert "PySide6" not in imports


def test_weapons_keep_the_files_names_and_an_aura_has_no_level(cli):
    bite = {"usage": "Bite", "calc": {"level": 12, "damage": "1d cr [1d tox]"}}
    traits = [
        {"name": "Natural Attacks", "weapons": [bite]},
        {"name": "Aura", "weapons": [{"calc": {"damage": "1d burn"}}]},
    ]
    file = {"version": 5, "attributes": [{"attr_id": "st", "calc": {"value": 10}}], "traits": traits}
    Path("imp.gcs").write_text(json.dumps(file), encoding="utf-8")
    weapons = json.loads(cli("sheet", "imp.gcs", "--json").out)[0]["weapons"]
    assert [(each["name"], each["called"], each["level"], each["follow_ups"]) for each in weapons] == [
        ("Natural Attacks", "Bite", 12, ["1d tox"]),
        ("Aura", "Aura", None, []),
    ]
