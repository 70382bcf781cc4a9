"""A page of the sheet as a list."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.sheet_lines import Line
from tracker.ui import icons
from tracker.ui.controls import Index
from tracker.ui.key_claim import KeyClaim
from tracker.ui.list_model import ListModel, Role, replace_rows
from tracker.ui.painting import LEFT, RIGHT, Pictures, draw_text, magic_colour
from tracker.ui.plain_text import tooltip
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


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "LineList") -> None:
        super().__init__(view)
        self.view = view
        self._pictures = Pictures()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line, width = self.view.lines.entries[index.row()], self.view.viewport().width()
        if line.tone == "heading":
            return QSize(width, scaled(22 if index.row() else 18))
        drawn = Line(line.text, line.value, detail=line.detail, icon=line.icon)
        return QSize(width, _height(drawn, bool(line.roll), width, look()))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, box = self.view.lines.entries[index.row()], self.view.visualRect(index)
        pointed = bool(line.edit or line.offers or line.opens) and QStyle.StateFlag.State_MouseOver in option.state
        current = self.view.hasFocus() and index == self.view.currentIndex()
        if not box.isEmpty():
            content = appearance(line), line.magic, pointed, current
            self._pictures.draw(painter, box, content, lambda inside: self._paint(inside, line, box, pointed, current))

    def _paint(self, painter: QPainter, line: Line, box: QRect, pointed: bool, current: bool) -> None:
        now = colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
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
            self._paint_line(painter, line, box, pointed)

    def _paint_line(self, painter: QPainter, line: Line, box: QRect, pointed: bool) -> None:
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


class LineList(QListView):
    """A click or Enter edits a line, its die or R rolls it, and its value or the menu key offers its choices."""

    def __init__(self, line_actions: LineActions, name: str) -> None:
        super().__init__()
        self.line_actions, self.lines = line_actions, LineModel()
        self.setAccessibleName(name)
        self.setModel(self.lines)
        self.setItemDelegate(_Delegate(self))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(40)
        restyled.connect(self.doItemsLayout)
        KeyClaim(self, *EDIT_KEYS, ROLL_KEY)

    def show_lines(self, lines: Iterable[Line]) -> None:
        fresh = list(lines)
        if list(map(appearance, fresh)) == list(map(appearance, self.lines.entries)):
            self.lines.entries = fresh
            return
        self.lines.show(fresh)
        self.scheduleDelayedItemsLayout()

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
