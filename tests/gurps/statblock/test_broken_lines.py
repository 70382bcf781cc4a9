"""A narrow column may break a line at any space."""

import re

import pytest

from tracker.gurps.statblock.reading import read_statblock

HEAD = "Courier\nST 11; DX 13; "
BODY = (
    "BL 24 lbs.; Basic Speed 6.25; Basic Move 7.\n"
    "Skills: Guns/TL8 (Shotgun) (E) DX+2 [4]-15; Stealth-12 (DX-1) [1].\n"
    "Shotgun-15, 1d+1 pi, Acc 3, 50/125, RoF 2x9, Shots 5+1(3), ST 10†, Bulk -5, Rcl 1"
)


def test_a_break_at_any_space_changes_nothing():
    whole = read_statblock(HEAD + BODY)
    assert (whole.warnings, whole.sheet.st, whole.sheet.dx, len(whole.sheet.weapons)) == ((), 11, 13, 1)
    for space in re.finditer(" ", BODY):
        broken = f"{HEAD}{BODY[: space.start()]}\n{BODY[space.end() :]}"
        assert read_statblock(broken).sheet == whole.sheet, broken


def test_a_cone_may_be_a_sentence_of_its_own():
    (breath,) = read_statblock("Drake\nBreath (14): 3d burning. Cone 5 yards wide and 20 yards long.").sheet.weapons
    assert (breath.modes[0].ranged.cone, breath.modes[0].ranged.maximum) == (5, 20)


@pytest.mark.parametrize("reach", ["C,2,3", "C, 2 - 3"])
def test_a_reach_with_a_gap(reach):
    assert read_statblock(f"Ape: Punch (14): 1d cr, Reach {reach}").sheet.weapons[0].modes[0].reach == (0, 2, 3)


def test_a_quadruped_with_winged_flight_has_wings():
    assert read_statblock("Drake: Traits: Quadruped; Flight (Winged)").sheet.body.name == "Winged Quadruped"


@pytest.mark.parametrize(
    "before",
    [
        "DR 2.\n",
        "DR 2\n",
        "DR 2; ",
        "DR 2.\n\nWeapons:\n",
        "Traits: Fit.\n",
        "Axe (12): 2d cut. Reach 1.\n",
        "Axe (12): 2d cut. Reach 1. ",
        "Axe (12): 2d cut, Reach 1\n",
    ],
)
@pytest.mark.parametrize(
    "name", ["Thrusting Bastard Sword", "Large knife", "Bite or Front Claw", "Auto Pistol, 9mm", "Bite (Sharp Teeth)"]
)
def test_a_break_within_a_weapons_name_changes_nothing(before, name):
    entry = f"{name} (14): 1d cut."
    whole = read_statblock(HEAD + before + entry)
    assert (whole.warnings, whole.sheet.weapons[-1].name) == ((), name)
    breaks = [f"{entry[: space.start()]}\n{entry[space.end() :]}" for space in re.finditer(" ", entry)]
    for broken in (*breaks, entry.replace(name, name.replace(" ", "\n"))):
        assert read_statblock(HEAD + before + broken).sheet == whole.sheet, broken


@pytest.mark.parametrize(
    "before",
    [
        "DR 2.\nMelee Attacks",
        "DR 2.\nFemale",
        "Traits: Fit; Combat Reflexes",
        "Traits:\nFit\nCombat Reflexes",
        "DR 2.\nAxe (12): 2d cut. Reach C",
        "DR 2.\nAxe (12): 2d cut; Unbalanced",
        "DR 2.\nAxe (12): 2d cut. Needs a rest",
        "DR 2.\nNotes: Serves the\nDark Lord",
    ],
)
def test_what_ends_the_line_before_a_weapon_is_not_always_its_name(before):
    assert read_statblock(f"{HEAD}{before}\nKnife (14): 1d cut.").sheet.weapons[-1].name == "Knife"


def test_a_name_that_may_have_been_two_things_is_warned_of():
    (warning,) = read_statblock(f"{HEAD}DR 2.\nLarge\nKnife (14): 1d cut.").warnings
    assert "“Large Knife” is taken as one weapon’s name" in warning


def test_a_code_fence_is_no_name():
    reading = read_statblock("```text\nOrc\nST 12\n```")
    assert (reading.name, reading.sheet.st, reading.warnings) == ("Orc", 12, ())
