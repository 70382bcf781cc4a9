"""The turn order's two views, with their selection, drags and context menu."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget
from shiboken6 import isValid

from tracker.engine.encounter import Id
from tracker.engine.roster import reorder
from tracker.ui import mime, theme
from tracker.ui.change import Change
from tracker.ui.controls import ENTER_KEYS, column, row
from tracker.ui.map.pictures import pictures_in
from tracker.ui.menus import combatant_menu
from tracker.ui.row_list import RowList
from tracker.ui.theme import scaled
from tracker.ui.turn_order.delegates import PLAY_ALL_WIDTH, ROOMY_LINE, ROW_HEIGHTS, ListRows, TableDelegate
from tracker.ui.turn_order.model import FOLD, TurnOrderModel
from tracker.ui.turn_order.quick_entry import QuickEntry

_View = QAbstractItemView if TYPE_CHECKING else object


class _OrderView(_View):  # type: ignore[valid-type, misc]
    """What the list and the table have in common."""

    def attach(self, order: TurnOrderModel, entry: QuickEntry) -> None:
        self.order, self.document, self.entry = order, order.document, entry
        self._drop_row: int | None = None
        self._following = False
        self._active: Id | None = None
        self.setModel(order)
        self.setAccessibleName("Turn order")
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.setTabKeyNavigation(False)
        self.selectionModel().selectionChanged.connect(lambda: self._share_selection())
        order.refreshed.connect(self.fit_rows)
        entry.stepped.connect(lambda by: self._step(by))
        self.doubleClicked.connect(lambda: entry.setFocus())

    def follow(self) -> None:
        """Show the document's selection, and keep whoever acts in sight."""
        ids, wanted, self._following = self.order.ids, QItemSelection(), True
        rows = [ids.index(who) for who in self.document.selection if who in ids]
        for at in rows:
            wanted.select(self.order.index(at, 0), self.order.index(at, self.order.columnCount() - 1))
        self.selectionModel().select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if rows and self.currentIndex().row() not in rows:
            current = self.order.index(rows[0], 0)
            self.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
        self._following = False
        if self.document.encounter.active != self._active:
            self._active = self.document.encounter.active
            for who in (self.order.next, self._active):
                if who in ids:
                    self.scrollTo(self.order.index(ids.index(who), 0))

    def fit_rows(self) -> None:
        raise NotImplementedError

    def _share_selection(self) -> None:
        if not self._following and not self.order.changing:
            rows = sorted({index.row() for index in self.selectionModel().selectedIndexes()})
            self.document.select(*(self.order.ids[at] for at in rows if self.order.ids[at] >= 0))

    def _fold(self, index: QModelIndex) -> None:
        self.order.toggle_fold(self.order.who(index))
        self.follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        index = self.indexAt(at)
        if not index.isValid() or self.order.who(index) >= 0:
            super().mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            right = self.visualRect(index.siblingAtColumn(0)).right() - 6
            command = self.order.play_all(self.order.who(index))
            if command and right - scaled(PLAY_ALL_WIDTH) <= at.x() <= right:
                self.document.do(command)
            else:
                self._fold(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_rows()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():
            self.fit_rows()
            self.scheduleDelayedItemsLayout()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        current, key = self.currentIndex(), event.key()
        if key in ENTER_KEYS and current.isValid() and self.order.who(current) < 0:
            self._fold(current)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._nudge(-1 if key == Qt.Key.Key_Up else 2)
        elif event.text() in ("+", "-") or (event.text().isdigit() and not self.document.question):
            self.entry.setFocus()
            self.entry.insert(event.text())
        elif event.text().isalnum() or key in ENTER_KEYS:
            event.ignore()  # The window gives these to the card and the maneuver bar.
        else:
            super().keyPressEvent(event)

    def _step(self, by: int) -> None:
        ids, selection = [who for who in self.order.ids if who >= 0], self.document.selection
        if ids:
            self.document.select(ids[(ids.index(selection[0]) + by) % len(ids) if set(selection[:1]) & set(ids) else 0])

    def _nudge(self, step: int) -> None:
        if len(ids := self.document.selection) == 1 and ids[0] in self.order.ids:
            rows = [at for at, who in enumerate(self.order.ids) if who >= FOLD] + [len(self.order.ids)] * 2
            self._move(ids, rows[max(rows.index(self.order.ids.index(ids[0])) + step, 0)])

    def _move(self, ids: tuple[Id, ...], to_row: int) -> None:
        shown = self.order.ids
        fighting = shown[: shown.index(FOLD)] if FOLD in shown else shown
        groups = self.order.groups
        below = (who for each in fighting[to_row:] for who in (groups[each].members if each < 0 else (each,)))
        ahead_of = next((who for who in below if who not in ids), None)
        self.document.do(*(reorder(who, ahead_of) for who in ids if who in self.document.encounter.order))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        combatant_menu(self.document, self.document.selection, self).popup(event.globalPos())

    def startDrag(self, actions: Qt.DropAction) -> None:
        drag = QDrag(self)
        drag.setMimeData(mime.combatants_mime(self.document.selection))
        drag.setPixmap(self.viewport().grab(self.visualRect(self.order.index(self.currentIndex().row(), 0))))
        drag.setHotSpot(QPoint(scaled(24), scaled(12)))
        drag.exec(actions, Qt.DropAction.MoveAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(map(event.mimeData().hasFormat, self.order.mimeTypes())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # For its scrolling at the edges.
        self._mark_drop(self._row_at(event) if event.mimeData().hasFormat(mime.COMBATANTS) else None)
        event.acceptProposedAction()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._mark_drop(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self._mark_drop(None)
        if command := mime.command_in(event.mimeData()):
            self.document.do(command)
        else:
            self._move(mime.combatants_in(event.mimeData()), self._row_at(event))
        event.acceptProposedAction()

    def _row_at(self, event: QDropEvent) -> int:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if not index.isValid():
            return len(self.order.ids)
        return int(index.row() + (point.y() > self.visualRect(index).center().y()))

    def _mark_drop(self, at: int | None) -> None:
        self._drop_row = at
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            if not self.order.ids:
                painter.setPen(theme.colours().muted)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                text = "Nobody is here yet.\nDrag someone in from the library, or drop a character file."
                painter.drawText(self.viewport().rect().adjusted(16, 0, -16, 0), flags, text)
            elif self._drop_row is not None:
                y = self.visualRect(self.order.index(self._drop_row - 1, 0)).bottom() if self._drop_row else 0
                painter.fillRect(4, y, self.viewport().width() - 8, 2, theme.colours().accent)


class OrderList(_OrderView, RowList):
    def __init__(self, order: TurnOrderModel, entry: QuickEntry) -> None:
        RowList.__init__(self)
        self.rows = ListRows(order)
        self.attach(order, entry)

    def content(self, at: int) -> Hashable:
        return self.rows.content(self.order.ids[at])

    def paint_row(self, at: int, box: QRect, painter: QPainter) -> None:
        self.rows.paint(painter, QRectF(box), self.order.ids[at])

    def fit_rows(self) -> None:
        """Take the roomiest rows with which everyone fits."""
        ids, room, rows = self.order.ids, self.viewport().height(), self.rows
        rows.height = min(max(room // max(len(ids), 1), scaled(ROW_HEIGHTS[1])), scaled(ROOMY_LINE))
        rows.lines, heights = 1, [rows.height] * len(ids)
        for lines in (2, 3) if len(ids) * scaled(ROW_HEIGHTS[1]) <= room else ():
            if sum(needed := [rows.height_of(who, lines) for who in ids]) <= room:
                rows.lines, heights = lines, needed
        self.set_heights(heights)


class OrderTable(_OrderView, QTableView):
    def __init__(self, order: TurnOrderModel, entry: QuickEntry) -> None:
        QTableView.__init__(self)
        self.setItemDelegate(TableDelegate(order, self))
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.attach(order, entry)

    def fit_rows(self) -> None:
        height = self.viewport().height() // max(len(self.order.ids), 1)
        self.verticalHeader().setDefaultSectionSize(min(max(height, scaled(ROW_HEIGHTS[1])), scaled(38)))
        heading = QFontMetrics(theme.font(0.85, bold=True))
        order, *figures = (
            max(scaled(48), heading.horizontalAdvance(name) + scaled(16)) for name in ("Order", *self.order.figures)
        )
        rest = [order, *(scaled(88) for _ in self.order.pools), *figures]
        name = min(max((self.viewport().width() - sum(rest)) // 2, scaled(180)), scaled(280))
        for at, width in enumerate((name, *rest, scaled(48))):
            self.setColumnWidth(at, width)


class TurnOrderPanel(QWidget):
    def __init__(self, order: TurnOrderModel, wide: bool = False) -> None:
        super().__init__()
        self.entry = QuickEntry(order.document)
        self.view = OrderTable(order, self.entry) if wide else OrderList(order, self.entry)
        layout = column(self.view, row(self.entry, margins=(10, 0, 10, 6)), gap=3)
        if wide:
            from tracker.ui.bands.diagram import BandsDiagram

            layout.insertWidget(0, BandsDiagram(order.document))
        self.setLayout(layout)
        order.document.changed.connect(self._follow)
        order.document.selection_changed.connect(self.view.follow)
        self.view.fit_rows()
        self._follow(Change.everything(order.document.encounter))

    def _follow(self, change: Change) -> None:
        if change.encounter:
            self.view.follow()
        encounter = self.view.document.encounter
        for picture in pictures_in({key: encounter.images[key] for key in change.images}, encounter.board).values():
            picture.when_ready(self._repaint)

    def _repaint(self) -> None:
        if isValid(self):
            self.view.viewport().update()
