"""A page of the sheet as a list."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QListView

from tracker.engine.sheet_lines import Line
from tracker.ui import icons
from tracker.ui.key_claim import claim_keys_in_focus
from tracker.ui.list_model import ListModel, Role, replace_rows
from tracker.ui.painting import LEFT, RIGHT, draw_text, magic_colour
from tracker.ui.plain_text import tooltip
from tracker.ui.row_list import RowList
from tracker.ui.sheets.line_actions import LineActions
from tracker.ui.sheets.tiles import EDIT_KEYS, ROLL_KEY, appearance, draw_die
from tracker.ui.theme import colours, font, look, restyled, scaled, tone_colour

_DETAIL = 0.85
_ROW = 20
_ICON = 13
_WRAPPED = Qt.TextFlag.TextWordWrap


class LineModel(ListModel[Line]):
    def show(self, lines: list[Line]) -> None:
        """Rows are kept where they can be, and with them the scroll position and the keyboard's place."""
        kept = min(len(self.entries), len(lines))
        replace_rows(self, self.entries, kept, len(self.entries), lines[kept:])
        self.entries = lines
        if kept:
            self.dataChanged.emit(self.index(0), self.index(kept - 1))

    def text(self, line: Line, role: int) -> str | None:
        if role == Role.DisplayRole:
            return f"{line.text} {line.value}".strip()
        if role == Role.ToolTipRole:
            return tooltip(line.tip or line.text)
        return line.detail if role == Role.AccessibleDescriptionRole else None


def _value_font(line: Line) -> QFont:
    is_score = line.value.lstrip("+-−").isdecimal()
    return font(0.95 if is_score else _DETAIL, bold=is_score)


def _left(line: Line) -> int:
    return 2 + (scaled(_ICON + 7) if line.icon else 0)


