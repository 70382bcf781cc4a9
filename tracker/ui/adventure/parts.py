"""The frame and the links that the page's panels share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from tracker.ui.controls import Button, Part, column, row
from tracker.ui.menus import context_menu, drop_down
from tracker.ui.plain_text import label


def menu_button(text: str, fill: Callable[[QMenu], object], role: str = "", tip: str = "") -> Button:
    button = Button(text, role=role, tip=tip)
    button.run = partial(open_menu, fill, button)
    return button


def open_menu(fill: Callable[[QMenu], object], under: QWidget) -> None:
    menu = context_menu(under)
    fill(menu)
    drop_down(menu, under)


class Panel(QFrame):
    """A card with a caption, and a link beside it."""

    def __init__(self, caption: str, link: QWidget, *parts: Part) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(caption)
        self.caption = label(caption.upper(), "caption")
        self.inside = column(row(self.caption, None, link), *parts, gap=5, margins=(12, 6, 10, 10))
        self.setLayout(self.inside)
