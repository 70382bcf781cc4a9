"""Colours, text size and icons, in a dark and a light theme."""

import sys
from functools import cache
from string import Template
from typing import Any, NamedTuple

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from tracker.engine.log import Tone
from tracker.resources import resource, table

USUAL_TEXT_SIZE = 13
TEXT_SIZES = range(10, 25)
"""In pixels."""


class Colours(NamedTuple):
    window: QColor
    """Behind panels."""
    card: QColor
    """Cards, tiles and buttons on a panel."""
    raised: QColor
    """Chips and buttons on a card."""
    well: QColor
    """Text entries, and the empty part of a bar."""
    line: QColor
    text: QColor
    muted: QColor
    accent: QColor
    """Whose turn it is and what to press next. Readable as text."""
    accent_fill: QColor
    on_accent: QColor
    """Text on `accent_fill` and `chosen`."""
    chosen: QColor
    good: QColor
    warning: QColor
    bad: QColor
    pool: QColor
    """Every bar after the first."""
    sides: tuple[QColor, ...]
    dark: bool


def _theme(name: str) -> Colours:
    named = table("window/themes")[name]
    plain: dict[str, Any] = {key: QColor(colour) for key, colour in named.items() if key != "sides"}
    return Colours(**plain, sides=tuple(map(QColor, named["sides"])), dark=name == "dark")


class _Signals(QObject):
    restyled = Signal()


_signals = _Signals()
restyled = _signals.restyled
"""The colours or the text size have changed, and the widgets have their new style."""
_current = _theme("dark")
_text_size = USUAL_TEXT_SIZE


def colours() -> Colours:
    return _current


def look() -> tuple[bool, int]:
    """Changes whenever something that was drawn or measured earlier has gone stale."""
    return _current.dark, _text_size


def scaled(pixels: float) -> int:
    """A length drawn for the usual text size, at the present one."""
    return round(pixels * _text_size / USUAL_TEXT_SIZE)


def font(scale: float = 1, bold: bool = False) -> QFont:
    return QFont(_font(scale, bold))


@cache
def _font(scale: float, bold: bool) -> QFont:
    sized = QApplication.font()
    sized.setPointSizeF(sized.pointSizeF() * scale)
    sized.setBold(bold)
    return sized


def tone_colour(tone: Tone) -> QColor:
    now = _current
    by_tone = {"heading": now.accent, "detail": now.muted, "good": now.good, "warning": now.warning, "bad": now.bad}
    return by_tone.get(tone, now.text)


def odds_colour(figure: str) -> QColor:
    """Good from 60%, bad under 30%. Any figure but a percentage is plain."""
    digits = figure.strip("<>").removesuffix("%")
    if not (figure.endswith("%") and digits.isdecimal()):
        return _current.text
    return _current.good if int(digits) >= 60 else _current.warning if int(digits) >= 30 else _current.bad


def icon(name: str, side: int = 20) -> QIcon:
    """resources/icons/NAME.svg, with `currentColor` as the text colour, or the accent when checked."""
    ratio = max(each.devicePixelRatio() for each in QApplication.screens())
    svg, made = resource("icons", f"{name}.svg").read_bytes(), QIcon()
    pixmap = QPixmap(round(side * ratio), round(side * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(svg.replace(b"currentColor", _current.text.name().encode()))).render(painter)
    made.addPixmap(pixmap)
    if b"currentColor" in svg:
        with QPainter(pixmap) as painter:
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
            painter.fillRect(pixmap.rect(), _current.accent)
        made.addPixmap(pixmap, QIcon.Mode.Normal, QIcon.State.On)
    return made


def apply_theme(name: str = "dark", text_size: int = USUAL_TEXT_SIZE, styled: bool = True) -> None:
    """Unless `styled`, the caller follows it with `apply_style_sheet`."""
    global _current, _text_size
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    _current = _theme(name)
    _text_size = min(max(text_size, TEXT_SIZES[0]), TEXT_SIZES[-1])
    base = application.font()
    if sys.platform == "linux":
        # The usual fallback, DejaVu Sans, is too wide for a small laptop.
        base.setFamilies(list(dict.fromkeys(["Noto Sans", "Liberation Sans", *base.families()])))
    base.setPointSizeF(_points(1))
    application.setFont(base)
    application.setPalette(_palette(_current))
    _font.cache_clear()
    if styled:
        apply_style_sheet()


def apply_style_sheet() -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setStyleSheet(_stylesheet())
    restyled.emit()


def _points(scale: float) -> float:
    screen = QApplication.primaryScreen()
    return round(_text_size * scale) * 72 / (screen.logicalDotsPerInchY() if screen else 96)


def _stylesheet() -> str:
    values = {name: value.name() for name, value in _current._asdict().items() if isinstance(value, QColor)}
    sizes = {"small": 0.85, "modest": 0.92, "large": 1.2, "huge": 1.3, "headline": 1.45, "figure": 1.75}
    # The sheet's seven tabs must fit its panel, which widens only with the screen.
    sizes["tabs"] = min(sizes["modest"], max(QApplication.primaryScreen().size().width() / 105, 12) / _text_size)
    values |= {name: f"{_points(scale):.2f}pt" for name, scale in sizes.items()}
    values["faint"] = _current.muted.darker(150 if _current.dark else 65).name()
    values["link"] = _current.sides[0].name()
    values["icons"] = resource("icons").as_posix()
    return Template(resource("icons", "window.qss").read_text(encoding="utf-8")).substitute(values)


def _palette(now: Colours) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(now.card, now.window)
    for colour, roles in (
        (now.window, (role.Window, role.Base)),
        (now.card, (role.Button, role.AlternateBase, role.ToolTipBase)),
        (now.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (now.muted, (role.PlaceholderText,)),
        (now.chosen, (role.Highlight, role.Accent)),
        (now.on_accent, (role.HighlightedText,)),
        (now.sides[0], (role.Link, role.LinkVisited)),
        (now.line, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, now.muted)
    return palette
