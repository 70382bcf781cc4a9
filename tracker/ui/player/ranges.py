"""The range bands, which take the place of the players' map in a fight that has them."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.public import PublicFighter, PublicView
from tracker.ui import theme
from tracker.ui.map.sprites import Look, draw_look, portrait_of

_MOST_ABREAST = 4


class Ranges(QWidget):
    """A row for the vessel that they are measured from, and under it one for each band."""

    def __init__(self, view: PublicView) -> None:
        super().__init__()
        self.setAccessibleName("Range bands")
        self.view = view

    def show_view(self, view: PublicView) -> None:
        self.view = view
        lines = [f"{band.name}: {', '.join(each.name for each in band.fighters)}" for band in view.bands]
        self.setAccessibleDescription("\n".join(lines))
        self.setVisible(bool(view.bands))
        self.update()

    @property
    def _unit(self) -> float:
        return max(13, self.height() / 40)

    def paintEvent(self, event: QPaintEvent) -> None:
        bands, colours, unit = self.view.bands, theme.colours(), self._unit
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, band in enumerate(bands):
                height = self.height() / len(bands)
                row = QRectF(0, index * height, self.width(), height)
                painter.fillRect(row, colours.window if not index else colours.well if index % 2 else colours.card)
                self._text(painter, QRectF(unit, row.top(), 7 * unit, height), band.name, colours.muted, unit)
                row.setLeft(9 * unit)
                lines = ceil(len(band.fighters) / _MOST_ABREAST)
                abreast = max(2, min(len(band.fighters), _MOST_ABREAST))
                for number, fighter in enumerate(band.fighters):
                    width, tall = row.width() / abreast, height / lines
                    line, column = divmod(number, abreast)
                    self._fighter(
                        painter, QRectF(row.left() + column * width, row.top() + line * tall, width, tall), fighter
                    )

    def _fighter(self, painter: QPainter, box: QRectF, fighter: PublicFighter) -> None:
        unit, colours = self._unit, theme.colours()
        radius = max(2, round(min(1.3 * unit, box.height() * 0.4)))
        look = Look(fighter.side, fighter.glyph, out=fighter.out, active=fighter.active)
        centre = QPointF(box.left() + radius, box.center().y())
        draw_look(painter, centre, radius, look, portrait_of(fighter.portrait, self.view.images))
        name, colour = (
            box.adjusted(2 * radius + unit * 0.6, 0, -unit / 2, 0),
            colours.muted if fighter.out else colours.text,
        )
        self._text(painter, name, fighter.name, colour, min(unit, box.height() * 0.8))

    def _text(self, painter: QPainter, box: QRectF, text: str, colour: QColor, size: float) -> None:
        font = theme.font(bold=True)
        font.setPixelSize(max(1, round(size)))
        painter.setFont(font)
        painter.setPen(colour)
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
