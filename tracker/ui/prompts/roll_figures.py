"""The numbers on a card: the itemised target, and the odds."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tracker.engine.modifiers import Tally, signed
from tracker.engine.questions import Roll
from tracker.engine.views import Figure
from tracker.ui import theme
from tracker.ui.painting import CENTRE, draw_text, fill
from tracker.ui.plain_text import tooltip
from tracker.ui.theme import scaled


class _Explained(QWidget):
    """A click shows its tooltip at once."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        QToolTip.showText(event.globalPosition().toPoint(), self.toolTip(), self)


class _Parts(_Explained):
    """A pill for each part of a sum. Those that do not fit are counted in the last."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[str, str, str]] = []
        """Name, page and value."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, scaled(17))

    def pills(self) -> list[tuple[str, float]]:
        metrics, texts = QFontMetricsF(theme.font(0.85)), [f"{name} {value}" for name, _, value in self.lines]
        for kept in range(len(texts), 0, -1):
            shown = texts[:kept] + [f"{len(texts) - kept} more…"] * (kept < len(texts))
            pills = [(text, metrics.horizontalAdvance(text) + scaled(12)) for text in shown]
            if sum(width + 3 for _, width in pills) <= self.width() or kept == 1:
                return pills
        return []

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, x = theme.colours(), 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for text, width in self.pills():
                box = QRectF(x, 0, min(width, self.width() - x), self.height())
                fill(painter, box, colours.raised, box.height() / 2)
                draw_text(painter, box, text, theme.font(0.85), colours.text, CENTRE)
                x += width + 3


class _Total(_Explained):
    caption = ""
    figure = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, size = theme.colours(), 2.7
        while size > 1 and QFontMetricsF(theme.font(size, True)).horizontalAdvance(self.figure) > self.width() - 2:
            size = round(size - 0.2, 1)
        top = self.height() - scaled(78)
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.85))
            painter.setPen(colours.muted)
            flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
            painter.drawText(QRectF(0, 0, self.width(), top + scaled(20)), flags, self.caption)
            box = QRectF(0, top + scaled(20), self.width(), scaled(42))
            draw_text(painter, box, self.figure, theme.font(size, bold=True), colours.accent, CENTRE)


class TargetView:
    """The number to beat, and its parts with their pages. The card has a place for each of the two."""

    def __init__(self) -> None:
        self.parts, self.total = _Parts(), _Total()
        self.total.setAccessibleName("Target number")

    def show_roll(self, roll: Roll) -> None:
        tallies = [tally for tally in (roll.target, roll.against) if tally]
        if roll.style == "under" and roll.target:
            self._show(tallies, f"{roll.dice} against", roll.target.total)
        elif roll.style == "over" and roll.against:
            bonus = signed(roll.target.total) if roll.target and roll.target.total else ""
            self._show(tallies, f"{roll.dice}{bonus} to reach", roll.against.total)
        elif roll.style == "margin":
            self._show(tallies, "Rolled against" if roll.target else "", roll.target.total if roll.target else "")
        else:
            self._show(tallies, "Roll", str(roll.dice))

    def show_tally(self, name: str, tally: Tally | None) -> None:
        self._show([tally] if tally else [], name if tally else "", tally.total if tally else "")

    def _show(self, tallies: Sequence[Tally], caption: str, figure: int | str) -> None:
        self.parts.lines = [
            (part.label[:1].upper() + part.label[1:], part.page, signed(part.value).removeprefix("" if at else "+"))
            for tally in tallies
            for at, part in enumerate(tally.parts)
        ]
        self.total.caption, self.total.figure = caption, str(figure).replace("-", "−")
        self.total.setAccessibleDescription(f"{caption} {figure}: " + "; ".join(map(str, tallies)))
        tip = tooltip(*(f"{name} {value}{page and f' ({page})'}" for name, page, value in self.parts.lines))
        for widget in (self.parts, self.total):
            widget.setToolTip(tip)
            widget.update()


class OddsView(_Explained):
    """A line of figures, the first of them large and coloured by its size. The tooltip has any that do not fit."""

    def __init__(self) -> None:
        super().__init__()
        self.figures: Sequence[Figure] = ()
        self.setAccessibleName("Odds")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_figures(self, figures: Sequence[Figure]) -> None:
        self.figures = figures
        lines = [f"{figure.label}: {figure.text}. {figure.tip}".strip() for figure in figures]
        self.setToolTip(tooltip(*lines))
        self.setAccessibleDescription(" ".join(lines))
        self.setVisible(bool(figures))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, scaled(19))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.figures:
            return
        colours, small, (first, *rest) = theme.colours(), theme.font(0.88), self.figures
        runs = [
            (first.text, theme.font(1.25, bold=True), theme.odds_colour(first.text)),
            (f" {in_a_sentence(first.label)}", small, colours.muted),
        ]
        for figure in rest:
            name = f" · {in_a_sentence(figure.label)}{':' * figure.label[-1:].isdigit()} "
            runs += [(name, small, colours.muted), (figure.text, small, colours.text)]
        widths = [QFontMetricsF(font).horizontalAdvance(text) for text, font, _ in runs]
        x = 0.0
        with QPainter(self) as painter:
            for at, ((text, font, ink), width) in enumerate(zip(runs, widths, strict=True)):
                if at and at % 2 == 0 and x + width + widths[at + 1] > self.width():
                    break
                draw_text(painter, QRectF(x, 0, width + 1, self.height()), text, font, ink)
                x += width


def in_a_sentence(label: str) -> str:
    """ "Lands" loses its capital, and "HP" and "Parry 9" keep theirs."""
    return label if label[1:2].isupper() or label[-1:].isdigit() else label[:1].lower() + label[1:]
