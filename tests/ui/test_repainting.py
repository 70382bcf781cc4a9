"""An input repaints only parts of the window, and rows are kept. Nothing may be left as it was before."""

import os
from collections import Counter
from itertools import islice
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtWidgets import QWidget

from benchmarks.fights import fight
from benchmarks.window import play, whole_repaint
from tracker.ui.map import animation


def look_alike(one, other):
    """But for the rounding of what is blended in another order."""
    if one == other:
        return True
    with QPainter(one) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        painter.drawImage(0, 0, other)
    levels = bytes(one.constBits())
    return not any(levels[colour::4].translate(None, bytes(range(3))) for colour in range(3))


@pytest.mark.parametrize("size", ["example", "large"])
@pytest.mark.parametrize("moves", [False, True])
def test_after_each_input_the_screen_is_as_if_all_had_been_drawn_afresh(sit, monkeypatch, size, moves):
    if QGuiApplication.platformName() != "offscreen" and "PYTEST_XDIST_WORKER" in os.environ:
        pytest.skip("it reads the screen, where another worker's window may lie over this one")
    seat, now = sit(launch="example:bridge"), 0.0
    window, document = seat.window, seat.document
    monkeypatch.setattr(animation, "time", SimpleNamespace(monotonic=lambda: now))
    document.replace(fight(size))
    document.controller.random.seed(1)
    window.map.view.moves = moves
    window.sheet_dock.content._odds_due.setInterval(0)

    def on_screen():
        seat.settle()
        return window.screen().grabWindow(window.winId()).toImage().convertToFormat(QImage.Format.Format_RGB32)

    for number, step in enumerate(islice(play(document), 30)):
        step()
        seat.settle()
        for passed in (0.15, 0.3 * (number % 3) ** 3):
            now += passed
            window.map.view.timer.timeout.emit()
            shown = on_screen()
            for each in (window, *window.findChildren(QWidget)):  # An opaque one is not repainted with its parent.
                QWidget.update(each)
            assert not shown.allGray()
            assert look_alike(shown, on_screen()), f"input {number}"


def test_the_benchmarks_repaint_of_the_window_paints_each_widget_in_sight_once(sit):
    seat, painted = sit(launch="example:bridge"), Counter()
    window = seat.window

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            painted[watched] += event.type() == QEvent.Type.Paint
            return False

    window.card.turn.work_out()
    seat.settle()
    whole_repaint(window)
    in_sight = [each for each in (window, *window.findChildren(QWidget)) if not each.visibleRegion().isEmpty()]
    watcher = Watcher()
    for widget in in_sight:
        widget.installEventFilter(watcher)
    whole_repaint(window)
    assert window.map.view in in_sight
    assert {painted[widget] for widget in in_sight} == {1}
