from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.board.hexes import Hex

LEFT = Qt.MouseButton.LeftButton
ORCS = {"Grub": "9,6", "Snik": "9,5", "Torg": "10,6", "Ugg": "10,7", "Vrak": "9,8", "Zog": "11,6"}
SPELLS = "Fog-15, Explosive Fireball-15, Mass Sleep-15 (time 1 sec), Force Wall-15"
CAVE = "\n".join(
    [
        "map 20 by 14",
        f"add Mage: DX 12; FP 30; Speed 7; Traits: Magery 3; Skills: Innate Attack (Projectile)-16; Spells: {SPELLS}",
        "Mage is a PC",
        "Mage joins side Allies",
        "place Mage at 4,6 facing SE",
        *(f"add {name}: ST 30; HP 60\nplace {name} at {hex} facing NW" for name, hex in ORCS.items()),
        "turn Mage",
    ]
)


def field(gm, key):
    return next(each.value for each in gm.document.question.fields if each.key == key)


def editor(gm, key):
    return next(each for each in gm.window.card.fields.editors.values() if each.field.key == key)


def test_the_radius_is_dragged_with_the_cost_and_the_caught_shown_on_the_way(sit):
    gm = sit(CAVE)
    gm.command("Mage casts Mass Sleep")
    view, seen = gm.window.map.view, []
    QTest.mousePress(view, LEFT, pos=gm.on_map(Hex.at(9, 6)))
    for row in (7, 8):
        QTest.mouseMove(view, gm.on_map(Hex.at(9, row)))
        gm.settle()
        seen.append((gm.document.question.markings[0].label, "Vrak" in gm.document.question.notes[0]))
    QTest.mouseRelease(view, LEFT, pos=gm.on_map(Hex.at(9, 8)))
    assert seen == [("Mass Sleep, radius 2: 5 energy", False), ("Mass Sleep, radius 3: 8 energy", True)]
    assert (field(gm, "hex"), str(gm.combatant("Grub").place.hex)) == ("9,6", "9,6")


def test_a_wall_is_dragged_from_end_to_end(sit):
    gm = sit(CAVE)
    gm.command("Mage casts Force Wall")
    view = gm.window.map.view
    QTest.mousePress(view, LEFT, pos=gm.on_map(Hex.at(5, 4)))
    QTest.mouseMove(view, gm.on_map(Hex.at(5, 7)))
    QTest.mouseRelease(view, LEFT, pos=gm.on_map(Hex.at(5, 7)))
    assert [str(hex) for hex in gm.document.question.markings[0].hexes] == ["5,4", "5,5", "5,6", "5,7"]


def test_the_centre_moves_with_the_arrow_keys(sit):
    gm = sit(CAVE)
    gm.command("Mage casts Fog")
    editor(gm, "hex").setFocus()
    gm.press("Right", "Right", "Up")
    assert field(gm, "hex") == "6,5"


def test_an_explosive_fireball_among_six_takes_eight_inputs(sit):
    """An input is a key, a click, a drag, a pick from a list, or a number put in its box."""
    gm = sit(CAVE)

    def pick_the_spell():
        picker = QApplication.activePopupWidget()
        QTest.keyClicks(picker.search, "expl")
        QTest.keyClick(picker, Qt.Key.Key_Return)

    def give_the_energy():
        editor(gm, "cost").setFocus()
        editor(gm, "cost").spin.selectAll()
        gm.enter("6")

    inputs = [
        lambda: gm.click("Spells"),
        pick_the_spell,
        give_the_energy,
        lambda: gm.enter("10"),
        lambda: gm.command("turn Mage"),
        lambda: gm.drag_token("Mage", Hex.at(9, 6)),
        lambda: gm.enter("8"),
        lambda: gm.enter("14"),
    ]
    gm.load_dice(*[5, 5, 5] * 6)  # The dodge and every dive fail.
    for each in inputs:
        each()
        gm.settle()
    assert (len(inputs), gm.purpose) == (8, None)
    assert [60 - gm[name]["hp"] for name in ORCS] == [14, 4, 4, 4, 2, 2]


def test_a_spells_settings_are_in_the_same_places_whatever_the_spell(sit):
    gm, places = sit(CAVE.replace("Fog-15", "Fog-15, Haste-15")), {}
    for spell in ("Explosive Fireball", "Haste", "Fog", "Force Wall", "Mass Sleep"):
        gm.command(f"Mage casts {spell}")
        for key in {"spell", "target", "cost", "source", "radius", "hex"} & {*gm.card.fields.editors}:
            places.setdefault(key, set()).add(gm.card.fields.editors[key].geometry().getRect())
        gm.document.cancel()
    assert {key: len(each) for key, each in places.items()} == dict.fromkeys(
        ("spell", "target", "cost", "source", "radius", "hex"), 1
    )
