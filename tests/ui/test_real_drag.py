"""Real drags between widgets. Offscreen a QDrag never lands, so they run in a second process under Xvfb."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest

from tests.ui.map.hand import LEFT, NONE, Hand

PLATFORM = "COMBAT_TRACKER_TEST_PLATFORM"


def drag(window, source, start, target, end):
    """The drag runs an event loop of its own, so the moves after it has begun are queued first."""
    handle, start, end = window.windowHandle(), source.mapTo(window, start), target.mapTo(window, end)
    steps = [
        lambda: QTest.mouseMove(handle, start + QPoint(8, 0)),
        lambda: QTest.mouseMove(handle, start + QPoint(30, 0)),
        lambda: QTest.mouseMove(handle, start + QPoint(60, 0)),
        lambda: QTest.mouseMove(handle, end - QPoint(3, 0)),
        lambda: QTest.mouseMove(handle, end),
        lambda: QTest.mouseRelease(handle, LEFT, NONE, end),
    ]

    def advance():
        step = steps.pop(0)
        if steps:
            QTimer.singleShot(40, advance)
        step()

    QTest.mousePress(handle, LEFT, NONE, start)
    QTimer.singleShot(40, advance)


def drag_both(sit, qtbot):
    seat = sit("map 16 by 11\nadd Ann")
    window, hand = seat.window, Hand(seat.window.map)
    library = window.library.view
    window.library.unfold()
    qtbot.waitUntil(lambda: library.model().rowCount() > 0)
    seat.settle()
    drag(
        window, library.viewport(), library.visualRect(library.model().index(0, 0)).center(), hand.view, hand.at("9,6")
    )
    qtbot.waitUntil(lambda: len(seat.document.encounter.combatants) == 2, timeout=20_000)
    assert str(seat.document.encounter[1].place.hex) == "9,6"
    seat.settle()
    drag(window, seat.order.viewport(), seat.row_box("Ann").center(), hand.view, hand.at("5,3"))
    qtbot.waitUntil(lambda: hand.where("Ann") is not None, timeout=20_000)
    assert (hand.where("Ann")[0], len(seat.document.encounter.order)) == ("5,3", 2)


def test_the_library_and_the_turn_order_are_dragged_onto_the_map(sit, qtbot, request):
    if os.environ.get(PLATFORM) == "xcb":
        drag_both(sit, qtbot)
        return
    if not (shutil.which("xvfb-run") and shutil.which("Xvfb")):
        pytest.skip("A real drag needs Xvfb, which is not installed.")
    xvfb = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24"]
    inner = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(Path(__file__))]
    environment = os.environ | {PLATFORM: "xcb", "PYTEST_ADDOPTS": ""}
    run = subprocess.run(
        xvfb + inner, cwd=request.config.rootpath, env=environment, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "1 passed" in run.stdout
