"""The GM's hand on the players' screen."""

import math

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QDialog

from tests.engine.test_public_turn import GURPS
from tests.ui.map.test_templates import YARD
from tracker.board.hexes import Hex
from tracker.files.settings import load_settings

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def gm(sit):
    seat = sit(GURPS + "start", automatic=False)
    seat.window.toggle_motion()
    seat.press("F9")
    seat.activate(seat.window)
    return seat


def play(gm, *lines):
    assert all(map(gm.document.run_line, lines))


def picture(gm):
    return gm.window.player_view.grab().toImage()


def test_the_screen_says_who_is_up_what_to_roll_and_how_it_went(gm):
    screen = gm.window.player_view
    assert screen.strip.lines() == ["Second 1", "Ann: HP 30/30", "Orc: next · Unhurt"]
    play(gm, "Ann attacks Orc")
    assert screen.banner.lines() == ["Ann: roll to hit Orc", "Broadsword 14", "3d against 14"]
    play(gm, "roll 16")
    assert screen.banner.lines()[-1] == "Ann rolled 16 to hit: Failure"
    assert [each.text for each in screen.map.words["Orc"]] == ["Miss"]


def test_a_hidden_foes_doings_change_not_one_pixel_and_start_no_motion(gm):
    play(gm, "add Spy: Speed 1; Move 5", "hide Spy", "place Spy at 9,9", "turn Spy")
    gm.window.toggle_motion()
    before = picture(gm)
    for line in ("Spy moves to 9,7", "Spy takes 2 cr", "Spy is stunned"):
        play(gm, line)
        assert (gm.window.player_view.map.motions, picture(gm) == before) == ([], True)
    assert gm.window.map.view.motions


def test_a_frozen_screen_keeps_its_picture_even_through_another_fight(gm, make_document):
    before = picture(gm)
    gm.press("Shift+F9")
    play(gm, "place Orc at 9,9", "Ann attacks Orc")
    gm.document.replace(make_document("add Dragon").controller)
    assert (picture(gm) == before, gm.window.top.players.text().endswith("frozen")) == (True, True)
    gm.press("Shift+F9")
    assert [each.name for each in gm.window.player_view.view.fighters] == ["Dragon"]


def test_a_blank_screen_is_black(gm):
    gm.press("Ctrl+F9")
    image = picture(gm)
    assert {image.pixelColor(x, y).name() for x in range(0, image.width(), 9) for y in range(0, image.height(), 9)} == {
        "#000000"
    }
    gm.press("Ctrl+F9")
    assert picture(gm) != image


def test_a_picture_is_shown_and_a_damaged_one_is_refused(gm, tmp_path, qtbot):
    image, notices, screen = QImage(40, 30, QImage.Format.Format_RGB32), [], gm.window.player_view
    image.fill(QColor("red"))
    image.save(str(tmp_path / "idol.png"))
    (tmp_path / "torn.png").write_bytes((tmp_path / "idol.png").read_bytes()[:50])
    gm.document.notice.connect(notices.append)
    gm.window.remote.show_picture(tmp_path / "torn.png")
    qtbot.waitUntil(lambda: bool(notices))
    assert ("torn.png is damaged" in notices[0], screen.held) == (True, "")
    gm.window.remote.show_picture(tmp_path / "idol.png")
    qtbot.waitUntil(lambda: screen.held == "picture")
    assert picture(gm).pixelColor(screen.rect().center()) == QColor("red")


def test_a_double_click_on_the_ground_points_there(gm, qtbot):
    view = gm.window.map.view
    qtbot.mouseDClick(view, LEFT, pos=view.position_of(Hex.at(7, 5)).toPoint())
    (ping,) = gm.window.player_view.map.motions
    assert (ping.kind, Hex.containing(ping.points[0])) == ("ping", Hex.at(7, 5))


@pytest.fixture
def table(gm):
    gm.window.remote.set_up_table()
    dialog = gm.window.findChild(QDialog)
    dialog.diagonal.setValue(20)
    dialog.on.setChecked(True)
    return dialog


