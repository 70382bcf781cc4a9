"""Tune a fight: four difficulties, the search's progress, and the change that it proposes."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from tracker.engine.encounter import AnyEncounter
from tracker.engine.errors import BadInput
from tracker.engine.system import RuleSystem
from tracker.forecast.difficulty import DIFFICULTIES, Difficulty
from tracker.forecast.summary import counted
from tracker.forecast.tuning import QUESTION_OPEN, Proposal, Tuning
from tracker.ui.controls import Button, column, row
from tracker.ui.forecast.background import Watch, window_workers
from tracker.ui.plain_text import label


class TuneRow(QWidget):
    """For any encounter, which `set_fight` gives it. It changes nothing itself."""

    proposed = Signal(object)
    """A search has ended with this `Proposal`."""
    applied = Signal(object)
    """The GM wants this `Proposal`."""

    def __init__(self, explains: bool = True) -> None:
        """Unless it `explains`, it is one line until a search begins."""
        super().__init__()
        self._explains = explains
        self.tuning: Tuning | None = None
        self._fight: tuple[RuleSystem, AnyEncounter] | None = None
        self._announced: Proposal | None = None
        self.watch = Watch(self)
        self.goals = {each: Button(each.name, partial(self.tune, each), tip=_meaning(each)) for each in DIFFICULTIES}
        for button in self.goals.values():
            button.setCheckable(True)
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.progress.setAccessibleName("Tuning")
        self.cancel = Button("Cancel", self.watch.stop, tip="Stop, and keep the best change so far")
        self.cancel.setAccessibleName("Cancel tuning")
        self.apply = Button("Apply", self._apply, "primary", "Add and remove these foes, as one step of Undo")
        self.meaning, self.outcome = label(role="muted", wrap=True), label(role="strong", wrap=True)
        self.midway = label(QUESTION_OPEN, "problem", wrap=True)
        self.midway.hide()
        buttons = row(label("Make it"), *self.goals.values(), self.progress, None, self.cancel, self.apply)
        self.setLayout(column(buttons, self.meaning, self.outcome, self.midway, gap=4))
        self.watch.progressed.connect(self._refresh)
        self._refresh()

    def set_fight(self, system: RuleSystem, encounter: AnyEncounter, is_midway: bool = False) -> None:
        """What was found for another encounter is dropped. While a question is open, nothing can be applied."""
        self.midway.setVisible(is_midway)
        if self._fight is None or self._fight[1] is not encounter:
            problem = "The fight has changed, so the search has stopped." * self.watch.is_running
            self._fight, self.tuning = (system, encounter), None
            self.watch.watch(None, problem)
        self._refresh()

    def tune(self, goal: Difficulty) -> None:
        if self._fight:
            try:
                self.tuning, problem = Tuning(*self._fight, goal, workers=window_workers()), ""
            except BadInput as error:
                self.tuning, problem = None, str(error)
            self.watch.watch(self.tuning, problem)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.watch.stop()
        super().hideEvent(event)

    def _apply(self) -> None:
        if self.tuning and (proposal := self.tuning.proposal):
            self.watch.stop()
            self.applied.emit(proposal)

    def _refresh(self) -> None:
        tuning, is_running = self.tuning, self.watch.is_running
        proposal = tuning.proposal if tuning else None
        for goal, button in self.goals.items():
            button.setChecked(tuning is not None and tuning.goal is goal)
        self.progress.setVisible(is_running)
        self.cancel.setVisible(is_running)
        self.apply.setEnabled(bool(proposal and proposal.commands) and self.midway.isHidden())
        meaning = _meaning(tuning.goal) if tuning else "It finds the smallest change in the numbers of foes."
        if tuning and is_running:
            trying = tuning.trying
            meaning += f"\nTry {tuning.tries}: {trying.words}, {counted(trying.forecast.summary.runs, 'run')}."
        self.meaning.setText(meaning)
        self.meaning.setVisible(self._explains or is_running)
        so_far = f"So far, {proposal}" if proposal else ""
        self.outcome.setText(self.watch.problem or (so_far if is_running or not tuning else tuning.outcome))
        self.outcome.setVisible(bool(self.outcome.text()))
        if proposal and not is_running and proposal is not self._announced:
            self._announced = proposal
            self.proposed.emit(proposal)


def _meaning(goal: Difficulty) -> str:
    return f"{goal.name}: {goal}."
