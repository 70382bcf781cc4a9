"""The foot of the players' screen: the roll that a player is asked for, and then its result."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QTransform

from tracker.board.hexes import Hex
from tracker.engine.log import Tone
from tracker.engine.names import short_name
from tracker.engine.public import PublicView
from tracker.engine.public_turn import Result
from tracker.ui import theme
from tracker.ui.map.drawing import pen
from tracker.ui.map.shapes import outline
from tracker.ui.painting import CENTRE, RIGHT, draw_text
from tracker.ui.player.board import draw_zone
from tracker.ui.player.panel import Panel

HEIGHT = 6.0
"""In units of text."""
_WIDEST, _RESULT_WIDTH = 54, 11


class Said(NamedTuple):
    who: str
    headline: str
    detail: str
    dice: str = ""
    figure: str = ""


def said(view: PublicView) -> Said:
    """With no roll to make, it tells how a blow went or whose turn it is, and the last that happened."""
    if prompt := view.prompt:
        return Said(prompt.who, f"{prompt.who}: {prompt.text}", " · ".join(prompt.terms), prompt.dice, prompt.figure)
    active = next((each.name for each in view.fighters if each.active), "")
    if not view.round:
        return Said("", "", "")
    return Said(active, view.outcome or (f"{active}’s turn" if active else view.round), " ".join(view.news))


def verdict(result: Result) -> tuple[str, Tone]:
    if result.succeeded:
        return "Critical!" if result.critical else "Success", "good"
    return "Fumble!" if result.critical else "Failure", "bad"


def _rolled(result: Result) -> str:
    return " ".join(
        filter(None, (result.who, "rolled", "" if result.total is None else str(result.total), result.what))
    )


def _zones(view: PublicView) -> dict[int, str]:
    return {band: name for band, name in enumerate(view.move_names) if view.moves[band]}


class Banner(Panel):
    def __init__(self, view: PublicView) -> None:
        super().__init__(view, "The roll to make")

    def lines(self) -> list[str]:
        now, result = said(self.view), self.view.result
        outcome = [f"{_rolled(result)}: {verdict(result)[0]}"] if result else []
        return [line for line in (now.headline, now.detail, f"{now.dice} {now.figure}".strip(), *outcome) if line]

    def draw(self, painter: QPainter, unit: float) -> None:
        colours, now, result = theme.colours(), said(self.view), self.view.result
        if not (now.headline or result):
            return
        width = min(self.width() - unit, unit * (_WIDEST + _RESULT_WIDTH * bool(result)))
        box = QRectF((self.width() - width) / 2, unit * 0.5, width, self.height() - unit * 1.1)
        if result:
            self._result(painter, unit, box.adjusted(width - unit * (_RESULT_WIDTH - 0.5), 0, 0, 0), result)
            box.setWidth(width - unit * _RESULT_WIDTH)
        painter.setPen(pen(colours.accent, unit / 8) if self.view.prompt else pen(colours.line))
        painter.setBrush(colours.window)
        painter.drawRoundedRect(box, unit, unit)
        text = box.adjusted(unit * 1.2, 0, -unit * 1.2, 0)
        if fighter := next((each for each in self.view.fighters if each.name == now.who), None):
            self.draw_figure(painter, QPointF(text.left() + unit * 1.6, box.center().y()), unit * 1.7, fighter)
            text.setLeft(text.left() + unit * 4.2)
        for words, font, ink in (
            (now.figure, self.sized(3.5, True), colours.accent),
            (now.dice, self.sized(1.1), colours.text),
        ):
            if words:
                text.setRight(text.right() - draw_text(painter, text, words, font, ink, RIGHT) - unit * 0.8)
        text.setRight(text.right() - self._legend(painter, unit, text))
        head = QRectF(text.left(), text.top() + unit * (0.5 if now.detail else 1.35), text.width(), unit * 2.2)
        self._fitted(painter, head, now.headline, 1.6, True)
        self._fitted(painter, QRectF(head.left(), head.bottom(), head.width(), unit * 1.6), now.detail, 1.1, False)

    def _legend(self, painter: QPainter, unit: float, box: QRectF) -> float:
        """What the zones on the map mean, at the right of a box. The result is its width."""
        zones, font = _zones(self.view), self.sized(1.05)
        if not zones:
            return 0
        width = max(map(QFontMetricsF(font).horizontalAdvance, zones.values())) + unit * 2
        line = QRectF(box.right() - width, box.center().y() - unit * 0.72 * len(zones), width + 2, unit * 1.44)
        for band, name in zones.items():
            swatch = QTransform.fromTranslate(line.left() + unit * 0.7, line.center().y()).scale(unit * 1.1, unit * 1.1)
            draw_zone(painter, shape := swatch.map(outline(frozenset([Hex(0, 0)]))), shape, band)
            draw_text(painter, line.adjusted(unit * 2, 0, 0, 0), name, font, theme.colours().text)
            line.translate(0, line.height())
        return width + unit

    def _fitted(self, painter: QPainter, box: QRectF, text: str, scale: float, bold: bool) -> None:
        """A long line shrinks by up to a third before it is cut short."""
        wanted = QFontMetricsF(self.sized(scale, bold)).horizontalAdvance(text) + 1
        font = self.sized(scale * min(1, max(0.68, 0.96 * box.width() / wanted)), bold)
        draw_text(painter, box, text, font, theme.colours().text)

    def _result(self, painter: QPainter, unit: float, box: QRectF, result: Result) -> None:
        word, tone = verdict(result)
        colour = theme.tone_colour(tone)
        painter.setPen(pen(colour, unit / 8))
        painter.setBrush(theme.colours().window)
        painter.drawRoundedRect(box, unit, unit)
        line = QRectF(box.left() + unit * 0.4, box.top() + unit * 0.2, box.width() - unit * 0.8, 0)
        small, plain = self.sized(0.95), theme.colours().text
        fits = QFontMetricsF(small).horizontalAdvance(result.who) < line.width()
        for text, height, font, ink in (
            (result.who if fits else short_name(result.who), 1.3, small, plain),
            (word if result.total is None else f"{result.total}  {word}", 1.9, self.sized(1.6, True), colour),
            (result.what, 1.2, small, plain),
        ):
            line = QRectF(line.left(), line.bottom(), line.width(), unit * height)
            draw_text(painter, line, text, font, ink, CENTRE)
