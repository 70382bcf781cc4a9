"""Drags through Qt's own drag loop, which needs a real display."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest

from tests.ui.seat import LEFT, NO_KEYS
from tracker.board.hexes import Hex

ON_DISPLAY = os.environ.get("COMBAT_TRACKER_TEST_PLATFORM") == "xcb"


def drag(gm, source, start, target, end):
    handle, start, end = gm.window.windowHandle(), source.mapTo(gm.window, start), target.mapTo(gm.window, end)
    # The drag's own loop takes over at the first moves, so that the rest are set to arrive within it.
    steps = [
        lambda: QTest.mouseMove(handle, end + QPoint(2, 2)),
        lambda: QTest.mouseMove(handle, end),
        lambda: QTest.mouseRelease(handle, LEFT, NO_KEYS, end),
    ]
    before = gm.document.encounter

    def next_step():
        steps.pop(0)()
        if steps:
            QTimer.singleShot(100, next_step)

    QTest.mousePress(handle, LEFT, NO_KEYS, start)
    QTimer.singleShot(200, next_step)
    for x in (4, 20, 40):
        QTest.mouseMove(handle, start + QPoint(x, 0))
    gm.qtbot.waitUntil(lambda: not steps and gm.document.encounter is not before)


def test_library_entry_and_turn_order_row_are_dragged_to_the_map(sit, request):
    if not ON_DISPLAY:
        if not shutil.which("xvfb-run"):
            pytest.skip("needs Xvfb")
        child = subprocess.run(
            ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", sys.executable, "-m", "pytest", "-q", __file__],
            env=os.environ | {"COMBAT_TRACKER_TEST_PLATFORM": "xcb"},
            cwd=request.config.rootpath,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert "1 passed" in child.stdout, child.stdout + child.stderr
        return
    gm = sit(launch="example:bridge")
    gm.click("Unfold Library")
    entries, board = gm.window.library.view, gm.window.map.view
    gm.qtbot.waitUntil(lambda: entries.model().rowCount() > 0)
    drag(gm, entries.viewport(), QPoint(40, 10), board, gm.on_map(Hex.at(10, 9)))
    assert gm.document.encounter.combatants[8].place.hex == Hex.at(10, 9)
    drag(gm, gm.order.viewport(), gm.row_box("Corvin").center(), board, gm.on_map(Hex.at(11, 5)))
    assert gm.combatant("Corvin").place.hex == Hex.at(11, 5)
