"""Shows the log. Only the rows in sight are measured and drawn."""

from functools import lru_cache, partial
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QResizeEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tracker.engine.log import Entry
from tracker.ui import theme
from tracker.ui.controls import DROP_DOWN, ENTER_KEYS, Button, Index, own_viewport
from tracker.ui.document import Document
from tracker.ui.log.model import LogModel, LogRow
from tracker.ui.menus import add_item, add_offers, context_menu, drop_down
from tracker.ui.painting import draw_text
from tracker.ui.plain_text import literal

_MARGIN = 10
_INDENT = 12
_LONGEST_SHOWN = 2000
_MOST_WORKINGS = 2
_MOST_CORRECTED = 30


def _laid_out(model: LogModel, row: LogRow, width: int) -> tuple[QTextLayout, int]:
    encounter, colours, spans = model.encounter, theme.colours(), model.spans(row)
    is_heading = row.entry.tone == "heading"
    pieces = []
    for text, tone, who in spans:
        side = None if who is None else model.sides.get(encounter[who].side, 0) % len(colours.sides)
        ink = theme.tone_colour(tone) if side is None else colours.sides[side]
        pieces.append((text[:_LONGEST_SHOWN].replace("\n", "\u2028"), ink.rgb(), is_heading or who is not None))
    page = row.entry.page if row.working or not row.passage.is_reworded else ""
    lay_out = partial(_lay_out, tuple(pieces), width, is_heading, row.working is not None, theme.look())
    paged = lay_out(page)
    plain = paged if paged[0].lineCount() == 1 else lay_out("")
    return paged if paged[0].lineCount() == plain[0].lineCount() else plain  # The tooltip always has the page.


@lru_cache(maxsize=256)
def _lay_out(
    pieces: tuple[tuple[str, int, bool], ...], width: int, is_heading: bool, is_working: bool, look: object, page: str
) -> tuple[QTextLayout, int]:
    """Pieces of text, each with its colour and whether it is bold, wrapped to a width; and the height needed."""
    pieces += ((f"  {page}", theme.colours().muted.rgb(), False),) if page else ()
    layout = QTextLayout("".join(text for text, _, _ in pieces), theme.font(0.85 if is_working else 0.97))
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    layout.setCacheEnabled(True)
    formats: list[QTextLayout.FormatRange] = []
    for text, ink, is_bold in pieces:
        each = QTextLayout.FormatRange()
        each.start = formats[-1].start + formats[-1].length if formats else 0
        each.length = len(text.encode("utf-16-le", "replace")) // 2
        each.format.setForeground(QColor(ink))
        each.format.setFontWeight(QFont.Weight.Bold if is_bold else QFont.Weight.Normal)
        formats.append(each)
    if page:
        formats[-1].format.setFontPointSize(theme.font(0.77).pointSizeF())
    layout.setFormats(formats)
    left = _MARGIN + (0 if is_heading else theme.scaled(_INDENT + 5 * is_working))
    y = 5.0 if is_heading else 0.0 if is_working else 2.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width - left - 2, 40))
        line.setPosition(QPointF(left, y))
        y += line.height()
    layout.endLayout()
    return layout, ceil(y) + 2


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self.view, self.model = view, view.log

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self.model.entries[index.row()]
        if self.view.selectionModel().isSelected(index):
            painter.fillRect(option.rect, theme.colours().card)
        layout = self.view.layout_of(index.row())[0]
        layout.draw(painter, QPointF(option.rect.topLeft()))
        if row.can_open:
            arrow = QRectF(_MARGIN, option.rect.top() + 2, theme.scaled(_INDENT), layout.lineAt(0).height())
            draw_text(painter, arrow, "▾" if row.is_open else "▸", theme.font(0.85), theme.colours().muted)


