"""The range bands, which take the place of the players' map in a fight that has them."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from tracker.engine.public import PublicFighter, PublicView
from tracker.ui import theme
from tracker.ui.painting import draw_text
from tracker.ui.player.panel import Panel

_MOST_ABREAST = 4


class Ranges(Panel):
    """A row for the vessel that they are measured from, and under it one for each band."""

    def __init__(self, view: PublicView) -> None:
        super().__init__(view, "Range bands")

    def lines(self) -> list[str]:
        return [f"{band.name}: {', '.join(each.name for each in band.fighters)}" for band in self.view.bands]

    def draw(self, painter: QPainter, unit: float) -> None:
        bands, colours = self.view.bands, theme.colours()
        for index, band in enumerate(bands):
            height = self.height() / len(bands)
            row = QRectF(0, index * height, self.width(), height)
            painter.fillRect(row, colours.card if not index else colours.well if index % 2 else colours.window)
            draw_text(painter, QRectF(unit, row.top(), 7 * unit, height), band.name, self.sized(1, True), colours.muted)
            row.setLeft(9 * unit)
            lines = ceil(len(band.fighters) / _MOST_ABREAST)
            abreast = max(2, min(len(band.fighters), _MOST_ABREAST))
            for number, fighter in enumerate(band.fighters):
                width, tall = row.width() / abreast, height / lines
                line, column = divmod(number, abreast)
                box = QRectF(row.left() + column * width, row.top() + line * tall, width, tall)
                self._fighter(painter, unit, box, fighter)

    def _fighter(self, painter: QPainter, unit: float, box: QRectF, fighter: PublicFighter) -> None:
        colours, radius = theme.colours(), min(1.3 * unit, box.height() * 0.4)
        self.draw_figure(painter, QPointF(box.left() + radius, box.center().y()), radius, fighter)
        ink = colours.muted if fighter.out else colours.accent if fighter.active else colours.text
        font = self.sized(min(1.1, box.height() * 0.8 / unit), True)
        draw_text(painter, box.adjusted(2 * radius + unit * 0.6, 0, -unit / 2, 0), fighter.name, font, ink)
