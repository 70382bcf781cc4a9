"""The prompt card: the one open question, or what to do next."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QSizePolicy, QWidget

from tracker.engine.answerers import is_automatic
from tracker.engine.encounter import Id
from tracker.engine.log import Entry
from tracker.engine.log_places import worded
from tracker.engine.objections import objection
from tracker.engine.questions import Adjusted, Batch, Choice, Chose, Option, Question, Roll, Value, roll_in
from tracker.engine.tape import Answered
from tracker.engine.views import Odds, Offer
from tracker.ui import theme
from tracker.ui.controls import (
    ENTER_KEYS,
    Button,
    ElidedLabel,
    Flow,
    Labelled,
    LineEntry,
    column,
    holder,
    row,
    scrolling,
    set_role,
)
from tracker.ui.document import Document
from tracker.ui.menus import take_offer
from tracker.ui.plain_text import label, tooltip
from tracker.ui.prompts.answers import AnswerColumn
from tracker.ui.prompts.choices import BatchBox, OptionBox
from tracker.ui.prompts.fields import FieldBox
from tracker.ui.prompts.guidance import Guidance, IdleActions, next_step
from tracker.ui.prompts.lists import open_list
from tracker.ui.prompts.roll_figures import OddsView, TargetView
from tracker.ui.prompts.turn_card import TurnCard
from tracker.ui.theme import scaled

_HINTS = {
    "under": "The roll",
    "over": "The d20",
    "amount": "The total",
    "table": "The roll",
    "faces": "Each die: 3 5 1",
    "margin": "By how much?",
}
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_RECAP_LINES, _FEW_FIGURES = 3, 2


def _recap(entries: Sequence[Entry], most: int) -> list[Entry]:
    """The latest entries that fit. Workings go first, so that they do not push out the outcome."""
    entries = [entry for entry in entries[-3 * most :] if entry.tone != "heading"] if most else []
    for entry in [entry for entry in entries[:-1] if entry.tone == "detail"][: max(len(entries) - most, 0)]:
        entries.remove(entry)
    return entries[-most:]


def leaves_the_bar(question: Question | None) -> bool:
    """Whether the maneuvers stay in sight above the card. Any other card has their room too."""
    return question is None or (question.tentative and isinstance(question, Roll))


class PromptCard(QFrame):
    refreshed = Signal()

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
        self._better: Sequence[tuple[str, Mapping[str, Value]]] = ()
        self.setAccessibleName("Prompt")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.turn, self.target = TurnCard(document), TargetView()
        self.answers = AnswerColumn(document, self.accept, self.roll_for_me, self._answer)
        self.entry, self.hint = self.answers.entry, self.answers.hint
        self.entry.entered.connect(self.accept)
        self.entry.textChanged.connect(self._name_accept)
        self.entry.textEdited.connect(self.hint.clear)
        self.answers.cancel.run = self._cancel
        self.area = scrolling(self._build_body())
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # So that it shifts nothing.
        columns = row(self.area, self.target.total, self.answers, gap=4, margins=(11, 4, 10, 2))
        columns.setStretch(0, 1)
        self.asking = QFrame()
        self.asking.setProperty("role", "card")
        self.asking.setObjectName("prompt")
        self.asking.setLayout(columns)
        self.setLayout(row(self.asking, self.turn))
        self._size_columns()
        theme.restyled.connect(self._size_columns)
        document.replaced.connect(self._forget)
        document.changed.connect(self.refresh)

    def _build_body(self) -> QWidget:
        self.title, self.aside = label(role="strong"), ElidedLabel("small")
        self.page, self.notes = label(role="small"), label(role="muted", wrap=True)
        self.recap, self.footnote = label(role="small", wrap=True), label(role="small", wrap=True)
        self.fields, self.options, self.batch = FieldBox(self.document), OptionBox(), BatchBox()
        self.odds, self.extras = OddsView(), Flow(gap=4)
        self.modifier = Button("+ modifier", partial(self.fields.open_options, "modifier"), "quiet")
        self.better = Button(run=self._open_better, role="link")
        self.title.setMinimumWidth(40)
        self.fields.options_link.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.aside.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.fields.entered.connect(self._leave_field)
        self.fields.closed.connect(self.take_focus)
        self.fields.digit_typed.connect(self.entry.insert)
        self.options.chosen.connect(self._choose)
        self.options.previewed.connect(self._preview)
        self.batch.moved.connect(self._show_roll)
        self.heading = row(self.title, self.aside, self.page, self.fields.options_link, gap=8)
        sums, chances = row(self.target.parts, self.modifier), row(self.odds, self.footnote, self.better)
        for line in (sums, chances):
            line.setStretch(0, 1)
        chances.setStretch(1, 2)
        controls = (self.batch, self.options, self.extras, self.fields)
        self.body = holder(column(self.heading, *controls, sums, chances, self.notes, self.recap, None, gap=3))
        return self.body

    def _size_columns(self) -> None:
        self.target.total.setFixedWidth(min(scaled(76), self.width() // 10))
        self.answers.setFixedWidth(min(scaled(172), max(self.width() // 5, scaled(136))))
        self.fields.options_link.setFixedSize(scaled(110), scaled(19))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_columns()

    def minimumSizeHint(self) -> QSize:
        return QSize(420, scaled(96))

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
        if fresh:
            self.document.pointing_at = ""
        if fresh and had_focus:
            self.setFocus()
        shown = (
            Guidance(question.title, " ".join(question.notes))
            if question
            else next_step(self.document, self.idle_actions)
        )
        if shown.is_a_turn:
            self.asking.hide()  # Before it is emptied, which is then no work for its layouts.
        odds = self.document.system.odds(self.document.fight, question) if question and self.show_odds else Odds()
        offers = () if leaves_the_bar(question) else self._remedies()
        remedies = [(offer.label, partial(self._remedy, offer)) for offer in offers]
        self.options.show_choice(
            question if isinstance(question, Choice) else None, odds.by_option, not fresh, remedies
        )
        self.batch.show_batch(question if isinstance(question, Batch) else None, keep=not fresh)
        self.fields.chances = odds.by_option
        self.fields.show_fields(question.fields if question else (), fresh, leaves_the_bar(question))
        self.odds.show_figures(odds.figures)
        self._show_extras(question, shown.buttons)
        self._show_links(question, odds)
        self._show_text(question, shown)
        self.answers.setVisible(question is not None)
        self.asking.setVisible(not shown.is_a_turn)
        self.turn.setVisible(shown.is_a_turn)
        self.refreshed.emit()
        if fresh:
            self.entry.setText(self._called_ahead())
            self.area.verticalScrollBar().setValue(0)
        self._show_roll()
        self._chain_tabs()
        if fresh and question and any(field.opens for field in question.fields):
            QTimer.singleShot(0, self.fields, self.fields.open_unsettled)  # Once the card is laid out.
        lost_focus = had_focus and not (focus and focus.isVisible())
        if self.fields.is_open:
            return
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
            self.turn,
            self.fields.options_link,
            *self.batch.items,
            *self.options.items,
            *self.extras.items,
            *self.fields.items,
            self.modifier,
            self.better,
            self.answers,
        )
        previous: QWidget = self
        for each in holders:
            for widget in (each, *each.findChildren(QWidget)):
                if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
                    QWidget.setTabOrder(previous, widget)
                    previous = widget

    def _show_text(self, question: Question | None, shown: Guidance) -> None:
        """Under the maneuvers a question has no line to spare: its notes go beside its title, or beside short odds."""
        log, action = self.document.controller.log, self.document.controller.action
        start = action.log_length if action else self._log_length
        self._log_length = start if action else len(log)
        most = _RECAP_LINES if question is None else 0 if question.tentative or shown.text else 1
        entries = _recap(log[start:], most) if question or self.document.encounter.active is not None else []
        recap = "\n".join(worded(entry, self.document.encounter) for entry in entries)
        is_tight, refused = bool(question and leaves_the_bar(question)), question and question.purpose == "refusal"
        self.title.setText(f"Against the rules: {shown.title}" if refused else shown.title)
        self.title.setWordWrap(not is_tight)
        self.heading.setStretch(0, int(not is_tight))
        self.heading.setStretch(1, int(is_tight))
        self.setAccessibleDescription(shown.title)
        set_role(self.notes, "small" if question else "muted")
        is_untouched = bool(question and question.problem and action and len(action.tape) == 1)
        self.answers.show_problem(objection(self.document.controller), is_untouched)
        self.page.setText(question.page if question else "")
        notes = question.notes if question and is_tight else ()
        by_the_title = len(notes) if len(self.odds.figures) > _FEW_FIGURES else int(len(notes) > 1)
        self.aside.setText(" ".join(notes[:by_the_title]))
        self.footnote.setText(" ".join(notes[by_the_title:]))
        self.footnote.setVisible(by_the_title < len(notes))
        for each in (self.aside, self.footnote, self.notes):
            each.setToolTip(tooltip(shown.text))
        self.aside.setVisible(is_tight)
        for widget, text in ((self.notes, shown.text.strip()), (self.recap, recap)):
            widget.setText(text)
            widget.setVisible(bool(text) and not is_tight)
        if shown.is_a_turn:
            self.turn.shows_odds = self.show_odds
            self.turn.refresh(recap, shown.text)

    def _show_extras(self, question: Question | None, steps: Sequence[Labelled]) -> None:
        extras = list(steps)
        if (roll := roll_in(question) if question else None) and roll.shared_by:
            extras.append(
                (f"{'☑' if self.shares_rolls else '☐'} One roll for all {roll.shared_by}", self._toggle_sharing)
            )
        if isinstance(question, Batch) and len(question.rolls) > 1:
            extras += [
                ("Roll them all", partial(self._answer_all, "")),
                ("Skip all", partial(self._answer_all, "skip")),
            ]
        self.extras.show_buttons(extras)

    def _remedies(self) -> Sequence[Offer]:
        question = self.document.question
        return self.document.system.remedies(self.document.fight, question) if question else ()

    def _remedy(self, offer: Offer) -> None:
        with self.document.controller.history.as_one():
            self.document.cancel()
            take_offer(self.document, offer)

    def _show_links(self, question: Question | None, odds: Odds) -> None:
        """A roll that is against the rules has its remedy where another has its better ways."""
        values = {field.key: field.value for field in question.fields} if question else {}
        self._better = list(takewhile(lambda way: _would_change(values, way[1]), odds.suggestions))
        remedy = next(iter(self._remedies()), None) if question and leaves_the_bar(question) else None
        self.modifier.setVisible("modifier" in values and leaves_the_bar(question))
        self.better.setVisible(bool(remedy or self._better or ("suggest" in values and odds.figures)))
        self.better.show_text(f"{remedy.label} ›" if remedy else "Better ways ›")
        self.better.run = partial(self._remedy, remedy) if remedy else self._open_better

    def _open_better(self) -> None:
        question = self.document.question
        if question and any(field.key == "suggest" and not field.value for field in question.fields):
            self.document.answer(Adjusted("suggest", True))
        if not self._better:
            self.better.show_text("None is better")
        ways = [Option(str(at), name) for at, (name, _) in enumerate(self._better)]
        open_list(self.better, ways, lambda at: self._apply(self._better[int(at)][1]))

    def _cancel(self) -> None:
        if self.options.option("cancel"):
            self.document.answer(Chose("cancel"))
        else:
            self.document.cancel()

    def _toggle_sharing(self) -> None:
        self.shares_rolls = not self.shares_rolls
        self.refresh()
        self.take_focus()

    def _show_roll(self) -> None:
        roll, answers = self.roll, self.answers
        self.entry.setVisible(self._takes_roll)
        answers.verdicts = ("Pass", "Fail", "Skip") if roll and roll.style in ("under", "over") else ("Skip",)
        answers.more.setVisible(self._takes_roll)
        answers.more.setEnabled(roll is not None)
        answers.roll.setVisible(self._takes_roll)
        answers.roll.setEnabled(roll is None or roll.style != "margin")
        has_target = any(option.target for option in self.options.options)
        self.target.total.setVisible(roll is not None or has_target)
        self.target.parts.setVisible(bool(roll and (roll.target or roll.against)) or has_target)
        self.entry.setAccessibleName(roll.title if roll else "The roll for the highlighted answer")
        self.entry.setPlaceholderText(_HINTS[roll.style if roll else "under"])
        self.hint.clear()
        if roll:
            self.target.show_roll(roll)
        self._preview(self.options.current)
        self._name_accept()

    def _preview(self, key: str) -> None:
        if option := self.options.option(key):
            self.target.show_tally(option.label.rstrip("-−0123456789 "), option.target)

    def _enter_rolls(self) -> bool:
        roll = self.roll
        return roll is not None and roll.style != "margin" and is_automatic(self.document.fight, roll)

    def _name_accept(self) -> None:
        option, rolls = self.options.option(self.options.current), self._enter_rolls() and not self.entry.text().strip()
        name = option.label if option and (self.options.is_lone or not self._takes_roll) else "Enter"
        self.answers.accept.show_text("Roll (Enter)" if rolls else name, "Key: Enter", self.answers.width() - 16)
        self.answers.accept.setAccessibleName(name if self.options.is_lone else "Enter")

    def accept(self) -> None:
        """What Enter does: take the highlighted option, or the typed roll."""
        if isinstance(self.document.question, Choice):
            self._choose(self.options.current)
        elif self.entry.text().strip() or self._enter_rolls():
            self._answer(self.entry.text())
        elif self.roll:
            self.hint.setText("Type the roll first")
            self.entry.setFocus()

    def roll_for_me(self) -> None:
        """On a choice between rolls, it takes the highlighted one and rolls that."""
        question = self.document.question
        with self.document.controller.history.as_one():
            if isinstance(question, Choice) and self._takes_roll:
                self.entry.clear()
                self._choose(self.options.current)
                if self.roll is None or self.roll.who != question.who or self.roll.style != "under":
                    return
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
        from tracker.engine.lines import answer_roll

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
        from tracker.engine.lines import answer_roll

        controller = self.document.controller

        def answer_each() -> None:
            while isinstance(batch := controller.question, Batch):
                controller.answer(answer_roll(controller, text, *next(iter(batch.rolls.items()))))
                after = controller.question
                if not isinstance(after, Batch) or len(after.done) <= len(batch.done):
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
            return self.turn.isVisible() and self.turn.take_key(event)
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
            self.hint.setText("" if is_choice else "Choose first")
        else:
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typing = isinstance(QApplication.focusWidget(), QLineEdit) and not self.entry.hasFocus()
        if (typing and event.key() in _STEPS) or not self.take_key(event):
            super().keyPressEvent(event)


def _would_change(values: Mapping[str, Value], settings: Mapping[str, Value]) -> bool:
    return any(values.get(key, value) != value for key, value in settings.items())
