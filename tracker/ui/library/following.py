"""Passes edits that are meant for good from the open fight to the library, and the GM's own rules to the fight."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.engine.encounter import AnyEncounter
from tracker.engine.names import listing
from tracker.ui.document import Document


def give_own_rules(document: Document, before: AnyEncounter) -> None:
    """The GM's catalogue is the window's alone, so that a script plays the same on any machine."""
    now = document.encounter
    if [id(each.sheet) for each in before.combatants] != [id(each.sheet) for each in now.combatants]:
        from tracker.files.importers.system_files import files_for

        with document.reporting():
            for command in files_for(document.system.key).own_rules_for(before, now):
                document.controller.do(command)


class LibraryFollower(QObject):
    wrote = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.document, self._followed = document, document.encounter
        document.replaced.connect(self._start_anew)
        document.changed.connect(self._follow)
        document.follow_up = partial(give_own_rules, document)

    def _start_anew(self) -> None:
        self._followed = self.document.encounter

    def _follow(self) -> None:
        before, self._followed = self._followed, self.document.encounter
        for old, new in zip(before.combatants, self._followed.combatants, strict=False):
            if old.sheet is not new.sheet:
                from tracker.files.library import Library

                with self.document.reporting():
                    if changed := Library(self.document.system).follow(old, new):
                        names = listing([each.record.name for each in changed], most=3)
                        self.document.notify(f"The library has that too, for {names}.")
                        self.wrote.emit()
