"""The one editor that opens over whatever is being changed."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QPlainTextEdit, QWidget
from shiboken6 import isValid

from tracker.engine.errors import BadInput
from tracker.ui.controls import ENTER_KEYS, column, set_role
from tracker.ui.key_claim import KeyClaim
from tracker.ui.plain_text import label
from tracker.ui.theme import scaled


class _Entry(QPlainTextEdit):
    def __init__(self, editor: "InPlaceEditor") -> None:
        super().__init__()
        self.editor = editor
        self.setAcceptDrops(False)
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        KeyClaim(self, Qt.Key.Key_Escape)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.editor.dismiss()
        elif event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.editor.commit()

    def focusNextPrevChild(self, forward: bool) -> bool:
        onward = self.editor.onward
        if onward is None:
            return super().focusNextPrevChild(forward)
        if self.editor.commit():
            onward(forward)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.editor.commit()


class InPlaceEditor(QFrame):
    """Enter or a click elsewhere applies the text, and Escape drops it. Bad text stays, with the reason under it."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__(panel)
        self.panel = panel
        self.setProperty("role", "notice")
        self.entry, self.remark = _Entry(self), label(role="small", wrap=True)
        self.setLayout(column(self.entry, self.remark, gap=2, margins=(4, 4, 4, 4)))
        self.entry.textChanged.connect(self._fit)
        self._apply: Callable[[str], object] | None = None
        self.onward: Callable[[bool], object] | None = None
        """What Tab, or with False Shift+Tab, opens next."""
        self._original = ""
        self._over = QRect()
        self._had_focus: QWidget | None = None
        self.hide()

    def open(
        self,
        over: QRect,
        text: str,
        hint: str,
        apply: Callable[[str], object],
        onward: Callable[[bool], object] | None = None,
    ) -> None:
        """`over` is in the panel's coordinates. `apply` raises BadInput to keep the editor open."""
        if not self.commit():
            self.entry.setFocus()
            return
        self._apply, self._original, self._over, self.onward = apply, text, over, onward
        self._had_focus = QApplication.focusWidget()
        self.entry.setAccessibleName(hint)
        self.entry.setPlainText(text)
        self.entry.selectAll()
        self.show()
        self._say(hint, "small")
        self.raise_()
        self.entry.setFocus()

    def commit(self) -> bool:
        """False if the text was refused."""
        apply, text = self._apply, self.entry.toPlainText().strip()
        if apply is None:
            return True
        self.dismiss()
        try:
            if text != self._original.strip():
                apply(text)
        except BadInput as error:
            self._apply = apply
            self.show()
            self._say(str(error), "problem")
            if self._had_focus is QApplication.focusWidget() or QApplication.focusWidget() is None:
                self.entry.setFocus()
            return False
        return True

    def dismiss(self) -> None:
        self._apply = None
        if self.entry.hasFocus():
            self.entry.clearFocus()
            if self._had_focus and isValid(self._had_focus):
                self._had_focus.setFocus()
        self.hide()

    def _say(self, text: str, role: str) -> None:
        self.remark.setText(text)
        set_role(self.remark, role)
        self._fit()

    def _fit(self) -> None:
        room, text = self.panel.rect().adjusted(4, 2, -4, -2), self.entry.toPlainText()
        is_long = len(text) > 14 or len(self.remark.text()) > 24
        width = min(room.width(), room.width() if is_long else max(self._over.width(), scaled(140)))
        metrics = self.entry.fontMetrics()
        lines = metrics.boundingRect(0, 0, width - 40, 0, Qt.TextFlag.TextWordWrap, text + " ").height()
        below = self.remark.heightForWidth(width - 10)
        self.entry.setFixedHeight(max(20, min(lines * 21 // 20 + 14, room.height() - below - 12)))
        height = self.entry.height() + below + 12
        left = max(room.left(), min(self._over.left(), room.right() - width))
        self.setGeometry(left, max(room.top(), min(self._over.top() - 4, room.bottom() - height)), width, height)
