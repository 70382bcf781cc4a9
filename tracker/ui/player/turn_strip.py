"""The top of the players' screen: whose turn it is, and who follow."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from tracker.engine.names import short_name, stem
from tracker.engine.public import PublicFighter, PublicView
from tracker.ui import theme
from tracker.ui.map.drawing import pen
from tracker.ui.painting import draw_text
from tracker.ui.player.panel import Panel, state_words, unit_of

HEIGHT = 4.3
_WIDEST_NAME, _WIDEST_STATE, _GAP = 12, 9.5, 0.45
"""In units of text."""
_FITTINGS = (
    (False, False, 1, 12),
    (True, False, 1, 12),
    (True, True, 1, 9),
    (True, True, 0.84, 7),
    (True, True, 0.84, 4.4),
)
"""For those who wait, from the roomiest: a brief state, a short name, their size, and the widest text."""


class Chip(NamedTuple):
    fighter: PublicFighter
    name: str
    state: str
    size: float
    width: float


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

    def laid_out(self, room: float) -> list[Chip]:
        """Those who wait give up their conditions, then their long names, and then some size, so that all fit."""
        unit, all_chips = unit_of(self), list(chips(self.view))
        called = Counter(short_name(name) for _, name, _ in all_chips)
        for is_brief, is_short, scale, widest in _FITTINGS:
            row = []
            for fighter, name, state in all_chips:
                size, most = (1, _WIDEST_NAME) if fighter.active else (scale, widest)
                large, small = QFontMetricsF(self.sized(1.1 * size, True)), QFontMetricsF(self.sized(0.85 * size))
                if (is_brief and not fighter.active) or small.horizontalAdvance(state) > unit * _WIDEST_STATE:
                    state = state.partition(" · ")[0]
                if is_short and fighter.player and name == stem(name) and called[short_name(name)] == 1:
                    name = short_name(name)
                wanted = max(large.horizontalAdvance(name), min(small.horizontalAdvance(state), unit * _WIDEST_STATE))
                row.append(Chip(fighter, name, state, size, min(wanted, unit * most) + 2 + unit * 4 * size))
            if sum(each.width + unit * _GAP for each in row) <= room:
                break
        return row

    def draw(self, painter: QPainter, unit: float) -> None:
        colours = theme.colours()
        area = QRectF(self.rect()).adjusted(unit * 0.8, unit * 0.5, -unit * 0.5, -unit * 0.5)
        title = self.view.round or "Out of combat"
        left = area.left() + draw_text(painter, area, title, self.sized(1.3, True), colours.accent) + unit * 0.8
        row = self.laid_out(area.right() - left)
        if sum(each.width + unit * _GAP for each in row) > area.right() - left:
            area.setRight(area.right() - unit * 2)
        for at, (fighter, name, state, size, width) in enumerate(row):
            box, part = QRectF(left, area.top(), width, area.height()), unit * size
            if box.right() > area.right() and at:
                draw_text(painter, box, f"+{len(row) - at}", self.sized(1.1, True), colours.muted)
                break
            painter.setPen(pen(colours.accent, unit / 7) if fighter.active else pen(colours.window))
            painter.setBrush(colours.card if fighter.active else colours.window)
            painter.drawRoundedRect(box, unit * 0.7, unit * 0.7)
            self.draw_figure(painter, QPointF(left + part * 1.7, box.center().y()), part * 1.15, fighter)
            line = QRectF(left + part * 3.3, box.center().y() - part * 1.35, width - part * 4, part * 1.5)
            draw_text(painter, line, name, self.sized(1.1 * size, True), colours.text)
            ink = colours.accent if fighter.next else colours.text if fighter.active else colours.muted
            draw_text(painter, line.translated(0, part * 1.3), state, self.sized(0.85 * size), ink)
            left = box.right() + unit * _GAP
