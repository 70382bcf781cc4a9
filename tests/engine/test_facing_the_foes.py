import pytest

from tests.table import Table

NORTH, SOUTH = 0, 3


def early():
    """Ann is put down as a drop does it, and only then the orc, due south of her."""
    table = Table("map 12 by 12\nadd Ann: Speed 9\nAnn is a PC\nadd Orc: Speed 3\nplace Ann at 4,2")
    return table.play("face Ann toward the foes", "place Orc at 4,8", "face Orc toward the foes")


def facings(table):
    return tuple(table.combatant(name).place.facing for name in ("Ann", "Orc"))


def test_one_placed_before_any_foe_turns_when_the_fight_starts():
    table = early()
    assert facings(table) == (NORTH, NORTH)
    assert facings(table.play("start")) == (SOUTH, NORTH)
    assert facings(table.play("undo")) == (NORTH, NORTH)


@pytest.mark.parametrize("line", ["face Ann NE", "place Ann at 4,3 facing NE"])
def test_a_facing_that_the_gm_chose_stands(line):
    assert facings(early().play(line, "start")) == (1, NORTH)


@pytest.mark.parametrize("line", ["hide Orc", "wall from -1,5.25 to 13,5.25"])
def test_a_pc_does_not_turn_toward_a_foe_that_she_cannot_see(line):
    assert facings(early().play(line, "start")) == (NORTH, NORTH)


@pytest.mark.parametrize("foe", ["", "add Ann\nAnn is a PC\nplace Ann at 10,2"])
def test_a_long_body_is_turned_as_little_as_keeps_it_out_of_a_wall(foe):
    """Facing north its tail would reach row 14, and facing north-east only row 12."""
    table = Table(f"map 20 by 20\nwall from -1,12.75 to 21,12.75\nadd Worm: Length 5\nplace Worm at 10,10\n{foe}")
    assert table.play("face Worm toward the foes").combatant("Worm").place.facing in (1, 5)
