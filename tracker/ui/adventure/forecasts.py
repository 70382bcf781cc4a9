"""Each scene's forecast against the party as it is, worked out one scene at a time."""

from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.party import foes_standing
from tracker.engine.scene_outlook import basis_of, with_party
from tracker.forecast.runs import Forecast
from tracker.forecast.summary import party_of
from tracker.ui.document import Document
from tracker.ui.forecast.background import BackgroundForecast

_LULL = 250
"""Milliseconds without an input before it goes on."""


class Outlook(NamedTuple):
    basis: object
    forecast: Forecast | None
    figure: str = ""
    """Such as "Party wins 81%"."""
    problem: str = ""
    """Why there is no forecast."""

    @property
    def is_rough(self) -> bool:
        return not self.problem and self.forecast is not None and not self.forecast.is_complete


class SceneForecasts(QObject):
    """The `wanted` scene comes first. It runs only between `start` and `stop`."""

    progressed = Signal(int)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.wanted = 0
        self.background = BackgroundForecast(self, low_priority=False)  # On the page, the GM is waiting for it.
        self._known: dict[int, Outlook] = {}
        self._running: tuple[int, object] | None = None
        """A scene's number, and its basis."""
        self._lull = QTimer(self, singleShot=True)
        self._lull.timeout.connect(self._next)
        self.background.progressed.connect(self._collect)

    def of(self, number: int) -> Outlook | None:
        known = self._known.get(number)
        return known if known and known.basis == basis_of(self.document.encounter, number) else None

    def start(self) -> None:
        """After any change."""
        self._lull.start(_LULL)

    def stop(self) -> None:
        self._running = None
        self._lull.stop()
        self.background.close()

    def finish_wanted(self) -> None:
        """Wait for its first figure, as rendering to a file must."""
        if self.of(self.wanted):
            return
        self._next()
        while self._running and self._running[0] == self.wanted and self.background.forecast:
            self.background.forecast.collect(timeout=None)
            self._collect()

    def _neediest(self) -> int | None:
        """Every scene gets a rough figure before any gets an exact one."""
        known = {
            each: self.of(each) for each in (self.wanted, *range(len(adventure_of(self.document.encounter).scenes)))
        }
        unknown = (number for number, outlook in known.items() if outlook is None)
        rough = (number for number, outlook in known.items() if outlook and outlook.is_rough)
        return next(chain(unknown, rough), None)

    def _next(self) -> None:
        document = self.document
        if document.question is not None or self.wanted >= len(adventure_of(document.encounter).scenes):
            return
        number = self._neediest()
        basis, system = None if number is None else basis_of(document.encounter, number), document.system
        if self._running == (number, basis):
            return
        self._running = None
        self.background.stop()
        if number is None:
            return
        if not foes_standing(system.fight(scene_state(document.encounter, number))):
            problem = "No foe stands there."
        elif not party_of(there := with_party(system, document.encounter, number)):
            problem = "A forecast needs a party."
        else:
            rough = self.of(number)
            self._running = number, basis
            self.background.start(system, rough.forecast.encounter if rough and rough.forecast else there)
            return
        self._known[number] = Outlook(basis, None, problem=problem)
        self.progressed.emit(number)
        self._lull.start(0)

    def _collect(self) -> None:
        background, forecast = self.background, self.background.forecast
        if self._running is None or not (background.figure or background.problem):
            return
        number, basis = self._running
        old = self._known.get(number)
        is_first = old is None or old.basis != basis
        runs = old.forecast.summary.runs if old and old.forecast and not is_first else 0
        if background.problem or (forecast and forecast.summary.runs >= runs):
            self._known[number] = Outlook(basis, forecast, background.figure, background.problem)
        if is_first or not background.is_running:
            self._running = None
            self._lull.start(0)
        if number < len(adventure_of(self.document.encounter).scenes):
            self.progressed.emit(number)