class LogView(QTableView):
    """A table, because a QListView measures every row whenever one is added."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.log = LogModel(document, self)
        self._at_end = True
        self._fitting = False
        self._fitted: dict[int, LogRow] = {}
        self._laid_for: tuple[object, object] = None, None
        self._layouts: dict[int, tuple[LogRow, tuple[QTextLayout, int]]] = {}
        own_viewport(self)
        self.setModel(self.log)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName("Log")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalScrollBar().setEnabled(False)
        self.verticalScrollBar().rangeChanged.connect(self._show_handle)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.log.grown.connect(self._show_end)
        self.clicked.connect(lambda index: self._toggle(index.row()))
        self.filter = Button(run=self._offer_fighters, role="heading")
        self.log.narrowed.connect(self._name_filter)
        self._name_filter()
        theme.restyled.connect(self._refit)
        self.log.modelReset.connect(self._refit)
        self.log.modelReset.connect(self._show_end)

    def _name_filter(self) -> None:
        who = self.log.only
        text = "Everyone" if who is None else f"Only {self.document.encounter[who].name}"
        self.filter.show_text(text + DROP_DOWN, "Narrow the log to one fighter", theme.scaled(170))

    def _offer_fighters(self) -> None:
        menu = context_menu(self)
        add_item(menu, "Everyone", partial(self.log.narrow, None), checked=self.log.only is None)
        for each in self.document.encounter.listed():
            add_item(menu, each.name, partial(self.log.narrow, each.id), checked=self.log.only == each.id)
        drop_down(menu, self.filter)

    def _toggle(self, at: int) -> None:
        """The line stays in sight, with as much of its workings as there is room for."""
        if not self.log.entries[at].can_open:
            return
        self._fitting, top = True, self.verticalScrollBar().value()
        self.log.toggle(at)
        self._fitted.clear()
        rows = self.log.entries
        last = next((each - 1 for each in range(at + 1, len(rows)) if not rows[each].working), len(rows) - 1)
        self._fit(range(len(rows) - 1, -1, -1))
        self._fit(range(last, -1, -1))
        self.updateGeometries()
        self.verticalScrollBar().setValue(top)
        for each in (last, at):
            self.scrollTo(self.log.index(each))
        self._fitting = False
        self._scrolled(self.verticalScrollBar().value())

    def _show_handle(self, least: int, most: int) -> None:
        """The bar keeps its room, so that lines never wrap anew, but it is drawn only if there is more to see."""
        self.verticalScrollBar().setEnabled(most > least)

    def _scrolled(self, value: int) -> None:
        if not self._fitting:
            self._at_end = value == self.verticalScrollBar().maximum()
            self._fit(range(value, len(self.log.entries)))

    def _show_end(self) -> None:
        self._at_end = self._fitting = True
        for gone in [at for at in self._fitted if at >= len(self.log.entries)]:
            del self._fitted[gone]
        self._fit(range(len(self.log.entries) - 1, -1, -1))
        self.updateGeometries()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        self._fitting = False

    def layout_of(self, at: int) -> tuple[QTextLayout, int]:
        """Its words follow the fight, so it serves to measure and paint a row only until the next change."""
        row, basis = self.log.entries[at], (self.viewport().width(), theme.look())
        if self._laid_for[0] is not self.log.encounter or self._laid_for[1] != basis:
            self._laid_for, self._layouts = (self.log.encounter, basis), {}
        if at not in self._layouts or self._layouts[at][0] is not row:
            self._layouts[at] = row, _laid_out(self.log, row, basis[0])
        return self._layouts[at][1]

    def _fit(self, rows: range) -> None:
        """Give rows their heights until the view is full."""
        room = self.viewport().height()
        for at in rows:
            entry = self.log.entries[at]
            if self._fitted.get(at) is not entry:
                self._fitted[at] = entry
                self.setRowHeight(at, self.layout_of(at)[1])
            room -= self.rowHeight(at)
            if room < 0:
                return

    def _refit(self) -> None:
        self._fitted.clear()
        if self._at_end:
            self._show_end()
        else:
            self._scrolled(self.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self._at_end
        super().resizeEvent(event)
        self._at_end = at_end
        self._refit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy(self._selected())
        elif event.key() in ENTER_KEYS and self.currentIndex().isValid():
            self._toggle(self.currentIndex().row())
        elif event.text().isalnum():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, selected = context_menu(self), self._selected()
        rows = [self.log.entries[index.row()] for index in self.selectedIndexes()]
        if len(rows) == 1 and self.log.is_of_this_scene(rows[0].passage):
            [row] = rows
            self._add_corrections(menu, row)
            menu.addSeparator()
            for each in self.document.fight.each(row.passage.lead.subjects[:_MOST_WORKINGS]):
                add_item(menu, f"Only {each.name}", partial(self.log.narrow, each.id))
            menu.addSeparator()
        add_item(menu, "Copy", lambda: self._copy(selected)).setEnabled(bool(selected))
        add_item(menu, "Copy the whole log", lambda: self._copy(self.log.log))
        menu.popup(event.globalPos())

    def _add_corrections(self, menu: QMenu, row: LogRow) -> None:
        """Those of this entry, of the outcome whose workings it shows, or of all that a passage's line tells."""
        entries = row.passage.entries
        if row.working:
            at = next(at for at, each in enumerate(entries) if each is row.working)
            entries = entries[at : at + _MOST_WORKINGS + 1]
        for entry in entries[:_MOST_CORRECTED]:
            if offers := self.document.system.entry_offers(self.document.fight, entry):
                if entry is not row.entry:
                    menu.addAction(literal(entry.text[:60])).setEnabled(False)
                add_offers(menu, self.document, offers)
            if row.working and (offers or entry.tone != "detail"):
                return

    def _selected(self) -> list[Entry]:
        """A passage's line stands for all of it."""
        rows = [self.log.entries[at] for at in sorted(index.row() for index in self.selectedIndexes())]
        entries = (each for row in rows for each in ((row.working,) if row.working else row.passage.entries))
        return list({id(each): each for each in entries}.values())

    def _copy(self, entries: list[Entry]) -> None:
        QApplication.clipboard().setText("\n".join(map(str, entries)))