def test_on_a_table_a_hex_is_an_inch_whatever_the_wheel_or_the_window_does(gm, table):
    screen = gm.window.player_view
    inch = math.hypot(*screen.screen().size().toTuple()) / 20
    screen.map.zoom_by(2)
    screen.resize(700, 500)
    gm.settle()
    assert screen.map.position_of(Hex.at(5, 5)).y() - screen.map.position_of(Hex.at(5, 4)).y() == pytest.approx(inch)
    table.hex_inches.setValue(1.5)
    assert screen.map.camera.zoom == pytest.approx(1.5 * inch)
    assert load_settings()[0].table_mode.hex_inches == 1.5


def test_on_a_table_the_pcs_tokens_are_hidden_and_the_map_never_follows(gm, table):
    board = gm.window.player_view.map
    camera = board.camera
    play(gm, "place Orc at 19,11")
    assert board.camera == camera
    spot = board.position_of(Hex.at(5, 5)).toPoint()
    assert board.grab().toImage().pixelColor(spot).lightness() < 150
    table.hides_pcs.setChecked(False)
    assert board.grab().toImage().pixelColor(spot).lightness() > 150  # Her sword is white.


def test_the_gm_pans_the_table_by_its_tab(gm, table, qtbot):
    view, board = gm.window.map.view, gm.window.player_view.map
    grip, (x, y) = gm.window.remote.tab().center().toPoint(), board.camera.centre
    qtbot.mousePress(view, LEFT, pos=grip)
    qtbot.mouseMove(view, grip + QPoint(60, 0))
    qtbot.mouseRelease(view, LEFT, pos=grip + QPoint(60, 0))
    assert QPointF(*board.camera.centre) == QPointF(x + 60 / view.camera.zoom, y)
    assert not view.tool.busy


def test_the_gm_is_told_when_the_players_see_none_of_the_map(gm):
    assert not gm.window.remote.warning
    play(gm, "wall from 1,1 to 2,1", "unplace Ann", "forget the map")
    assert "put a PC on it" in gm.window.remote.warning


@pytest.mark.parametrize("is_a_pc", [True, False])
def test_a_pcs_template_follows_the_gms_pointer_on_their_screen_and_an_npcs_does_not(sit, is_a_pc):
    """A blast of 3d reaches 6 yards, and its fragments 5."""
    gm = sit(YARD + "\nAnn is a PC" * is_a_pc + "\nfog off")
    gm.press("F9")
    gm.activate(gm.window)
    gm.click("Attack")
    for aim, far in ((Hex.at(3, 1), Hex.at(9, 12)), (Hex.at(9, 12), Hex.at(3, 1))):
        gm.hover(aim)
        gm.settle()
        gm.window.map.view.repaint()
        shown = {hex for each in gm.window.player_view.view.markings for hex in each.hexes}
        assert (aim in shown, far in shown) == (is_a_pc, False)


def test_a_party_of_five_and_two_foes_all_fit_in_the_strip(gm):
    party = ["Mother Lunthilde of the Marsh", "Mirko the Fingers", "Rodique de Passan", "Sir Henryk"]
    play(gm, "add Skeleton: Speed 1", *(line for name in party for line in (f'add "{name}"', f'"{name}" is a PC')))
    screen = gm.window.player_view
    screen.resize(1366, 768)
    row = screen.strip.laid_out(1190)
    assert {each.name for each in row} == {"Ann", "Orc", "Skeleton", "Lunthilde", "Mirko", "Rodique", "Henryk"}
    assert sum(each.width for each in row) < 1190
    assert "Sir Henryk" in [each.name for each in screen.strip.laid_out(3000)]


def test_the_button_of_an_open_screen_offers_to_take_a_picture_down(gm):
    screen = gm.window.player_view
    screen.show_picture(QImage(9, 9, QImage.Format.Format_RGB32))
    gm.window.top.players.click()
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text() == "Take the picture down").trigger()
    menu.close()
    assert screen.held == ""


def test_on_a_table_a_ring_shows_where_a_waiting_miniature_stands(gm, table):
    play(gm, "turn Orc")
    board = gm.window.player_view.map
    rim = board.position_of(Hex.at(5, 5)) + QPointF(board.camera.zoom * 0.42, 0)
    image = board.grab().toImage()
    assert max(image.pixelColor(rim.toPoint() + QPoint(dx, 0)).lightness() for dx in (-1, 0, 1)) > 150
