"""Forecasts that run while the window stays free. They take any encounter, open or not."""

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.engine.encounter import AnyEncounter
from tracker.engine.errors import BadInput
from tracker.engine.system import RuleSystem
from tracker.forecast.runs import Forecast, Job
from tracker.forecast.summary import FEWEST_RUNS
from tracker.forecast.workers import WorkerLost, Workers, usual_workers

_POLL_MILLISECONDS = 120


def window_workers() -> int:
    """All the cores but one, where there are enough to spare it."""
    return usual_workers() - (usual_workers() > 2)


class Watch(QObject):
    """Takes in a job's runs from a timer."""

    progressed = Signal()
    """Also when the job ends, however that is."""

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.job: Job | None = None
        self.problem = ""
        """Why the job could not start or finish, for the GM."""
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._collect)

    @property
    def is_running(self) -> bool:
        return self.job is not None and self.job.is_running

    def watch(self, job: Job | None, problem: str = "") -> None:
        """In place of the last job, which is stopped."""
        if self.job:
            self.job.stop()
        self.job, self.problem = job, problem
        self._timer.start()
        self._report()

    def stop(self) -> None:
        if self.job:
            self.job.stop()
        self._report()

    def _collect(self) -> None:
        try:
            if self.job:
                self.job.collect()
        except WorkerLost as error:
            self.problem = str(error)
        finally:
            self._report()

    def _report(self) -> None:
        if not self.is_running:
            self._timer.stop()
        self.progressed.emit()


class BackgroundForecast(Watch):
    """One fight at a time, on one worker, which stays for the next until `close`."""

    def __init__(self, parent: QObject | None = None, low_priority: bool = True) -> None:
        super().__init__(parent)
        self.forecast: Forecast | None = None
        self._workers = Workers(1, low_priority=low_priority)
        self.destroyed.connect(lambda _=None, workers=self._workers: workers.dismiss())

    @property
    def figure(self) -> str:
        """Such as "Party wins 81%", with "about" until it is within the margin. Empty while there is too little."""
        if self.forecast is None or (summary := self.forecast.summary).runs < FEWEST_RUNS:
            return ""
        side = self.forecast.sides[0]
        who, share = ("Party wins", summary.party_wins) if summary.party else (f"{side} win", summary.wins(side))
        return f"{who} {'' if self.forecast.is_complete else 'about '}{share.chance:.0%}"

    def start(self, system: RuleSystem, encounter: AnyEncounter) -> None:
        if self.job:
            self.job.stop()
        try:
            self.forecast, problem = Forecast(system, encounter, workers=self._workers), ""
        except BadInput as error:
            self.forecast, problem = None, str(error)
        self.watch(self.forecast, problem)

    def close(self) -> None:
        self.forecast = None
        self.watch(None)
        self._workers.dismiss()
