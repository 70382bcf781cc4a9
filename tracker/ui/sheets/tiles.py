"""The head of the sheet: scores, pools and defenses."""

from collections.abc import Hashable

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.sheet_lines import Edit, Line
from tracker.engine.views import Pool
from tracker.ui.controls import ENTER_KEYS
from tracker.ui.key_claim import claim_keys_in_focus
from tracker.ui.painting import CENTRE, LEFT, RIGHT, Pictures, draw_bar, draw_text, pool_colour, share_left
from tracker.ui.plain_text import tooltip
from tracker.ui.sheets.line_actions import LineActions
from tracker.ui.theme import colours, font, scaled, tone_colour

EDIT_KEYS = (*ENTER_KEYS, Qt.Key.Key_F2)
ROLL_KEY = Qt.Key.Key_R
_pictures = Pictures()


def draw_die(painter: QPainter, centre: QPointF, side: float, colour: QColor) -> None:
    painter.setPen(QPen(colour, 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side), 2, 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for step in (-0.24, 0, 0.24):
        painter.drawEllipse(centre + QPointF(step * side, -step * side), side / 11, side / 11)


def appearance(line: Line) -> Hashable:
    """All of a line that is drawn or told."""
    drawn = line.text, line.value, line.detail, line.tip, line.tone, line.icon
    return *drawn, bool(line.edit), bool(line.roll), bool(line.offers)


class Spot(QWidget):
    """Shows one line. A click or Enter edits it, R rolls it."""

    tall = 22

    def __init__(self, line_actions: LineActions) -> None:
        super().__init__()
        self.line_actions = line_actions
        self.line = Line("")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_line(self, line: Line) -> None:
        before, self.line = self.line, line
        if appearance(before) == appearance(line):
            return
        self.setToolTip(
            tooltip(line.tip or line.text, "Click the name to roll, the number to edit." if line.roll else "")
        )
        self.setAccessibleName(f"{line.text} {line.value}".strip())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(40), scaled(self.tall))

    def die_box(self) -> QRect:
        return QRect()

    def activate(self) -> None:
        self.line_actions.activate(self.line, self, self.rect())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or not self.rect().contains(at):
            return
        if self.die_box().contains(at):
            self.line_actions.roll(self.line)
        else:
            self.activate()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        claim_keys_in_focus(self, *EDIT_KEYS, ROLL_KEY)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in EDIT_KEYS:
            self.activate()
        elif event.key() == ROLL_KEY and self.line.roll:
            self.line_actions.roll(self.line)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.line_actions.menu(self.line, self, self.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            content = type(self).__name__, self.content(), self.hasFocus(), self.underMouse()
            _pictures.draw(painter, self.rect(), content, self.draw)

    def content(self) -> Hashable:
        """All that `draw` depends on, but for the mouse and the keyboard."""
        return self.line.text, self.line.value, self.line.tone, bool(self.line.roll)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _set_font(self, painter: QPainter, text: str, scale: float) -> int:
        """Smaller, if the text would not fit. Returns its width."""
        painter.setFont(font(scale))
        if (needed := painter.fontMetrics().horizontalAdvance(text)) > self.width() - 4:
            painter.setFont(font(round(scale * max(self.width() - 6, 10) / needed, 2)))
        return painter.fontMetrics().horizontalAdvance(text)

    def _ground(self, painter: QPainter, filled: bool = True) -> None:
        now = colours()
        painter.setPen(QPen(now.text if self.hasFocus() else now.line if self.underMouse() else QColor(0, 0, 0, 0), 1))
        painter.setBrush(now.card if filled else QColor(0, 0, 0, 0))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


class Title(Spot):
    def draw(self, painter: QPainter) -> None:
        self._ground(painter, filled=False)
        draw_text(painter, QRectF(self.rect()).adjusted(2, 0, -1, 0), self.line.text, font(1.18, True), colours().text)


class Aside(Spot):
    """It takes the room that the pools leave."""

    tall = 19

    def draw(self, painter: QPainter) -> None:
        self._ground(painter, filled=False)
        draw_text(painter, QRectF(self.rect()).adjusted(2, 0, -1, -3), self.line.text, font(0.88), colours().muted)


class Tile(Spot):
    """A score. If it can be rolled, its upper half does that, and shows a die to the mouse."""

    tall = 38

    def die_box(self) -> QRect:
        return QRect(0, 0, self.width(), scaled(18)) if self.line.roll else QRect()

    def draw(self, painter: QPainter) -> None:
        self._ground(painter)
        top, die = QRect(0, 3, self.width(), scaled(18) - 3), scaled(9)
        width = self._set_font(painter, self.line.text, 0.8)
        has_die = self.line.roll and (self.underMouse() or self.hasFocus()) and width + die + 4 < self.width()
        left = (self.width() - width - (die + 4 if has_die else 0)) // 2
        painter.setPen(colours().muted)
        painter.drawText(top.adjusted(left, 0, 0, 0), LEFT, self.line.text)
        if has_die:
            draw_die(painter, QPointF(left + width + 4 + die / 2, top.center().y() + 1), die, colours().accent)
        painter.setFont(font(1.2, bold=True))
        painter.setPen(tone_colour(self.line.tone))
        painter.drawText(self.rect().adjusted(0, top.bottom(), 0, -1), CENTRE, self.line.value)


class Chip(Spot):
    tall = 24

    def draw(self, painter: QPainter) -> None:
        self._ground(painter)
        painter.setPen(tone_colour(self.line.tone))
        text = f"{self.line.text} {self.line.value.replace('none', '–')}"
        self._set_font(painter, text, 0.92)
        painter.drawText(self.rect(), CENTRE, text)


class Bar(Spot):
    """A pool's name and figures, over a thin bar."""

    tall = 19
    pool = Pool("", 0, 0)
    is_first = True

    def show_pool(self, pool: Pool, edit: Edit, is_first: bool) -> None:
        before, self.pool, self.is_first = self.pool, pool, is_first
        value = f"{pool.value}/{pool.maximum}".replace("-", "−") if pool.maximum else "none"
        self.show_line(Line(pool.name, value, tip=edit.hint, edit=edit))
        if pool != before:
            self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
            self.updateGeometry()

    def content(self) -> Hashable:
        return self.pool, self.is_first

    def sizeHint(self) -> QSize:
        text = f"{self.line.text} {self.line.value}"
        return QSize(QFontMetrics(font(0.88)).horizontalAdvance(text) + 8, scaled(self.tall))

    def draw(self, painter: QPainter) -> None:
        self._ground(painter, filled=False)
        now, box = colours(), QRectF(self.rect()).adjusted(2, 0, -2, -3)
        colour = pool_colour(self.pool, self.is_first)
        ink = now.bad if self.pool.maximum > 0 and colour == now.bad else now.text
        taken = draw_text(painter, box, self.line.value, font(0.88), ink, RIGHT)
        draw_text(painter, box.adjusted(0, 0, -taken - 2, 0), self.pool.name, font(0.88), now.muted)
        draw_bar(painter, QRectF(box.left(), box.bottom(), box.width(), 2), share_left(self.pool), colour)
