"""A trait and a buff that exist only as rows: no Python knows their names."""

import re
from pathlib import Path

import pytest

from tests.table import Table
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.views.sheet.pages import traits_page

TRAIT = """
[[trait]]
name = "Duelist's Eye"
page = "X1"
also = ["Eye of the Duelist"]
features = [{ kind = "roll", to = "melee", bonus_per_level = 1 }, { kind = "score", to = "parry", bonus = 1 }]
"""
BUFF = """
[[effect]]
name = "Troll Brew"
page = "X2"
lasts = 2
features = [{ kind = "dr", bonus = 3 }, { kind = "grant", trait = "High Pain Threshold" }]
"""
FIGHT = """
add Al: DX 12; Traits: Duelist's Eye 2; Sword (12): 2d cut, Reach 1
add Bo: DX 11; HP 20; Sword (12): 2d cut, Reach 1
start
"""


@pytest.fixture
def table(add_rows):
    add_rows(traits=TRAIT, effects=BUFF)
    return Table(FIGHT)


def reopened(table, tmp_path):
    save_encounter(tmp_path / "fight.encounter", table.controller)
    table.controller = open_encounter(tmp_path / "fight.encounter").controller
    return table


def test_a_bonus_trait_changes_the_roll_and_explains_itself(table, tmp_path):
    table = reopened(table, tmp_path).play("Al attacks Bo")
    assert table.target == 12 + 2
    assert "Duelist's Eye +2 (X1)" in str(table.question.target)
    table.play("roll 15", "next", "Bo attacks Al", "roll 10")
    assert table.options["parry"] == 3 + 12 // 2 + 1


def test_the_sheet_says_what_the_trait_does(table):
    heading, line = list(traits_page(table.fight, table.id("Al")))[:2]
    assert (heading.text, line.text) == ("Automated", "Duelist's Eye 2")
    assert line.detail == "+2 to melee attacks. +1 to Parry."


def test_another_spelling_finds_the_same_row(table):
    assert table.play("edit Bo: Traits: Eye of the Duelist", "next", "Bo attacks Al").target == 12 + 1


def test_a_timed_buff_works_shows_is_saved_and_ends_on_time(table, tmp_path):
    table = reopened(table.play("effect Troll Brew on Bo"), tmp_path)
    (badge,) = table.system.row(table.fight, table.id("Bo")).badges
    assert (badge.text, badge.tip) == ("Troll Brew", "+3 to DR. Includes High Pain Threshold; 2 s left")
    table.play("Bo takes 7 cr")
    assert (table["Bo"]["hp"], table["Bo"]["shock"]) == (20 - (7 - 3), 0)
    table.play(*["next"] * 4, "Bo takes 4 cr")
    assert "Troll Brew" not in table.badges("Bo")
    assert (table["Bo"]["hp"], table["Bo"]["shock"]) == (16 - 4, -2)


def test_a_corrected_row_reaches_a_saved_sheet(table, add_rows, tmp_path):
    add_rows(traits=TRAIT.replace("bonus_per_level = 1", "bonus_per_level = 2"))
    assert reopened(table, tmp_path).play("Al attacks Bo").target == 12 + 2 * 2


def test_the_worked_examples_of_the_architecture_page(add_rows):
    page = (Path(__file__).parents[3] / "docs" / "architecture.md").read_text(encoding="utf-8")
    trait, spell = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    add_rows(traits=trait, spells=spell)
    table = Table("add Al: DX 12; Traits: Goat-Footed 2; Spells: Fleet Foot-12\nstart")
    assert list(traits_page(table.fight, 0))[1].detail == "+4 to knockback and footing."
    table.play("Al casts Fleet Foot on Al, energy 4", "choose cast", "roll 9")
    assert table["Al"]["move"] == 5 + 2
