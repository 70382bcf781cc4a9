"""A newer sheet against the GM's edits, in both rule systems."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.table import Table
from tracker.engine.commands import Command
from tracker.engine.errors import BadInput
from tracker.engine.merging import merge
from tracker.files.encounters import open_encounter, save_encounter
from tracker.files.importers.detect import import_text
from tracker.files.recovery import Recovery, abandoned_fights
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Gear, Sheet, Skill, Trait

ANN = "Ann: ST 10; DX 12; IQ 10; Skills: Stealth-12 (DX); Axe (12): 1d+2 cut"
KAY = "Kay: Str 10; Dex 12; Stamina 10; BAB 1; Pistol 1d10, range 15, ammo 12"


def renew(table, text):
    (character,) = import_text(text, table.system.key).characters
    table.controller.do(Command("renew_sheet", {"who": 0, "sheet": character.sheet}))
    return table.fight[0].sheet


def log(table):
    return [entry.text for entry in table.controller.log]


def test_edits_and_added_gear_stay_and_the_log_tells_changes_from_clashes():
    table = Table(f"add {ANN}").play("edit Ann: IQ 13; HT 12", "rewrite gear entry 0 of Ann: Rope", "Ann -3 hp")
    sheet = renew(table, ANN.replace("IQ 10", "IQ 11; Will 14"))
    assert (sheet.iq, sheet.ht, sheet.will, [each.name for each in sheet.gear]) == (13, 12, 14, ["Rope"])
    assert table["Ann"]["hp"] == 7
    assert log(table)[-4:] == [
        "Changed. Will: not stated → 14.",
        "Kept. HT: yours is 12, the file’s is 10.",
        "Kept. Gear: Rope: yours is Rope, the file’s is none.",
        "Clash, and yours stands. IQ: yours is 13, the file’s is 11.",
    ]
    assert table.play("drop edit of Ann: IQ").fight[0].sheet.iq == 11
    table.controller.undo()
    table.controller.undo()
    assert table.fight[0].sheet.will is None


def test_what_the_last_file_changed_is_not_taken_for_an_edit():
    table = Table(f"add {ANN}").play("edit Ann: HT 12")
    renew(table, ANN.replace("IQ 10", "IQ 11"))
    sheet = renew(table, ANN.replace("IQ 10", "IQ 12").replace("Skills: Stealth-12 (DX); ", ""))
    assert (sheet.iq, sheet.ht, sheet.skills) == (12, 12, ())


def test_new_skills_and_weapons_follow_an_edited_attribute_there_and_back():
    """Swing is 1d at ST 10 and 1d+2 at ST 12 (B16)."""
    table = Table(f"add {ANN}").play("edit Ann: ST 12; DX 13")
    sheet = renew(table, ANN.replace("Stealth-12 (DX)", "Stealth-14 (DX), Climbing-11 (DX)") + "; Mace (12): 1d+3 cr")
    assert [each.level for each in sheet.skills] == [15, 12]
    assert [str(each.modes[0].damage) for each in sheet.weapons] == ["1d+4 cut", "1d+5 cr"]
    sheet = table.play("drop edit of Ann: ST", "drop edit of Ann: DX").fight[0].sheet
    assert [each.level for each in sheet.skills] == [14, 11]
    assert [str(each.modes[0].damage) for each in sheet.weapons] == ["1d+2 cut", "1d+3 cr"]


def test_an_added_weapon_stays_in_hand_and_a_removed_one_stays_away():
    table = Table(f"add {ANN}").play(
        "rewrite weapons entry 1 of Ann", "rewrite weapons entry 0 of Ann: Club (11): 1d cr"
    )
    assert [(each.name, each.held) for each in renew(table, ANN).weapons] == [("Club", "main")]


def test_a_passing_trait_runs_on_and_is_no_edit():
    table = Table("add Ann: Traits: Fit").play("Ann suffers Painkiller injected", "roll 12")
    assert renew(table, "Ann: ST 11; Traits: Fit").traits == (Trait("Fit"),)
    assert "High Pain Threshold" in [source.row.name for _, source in table.fight.features(0).changes("shock")]
    assert log(table)[-1] == "Changed. ST: 10 → 11."


def test_scifi20_keeps_edits_and_gear():
    table = Table(f"add {KAY}", "scifi20").play("edit Kay: Dex 15; Str 14", "equip Kay with Knife 1d4")
    sheet = renew(table, KAY.replace("Dex 12", "Dex 13").replace("BAB 1", "BAB 2").replace("1d10", "1d12"))
    assert (sheet.strength, sheet.dexterity, sheet.bab) == (14, 15, 2)
    assert [(each.name, each.dice.sides) for each in sheet.weapons] == [("Pistol", 12), ("Knife", 4)]
    assert log(table)[-1] == "Clash, and yours stands. Dexterity: yours is 15, the file’s is 13."
    assert table.play("drop edit of Kay: Dexterity").fight[0].sheet.dexterity == 13
    with pytest.raises(BadInput, match="another kind of sheet"):
        renew(table, "Kay: ship; SI 100; Beam laser 2d8, usp 2")


@pytest.mark.parametrize("way", ["save", "crash", "next fight"])
def test_edits_are_still_known_after(way, tmp_path):
    table = Table(f"add {ANN}").play("Ann is PC", "edit Ann: HT 12")
    if way == "save":
        save_encounter(tmp_path / "a.encounter", table.controller)
        table.controller = open_encounter(tmp_path / "a.encounter").controller
    elif way == "crash":
        (recovery := Recovery()).record(table.controller)
        recovery.close()
        (fight,), _ = abandoned_fights()
        fight.leave()
        table.controller = fight.opened.controller
    else:
        table.play("new scene Den", "go to Den")
    sheet = renew(table, ANN.replace("IQ 10", "IQ 11"))
    assert (sheet.iq, sheet.ht) == (11, 12)


def test_a_fighter_from_release_1_loses_no_gear(tmp_path):
    table, path = Table(f"add {ANN}; Club (11): 1d cr"), Path(tmp_path, "old.encounter")
    save_encounter(path, table.controller)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"version": 1}), encoding="utf-8")
    table.controller = open_encounter(path).controller
    sheet = renew(table, ANN.replace("IQ 10", "IQ 11"))
    assert (sheet.iq, [each.name for each in sheet.weapons]) == (11, ["Axe", "Club"])


def test_namesakes_are_paired_by_what_they_say():
    fear, dark = Trait("Phobia", details=("Fire",)), Trait("Phobia", details=("Dark",))
    merged = merge(Sheet(traits=(fear, dark)), Sheet(traits=(dark,)), Sheet(traits=(dark, fear, Trait("Fit"))))
    assert merged.sheet.traits == (dark, Trait("Fit"))


def random_sheet(random):
    def some(make):
        return tuple(make(random.choice("abc"), random.randint(1, 2)) for _ in range(random.randint(0, 3)))

    armor = some(lambda name, dr: Armor(dr, against={name: 0}))
    return Sheet(st=random.randint(9, 10), skills=some(Skill), gear=some(Gear), armor=armor)


@pytest.mark.parametrize("seed", range(40))
def test_one_side_alone_gets_its_way(seed):
    def contents(sheet):
        return sheet.st, *(sorted(map(repr, part)) for part in (sheet.skills, sheet.gear, sheet.armor))

    original, other = random_sheet(random := Random(seed)), random_sheet(random)
    assert contents(merge(original, original, other).sheet) == contents(other)
    assert contents(merge(original, other, original).sheet) == contents(other)
    assert not merge(original, other, original).of_kind("clash")
