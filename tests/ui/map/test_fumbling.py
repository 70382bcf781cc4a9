from random import Random

import pytest
from PySide6.QtCore import QPoint

from tests.ui.map.hand import NONE, Key, Keys
from tracker.files.encounters import open_encounter
from tracker.ui.document import Document

KEYS = [Key.Key_Up, Key.Key_Left, Key.Key_Return, Key.Key_Space, Key.Key_Escape, Key.Key_BracketLeft, Key.Key_Backspace]
HELD = [NONE, NONE, NONE, Keys.ShiftModifier, Keys.AltModifier, Keys.ControlModifier]
LINES = ["undo", "redo", "next", "cancel", "map off", "map 12 by 9", "fog sight"]


@pytest.mark.parametrize("seed", range(2))
def test_any_muddle_of_input_can_be_undone(hand_on, seed):
    """Strokes are interrupted by keys, undo, other tools and the map's removal."""
    random, hand = Random(seed), hand_on(Document(open_encounter("example:warehouse").controller))
    document, before = hand.document, hand.document.encounter

    def somewhere():
        spots = [hand.at(standing.at) for standing in hand.view.standings]
        spots = [spot for spot in spots if spot.x() > 60 and hand.view.rect().contains(spot)]
        anywhere = QPoint(random.randrange(60, 780), random.randrange(100, 550))
        return random.choice([*spots, *[anywhere] * (len(spots) + 1)])

    def interrupt():
        match random.randrange(8):
            case 0:
                hand.panel.use(random.choice(["select"] * 6 + list(hand.panel.tool_actions)))
            case 1:
                document.run_line(random.choice(LINES + ["undo"] * 3 if document.encounter.board else ["undo"]))
            case 2 | 3:
                hand.keys(random.choice(KEYS), holding=random.choice(HELD))

    for _ in range(40):
        held = random.choice(HELD)
        hand.press(somewhere(), held)
        interrupt()
        hand.move(end := somewhere())
        interrupt()
        hand.release(end, held)
    assert document.encounter != before
    for _ in range(200):
        document.undo()
    assert document.encounter == before
