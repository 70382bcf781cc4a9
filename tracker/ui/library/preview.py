"""What an entry holds, on a card beside the library."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from tracker.ui.controls import Flow, Labelled, column
from tracker.ui.plain_text import label
from tracker.ui.theme import scaled

_WIDTH, _TALLEST = 380, 330


class SheetText(QTextEdit):
    """Lines of a stat block, each with its label in bold."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setReadOnly(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; padding: 0; }")
        self.document().setDocumentMargin(0)

    def show_lines(self, lines: Sequence[str]) -> None:
        parts = (map(escape, line.partition(": ")) for line in lines)
        shown = (
            f"<b>{head}{colon}</b>{rest}" if colon and ";" not in head else head + colon + rest
            for head, colon, rest in parts
        )
        self.setHtml("".join(f'<p style="margin: 0 0 4px 0">{line}</p>' for line in shown))


class Preview(QFrame):
    """It lies over the window, and never takes the keyboard."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__(panel.window())
        self.panel = panel
        self.setProperty("role", "notice")
        self.title, self.tags = label(role="strong", wrap=True), label(role="small", wrap=True)
        self.text, self.buttons = SheetText(), Flow()
        self.setLayout(column(self.title, self.tags, self.text, self.buttons, gap=4, margins=(10, 8, 10, 10)))
        self.hide()

    def present(self, title: str, tags: str, lines: Sequence[str], choices: Sequence[Labelled]) -> None:
        window, width = self.panel.window(), scaled(_WIDTH)
        if self.parentWidget() is not window:
            self.setParent(window)
        self.title.setText(title)
        self.tags.setText(tags)
        self.text.show_lines(lines)
        self.buttons.show_buttons(choices)
        self.text.document().setTextWidth(width - 24)
        self.text.setFixedHeight(min(scaled(_TALLEST), int(self.text.document().size().height()) + 4))
        height, corner = self.heightForWidth(width), self.panel.mapTo(window, QPoint())
        right = corner.x() + self.panel.width() + 4
        left = right if right + width <= window.width() else max(0, corner.x() - width - 4)
        self.setGeometry(left, max(0, min(corner.y(), window.height() - height - 8)), width, height)
        self.show()
        self.raise_()
