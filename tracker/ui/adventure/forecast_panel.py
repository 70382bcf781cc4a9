"""The chosen scene's forecast, with Tune a fight."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.engine.adventure import adventure_of, scene_state, without
from tracker.engine.answerers import by_default
from tracker.engine.controller import Controller
from tracker.engine.party import living_party
from tracker.engine.scenes import as_argument, prepare_scene
from tracker.forecast.runs import Forecast
from tracker.forecast.summary import Summary
from tracker.forecast.tuning import Proposal
from tracker.ui import theme
from tracker.ui.adventure.forecasts import SceneForecasts
from tracker.ui.adventure.parts import Panel
from tracker.ui.controls import row
from tracker.ui.document import Document
from tracker.ui.forecast.charts import Chart
from tracker.ui.forecast.tune_row import TuneRow
from tracker.ui.painting import draw_text, fill
from tracker.ui.plain_text import label

_MOST_LINES = 6


class RiskChart(Chart):
    """Those of the party who are most at risk, if not all fit."""

    @property
    def line(self) -> int:
        return theme.scaled(21)

    def lines(self, forecast: Forecast) -> int:
        return min(len(forecast.summary.party), _MOST_LINES)

    def draw(self, painter: QPainter, forecast: Forecast, summary: Summary) -> None:
        def risks(who: int) -> tuple[float, float]:
            dead, down = (sum(summary.fate(who, each).chance for each in fates) for fates in _FATES)
            return dead, min(down, 1 - dead)

        colours, name = theme.colours(), theme.scaled(104)
        party = sorted(sorted(summary.party, key=risks, reverse=True)[:_MOST_LINES], key=forecast.encounter.order.index)
        for index, who in enumerate(party):
            top, (dead, down) = index * self.line, risks(who)
            self.write(painter, QRectF(0, top, name - 6, self.line), forecast.encounter[who].name)
            box = QRectF(name, top, min(self.width() - name - theme.scaled(130), theme.scaled(300)), self.line)
            track = self.bar(painter, box, dead + down, colours.warning)
            fill(painter, QRectF(track.left(), track.top(), track.width() * dead, track.height()), colours.bad, 3)
            words = QRectF(box.right() + 8, top, theme.scaled(130), self.line)
            draw_text(painter, words, f"{dead:.0%} dead, {down:.0%} down", theme.font(0.85), colours.muted)


_FATES = (("dead", "destroyed"), ("unconscious", "dying", "disabled", "adrift"))


class ForecastPanel(Panel):
    def __init__(self, document: Document, forecasts: SceneForecasts) -> None:
        self.runs, self.chance, self.words = label(role="small"), label(role="figure"), label(role="muted", wrap=True)
        self.chart, self.tune = RiskChart("What it may cost each of the party"), TuneRow(explains=False)
        headline = row(self.chance, self.words, gap=10)
        headline.setStretch(1, 1)
        super().__init__("Forecast, with the party as it is now", self.runs, headline, self.chart, self.tune, None)
        self.document, self.forecasts = document, forecasts
        self.tune.applied.connect(self._apply)

    def refresh(self) -> None:
        outlook = self.forecasts.of(self.forecasts.wanted)
        forecast = outlook.forecast if outlook and outlook.figure else None
        lines = min(len(living_party(self.document.fight)), _MOST_LINES) * (not outlook or not outlook.problem)
        self.setMinimumHeight(lines and theme.scaled(94) + lines * self.chart.line)  # The map above keeps still.
        for part in (self.runs, self.chance, self.chart, self.tune):
            part.setVisible(forecast is not None)
        if forecast is None:
            self.words.setText((outlook and outlook.problem) or "Playing the first runs…")
            return
        summary, unit = forecast.summary, forecast.system.round_name.lower()
        wins, length = summary.party_wins, round(summary.median_length)
        self.runs.setText(f"{summary.runs} runs")
        self.chance.setText(f"{wins.chance:.0%}")
        self.words.setText(
            f"± {wins.margin * 100:.0f} that the party wins, in about {length} {unit}{'s' * (length != 1)}"
        )
        self.chart.show_summary(forecast, summary)
        self.tune.set_fight(forecast.system, forecast.encounter)

    def _apply(self, proposal: Proposal) -> None:
        """A scene that is not in play is changed with the party in it, who then leave it again."""
        document, number, tuning = self.document, self.forecasts.wanted, self.tune.tuning
        if number == adventure_of(document.encounter).current:
            document.attempt(lambda: proposal.apply(document.controller))
        elif tuning:
            state = scene_state(document.encounter, number)
            copy = Controller(document.system, tuning.encounter, answerer=by_default)
            visitors = [who for who in tuning.encounter.order if who not in state.order]
            with document.reporting():
                proposal.apply(copy)
                tuned = without(copy.encounter, visitors)
                changed = state.__replace__(combatants=tuned.combatants, order=tuned.order, images=tuned.images)
                document.do(prepare_scene(number, as_argument(changed)))
