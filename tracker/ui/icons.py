"""Glyphs for figures, conditions and actions, from the fonts that qtawesome installs.

A name is one of resources/window/icons.toml, or any of Material Design Icons 6, or "fa:" and one of Font Awesome 6.
qtawesome itself is never imported, as that takes a third of a second.
"""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPixmap, QPolygonF, QRawFont, QTransform

from tracker.resources import table
from tracker.ui import theme

_FAMILIES = {"": "materialdesignicons6", "fa": "fontawesome6-solid"}


@cache
def _font(prefix: str) -> tuple[QRawFont, bytes]:
    """With the JSON that has each glyph's code, in hexadecimal. Decoded, it would take five times the memory."""
    package = find_spec("qtawesome")
    assert package and package.submodule_search_locations
    folder = Path(package.submodule_search_locations[0], "fonts")
    (outlines,), (codes,) = (folder.glob(f"{_FAMILIES[prefix]}-*.{suffix}") for suffix in ("ttf", "json"))
    font = QRawFont(str(outlines), 256, QFont.HintingPreference.PreferNoHinting)
    return font, codes.read_bytes()


@cache
def outline(name: str) -> QPainterPath:
    """Centred on the origin, with its longer side 1. Raises KeyError for a name that no font has."""
    named, path = table("window/icons"), QPainterPath()
    if corners := named["drawn"].get(name):
        path.addPolygon(QPolygonF([QPointF(*corner) for corner in (*corners, corners[0])]))
    else:
        path = _from_font(named["icons"].get(name, name))
    box = path.boundingRect()
    scale = 1 / max(box.width(), box.height())
    return QTransform.fromScale(scale, scale).translate(-box.center().x(), -box.center().y()).map(path)


def _from_font(name: str) -> QPainterPath:
    prefix, _, glyph = name.rpartition(":")
    font, codes = _font(prefix)
    if (at := codes.find(f'"{glyph}":'.encode())) < 0:
        raise KeyError(name)
    code = int(codes[at : at + len(glyph) + 20].split(b'"')[3], 16)
    return font.pathForGlyph(font.glyphIndexesForString(chr(code))[0])


def draw(painter: QPainter, box: QRectF, name: str, colour: QColor) -> None:
    """As large as fits, in the middle of the box."""
    side = min(box.width(), box.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.center())
    painter.scale(side, side)
    painter.fillPath(outline(name), colour)
    painter.restore()


def icon(name: str, colour: QColor | None = None) -> QIcon:
    """In the theme's text colour, unless it is given another. Ask again after `theme.restyled`."""
    return _icon(name, (colour or theme.colours().text).rgba())


@lru_cache(maxsize=512)
def _icon(name: str, colour: int) -> QIcon:
    made = QIcon()
    for side in (16, 32, 64):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            draw(painter, QRectF(side / 16, side / 16, side * 7 / 8, side * 7 / 8), name, QColor.fromRgba(colour))
        made.addPixmap(pixmap)
    return made


def for_condition(name: str) -> str:
    """The glyph of a condition, a posture or a badge's id; empty for one that has none."""
    return str(table("window/icons")["conditions"].get(name.casefold(), ""))
