import pytest

from tests.table import Table
from tracker.engine.log_events import Wounded

BLEEDING = "add Al: Stamina 10; Lifeblood 10\nadd Bo\nadd Cy\nCy joins side Reds\nAl -11 lifeblood"
SHIPS = """add Kite: ship; SI 100; Drive 2; Plant 2; Computer 1; Laser 2d8, usp 1
add Hawk: ship; SI 100; Drive 2; Plant 2; Computer 1; Laser 2d8, usp 1
add Al
Al crews Kite as pilot
Hawk joins side Reds"""


def fates(table, name):
    return table.system.tactics.fates(table.fight, table.id(name))


@pytest.mark.parametrize(
    ("then", "fate"),
    [
        ("", "dying"),
        ("Bo is unconscious", "dead"),
        ("Bo flees", "dead"),
        ("Bo is unconscious\nAl is stable", "dying"),
    ],
)
def test_the_dying_count_as_dead_if_nobody_is_left_to_stop_the_bleeding(then, fate):
    assert fates(Table(f"{BLEEDING}\n{then}", "scifi20"), "Al") == [fate]


@pytest.mark.parametrize(
    ("then", "fate"),
    [
        ("", None),
        ("edit Kite: Drive 0", None),
        ("Kite is hit in the plant x 9", "adrift"),
        ("Kite -100 si", "disabled"),
        ("Kite -200 si", "destroyed"),
        ("Kite is surrendered", "surrendered"),
        ("Kite flees", "fled"),
    ],
)
def test_a_ship_has_a_fate_exactly_when_it_is_counted_out(then, fate):
    table = Table(f"{SHIPS}\n{then}", "scifi20")
    assert fates(table, "Kite") == [fate] * bool(fate)
    assert table.system.tactics.is_fighting(table.fight, table.id("Kite")) == (fate is None)


def test_a_ship_that_coasts_off_the_plot_with_no_drive_is_adrift_and_nobody_aboard_has_fled():
    plot = "plot in space\nplace Kite at 14,3 facing 1\nspeed of Kite 9\nedit Kite: Drive 0"
    table = Table(f"{SHIPS}\n{plot}\ninitiative Kite 20\ninitiative Hawk 1\nstart", "scifi20")
    assert (table.combatant("Kite").presence, fates(table, "Kite"), fates(table, "Al")) == ("fled", ["adrift"], [])


def test_a_truck_that_is_driven_away_has_fled():
    script = "add Mule: vehicle; SI 60; Top speed 99; Crew none\nadd Al\nAl crews Mule as driver\nspeed of Mule 50"
    assert fates(Table(f"{script}\nMule flees", "scifi20"), "Mule") == ["fled"]


def test_bleeding_is_named_as_a_cause():
    table = Table(f"{BLEEDING}\nAl is unconscious\ninitiative Al, Bo, Cy 5\nstart\nnext\nnext", "scifi20")
    wound = [each.event for each in table.fight.log if isinstance(each.event, Wounded)][-1]
    assert (wound.source, wound.injury) == ("Bleeding while dying", 1)
