"""The library's items in the File menu."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QMenu

from tracker.engine.encounter import Id
from tracker.files.encounters import SUFFIX, copy_to_play
from tracker.files.importers.imported import SUFFIXES
from tracker.files.library import Entry
from tracker.ui.library import exports
from tracker.ui.library.importing import RENEW, Importing
from tracker.ui.menus import add_item, lazy_menu

_IMPORTABLE = f"Characters and gear (*{' *'.join(SUFFIXES)} *.zip);;All files (*)"


class FileActions:
    def __init__(self, importing: Importing) -> None:
        self.importing, self.panel, self.document = importing, importing.panel, importing.document
        menus = (("Import", self.fill_import), ("Export", self._fill_export))
        self.menus = [lazy_menu(title, fill, self.panel) for title, fill in menus]
        line = QAction(self.panel)
        line.setSeparator(True)
        self.actions = [line, *(menu.menuAction() for menu in self.menus)]

    def _folder(self) -> str:
        return str(self.document.path.parent) if self.document.path else ""

    def _choose_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self.panel, "Import", self._folder(), _IMPORTABLE)
        self.importing.start([Path(name) for name in names])

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self.panel, "Import a folder", self._folder()):
            self.importing.start([Path(name)])

    def choose_newer_sheet(self, who: Id) -> None:
        if name := QFileDialog.getOpenFileName(self.panel, "Import a newer sheet", self._folder(), _IMPORTABLE)[0]:
            self.importing.start([Path(name)], who, any_name=True)

    def read_again(self, entry: Entry) -> None:
        """Release 1 kept the name of an entry's file, but not its folder."""
        title, usual = f"Where is {entry.record.source}?", str(Path(self._folder(), entry.record.source))
        if name := QFileDialog.getOpenFileName(self.panel, title, usual, _IMPORTABLE)[0]:
            self.importing.start([Path(name)], entry)

    def fill_import(self, menu: QMenu) -> None:
        ids = self.document.selection
        add_item(
            menu,
            "Import characters or gear…",
            self._choose_files,
            "GCS sheets or lists, GCA5, a spreadsheet, stat blocks or a zip",
        )
        add_item(menu, "Import a folder…", self._choose_folder)
        add_item(menu, "Paste stat blocks…", self.importing.paste)
        add_item(menu, "Play a prepared fight as a copy…", self._play_a_copy, "The file stays as it is")
        if len(ids) == 1 and RENEW in self.document.system.commands:
            name = self.document.encounter[ids[0]].name
            add_item(menu, f"A newer sheet for {name}…", partial(self.choose_newer_sheet, ids[0]), "Wounds are kept")

    def _fill_export(self, menu: QMenu) -> None:
        document, panel, ids = self.document, self.panel, self.document.selection
        add_item(menu, "The GM’s log…", partial(exports.choose_log_export, document, panel, False), "Markdown or HTML")
        add_item(menu, "The players’ log…", partial(exports.choose_log_export, document, panel, True), "No secrets")
        add_item(menu, "The selected, to the library", partial(panel.save_combatants, ids)).setEnabled(bool(ids))
        export = partial(exports.choose_statblock_export, document, panel, ids)
        add_item(menu, "The selected, as stat blocks…", export).setEnabled(bool(ids))

    def _play_a_copy(self) -> None:
        kinds = f"Encounters (*{SUFFIX});;All files (*)"
        if name := QFileDialog.getOpenFileName(self.panel, "Choose a fight", self._folder(), kinds)[0]:
            with self.document.reporting():
                self.panel.open_requested.emit(copy_to_play(self.document.encounter, Path(name)))
