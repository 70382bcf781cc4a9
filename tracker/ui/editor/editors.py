"""The editors that a main window has open, and what New makes."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from tracker.engine.editing.sheet_editor import IN_A_FIGHT, Blank
from tracker.engine.encounter import Id
from tracker.engine.names import folded
from tracker.engine.sheets import add_sheet
from tracker.files.importers.system_files import files_for
from tracker.files.library import Entry
from tracker.files.library_format import Record
from tracker.ui.editor.entry_window import EntryWindow
from tracker.ui.editor.form_window import FormWindow
from tracker.ui.editor.library_entry import LibraryEntry
from tracker.ui.editor.window import SheetEditorWindow, SheetWindow
from tracker.ui.library.panel import LibraryPanel
from tracker.ui.menus import add_item, context_menu
from tracker.ui.system_widgets import widgets_for
from tracker.ui.theme import scaled


def _free_name(blank: Blank, taken: set[str]) -> str:
    name = f"New {blank.label.lower()}"
    return next(
        each for number in range(1, len(taken) + 2) if folded(each := name + f" {number}" * (number > 1)) not in taken
    )


class Editors(QObject):
    def __init__(self, window: QWidget, panel: LibraryPanel, sheet_panel: QWidget) -> None:
        super().__init__(window)
        self.window, self.panel, self.document = window, panel, panel.document
        self.sheet_panel = sheet_panel
        self._whole: list[SheetEditorWindow] = []
        """They have no parent, so that they can lie behind the fight."""

    def _open(self, kind: type[FormWindow] = SheetWindow) -> list[Any]:
        self._whole = [each for each in self._whole if isValid(each)]
        every = (each for top in (self.window, *self._whole) for each in (top, *top.findChildren(FormWindow)))
        return [each for each in every if isinstance(each, kind) and each.isVisible()]

    def close_all(self) -> bool:
        return all(each.close() for each in self._open(FormWindow)[::-1])

    def edit(self, who: Id, entry: str = "") -> None:
        """The whole sheet, or beside the sheet panel the one entry."""
        document, library = self.document, self.panel.library
        if entry:
            if all(each.close() for each in self._open(EntryWindow)):
                part = EntryWindow(document, who, library, self.window, entry, partial(self.edit, who))
                part.open_beside(self.sheet_panel, QCursor.pos().y())
        elif known := [each for each in self._open(SheetEditorWindow) if (each.document, each.who) == (document, who)]:
            self._show(known[0])
        else:
            self._show(SheetEditorWindow(document, who, library, self.panel.save_combatants))

    def edit_selected(self) -> None:
        if self.document.selection:
            self.edit(self.document.selection[0])
        else:
            self.document.notify("Select a combatant first.")

    def fill_new(self, menu: QMenu) -> None:
        for blank in self.document.system.editor().blanks:
            add_item(menu, blank.label, partial(self.new, blank))
        menu.addSeparator()
        add_item(menu, "Make a foe…", self.panel.make_foe, "From a role, a strength and an era")
        for who in self.document.selection if len(self.document.selection) == 1 else ():
            for word, steps in (("Tougher", 1), ("Weaker", -1)):
                add_item(
                    menu, f"{word} copy of {self.document.encounter[who].name}", partial(self._copy, who, word, steps)
                )

    def _copy(self, who: Id, word: str, steps: int) -> None:
        document, copy = self.document, len(self.document.encounter.combatants)
        one = document.encounter[who]
        name = f"{word} {(one.group or one.name).removeprefix(f'{word} ')}"
        sheet = files_for(document.system.key).tougher(one.sheet, steps)
        if document.do(add_sheet(name, sheet, side=one.side, figure=one.figure, tags=one.tags)):
            document.select(copy)

    def offer_new(self) -> None:
        menu, pointer = context_menu(self.window), QCursor.pos()
        self.fill_new(menu)
        menu.popup(pointer if self.window.frameGeometry().contains(pointer) else self.window.frameGeometry().center())
        menu.setActiveAction(menu.actions()[0])

    def new(self, blank: Blank) -> None:
        document = self.document
        name = _free_name(blank, {folded(each.name) for each in document.encounter.listed()})
        who = len(document.encounter.combatants)
        if document.do(document.system.add(name, blank.sheet)):
            document.select(who)
            self._show(SheetEditorWindow(document, who, self.panel.library, self.panel.save_combatants), blank)

    def new_entry(self, blank: Blank) -> None:
        library = self.panel.library
        with self.document.reporting():
            name = _free_name(blank, {each.key for each in library.entries()})
            (entry,) = library.store([(Record(name), blank.sheet)])
            self.panel.point_out([entry])
            self.edit_entry(entry, blank)

    def edit_entry(self, entry: Entry, blank: Blank | None = None) -> None:
        for each in self._open(SheetEditorWindow):
            if (source := each.findChild(LibraryEntry)) and source.entry is entry:
                self._show(each)
                return
        with self.document.reporting():
            source = LibraryEntry(self.panel.library, self.panel.library.latest(entry), self.panel.look_again)
            editor = SheetEditorWindow(source.document, 0, self.panel.library)
            source.setParent(editor)
            editor.confirm, editor.shown[IN_A_FIGHT] = source.confirm, False
            editor.usual_status = "Changes go to the library at once, and can be undone"
            self._show(editor, blank)

    def show_own_rules(self) -> None:
        def changed() -> None:
            for each in self._open():
                each.forget_names()

        if show := widgets_for(self.document).own_rules:
            show(self.document, self.window, "", "", changed)
        else:
            self.document.notify(f"Rules of your own are for GURPS. In {self.document.system.name}, edit the sheet.")

    def _show(self, editor: SheetEditorWindow, blank: Blank | None = None) -> None:
        if not editor.isVisible():
            editor.warn(editor.usual_status, "muted")
            editor.shown |= dict.fromkeys(blank.shown if blank else (), True)
            editor.refresh_soon(first=editor.library.files.reading())
            self._whole.append(editor)
            self.destroyed.connect(editor.deleteLater)
            editor.setWindowIcon(self.window.windowIcon())
            is_small = editor.screen().availableSize().width() <= scaled(1366)
            editor.showMaximized() if is_small else editor.show()
            editor.setFocus()
            if blank:
                editor.focusNextChild()
        editor.setWindowState(editor.windowState() & ~Qt.WindowState.WindowMinimized)
        editor.raise_()
        editor.activateWindow()
