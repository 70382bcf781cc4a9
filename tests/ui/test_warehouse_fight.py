"""What the example gunfight asks of the window."""

import pytest
from PySide6.QtCore import Qt

from tracker.board.hexes import Hex
from tracker.gurps.rules.senses.darkness import darkness_at
from tracker.ui import painting
from tracker.ui.map import tokens
from tracker.ui.map.ground import render_ground
from tracker.ui.player.panel import state_of

LIVE_GRENADE = (
    "place Marrow at 19,6 facing SW",
    *("turn Marrow", "Marrow readies Tin Grenade", "turn Marrow", "Marrow arms the grenade", "turn Marrow"),
)


@pytest.fixture
def gm(sit):
    return sit(launch="example:warehouse")


def play(gm, *lines):
    for line in lines:
        assert gm.document.run_line(line), gm.notices


def test_the_hexes_drawn_lit_are_those_where_the_torch_lessens_the_darkness(gm):
    view, fight = gm.window.map.view, gm.document.fight
    (light,) = (marking for marking in view.scene.markings if marking.style == "light")
    board = fight.encounter.board
    every = [Hex.at(column, row) for column in range(board.columns) for row in range(board.rows)]
    assert set(light.hexes) == {hex for hex in every if darkness_at(fight, hex) < board.darkness_at(hex)}
    ground = render_ground(view.scene, view.camera, 1)
    inside_the_door, far_corner = (ground.pixelColor(gm.on_map(Hex.at(*at))) for at in ((10, 8), (26, 14)))
    assert inside_the_door.lightness() > far_corner.lightness()


def test_a_drop_on_a_hex_that_a_foe_shares_with_a_friend_attacks_the_foe(gm):
    play(gm, 'place "Agent Lindqvist" at 12,13 facing N')
    play(gm, 'place "Inspector Vey" at 11,11', "place Docker at 11,11")
    view = gm.window.map.view
    (friend,) = [each for each in view.standings if each.token.name == "Inspector Vey"]
    gm.drag_token("Agent Lindqvist", view.camera.to_screen(friend.at).toPoint())
    assert gm.card.title.text() == "Agent Lindqvist attacks Docker"


def test_a_hopeless_throw_shows_why_and_can_be_turned_on_the_ground(gm):
    play(gm, *LIVE_GRENADE, 'Marrow attacks "Agent Okoro", modifier -3')
    assert gm.purpose == "refusal"
    assert "Range 12 yd −5" in gm.card.notes.text()
    gm.click("At the ground", gm.card)
    assert gm.purpose == "attack"


def test_an_automatic_turn_throws_the_live_grenade(gm):
    play(gm, *LIVE_GRENADE)
    gm.press("Shift+Space")
    assert "with Tin Grenade" in gm.log


def test_tokens_that_share_a_hex_keep_their_figures(gm, monkeypatch):
    play(gm, 'place "Inspector Vey" at 11,11', "place Docker at 11,11")
    view, drawn = gm.window.map.view, []
    view.steer(view.camera.__replace__(zoom=22, centre=Hex.at(11, 11).centre))
    monkeypatch.setattr(
        tokens, "draw_look", lambda painter, at, radius, look, portrait: drawn.append((look.glyph, radius))
    )
    view.grab()
    assert {("pistol", 6), ("fa:person", 6)} <= set(drawn)


def test_the_turn_order_shows_hp_and_fp_and_names_them_to_a_screen_reader(gm, monkeypatch):
    written = []
    monkeypatch.setattr(painting, "draw_text", lambda painter, box, text, *_: written.append(text) or 0)
    play(gm, "Docker -1 fp")
    gm.order.grab()
    assert {"14/14", "11/12"} <= set(written)
    model = gm.order.model()
    spoken = [model.index(at, 0).data(Qt.ItemDataRole.AccessibleTextRole) or "" for at in range(model.rowCount())]
    assert any("FP 11/12" in each for each in spoken)


def test_the_players_see_the_gravest_condition_straight_after_the_figures(gm):
    play(gm, '"Inspector Vey" is stunned')
    gm.click("Player view")
    (vey,) = [each for each in gm.window.player_view.view.fighters if each.name == "Inspector Vey"]
    assert state_of(vey).startswith("HP 11/11 · Stunned")
