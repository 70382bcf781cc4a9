"""What happens shows where it happens, and then the map is still."""

from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtWidgets import QToolButton

from tests.engine.test_public_turn import GURPS
from tracker.board.hexes import Hex
from tracker.ui.map import labels
from tracker.ui.map.labels import Room, box_of, place_names


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


@pytest.fixture
def hand(hand_on, make_document):
    return hand_on(make_document(GURPS + "start"))


def play(hand, *lines):
    assert all(map(hand.document.run_line, lines))


def said(view):
    return {who: [each.text for each in words] for who, words in view.words.items()}


def test_a_token_slides_along_its_path_and_can_be_picked_at_its_end_at_once(hand):
    play(hand, "place Orc at 9,9", "Ann moves to 5,3")
    (slide,) = hand.view.motions
    assert slide.points == tuple(Hex.at(5, row).centre for row in (5, 4, 3))
    hand.click("9,9")
    hand.click("5,3")
    assert hand.selected() == ["Ann"]


def test_a_blow_stays_on_its_token_until_it_is_undone(hand):
    play(hand, "Ann attacks Orc", "roll 10")
    assert [each.kind for each in hand.view.motions] == ["shot"]
    play(hand, "choose none", "roll 4")
    assert said(hand.view) == {"Orc": ["−6"]}
    before = hand.view.grab().toImage()
    hand.view.forget()
    assert hand.view.grab().toImage() != before
    play(hand, "Orc is stunned", "undo")
    assert (said(hand.view), hand.view.motions) == ({}, [])


def test_with_motion_off_the_words_stand_still(hand):
    hand.view.moves = False
    play(hand, "Ann attacks Orc", "roll 16")
    assert (said(hand.view), hand.view.motions) == ({"Orc": ["Miss"]}, [])


def test_afterwards_no_timer_runs_and_nothing_is_painted(hand, qtbot):
    play(hand, "Ann attacks Orc", "roll 16")
    assert hand.view.timer.isActive()
    qtbot.waitUntil(lambda: not hand.view.timer.isActive(), timeout=20_000)
    qtbot.wait(30)
    hand.view.installEventFilter(paints := Paints())
    qtbot.wait(150)
    assert paints.count == 0


def test_a_token_shows_its_gravest_conditions_first(hand):
    play(hand, "Orc is prone", "Orc is stunned")
    (orc,) = [each for each in hand.view.scene.tokens if each.name == "Orc"]
    assert [glyph for glyph, _ in orc.marks] == ["star-four-points", "arrow-collapse-down"]


@pytest.mark.parametrize("seed", range(5))
def test_names_and_tips_cover_no_token_and_no_other_name(hand_on, make_document, monkeypatch, seed):
    spots = Random(seed).sample([(column, row) for column in range(6, 14) for row in range(4, 9)], 16)
    cast = "".join(f"add Name{at}x\nplace Name{at}x at {column},{row}\n" for at, (column, row) in enumerate(spots))
    view = hand_on(make_document("map 20 by 13\n" + cast)).view
    view.frame(whole=True)
    camera, standings = view.camera, view.standings
    tokens = [box_of(each, camera).adjusted(1, 1, -1, -1) for each in standings]
    placed = place_names(Room(camera, standings), camera, standings, 1, 11)
    names = [QRectF(at, image.deviceIndependentSize()).adjusted(1, 1, -1, -1) for at, image in placed]
    assert len(names) >= 8
    assert not any(one.intersects(other) for one, other in combinations(names, 2))
    lines, tips = [("A tip of some length", None)], []
    monkeypatch.setattr(labels, "caption", lambda painter, at, lines: tips.append(at))
    for each in standings:
        labels.draw_tip(None, camera, standings, camera.to_screen(each.at), lines)
    size = labels.caption_size(lines)
    boxes = [QRectF(at.x() - size.width() / 2, at.y() - size.height() / 2, size.width(), size.height()) for at in tips]
    assert not any(box.intersects(token) for box in (*names, *boxes) for token in tokens)


def test_a_figure_is_picked_from_the_tokens_menu(hand):
    menu = hand.view.menu_at(hand.view.position_of(Hex.at(5, 4)))
    (figures,) = [action.menu() for action in menu.actions() if action.text() == "Figure"]
    figures.aboutToShow.emit()
    next(each for each in figures.findChildren(QToolButton) if each.accessibleName() == "Skull").click()
    assert {each.name: each.glyph for each in hand.view.scene.tokens} == {"Ann": "sword", "Orc": "skull"}


def test_a_conditions_word_goes_when_the_condition_does(hand):
    play(hand, "Orc is stunned")
    assert said(hand.view) == {"Orc": ["Stunned"]}
    play(hand, "Orc is not stunned")
    assert said(hand.view) == {}
