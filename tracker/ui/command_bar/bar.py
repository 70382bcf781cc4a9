"""The command bar: a line with history, and suggestions above it."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent

from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.ui.controls import LineEntry
from tracker.ui.document import Document
from tracker.ui.menus import command_for
from tracker.ui.plain_text import native, tooltip

if TYPE_CHECKING:
    from tracker.ui.command_bar.completion import Suggestion
    from tracker.ui.command_bar.popup import Popup

_HISTORY = 200
_PAUSE_MS = 50


class CommandBar(LineEntry):
    def __init__(self, document: Document) -> None:
        super().__init__("Command bar", f"Do or find anything ({native('Ctrl+K')})")
        self.setToolTip(tooltip("A line such as “orc -5 hp” or “3d+1”, or the name of a command, spell, rule or table"))
        self.findable: Callable[[], Iterable[Suggestion]] = tuple
        self._found: list[Suggestion] | None = None
        """Gathered once for each line, as the tables take a while."""
        document.changed.connect(self._forget_found)
        document.selection_changed.connect(self._forget_found)
        self.document = document
        self.history: list[str] = []
        self.suggestions: list[Suggestion] = []
        self._recalled = 0
        self.textEdited.connect(self._suggest)
        self.entered.connect(self._run)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._look_ahead)

    @cached_property
    def popup(self) -> "Popup":
        from tracker.ui.command_bar.popup import Popup

        popup = Popup(self)
        popup.itemClicked.connect(lambda item: self._take(popup.row(item)))
        return popup

    def _forget_found(self) -> None:
        self._found = None

    def _suggest(self) -> None:
        from tracker.ui.command_bar.completion import suggest

        if self._found is None and len(self.text().strip()) > 2:
            self._found = list(self.findable())
        self.suggestions = suggest(self.text(), self.document.controller, self._found or ())
        self.popup.offer(self.suggestions)
        self._pause.start()

    def _look_ahead(self) -> None:
        from tracker.ui.command_bar.looking_ahead import look_ahead

        if line := self.text().strip():
            look_ahead(self.document.controller, line)

    def _take(self, at: int) -> None:
        suggestion = self.suggestions[at]
        if suggestion.command:
            self.clear()
            self.popup.hide()
            self.document.do(command_for(self.document, suggestion.command, self.document.selection))
        elif suggestion.run:
            self.clear()
            self.popup.hide()
            self._forget_found()
            suggestion.run()
        else:
            self.setText(suggestion.line)
            self._suggest()

    def _run(self) -> None:
        if self.popup.isVisible() and self.popup.selectedItems():
            self._take(self.popup.currentRow())
            return
        line = self.text().strip()
        if (named := self._named(line)) is not None:
            self._take(named)
            return
        self.popup.hide()
        if line and self.document.run_line(line):
            self.history = [*(each for each in self.history[-_HISTORY:] if each != line), line]
            self._recalled = len(self.history)
            self.clear()

    def _named(self, line: str) -> int | None:
        """The suggestion whose whole label the line is, unless it is a typed command as well."""
        from tracker.engine.forms import parse_command
        from tracker.engine.lines import CONTROL_LINES

        for at, suggestion in enumerate(self.suggestions):
            name = suggestion.command.label if suggestion.command else suggestion.shown.rstrip("…")
            is_control = line.casefold().partition(" ")[0] in (form.split()[0] for form in CONTROL_LINES)
            if (suggestion.command or (suggestion.run and not is_control)) and folded(name) == folded(line):
                try:
                    parse_command(line, self.document.fight)
                except BadInput:
                    return at
        return None

    def focusNextPrevChild(self, forward: bool) -> bool:
        if forward and self.popup.isVisible():
            self._take(max(self.popup.currentRow(), 0))
            return True
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()), 0)
        if step and self.popup.isVisible():
            now = self.popup.currentRow()
            self.popup.setCurrentRow(0 if now < 0 else (now + step) % len(self.suggestions))
        elif step:
            self._recalled = min(max(self._recalled + step, 0), len(self.history))
            self.setText([*self.history, ""][self._recalled])
        elif event.key() == Qt.Key.Key_Escape and self.popup.isVisible():
            self.popup.hide()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.popup.hide()
