import base64
import json
import math
import struct
import zlib

import pytest
from PySide6.QtCore import QMimeData, QPointF, QUrl
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressDialog

from tests.ui.map.hand import LEFT, Key, Keys
from tracker.board.hexes import Hex
from tracker.engine.lines import run_line
from tracker.engine.map_fitting import on_map
from tracker.engine.map_places import spot_text
from tracker.files.encounters import open_encounter, save_encounter
from tracker.ui.map.map_files import export_map
from tracker.ui.map.pictures import finish_decoding


def painted(board):
    return {patch.terrain.name: sorted(map(str, patch.hexes)) for patch in board.patches}


def walls(board):
    return [(wall.kind, spot_text(wall.start), spot_text(wall.end)) for wall in board.walls]


def picture(path, width=600, height=400):
    """Red on the left and blue on the right."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, width // 2, height, QColor("red"))
    image.save(str(path))
    return path


def drop_file(hand, path, place="6,6"):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    hand.drop(mime, place)
    finish_decoding()


def test_a_quick_stroke_paints_every_hex_on_its_way_and_is_one_undo(field):
    hand = field()
    hand.pick_tool("terrain").kind.setCurrentText("Mud")
    hand.drag("6,3", "6,7")
    assert painted(hand.board) == {"mud": ["6,3", "6,4", "6,5", "6,6", "6,7"]}
    hand.document.undo()
    assert hand.board.patches == ()


def test_shift_paints_a_block_and_a_wide_brush_a_disc(field):
    hand = field()
    tool = hand.pick_tool("terrain")
    hand.drag("4,4", "6,5", keys=Keys.ShiftModifier)
    tool.kind.setCurrentText("Rock")
    tool.brush.setCurrentText("3 across")
    hand.click("11,6")
    assert {name: len(hexes) for name, hexes in painted(hand.board).items()} == {"grass": 6, "rock": 7}


def test_ctrl_click_fills_a_room_even_with_its_door_open(field):
    room = "wall from 3.5,3.25 to 5.5,3.25 to 5.5,5.25 to 3.5,5.25 to 3.5,3.25"
    hand = field(f"{room}\ndoor from 5.5,3.25 to 5.5,5.25\nopen door at 5.5,4")
    hand.pick_tool("terrain")
    hand.click("4,4", Keys.ControlModifier)
    assert painted(hand.board) == {"grass": ["4,4", "4,5", "5,3", "5,4"]}


def test_light_elevation_and_a_new_terrain_are_painted(field):
    hand = field()
    tool = hand.pick_tool("terrain")
    tool.darkness.setValue(6)
    tool.elevation.setValue(2.5)
    tool.own_name.setText("ice")
    tool.footing.setChecked(True)
    for kind in ("Darkness", "Elevation", "New terrain"):
        tool.kind.setCurrentText(kind)
        hand.click("7,7")
    ground = hand.board.terrain(Hex.at(7, 7))
    assert (ground.name, ground.bad_footing, ground.darkness, ground.elevation) == ("ice", True, 6, 2.5)
    assert tool.kind.findText("Ice") >= 0


def test_walls_are_chained_given_a_door_and_erased(field):
    hand = field()
    tool = hand.pick_tool("wall")
    for spot in [(3.1, 3.2), (8.2, 3.3), (8.2, 6.2)]:
        hand.click(spot)
    hand.keys(Key.Key_Escape)
    assert walls(hand.board) == [("wall", "3.5,3.25", "9.5,3.25"), ("wall", "9.5,3.25", "9.5,6.25")]
    tool.kind.setCurrentText("Door")
    hand.drag((4.7, 3.3), (5.6, 3.2))
    tool.kind.setCurrentText("Erase")
    hand.click((8.2, 5))
    assert walls(hand.board) == [
        ("wall", "3.5,3.25", "5.5,3.25"),
        ("wall", "6.5,3.25", "9.5,3.25"),
        ("door", "5.5,3.25", "6.5,3.25"),
    ]


def test_a_label_is_put_down_and_picked_up(field):
    hand = field()
    tool = hand.pick_tool("label")
    QTest.keyClicks(tool.text, "<b>Pit</b> #2")
    tool.secret.setChecked(True)
    hand.click("6,6")
    assert [(label.text, label.secret) for label in hand.board.labels] == [("<b>Pit</b> #2", True)]
    hand.click("6,6")
    assert (hand.board.labels, tool.text.text()) == ((), "<b>Pit</b> #2")


def test_a_label_may_be_clicked_first_then_typed_and_entered(field):
    hand = field()
    tool = hand.pick_tool("label")
    hand.click("6,6")
    QTest.keyClicks(tool.text, "Well")
    QTest.keyClick(tool.text, Key.Key_Return)
    assert [(label.text, str(Hex.containing(label.at))) for label in hand.board.labels] == [("Well", "6,6")]


def test_the_ruler_reads_in_the_maps_scale_and_escape_returns_to_play(field):
    hand = field("scale 2 m")
    tool = hand.pick_tool("ruler")
    hand.drag("4,4", "4,9")
    assert tool.reading() == "10 m (5 hexes)"
    hand.keys(Key.Key_Escape, Key.Key_Escape)
    assert hand.view.tool is hand.view.select_tool


def test_fog_is_cleared_and_laid_again(field):
    hand = field("fog painted")
    tool = hand.pick_tool("fog")
    hand.drag("6,4", "6,6")
    tool.effect.setCurrentText("Cover")
    hand.click("6,5")
    assert sorted(map(str, hand.board.revealed)) == ["6,4", "6,6"]


def test_size_and_scale_follow_their_boxes_and_undo(field):
    hand = field()
    tool = hand.pick_tool("size")
    QTest.keyClick(tool.columns, Key.Key_Up)
    tool.scale.setValue(1.5)
    assert (hand.board.columns, hand.board.rows, hand.board.scale) == (17, 11, 1.5)
    hand.document.undo()
    hand.document.undo()
    assert (tool.columns.value(), tool.scale.value(), hand.document.controller.can_redo) == (16, 1, True)


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp"])
def test_a_dropped_picture_is_drawn_and_fitted_by_a_known_distance(field, tmp_path, suffix):
    hand = field()
    drop_file(hand, picture(tmp_path / f"hall.{suffix}"))
    tool, background = hand.view.tool, hand.board.background
    assert hand.view.grab().toImage().pixelColor(hand.at("4,5")).red() > 240
    hand.drag(on_map(background, (100, 200)), on_map(background, (500, 200)))
    tool.length.setValue(20)
    QTest.mouseClick(tool.apply, LEFT)
    assert hand.board.background.pixels_per_hex == pytest.approx(20, abs=0.1)
    assert hand.board.rows == 20


def test_a_picture_with_pointed_hexes_stays_upright_on_the_screen(field, tmp_path):
    hand = field()
    drop_file(hand, picture(tmp_path / "hall.png"))
    hand.view.tool.method.setCurrentText("Printed hexes")
    hand.drag(*(on_map(hand.board.background, pixel) for pixel in [(100, 200), (500, 200)]))
    hand.keys(Key.Key_Return)
    left, right = (hand.at(on_map(hand.board.background, pixel)) for pixel in [(100, 200), (500, 200)])
    assert (hand.board.background.rotation, left.y(), left.x() < right.x()) == (90, right.y(), True)
    assert hand.view.camera.hex_at(QPointF(left)).distance(hand.view.camera.hex_at(QPointF(right))) == 10


def test_a_picture_dropped_on_a_token_is_its_portrait(field, tmp_path):
    hand = field("add Ann\nplace Ann at 6,6")
    drop_file(hand, picture(tmp_path / "ann.jpg"))
    finish_decoding()
    stored = QImage.fromData(hand.document.encounter.images[hand.combatant("Ann").portrait])
    assert (stored.width(), stored.height(), hand.board.background) == (256, 256, None)
    x, y = Hex.at(6, 6).centre
    assert hand.view.grab().toImage().pixelColor(hand.at((x - 0.15, y))).red() > 240


def test_a_universal_vtt_map_asks_for_its_scale_and_keeps_walls_on_the_picture(field, tmp_path):
    hand = field()
    image = base64.b64encode(picture(tmp_path / "hall.png").read_bytes()).decode()
    wall = [{"x": 3, "y": 0}, {"x": 3, "y": 4}]
    content = {"resolution": {"map_size": {"x": 6, "y": 4}}, "image": image, "line_of_sight": [wall]}
    assert hand.document.run_line("add Scout") and hand.document.run_line("Scout is a PC")
    assert hand.document.run_line("place Scout at 1,1")
    (tmp_path / "hall.uvtt").write_text(json.dumps(content), encoding="utf-8")
    drop_file(hand, tmp_path / "hall.uvtt")
    hand.document.run_line("choose 2 yd")
    assert {each.place for each in hand.document.encounter.present() if each.player} == {None}  # It shows no room.
    (laid,) = hand.board.walls
    assert math.dist(laid.start, laid.end) == pytest.approx(8)
    assert laid.start == pytest.approx(on_map(hand.board.background, (300, 0)))


def test_an_edited_map_and_a_half_done_import_survive_saving(make_document, hand_on, tmp_path):
    script = "map 9 by 9\npaint mud at 1,1\ndoor from 1,2 to 2,2\nsecret label Pit at 3,3\nfog at 4,4"
    hand = hand_on(make_document(script))
    drop_file(hand, picture(tmp_path / "hall.png"))
    image = base64.b64encode(picture(tmp_path / "cellar.jpg").read_bytes()).decode()
    content = {"resolution": {"map_size": {"x": 6, "y": 4}}, "image": image}
    (tmp_path / "cellar.uvtt").write_text(json.dumps(content), encoding="utf-8")
    drop_file(hand, tmp_path / "cellar.uvtt")
    save_encounter(tmp_path / "fight.encounter", hand.document.controller)
    reopened = open_encounter(str(tmp_path / "fight.encounter")).controller
    assert reopened.encounter == hand.document.encounter
    run_line(reopened, "choose 1 yd")
    assert reopened.encounter.board.background.pixels_per_hex == pytest.approx(100)
    assert list(reopened.encounter.images.values()) == [base64.b64decode(image)]


def vast_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 20_000, 20_000, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


@pytest.mark.qt_log_ignore("libpng", extend=True)
@pytest.mark.parametrize(
    ("data", "cause"), [(b"hello", "is not a PNG"), (b"\x89PNG\r\n\x1a\n", "damaged"), (vast_png(), "20,000 by 20,000")]
)
def test_a_bad_picture_is_named_and_changes_nothing(field, tmp_path, data, cause):
    hand = field()
    before = hand.document.encounter
    (tmp_path / "bad.png").write_bytes(data)
    drop_file(hand, tmp_path / "bad.png")
    assert hand.document.encounter is before
    assert [cause in notice and "bad.png" in notice for notice in hand.notices] == [True]


def test_the_exported_map_is_whole_and_the_players_copy_is_fogged(field, qtbot, tmp_path):
    hand = field("paint lava at all colour ff0000\nfog painted")
    reds = []
    for for_players in (False, True):
        path = tmp_path / f"{for_players}.png"
        export_map(hand.document, hand.view, path, for_players)
        qtbot.waitUntil(path.exists, timeout=60_000)
        image = QImage(str(path))
        reds.append(image.pixelColor(300, 300).red())
    assert image.height() == 11.5 * 64
    assert reds[0] > 40 > reds[1]


def test_an_export_can_be_cancelled_and_then_writes_nothing(field, qtbot, tmp_path):
    hand = field("fog painted")
    export_map(hand.document, hand.view, tmp_path / "map.png")
    hand.view.findChild(QProgressDialog).cancel()
    qtbot.waitUntil(lambda: not hand.view.findChild(QProgressDialog), timeout=60_000)
    assert not (tmp_path / "map.png").exists()
