import pytest

from tests.checkers import checkers
from tests.ui.map.hand import Hand
from tracker.ui.document import Document
from tracker.ui.map.panel import MapPanel


@pytest.fixture
def hand_on(qtbot):
    def make(document):
        panel = MapPanel(document)
        qtbot.addWidget(panel)
        panel.resize(790, 560)
        with qtbot.waitExposed(panel):
            panel.show()
        panel.view.frame(whole=True)
        return Hand(panel)

    return make


@pytest.fixture
def field(hand_on):
    """A hand on a small map in a game without rules of movement."""
    return lambda script="", facings=6: hand_on(Document(checkers(f"map 16 by 11\n{script}", facings)))
