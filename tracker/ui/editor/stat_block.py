"""Beside the form: how the sheet will play, and its stat block, which can be typed over."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from tracker.engine.editing.sheet_editor import Preview
from tracker.engine.errors import BadInput
from tracker.ui.controls import Button, column, row, set_role
from tracker.ui.editor.cell_widgets import is_history_key
from tracker.ui.plain_text import label, tooltip

_HINT = "Type or paste here, and the form follows."
_PAUSE = 600
"""Milliseconds without a key, after which what is typed is applied."""


class _Text(QPlainTextEdit):
    left: Callable[[], None]

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore() if is_history_key(event) and not self.document().isModified() else super().keyPressEvent(event)


class StatBlock(QFrame):
    """Text that is not wholly understood stays as it was typed, and changes nothing until the GM says so."""

    def __init__(self, write: Callable[[], str], apply: Callable[[str, str, bool], None]) -> None:
        """`apply` takes the text before and after, and whether to pass over puzzles. It raises BadInput."""
        super().__init__()
        self._write, self._apply, self._applied = write, apply, ""
        self._is_applying = False
        self.setProperty("role", "card")
        self.figures, self.remarks = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.text, self.remark = _Text(), label(_HINT, "small", wrap=True)
        self.text.left = self._left
        self.text.setAccessibleName("Stat block")
        self.text.setTabChangesFocus(True)
        self.anyway = Button(
            "Take it anyway", lambda: self.commit(anyway=True), tip="What is not understood becomes a note"
        )
        self.drop = Button("Drop what I typed", self._start_over)
        captions = label("AS IT WILL PLAY", "caption"), label("AS A STAT BLOCK", "caption")
        parts = (
            captions[0],
            self.figures,
            self.remarks,
            captions[1],
            self.text,
            self.remark,
            row(self.anyway, self.drop, None),
        )
        self.setLayout(column(*parts, margins=(12, 9, 12, 8)))
        self._typing, self._stale = (
            QTimer(self, singleShot=True, interval=_PAUSE),
            QTimer(self, singleShot=True, interval=120),
        )
        self._typing.timeout.connect(self.commit)
        self._stale.timeout.connect(self.rewrite)
        self.text.textChanged.connect(self._typing.start)
        self._say("")

    @property
    def is_refused(self) -> bool:
        return not self.drop.isHidden()

    def show_preview(self, preview: Preview) -> None:
        self.figures.setText("   ".join(f"{name}\u00a0{value}" for name, value, _ in preview.figures))
        self.figures.setToolTip(tooltip(*(f"{name}: {reasons}" for name, _, reasons in preview.figures if reasons)))
        self.remarks.setText("\n".join(preview.remarks))

    def follow(self) -> None:
        """The sheet has changed. The form is drawn first, and the text is never rewritten under the typing."""
        if not self._is_applying:
            self._stale.start()

    def rewrite(self) -> None:
        self._stale.stop()
        if not self.text.document().isModified() and (text := self._write().strip()) != self._applied:
            place, self._applied = self.text.verticalScrollBar().value(), text
            self.text.setPlainText(text)
            self.text.verticalScrollBar().setValue(place)

    def commit(self, anyway: bool = False) -> None:
        self._typing.stop()
        text, self._is_applying = self.text.toPlainText(), True
        try:
            if self.text.document().isModified() and text != self._applied:
                self._apply(self._applied, text, anyway)
                self._applied = text
            self.text.document().setModified(False)
            self._say("")
        except BadInput as error:
            self._say(str(error))
        finally:
            self._is_applying = False
        if anyway:
            self.rewrite()

    def _left(self) -> None:
        self.commit()
        self.follow()

    def _start_over(self) -> None:
        self.text.document().setModified(False)
        self._applied = ""
        self.rewrite()
        self._say("")

    def _say(self, problem: str) -> None:
        self.remark.setText(f"⚠ {problem[:400]}" if problem else _HINT)
        set_role(self.remark, "problem" if problem else "small")
        self.anyway.setVisible(bool(problem))
        self.drop.setVisible(bool(problem))
