from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtWidgets import QApplication

from tests.checkers import add
from tests.ui.map.hand import RIGHT, Key, Keys
from tracker.board.hexes import Hex
from tracker.ui.mime import combatants_mime, command_mime

CAST = "add Ann as pc\nadd Orc\nadd Troll\nplace Ann at 4,4\nplace Orc at 8,4\nplace Troll at 8,6\n"


def test_a_token_is_dragged_freely_and_it_is_one_undo(field):
    hand = field(CAST)
    hand.drag("8,4", "9,4", "11,7")
    assert (hand.where("Orc"), hand.selected()) == (("11,7", 0), ["Orc"])
    hand.document.undo()
    assert hand.where("Orc") == ("8,4", 0)


def test_escape_calls_off_a_drag(field):
    hand = field(CAST)
    hand.press("8,4")
    hand.move("11,7")
    hand.keys(Key.Key_Escape)
    hand.release("11,7")
    assert hand.where("Orc") == ("8,4", 0)


@pytest.mark.qt_log_ignore("outside target window", extend=True)
def test_a_drop_outside_the_map_panel_moves_nothing(field):
    hand = field(CAST)
    hand.drag("8,4", "12,4", QPoint(900, 200))
    assert hand.where("Orc") == ("8,4", 0)


def test_a_band_selects_several_and_they_move_together(field):
    hand = field(CAST)
    hand.drag("7,2", "10,8")
    assert sorted(hand.selected()) == ["Orc", "Troll"]
    hand.drag("8,6", "10,7")
    assert (hand.where("Orc"), hand.where("Troll")) == (("10,5", 0), ("10,7", 0))


def test_shift_click_adds_to_the_selection_and_takes_away(field):
    hand = field(CAST)
    hand.click("8,4")
    hand.click("8,6", Keys.ShiftModifier)
    assert hand.selected() == ["Orc", "Troll"]
    hand.click("8,4", Keys.ShiftModifier)
    assert hand.selected() == ["Troll"]


def test_everyone_in_a_crowded_hex_can_be_picked(field):
    hand = field(CAST + "place Ann at 8,4\nplace Troll at 8,4")
    for standing in hand.view.standings:
        hand.click(standing.at)
        assert hand.selected() == [standing.token.name]


@pytest.mark.parametrize(("facings", "facing"), [(6, 3), (12, 6)])
def test_the_handle_turns_a_token(field, facings, facing):
    hand = field(CAST, facings)
    hand.click("4,4")
    x, y = Hex.at(4, 4).centre
    hand.drag((x, y - 0.8), "6,4", "4,7")
    assert hand.where("Ann") == ("4,4", facing)


@pytest.mark.parametrize(("facings", "facing"), [(0, 0), (6, 5), (12, 11)])
def test_keys_step_and_turn(field, facings, facing):
    hand = field(CAST, facings)
    hand.click("4,4")
    hand.keys(Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_BracketLeft)
    assert hand.where("Ann") == ("4,4", 0)
    hand.keys(Key.Key_Return)
    assert hand.where("Ann") == ("6,5", facing)


def test_the_active_token_dropped_on_a_foe_attacks_and_with_alt_joins_it(field):
    hand = field(CAST + "start")
    hand.drag("4,4", "8,6")
    assert (hand.document.question.fields[0].value, hand.where("Ann")) == ("Troll", ("4,4", 0))
    hand.document.cancel()
    hand.drag("4,4", "8,6", keys=Keys.AltModifier)
    assert (hand.document.question, hand.where("Ann")) == (None, ("8,6", 0))


def test_clicks_fill_in_the_target_and_the_hex_of_the_card(field):
    hand = field(CAST + "Ann points")
    hand.click("8,6")
    hand.click("12,3")
    assert [each.value for each in hand.document.question.fields] == ["Troll", "12,3"]
    assert hand.selected() == ["Ann"]


