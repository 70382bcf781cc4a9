"""A strip of range bands, with one combatant at its left and the others in the band that each is in."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.engine.bands import BANDS_AROUND, Bands, Plotted
from tracker.engine.encounter import Id
from tracker.engine.sides import side_numbers
from tracker.ui import theme
from tracker.ui.document import Document
from tracker.ui.map.sprites import side_colour
from tracker.ui.menus import combatant_menu, context_menu
from tracker.ui.painting import CENTRE, draw_text

_HEADING, _CHIP, _GAP = 22, 34, 4
_MOST_ROWS = 3
"""Up to so many, each has a row of its own. Past that they stack, lose their captions, and then stand closer."""


class BandsDiagram(QWidget):
    """It shows itself only in a fight that has bands. A click selects, and a double click attacks.

    Nothing in it moves unless a range changes, or the GM picks another to measure from.
    """

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.bands: Bands | None = None
        self.origin: Id | None = None
        self.from_active: dict[Id, str] = {}
        """The ranges from the active one, where the columns do not show them."""
        self.setAccessibleName("Range bands")
        self.setToolTip("Ranges from the one on the left: click its heading to change it. Double-click one to attack.")
        theme.restyled.connect(self.refresh)
        document.changed.connect(self.refresh)
        document.selection_changed.connect(self.update)
        self.refresh()

    def measure_from(self, who: Id) -> None:
        self.origin = who
        self.refresh()

    def refresh(self) -> None:
        document, active = self.document, self.document.encounter.active
        if self.origin not in document.encounter.order:
            self.origin = None
        self.bands = bands = BANDS_AROUND(document.fight, self.origin, None)
        if bands is None:
            self.hide()
            return
        own = BANDS_AROUND(document.fight, active, None) if any(each.who == active for each in bands.others) else None
        self.from_active = {
            each.who: f"{bands.names[each.band]} from {document.encounter[own.centre.who].name}"
            for each in (own.others if own else ())
            if own and each.who != bands.centre.who
        }
        rows = max(1, min(_MOST_ROWS, len(bands.others)))
        self.setFixedHeight(theme.scaled(_HEADING + rows * (_CHIP + _GAP) + _GAP))
        ranges = "; ".join(f"{document.encounter[each.who].name} {bands.names[each.band]}" for each in bands.others)
        self.setAccessibleDescription(f"From {document.encounter[bands.centre.who].name}: {ranges}")
        if self.isHidden() and self.parentWidget():
            self.show()
        self.update()

    def _column(self, index: int) -> QRectF:
        """Column 0 is the centre's."""
        width = self.width() / (len(self.bands.names) + 1 if self.bands else 1)
        return QRectF(index * width, 0, width, self.height())

    def chips(self) -> dict[Plotted, QRectF]:
        if self.bands is None:
            return {}
        columns: dict[int, list[Plotted]] = {0: [self.bands.centre]}
        for each in self.bands.others:
            columns.setdefault(each.band + 1, []).append(each)
        gap, top, boxes = theme.scaled(_GAP), theme.scaled(_HEADING), {}
        for index, stack in columns.items():
            column = self._column(index)
            step = min(theme.scaled(_CHIP + _GAP), (self.height() - top - gap) / len(stack))
            for place, each in enumerate(stack):
                row = self.bands.others.index(each) if index and len(self.bands.others) <= _MOST_ROWS else place
                boxes[each] = QRectF(
                    column.left() + gap, top + row * step, column.width() - 2 * gap, step - min(gap, step / 8)
                )
        return boxes

    def _at(self, point: QPointF) -> Id | None:
        return next((each.who for each, box in self.chips().items() if box.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.bands is None:
            return
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, name in enumerate(("Range from ▾", *self.bands.names)):
                column = self._column(index)
                painter.fillRect(column, colours.window if not index else colours.well if index % 2 else colours.card)
                painter.setPen(colours.muted)
                painter.setFont(theme.font(0.85, bold=True))
                column.setHeight(theme.scaled(_HEADING))
                painter.drawText(column, Qt.AlignmentFlag.AlignCenter, name)
            for each, box in self.chips().items():
                self._paint_chip(painter, each, box)

    def _paint_chip(self, painter: QPainter, plotted: Plotted, box: QRectF) -> None:
        colours, encounter = theme.colours(), self.document.encounter
        combatant, selected = encounter[plotted.who], plotted.who in self.document.selection
        painter.setPen(QPen(side_colour(side_numbers(encounter.combatants)[combatant.side]), 3 if selected else 1))
        painter.setBrush(colours.raised)
        painter.drawRoundedRect(box, 5, 5)
        lines = [("▶ " * (plotted.who == encounter.active) + combatant.name, colours.text, theme.font(0.9, bold=True))]
        if box.height() >= theme.scaled(_CHIP - 2):
            lines.append((self.from_active.get(plotted.who, plotted.caption), colours.muted, theme.font(0.8)))
        inner = box.adjusted(4, 1, -4, -1)
        inner.setHeight(inner.height() / len(lines))
        for text, colour, font in lines:
            draw_text(painter, inner, text, font, colour, CENTRE)
            inner.translate(0, inner.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (who := self._at(event.position())) is not None:
            self.document.select(who)
        elif self.bands and self._column(0).contains(event.position()):
            menu = context_menu(self)
            for each in sorted(each.who for each in self.chips()):
                name = self.document.encounter[each].name.replace("&", "&&")
                action = menu.addAction(name, partial(self.measure_from, each))
                action.setCheckable(True)
                action.setChecked(each == self.bands.centre.who)
            menu.popup(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        document, who = self.document, self._at(event.position())
        if who is not None and (active := document.encounter.active) is not None and active != who:
            document.do(document.system.attack(document.fight, active, who))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (who := self._at(QPointF(event.pos()))) is not None:
            combatant_menu(self.document, (who,), self).popup(event.globalPos())
