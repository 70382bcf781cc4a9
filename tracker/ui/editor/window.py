"""The editor of one combatant's sheet. It can stay open in play."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.commands import Command
from tracker.engine.editing.cells import Request, Result, Reveal, Section
from tracker.engine.editing.completion import NameList
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.questions import Option
from tracker.engine.roster import rename
from tracker.engine.sheets import revise_sheet
from tracker.files.importers.system_files import files_for
from tracker.files.library import Library
from tracker.ui import NAME
from tracker.ui.change import Change
from tracker.ui.controls import Button, ElidedLabel, column, fit_screen, row, set_role
from tracker.ui.document import Document
from tracker.ui.editor.cell_widgets import CellWidget
from tracker.ui.editor.figure_button import FigureButton
from tracker.ui.editor.form_window import FormWindow
from tracker.ui.editor.names import names_for
from tracker.ui.editor.stat_block import StatBlock
from tracker.ui.picker import Picker
from tracker.ui.plain_text import tooltip
from tracker.ui.system_widgets import widgets_for
from tracker.ui.theme import scaled


class SheetWindow(FormWindow):
    """What the whole editor shares with the one for a single entry. It closes if its combatant goes."""

    usual_status = "Changes apply at once, and can be undone"

    def __init__(self, document: Document, who: Id, library: Library, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.document, self.who, self.library = document, who, library
        self.editor = document.system.editor()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._names = cache(partial(names_for, library=library))
        self._sheet: Any = None
        self.confirm: Callable[[], None] = lambda: None
        """Raises BadInput if a change has not reached where it is kept."""
        self._is_gone = self._is_taking = False
        self.status, self.done = ElidedLabel("muted"), Button("Done", self.close, "primary")
        self.status.setText(self.usual_status)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._stale = QTimer(self, singleShot=True, interval=100)
        self._stale.timeout.connect(self.refresh_soon)
        document.changed.connect(self._follow)
        document.replaced.connect(self._abandon)
        document.notice.connect(self._noticed)

    def names(self, kind: str) -> NameList:
        return self._names(kind)

    def forget_names(self) -> None:
        """The library or the GM's own rules have changed."""
        self._names.cache_clear()
        self.refresh()

    def own_kinds(self) -> tuple[str, ...]:
        return ("trait", "spell", "item") if widgets_for(self.document).own_rules else ()

    def describe(self) -> Iterable[Section]:
        return self.editor.form(self.document.fight, self.who, self.shown, self.names)

    def refreshing(self) -> Iterator[object]:
        self._stale.stop()
        if not self._is_gone:
            fighter = self.document.encounter[self.who]
            self._sheet = fighter.sheet
            self.setWindowTitle(f"{fighter.name} – {NAME}")
            yield from super().refreshing()

    def _follow(self, change: Change) -> None:
        if self._is_gone or self._is_taking:
            return
        if self.who not in self.document.encounter.order:
            self._abandon()
        elif self.document.encounter[self.who].sheet is not self._sheet or self.isActiveWindow():
            self.refresh_soon()
        elif self.who in change.combatants or change.order:
            self._stale.start()

    def _abandon(self) -> None:
        self._is_gone, self.cards, self._refreshing = True, {}, None
        self.close()

    def may_leave(self) -> bool:
        return self._is_gone or super().may_leave()

    def warn(self, text: str, role: str = "problem") -> None:
        self.status.setText(text)
        self.status.setToolTip(tooltip(text))
        set_role(self.status, role)

    def _noticed(self, text: str) -> None:
        if self.isActiveWindow():
            self.warn(text, "strong")

    def take(self, *changes: Result) -> None:
        command = partial(self.editor.command, self.document.fight, self.who)
        sheet = self.document.encounter[self.who].sheet
        self.run(*(each if isinstance(each, Command) else command(each) for each in changes if each != sheet))

    def run(self, *commands: Command) -> None:
        """As one step to undo. The caller refreshes."""
        self.warn(self.usual_status, "muted")
        self._is_taking = True
        try:
            self.document.do_or_raise(*commands)
            self.confirm()
        finally:
            self._is_taking = False

    def step_in_history(self, back: bool) -> None:
        self.document.undo() if back else self.document.redo()
        self.refresh()

    def request(self, request: Request, widget: CellWidget) -> None:
        if request.what == "give":
            self._give(request.subject, widget)
        elif request.what == "from the library":
            self._offer_gear(request.kind, widget)
        elif show_rules := widgets_for(self.document).own_rules:
            show_rules(self.document, self, request.kind, request.subject, self.forget_names)

    def _offer_gear(self, kind: str, widget: CellWidget) -> None:
        if not (gear := [each for each in self.names(kind).names if each.is_gear or kind == "item"]):
            raise BadInput(f"The library has no {kind} yet. Drop a list of equipment on it, or add one here.")
        headings = ("Name", "Figures", "From")[: 2 + any(each.source for each in gear)]
        options = [
            Option(str(at), each.name, cells=(each.explain().does, each.source)[: len(headings) - 1])
            for at, each in enumerate(gear)
        ]

        def picked(key: str) -> None:
            name = gear[int(key)]
            self.attempt(
                widget,
                lambda: (
                    Request("give", kind, name.content)
                    if name.is_gear
                    else self.editor.with_named(self._sheet, name.name)
                ),
            )

        Picker(widget.widget, options, headings, picked).pop_up()

    def _give(self, content: object, widget: CellWidget) -> None:
        fighter, part = self.document.encounter[self.who], widget.cell.key.partition(".")[0]
        self.run(*files_for(self.document.system.key).equipping(fighter, [content]))
        old, new = (getattr(each.sheet, part) for each in (fighter, self.document.encounter[self.who]))
        given = [f"{part}.{at}" for at, each in enumerate(new) if each not in old] if isinstance(new, tuple) else []
        adding = (Reveal(key, False) for key in self.shown if key.startswith(f"{part}.+"))
        self.reveal(*adding, *(Reveal(f"{entry}.{cell}") for entry in given[:1] for cell in ("open", "name")))


