"""The map answers every question about a place."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from tests.ui.prompts.test_turn_card import DECK, HALL, click_hex
from tests.ui.seat import LEFT
from tracker.board.hexes import Hex

GUNNER = "add Gus: Speed 1; SMG (14): 2d pi, Acc 3, Range 150/1700, RoF 10, Shots 30(3)\nplace Gus at 12,3 facing S\n"


def hover(gm, column, row):
    """What the map shows of a click there."""
    view = gm.window.map.view
    for hex in (Hex.at(0, 0), Hex.at(column, row)):
        gm.hover(hex)
    view.grab()
    pointing = view.select_tool.pointing
    return pointing.preview(pointing.field, view.select_tool.pointer)


def right_click(gm, column, row):
    gm.window.map.view.right_clicked(QPointF(gm.on_map(Hex.at(column, row))))
    gm.settle()


def shades(gm, hex):
    return gm.window.map.view.grab().toImage().pixelColor(gm.on_map(hex))


def test_move_shades_its_range_and_a_click_goes_there(sit):
    gm = sit(HALL + "turn Wren")
    near, far = Hex.at(8, 5), Hex.at(14, 5)
    before = shades(gm, near), shades(gm, far)
    gm.click("Move", gm.window.maneuvers)
    assert (shades(gm, near) != before[0], shades(gm, far) == before[1]) == (True, True)
    assert hover(gm, 14, 5).lines
    click_hex(gm, 8, 5)
    assert (gm.combatant("Wren").place.hex, gm.purpose) == (near, None)
    gm.press("Ctrl+Z")
    assert gm.combatant("Wren").place.hex == Hex.at(8, 3)


def test_a_scifi20_move_is_clicked_too(sit, make_document):
    gm = sit()
    gm.document.replace(make_document(DECK + "place Orc at 15,10", automatic=True, system="scifi20").controller)
    gm.click("Move", gm.window.maneuvers)
    gm.pick("Move")
    click_hex(gm, 5, 3)
    assert (gm.combatant("Ann").place.hex, gm.purpose) == (Hex.at(5, 3), None)


def test_hexes_to_cover_are_swept_with_a_drag_from_the_menu(sit):
    gm = sit(HALL + "turn Wren")
    gm.menu("Turn", "Maneuver", "Waiting", "Opportunity fire…")
    view = gm.window.map.view
    QTest.mousePress(view, LEFT, pos=gm.on_map(Hex.at(10, 5)))
    QTest.mouseMove(view, gm.on_map(Hex.at(10, 7)))
    QTest.mouseRelease(view, LEFT, pos=gm.on_map(Hex.at(10, 7)))
    (covered,) = gm.document.system.markings(gm.document.fight)
    assert [str(hex) for hex in covered.hexes] == ["10,5", "10,6", "10,7"]


def test_shift_adds_hexes_and_a_line_is_seen_before_it_is_clicked(sit):
    gm = sit(HALL + "turn Wren")
    gm.menu("Turn", "Maneuver", "Waiting", "Opportunity fire on a line")
    assert Hex.at(8, 5) in hover(gm, 8, 4).markings[0].hexes
    assert not gm.document.system.markings(gm.document.fight)
    gm.menu("Turn", "Maneuver", "Waiting", "Opportunity fire…")
    for keys, row in ((Qt.KeyboardModifier.ShiftModifier, 5), (Qt.KeyboardModifier.ShiftModifier, 8)):
        QTest.mouseClick(gm.window.map.view, LEFT, keys, gm.on_map(Hex.at(10, row)))
    gm.click("OK", gm.card)
    assert "Wren covers 2 hexes" in gm.log


def test_suppression_fire_from_the_menu_shows_who_is_under_fire(sit):
    gm = sit(HALL + GUNNER + "turn Gus")
    gm.menu("Turn", "Shooting", "Suppression fire")
    assert "Imp" in hover(gm, 15, 10).lines[0][0]
    click_hex(gm, 15, 10)
    gm.click("Open fire", gm.card)
    assert "Gus lays down suppression fire: 10 shots" in gm.log


def test_an_area_spell_shows_its_cost_and_who_is_caught_under_the_pointer(sit):
    gm = sit(HALL + "edit Mage: Spells: Mass Sleep-15\nturn Mage\nMage casts Mass Sleep")
    told = " ".join(text for text, _ in hover(gm, 15, 10).lines)
    assert "radius 2: 5 energy" in told and "Imp" in told and "Orc" not in told


def test_a_direction_is_pointed_at(sit):
    gm = sit(HALL)
    gm.document.do(gm.document.system.command("turn_to_face").partly(who=gm.id("Ann")))
    click_hex(gm, 5, 1)
    assert (gm.combatant("Ann").place.facing, gm.purpose) == (0, None)


def test_two_places_are_clicked_one_after_the_other(sit):
    gm = sit(HALL)
    gm.document.do(gm.document.system.command("measure").partly())
    click_hex(gm, 2, 2)
    click_hex(gm, 2, 9)
    assert gm.purpose is None and "7 " in gm.log.splitlines()[-1]


def test_a_right_click_on_a_hex_offers_what_can_be_done_there(sit):
    gm = sit(HALL + "turn Wren")
    right_click(gm, 8, 6)
    gm.pick("Opportunity fire")
    assert "Wren covers hex 8,6" in gm.log
    gm.command("edit Mage: Spells: Fog-15")
    gm.command("turn Mage")
    right_click(gm, 3, 3)
    gm.pick("Cast a spell", "Fog")
    assert Hex.at(3, 3) in gm.document.question.markings[0].hexes


def test_a_right_click_on_a_foe_offers_what_can_be_done_to_them(sit):
    gm = sit(HALL)
    right_click(gm, 5, 7)
    gm.pick("Evaluate")
    assert "Ann evaluates Orc" in gm.log


def test_a_free_move_of_another_token_is_logged(sit):
    gm = sit(HALL)
    gm.drag_token("Imp", Hex.at(15, 7))
    assert gm.log.splitlines()[-1].startswith("Free move: the GM moves Imp by 3 yd")


def test_several_targets_are_ticked_by_clicking_their_tokens(sit):
    gm = sit(HALL + GUNNER + "place Orc at 14,10\nturn Gus")
    gm.menu("Turn", "Shooting", "Spray fire")
    click_hex(gm, 14, 10)
    click_hex(gm, 15, 10)
    gm.click("OK", gm.card)
    assert "Gus fires 5 at Orc" in gm.log


def test_damage_and_time_are_a_number_and_a_pick(sit):
    gm = sit(HALL)
    gm.document.select(gm.id("Orc"))
    gm.press("D")
    gm.type("6")
    gm.click("Damage: of what", gm.card)
    gm.pick("cutting")
    gm.click("OK", gm.card)
    assert gm["Orc"]["hp"] == 60 - 9


def test_the_token_can_still_be_dragged_once_move_is_picked(sit):
    gm = sit(HALL + "turn Wren")
    gm.press("M")
    gm.drag_token("Wren", Hex.at(8, 5))
    assert (gm.combatant("Wren").place.hex, gm.purpose) == (Hex.at(8, 5), None)


def test_a_ships_heading_and_a_missiles_are_pointed_at(sit):
    """The ship is at 11,17. Heading 1 is up, and 4 is right."""
    gm = sit(launch="example:intercept")
    gm.document.do(gm.document.system.command("give_heading").partly(who=(gm.id("Patience"),)))
    click_hex(gm, 15, 17)
    assert (gm.combatant("Patience").place.facing + 1, gm.purpose) == (4, None)
    gm.document.run_line("Patience fires Missile rack at Magpie")
    gm.press("Return")
    assert gm.purpose == "launch"
    click_hex(gm, 11, 14)
    assert [(each.key, each.value) for each in gm.document.question.fields] == [("heading", 1)]
