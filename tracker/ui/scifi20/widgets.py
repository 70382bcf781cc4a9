"""SciFi20 as the window sees it."""

from collections.abc import Iterator

from tracker.engine.sheet_lines import Line
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.views.layouts import LAYOUTS
from tracker.ui.scifi20.sheet_panel import SheetPanel
from tracker.ui.system_widgets import SystemWidgets


def _printed(fight: Fight, who: int) -> Iterator[Line]:
    layout = LAYOUTS[type(fight[who].sheet)]
    head = layout.head(fight, who)
    yield from (*head.tiles, *head.chips)
    for name in ("Fight", "Skills", "Gear", "Systems"):
        yield from layout.pages[name](fight, who) if name in layout.pages else ()


WIDGETS = SystemWidgets(SheetPanel, "-5, +2, 4 7 4, 3d10 crit, stunned", _printed)
