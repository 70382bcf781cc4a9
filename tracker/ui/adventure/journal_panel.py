"""The journal's last lines, a place for the GM's notes, and its exports."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QPlainTextEdit, QSizePolicy

from tracker.engine.adventure import time_text
from tracker.engine.journal import JournalLine, write_in_journal
from tracker.ui.adventure.actions import AdventureActions
from tracker.ui.adventure.parts import Panel, menu_button
from tracker.ui.controls import LineEntry, row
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
        self.public = QCheckBox("Players too")
        self.public.setToolTip(tooltip("The note also goes to the players’ screen and their journal"))
        super().__init__("Journal", menu_button("Export", self._fill, "link"), self.text, row(self.entry, self.public))
        self.inside.setStretch(1, 1)
        self.entry.entered.connect(self._write)

    def refresh(self, lines: list[JournalLine]) -> None:
        text = "\n".join(f"{time_text(line.time)} · {line.text}" for line in lines)
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
            self.text.moveCursor(self.text.textCursor().MoveOperation.End)

    def _write(self) -> None:
        if self.entry.text() and self.document.do(write_in_journal(self.entry.text(), self.public.isChecked())):
            self.entry.clear()
            self.public.setChecked(False)

    def _fill(self, menu: QMenu) -> None:
        add_item(menu, "The GM’s journal…", partial(self.tasks.export_journal, False))
        add_item(menu, "The players’ journal…", partial(self.tasks.export_journal, True), "Only what they witnessed")
