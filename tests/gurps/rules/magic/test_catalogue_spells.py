"""Spells that have a row. The figures are worked by hand from the rows and from B16, B379."""

import pytest

from tests.table import Table
from tracker import ScriptedFight
from tracker.files.encounters import open_encounter
from tracker.gurps.views.sheet.pages import spells_page

PARTY = """add Mage: Speed 7; FP 20; Spells: Armor-15, Blur-14 (time 1 sec), Might-14{own}
add Ann: ST 11; Speed 6; Broadsword (12): sw+1 cut
add Orc: Club (12): 1d cr
Mage, Ann join side Heroes
start"""


def cast(line, own=""):
    return Table(PARTY.format(own=own)).play(f"Mage casts {line}", "choose cast", "roll spell 10")


@pytest.mark.parametrize(("energy", "dr"), [(2, 1), (6, 3), (7, 3), (10, 5), (14, 5)])
def test_armor_gives_a_point_of_dr_for_two_of_energy_before_the_discount(energy, dr):
    table = cast(f"Armor on Ann, energy {energy}")
    assert table["Mage"]["fp"] == 20 - (min(energy, 10) - 1)
    assert table.play("Ann takes 5 cr")["Ann"]["hp"] == 11 - (5 - dr)
    assert f"Ann: Armor, +{dr} to DR." in table.log


def test_blur_makes_its_subject_harder_to_hit():
    table = cast("Blur, energy 3").play("turn Orc")
    assert table.play("Orc attacks Mage").target == 12 - 3
    assert table.play("cancel", "Orc attacks Ann").target == 12


def test_might_raises_st_and_so_damage():
    """ST 11 swings for 1d+1, and ST 14 for 2d."""
    table = cast("Might on Ann, energy 6").play("turn Ann", "Ann attacks Orc", "roll 10", "choose none")
    assert table.question.title.startswith("2d+1 cut")


def test_the_card_and_the_sheet_say_what_it_does():
    table = Table(PARTY.format(own="")).play("Mage casts Armor on Ann, energy 6")
    assert table.question.notes == (
        "Pays 5 FP.",
        "+3 to DR.",
        "2 energy a level, up to 10. Takes 1 second, lasts 1 minute, 2 to keep up.",
    )
    (line,) = [each for each in spells_page(table.fight, table.id("Mage")) if each.text == "Blur"]
    assert "−1 a level to attacks against them." in line.detail


def test_too_little_energy_is_not_cast():
    table = Table(PARTY.format(own="")).play("Mage casts Armor, energy 1", "choose cast")
    assert table.question.notes == ("Armor takes at least 2 points of energy.",)


def test_a_failed_casting_gives_nothing():
    table = Table(PARTY.format(own="")).play("Mage casts Blur on Ann, energy 3", "choose cast", "roll spell 16")
    assert "Blur" not in table.badges("Ann")


def test_a_typed_effect_takes_the_place_of_the_row():
    table = cast("Armor on Ann, energy 6, effect +1 move").play("Ann takes 5 cr")
    assert (table["Ann"]["hp"], table["Ann"]["move"]) == (6, 7)


def test_it_lasts_a_minute_and_is_kept_up_for_half_the_energy():
    table = cast("Armor on Ann, energy 6").play("pass 59 seconds")
    assert (table.question, "Armor" in table.badges("Ann")) == (None, True)
    before = table["Mage"]["fp"]
    assert table.play("pass 1 second", "choose keep")["Mage"]["fp"] == before - (3 - 1)
    assert table.play("Ann takes 4 cr")["Ann"]["hp"] == 10
    assert "Armor" not in table.play("pass 60 seconds", "choose end").badges("Ann")


def test_the_sheets_own_duration_and_upkeep_win():
    table = cast("Might on Ann, energy 4", " (duration 10 sec, upkeep 1)")
    assert table.play("pass 10 seconds").question.options[0].detail == "1 FP"


def test_ending_the_spell_ends_its_effect():
    assert cast("Armor on Ann, energy 6").play("Mage ends spell Armor", "Ann takes 4 cr")["Ann"]["hp"] == 7


def test_a_second_casters_spell_outlasts_the_first():
    table = cast("Armor on Ann, energy 6").play("add Witch: Spells: Armor-12", "turn Witch")
    table.play("Witch casts Armor on Ann, energy 2", "choose cast", "roll spell 10", "Witch ends spell Armor")
    assert table.play("Ann takes 4 cr")["Ann"]["hp"] == 10


def test_undo_takes_it_back():
    table = cast("Armor on Ann, energy 6").play("undo")
    assert (table["Mage"]["fp"], "Armor" in table.badges("Ann")) == (20, False)


@pytest.mark.parametrize(
    ("spell", "script", "expected"),
    [
        ("Armor on Ann, energy 6", "Ann takes 5 cr", "HP 11 to 9"),
        ("Blur on Ann, energy 3", "turn Orc\nOrc attacks Ann\nroll 10", "10 against 9, failure"),
        ("Might on Ann, energy 6", "Ann rolls ST\nroll 13", "13 against 14, success"),
    ],
)
def test_it_is_saved(tmp_path, spell, script, expected):
    fight = ScriptedFight.new()
    fight.play(f"{PARTY.format(own='')}\nMage casts {spell}\nchoose cast\nroll spell 10")
    fight.save(tmp_path / "spell.encounter")
    table = Table()
    table.controller = open_encounter(str(tmp_path / "spell.encounter")).controller
    assert expected in table.play(script).log
