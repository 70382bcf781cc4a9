"""The main window: the workspace with its menus, its keys, and the files that are dropped on it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QAbstractSpinBox, QComboBox, QFileDialog, QLineEdit, QPlainTextEdit

from tracker.engine.scenes import next_fight
from tracker.files.encounters import is_encounter
from tracker.files.settings import Settings
from tracker.ui import NAME, mime
from tracker.ui.document import Document
from tracker.ui.log.view import LogView
from tracker.ui.map.map_files import choose_map_file
from tracker.ui.menu_bar import MenuBar
from tracker.ui.prompts.guidance import IdleActions
from tracker.ui.turn_order.panel import OrderList, OrderTable
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.start.page import StartPage

_EDITORS = (QLineEdit, QAbstractSpinBox, QComboBox, QPlainTextEdit, QAbstractItemView)


class MainWindow(Workspace):
    def __init__(self, document: Document, settings: Settings | None = None) -> None:
        super().__init__(document, settings)
        self.start_page: StartPage | None = None
        self.menus = MenuBar(self, self.show_start_page)
        import_map = partial(choose_map_file, document, self.map, self.map.view.picture_laid.emit)
        self.card.idle_actions = IdleActions(self._import_characters, self._paste_sheets, import_map, self._next_fight)
        self.setAcceptDrops(True)
        self.redraw()
        self.card.take_focus()

    def show_start_page(self, is_first: bool = False) -> None:
        from tracker.ui.start.page import StartPage

        if self.start_page is None:
            encounter = self.document.encounter
            is_begun = not is_first and (self.document.path or self.document.modified or encounter.combatants)
            title = (encounter.adventure or encounter).title if is_begun else ""
            self.start_page = StartPage(self, self.files, self.show_manual, title)
            self.start_page.left.connect(self._left_start_page)
            self.start_page.lesson_wanted.connect(self._teach)
            self.setWindowTitle(NAME)

    def _left_start_page(self) -> None:
        self.start_page = None
        self._refresh()
        if not isinstance(self.focusWidget(), QLineEdit):
            self.card.take_focus()

    def _teach(self) -> None:
        from tracker.ui.start.lesson import Lesson

        self.centre.insertWidget(0, Lesson(self.document))

    def _import_characters(self) -> None:
        self.take_files([Path(name) for name in QFileDialog.getOpenFileNames(self, "Import characters")[0]])

    def _paste_sheets(self) -> None:
        self.focus_library()
        self.library.importing.paste()

    def _next_fight(self) -> None:
        self.document.do(*next_fight(self.document.encounter))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no widget wanted answer the card or pick a maneuver, wherever the keyboard is."""
        focus = self.focusWidget()
        editing = isinstance(focus, _EDITORS) and not isinstance(focus, OrderList | OrderTable | LogView)
        if editing or not (self.card.take_key(event) or self.maneuvers.take_key(event)):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if mime.files_in(event.mimeData()):
            mime.accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        mime.accept_as_copy(event)
        self.take_files(mime.files_in(event.mimeData()))

    def take_files(self, paths: Sequence[Path]) -> None:
        """Open a fight, and import everything else into it."""
        from tracker.files import presets

        fights = [path for path in paths if is_encounter(path)]
        if fights and self.files.open(str(fights[0])) and len(fights) > 1:
            self.notices.passing(f"One fight is open at a time: this is {fights[0].name}.")
        characters = []
        for path in (path for path in paths if path not in fights):
            if path.suffix == presets.SUFFIX:
                self.show_rules()
                assert self.rules is not None
                self.rules.import_file(path)
            elif not self.map.import_file(path):
                characters.append(path)
        if characters:
            self.library.import_paths(characters)
