"""Editing an entry of the library: a fight of one, with its own Undo, whose every change is written to the entry."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject

from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.history import History
from tracker.engine.roster import FOES, PLAYERS_SIDE
from tracker.files.library import Entry, Library
from tracker.ui.document import Document
from tracker.ui.library.following import give_own_rules


class LibraryEntry(QObject):
    def __init__(self, library: Library, entry: Entry, written: Callable[[], object]) -> None:
        super().__init__()
        self.library, self.entry, self.written = library, entry, written
        controller = Controller(library.system, library.system.new_encounter())
        controller.do(library.adding(entry))
        controller.history = History()
        self.document = document = Document(controller, parent=self)
        self._stored, self._has_version = self._as_edited(), False
        self._refusal: BadInput | None = None
        document.follow_up = lambda before: give_own_rules(document, before)
        document.changed.connect(self._store)

    def _as_edited(self) -> tuple[dict[str, object], object]:
        encounter = self.document.encounter
        fighter = encounter[0]
        side = "" if fighter.side == (PLAYERS_SIDE if fighter.player else FOES) else fighter.side
        portrait = encounter.images.get(fighter.portrait, b"")
        return {
            "name": fighter.name,
            "player": fighter.player,
            "side": side,
            "portrait": portrait,
            "figure": fighter.figure,
        }, fighter.sheet

    def _store(self) -> None:
        """Only what the entry was before the editor opened is kept as an earlier version."""
        self._refusal = None
        fields, sheet = edited = self._as_edited()
        if edited != self._stored:
            changes = {key: value for key, value in fields.items() if value != self._stored[0][key]}
            try:
                with self.library.files.versioning(not self._has_version):
                    self.entry = self.library.change(self.entry, replace(self.entry.record, **changes), sheet)
            except BadInput as error:
                self._refusal = error
                self.document.notify(str(error))
                return
            self._stored, self._has_version = edited, True
            self.written()

    def confirm(self) -> None:
        """A change that the library refused is taken back, so that the form shows what is kept."""
        if refusal := self._refusal:
            self.document.undo()
            raise refusal
