"""Fog, light and ground as they are drawn, and the tools for them."""

import math
from random import Random

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from tests.gurps.field import field as gurps_field
from tests.gurps.rules.areas.test_lasting_areas import cast
from tests.table import Table
from tests.ui.map.hand import Key
from tests.ui.map.test_editor import drop_file, picture
from tracker.board.hexes import Hex
from tracker.board.segments import anchor
from tracker.board.sight import in_sight
from tracker.engine.map_fitting import on_map
from tracker.engine.map_fog import Sight
from tracker.engine.map_places import every_hex
from tracker.engine.public import public_view
from tracker.ui.document import Document
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.fog import fog_layer
from tracker.ui.map.ground import Ground, render_ground
from tracker.ui.map.scene import gm_scene, players_scene


def random_dungeon(seed):
    random = Random(seed)

    def hex():
        return f"{random.randrange(16)},{random.randrange(12)}"

    def spot():
        return f"{random.uniform(0, 16):.2f},{random.uniform(0, 12):.2f}"

    lines = ["map 16 by 12", "Ann, Bo are PC", f"darkness {random.choice([0, 10])}", f"light torch at {hex()}"]
    lines += [f"{random.choice(['wall', 'door', 'window'])} from {spot()} to {spot()}" for _ in range(4)]
    lines += [f"prop truck at {random.randrange(5, 8)},5 to 9,6"]
    lines += [f"prop pillar at {hex()}", f"paint rock at {hex()} {hex()}", "Ann carries a light of 4 yards"]
    table = gurps_field("\n".join(lines), Ann="3,3 N", Bo="12,8 N")
    board = table.fight.encounter.board
    free = [each for each in every_hex(board) if not board.terrain(each).solid]
    return table.play(*(f"place {name} at {random.choice(free)}" for name in ("Ann", "Bo")))


@pytest.mark.parametrize("seed", range(12))
def test_the_drawn_sight_and_the_rules_agree_at_every_hex_centre(qapp, seed):
    table = random_dungeon(seed)
    board, memory = table.fight.encounter.board, table.fight.encounter.memory.hexes
    eyes = [each.place.hex for each in table.fight.encounter.present()]
    scenes = gm_scene(Document(table.controller)), players_scene(public_view(table.system, table.fight))
    for hex in every_hex(board):
        is_seen = not Sight(table.fight).fogged((hex,))  # By tracing single lines, as the rules do.
        assert board.darkness or is_seen == any(in_sight(board, eye, hex) for eye in eyes)
        for scene in scenes if not board.terrain(hex).solid else ():
            veil = fog_layer(scene, scene.board, scene.seen, Camera(3, 3, anchor(hex), 20_000), 1).pixelColor(1, 1)
            if is_seen and board.darkness:  # A light fades toward its rim.
                assert veil.alpha() < (255 if scene.for_players else 64), hex
                continue
            assert (veil.alpha() == 0) == is_seen, hex
            assert not scene.for_players or (veil.alpha() == 255) == (not is_seen and hex not in memory), hex


def test_in_total_darkness_a_light_fades_out_alike_in_every_direction(qapp):
    table = gurps_field("map 21 by 21\nAnn is PC\ndarkness 10\nlight torch at 10,10 radius 6", Ann="10,10 N")
    scene, (x, y) = players_scene(public_view(table.system, table.fight)), Hex.at(10, 10).centre
    camera = Camera(700, 700, (x, y), 40)
    veil = fog_layer(scene, scene.board, scene.seen, camera, 1)
    rings = []
    for reach in (3, 4.5, 5.5, 6.5):
        spots = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in range(40)]
        ring = [veil.pixelColor(camera.to_screen(spot).toPoint()).alpha() for spot in spots]
        assert max(ring) - min(ring) < 10
        rings.append(ring[0])
    assert 0 == rings[0] < rings[1] < rings[2] < rings[3] == 255


def drawn(scene):
    camera = Camera(700, 560).framing(extent(scene.board))
    image = render_ground(scene, camera, 1)
    return lambda x, y: image.pixelColor(camera.to_screen((x * 3**0.5 / 2, y)).toPoint())


def test_a_light_fades_with_distance_and_casts_a_shadow(field):
    at = drawn(field("darkness 8\nfog off\nlight torch at 8,5\nwall from 9.5,2 to 9.5,8").view.scene)
    assert at(7, 5.5).red() > at(4, 5).red() > at(0, 5).red() + 10
    assert at(7, 5.5).red() > at(7, 5.5).blue() and abs(at(10, 5).red() - at(0, 5).red()) < 8


def test_painted_ground_stops_at_a_wall_and_not_at_the_edge_of_its_hexes(field):
    at = drawn(field("fog off\npaint deep water at 0,0 to 6,10\nwall from 6.2,-1 to 6.2,12").view.scene)
    assert at(6, 5).blue() > at(6, 5).red() + 50 and abs(at(6.45, 5).blue() - at(6.45, 5).red()) < 25


