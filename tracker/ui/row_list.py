"""A list that paints its own rows, and only those that look different."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem

from tracker.ui.controls import Index, own_viewport
from tracker.ui.painting import Pictures


class _Sizes(QStyledItemDelegate):
    heights: Sequence[int] = ()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(20, self.heights[at] if (at := index.row()) < len(self.heights) else 0)


class RowList(QListView):
    """QListView itself would measure every row when one changes, and ask the model about each as it paints."""

    def __init__(self) -> None:
        super().__init__()
        self._sizes, self._pictures = _Sizes(self), Pictures()
        self._tops = [0]
        self._painted: dict[int, Hashable] = {}
        own_viewport(self)
        self.setItemDelegate(self._sizes)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def content(self, at: int) -> Hashable:
        """All that the row's look depends on."""
        raise NotImplementedError

    def paint_row(self, at: int, box: QRect, painter: QPainter) -> None:
        raise NotImplementedError

    def set_heights(self, heights: list[int]) -> None:
        if heights != self._sizes.heights:
            self._sizes.heights, self._tops = heights, [0, *accumulate(heights)]
            self.setUniformItemSizes(len(set(heights)) == 1)
            self.scheduleDelayedItemsLayout()
        self.executeDelayedItemsLayout()  # Later, it would come after the next paint and cause another.

    def row_at(self, y: int) -> int:
        return bisect_right(self._tops, y + self.verticalOffset()) - 1

    def _in_sight(self, first: int, last: int) -> Iterator[tuple[int, QRect]]:
        tops, offset, size = self._tops, self.verticalOffset(), self.viewport().size()
        for at in range(max(first, self.row_at(0)), min(last, len(tops) - 2, self.row_at(size.height())) + 1):
            yield at, QRect(0, tops[at] - offset, size.width(), tops[at + 1] - tops[at])

    def update_rows(self, first: int, last: int) -> None:
        for at, box in self._in_sight(first, last):
            if self._painted.get(at) != self.content(at):
                self.viewport().update(box)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        self.update_rows(first.row(), last.row())
        if self.hasFocus() and first.row() <= self.currentIndex().row() <= last.row():  # It tells a screen reader.
            QAbstractItemView.dataChanged(self, first, last, roles)

    def paintEvent(self, event: QPaintEvent) -> None:
        dirty = event.region()
        with QPainter(self.viewport()) as painter:
            for at, box in self._in_sight(0, self.model().rowCount() - 1):
                if dirty.intersects(box):
                    self._painted[at] = content = self.content(at)
                    self._pictures.draw(painter, box, content, partial(self.paint_row, at, box))
