"""The players' turn order and log, in text large enough for across a table."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.public import PublicFighter, PublicView
from tracker.ui import theme
from tracker.ui.map.drawing import pen
from tracker.ui.map.scene import health_of
from tracker.ui.map.sprites import Look, draw_look, portrait_of
from tracker.ui.painting import GRAVEST_FIRST, draw_bar, draw_text, health_colour

_ROW, _SHORT_ROW = 3.1, 1.7
"""Heights, in lines of text."""


def state_of(fighter: PublicFighter) -> str:
    """All that is said of a fighter, after the name. The line is short, so what the figures say is left out."""
    spent = [pool for pool in fighter.pools[1:] if pool.value != pool.maximum]
    pools = [f"{pool.name} {pool.value}/{pool.maximum}" for pool in (*fighter.pools[:1], *spent)]
    badges = sorted(fighter.badges, key=lambda badge: GRAVEST_FIRST.get(badge.tone, 2))
    words = ["" if pools and not fighter.out else fighter.health, *(badge.text for badge in badges), fighter.posture]
    unique = {word.lower(): word[:1].upper() + word[1:] for word in words if word}
    return " · ".join([*pools, *unique.values()])


class Sidebar(QWidget):
    """Nobody scrolls a TV, so it shows what fits: the order from near the active fighter, and the newest log."""

    def __init__(self, view: PublicView) -> None:
        super().__init__()
        self.setAccessibleName("Turn order and log")
        self.show_view(view)

    def show_view(self, view: PublicView) -> None:
        self.view = view
        fighters = [f"{fighter.name}: {state_of(fighter)}" for fighter in view.fighters]
        self.setAccessibleDescription("\n".join([view.round, *fighters, *(line.text for line in view.log)]))
        self.update()

    def _font(self, scale: float, bold: bool = False) -> QFont:
        font = theme.font(bold=bold)
        font.setPixelSize(round(self._unit * scale))
        return font

    @property
    def _unit(self) -> float:
        return max(13, self.height() / 48)

    def paintEvent(self, event: QPaintEvent) -> None:
        unit, colours = self._unit, theme.colours()
        area = QRectF(self.rect()).adjusted(unit * 0.7, unit * 0.6, -unit * 0.7, -unit * 0.7)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.window)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            heading = QRectF(area.left() + unit * 0.3, area.top(), area.width(), unit * 2.2)
            draw_text(painter, heading, self.view.round or "Before the fight", self._font(1.4, True), colours.accent)
            area.setTop(heading.bottom() + unit * 0.3)
            area.setTop(self._order(painter, area.adjusted(0, 0, 0, -area.height() * 0.3)) + unit * 0.5)
            painter.setPen(colours.line)
            painter.drawLine(area.topLeft(), area.topRight())
            self._log(painter, area.adjusted(unit * 0.3, unit * 0.5, 0, 0))

    def _order(self, painter: QPainter, area: QRectF) -> float:
        """Returns where it ends."""
        fighters = self.view.fighters
        roomy = len(fighters) * self._unit * _SHORT_ROW * 1.5 <= area.height()
        height = min(self._unit * _ROW, area.height() / (len(fighters) or 1)) if roomy else self._unit * _SHORT_ROW
        room = max(1, int(area.height() / height + 0.01))
        if len(fighters) > room:
            first = next((index for index, fighter in enumerate(fighters) if fighter.active), 0)
            fighters = (*fighters[first:], *fighters[:first])[:room]
        for index, fighter in enumerate(fighters):
            self._row(painter, QRectF(area.left(), area.top() + index * height, area.width(), height), fighter, roomy)
        return area.top() + len(fighters) * height

    def _row(self, painter: QPainter, box: QRectF, fighter: PublicFighter, roomy: bool) -> None:
        unit, colours = self._unit, theme.colours()
        if fighter.active:
            painter.setPen(pen(colours.accent, 1.5))
            painter.setBrush(colours.card)
            painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 8, 8)
        radius = round(box.height() * 0.36)
        look = Look(fighter.side, fighter.glyph, out=fighter.out)
        centre = QPointF(box.left() + unit * 0.45 + radius, box.center().y())
        draw_look(painter, centre, radius, look, portrait_of(fighter.portrait, self.view.images))
        text = box.adjusted(2 * radius + unit, unit * 0.2, -unit * 0.5, -unit * 0.2)
        if roomy:
            name, state = text.adjusted(0, 0, 0, -text.height() / 2), text.adjusted(0, text.height() / 2, 0, 0)
            if (share := health_of(fighter.pools)) is not None:
                bar = QRectF(name.right() - unit * 4, name.center().y() - unit * 0.2, unit * 4, unit * 0.4)
                name.setRight(bar.left() - unit * 0.4)
                draw_bar(painter, bar, share, health_colour(share))
        else:
            name, state = text.adjusted(0, 0, -text.width() / 2, 0), text.adjusted(text.width() / 2, 0, 0, 0)
        draw_text(painter, name, fighter.name, self._font(1, True), colours.muted if fighter.out else colours.text)
        draw_text(painter, state, state_of(fighter), self._font(0.85), colours.muted)

    def _log(self, painter: QPainter, area: QRectF) -> None:
        font, wrap = self._font(0.92), Qt.TextFlag.TextWordWrap
        metrics, gap, room, fitting = QFontMetricsF(font), self._unit * 0.25, area.height(), []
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
