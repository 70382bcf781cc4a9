"""The example `crypt`, as it is shipped."""

import pytest

from tests.table import Table
from tracker.engine.answerers import by_default
from tracker.resources import resource


@pytest.fixture
def table():
    return Table(resource("examples", "crypt.txt").read_text(encoding="utf-8")).play("dice ask")


def test_the_healer_mends_two_hp_for_each_point_of_energy(table):
    table.play("Isaude -4 hp", "turn to Anselm", "Anselm casts Major Healing on Isaude, energy 2", "choose cast")
    table.play("roll spell 10")
    assert (table["Isaude"]["hp"], table["Anselm"]["fp"]) == (9, 13 - (2 - 1))


def test_a_potion_takes_two_readies_and_heals(table):
    table.play("Maud -5 hp", "Maud uses Minor Healing Potion", "next", "turn to Maud")
    assert table.play("Maud uses Minor Healing Potion", "roll 4")["Maud"]["hp"] == 14 - 5 + 4


def test_the_wizard_can_read_her_scroll(table):
    table.play("turn to Isaude", "Isaude uses Scroll of Great Haste on Maud")
    assert "Great Haste" in table.question.title


def test_a_mace_does_double_to_bones_and_a_zombie_falls_at_minus_its_hp(table):
    assert table.play("Skeleton 1 takes 4 cr")["Skeleton 1"]["hp"] == 11 - (4 - 2) * 2
    assert "dead" in table.play("Zombie 1 takes 16 burn")["Zombie 1"]["conditions"]


def test_automatic_turns_bring_the_sides_to_blows(table):
    table.controller.answerer = by_default
    for _ in range(40):
        table.play(f'play turn for "{table.active}"')
    assert any(each.status.injury for each in table.fight.encounter.combatants)
