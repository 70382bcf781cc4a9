"""The GM screen: the rule system's tables, with a search."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QTextBrowser, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.engine.views import Chart
from tracker.ui import theme
from tracker.ui.change import Change
from tracker.ui.controls import LineEntry, column, fit_screen, row
from tracker.ui.document import Document
from tracker.ui.reference.page import html_of
from tracker.ui.reference.search import matching

_PLACE = Qt.ItemDataRole.UserRole


class ReferencePanel(QDialog):
    """Not modal. It shows one table at a time, or during a search every row that matches."""

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.charts: list[Chart] = []
        self.found: list[Chart] = []
        self._chosen = ""
        self.search = LineEntry("Search the tables", "Search: kneeling, critical miss 14, cobra, B552…")
        self.contents, self.page = QTreeWidget(), QTextBrowser()
        self.contents.setAccessibleName("Tables")
        self.contents.setHeaderHidden(True)
        self.contents.setRootIsDecorated(False)
        self.contents.setItemsExpandable(False)
        self.contents.setIndentation(theme.scaled(10))
        self.contents.setFixedWidth(theme.scaled(250))
        self.page.setAccessibleName("Table")
        self.page.document().setDocumentMargin(theme.scaled(10))
        self.setLayout(column(self.search, row(self.contents, self.page), margins=(12, 12, 12, 12)))
        self.setWindowTitle("GM screen")
        fit_screen(self, theme.scaled(1060), theme.scaled(640))
        self.search.textChanged.connect(self._list)
        self.contents.currentItemChanged.connect(self._picked)
        theme.restyled.connect(self._draw)
        document.changed.connect(self._follow)

    @property
    def _is_searching(self) -> bool:
        return bool(self.search.text().strip())

    def turn_to(self, title: str) -> None:
        self._chosen = title
        self.search.clear()
        self._list()

    def _follow(self, change: Change) -> None:
        if self.isVisible() and (change.switches or change.scene):
            self._load()

    def _load(self) -> None:
        before, self.charts = self.charts, list(self.document.system.tables(self.document.fight))
        if not before or before != self.charts:
            self._list()

    def _list(self) -> None:
        self.found = matching(self.charts, self.search.text())
        groups: dict[str, QTreeWidgetItem] = {}
        items = []
        self.contents.blockSignals(True)
        self.contents.clear()
        for at, chart in enumerate(self.found):
            name = "Found" if self._is_searching else chart.group
            if name not in groups:
                groups[name] = QTreeWidgetItem(self.contents, [name])
                groups[name].setFont(0, theme.font(bold=True))
                groups[name].setFlags(Qt.ItemFlag.ItemIsEnabled)
            items.append(QTreeWidgetItem(groups[name], [chart.title]))
            items[-1].setData(0, _PLACE, at)
        self.contents.expandAll()
        if items:
            self.contents.setCurrentItem(items[0 if self._is_searching else self._place_of_chosen()])
        self.contents.blockSignals(False)
        self._draw()

    def _place_of_chosen(self) -> int:
        return next((at for at, chart in enumerate(self.found) if chart.title == self._chosen), 0)

    def _picked(self, item: QTreeWidgetItem | None) -> None:
        if item is None or (at := item.data(0, _PLACE)) is None:
            return
        self._chosen = self.found[at].title
        if self._is_searching:
            self.page.scrollToAnchor(str(at))
        else:
            self._draw()

    def _draw(self) -> None:
        if not self.charts:
            self.page.setPlainText(f"{self.document.system.name} has no tables here.")
        elif not self.found:
            self.page.setPlainText(f"No table has “{self.search.text().strip()}” under the rules that are on.")
        else:
            places = range(len(self.found)) if self._is_searching else [self._place_of_chosen()]
            self.page.setHtml("".join(html_of(self.found[at], at) for at in places))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._load()
        self.search.setFocus()
        self.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go through the tables from the search box too, and F3 puts the screen away."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self._step(self.contents.itemAbove if event.key() == Qt.Key.Key_Up else self.contents.itemBelow)
        elif event.key() == Qt.Key.Key_F3:
            self.close()
        else:
            super().keyPressEvent(event)

    def _step(self, onward: Callable[[QTreeWidgetItem], QTreeWidgetItem | None]) -> None:
        item: QTreeWidgetItem | None = self.contents.currentItem()
        while item is not None and (item := onward(item)) is not None:
            if item.data(0, _PLACE) is not None:
                self.contents.setCurrentItem(item)
                return
