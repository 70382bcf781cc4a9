"""Lines of text, bars and badges, for the widgets that paint themselves."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from tracker.engine.views import Badge, Pool
from tracker.ui import icons, theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
GRAVEST_FIRST = {"bad": 0, "warning": 1}
_PICTURES_KEPT = 160
_SHORTEST_BAR = 20


@cache
def _on_one_line(align: Qt.AlignmentFlag) -> int:
    return align | Qt.TextFlag.TextSingleLine


@lru_cache(maxsize=2048)
def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def draw_text(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor, align: Qt.AlignmentFlag = LEFT
) -> float:
    """One line, cut short if it must be. Returns the width that it took."""
    if text_width(text, font) > box.width():
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, _on_one_line(align), text)
    return text_width(text, font)


def wrapped(text: str, font: QFont, width: float, most: int) -> list[str]:
    """A number stays with its word. The last line has all that is left."""
    metrics, lines = QFontMetricsF(font), list[str]()
    for word in re.split(r" (?!\d+\b)", text):
        if lines and (len(lines) >= most or metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def shortened(name: str, font: QFont, width: float) -> str:
    """A copy keeps its number."""
    if text_width(name, font) <= width:
        return name
    stem, _, number = name.rpartition(" ")
    stem, end = (stem, f" {number}") if stem and number.isdecimal() else (name, "")
    return QFontMetricsF(font).elidedText(stem, Qt.TextElideMode.ElideRight, width - text_width(end, font)) + end


def fill(painter: QPainter, box: QRectF, colour: QColor, radius: float, outline: QColor | None = None) -> None:
    painter.setPen(QPen(outline, 1.5) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


class Pictures:
    """Rows, tiles or buttons, each kept as a picture under all that it depends on: an input changes few of them."""

    def __init__(self) -> None:
        self._drawn: dict[object, QPixmap] = {}

    def draw(self, painter: QPainter, box: QRect, content: Hashable, paint: Callable[[QPainter], None]) -> None:
        ratio = painter.device().devicePixelRatioF()
        key = content, box.width(), box.height(), ratio, theme.look()
        picture = self._drawn.pop(key, None)
        if picture is None:
            picture = QPixmap(box.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.colours().window)
            with QPainter(picture) as inside:
                inside.setRenderHint(QPainter.RenderHint.Antialiasing)
                inside.translate(-box.topLeft())
                paint(inside)
            while len(self._drawn) > _PICTURES_KEPT:
                del self._drawn[next(iter(self._drawn))]
        self._drawn[key] = picture
        painter.drawPixmap(box.topLeft(), picture)


def share_left(pool: Pool) -> float:
    return min(max(pool.value / max(pool.maximum, 1), 0), 1)


def health_colour(share: float) -> QColor:
    colours = theme.colours()
    return colours.good if share > 0.5 else colours.warning if share >= 1 / 3 else colours.bad


def pool_colour(pool: Pool, first: bool) -> QColor:
    """The first pool is health. The others keep a colour of their own until they are as low as it is bad."""
    colour = health_colour(share_left(pool))
    return colour if first or colour == theme.colours().bad else theme.colours().pool


def draw_bar(painter: QPainter, track: QRectF, share: float, colour: QColor) -> None:
    colours, radius = theme.colours(), min(track.height() / 2, 3)
    fill(painter, track, colours.well if colours.dark else colours.raised, radius)
    if share > 0:
        width = min(max(track.width() * share, 4), track.width())
        fill(painter, QRectF(track.left(), track.top(), width, track.height()), colour, radius)


def draw_pool(painter: QPainter, box: QRectF, pool: Pool, first: bool) -> None:
    """A bar, with its figures to the right."""
    colours, font = theme.colours(), theme.font(0.85)
    figures = f"{pool.value}/{pool.maximum}".replace("-", "−")
    room = max(text_width("00/00", font), text_width(figures, font)) + 6
    ink = colours.bad if pool.value <= 0 < pool.maximum else colours.text if first else colours.muted
    if box.width() - room < _SHORTEST_BAR:  # The bar then goes under its figures.
        top = min(box.center().y() + QFontMetricsF(font).height() / 2 - 1, box.bottom() - 3)
        under = QRectF(box.left(), top, box.width(), 3)
        draw_bar(painter, under, share_left(pool), pool_colour(pool, first))
        text = figures if text_width(figures, font) < box.width() else figures.partition("/")[0]
        draw_text(painter, box.translated(0, -1.5), text, font, ink, CENTRE)
        return
    bar = QRectF(box.left(), box.center().y() - 2.5, box.width() - room, 5)
    draw_bar(painter, bar, share_left(pool), pool_colour(pool, first))
    draw_text(painter, box.adjusted(bar.width() + 5, 0, 1, 0), figures, font, ink)


def magic_colour() -> QColor:
    return theme.colours().sides[3]


def gravest_first(badge: Badge) -> tuple[bool, int, bool]:
    return not badge.stops, GRAVEST_FIRST.get(badge.tone, 2), not badge.magic


def draw_badges(painter: QPainter, box: QRectF, badges: Sequence[Badge]) -> None:
    """As many as fit, the gravest first if not all do, and a count of the rest."""
    if not badges:
        return
    font, colours, height = theme.font(0.85), theme.colours(), min(box.height(), theme.scaled(18))
    padding, counter = theme.scaled(12), theme.scaled(20)
    if sum(text_width(badge.text, font) + padding + 3 for badge in badges) > box.width():
        badges = sorted(badges, key=gravest_first)
    x = box.left()
    for at, badge in enumerate(badges):
        room = box.right() - x - (counter if at < len(badges) - 1 else 0)
        width = text_width(badge.text, font) + padding
        if badge.stops and not at:  # It is never reduced to a count.
            if width > box.width() and (glyph := icons.for_condition(badge.text)):
                place = QRectF(x, box.center().y() - height / 2 + 1, height - 2, height - 2)
                icons.draw(painter, place, glyph, theme.tone_colour(badge.tone))
                x += height + 1
                continue
            room = max(room, min(width, box.width()))
        elif width > room and (at or room < theme.scaled(34)):
            if box.right() - x > counter / 2 or not at:
                draw_text(
                    painter, QRectF(x, box.top(), counter, box.height()), f"+{len(badges) - at}", font, colours.muted
                )
            return
        pill = QRectF(x, box.center().y() - height / 2, min(width, room), height)
        ink = magic_colour() if badge.magic and badge.tone not in GRAVEST_FIRST else theme.tone_colour(badge.tone)
        ground = (
            colours.raised if ink in (colours.text, colours.muted) else QColor(ink.red(), ink.green(), ink.blue(), 40)
        )
        fill(painter, pill, ground, height / 2, ink if badge.stops else None)
        draw_text(painter, pill.adjusted(3, 0, -3, 0), badge.text, font, ink, CENTRE)
        x += pill.width() + 3
