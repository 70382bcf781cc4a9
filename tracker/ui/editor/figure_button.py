"""The token beside the name, whose menu picks its figure or its portrait."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu

from tracker.engine.encounter import Id
from tracker.engine.map_images import remove_portrait
from tracker.engine.sides import side_numbers
from tracker.engine.token_figures import AUTOMATIC, figures, set_figure
from tracker.ui import icons, theme
from tracker.ui.controls import Button
from tracker.ui.document import Document
from tracker.ui.map.map_files import choose_portrait
from tracker.ui.map.pictures import portrait_for
from tracker.ui.map.sprites import draw_token
from tracker.ui.menus import add_item, context_menu, drop_down, lazy_menu


class FigureButton(Button):
    def __init__(self, document: Document, who: Id) -> None:
        super().__init__(run=self._show_menu)
        self.document, self.who = document, who
        self.setAccessibleName("Figure or portrait")
        self.setToolTip("Figure or portrait")
        self.setFixedSize(theme.scaled(46), theme.scaled(46))

    def _show_menu(self) -> None:
        menu, one = context_menu(self.window()), (self.who,)
        menu.addMenu(lazy_menu("Figure", self._fill_figures, menu))
        add_item(menu, "Portrait…", partial(choose_portrait, self.document, self, one))
        if self.document.encounter[self.who].portrait:
            add_item(menu, remove_portrait.label, partial(self.document.do, remove_portrait(one)))
        drop_down(menu, self)

    def _fill_figures(self, menu: QMenu) -> None:
        fighter = self.document.encounter[self.who]
        kind = self.document.system.appearance(fighter.sheet).kind
        choose = partial(set_figure, (self.who,))
        menu.setStyleSheet("QMenu { menu-scrollable: 0; }")
        add_item(menu, "As suits the sheet", partial(self.document.do, choose(AUTOMATIC)), checked=not fighter.figure)
        for each in (each for each in figures().values() if kind in each.suits):
            add_item(menu, each.name.capitalize(), partial(self.document.do, choose(each.name))).setIcon(
                icons.icon(each.glyph)
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        encounter = self.document.encounter
        if self.who not in encounter.order:
            return
        fighter = encounter[self.who]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            side = side_numbers(encounter.combatants).get(fighter.side, 0)
            draw_token(painter, QRectF(self.rect()).adjusted(3, 3, -3, -3), self.document, self.who, side)
            if self.hasFocus() or self.underMouse():
                painter.setPen(theme.colours().accent)
                painter.drawEllipse(QRectF(self.rect()).adjusted(1, 1, -1, -1))
        if (data := encounter.images.get(fighter.portrait)) and not (
            picture := portrait_for(fighter.portrait, data)
        ).copies:
            picture.when_ready(self.update)
