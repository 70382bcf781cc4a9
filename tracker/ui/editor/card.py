"""One section of a form. It places its cells itself, since a large sheet has hundreds of rows."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.editing.cells import Cell, Row, Section
from tracker.ui import theme
from tracker.ui.controls import discard
from tracker.ui.editor.cell_widgets import SMALL, CellWidget, Host, widget_for
from tracker.ui.theme import scaled

_PAD, _GAP, _LABEL, _TITLE = 12, 6, 16, 22
_TIGHTEST = 0.9


def _has_label(cell: Cell) -> bool:
    return cell.kind in ("text", "choice") and bool(cell.label)


class Card(QWidget):
    def __init__(self, host: Host, section: Section) -> None:
        super().__init__()
        self.host, self.section = host, section
        self.cells: dict[str, CellWidget] = {}
        self._labels: list[tuple[QRect, str]] = []
        self._problems: list[tuple[QRect, str]] = []
        self._rules: list[int] = []
        self.setAccessibleName(section.title)

    def in_order(self) -> Iterator[Cell]:
        for row in self.section.rows:
            yield from row.cells
        yield from reversed(self.section.links)

    def show_section(self, section: Section) -> None:
        self.section, old, self.cells = section, self.cells, {}
        for cell in self.in_order():
            known = old.get(cell.key)
            self.cells[cell.key] = (
                old.pop(cell.key) if known and known.cell.kind == cell.kind else widget_for(cell, self.host, self)
            )
            self.cells[cell.key].show_cell(cell)
        self.arrange()
        for each in self.cells.values():
            if each.widget.isHidden():
                each.widget.show()
        for each in old.values():
            discard(each.widget)

    def _width(self, cell: Cell) -> int:
        return scaled(cell.width) or self.cells[cell.key].natural_width

    def _lines(self, row: Row, room: int) -> Iterator[list[tuple[Cell, int]]]:
        """Its cells with their widths, wrapped. Those that grow share what is left, and fields give a little."""
        line: list[tuple[Cell, int, int]] = []
        used, give, gap = 0, 0, scaled(_GAP)
        for cell in (*row.cells, None):
            width = least = 0
            if cell:
                label = self._small.horizontalAdvance(cell.label) if row.labelled and _has_label(cell) else 0
                width = min(room, max(self._width(cell), label))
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
        heights = [
            self.cells[cell.key].height_for(width) + scaled(6) * (cell.kind == "text" and cell.tone == "heading")
            for cell, width in line
        ]
        for (cell, width), height in zip(line, heights, strict=True):
            is_last_mark = cell.key.endswith(".remove")
            left = self.width() - scaled(_PAD) - width if is_last_mark else x
            self.cells[cell.key].widget.setGeometry(left, y + (max(heights) - height) // 2, width, height)
            if row.labelled and _has_label(cell):
                self._labels.append((QRect(x, y - scaled(_LABEL), width + scaled(_GAP), scaled(_LABEL)), cell.label))
            x += width + scaled(_GAP)
        return y + max(heights)

    def arrange(self) -> None:
        self._labels, self._problems, self._rules = [], [], []
        self._small = QFontMetrics(theme.font(SMALL))
        is_bare = self.section.column == "head"
        pad = 0 if is_bare else scaled(_PAD)
        x, y = self.width() - pad, 0 if is_bare else scaled(6 + _TITLE + 2)
        for cell in reversed(self.section.links):
            x -= (width := self._width(cell))
            self.cells[cell.key].widget.setGeometry(x, scaled(6), width, scaled(_TITLE))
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
        self.setFixedHeight(y + scaled(-5 if is_bare else 5))
        self.update()

    def _place_problems(self, cells: Sequence[Cell], left: int, y: int) -> int:
        for cell in cells:
            if problem := self.cells[cell.key].problem:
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
