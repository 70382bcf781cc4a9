"""A line that applies damage, healing or a condition to whoever is selected."""

import re
from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent

from tracker.engine.commands import Command
from tracker.engine.dice import plain_signs
from tracker.engine.errors import BadInput
from tracker.engine.names import quoted
from tracker.ui.controls import LineEntry
from tracker.ui.document import Document
from tracker.ui.plain_text import tooltip
from tracker.ui.system_widgets import widgets_for


class QuickEntry(LineEntry):
    """It puts the selected names into a line of the command language, so that it knows no rule itself."""

    stepped = Signal(int)
    """Up or Down was pressed, to select the neighbour."""

    def __init__(self, document: Document) -> None:
        super().__init__("Damage, healing or a condition for the selected combatants")
        self.document = document
        self.entered.connect(self._apply)
        document.selection_changed.connect(self._name_selection)
        document.changed.connect(self._name_selection)
        self._name_selection()

    @property
    def _examples(self) -> str:
        return widgets_for(self.document).quick_entry_examples

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._name_selection()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)

    def _name_selection(self) -> None:
        ids = self.document.selection
        who = self.document.encounter[ids[0]].name if len(ids) == 1 else f"{len(ids)} selected"
        self.setToolTip(tooltip("Applies to everyone selected.", f"For example: {self._examples}, not stunned"))
        self.setPlaceholderText(f"{who}: {self._examples}" if ids else "Select someone to hurt or heal")

    def _apply(self) -> None:
        text = self.text().strip()
        if text and self.document.attempt(lambda: self.document.controller.do(self._command(text))):
            self.clear()

    def _command(self, text: str) -> Command:
        from tracker.engine.forms import parse_command

        if not self.document.selection:
            raise BadInput("Select one or more combatants first.")
        problems = []
        for line in self._spellings(text):
            try:
                return parse_command(line, self.document.fight)
            except BadInput as error:
                problems.append(error)
        raise BadInput(f"{problems[0]} Quick entry takes, for example: {self._examples}.")

    def _spellings(self, text: str) -> Iterator[str]:
        ids = self.document.selection
        names = ", ".join(quoted(self.document.encounter[who].name) for who in ids)
        pools = [pool.name.lower() for pool in self.document.row(ids[0]).pools]
        amount = re.fullmatch(r"([+-]?) ?(\d+) ?(\w*)", plain_signs(text).lower())
        if amount and pools and amount[3] in ("", *pools):
            yield f"{names} {amount[1] or '-'}{amount[2]} {amount[3] or pools[0]}"
        elif text[0].isdigit():
            yield f"{names} takes {text}"
        else:
            yield from (f"{names} is {text}", f"{names} {text}", f"{text} {names}")
