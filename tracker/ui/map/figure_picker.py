"""All the figures that a token can have, as a grid in a menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QGridLayout, QMenu, QToolButton, QWidgetAction

from tracker.engine.encounter import Id
from tracker.engine.token_figures import AUTOMATIC, figures, set_figure
from tracker.ui import icons, theme
from tracker.ui.controls import holder
from tracker.ui.document import Document
from tracker.ui.menus import add_item

_ABREAST = 10


def add_figures(menu: QMenu, document: Document, ids: Sequence[Id]) -> None:
    def choose(name: str) -> None:
        while popup := QApplication.activePopupWidget():
            popup.close()
        document.do(set_figure(tuple(ids), name))

    chosen, grid = {document.encounter[who].figure for who in ids}, QGridLayout()
    grid.setSpacing(1)
    for at, figure in enumerate(figures().values()):
        button, name = QToolButton(), figure.name.capitalize()
        button.setIcon(icons.icon(figure.glyph, theme.colours().accent if figure.name in chosen else None))
        button.setIconSize(QSize(theme.scaled(26), theme.scaled(26)))
        button.setToolTip(name)
        button.setAccessibleName(name)
        button.clicked.connect(partial(choose, figure.name))
        grid.addWidget(button, *divmod(at, _ABREAST))
    add_item(menu, "Follow the sheet", partial(choose, AUTOMATIC), checked=chosen == {""})
    action = QWidgetAction(menu)
    action.setDefaultWidget(holder(grid))
    menu.addAction(action)
