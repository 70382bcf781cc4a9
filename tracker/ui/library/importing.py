"""An import from start to finish: progress, the report, and what may then go into the fight."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.names import folded, listing
from tracker.files.importers.imported import Imported
from tracker.files.library import Entry
from tracker.files.library_import import Intake
from tracker.ui.controls import column, fit_screen
from tracker.ui.library.import_job import ImportJob
from tracker.ui.library.outfit import give, outfit_of
from tracker.ui.library.strip import Choice

if TYPE_CHECKING:
    from tracker.ui.library.panel import LibraryPanel
    from tracker.ui.library.pasting import PasteWindow

RENEW = "renew_sheet"
"""A rule system that can take a newer sheet has a command of this name, with `who`, `sheet` and `portrait`."""


class ReportWindow(QDialog):
    def __init__(self, intake: Intake, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit()
        self.text.setPlainText("\n".join(intake.report()))
        self.text.setReadOnly(True)
        self.setLayout(column(self.text, margins=(10, 10, 10, 10)))
        fit_screen(self, 680, 440)


class Importing:
    def __init__(self, panel: "LibraryPanel") -> None:
        self.panel, self.document, self.strip = panel, panel.document, panel.strip
        self.job: ImportJob | None = None
        self.paste_window: PasteWindow | None = None
        self._waiting: list[Callable[[], None]] = []

    def start(self, paths: Sequence[Path], onto: Id | None = None, any_name: bool = False) -> None:
        """With `onto`, a body plan or a sheet of that combatant's name also goes straight to them."""
        if self.job:
            self._waiting.append(partial(self.start, paths, onto, any_name))
            return
        self.panel.unfold()
        self.job = job = ImportJob(paths, Intake(self.panel.library), self.panel)
        job.progressed.connect(self.strip.progress)
        job.finished.connect(partial(self._finished, job, self.document.controller, onto, any_name))
        self.strip.tell("Importing…", ("Cancel", job.cancel), closable=False)

    def _finished(self, job: ImportJob, controller: object, onto: Id | None, any_name: bool) -> None:
        self.job, intake = None, job.intake
        job.deleteLater()
        if onto is not None and controller is self.document.controller and onto in self.document.encounter.order:
            self._apply(intake, onto, any_name)
        self._announce(intake)
        if intake.cancelled:
            self._waiting.clear()
        elif self._waiting:
            self._waiting.pop(0)()

    def _apply(self, intake: Intake, onto: Id, any_name: bool) -> None:
        if any_name and len(intake.characters) == 1:
            self._renew([(onto, intake.characters[0][0])])
        elif fitting := [pair for pair in self._namesakes(intake) if pair[0] == onto]:
            self._renew(fitting[:1])
        elif intake.bodies:
            give(self.document, (onto,), outfit_of(intake.bodies))
        elif intake.characters:
            self.document.notify(f"No sheet there is named {self.document.encounter[onto].name}: see the library.")

    def _namesakes(self, intake: Intake) -> list[tuple[Id, Entry]]:
        return [
            (each.id, entry)
            for entry, _ in intake.characters
            for each in self.document.encounter.listed()
            if folded(entry.record.name) in (folded(each.name), folded(each.group))
        ]

    def _renew(self, pairs: Sequence[tuple[Id, Entry]]) -> None:
        for who, entry in pairs:
            self.document.do(Command(RENEW, {"who": who, "sheet": entry.content, "portrait": entry.record.portrait}))

    def _announce(self, intake: Intake, joined: bool = False, updated: bool = False) -> None:
        self.panel.point_out([entry for entry, _ in intake.characters])
        choices: list[Choice] = []
        if intake.characters and intake.library is self.panel.library and not joined:
            known = self._namesakes(intake) if RENEW in self.document.system.commands else []
            if known and not updated:
                names = listing([self.document.encounter[who].name for who, _ in known], most=2)
                choices.append((f"Update {names}", partial(self._update, intake)))
            if not updated or len({entry for _, entry in known}) < len(intake.characters):
                choices.append(("Add to the fight", partial(self._join, intake, updated)))
                if not all(entry.record.player for entry, _ in intake.characters):
                    choices.append(("Add as PCs", partial(self._join, intake, updated, as_players=True)))
        choices.append(("Report", lambda: ReportWindow(intake, self.panel).show()))
        self.strip.tell(intake.failures[0] if intake.is_one_failure else intake.summary(), *choices)

    def _update(self, intake: Intake) -> None:
        self._renew(self._namesakes(intake))
        self._announce(intake, updated=True)

    def _join(self, intake: Intake, only_newcomers: bool = False, as_players: bool = False) -> None:
        known = {entry for _, entry in self._namesakes(intake)} if only_newcomers else set()
        for entry, count in intake.characters:
            if entry not in known:
                self.panel.add([self.panel.library.earlier(entry.record) or entry], count, as_players)
        self._announce(intake, joined=True)

    def paste(self, text: str = "") -> None:
        from tracker.ui.library.pasting import PasteWindow

        if self.paste_window is None:
            self.paste_window = PasteWindow(self.panel, self._pasted)
        self.paste_window.system = self.document.system.key
        if text:
            self.paste_window.source.appendPlainText(text)
        self.paste_window.show()
        self.paste_window.raise_()
        self.paste_window.activateWindow()

    def _pasted(self, imported: Imported, into_fight: bool) -> bool:
        intake = Intake(self.panel.library, replaces=False)
        intake.take("pasted text", imported)
        self.panel.unfold()
        if into_fight:
            self._join(intake)
        else:
            self._announce(intake)
        return not intake.failures
