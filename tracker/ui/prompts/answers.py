"""The end of the card at which it is answered. Each control is in the same place on every card."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.engine.questions import Option
from tracker.ui import theme
from tracker.ui.controls import Button, ElidedLabel, LineEntry, column, row, set_role
from tracker.ui.document import Document
from tracker.ui.plain_text import label, native, tooltip
from tracker.ui.prompts.lists import open_list
from tracker.ui.theme import scaled


class AnswerColumn(QWidget):
    def __init__(
        self,
        document: Document,
        accept: Callable[[], object],
        roll: Callable[[], object],
        answer: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._answer = answer
        self.verdicts: tuple[str, ...] = ()
        self.entry, self.hint = LineEntry("Roll"), ElidedLabel("problem")
        self.entry.setProperty("role", "roll")
        self.entry.setToolTip(tooltip("The total, or each die.", "For a check also +3, -2, hit, miss, crit, fumble."))
        self.problem = label(role="problem", wrap=True)
        self.problem.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.problem.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.accept = Button(run=accept, role="primary")
        self.roll = Button("Roll", roll, tip=f"Roll for me ({native('Ctrl+R')})")
        self.roll.setAccessibleName("Roll for me")
        self.more = Button("…", self._open_verdicts, tip="Pass, fail or skip it without dice")
        self.more.setAccessibleName("Without dice")
        self.back = Button("Back", document.back, "quiet", "Take back the last answer, and keep any edits")
        self.cancel = Button("Cancel", role="quiet", tip="Call off what is unfinished")
        for widget in (self.accept, self.hint):
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        middle, foot = row(self.accept, self.roll, self.more, gap=3), row(self.hint, self.back, self.cancel, gap=0)
        middle.setStretch(0, 1)
        foot.setStretch(0, 1)
        parts = column(self.problem, self.entry, middle, foot, gap=4, margins=(0, 0, 0, 3))
        parts.setStretch(0, 1)
        self.setLayout(parts)
        self.setProperty("role", "clear")
        theme.restyled.connect(self._size)
        self._size()

    def show_problem(self, text: str, is_calm: bool) -> None:
        set_role(self.problem, "small" if is_calm else "problem")
        self.problem.setText(text)
        self.problem.setToolTip(tooltip(text))

    def _size(self) -> None:
        self.entry.setFixedHeight(scaled(30))
        for button in (self.accept, self.roll, self.more):
            button.setFixedHeight(scaled(24))

    def _open_verdicts(self) -> None:
        open_list(self.more, [Option(word, word) for word in self.verdicts], self._answer)
