"""One section of a form. A large sheet has hundreds of rows, so it places its cells itself and makes few widgets."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.editing.cells import Cell, Row, Section
from tracker.ui import theme
from tracker.ui.controls import discard
from tracker.ui.editor.cell_widgets import SMALL, CellWidget, Host, height_of, widget_for, width_of
from tracker.ui.theme import scaled

_PAD, _GAP, _LABEL, _TITLE = 12, 6, 16, 22
_TIGHTEST = 0.9


def _has_label(cell: Cell) -> bool:
    return cell.kind in ("text", "choice") and bool(cell.label)


class Card(QWidget):
    def __init__(self, host: Host, section: Section) -> None:
        super().__init__()
        self.host, self.section = host, section.__replace__(rows=(), links=())
        self.cells: dict[str, Cell] = {}
        """In the order of the keyboard."""
        self.widgets: dict[str, CellWidget] = {}
        """Of those cells that have been in view or asked for."""
        self._boxes: dict[str, tuple[int, int, int, int]] = {}
        self._labels: list[tuple[QRect, str]] = []
        self._problems: list[tuple[QRect, str]] = []
        self._rules: list[int] = []
        self.setAccessibleName(section.title)

    def show_section(self, section: Section) -> None:
        in_order = (*(cell for row in section.rows for cell in row.cells), *reversed(section.links))
        self.section, self.cells, old, self.widgets = section, {each.key: each for each in in_order}, self.widgets, {}
        for key, each in old.items():
            if key in self.cells and each.cell.kind == self.cells[key].kind:
                self.widgets[key] = each
                each.show_cell(self.cells[key])
        self.arrange()
        for key, each in old.items():
            if self.widgets.get(key) is not each:
                discard(each.widget)

    def widget(self, key: str) -> CellWidget:
        if key not in self.widgets:
            made = self.widgets[key] = widget_for(self.cells[key], self.host, self)
            made.show_cell(self.cells[key])
            made.widget.setGeometry(*self._boxes[key])
            made.widget.show()
        return self.widgets[key]

    def lacking(self, top: int, bottom: int) -> list[str]:
        """The cells between two heights that have no widget yet."""
        boxes = self._boxes.items()
        return [key for key, (_, y, _, height) in boxes if top - height < y < bottom and key not in self.widgets]

    def _lines(self, row: Row, room: int) -> Iterator[list[tuple[Cell, int]]]:
        """Its cells with their widths, wrapped. Those that grow share what is left, and fields give a little."""
        line: list[tuple[Cell, int, int]] = []
        used, give, gap = 0, 0, scaled(_GAP)
        for cell in (*row.cells, None):
            width = least = 0
            if cell:
                label = self._small.horizontalAdvance(cell.label) if row.labelled and _has_label(cell) else 0
                width = min(room, max(width_of(cell), label))
                least = min(width, max(label, int(width * _TIGHTEST))) if _has_label(cell) else width
            if line and (cell is None or used - give + least > room):
                spare = room - used + gap
                growing = max(1, sum(each.grows for each, _, _ in line))
                tight = max(0, -spare) / max(1, give)
                yield [
                    (each, int(wide - tight * slack) + max(0, spare) // growing * each.grows)
                    for each, wide, slack in line
                ]
                line, used, give = [], 0, 0
            if cell:
                line.append((cell, width, width - least))
                used, give = used + width + gap, give + width - least

    def _place_line(self, row: Row, line: Sequence[tuple[Cell, int]], x: int, y: int) -> int:
        """Returns where it ends."""
        if row.labelled and any(_has_label(cell) for cell, _ in line):
            y += scaled(_LABEL)
        heights = [height_of(cell, width) for cell, width in line]
        tallest, gap = max(heights), scaled(_GAP)
        for (cell, width), height in zip(line, heights, strict=True):
            is_last_mark = cell.key.endswith(".remove")
            left = self.width() - scaled(_PAD) - width if is_last_mark else x
            self._boxes[cell.key] = left, y + (tallest - height) // 2, width, height
            if row.labelled and _has_label(cell):
                self._labels.append((QRect(x, y - scaled(_LABEL), width + gap, scaled(_LABEL)), cell.label))
            x += width + gap
        return y + tallest

    def arrange(self) -> None:
        self._labels, self._problems, self._rules, self._boxes = [], [], [], {}
        self._small = QFontMetrics(theme.font(SMALL))
        is_bare = self.section.column == "head"
        pad = 0 if is_bare else scaled(_PAD)
        x, y = self.width() - pad, 0 if is_bare else scaled(6 + _TITLE + 2)
        for cell in reversed(self.section.links):
            x -= (width := width_of(cell))
            self._boxes[cell.key] = x, scaled(6), width, scaled(_TITLE)
            x -= scaled(_GAP)
        y = self._place_problems(self.section.links, pad, y)
        for row in self.section.rows:
            if row.ruled:
                self._rules.append(y + 1)
                y += scaled(5)
            if row.cells[0].kind == "line":
                y -= scaled(3)
            left = pad + scaled(row.indent)
            for line in self._lines(row, max(50, self.width() - left - pad)):
                y = self._place_line(row, line, left, y) + scaled(5)
            y = self._place_problems(row.cells, left, y)
        for key, each in self.widgets.items():
            each.widget.setGeometry(*self._boxes[key])
        self.setFixedHeight(max(0, y + scaled(-5 if is_bare else 5)))
        self.update()

    def _place_problems(self, cells: Sequence[Cell], left: int, y: int) -> int:
        for cell in cells:
            if cell.key in self.widgets and (problem := self.widgets[cell.key].problem):
                text = f"⚠ {cell.label}: {problem}" if _has_label(cell) else f"⚠ {problem}"
                room = QRect(left, y, self.width() - left - scaled(_PAD), 0)
                room.setHeight(self._small.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height())
                self._problems.append((room, text))
                y += room.height() + scaled(5)
        return y

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, pad = theme.colours(), scaled(_PAD)
        if self.lacking(event.rect().top(), event.rect().bottom()):
            self.host.fill_soon()
        with QPainter(self) as painter:
            if self.section.column != "head":
                paint_card(painter, self.rect(), self.section.title)
            painter.setFont(theme.font(SMALL))
            for colour, texts in ((colours.muted, self._labels), (colours.bad, self._problems)):
                painter.setPen(colour)
                for box, text in texts:
                    if box.intersects(event.rect()):
                        painter.drawText(box, Qt.TextFlag.TextWordWrap, text)
            for y in self._rules:
                painter.fillRect(pad, y, self.width() - 2 * pad, 1, colours.line)


def paint_card(painter: QPainter, box: QRect, title: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colours().card)
    painter.drawRoundedRect(box, 10, 10)
    painter.setPen(theme.colours().muted)
    painter.setFont(theme.font(SMALL, bold=True))
    painter.drawText(
        QRect(scaled(_PAD), scaled(6), box.width(), scaled(_TITLE)), Qt.AlignmentFlag.AlignVCenter, title.upper()
    )
