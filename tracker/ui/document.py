"""The open fight as the widgets see it: one controller, the selection, and signals for what changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.questions import Answer, Question
from tracker.engine.system import RuleSystem
from tracker.engine.views import Row
from tracker.ui.change import Change, State


def _visit(encounter: AnyEncounter) -> int:
    return encounter.adventure.visits if encounter.adventure else 0


class Document(QObject):
    """Every input goes through here. Bad input becomes a notice, and the method that got it returns False."""

    changed = Signal(Change)
    """After each input, even one that changed nothing, and after `replaced`."""
    replaced = Signal()
    """Another encounter or scene is open, perhaps of another rule system."""
    selection_changed = Signal()
    notice = Signal(str)
    saved = Signal()
    edit_wanted = Signal(int, str)
    """The editor is to open on a combatant: on one entry or list of the sheet, or with no key on all of it."""
    new_wanted = Signal()
    """The GM is to pick what kind of combatant to make."""

    def __init__(self, controller: Controller, path: Path | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self.selection: tuple[Id, ...] = ()
        self.pointing_at = ""
        """The key of the card's field that the map fills in, where the GM has said which of several."""
        self._saved: tuple[AnyEncounter, object] | None = None
        self._published = State.of(controller)
        self._rows: dict[Id, Row] = {}
        self.follow_up: Callable[[AnyEncounter], None] = lambda before: None
        """May give the controller more commands, as part of the input that it follows."""
        self._adopt(controller, path, modified=False)

    @property
    def system(self) -> RuleSystem:
        return self.controller.system

    @property
    def fight(self) -> AnyFight:
        return self.controller.fight

    @property
    def encounter(self) -> AnyEncounter:
        return self.controller.encounter

    @property
    def question(self) -> Question | None:
        return self.controller.question

    @property
    def scene_key(self) -> object:
        """It changes with `replaced`. An id that was noted under another key may now be someone else's."""
        return self.controller, _visit(self.encounter)

    @property
    def modified(self) -> bool:
        """False again once Undo has brought back what was saved."""
        if self._saved is None:
            return True
        encounter, progress = self._saved
        return encounter is not self.encounter or progress != self._progress()

    def row(self, who: Id) -> Row:
        """The rule system's summary of a combatant, kept until a change names them."""
        if self._published.encounter is not self.controller.fight.encounter:  # In the middle of an input.
            return self.system.row(self.fight, who)
        if who not in self._rows:
            self._rows[who] = self.system.row(self.fight, who)
        return self._rows[who]

    def replace(self, controller: Controller, path: Path | None = None, modified: bool = False) -> None:
        self._adopt(controller, path, modified)
        self._announce()

    def _announce(self) -> None:
        self.replaced.emit()
        self.changed.emit(Change.everything(self.encounter))
        self.selection_changed.emit()

    def mark_saved(self, path: Path) -> None:
        self.path, self._saved = path, (self.encounter, self._progress())
        self.saved.emit()

    def select(self, *ids: Id) -> None:
        if ids != self.selection:
            self.selection = ids
            self.selection_changed.emit()

    def notify(self, text: str) -> None:
        self.notice.emit(text)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Bad input ends the block, and becomes a notice."""
        try:
            yield
        except BadInput as error:
            self.notify(str(error))

    def do(self, *commands: Command) -> bool:
        """Several are one step to undo, and a refusal stops the rest."""

        def do_each() -> None:
            for command in commands:
                self.controller.do(command)

        return self.attempt(do_each)

    def do_or_raise(self, *commands: Command) -> None:
        """For a caller that shows the refusal itself, beside what was typed."""
        problems: list[BadInput] = []

        def do_each() -> None:
            try:
                for command in commands:
                    self.controller.do(command)
            except BadInput as error:
                problems.append(error)

        self.attempt(do_each)
        if problems:
            raise problems[0]

    def answer(self, answer: Answer) -> bool:
        return self.attempt(lambda: self.controller.answer(answer))

    def run_line(self, text: str) -> bool:
        from tracker.engine.lines import run_line

        return self.attempt(lambda: run_line(self.controller, text))

    def undo(self) -> bool:
        return self.attempt(self.controller.undo)

    def redo(self) -> bool:
        return self.attempt(self.controller.redo)

    def back(self) -> bool:
        return self.attempt(self.controller.back)

    def cancel(self) -> bool:
        return self.attempt(self.controller.cancel)

    def attempt(self, step: Callable[[], object]) -> bool:
        """Run one input against the controller, and tell the widgets."""
        problem = None
        try:
            with self.controller.history.as_one():
                step()
                if not self.controller.can_redo and _visit(self._published.encounter) == _visit(self.encounter):
                    self.follow_up(self._published.encounter)
        except BadInput as error:
            problem = str(error)
        finally:
            self._publish()
        if problem is not None:
            self.notify(problem)
        return problem is None

    def _publish(self) -> None:
        earlier, self._published = self._published, State.of(self.controller)
        if _visit(earlier.encounter) != _visit(self.encounter):
            self.selection, self._rows = self._active_alone() or self.encounter.order[:1], {}
            self._announce()
            return
        change = Change.between(self.system, earlier, self._published)
        for who in change.combatants:
            self._rows.pop(who, None)
        encounter, before = self.encounter, self.selection
        if encounter.active not in (earlier.encounter.active, None):
            self.selection = self._active_alone()
        elif change.order:
            listed = set(encounter.order)
            self.selection = tuple(who for who in before if who in listed)
        self.changed.emit(change)
        if self.selection != before:
            self.selection_changed.emit()

    def _adopt(self, controller: Controller, path: Path | None, modified: bool) -> None:
        self.controller, controller.guards_turn = controller, True
        self.path = path
        self.selection = self._active_alone() or self.encounter.order[:1]
        self._saved = None if modified else (self.encounter, self._progress())
        self._published, self._rows = State.of(controller), {}

    def _active_alone(self) -> tuple[Id, ...]:
        return () if self.encounter.active is None else (self.encounter.active,)

    def _progress(self) -> object:
        action, log = self.controller.action, self.controller.log
        return len(log), log[-1:], action and action.tape
