"""The journal's last lines, a place for the GM's notes, and its exports."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QPlainTextEdit, QSizePolicy

from tracker.engine.adventure import time_text
from tracker.engine.journal import JournalLine, notes_in, remove_note, write_in_journal
from tracker.ui.adventure.actions import AdventureActions
from tracker.ui.adventure.parts import Panel, menu_button
from tracker.ui.controls import LineEntry, holder, row
from tracker.ui.menus import add_item
from tracker.ui.plain_text import tooltip


class JournalPanel(Panel):
    def __init__(self, actions: AdventureActions) -> None:
        self.document, self.tasks = actions.document, actions
        self.text, self.entry = QPlainTextEdit(readOnly=True), LineEntry("Journal note", "Add a note")
        self.text.setProperty("role", "prose")
        self.text.setAccessibleName("Journal")
        self.text.setPlaceholderText("Fights, wounds, spoils and rests are written here as they happen.")
        self.text.document().setDocumentMargin(0)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.text.setMinimumHeight(56)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.public = QCheckBox("Players too")
        self.public.setToolTip(tooltip("The note also goes to the players’ screen and their journal"))
        self.remove = menu_button("Remove a note", self._fill_notes, "link")
        links = holder(row(self.remove, menu_button("Export", self._fill, "link"), gap=0))
        super().__init__("Journal", links, self.text, row(self.entry, self.public))
        self.inside.setStretch(1, 1)
        self.entry.entered.connect(self._write)

    def refresh(self, lines: list[JournalLine]) -> None:
        self.remove.setVisible(any(line.note for line in lines))
        text = "\n".join(f"{time_text(line.time)} · {line.text}" for line in lines)
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
            self.text.moveCursor(self.text.textCursor().MoveOperation.End)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The last lines stay in view when a card takes the page's foot."""
        super().resizeEvent(event)
        self.text.ensureCursorVisible()

    def _write(self) -> None:
        if self.entry.text() and self.document.do(write_in_journal(self.entry.text(), self.public.isChecked())):
            self.entry.clear()
            self.public.setChecked(False)

    def _fill_notes(self, menu: QMenu) -> None:
        for number, text in reversed(notes_in(self.document.fight).items()):
            add_item(menu, text[:60] + "…" * (len(text) > 60), partial(self.document.do, remove_note(str(number))))

    def _fill(self, menu: QMenu) -> None:
        add_item(menu, "The GM’s journal…", partial(self.tasks.export_journal, False))
        add_item(menu, "The players’ journal…", partial(self.tasks.export_journal, True), "Only what they witnessed")
