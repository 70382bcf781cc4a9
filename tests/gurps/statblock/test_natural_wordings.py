"""Armor, skills and damage as a newcomer words them."""

import pytest

from tracker.gurps.statblock.reading import read_statblock

VESTS = ["Vest DR 8 torso", "Vest: DR 8 (torso)", "Vest (DR 8, torso)", "Vest, DR 8, torso", "Vest (torso) DR 8"]
VESTS += ["DR 8 Vest (torso)", "Vest DR 8 on the torso", "DR 8 torso"]


@pytest.mark.parametrize("start", ["Ann: ST 11; ", "Ann\nST 11; DX 12.\n", "Ann\nST 11.\nAxe (12): sw+2 cut.\n"])
@pytest.mark.parametrize("vest", VESTS)
def test_a_vest(start, vest):
    reading = read_statblock(start + vest)
    assert not reading.warnings
    assert [(each.name, each.dr, each.covers) for each in reading.sheet.armor] == [
        ("Vest" * ("Vest" in vest), 8, ("torso",))
    ]


def test_a_skill_relative_to_an_attribute_that_is_stated_later():
    sheet = read_statblock("Ann: Skills: Stealth DX+1, Knife DX-1, Search Per; DX 13; IQ 11").sheet
    assert [(each.level, each.basis) for each in sheet.skills] == [(14, "DX"), (12, "DX"), (11, "Per")]


def test_swing_spelled_out():
    assert str(read_statblock("Ann: Sword swing+1 cutting").sheet.weapons[0].modes[0].damage) == "sw+1 cut"
