"""The library beside the fight: its list, with the menus, the imports and what can be dropped on it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMenu

from tracker.engine.names import folded
from tracker.files.library import Entry
from tracker.ui import mime
from tracker.ui.controls import discard
from tracker.ui.document import Document
from tracker.ui.library.browser import LibraryBrowser
from tracker.ui.library.entry_menu import fill_entry_menu, fill_versions
from tracker.ui.library.file_actions import FileActions
from tracker.ui.library.importing import Importing
from tracker.ui.menus import add_item, context_menu, drop_down, lazy_menu

if TYPE_CHECKING:
    from tracker.ui.library.foe_maker import FoeMaker


class LibraryPanel(LibraryBrowser):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.importing = Importing(self)
        self.files = FileActions(self.importing)
        self.more.run, self.make.run = self._show_menu, self.make_foe
        self.foe_maker: FoeMaker | None = None
        document.replaced.connect(self._drop_foe_maker)
        self.view.customContextMenuRequested.connect(self._show_entry_menu)
        self.setAcceptDrops(True)

    def actions_for_menu(self) -> list[QAction]:
        return self.files.actions

    def make_foe(self) -> None:
        from tracker.ui.library.foe_maker import FoeMaker

        self.foe_maker = self.foe_maker or FoeMaker(self)
        self.foe_maker.show()
        self.foe_maker.raise_()
        self.foe_maker.activateWindow()

    def _drop_foe_maker(self) -> None:
        """It is of one rule system."""
        if self.foe_maker and self.foe_maker.library is not self.library:
            discard(self.foe_maker)
            self.foe_maker = None

    def import_paths(self, paths: Sequence[Path]) -> None:
        self.importing.start(paths)

    def add(self, entries: Sequence[Entry], count: int = 1) -> None:
        super().add(entries, count)
        if old := next((entry for entry in entries if entry.is_outdated), None):
            text = f"An earlier release imported {old.record.name}, without many of its abilities."
            self.notice_bar.tell(text, ("Read again from its file…", partial(self.files.read_again, old)))

    def _show_entry_menu(self, at: QPoint) -> None:
        if entries := self.view.chosen():
            menu = context_menu(self)
            fill_entry_menu(menu, self, entries)
            if len(entries) == 1 and entries[0].is_outdated:
                add_item(menu, f"Read again from {entries[0].record.source}…", partial(self.files.read_again, *entries))
            menu.popup(self.view.viewport().mapToGlobal(at))

    def _show_menu(self) -> None:
        def tags(submenu: QMenu) -> None:
            for tag in sorted({tag for entry in self.library.entries() for tag in entry.record.tags}, key=folded):
                add_item(submenu, tag, partial(self.search.setText, f"#{tag}"))

        def blanks(submenu: QMenu) -> None:
            for blank in self.library.system.editor().blanks:
                add_item(submenu, blank.label, partial(self.new_wanted.emit, blank))

        menu, ids = context_menu(self), self.document.selection
        menu.addMenu(lazy_menu("New", blanks, menu))
        self.files.fill_import(menu)
        add_item(menu, "Save the selected combatants", partial(self.save_combatants, ids)).setEnabled(bool(ids))
        menu.addMenu(lazy_menu("Show a tag", tags, menu))
        menu.addMenu(lazy_menu("Put back", partial(fill_versions, panel=self), menu))
        drop_down(menu, self.more)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Combatants to save, or text to read. Files are left to the window, which tells fights and maps apart."""
        data = event.mimeData()
        if mime.combatants_in(data) or (data.hasText() and not data.hasUrls()):
            mime.accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        mime.accept_as_copy(event)
        if ids := mime.combatants_in(event.mimeData()):
            self.save_combatants(ids)
        else:
            self.importing.paste(event.mimeData().text())
