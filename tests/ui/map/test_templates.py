import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.board.hexes import Hex

ORCS = {"Grub": "9,5", "Snik": "10,4", "Torg": "8,7", "Ugg": "11,7", "Vrak": "13,5"}
YARD = "\n".join(
    [
        "map 20 by 14",
        "wall from 12.5,2 to 12.5,8",
        "add Ann: DX 12; Skills: Throwing-14; Grenade (14): 3d cr ex [1d], Range 35, thrown, impact",
        "Ann joins side Allies",
        "place Ann at 1,6 facing NE",
        *(f"add {name}: ST 30; HP 60\nplace {name} at {hex} facing SW" for name, hex in ORCS.items()),
        "Ann arms the grenade",
        "turn Ann",
    ]
)


def click_map(gm, column, row):
    QTest.mouseClick(gm.window.map.view, Qt.MouseButton.LeftButton, pos=gm.on_map(Hex.at(column, row)))
    gm.settle()


def colour_at(gm, column, row):
    return gm.window.map.view.grab().toImage().pixel(gm.on_map(Hex.at(column, row)))


@pytest.mark.rule("area.explosion", "area.fragments", "wpn.grenade")
def test_one_grenade_among_six_is_resolved_in_one_flow_and_undone_in_one_step(sit):
    gm = sit(YARD)
    before, near, beyond = gm.document.encounter, colour_at(gm, 11, 3), colour_at(gm, 14, 6)
    gm.click("Attack")
    click_map(gm, 10, 6)
    catches, shelter = gm.document.question.notes[-2:]
    assert [name for name in ORCS if name in catches] == ["Grub", "Snik", "Torg", "Ugg"]
    assert shelter == "Behind a wall: Vrak."
    assert (colour_at(gm, 11, 3) != near, colour_at(gm, 14, 6)) == (True, beyond)

    # The throw hits; four dives fail; four blasts of 18; fragments miss all four.
    gm.load_dice(3, 3, 3, *[5, 5, 5] * 4, *[6, 6, 6] * 4, *[6, 6, 5] * 4)
    gm.press("Return")
    assert gm.purpose is None
    assert [gm[name]["hp"] for name in ("Ann", *ORCS)] == [10, 54, 57, 57, 57, 60]

    gm.press("Ctrl+Z")
    assert gm.document.encounter == before


def test_the_gm_places_a_cone_with_two_clicks(sit):
    gm = sit(YARD)
    gm.menu("Fight", "Areas", "Place a cone")
    click_map(gm, 9, 9)
    click_map(gm, 9, 8)
    assert "Grub" in gm.document.question.notes[0]
    click_map(gm, 1, 6)
    assert gm.document.question.notes[0].startswith("Catches Ann")