class SheetEditorWindow(SheetWindow):
    def __init__(
        self,
        document: Document,
        who: Id,
        library: Library,
        save: Callable[[Sequence[Id]], object] | None = None,
    ) -> None:
        super().__init__(document, who, library, None)
        self.figure, self.block = FigureButton(document, who), StatBlock(self._statblock, self._retype)
        self.block.setFixedWidth(scaled(298))
        self.save = Button("Save to library", lambda: self.finish_typing() and save and save((who,)))
        top = row(self.figure, self.head, self.status, self.save, self.done, gap=10)
        top.setStretch(1, 3)
        top.setStretch(2, 1)
        body = row(self.area, self.block, gap=9)
        self.setLayout(column(top, body, gap=8, margins=(14, 10, 14, 10)))
        self.save.setVisible(save is not None)
        self.other_stops += [self.block.text, self.block.anyway, self.block.drop, self.save, self.done, self.figure]
        fit_screen(self, scaled(1366), scaled(740))
        self._previewed: object = None

    def refreshing(self) -> Iterator[object]:
        yield from super().refreshing()
        if not self._is_gone:
            fighter = self.document.encounter[self.who]
            self.figure.update()
            self.block.show_preview(self.editor.preview(self.document.fight, self.who))
            yield None
            before, self._previewed = self._previewed, (fighter.name, fighter.sheet)
            if before != self._previewed:
                self.block.follow() if before else self.block.rewrite()

    def _statblock(self) -> str:
        if self._is_gone:
            return ""
        fighter = self.document.encounter[self.who]
        return self.editor.write(fighter.name, fighter.sheet)

    def _retype(self, before: str, after: str, anyway: bool) -> None:
        if self._is_gone:
            return
        fighter = self.document.encounter[self.who]
        written = self.editor.retyped(fighter.sheet, before, after)
        if written.puzzles and not anyway:
            raise BadInput(" ".join(written.puzzles))
        renaming = [rename(self.who, written.name)] * (written.name not in ("", fighter.name))
        try:
            self.run(*renaming, *[revise_sheet(self.who, written.sheet)] * (written.sheet != fighter.sheet))
        finally:
            self.refresh()

    def finish_typing(self) -> bool:
        self.block.commit()
        return super().finish_typing()

    def unapplied(self) -> QWidget | None:
        return self.block.text if self.block.is_refused else super().unapplied()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.stack_columns(self.width() < scaled(1180))
        self.block.setVisible(self.width() >= scaled(900))
