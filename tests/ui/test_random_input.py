"""Random mouse and key input through the real window. COMBAT_TRACKER_INPUTS makes it longer."""

import os
from random import Random

from PySide6.QtCore import QObject, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.ui.seat import LEFT
from tracker.engine.answerers import by_dice_mode
from tracker.files.encounters import open_encounter
from tracker.ui.menus import combatant_menu

KEYS = (
    ["Return"] * 6
    + ["Space"] * 3
    + ["Ctrl+R"] * 4
    + ["Ctrl+Z", "Ctrl+Y", "Escape", "Right", "Down", "A", "D", "Ctrl+J"]
)
TYPED = ["9", "3", "17", "+2", "miss", "3 4 5", "7 cut", "-2", "stunned", "x", "Orc 1", "2,3"]


def pick_from_menus(random):
    while isinstance(menu := QApplication.activePopupWidget(), QMenu):
        actions = [each for each in menu.actions() if each.isEnabled() and not each.isSeparator()]
        if not actions:
            menu.close()
            continue
        menu.setActiveAction(random.choice(actions))
        if QApplication.activePopupWidget() is menu:
            QTest.keyClick(menu, "\r")


def one_input(gm, random):
    window, roll = gm.window, random.random()
    if roll < 0.35:
        gm.press(random.choice(KEYS))
    elif roll < 0.65:
        buttons = [*gm.buttons(gm.card).values(), *(gm.buttons(window.maneuvers).values() if roll < 0.45 else ())]
        QTest.mouseClick(random.choice(buttons or [window.top.end_turn]), LEFT)
    elif roll < 0.78:
        random.choice([gm.card.take_focus, gm.card.take_focus, window.focus_quick_entry, window.focus_command_bar])()
        gm.enter(random.choice(TYPED))
    elif roll < 0.86:
        QTest.mouseClick(gm.order.viewport(), LEFT, pos=QPoint(60, random.randrange(gm.order.viewport().height())))
    elif roll < 0.92:
        combatant_menu(gm.document, gm.document.selection, window).popup(QPoint(100, 100))
    elif placed := [each for each in gm.document.encounter.present() if each.place]:
        gm.drag_token(random.choice(placed).name, random.choice(placed).place.hex)
    pick_from_menus(random)
    gm.activate(window)


def test_random_input_raises_nothing_and_leaves_no_objects_behind(sit):
    gm, counts = sit(launch="example:bridge"), []
    inputs, seed = int(os.environ.get("COMBAT_TRACKER_INPUTS", 300)), int(os.environ.get("COMBAT_TRACKER_SEED", 1))
    random = Random(seed)
    assert gm.window.editors  # It and the library are built once, when first wanted.
    for _ in range(inputs // 100):
        gm.document.controller.random.seed(random.random())
        for _ in range(100):
            one_input(gm, random)
        gm.window.files.show(open_encounter("example:bridge", by_dice_mode))
        gm.settle()
        counts.append(len(gm.window.findChildren(QObject)))
    # The card keeps its buttons for reuse, and so grows to the largest question that it has shown.
    assert counts[-1] - counts[0] < 100, counts
