"""The list of suggestions over the command bar."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tracker.ui import theme
from tracker.ui.command_bar.completion import Suggestion
from tracker.ui.controls import Index
from tracker.ui.painting import LEFT, RIGHT, draw_text, text_width, wrapped
from tracker.ui.plain_text import tooltip

_ROW, _LINE, _MARGIN, _GAP, _SCROLL_BAR = 23, 16, 8, 14, 14
_MOST_LINES = 3


class _Row(NamedTuple):
    lines: list[str]
    hint: str
    is_hint_below: bool
    """Otherwise there is room for all of it after the last line."""


def _row(suggestion: Suggestion, width: int) -> _Row:
    lines, hint = wrapped(suggestion.shown, theme.font(), width, _MOST_LINES), suggestion.hint
    both = text_width(lines[-1], theme.font()) + _GAP + text_width(hint, theme.font(0.85))
    return _Row(lines, hint, bool(hint) and both > width)


class _Delegate(QStyledItemDelegate):
    def __init__(self, rows: list[_Row], parent: QWidget) -> None:
        super().__init__(parent)
        self.rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, (lines, hint, is_below), step = theme.colours(), self.rows[index.row()], theme.scaled(_LINE)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.raised)
        box = QRectF(_MARGIN, option.rect.top() - step, option.rect.width() - 2 * _MARGIN, theme.scaled(_ROW))
        for line in lines:
            box.translate(0, step)
            draw_text(painter, box, line, theme.font(), colours.text)
        box.translate(0, step * is_below)
        draw_text(painter, box, hint, theme.font(0.85), colours.muted, LEFT if is_below else RIGHT)


class Popup(QListWidget):
    """A child of the window and not a popup window, which would take the keyboard and the next click."""

    def __init__(self, bar: QWidget) -> None:
        super().__init__(bar)
        self.hide()
        self.setProperty("role", "popup")
        self.setAccessibleName("Suggestions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusProxy(bar)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.bar, self._rows = bar, list[_Row]()
        self.setItemDelegate(_Delegate(self._rows, self))

    def offer(self, suggestions: Sequence[Suggestion]) -> None:
        """It is no wider than the bar, so that it stays in the bar's column and off the map."""
        bar, window, needed = self.bar, self.bar.window(), 0
        self.clear()
        self._rows[:] = [_row(each, bar.width() - 2 * _MARGIN - _SCROLL_BAR) for each in suggestions]
        for suggestion, row in zip(suggestions, self._rows, strict=True):
            item = QListWidgetItem(suggestion.shown)
            item.setSizeHint(QSize(1, theme.scaled(_ROW + _LINE * (len(row.lines) - 1 + row.is_hint_below))))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, row.hint)
            item.setToolTip(tooltip(row.hint))
            needed += item.sizeHint().height()
            self.addItem(item)
        if self.parent() is not window:
            self.setParent(window)
        corner, height = bar.mapTo(window, QPoint(0, -4)), min(needed, window.height() // 2) + 2
        top = corner.y() - height if corner.y() >= height else corner.y() + bar.height() + 8
        self.setGeometry(corner.x(), top, bar.width(), height)
        self.setVisible(bool(suggestions))
        self.raise_()