def test_a_gliding_view_shows_the_same_ground_in_the_same_place(field):
    scene = field("paint deep water at 9,0 to 15,10").view.scene
    start, ground, image = Camera(300, 200, (3, 5), 40), Ground(), QImage(300, 200, QImage.Format.Format_RGB32)
    moved = start.panned(QPointF(-200, 0))
    with QPainter(image) as painter:
        ground.paint(painter, scene, start, 1)
        ground.paint(painter, scene, moved, 1, is_gliding=True)
    dry, wet = (image.pixelColor(moved.to_screen(Hex.at(column, 5).centre).toPoint()) for column in (6, 10))
    assert wet.blue() - wet.red() > 50 > dry.blue() - dry.red()


def test_a_light_is_placed_moved_and_put_out_by_pointing(field):
    hand = field("darkness 9")
    hand.pick_tool("light")
    hand.click("2,5")
    assert [hand.board.darkness_at(Hex.at(column, 5)) for column in (4, 12)] == [3, 9]
    hand.drag("2,5", "8,5", "14,5")
    assert [hand.board.darkness_at(Hex.at(column, 5)) for column in (4, 12)] == [9, 3]
    hand.click("14,5")
    assert not hand.board.lights
    hand.document.undo()
    assert len(hand.board.lights) == 1


def test_every_prop_is_put_down_by_pointing_and_can_be_seen(field):
    hand = field("fog off")
    tool, bare = hand.pick_tool("prop"), drawn(hand.view.scene)(8, 7)
    for index in range(tool.kind.count() - 1):
        tool.kind.setCurrentIndex(index)
        hand.click("8,7")
        prop = hand.board.terrain(Hex.at(8, 7))
        assert prop.name == tool.kind.currentData() and (prop.cost or prop.obstacle or prop.solid)
        assert drawn(hand.view.scene)(8, 7) != bare


def test_a_picture_is_fitted_by_marking_its_squares(field, tmp_path):
    hand = field()
    drop_file(hand, picture(tmp_path / "grid.png"))
    tool = hand.pick_tool("picture")
    tool.method.setCurrentText("Printed squares")
    tool.squares.setValue(4)
    tool.square.setCurrentText("of 2 yd")
    hand.drag(*(on_map(hand.board.background, pixel) for pixel in ((100, 150), (500, 350))))
    hand.keys(Key.Key_Return)
    assert hand.board.background.pixels_per_hex == pytest.approx(50, abs=0.3)


def test_the_gm_sees_the_map_as_the_selected_fighter_does(hand_on):
    table = gurps_field("fog off\nwall from 8.5,-1 to 8.5,30", Ann="7,3 S", Bo="10,3 S", Cy="12,3 S")
    hand = hand_on(Document(table.controller))
    hand.panel.eyes_action.trigger()
    for name, seen in (("Bo", {"Bo", "Cy"}), ("Ann", {"Ann"})):
        hand.document.select(table.id(name))
        assert {token.name for token in hand.view.scene.tokens} == seen
    hand.panel.eyes_action.trigger()
    assert (len(hand.view.scene.tokens), hand.view.scene.seen) == (3, None)


@pytest.mark.parametrize(
    ("spell", "how", "darkness", "row", "is_brighter"),
    [("Light", "", 8, 13, True), ("Sunlight", "on Bo, radius 3", 8, 10, True), ("Darkness", "on Bo", 0, 10, False)],
)
def test_a_spell_of_light_or_darkness_is_drawn(qapp, spell, how, darkness, row, is_brighter):
    at = drawn(gm_scene(Document(cast(spell, how, f"darkness {darkness}\nfog off").controller)))
    assert (at(10, row).lightness() - at(2, 2).lightness()) * (1 if is_brighter else -1) > 20


def test_a_hidden_foe_sees_by_its_own_torch_and_sees_its_hidden_friends(hand_on):
    table = gurps_field(
        "Ann is a PC\ndarkness 10\nhide Bo, Cy\nBo carries a light", Ann="7,3 S", Bo="10,3 S", Cy="12,3 S"
    )
    hand = hand_on(Document(table.controller))
    hand.panel.eyes_action.trigger()
    for name, seen, lights in (("Bo", {"Ann", "Bo", "Cy"}, 1), ("Ann", {"Ann"}, 0)):
        hand.document.select(table.id(name))
        assert {token.name for token in hand.view.scene.tokens} == seen
        assert sum(bool(each.source) for each in hand.view.scene.markings) == lights


@pytest.mark.parametrize("system", ["gurps", "scifi20"])
def test_a_light_that_is_put_on_a_token_goes_with_it(hand_on, system):
    hand = hand_on(Document(Table("map 16 by 11\nscale 1 m\ndarkness 9\nadd Ann\nplace Ann at 2,5", system).controller))
    hand.pick_tool("light").radius.setValue(3)
    hand.click("2,5")
    assert hand.document.run_line("place Ann at 10,5") and not hand.board.lights
    (lit,) = hand.view.scene.markings
    assert Hex.at(10, 8) in lit.hexes and Hex.at(10, 9) not in lit.hexes


def test_the_gm_can_read_the_ground_in_total_darkness_beyond_the_pcs_sight(qapp):
    table = gurps_field("Ann is a PC\ndarkness 10\npaint grass at 14,10 to 20,16", Ann="3,3 S")
    at = drawn(gm_scene(Document(table.controller)))
    assert at(17, 13).green() > at(17, 13).blue() + 8
