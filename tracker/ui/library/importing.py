"""An import from start to finish: progress, the report, and what may then go into the fight."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.names import folded, listing
from tracker.engine.roster import change_role
from tracker.engine.sheets import original_of
from tracker.files.importers.imported import Imported
from tracker.files.library import Entry
from tracker.files.library_import import LibraryImport
from tracker.ui.controls import Labelled, column, fit_screen
from tracker.ui.library.browser import LibraryBrowser
from tracker.ui.library.changes import Changes, ChangesWindow
from tracker.ui.library.gear import give
from tracker.ui.library.import_job import ImportJob
from tracker.ui.library.task import WAIT, in_slice

if TYPE_CHECKING:
    from tracker.ui.library.pasting import PasteWindow

RENEW = "renew_sheet"
"""A rule system that can take a newer sheet has a command of this name, with `who`, `sheet` and `portrait`."""
DROP_EDIT = "drop_edit"
"""It also has this one, with `who` and `edit`."""


@dataclass
class _Outcome:
    """An import, and what the GM has done with it since."""

    intake: LibraryImport
    renewed: dict[Id, Changes] = field(default_factory=dict)
    joined: bool = False
    scene: object = None
    """The key of the one that they joined."""
    added: dict[Path | None, list[Id]] = field(default_factory=dict)
    """The combatants that have taken their sheet from each entry's file."""


