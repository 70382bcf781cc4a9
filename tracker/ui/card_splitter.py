"""The middle of the window: the map or table above, the maneuver bar and the card below."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from tracker.ui import theme
from tracker.ui.controls import column, holder, row
from tracker.ui.prompts.card import PromptCard, leaves_the_bar
from tracker.ui.prompts.lists import UNDER_THE_MAP
from tracker.ui.prompts.maneuver_bar import ManeuverBar
from tracker.ui.theme import scaled

_USUAL_HEIGHT = 140


class CardSplitter(QSplitter):
    """The lower part has one height whatever is on the card, so that the map keeps still. The GM may drag it taller."""

    def __init__(self, above: QWidget, bar: ManeuverBar, card: PromptCard) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.chosen_height = 0
        """0 until the GM drags the edge."""
        self._card, self._bar = card, holder(row(bar))
        parts = column(self._bar, card, gap=5, margins=(6, 3, 6, 6))
        parts.setStretch(1, 1)
        self._below = holder(parts)
        self._below.setObjectName(UNDER_THE_MAP)
        self.addWidget(above)
        self.addWidget(self._below)
        self.setStretchFactor(0, 1)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(2)
        self.splitterMoved.connect(self._dragged)
        card.refreshed.connect(self._share_the_room)
        theme.restyled.connect(self._restyled)

    def _dragged(self) -> None:
        self.chosen_height = self.sizes()[1]

    def _restyled(self) -> None:
        self.choose_height(self.chosen_height)

    def choose_height(self, height: int) -> None:
        self.chosen_height = height
        self._below.setMinimumHeight(scaled(_USUAL_HEIGHT))
        self.setSizes([1, max(height, scaled(_USUAL_HEIGHT))])

    def _share_the_room(self) -> None:
        document = self._card.document
        self._bar.setVisible(leaves_the_bar(document.question) and document.encounter.active is not None)
