"""The long menus are grouped, and lose nothing by it."""

from tracker.resources import table
from tracker.systems import SYSTEMS, system_for
from tracker.ui.menu_order import grouped, path_of


def test_every_label_that_is_given_a_place_exists():
    found = set()
    for key in SYSTEMS:
        for declaration in system_for(key).commands.values():
            parts = [*path_of(declaration).split("/"), declaration.label]
            found |= {("/".join(parts[:at]), parts[at]) for at in range(1, len(parts))}
    placed = {
        (path, label) for path, groups in table("window/menus")["groups"].items() for group in groups for label in group
    }
    assert placed - found == set()
    declared = [each for key in SYSTEMS for each in system_for(key).commands.values()]
    known = {name for each in declared for name in (each.menu, f"{each.menu}: {each.label}")}
    assert {each for moved in table("window/menus")["homes"].values() for each in moved} - known == set()


def test_a_label_without_a_place_comes_last():
    assert grouped("Turn", ["Juggle", "Gear", "Attack"]) == [["Attack"], ["Gear"], ["Juggle"]]