class ReportWindow(QDialog):
    def __init__(self, intake: LibraryImport, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit()
        self.text.setPlainText("\n".join(intake.report()))
        self.text.setReadOnly(True)
        self.setLayout(column(self.text, margins=(10, 10, 10, 10)))
        fit_screen(self, 680, 440)


class Importing:
    def __init__(self, panel: LibraryBrowser) -> None:
        self.panel, self.document, self.notice_bar = panel, panel.document, panel.notice_bar
        self.job: ImportJob | None = None
        self.paste_window: PasteWindow | None = None
        self._waiting: list[Callable[[], None]] = []
        self._scene_told_of = False
        self.document.replaced.connect(self._withdraw_notice)

    def _withdraw_notice(self) -> None:
        """Its offers were for those who joined the scene that has been left."""
        if self._scene_told_of and not self.job:
            self.notice_bar.hide()

    def start(self, paths: Sequence[Path], onto: Id | Entry | None = None, any_name: bool = False) -> None:
        """With `onto`, a body plan or a sheet of that name also goes straight to that combatant or entry."""
        if not paths:
            return
        if self.job:
            self._waiting.append(partial(self.start, paths, onto, any_name))
            return
        QTimer.singleShot(0, self.panel, self.panel.unfold)  # Its code may only just have been loaded.
        self.panel.is_importing = True
        self.job = job = ImportJob(paths, LibraryImport(self.panel.library), self.panel)
        job.progressed.connect(self.notice_bar.progress)
        job.finished.connect(partial(self._finished, job, self.document.scene_key, onto, any_name))
        self.notice_bar.tell("Importing…", ("Cancel", job.cancel), closable=False)

    def _finished(self, job: ImportJob, scene: object, onto: Id | Entry | None, any_name: bool) -> None:
        self.job, self.panel.is_importing, intake = None, False, job.intake
        job.deleteLater()
        outcome = _Outcome(intake)
        if isinstance(onto, Entry):
            if intake.take_as_newer(onto):
                self._run(outcome, intake.merging_namesakes())
            elif intake.characters:
                self.document.notify(f"No sheet there is named {onto.record.name}, so that entry is as it was.")
        elif onto is not None and scene == self.document.scene_key and onto in self.document.encounter.order:
            self._apply(outcome, onto, any_name)
        self._announce(outcome)
        if intake.cancelled:
            self._waiting.clear()
        elif self._waiting:
            self._waiting.pop(0)()

    def _apply(self, outcome: _Outcome, onto: Id, any_name: bool) -> None:
        intake = outcome.intake
        if any_name and len(intake.characters) == 1:
            self._renew(outcome, [(onto, intake.characters[0][0])])
        elif fitting := [pair for pair in self._namesakes(intake) if pair[0] == onto]:
            self._renew(outcome, fitting[:1])
        elif intake.bodies:
            give(self.document, (onto,), [entry.content for entry in intake.bodies])
        elif intake.characters:
            self.document.notify(
                f"No single sheet there is named {self.document.encounter[onto].name}: see the library."
            )

    def _namesakes(self, intake: LibraryImport) -> list[tuple[Id, Entry]]:
        """Each combatant for whom there is just one sheet: of their own name, or else of their group's."""
        names = Counter(entry.key for entry, _ in intake.characters)
        sheets = {entry.key: entry for entry, _ in intake.characters if names[entry.key] == 1}
        return [
            (each.id, entry)
            for each in self.document.encounter.listed()
            if (entry := sheets.get(folded(each.name)) or sheets.get(folded(each.group)))
        ]

    def _renew(self, outcome: _Outcome, pairs: Sequence[tuple[Id, Entry]]) -> None:
        document = self.document
        for who, entry in pairs:
            before = document.encounter[who]
            shown = document.encounter.images.get(before.portrait)
            is_the_gms = shown and not outcome.intake.knows_portrait(entry.record.name, shown)
            portrait = b"" if is_the_gms else entry.record.portrait
            arguments = {"who": who, "sheet": entry.original, "portrait": portrait, "source": entry.record.source_key}
            if document.do(Command(RENEW, arguments)):
                merged = document.system.merge(original_of(before), before.sheet, entry.original, before.original_known)
                outcome.scene = document.scene_key
                outcome.added.setdefault(entry.path, []).append(who)
                drop = partial(self._drop_edit, document.scene_key, who)
                outcome.renewed[who] = Changes(f"{before.name}, in the fight", merged.differences, drop)

    def _drop_edit(self, scene: object, who: Id, part: str) -> bool:
        if scene != self.document.scene_key or who not in self.document.encounter.order:
            self.document.notify("That combatant is no longer in the open fight.")
            return False
        return self.document.do(Command(DROP_EDIT, {"who": who, "edit": part}))

    def _changes(self, outcome: _Outcome) -> list[Changes]:
        return [
            *(each for each in outcome.renewed.values() if each.differences),
            *(
                Changes(f"{entry.record.name}, in the library", differences, partial(self.panel.drop_edit, entry))
                for entry, differences in outcome.intake.updates
            ),
        ]

    def _announce(self, outcome: _Outcome) -> None:
        intake = outcome.intake
        self.panel.point_out([entry for entry, _ in intake.characters])
        choices = [*self._choices(outcome)] if intake.library is self.panel.library else []
        choices.append(("Report", lambda: ReportWindow(intake, self.panel).show()))
        text = intake.failures[0] if intake.is_one_failure else intake.summary()
        clashing = [who for who, each in outcome.renewed.items() if any(d.kind == "clash" for d in each.differences)]
        text += " In the fight, your edits stand where the file clashes with them." * bool(clashing)
        self._scene_told_of = outcome.scene is not None
        self.notice_bar.tell(text, *choices)

    def _choices(self, outcome: _Outcome) -> Iterator[Labelled]:
        intake, encounter = outcome.intake, self.document.encounter
        known = self._namesakes(intake) if RENEW in self.document.system.commands and not outcome.joined else []
        if stale := [pair for pair in known if pair[0] not in outcome.renewed]:
            names = listing([encounter[who].name for who, _ in stale], most=2)
            yield f"Update {names}", partial(self._update, outcome)
        updated = {entry for who, entry in known if who in outcome.renewed}
        newcomers = [] if outcome.joined else [pair for pair in intake.characters if pair[0] not in updated]
        npcs = [entry for entry, _ in newcomers or intake.characters if not entry.record.player]
        if newcomers:
            yield "Add to the fight", partial(self._run, outcome, self._joining(outcome, newcomers))
        if npcs:
            steps = chain(self._making_players(outcome, npcs), self._joining(outcome, newcomers) if newcomers else ())
            several = "Add as PCs" if newcomers else "All are PCs"
            one = "Add as a PC" if newcomers else f"{npcs[0].record.name} is a PC"
            yield one if len(newcomers or npcs) == 1 else several, partial(self._run, outcome, steps)
        if changes := self._changes(outcome):
            yield "Changes", lambda: ChangesWindow(changes, self.panel).show()
        if intake.namesakes:
            yield "Merge with the older", partial(self._run, outcome, intake.merging_namesakes())
        if intake.can_put_back:
            yield "Put back", partial(self._put_back, intake)

    def _run(self, outcome: _Outcome, steps: Iterable[object]) -> None:
        self.panel.run(steps, partial(self._announce, outcome), even_if_stopped=True)

    def _update(self, outcome: _Outcome) -> None:
        """The fight and the library may both have changed since the notice went up."""

        def steps() -> Iterator[None]:
            for who, entry in self._namesakes(outcome.intake):
                if scene == self.document.scene_key and who not in outcome.renewed:
                    self._renew(outcome, [(who, self.panel.library.latest(entry))])
                    yield

        scene = self.document.scene_key
        self._run(outcome, steps())

    def _joining(self, outcome: _Outcome, characters: Sequence[tuple[Entry, int]]) -> Iterator[object]:
        """A few at a time, with the window drawn once for each few. It stops at a refusal, or with the fight.

        They are one step to undo, unless the GM does something else in between.
        """
        library, controller, waiting = self.panel.library, self.document.controller, deque(characters)
        outcome.joined, outcome.scene = True, self.document.scene_key

        def add_some() -> None:
            for _ in in_slice(waiting):
                entry, count = waiting.popleft()
                first = len(controller.encounter.combatants)
                controller.do(library.adding(library.latest(entry), count))
                outcome.added.setdefault(entry.path, []).extend(range(first, len(controller.encounter.combatants)))

        start, goes_on = controller.encounter, True
        while goes_on and waiting and outcome.scene == self.document.scene_key:
            goes_on, reached = self.document.attempt(add_some), controller.encounter
            controller.history.join_since(start)
            yield WAIT if waiting else None
            start = start if controller.encounter is reached else controller.encounter
        if not self.document.selection:
            self.document.select(*self.document.encounter.order[:1])

    def _making_players(self, outcome: _Outcome, entries: Sequence[Entry]) -> Iterator[None]:
        """In the library, and in the fight too if they have just joined it or been updated."""
        yield from outcome.intake.making_players(set(entries))
        listed = set(self.document.encounter.order) if outcome.scene == self.document.scene_key else set()
        joined = [who for entry in entries for who in outcome.added.get(entry.path, ()) if who in listed]
        if joined:
            self.document.do(change_role(tuple(joined), "pc"))

    def _put_back(self, intake: LibraryImport) -> None:
        self.panel.run(
            intake.putting_back(), partial(self.notice_bar.tell, "The library has its earlier entries back.")
        )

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

    def _pasted(self, imported: Imported, into_fight: bool, stored: Callable[[], None]) -> None:
        intake = LibraryImport(self.panel.library, replaces=False)
        outcome = _Outcome(intake)

        def steps() -> Iterator[object]:
            yield from intake.taking("pasted text", imported)
            if not intake.failures:
                stored()
            if into_fight:
                yield from self._joining(outcome, intake.characters)

        self.panel.unfold()
        self._run(outcome, steps())
