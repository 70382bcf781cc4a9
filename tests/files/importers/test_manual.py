"""The examples of docs/importing.md."""

import re
from pathlib import Path

import pytest

from tracker.files.importers.detect import import_text
from tracker.gurps.statblock.reading import read_statblock

MANUAL = (Path(__file__).parents[3] / "docs" / "importing.md").read_text(encoding="utf-8")
PARTS, WORDS = (re.findall(r"`([^`]+)`", MANUAL.split(head)[1].split("\n\n")[0]) for head in ("| Part |", "| For |"))


@pytest.mark.parametrize("block", re.findall(r"```\n(.*?)```", MANUAL, re.S))
def test_each_whole_example_imports(block):
    (orc,) = import_text(block).characters
    assert (orc.name, orc.sheet.hp, orc.sheet.weapons[0].name, orc.warnings) == ("Orc", 14, "Axe", ())


@pytest.mark.parametrize("part", PARTS)
def test_each_part_is_understood(part):
    reading = read_statblock(f"Orc: {part}")
    assert reading.warnings == ()
    assert reading.sheet != read_statblock("Orc").sheet


@pytest.mark.parametrize("word", [word for word in WORDS if word not in ("foot", "mouth", "body")])
def test_each_word_after_a_weapon_is_understood(word):
    assert read_statblock(f"Axe (12): 2d cut, {word}").warnings == ()
