"""GURPS as the window sees it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.sheet_lines import Line
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.status import basic_speed_of
from tracker.gurps.rules.campaign.loadout import SPOTS, spot_of, with_weapon_at
from tracker.gurps.views.sheet import tiles
from tracker.ui.document import Document
from tracker.ui.gurps.sheet_panel import SheetPanel
from tracker.ui.menus import add_item
from tracker.ui.plain_text import literal
from tracker.ui.system_widgets import SystemWidgets


def _add_hazards(menu: QMenu, document: Document) -> None:
    from tracker.ui.gurps.own_hazards import add_own_hazards

    add_own_hazards(menu, document)


def _add_loadout(menu: QMenu, sheet: object, change: Callable[[Sheet], None]) -> None:
    if not isinstance(sheet, Sheet) or all(weapon.limb for weapon in sheet.weapons):
        return
    loadout = menu.addMenu("Loadout")
    for weapon in (each for each in sheet.weapons if not each.limb):
        now = spot_of(weapon, weapon.held)
        spots = loadout.addMenu(literal(f"{weapon.name}: {now}"))
        for spot in SPOTS:
            moved = partial(change, with_weapon_at(sheet, weapon.name, spot))
            add_item(spots, spot.capitalize(), moved, checked=spot == now)


def _printed(fight: Fight, who: int) -> Iterator[Line]:
    from tracker.gurps.views.sheet import pages

    head, speed = tiles.head(fight, who), Line("Speed", f"{basic_speed_of(fight[who]):.2f}")
    yield from (*head.tiles, speed, *head.chips, Line("SM", str(fight[who].sheet.sm)))
    yield from (*pages.gear_page(fight, who), *pages.spells_page(fight, who), *pages.skills_page(fight, who))
    yield Line("Traits", tone="heading")
    for line in (each for each in pages.traits_page(fight, who) if each.tone != "heading"):
        yield Line(line.text, detail=line.value)
    yield from (Line("Notes", tone="heading"), Line(fight[who].sheet.notes))


def _show_own_rules(document: Document, parent: QWidget, kind: str, name: str, changed: Callable[[], object]) -> None:
    from tracker.ui.gurps.own_rules import show_own_rules

    show_own_rules(document, parent, kind, name, changed)


WIDGETS = SystemWidgets(
    SheetPanel,
    "-5, +2, -1 fp, 8 cut, stunned",
    _printed,
    {"Combatant/Hazards": _add_hazards},
    _add_loadout,
    _show_own_rules,
)
