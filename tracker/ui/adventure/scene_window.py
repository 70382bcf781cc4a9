"""A second window, in which a scene is prepared while another is in play. The players' screen never follows it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent

from tracker.engine.adventure import adventure_of, scene_names, scene_state
from tracker.engine.answerers import by_dice_mode
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.scenes import as_argument, prepare_scene
from tracker.files.encounters import is_encounter
from tracker.ui.document import Document
from tracker.ui.fight_files import FightFiles, take_in_typing
from tracker.ui.window import MainWindow
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.adventure.actions import AdventureActions
    from tracker.ui.player.window import PlayerWindow


def _controller(main: Document, state: AnyEncounter) -> Controller:
    """The table's rules are the adventure's."""
    now = main.encounter
    return Controller(main.system, state.__replace__(switches=now.switches, dice=now.dice), answerer=by_dice_mode)


class SceneWindow(MainWindow):
    """Each finished change goes straight into the adventure, so that saving and recovery cover it."""

    def __init__(self, main: Workspace, number: int, closed: Callable[[], object]) -> None:
        self.main, self.number, self._closed = main, number, closed
        self._stored = scene_state(main.document.encounter, number)
        self._is_storing = False
        self._run: tuple[AnyEncounter, AnyEncounter] | None = None
        """The adventure before and after an unbroken run of changes made here, which is one step of its Undo."""
        super().__init__(Document(_controller(main.document, self._stored)), main.settings)
        self._sent, self._owner = self.document.encounter, main.document.controller
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.top.show_as_preparing(self.close)
        self.document.changed.connect(self._store)
        main.document.changed.connect(self._follow)

    def make_files(self) -> FightFiles:
        """New, Open and Save are the adventure's."""
        return self.main.files

    def name_in_title(self) -> str:
        return f"Preparing {self.document.encounter.title}"

    def players_window(self) -> "PlayerWindow":
        return self.main.players_window()

    def show_rules(self) -> None:
        self.main.show_rules()
        self.rules = self.main.rules

    def make_adventure(self) -> "AdventureActions":
        return self.main.adventure

    def take_files(self, paths: Sequence[Path]) -> None:
        if any(map(is_encounter, paths)):
            self.notices.passing("A saved fight becomes a scene of its own: drop it on the adventure’s page.")
        super().take_files([each for each in paths if not is_encounter(each)])

    def _store(self) -> None:
        document, main, now = self.document, self.main.document, self.document.encounter
        if now is self._sent or self._is_storing:
            return
        if (now.round, now.active) != (self._sent.round, self._sent.active) or now.adventure:
            self.foes.stop()
            document.undo()
            document.notify("This window only prepares the scene. Play it from the adventure’s page.")
        elif document.question is None:
            before, self._is_storing = main.encounter, True
            try:
                main.do(prepare_scene(self.number, as_argument(now)))
            finally:
                self._is_storing = False
            start = self._run[0] if self._run and self._run[1] is before and main.question is None else before
            if start is not before:
                main.controller.history.join_since(start)
            self._run, self._sent, self._stored = (start, main.encounter), now, scene_state(main.encounter, self.number)

    def _follow(self) -> None:
        """The scene may have been moved, changed, removed or put in play from the main window."""
        main = self.main.document
        if self._is_storing:
            return
        names = scene_names(main.encounter) if main.controller is self._owner else []
        alike = (at for at in range(len(names)) if scene_state(main.encounter, at).combatants is self._stored.combatants)
        number = names.index(self._stored.title) if self._stored.title in names else next(alike, None)
        if number is None or number == adventure_of(main.encounter).current:
            self._sent = self.document.encounter
            self._is_storing = True
            self.close()
            return
        self.number, state = number, scene_state(main.encounter, number)
        if state is not self._stored or main.encounter.switches != self.document.encounter.switches:
            controller = _controller(main, state)
            self._stored, self._sent = state, controller.encounter
            self.document.replace(controller)

    def closeEvent(self, event: QCloseEvent) -> None:
        take_in_typing(self)
        self.main.document.changed.disconnect(self._follow)
        self.foes.stop()
        if self.live:
            self.live.turn(False)
        for other in filter(None, (self.forecast, self.gm_screen)):
            other.close()
        self._closed()
        event.accept()
