import json

import pytest

from tests.table import Table
from tracker.engine.errors import BadInput
from tracker.files.gurps.gear import equip, equipping
from tracker.files.importers.detect import import_data
from tracker.files.library import Library
from tracker.files.library_import import LibraryImport
from tracker.gurps.statblock.reading import read_statblock
from tracker.systems import system_for

ROWS = [
    ("t", "advantage", {"name": "Hard to Kill", "levels": 1}),
    ("s", "skill", {"name": "Eel Wrangling", "difficulty": "dx/h", "specialization": "@Kind@"}),
    ("q", "technique", {"name": "Tail Hold", "default": {"type": "skill", "name": "Wrestling", "modifier": -3}}),
    ("p", "spell", {"name": "Marsh Light", "difficulty": "iq/vh", "casting_cost": "2", "college": ["Bog"]}),
]
MAGE = read_statblock("Mage: DX 12; IQ 14; Traits: Magery 2; Skills: Wrestling-13").sheet


def read(version=5):
    rows = [row | ({"id": letter} if version == 5 else {"type": word}) for letter, word, row in ROWS]
    heading = {"id": "T", "name": "Mine", "children": [*rows, rows[0]]}
    return import_data(json.dumps({"version": version, "rows": [heading]}).encode(), "mine.adq")


@pytest.mark.parametrize("version", [2, 5])
def test_what_a_list_holds_is_given_at_the_level_of_its_first_point(version):
    sheet = MAGE
    for item in read(version).gear:
        sheet = equip(sheet, item)
    assert sheet.listed_level("Hard to Kill") == 1
    assert (sheet.skill("Eel Wrangling").level, sheet.skill("Tail Hold").level) == (12 - 2, 13 - 3 + 1)  # B170, B230
    assert [(each.name, each.level, each.cost) for each in sheet.spells] == [("Marsh Light", 14 + 2 - 3, "2")]


def test_nothing_is_given_twice_nor_a_technique_without_its_skill():
    trait, _, technique, _ = read().gear
    with pytest.raises(BadInput, match="already has Hard to Kill"):
        equip(equip(MAGE, trait), trait)
    with pytest.raises(BadInput, match="technique of Wrestling"):
        equip(MAGE.__replace__(skills=()), technique)


def test_the_library_keeps_them_by_kind():
    intake = LibraryImport(Library(system_for("gurps")))
    intake.take("mine.adq", read())
    assert intake.summary().startswith("Imported 1 trait, 2 skills, 1 spell.")
    library = Library(system_for("gurps"))
    assert list(library.by_name("skill")) == ["Eel Wrangling", "Tail Hold (Wrestling)"]
    assert [each.record.name for each in library.search("bog", "spell")] == ["Marsh Light"]


def test_the_log_says_which_figures_a_given_trait_leaves_to_the_gm():
    table = Table("add Ann")
    (item,) = import_data(b'{"version": 5, "rows": [{"id": "t", "name": "Fewer Hit Points"}]}', "mine.adq").gear
    table.controller.do(equipping(table.combatant("Ann"), [item]))
    assert "added Fewer Hit Points (adjust the attributes by hand)" in table.log


def test_a_hard_space_in_a_specialty_is_a_space():
    rows = [{"id": "s", "name": "Guns", "specialization": "Grenade\N{NO-BREAK SPACE}Launcher"}]
    (item,) = import_data(json.dumps({"version": 5, "rows": rows}).encode(), "mine.skl").gear
    assert item.skill.name == "Guns (Grenade Launcher)"


def test_a_list_of_modifiers_is_refused_by_name():
    with pytest.raises(BadInput, match="Modifiers and notes are not read"):
        import_data(b'{"version": 5, "rows": [{"id": "m1", "name": "Loud"}]}', "mine.adm")
