"""A list of options as a table that can be searched, which pops up beside a button."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.engine.names import folded
from tracker.engine.questions import Option, first_row
from tracker.ui import theme
from tracker.ui.controls import ENTER_KEYS, column
from tracker.ui.painting import wrapped
from tracker.ui.plain_text import label, tooltip

_MOST_ROWS = 14
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -_MOST_ROWS, Qt.Key.Key_PageDown: _MOST_ROWS}


def matching(options: Sequence[Option], text: str) -> list[Option]:
    """Those that have every word: first those whose name starts so, then by name, then by the other columns."""
    wanted = folded(text)

    def has_all(within: str) -> bool:
        return all(word in folded(within) for word in wanted.split())

    found = [each for each in options if has_all(" ".join((each.label, *each.cells)))]
    return sorted(found, key=lambda each: (not folded(each.label).startswith(wanted), not has_all(each.label)))


class Picker(QFrame):
    """Typing narrows it, the arrows move in it, and Enter or a click picks. It is deleted when it closes."""

    def __init__(
        self,
        anchor: QWidget,
        options: Sequence[Option],
        headings: Sequence[str],
        picked: Callable[[str], object],
        ticked: Collection[str] = (),
    ) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.anchor, self.options, self.picked, self.ticked = anchor, options, picked, ticked
        self.shown: list[Option] = []
        self._name_width = 0
        """Past which a name goes on to another line, if it may."""
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("picker")
        colours, pad = theme.colours(), theme.scaled(3)
        self.setStyleSheet(
            f"#picker {{ background: {colours.card.name()}; border: 1px solid {colours.muted.name()}; }}"
            f"QTreeView::item {{ padding: {pad}px {2 * pad}px; }}"
            f"QTreeView::item:selected {{ background: {colours.chosen.name()}; color: {colours.on_accent.name()}; }}"
        )
        self.search, self.table = QLineEdit(), QTreeWidget()
        self.search.setPlaceholderText("Type to search")
        self.search.setAccessibleName("Search")
        self.search.textChanged.connect(self._fill)
        self.table.setAccessibleName(anchor.accessibleName())
        self.table.setColumnCount(1 + max(len(each.cells) for each in options))
        self.table.setHeaderLabels(list(headings))
        self.table.setHeaderHidden(not headings)
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.table.itemClicked.connect(self._take)
        self.table.setMouseTracking(True)
        self.table.itemEntered.connect(self.table.setCurrentItem)
        self.table.currentItemChanged.connect(self._describe)
        self.does = label(role="muted", wrap=True)
        self.does.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(self.search, self.table, self.does, margins=(6, 6, 6, 6)))
        self._fill("")
        self.table.ensurePolished()
        for at in range(self.table.columnCount() - 1):
            self.table.resizeColumnToContents(at)
            self.table.setColumnWidth(at, min(self.table.columnWidth(at), theme.scaled(320)))

    def pop_up(self) -> None:
        """With every column, below its button if there is room on the screen, and otherwise above."""
        self.does.hide()
        wide = sum(map(self.table.sizeHintForColumn, range(self.table.columnCount()))) + theme.scaled(50)
        size = QSize(min(max(wide, theme.scaled(240)), theme.scaled(760)), self._height(_MOST_ROWS))
        room, top = self.anchor.screen().availableGeometry(), self.anchor.mapToGlobal(QPoint(0, 0))
        box = QRect(top + QPoint(0, self.anchor.height()), size.boundedTo(room.size()))
        if box.bottom() > room.bottom():
            box.moveTop(max(room.top(), top.y() - box.height() - 2))
        box.moveLeft(max(min(top.x() + self.anchor.width(), room.right()) - box.width(), room.left()))
        self._show_at(box)

    def pop_up_in(self, room: QRect) -> None:
        """At the foot of a narrow place. The last columns are told below the table, for the row that is pointed at."""
        header, last = self.table.header(), self.table.columnCount() - 1
        self.table.hideColumn(last)
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(theme.scaled(24))
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        widths = [self.table.sizeHintForColumn(0), *map(header.sectionSize, range(1, last))]
        while len(widths) > 2 and sum(widths) > room.width() - theme.scaled(24):
            widths.pop()
            self.table.hideColumn(len(widths))
        self._name_width = room.width() - sum(widths[1:]) - theme.scaled(52)
        self.table.setUniformRowHeights(False)
        self._fill("")
        told = max((self._left_out(each) for each in self.options), key=len)
        self.does.ensurePolished()
        lines = self.does.fontMetrics().boundingRect(0, 0, room.width() - 24, 0, Qt.TextFlag.TextWordWrap, told)
        self.does.setFixedHeight(min(lines.height(), theme.scaled(92)) if told else 0)
        height = min(self._height(3 * _MOST_ROWS) + self.does.height(), room.height())
        self._show_at(room.adjusted(0, room.height() - height, 0, 0))

    def _height(self, most_rows: int) -> int:
        rows = [*range(min(len(self.options), most_rows)), *[0] * (not self.table.isHeaderHidden())]
        return sum(map(self.table.sizeHintForRow, rows)) + self.search.sizeHint().height() + theme.scaled(40)

    def _show_at(self, box: QRect) -> None:
        self.setGeometry(box)
        self.show()
        self.search.setFocus()

    def _fill(self, text: str) -> None:
        self.shown = matching(self.options, text)
        self.table.clear()
        for option in self.shown:
            name = "✓ " * (option.key in self.ticked) + option.label
            name = "\n    ".join(wrapped(name, theme.font(), self._name_width, 3)) if self._name_width else name
            item = QTreeWidgetItem(self.table, [name, *option.cells])
            tip = tooltip(option.label, *option.cells[-1:])
            for at in range(item.columnCount()):
                item.setToolTip(at, tip)
                if option.dimmed:
                    item.setForeground(at, theme.colours().muted.darker(130 if theme.colours().dark else 75))
        if not self.shown:
            QTreeWidgetItem(self.table, ["Nothing matches."]).setDisabled(True)
        self._move_to(0 if text else first_row(self.shown, self.ticked))

    def _describe(self, item: QTreeWidgetItem | None) -> None:
        row = self.table.indexOfTopLevelItem(item) if item else -1
        self.does.setText(self._left_out(self.shown[row]) if 0 <= row < len(self.shown) else "")

    def _left_out(self, option: Option) -> str:
        *figures, does = option.cells or ("",)
        hidden = ((at, cell) for at, cell in enumerate(figures, 1) if cell and self.table.isColumnHidden(at))
        named = not self.table.isHeaderHidden()
        return "".join(f"{self.table.headerItem().text(at) * named} {cell}. ".lstrip() for at, cell in hidden) + does

    def _move_to(self, row: int) -> None:
        if item := self.table.topLevelItem(max(0, min(row, len(self.shown) - 1))):
            self.table.setCurrentItem(item)

    def _take(self) -> None:
        if self.shown:
            self.close()
            self.picked(self.shown[self.table.currentIndex().row()].key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._move_to(self.table.currentIndex().row() + step)
        elif event.key() in ENTER_KEYS:
            self._take()
        else:
            super().keyPressEvent(event)
