"""Random clicks and keys in the editor's windows."""

import os
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tests.form_play import FIGURES, NAMES
from tests.ui.editor.desk import Desk
from tests.ui.test_random_input import pick_from_menus
from tracker.ui.editor.cell_widgets import TextCell
from tracker.ui.editor.form_window import FormWindow

KEYS = ["Tab"] * 6 + [
    "Return",
    "Shift+Tab",
    "Down",
    "Up",
    "Space",
    "Ctrl+Z",
    "Ctrl+Y",
    "Alt+Del",
    "Alt+Return",
    "Alt+M",
]


@pytest.mark.parametrize("entry", ["", "weapons"])
def test_nothing_raises_and_each_field_shows_the_sheet_or_why_not(sit, entry):
    gm, random = sit("add Ann: Knife (12): 1d cut\nstart"), Random(os.environ.get("COMBAT_TRACKER_SEED", "1"))
    gm.document.controller.history.done.clear()
    for _ in range(int(os.environ.get("COMBAT_TRACKER_INPUTS", 120))):
        if not gm.window.editors._open(FormWindow):
            gm.document.edit_wanted.emit(0, entry)
        desk, luck = Desk(gm), random.random()
        cells = [each for card in desk.window.cards.values() for each in card.cells.values()]
        if luck < 0.4 and cells:
            desk.click(random.choice([each for each in cells if each.kind not in ("note", "line")]).key)
        elif luck < 0.7:
            gm.type(random.choice([*FIGURES, *(each for each in NAMES if each.isascii())]))
        elif luck < 0.99 and desk.focus:
            gm.press(random.choice(KEYS))
        else:
            desk.window.close()
        pick_from_menus(random)
        for key in ("Return", "Esc"):
            gm.press(*[key] * bool(QApplication.activePopupWidget()))
        for window in gm.window.editors._open(FormWindow):
            window.catch_up()
            for each in window.findChildren(TextCell):
                if each.isVisible() and each.text() != each.cell.text and each is not each.window().focusWidget():
                    assert each.problem, each.cell.key
