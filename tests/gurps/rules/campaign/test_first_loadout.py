"""What a character comes in holding, and changing that before a fight."""

import pytest

from tests.table import Table
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.statblock.guesses import by_preference
from tracker.gurps.statblock.reading import read_statblock

ARMS = "Sword (16): 2d+3 cut, Reach 1; Shield (16): DB 1; Longbow ({}): 1d+3 imp, Acc 3, Range 240/320, ST 11†"


@pytest.mark.parametrize(("bow", "first"), [(18, "Longbow"), (17, "Sword"), (14, "Sword")])
def test_a_clearly_better_skill_outweighs_a_shield(bow, first):
    sheet: Sheet = read_statblock(f"Ann: ST 16; DX 14; {ARMS.format(bow)}").sheet
    assert by_preference(sheet)[0] == first


def test_taking_up_another_weapon_before_a_fight_is_free():
    table = Table(f"add Ann: ST 16; {ARMS.format(14)}\nadd Orc: ST 9\nAnn readies Longbow")
    assert (table["Ann"]["held"], table.controller.encounter.round) == (["Longbow"], 0)
    table.play("Ann readies Sword", "Ann readies Shield")
    assert (table["Ann"]["held"], table.controller.encounter.round) == (["Sword", "Shield"], 0)


def test_the_dungeon_preset_has_extra_effort_and_telegraphic_attacks():
    table = Table(f"preset Dungeon crawl\nadd Ann: ST 16; {ARMS.format(14)}\nadd Orc: ST 9")
    table.play("Ann attacks Orc with Sword, telegraphic, mighty")
    assert table.target == 16 + 4
