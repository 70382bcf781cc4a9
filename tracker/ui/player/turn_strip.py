"""The top of the players' screen: whose turn it is, and who follow."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from tracker.engine.names import stem
from tracker.engine.public import PublicFighter, PublicView
from tracker.ui import theme
from tracker.ui.map.drawing import pen
from tracker.ui.painting import draw_text
from tracker.ui.player.panel import Panel, state_words

HEIGHT = 4.3
_WIDEST_STATE = 9.5
"""In units of text."""


def chips(view: PublicView) -> Iterator[tuple[PublicFighter, str, str]]:
    """Each with its name and its state, from the one whose turn it is. Copies that act in a row are one chip."""
    fighters = [each for each in view.fighters if each.active or each.takes_turns]
    first = min(range(len(fighters)), key=lambda at: (not fighters[at].active, not fighters[at].next), default=0)

    def kind(fighter: PublicFighter) -> tuple[str, int]:
        return fighter.name if fighter.active or fighter.player else stem(fighter.name), fighter.side

    for (name, _), (fighter, *others) in (
        (key, list(run)) for key, run in groupby(fighters[first:] + fighters[:first], kind)
    ):
        state = [f"{1 + len(others)} of them"] if others else state_words(fighter)[:2]
        state = ["next", *state[:1]] if fighter.next else state
        yield fighter, name if others else fighter.name, " · ".join(state)


class TurnStrip(Panel):
    def __init__(self, view: PublicView) -> None:
        super().__init__(view, "Turn order")

    def lines(self) -> list[str]:
        return [self.view.round, *(f"{name}: {state}" for _, name, state in chips(self.view))]

    def draw(self, painter: QPainter, unit: float) -> None:
        colours, all_chips = theme.colours(), list(chips(self.view))
        area = QRectF(self.rect()).adjusted(unit * 0.8, unit * 0.5, -unit * 0.5, -unit * 0.5)
        title = self.view.round or "Out of combat"
        left = area.left() + draw_text(painter, area, title, self.sized(1.3, True), colours.accent) + unit * 0.8
        large, small = self.sized(1.1, True), self.sized(0.85)
        for at, (fighter, name, state) in enumerate(all_chips):
            if QFontMetricsF(small).horizontalAdvance(state) > unit * _WIDEST_STATE:
                state = state.partition(" · ")[0]
            widths = QFontMetricsF(large).horizontalAdvance(name), QFontMetricsF(small).horizontalAdvance(state)
            text_width = min(max(widths[0], min(widths[1], unit * _WIDEST_STATE)), unit * 12) + 2
            box = QRectF(left, area.top(), text_width + unit * 4, area.height())
            if box.right() > area.right() - unit * 2 * (at < len(all_chips) - 1) and at:
                box.setRight(area.right())
                draw_text(painter, box, f"+{len(all_chips) - at}", large, colours.muted)
                break
            painter.setPen(pen(colours.accent, unit / 7) if fighter.active else pen(colours.window))
            painter.setBrush(colours.card if fighter.active else colours.window)
            painter.drawRoundedRect(box, unit * 0.7, unit * 0.7)
            self.draw_figure(painter, QPointF(left + unit * 1.7, box.center().y()), unit * 1.15, fighter)
            line = QRectF(left + unit * 3.3, box.top() + unit * 0.3, text_width, unit * 1.5)
            draw_text(painter, line, name, large, colours.text)
            ink = colours.accent if fighter.next else colours.text if fighter.active else colours.muted
            draw_text(painter, line.translated(0, unit * 1.3), state, small, ink)
            left = box.right() + unit * 0.45
