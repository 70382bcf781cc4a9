"""The prompt card: the one open question, or what to do next."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from tracker.engine.answerers import is_automatic
from tracker.engine.encounter import Id
from tracker.engine.lines import answer_roll
from tracker.engine.log import Entry
from tracker.engine.questions import Adjusted, Batch, Choice, Chose, Question, Roll, Value, roll_in
from tracker.engine.tape import Answered
from tracker.engine.views import Odds
from tracker.ui import theme
from tracker.ui.controls import ENTER_KEYS, Button, Flow, Labelled, LineEntry, column, holder, row, scrolling, set_role
from tracker.ui.document import Document
from tracker.ui.plain_text import label, native, tooltip
from tracker.ui.prompts.choices import BatchBox, OptionBox
from tracker.ui.prompts.fields import FieldBox
from tracker.ui.prompts.guidance import Guidance, IdleActions, next_step
from tracker.ui.prompts.roll_figures import OddsView, TargetView
from tracker.ui.theme import scaled

_CHOICE_HINT = "Arrows or 1 to 9 highlight an answer. Enter takes it."
_FORM_HINT = "Tab goes to the next field. Enter takes them all."
_CHOICE_AND_ROLL_HINT = "Type the roll now, if it is made. Arrows move the highlight."
_HINTS = {
    "under": "Total, dice, +3, hit or miss",
    "over": "The d20, +3, hit or miss",
    "amount": "The whole amount, or each die",
    "table": "Type the total or the dice",
    "faces": "Type each die: 3 5 1",
    "margin": "By how much?",
}
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_RECAP_LINES = 6


def _recap(entries: Sequence[Entry], most: int) -> list[Entry]:
    """The latest entries that fit. Workings go first, so that they do not push out the outcome."""
    entries = [entry for entry in entries[-3 * most :] if entry.tone != "heading"] if most else []
    for entry in [entry for entry in entries[:-1] if entry.tone == "detail"][: max(len(entries) - most, 0)]:
        entries.remove(entry)
    return entries[-most:]


class PromptCard(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.show_odds = True
        self.shares_rolls = True
        """Whether one roll of damage serves all who are in a blast."""
        self.idle_actions: IdleActions | None = None
        self._identity: object = None
        self._log_length = len(document.controller.log)
        """Where the entries begin that the card repeats: what led to the question, or what has just happened."""
        self._typed_in: QWidget | None = None
        self._called: tuple[Id | None, str] = None, ""
        """Whose roll was typed along with a choice, and what it was, until that roll falls due."""
        self.setProperty("role", "card")
        self.setAccessibleName("Prompt")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._build_body()
        self._build_answers()
        self.target, self.rule = TargetView(), QFrame()
        self.rule.setProperty("role", "rule")
        self.rule.setFixedWidth(1)
        self.area = scrolling(self.body)
        layout = row(self.area, self.rule, self.target, self.answers, gap=10, margins=(14, 10, 12, 8))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._size_columns()
        theme.restyled.connect(self._size_columns)
        document.replaced.connect(self._forget)
        document.changed.connect(self.refresh)

    def _build_body(self) -> None:
        self.title, self.notes = label(role="title", wrap=True), label(role="muted", wrap=True)
        self.page, self.recap = label(role="small"), label(wrap=True)
        self.fields, self.options, self.batch = FieldBox(self.document), OptionBox(), BatchBox()
        self.odds, self.extras = OddsView(), Flow(gap=4)
        self.fields.entered.connect(self._leave_field)
        self.options.chosen.connect(self._choose)
        self.options.previewed.connect(self._preview)
        self.batch.moved.connect(self._show_roll)
        heading = row(self.title, self.fields.lone_more, self.page)
        heading.setStretch(0, 1)
        parts = (self.batch, self.fields, self.options, self.odds, self.notes, self.extras, self.recap)
        self.body = holder(column(heading, *parts, None))

    def _build_answers(self) -> None:
        self.entry, self.hint = LineEntry("Roll"), label(role="small", wrap=True)
        self.entry.setProperty("role", "roll")
        self.entry.entered.connect(self.accept)
        self.entry.textChanged.connect(self._name_accept)
        self.accept_button = Button(run=self.accept, role="primary")
        self.roll_button = Button("Roll for me", partial(self._answer, ""), tip=native("Ctrl+R"))
        self.verdicts = [Button(word, partial(self._answer, word)) for word in ("Pass", "Fail", "Skip")]
        self.back_button = Button("Back", self.document.back, "quiet", "Take back the last answer, and keep any edits")
        self.cancel_button = Button("Cancel", self.document.cancel, "quiet", "Call off what is unfinished")
        self.answers = holder(
            column(
                self.entry,
                self.hint,
                self.accept_button,
                self.roll_button,
                row(*self.verdicts, gap=3),
                None,
                row(self.back_button, self.cancel_button, gap=3),
                gap=4,
            )
        )

    def _size_columns(self) -> None:
        self.target.setFixedWidth(min(scaled(182), max(self.width() // 4, scaled(130))))
        self.answers.setFixedWidth(min(scaled(158), max(self.width() // 4, scaled(140))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_columns()

    def sizeHint(self) -> QSize:
        return QSize(scaled(600), scaled(214))

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(380) + 150, scaled(204))

    def missing_height(self) -> int:
        """How much taller it must be to show everything; below zero if there is room to spare."""
        if self.document.question is None:
            return -self.height()
        body = self.body.heightForWidth(self.area.width()) - self.area.height()
        return max(body, self.target.needed_height() - self.area.height())

    @property
    def roll(self) -> Roll | None:
        """The roll that the entry answers."""
        question = self.document.question
        return roll_in(question, self.batch.current) if question else None

    def _forget(self) -> None:
        self._identity, self._log_length = None, len(self.document.controller.log)

    def refresh(self) -> None:
        question, before = self.document.question, self._identity
        self._identity = question and self._identify(question)
        fresh, focus = self._identity != before, QApplication.focusWidget()
        had_focus = focus is not None and self.isAncestorOf(focus)
        if fresh and had_focus:
            self.setFocus()
        odds = self.document.system.odds(self.document.fight, question) if question and self.show_odds else Odds()
        self.options.show_choice(question if isinstance(question, Choice) else None, odds.by_option, keep=not fresh)
        self.batch.show_batch(question if isinstance(question, Batch) else None, keep=not fresh)
        self.fields.chances = odds.by_option
        self.fields.show_fields(question.fields if question else (), fresh)
        self.odds.show_figures(odds.figures)
        shown = (
            Guidance(question.title, "\n".join(question.notes))
            if question
            else next_step(self.document, self.idle_actions)
        )
        self._show_extras(question, odds, shown.buttons)
        self._show_text(question, shown.title, shown.text)
        self.answers.setVisible(question is not None)
        if fresh:
            self.entry.setText(self._called_ahead())
        self._show_roll()
        self._chain_tabs()
        if fresh and question and any(field.opens for field in question.fields):
            QTimer.singleShot(0, self.fields, self.fields.open_unsettled)  # Once the card is laid out.
        lost_focus = had_focus and not (focus and focus.isVisible())
        if question and (fresh or lost_focus or (not had_focus and self._just_adjusted())):
            if before is None:
                self._typed_in = focus if isinstance(focus, LineEntry) and not had_focus else None
            self.take_focus()
        elif fresh and self.hasFocus() and self._typed_in and self._typed_in.isVisible():
            self._typed_in.setFocus()

    def _called_ahead(self) -> str:
        """A roll waits through further choices of its owner's, such as where to retreat, and through nothing else."""
        (who, text), question = self._called, self.document.question
        if question is None or question.who != who or not isinstance(question, Choice):
            self._called = None, ""
        return text if isinstance(question, Roll) and question.who == who and question.style == "under" else ""

    @property
    def _takes_roll(self) -> bool:
        """A choice between numbers to roll against takes the roll too, as players call both at once."""
        question = self.document.question
        if isinstance(question, Choice):
            return question.who is not None and any(option.target for option in question.options)
        return question is not None

    def _identify(self, question: Question) -> object:
        """What tells one card from the next. Changing a setting or filling in a batch leaves it the same."""
        action = self.document.controller.action
        tape = action.tape if action else ()
        given = [step for step in tape if isinstance(step, Answered) and not isinstance(step.answer, Adjusted)]
        count = 0 if isinstance(question, Batch) else sum(not step.depth for step in given)
        return type(question), question.who, question.purpose, question.who is None and question.title, tape[:1], count

    def _just_adjusted(self) -> bool:
        """Whether a setting has been changed, as by a click on the map or the body diagram."""
        action = self.document.controller.action
        last = action.tape[-1] if action else None
        return isinstance(last, Answered) and isinstance(last.answer, Adjusted)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.MouseFocusReason and self._takes_roll:
            self.entry.setFocus()

    def take_focus(self) -> None:
        (self.entry if self._takes_roll else self.fields.first_blank() or self).setFocus()

    def _chain_tabs(self) -> None:
        """Tab follows the card as it reads, though its widgets were made in any order."""
        holders = (
            self.fields.lone_more,
            *self.batch.items,
            *self.fields.items,
            *self.options.items,
            *self.extras.items,
            self.answers,
        )
        previous: QWidget = self
        for each in holders:
            for widget in (each, *each.findChildren(QWidget)):
                if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                    QWidget.setTabOrder(previous, widget)
                    previous = widget

    def _show_text(self, question: Question | None, title: str, notes: str) -> None:
        log = self.document.controller.log
        action = self.document.controller.action
        start = action.log_length if action else self._log_length
        self._log_length = start if action else len(log)
        most = _RECAP_LINES if question is None else 0 if question.tentative else _RECAP_LINES // 2
        recap = _recap(log[start:], most) if question or self.document.encounter.active is not None else []
        refused = question is not None and question.purpose == "refusal"
        self.title.setText(f"Against the rules: {title}" if refused else title)
        self.setAccessibleDescription(title)
        set_role(self.recap, "muted" if question else "")
        self.page.setText(question.page if question else "")
        for widget, text in ((self.notes, notes), (self.recap, "\n".join(map(str, recap)))):
            widget.setText(text.strip())
            widget.setVisible(bool(text.strip()))

    def _show_extras(self, question: Question | None, odds: Odds, steps: Sequence[Labelled]) -> None:
        extras = list(steps)
        extras += [(f"Try: {name}", partial(self._apply, settings)) for name, settings in odds.suggestions]
        if (roll := roll_in(question) if question else None) and roll.shared_by:
            extras.append((f"{'✓ ' * self.shares_rolls}One roll for all {roll.shared_by}", self._toggle_sharing))
        if isinstance(question, Batch) and len(question.rolls) > 1:
            extras += [
                ("Roll them all", partial(self._answer_all, "")),
                ("Skip all", partial(self._answer_all, "skip")),
            ]
        self.extras.show_buttons(extras)

    def _toggle_sharing(self) -> None:
        self.shares_rolls = not self.shares_rolls
        self.refresh()
        self.take_focus()

    def _show_roll(self) -> None:
        roll = self.roll
        for widget in (self.entry, self.accept_button):
            widget.setVisible(self._takes_roll)
        self.verdicts[2].setVisible(roll is not None)
        for button in self.verdicts[:2]:
            button.setVisible(roll is not None and roll.style in ("under", "over"))
        self.roll_button.setVisible(roll is not None and roll.style != "margin" and not self._enter_rolls())
        self.cancel_button.setVisible(self.options.option("cancel") is None)
        itemised = roll is not None or any(option.target for option in self.options.options)
        self.target.setVisible(itemised)
        self.rule.setVisible(itemised)
        if roll:
            self.target.show_roll(roll)
            self.entry.setAccessibleName(roll.title)
            self.entry.setToolTip(
                tooltip("The total, or each die.", "For a check also +3, -2, hit, miss, crit, fumble.")
            )
            self._say(_HINTS[roll.style], "small")
        else:
            self.entry.setAccessibleName("The roll for the highlighted answer")
            is_form = self.document.question is not None and self.document.question.purpose == "details"
            self._say(_CHOICE_AND_ROLL_HINT if self._takes_roll else _FORM_HINT if is_form else _CHOICE_HINT, "small")
            self._preview(self.options.current)
        self._name_accept()

    def _say(self, text: str, role: str) -> None:
        self.hint.setText(text)
        set_role(self.hint, role)

    def _preview(self, key: str) -> None:
        if option := self.options.option(key):
            self.target.show_tally(option.label.rstrip("0123456789 "), option.target)

    def _enter_rolls(self) -> bool:
        roll = self.roll
        return roll is not None and roll.style != "margin" and is_automatic(self.document.fight, roll)

    def _name_accept(self) -> None:
        rolls = self._enter_rolls() and not self.entry.text().strip()
        self.accept_button.show_text("Roll (Enter)" if rolls else "Accept (Enter)")

    def accept(self) -> None:
        """What Enter does: take the highlighted option, or the typed roll."""
        if isinstance(self.document.question, Choice):
            self._choose(self.options.current)
        elif self.entry.text().strip() or self._enter_rolls():
            self._answer(self.entry.text())
        elif self.roll:
            self._say("Type the roll first", "problem")
            self.entry.setFocus()

    def roll_for_me(self) -> None:
        if self.roll and self.roll.style != "margin":
            self._answer("")

    def _leave_field(self) -> None:
        if isinstance(self.document.question, Choice):
            self.accept()
        else:
            self.fields.commit()
            self.take_focus()

    def _choose(self, key: str) -> None:
        question, option = self.document.question, self.options.option(key)
        if question and option and self._takes_roll:
            self._called = question.who, self.entry.text().strip() if option.target else ""
        self.fields.commit()
        with self.document.controller.history.as_one():
            self.document.answer(Chose(key))
            if self.roll and self.entry.text():
                self._answer(self.entry.text())

    def _answer(self, text: str) -> bool:
        self.fields.commit()
        roll, controller = self.roll, self.document.controller
        if roll is None:
            return False
        slot = self.batch.current if isinstance(controller.question, Batch) else 0
        for_all = bool(roll.shared_by) and self.shares_rolls and text != "Skip"
        taken = self.document.attempt(
            lambda: controller.answer(answer_roll(controller, text, slot, roll).__replace__(for_all=for_all))
        )
        if taken:
            self.entry.clear()
        else:
            self.entry.selectAll()
        return taken

    def _answer_all(self, text: str) -> None:
        controller = self.document.controller

        def answer_each() -> None:
            while isinstance(batch := controller.question, Batch):
                controller.answer(answer_roll(controller, text, *next(iter(batch.rolls.items()))))
                after = controller.question
                if not isinstance(after, Batch) or len(after.done) <= len(batch.done) or len(batch.rolls) == 1:
                    return

        self.document.attempt(answer_each)

    def _apply(self, settings: Mapping[str, Value]) -> None:
        def adjust_each() -> None:
            for key, value in settings.items():
                self.document.controller.answer(Adjusted(key, value))

        self.document.attempt(adjust_each)

    def take_key(self, event: QKeyEvent) -> bool:
        """Answer with a key that no other widget wanted."""
        question, key, text = self.document.question, Qt.Key(event.key()), event.text()
        if question is None:
            return False
        if key in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.accept()
        elif key == Qt.Key.Key_Escape and question.tentative:
            self.document.cancel()
        elif key == Qt.Key.Key_Escape and self.options.option("cancel"):
            self.document.answer(Chose("cancel"))
        elif key in _STEPS and isinstance(question, Batch):
            self.batch.step(_STEPS[key])
        elif key in _STEPS and isinstance(question, Choice):
            self.options.step(_STEPS[key])
            self._preview(self.options.current)
        elif self._takes_roll and text.isdecimal():
            self.entry.setFocus()
            self.entry.insert(text)
        elif isinstance(question, Choice) and text.isdecimal():
            is_choice = self.options.point_by_digit(int(text))
            self._say(*((_CHOICE_HINT, "small") if is_choice else ("Choose first: no roll is wanted yet.", "problem")))
        else:
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typing = isinstance(QApplication.focusWidget(), QLineEdit) and not self.entry.hasFocus()
        if (typing and event.key() in _STEPS) or not self.take_key(event):
            super().keyPressEvent(event)