def test_a_click_opens_a_door_and_another_shuts_it(field):
    hand = field("door from 6.5,3 to 6.5,4")
    for expected in (True, False):
        hand.click((hand.board.walls[0].start[0], 3.5))
        assert hand.board.walls[0].open is expected


def test_drops_from_the_library_and_the_turn_order_place_tokens(field):
    hand = field(CAST + "unplace Orc, Troll")
    hand.drop(command_mime(add("Wolf")), "4,8")
    hand.drop(combatants_mime([1, 2, 77]), "10,5")
    assert (hand.where("Wolf"), hand.selected()) == (("4,8", 0), ["Wolf"])
    assert hand.where("Orc") == ("10,5", 5)  # Ann, at 4,4, is west and a little north.
    assert hand.combatant("Troll").place.hex.distance(Hex.at(10, 5)) == 1


def test_a_file_that_is_no_map_is_left_for_the_window(field):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile("hero.gcs")])
    assert not field().drop(mime, "4,4")


def test_the_wheel_zooms_about_the_pointer_and_two_fingers_pan(field):
    hand = field()
    at, zoom = hand.at("11,3"), hand.view.camera.zoom
    hand.wheel(at, QPoint(0, 240))
    assert hand.view.camera.zoom == pytest.approx(zoom * 1.44)
    assert (hand.at("11,3") - at).manhattanLength() <= 2
    at = hand.at("11,3")
    hand.wheel(at, QPoint(0, 60), QPoint(30, 20), Qt.ScrollPhase.ScrollUpdate)
    assert hand.at("11,3") - at == QPoint(30, 20)
    hand.keys(Key.Key_Home)
    assert hand.view.camera.zoom == zoom


def test_the_right_button_pans_when_dragged_and_opens_a_menu_when_not(field):
    hand = field(CAST)
    start = hand.at("8,4")
    hand.drag(start, start + QPoint(40, 0), button=RIGHT)
    assert (hand.at("8,4") - start, QApplication.activePopupWidget()) == (QPoint(40, 0), None)
    hand.click("8,4", button=RIGHT)
    menu = QApplication.activePopupWidget()
    assert (hand.selected(), "Portrait…" in [action.text() for action in menu.actions()]) == (["Orc"], True)
    menu.close()


def test_the_menu_of_an_empty_hex_puts_the_selected_combatant_there(field):
    hand = field("add Ann & Bo")
    first = hand.view.menu_at(QPointF(hand.at("6,6"))).actions()[0]
    first.trigger()
    assert (first.text(), hand.where("Ann & Bo")) == ("Put Ann && Bo here (free move)", ("6,6", 0))


def test_hexes_stay_put_when_the_card_takes_room_from_the_map(field):
    hand = field(CAST)
    hand.click("8,4")
    before = hand.at("8,4"), hand.at("4,4")
    hand.panel.resize(790, 400)
    QApplication.processEvents()
    assert (hand.view.height(), hand.at("8,4"), hand.at("4,4")) == (400, *before)


def test_sides_with_names_of_their_own_take_the_usual_looks(field):
    hand = field(CAST + "Ann joins side Crew\nOrc joins side Raiders")
    assert [token.side for token in hand.view.scene.tokens] == [0, 1, 3]


def test_dragging_a_rider_moves_the_mount_too(field):
    hand = field(CAST + "Orc rides Troll")
    hand.drag(next(each.at for each in hand.view.standings if each.token.name == "Orc"), "11,3")
    assert hand.where("Orc") == hand.where("Troll") == ("11,3", 0)


def test_on_windows_steps_of_less_than_a_notch_are_two_fingers(field, monkeypatch):
    monkeypatch.setattr("tracker.ui.map.canvas.sys", SimpleNamespace(platform="win32"))
    hand = field()
    at, zoom = hand.at("11,3"), hand.view.camera.zoom
    hand.wheel(at, QPoint(0, 40))
    assert (hand.at("11,3") - at, hand.view.camera.zoom) == (QPoint(0, 20), zoom)
