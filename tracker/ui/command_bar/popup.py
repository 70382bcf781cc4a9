"""The list of suggestions over the command bar."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tracker.ui import theme
from tracker.ui.controls import Index
from tracker.ui.painting import RIGHT, draw_text

ROW_HEIGHT = 23


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, theme.scaled(ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, box = theme.colours(), QRectF(option.rect).adjusted(8, 0, -8, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.raised)
        taken = draw_text(painter, box, index.data(), theme.font(), colours.text)
        hint = index.data(Qt.ItemDataRole.AccessibleDescriptionRole)
        draw_text(painter, box.adjusted(taken + 14, 0, 0, 0), hint, theme.font(0.85), colours.muted, RIGHT)


class Popup(QListWidget):
    """A child of the window and not a popup window, which would take the keyboard and the next click."""

    def __init__(self, bar: QWidget) -> None:
        super().__init__(bar)
        self.hide()
        self.setProperty("role", "popup")
        self.setAccessibleName("Suggestions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusProxy(bar)
        self.setItemDelegate(_Delegate(self))
