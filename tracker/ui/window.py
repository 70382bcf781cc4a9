"""The main window: the workspace with its menus, its keys, and the files that are dropped on it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tracker.files.encounters import is_encounter
from tracker.files.settings import Settings
from tracker.ui import NAME, mime
from tracker.ui.document import Document
from tracker.ui.fight_files import FightFiles, take_in_typing
from tracker.ui.log.view import LogView
from tracker.ui.menu_bar import MenuBar
from tracker.ui.prompts.guidance import IdleActions
from tracker.ui.turn_order.panel import OrderList, OrderTable
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.adventure.actions import AdventureActions
    from tracker.ui.adventure.page import AdventurePage
    from tracker.ui.adventure.preparing import Preparation
    from tracker.ui.player.remote import Remote
    from tracker.ui.start.page import StartPage

_EDITORS = ("QLineEdit", "QAbstractSpinBox", "QComboBox", "QPlainTextEdit", "QAbstractItemView")
"""By name, since PySide takes a while to set up each class that is imported."""


class MainWindow(Workspace):
    def __init__(self, document: Document, settings: Settings | None = None, files: FightFiles | None = None) -> None:
        super().__init__(document, settings, files)
        self.scene_window: SceneWindow | None = None
        self._turn = document.encounter.round, document.encounter.active
        self.top.adventure_wanted.connect(lambda: self.adventure.show())
        self.top.scene_menu_wanted.connect(lambda menu: self.adventure.fill_menu(menu))
        document.changed.connect(self._keep_turns_in_sight)
        if files is None:
            self.files.opened.connect(self._open_on_its_page)
        self.start_page: StartPage | None = None
        self.menus = MenuBar(self, self.show_start_page, self.toggle_adventure_page, self.print_scene)
        self.card.idle_actions = IdleActions(
            self._import_characters, self._paste_sheets, self.map.choose_file, self._next_fight
        )
        self.setAcceptDrops(True)
        self.redraw()
        self.card.take_focus()

    @cached_property
    def adventure(self) -> "AdventureActions":
        from tracker.ui.adventure.actions import AdventureActions

        actions = AdventureActions(self.files)
        actions.page_wanted.connect(self._show_adventure_page)
        actions.map_wanted.connect(self.pages.leave)
        actions.library_wanted.connect(self.focus_library)
        actions.preparation_wanted.connect(self._prepare_scene)
        return actions

    @cached_property
    def adventure_page(self) -> "AdventurePage":
        from tracker.ui.adventure.page import AdventurePage

        return AdventurePage(self.adventure)

    def print_scene(self) -> None:
        """The one that is picked on the adventure's page, or else the one in play."""
        adventure = self.document.encounter.adventure
        if adventure and self.pages.current:
            self.adventure.print_scene(self.adventure_page.scene.number)
        else:
            self.adventure.print_scene(adventure.current if adventure else 0)

    def _show_adventure_page(self) -> None:
        self.foes.stop()
        self.pages.show(self.adventure_page)

    def toggle_adventure_page(self) -> None:
        (self.pages.leave if self.pages.current else self.adventure.show)()

    def _open_on_its_page(self) -> None:
        encounter = self.document.encounter
        is_between_fights = encounter.adventure and not encounter.round and self.document.question is None
        (self._show_adventure_page if is_between_fights else self.pages.leave)()

    def _keep_turns_in_sight(self) -> None:
        encounter = self.document.encounter
        before, self._turn = self._turn, (encounter.round, encounter.active)
        if not encounter.adventure or (encounter.round and self._turn != before):
            self.pages.leave()

    def _prepare_scene(self, number: int) -> None:
        from tracker.ui.adventure.preparing import Preparation

        if self.scene_window and self.scene_window.preparation.number != number:
            self.scene_window.close()
        if self.scene_window is None:
            self.files.second_window = self.scene_window = SceneWindow(self, Preparation(self.document, number))
            self.scene_window.show_whole()
        self._bring_up(self.scene_window)

    def close_others(self) -> None:
        super().close_others()
        if self.scene_window:
            self.scene_window.close()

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
        from PySide6.QtWidgets import QFileDialog

        self.take_files([Path(name) for name in QFileDialog.getOpenFileNames(self, "Import characters")[0]])

    def _paste_sheets(self) -> None:
        self.focus_library()
        self.library.importing.paste()

    def _next_fight(self) -> None:
        from tracker.engine.scenes import next_fight

        if self.document.encounter.adventure:
            self.adventure.show()
        else:
            self.document.do(*next_fight(self.document.encounter))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no widget wanted answer the card or pick a maneuver, wherever the keyboard is."""
        focus = self.focusWidget()
        editing = (
            focus and any(map(focus.inherits, _EDITORS)) and not isinstance(focus, OrderList | OrderTable | LogView)
        )
        if (
            editing
            or (self.pages.current and self.document.question is None)
            or not (self.card.take_key(event) or self.maneuvers.take_key(event))
        ):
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
            self.pages.leave()
            self.library.import_paths(characters)


class SceneWindow(MainWindow):
    """For preparing a scene while another is in play. Files, rules and the players' screen are the main window's."""

    def __init__(self, main: MainWindow, preparation: "Preparation") -> None:
        self.main, self.preparation = main, preparation
        super().__init__(preparation.document, main.settings, main.files)
        preparation.setParent(self)
        preparation.lost.connect(self.close)
        self.document.changed.connect(preparation.store)
        self.top.show_as_preparing(self.close)
        self.card.idle_actions = self.card.idle_actions and self.card.idle_actions._replace(is_preparing=True)
        self.card.refresh()

    def title(self) -> str:
        return f"Preparing {self.document.encounter.title}"

    def print_scene(self) -> None:
        self.main.adventure.print_scene(self.preparation.number)

    def toggle_adventure_page(self) -> None:
        self.close()
        self.main.adventure.show()

    def show_start_page(self, is_first: bool = False) -> None:
        self.close()
        self.main.show_start_page()

    @cached_property
    def remote(self) -> "Remote":
        return self.main.remote

    def show_rules(self) -> None:
        self.main.show_rules()
        self.rules = self.main.rules

    def take_files(self, paths: Sequence[Path]) -> None:
        super().take_files([each for each in paths if not is_encounter(each)])
        if any(map(is_encounter, paths)):
            self.notices.passing("A saved fight becomes a scene of its own: drop it on the adventure’s page.")

    def closeEvent(self, event: QCloseEvent) -> None:
        take_in_typing(self)
        self.preparation.stop()
        self.foes.stop()
        self.close_others()
        self.files.second_window = self.main.scene_window = None
        self.deleteLater()
