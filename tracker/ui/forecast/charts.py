"""The forecast's charts. Each bar has its figure beside it, so that colour carries nothing alone."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.engine.sides import side_numbers
from tracker.forecast.runs import Forecast
from tracker.forecast.summary import Damage, Summary
from tracker.ui import theme
from tracker.ui.map.sprites import side_colour
from tracker.ui.painting import LEFT, RIGHT, draw_bar, draw_text


class Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._shown: tuple[Forecast, Summary] | None = None

    def show_summary(self, forecast: Forecast, summary: Summary) -> None:
        self._shown = forecast, summary
        self.setFixedHeight(self.lines(forecast) * self.line)
        self.update()

    @property
    def line(self) -> int:
        return theme.scaled(24)

    def lines(self, forecast: Forecast) -> int:
        raise NotImplementedError

    def draw(self, painter: QPainter, forecast: Forecast, summary: Summary) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw(painter, *self._shown)

    def write(
        self, painter: QPainter, box: QRectF, text: str, align: Qt.AlignmentFlag = LEFT, muted: bool = False
    ) -> None:
        draw_text(painter, box, text, self.font(), theme.colours().muted if muted else theme.colours().text, align)

    def bar(self, painter: QPainter, box: QRectF, share: float, colour: QColor) -> QRectF:
        track = box.adjusted(0, box.height() * 0.27, 0, -box.height() * 0.27)
        draw_bar(painter, track, share, colour)
        return track


class WinsChart(Chart):
    def lines(self, forecast: Forecast) -> int:
        return len(forecast.sides) + 1

    def draw(self, painter: QPainter, forecast: Forecast, summary: Summary) -> None:
        name, figure = theme.scaled(130), theme.scaled(150)
        for index, side in enumerate((*forecast.sides, None)):
            top, share = index * self.line, summary.wins(side)
            colour = (
                theme.colours().muted
                if side is None
                else side_colour(side_numbers(forecast.encounter.combatants)[side])
            )
            self.write(painter, QRectF(0, top, name, self.line), side or "Draw")
            track = self.bar(painter, QRectF(name, top, self.width() - name - figure, self.line), share.chance, colour)
            self.write(painter, QRectF(self.width() - figure, top, figure, self.line), str(share), RIGHT)
            low, high = (track.x() + track.width() * end for end in share.interval)
            painter.setPen(QPen(theme.colours().text, 1.2))
            painter.drawLine(QLineF(low, track.center().y(), high, track.center().y()))
            for end in (low, high):
                painter.drawLine(QLineF(end, track.top() + 1, end, track.bottom() - 1))


class LengthChart(Chart):
    def lines(self, forecast: Forecast) -> int:
        return 4

    def draw(self, painter: QPainter, forecast: Forecast, summary: Summary) -> None:
        longest = max(10, *summary.lengths, 0)
        width, floor = self.width() / longest, self.height() - self.line
        for rounds, count in summary.lengths.items():
            height = floor * count / max(summary.lengths.values())
            painter.fillRect(
                QRectF((rounds - 1) * width, floor - height, max(1, width - 1), height), theme.colours().pool
            )
        step = next(step for step in (1, 5, 10, 25, 50, 100) if step * width > theme.scaled(28) or step == 100)
        for rounds in range(step, longest + 1, step):
            left = min((rounds - 0.5) * width - 20, self.width() - 32)
            self.write(
                painter, QRectF(left, floor, 40, self.line), str(rounds), Qt.AlignmentFlag.AlignCenter, muted=True
            )


class FatesChart(Chart):
    """People and vessels each have their own headings."""

    def lines(self, forecast: Forecast) -> int:
        return sum(len(members) + 1 for _, members in forecast.fate_tables)

    def columns(self, fates: list[str]) -> list[QRectF]:
        """Each is as wide as its heading and its figure need, and they share what is left."""
        left = float(theme.scaled(130))
        needs = [
            max(theme.scaled(54), self.fontMetrics().horizontalAdvance(fate.capitalize()) + theme.scaled(8))
            for fate in fates
        ]
        spare, boxes = self.width() - left, []
        is_roomy = max(needs) * len(needs) <= spare
        for need in needs:
            boxes.append(QRectF(left, 0, spare / len(needs) if is_roomy else spare * need / sum(needs), self.line))
            left = boxes[-1].right()
        return boxes

    def draw(self, painter: QPainter, forecast: Forecast, summary: Summary) -> None:
        figure, sides, top = theme.scaled(44), side_numbers(forecast.encounter.combatants), 0
        for fates, members in forecast.fate_tables:
            columns = dict(zip(fates, self.columns(fates), strict=True))
            for fate, box in columns.items():
                self.write(painter, box.translated(0, top), fate.capitalize(), muted=True)
            for combatant in map(forecast.encounter.__getitem__, members):
                top, colour = top + self.line, side_colour(sides[combatant.side])
                self.write(painter, QRectF(0, top, columns[fates[0]].left(), self.line), combatant.name)
                for fate, box in columns.items():
                    chance = summary.fate(combatant.id, fate).chance
                    track = self.bar(painter, box.adjusted(0, top, -figure - 6, top), chance, colour)
                    self.write(painter, QRectF(track.right(), top, figure - 4, self.line), f"{chance:.0%}", RIGHT)
            top += self.line


class DamageChart(Chart):
    """The greatest first; the rest are one line."""

    _MOST = 10

    def lines(self, forecast: Forecast) -> int:
        return min(len(forecast.summary.damage), self._MOST + 1)

    def draw(self, painter: QPainter, forecast: Forecast, summary: Summary) -> None:
        damage, sides = summary.damage, side_numbers(forecast.encounter.combatants)
        if len(damage) > self._MOST + 1:
            rest = Damage(None, None, "All the rest", sum(each.average for each in damage[self._MOST :]))
            damage = [*damage[: self._MOST], rest]
        name, figure = self.width() * 0.6, theme.scaled(44)
        for index, each in enumerate(damage):
            top, colour = (
                index * self.line,
                side_colour(sides[each.side]) if each.side in sides else theme.colours().muted,
            )
            share = each.average / max(other.average for other in damage)
            self.write(painter, QRectF(0, top, name - 6, self.line), each.label)
            self.bar(painter, QRectF(name, top, self.width() - name - figure, self.line), share, colour)
            self.write(painter, QRectF(self.width() - figure, top, figure, self.line), f"{each.average:.1f}", RIGHT)
