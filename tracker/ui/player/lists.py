"""The fighters and the log, which fill the players' screen when there is no map. Nobody scrolls a TV."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from tracker.engine.public import PublicFighter, PublicView
from tracker.ui import theme
from tracker.ui.map.drawing import pen
from tracker.ui.map.scene import health_of
from tracker.ui.painting import draw_bar, draw_text, health_colour
from tracker.ui.player.panel import Panel, state_of

_ROW, _SHORT_ROW = 3.4, 1.9
"""Heights, in units of text."""


class Roster(Panel):
    """If not all fit, it lists them from the one whose turn it is."""

    def __init__(self, view: PublicView) -> None:
        super().__init__(view, "Fighters")

    def lines(self) -> list[str]:
        return [f"{fighter.name}: {state_of(fighter)}" for fighter in self.view.fighters]

    def draw(self, painter: QPainter, unit: float) -> None:
        fighters, area = self.view.fighters, QRectF(self.rect()).adjusted(unit, unit / 2, -unit, 0)
        roomy = len(fighters) * unit * _SHORT_ROW * 1.5 <= area.height()
        height = min(unit * _ROW, area.height() / (len(fighters) or 1)) if roomy else unit * _SHORT_ROW
        room = max(1, int(area.height() / height + 0.01))
        if len(fighters) > room:
            first = next((index for index, fighter in enumerate(fighters) if fighter.active), 0)
            fighters = (*fighters[first:], *fighters[:first])[:room]
        for index, fighter in enumerate(fighters):
            box = QRectF(area.left(), area.top() + index * height, area.width(), height)
            self._row(painter, unit, box, fighter, roomy)

    def _row(self, painter: QPainter, unit: float, box: QRectF, fighter: PublicFighter, roomy: bool) -> None:
        colours, radius = theme.colours(), box.height() * 0.36
        if fighter.active:
            painter.setPen(pen(colours.accent, 1.5))
            painter.setBrush(colours.card)
            painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 8, 8)
        self.draw_figure(painter, QPointF(box.left() + unit * 0.45 + radius, box.center().y()), radius, fighter)
        text = box.adjusted(2 * radius + unit, unit * 0.2, -unit * 0.5, -unit * 0.2)
        if roomy:
            name, state = text.adjusted(0, 0, 0, -text.height() / 2), text.adjusted(0, text.height() / 2, 0, 0)
            if (share := health_of(fighter.pools)) is not None:
                bar = QRectF(name.right() - unit * 8, name.center().y() - unit * 0.25, unit * 8, unit * 0.5)
                name.setRight(bar.left() - unit * 0.4)
                draw_bar(painter, bar, share, health_colour(share))
        else:
            name, state = text.adjusted(0, 0, -text.width() / 2, 0), text.adjusted(text.width() / 2, 0, 0, 0)
        draw_text(painter, name, fighter.name, self.sized(1.15, True), colours.muted if fighter.out else colours.text)
        draw_text(painter, state, state_of(fighter), self.sized(0.95), colours.muted)


class LogLines(Panel):
    """As many of the newest as fit."""

    def __init__(self, view: PublicView) -> None:
        super().__init__(view, "Log")

    def lines(self) -> list[str]:
        return [line.text for line in self.view.log]

    def draw(self, painter: QPainter, unit: float) -> None:
        font, wrap, area = (
            self.sized(1.05),
            Qt.TextFlag.TextWordWrap,
            QRectF(self.rect()).adjusted(unit, unit / 2, -unit, 0),
        )
        metrics, gap, room, fitting = QFontMetricsF(font), unit * 0.25, area.height(), []
        for line in reversed(self.view.log):
            height = metrics.boundingRect(area, wrap, line.text).height()
            room -= height + gap
            if room < -gap:
                break
            fitting.append((line, height))
        painter.setFont(font)
        top = area.top()
        for line, height in reversed(fitting):
            painter.setPen(theme.tone_colour(line.tone))
            painter.drawText(QRectF(area.left(), top, area.width(), height), wrap, line.text)
            top += height + gap
