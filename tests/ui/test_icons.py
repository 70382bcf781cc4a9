import sys

from PySide6.QtGui import QColor

from tracker.engine.token_figures import figures
from tracker.resources import table
from tracker.ui import icons


def test_every_named_glyph_is_in_a_font():
    named = table("window/icons")
    for name in (*named["icons"], *named["conditions"].values(), *(row.glyph for row in figures().values())):
        box = icons.outline(name).boundingRect()
        assert round(max(box.width(), box.height()), 3) == 1, name
    assert "qtawesome" not in sys.modules


def test_an_icon_has_its_colour():
    assert icons.icon("defend", QColor("red")).pixmap(32).toImage().pixelColor(16, 16) == QColor("red")
