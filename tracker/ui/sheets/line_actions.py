"""What a click, a key or a context menu does to a line of the sheet."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from tracker.engine.sheet_lines import Edit, InForm, Line
from tracker.ui.document import Document
from tracker.ui.menus import add_item, add_offers, context_menu

if TYPE_CHECKING:
    from tracker.ui.in_place_editor import InPlaceEditor


class LineActions:
    """Each `box` is in the coordinates of its `widget`."""

    def __init__(self, document: Document, panel: QWidget, turn_to: Callable[[str], None]) -> None:
        self.document, self.panel, self.turn_to = document, panel, turn_to
        self.figures: list[Any] = []
        """The spots at the head of the sheet, through which Tab goes while one is being typed over."""

    @cached_property
    def editor(self) -> "InPlaceEditor":
        from tracker.ui.in_place_editor import InPlaceEditor

        return InPlaceEditor(self.panel)

    def dismiss(self) -> None:
        if "editor" in vars(self):
            self.editor.dismiss()

    def activate(self, line: Line, widget: QWidget, box: QRect) -> None:
        """Edit it if it is typed, or else offer its choices."""
        if line.opens:
            self.turn_to(line.opens)
        elif line.edit:
            self.edit(line.edit, widget, box)
        elif line.tone == "heading" and len(line.offers) == 1 and line.offers[0].command:
            self.document.do(line.offers[0].command)
        else:
            self.menu(line, widget, box)

    def roll(self, line: Line) -> None:
        if line.roll:
            self.document.do(line.roll)

    def edit(self, edit: Edit | InForm, widget: QWidget, box: QRect) -> None:
        if isinstance(edit, InForm):
            self.document.edit_wanted.emit(edit.who, edit.key)
            return
        over = QRect(widget.mapTo(self.panel, box.topLeft()), box.size())
        onward = partial(self._edit_next, widget) if widget in self.figures else None
        self.editor.open(
            over, edit.text(), edit.hint, lambda text: self.document.do_or_raise(edit.command(text)), onward
        )

    def _edit_next(self, widget: QWidget, forward: bool) -> None:
        typed = [
            each for each in self.figures if each is widget or (each.isVisible() and isinstance(each.line.edit, Edit))
        ]
        typed[(typed.index(widget) + (1 if forward else -1)) % len(typed)].activate()

    def menu(self, line: Line, widget: QWidget, box: QRect) -> None:
        if not (line.roll or line.edit or line.offers):
            return
        menu = context_menu(self.panel)
        if line.roll:
            add_item(menu, f"Roll {line.text}", partial(self.roll, line))
        if line.edit:
            add_item(menu, "Add…" if line.tone == "heading" else "Edit…", partial(self.edit, line.edit, widget, box))
        menu.addSeparator()
        add_offers(menu, self.document, line.offers)
        menu.popup(widget.mapToGlobal(box.bottomLeft()))
