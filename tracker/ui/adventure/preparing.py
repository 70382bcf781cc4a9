"""A scene that is being prepared, in a document of its own, while another is in play."""

from PySide6.QtCore import QObject, Signal

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.adventure import adventure_of, scene_names, scene_state
from tracker.engine.answerers import by_dice_mode
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.party import foes_in
from tracker.engine.placement import free_places_near, place_token
from tracker.engine.scenes import as_argument, prepare_scene
from tracker.ui.document import Document


class Preparation(QObject):
    """Each finished change goes straight into the adventure, so that saving and recovery cover it."""

    lost = Signal()
    """The scene has been removed or put in play, or another file is open."""

    def __init__(self, main: Document, number: int) -> None:
        super().__init__()
        self.main, self.number, self._owner = main, number, main.controller
        self._stored = scene_state(main.encounter, number)
        self._is_busy = False
        self._run: tuple[AnyEncounter, AnyEncounter] | None = None
        """The adventure before and after an unbroken run of changes made here, which is one step of its Undo."""
        self.document = Document(self._controller())
        self._sent = self.document.encounter
        main.changed.connect(self._follow)

    def _controller(self) -> Controller:
        """The table's rules are the adventure's."""
        now = self.main.encounter
        state = self._stored.__replace__(switches=now.switches, dice=now.dice)
        return Controller(self.main.system, state, answerer=by_dice_mode)

    def store(self) -> None:
        document, main, now = self.document, self.main, self.document.encounter
        if now is self._sent or self._is_busy:
            return
        if (now.round, now.active) != (self._sent.round, self._sent.active) or now.adventure:
            document.undo()
            document.notify("This window only prepares the scene. Play it from the adventure’s page.")
        elif document.question is None:
            before, self._is_busy = main.encounter, True
            try:
                now = self._with_newcomers_placed()
                main.do(prepare_scene(self.number, as_argument(now)))
            finally:
                self._is_busy = False
            start = self._run[0] if self._run and self._run[1] is before and main.question is None else before
            if start is not before:
                main.controller.history.join_since(start)
            self._run, self._sent, self._stored = (start, main.encounter), now, scene_state(main.encounter, self.number)

    def _with_newcomers_placed(self) -> AnyEncounter:
        """Beside the last foe, or in the middle of the map. One with no token would be in reach of everybody."""
        document, now, sent = self.document, self.document.encounter, self._sent
        known = sent.order if sent.board else ()
        new = [each.id for each in now.present() if each.id not in known and not each.place and each.carrier is None]
        if now.board and new and not document.controller.can_redo:
            places = [each.place for each in foes_in(now) if each.place]
            near = places[-1] if places else Place(Hex.at(now.board.columns // 2, now.board.rows // 2), 0)
            spots = zip(new, free_places_near(now, near), strict=False)
            document.do(*(place_token(who, spot.hex) for who, spot in spots))
            document.controller.history.join_since(sent)
        return document.encounter

    def _follow(self) -> None:
        """The scene may have been moved, renamed or changed from the main window."""
        now = self.main.encounter
        if self._is_busy:
            return
        names = scene_names(now) if self.main.controller is self._owner else []
        alike = (at for at in range(len(names)) if scene_state(now, at).scene is self._stored.scene)
        number = names.index(self._stored.title) if self._stored.title in names else next(alike, None)
        if number is None or number == adventure_of(now).current:
            self.stop()
            self.lost.emit()
        elif (state := scene_state(now, number)) is not self._stored or now.switches != self._sent.switches:
            self.number, self._stored = number, state
            controller = self._controller()
            self._sent = controller.encounter
            self.document.replace(controller)
        else:
            self.number = number

    def stop(self) -> None:
        self._is_busy = True
