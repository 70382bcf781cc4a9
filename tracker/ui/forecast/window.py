"""Starts a forecast of the open fight, shows it filling in, and offers to tune the fight."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QProgressBar, QSpinBox, QWidget

from tracker.engine.errors import BadInput
from tracker.forecast.runs import MOST_RUNS, Forecast
from tracker.forecast.summary import FEWEST_RUNS, MARGIN, counted
from tracker.forecast.tuning import Proposal
from tracker.ui import theme
from tracker.ui.controls import Button, column, fit_screen, holder, row, scrolling
from tracker.ui.document import Document
from tracker.ui.forecast.background import Watch, window_workers
from tracker.ui.forecast.charts import DamageChart, FatesChart, LengthChart, WinsChart
from tracker.ui.forecast.run_window import RunWindow
from tracker.ui.forecast.tune_row import TuneRow
from tracker.ui.plain_text import label


class ForecastWindow(QDialog):
    live_asked = Signal(bool)
    """The GM wants the figure kept in the top bar, or no longer does."""

    def __init__(self, document: Document, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.document = document
        self.forecast: Forecast | None = None
        self._proposal: Proposal | None = None
        """The one whose forecast is shown."""
        self._seed = 0
        self.watch = Watch(self)
        self.setWindowTitle("Forecast")
        fit_screen(self, theme.scaled(1000), theme.scaled(680))
        self._make_controls()
        self.headline, self.status = label(role="title", wrap=True), label(role="problem", wrap=True)
        self.length, self.assumptions = label(role="caption"), label(role="muted", wrap=True)
        self.charts = wins, length, fates, damage = (
            WinsChart("Chance of winning"),
            LengthChart("Length of the fight"),
            FatesChart("How each one ends"),
            DamageChart("Who and what does the damage"),
        )
        left = column(
            label("CHANCE OF WINNING, WITH ITS 95% INTERVAL", "caption"),
            wins,
            label("HOW EACH ONE ENDS", "caption"),
            fates,
            None,
        )
        right = column(self.length, length, label("DAMAGE DONE IN AN AVERAGE RUN", "caption"), damage, None)
        both = row(left, right, gap=24)
        both.setStretch(0, 5)
        both.setStretch(1, 4)
        self.figures, caption = holder(both), label("ASSUMPTIONS", "caption")
        self.results = holder(
            column(self.headline, self.figures, caption, self.assumptions, None, margins=(0, 0, 8, 0))
        )
        self.tune = TuneRow()
        controls = row(self.runs, self.start_button, self.progress, self.cancel_button, self.picker, self.open_button)
        layout = column(
            controls, self.status, scrolling(self.results), self.tune, self.live, gap=8, margins=(14, 12, 14, 12)
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.watch.progressed.connect(self._refresh)
        self.tune.proposed.connect(self._show_proposal)
        self.tune.applied.connect(self._apply)
        document.changed.connect(self._follow)

    def _make_controls(self) -> None:
        self.runs, self.progress, self.picker = QSpinBox(), QProgressBar(), QComboBox()
        self.runs.setRange(0, 100_000)
        self.runs.setSingleStep(100)
        self.runs.setSpecialValueText(f"Until within {MARGIN * 100:g} points")
        self.runs.valueChanged.connect(lambda runs: self.runs.setSuffix(" run" if runs == 1 else " runs"))
        self.runs.setSuffix(" runs")
        self.runs.setAccessibleName("Number of runs")
        self.picker.setAccessibleName("Run to open")
        self.picker.setMinimumWidth(theme.scaled(260))
        self.start_button = Button("Run again", self._again, tip="Play the fight as it now stands, with new dice")
        self.cancel_button = Button("Cancel", self.watch.stop, tip="Stop, and keep the runs so far")
        self.open_button = Button("Open this run", self.open_run, tip="Step through it in a window of its own")
        self.live = QCheckBox("Keep the party’s chance in the top bar. The players never see it.")
        self.live.clicked.connect(self.live_asked)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()
        forecast = self.forecast
        if not event.spontaneous() and not (
            forecast and forecast.is_complete and forecast.encounter is self.document.encounter
        ):
            self.start()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.watch.stop()
        super().hideEvent(event)

    def _follow(self) -> None:
        if self.isVisible():
            document = self.document
            self.tune.set_fight(document.system, document.encounter, is_midway=document.question is not None)
            self._show_status()

    def _again(self) -> None:
        self._seed += 1
        self.start()

    def start(self) -> None:
        document, runs = self.document, self.runs.value() or None
        try:
            self._adopt(Forecast(document.system, document.encounter, runs, self._seed, window_workers()))
        except BadInput as error:
            self._adopt(None, problem=str(error))

    def _show_proposal(self, proposal: Proposal) -> None:
        self._adopt(proposal.forecast, proposal if proposal.commands else None)

    def _apply(self, proposal: Proposal) -> None:
        if self.document.attempt(lambda: proposal.apply(self.document.controller)):
            self._seed = proposal.forecast.seed
            self.start()

    def _adopt(self, forecast: Forecast | None, proposal: Proposal | None = None, problem: str = "") -> None:
        self.forecast, self._proposal = forecast, proposal
        self.picker.clear()
        self.progress.reset()
        self.assumptions.setText("\n".join(forecast.assumptions if forecast else ()))
        for part in (self.results, self.progress, self.picker, self.open_button):
            part.setVisible(forecast is not None)
        self.watch.watch(forecast, problem)

    def _show_status(self) -> None:
        stale = self.forecast and not self._proposal and self.forecast.encounter is not self.document.encounter
        self.status.setText(self.watch.problem or ("The fight has changed since this forecast." if stale else ""))
        self.status.setVisible(bool(self.status.text()))

    def _refresh(self) -> None:
        forecast = self.forecast
        self.cancel_button.setEnabled(self.watch.is_running)
        self.open_button.setEnabled(bool(forecast and forecast.trials))
        self._show_status()
        if forecast is None:
            return
        summary, unit = forecast.summary, forecast.system.round_name.lower()
        self.progress.setRange(0, summary.runs if forecast.is_complete else forecast.runs or MOST_RUNS)
        self.progress.setFormat("%v of %m" if forecast.runs else counted(summary.runs, "run"))
        self.progress.setValue(summary.runs)
        self.headline.setText(self._headline(forecast))
        self.figures.setVisible(summary.runs >= FEWEST_RUNS)
        self.length.setText(f"LENGTH IN {unit.upper()}S: MEDIAN {summary.median_length:g}")
        for chart in self.charts:
            chart.show_summary(forecast, summary)
        for number in range(self.picker.count(), summary.runs):
            trial = forecast.trials[number]
            result = f"{trial.winner} win" if trial.winner else "a draw"
            self.picker.addItem(f"Run {number + 1}: {result} in {counted(trial.rounds, unit)}")

    def _headline(self, forecast: Forecast) -> str:
        summary = forecast.summary
        if summary.runs < FEWEST_RUNS:
            too_few = f"{counted(summary.runs, 'run')} finished. A forecast needs at least {FEWEST_RUNS}."
            return "Playing the first runs…" if forecast.is_running else too_few
        if not summary.party:
            return forecast.encounter.title
        deaths = summary.party_deaths.chance
        wins, lead = summary.party_wins, f"With {self._proposal.words}, the" if self._proposal else "The"
        return f"{lead} party wins {wins.chance:.0%} ± {wins.margin * 100:.0f}, and a PC dies in {deaths:.0%}"

    def open_run(self) -> None:
        if self.forecast and self.picker.count():
            controller = self.forecast.replay(self.picker.currentIndex())[1]
            RunWindow(controller, self.picker.currentText(), self).show()