def _arranged(line: Line, has_die: bool, width: int) -> tuple[str, str, int]:
    """What stands at the right, what stands below, and the height of the text. A value with no room goes below."""
    room = max(20, width - _left(line) - 4 - (scaled(20) if has_die else 0))
    needed = QFontMetrics(font(0.95)).horizontalAdvance(line.text)
    beside = QFontMetrics(_value_font(line)).horizontalAdvance(line.value) + 8 if line.value else 0
    if needed + beside <= room or (line.value and beside < room // 3):
        value, detail, room = line.value, line.detail, room - beside
    else:
        value, detail = "", "\n".join(filter(None, (line.value, line.detail)))
    spacing = QFontMetrics(font(0.95)).height()
    tall = QFontMetrics(font(0.95)).boundingRect(0, 0, room, 0, _WRAPPED, line.text).height() if needed > room else 0
    return value, detail, scaled(_ROW) + max(0, tall - spacing)


@lru_cache(maxsize=1024)
def _height(line: Line, has_die: bool, width: int, look: object) -> int:
    _, detail, height = _arranged(line, has_die, width)
    if detail:
        room = max(20, width - _left(line) - 4)
        height += QFontMetrics(font(_DETAIL)).boundingRect(0, 0, room, 0, _WRAPPED, detail).height()
    return height


def _height_of(line: Line, is_first: bool, width: int) -> int:
    if line.tone == "heading":
        return scaled(18 if is_first else 22)
    return _height(Line(line.text, line.value, detail=line.detail, icon=line.icon), bool(line.roll), width, look())


def _paint(painter: QPainter, line: Line, box: QRect, pointed: bool, current: bool) -> None:
    now = colours()
    if pointed or current:
        painter.setPen(now.muted if current else now.card)
        painter.setBrush(now.card)
        painter.drawRoundedRect(box.adjusted(0, 1, -1, -1), 4, 4)
    if line.tone == "heading":
        room = QRectF(box.left() + 2, box.bottom() - scaled(17), box.width() - 6, scaled(17))
        if line.edit or line.offers:
            room.setRight(room.right() - draw_text(painter, room, "+", font(1.1), now.muted, RIGHT) - 6)
        room.setLeft(room.left() + draw_text(painter, room, line.text.upper(), font(0.8, True), now.muted) + 8)
        draw_text(painter, room, line.value, font(_DETAIL), now.muted)
    else:
        _paint_line(painter, line, box, pointed)


def _paint_line(painter: QPainter, line: Line, box: QRect, pointed: bool) -> None:
    now, inside = colours(), QRectF(box).adjusted(_left(line), 0, -4, 0)
    value, detail, height = _arranged(line, bool(line.roll), box.width())
    room = QRectF(inside.left(), inside.top(), inside.width(), scaled(_ROW))
    if line.icon:
        ink = now.muted if line.tone == "plain" else tone_colour(line.tone)
        ink = magic_colour() if line.magic else now.warning if line.icon == "warning" else ink
        place = QRectF(box.left() + 2, room.center().y() - scaled(_ICON) / 2, scaled(_ICON), scaled(_ICON))
        icons.draw(painter, place, icons.for_condition(line.text) or line.icon, ink)
    if line.roll:
        centre = QPointF(room.right() - scaled(6), room.center().y())
        draw_die(painter, centre, scaled(11), now.accent if pointed else now.muted)
        room.setRight(room.right() - scaled(20))
    if value:
        face = _value_font(line)
        taken = draw_text(painter, room, value, face, now.text if face.bold() else now.muted, RIGHT)
        room.setRight(room.right() - taken - 6)
    room.setHeight(height)
    painter.setFont(font(0.95))
    painter.setPen(tone_colour(line.tone))
    painter.drawText(room, LEFT | _WRAPPED, line.text)
    painter.setFont(font(_DETAIL))
    painter.setPen(now.muted)
    painter.drawText(inside.adjusted(0, height - 2, 0, 0), _WRAPPED, detail)


class LineList(RowList):
    """A click or Enter edits a line, its die or R rolls it, and its value or the menu key offers its choices."""

    def __init__(self, line_actions: LineActions, name: str) -> None:
        super().__init__()
        self.line_actions, self.lines = line_actions, LineModel()
        self.setAccessibleName(name)
        self.setModel(self.lines)
        self._mouse: QPoint | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setMinimumHeight(40)
        restyled.connect(self._measure)

    def show_lines(self, lines: Iterable[Line]) -> None:
        self.lines.show(list(lines))
        self._measure()

    def _measure(self) -> None:
        width = self.viewport().width()
        self.set_heights([_height_of(line, not at, width) for at, line in enumerate(self.lines.entries)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure()

    def _highlights(self, at: int) -> tuple[bool, bool]:
        """Whether the mouse is on a line that can be clicked, and whether the keyboard is on it."""
        line = self.lines.entries[at]
        is_under = self._mouse is not None and self.row_at(self._mouse.y()) == at
        is_pointed = is_under and bool(line.edit or line.offers or line.opens)
        return is_pointed, self.hasFocus() and at == self.currentIndex().row()

    def content(self, at: int) -> Hashable:
        line = self.lines.entries[at]
        return appearance(line), line.magic, self._highlights(at)

    def paint_row(self, at: int, box: QRect, painter: QPainter) -> None:
        _paint(painter, self.lines.entries[at], box, *self._highlights(at))

    def _point(self, at: QPoint | None) -> None:
        self._mouse = at
        self.update_rows(0, len(self.lines.entries) - 1)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point(event.position().toPoint())

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def scrollContentsBy(self, across: int, down: int) -> None:
        super().scrollContentsBy(across, down)
        self._point(self._mouse)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if event.button() != Qt.MouseButton.LeftButton or not index.isValid():
            return
        line, box = self.lines.entries[index.row()], self.visualRect(index)
        on_value = at.y() < box.top() + scaled(_ROW) and at.x() > box.right() - self._value_width(line)
        if line.roll and at.x() > box.right() - scaled(22):
            self.line_actions.roll(line)
        elif on_value and len(line.offers) > 1:
            self.line_actions.menu(line, self.viewport(), QRect(at, at))
        else:
            self.line_actions.activate(line, self.viewport(), box)

    def _value_width(self, line: Line) -> int:
        return self.fontMetrics().horizontalAdvance(line.value) + 8 if line.value else 0

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        claim_keys_in_focus(self, *EDIT_KEYS, ROLL_KEY)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and event.key() in EDIT_KEYS:
            self.line_actions.activate(self.lines.entries[index.row()], self.viewport(), self.visualRect(index))
        elif index.isValid() and event.key() == ROLL_KEY and self.lines.entries[index.row()].roll:
            self.line_actions.roll(self.lines.entries[index.row()])
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid():
            self.line_actions.menu(self.lines.entries[index.row()], self.viewport(), self.visualRect(index))
