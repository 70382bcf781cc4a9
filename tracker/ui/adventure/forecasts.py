"""Each scene's forecast against the party as it is, worked out one scene at a time."""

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


class SceneForecasts(QObject):
    """The `wanted` scene comes first. It runs only between `start` and `stop`."""

    progressed = Signal(int)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.wanted = 0
        self.background = BackgroundForecast(self, low_priority=False)  # On the page, the GM is waiting for it.
        self._known: dict[int, Outlook] = {}
        self._running: int | None = None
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
        self._drop_unfinished()
        self._lull.stop()
        self.background.close()

    def finish_wanted(self) -> None:
        """Wait for it, as rendering to a file must."""
        self._next()
        if self._running == self.wanted and self.background.forecast:
            self.background.forecast.wait()
            self._collect()

    def _drop_unfinished(self) -> None:
        if self._running is not None:
            del self._known[self._running]
        self._running = None

    def _next(self) -> None:
        document, count = self.document, len(adventure_of(self.document.encounter).scenes)
        if document.question is not None or self.wanted >= count:
            return
        if self._running is not None and self._running < count and self.of(self._running) and self.of(self.wanted):
            return
        self._drop_unfinished()
        self.background.stop()
        number = next((each for each in (self.wanted, *range(count)) if not self.of(each)), None)
        if number is None:
            return
        basis, system = basis_of(document.encounter, number), document.system
        if not foes_standing(system.fight(scene_state(document.encounter, number))):
            problem = "No foe stands there."
        elif not party_of(there := with_party(system, document.encounter, number)):
            problem = "A forecast needs a party."
        else:
            self._running, self._known[number] = number, Outlook(basis, None)
            self.background.start(system, there)
            return
        self._known[number] = Outlook(basis, None, problem=problem)
        self.progressed.emit(number)
        self._lull.start(0)

    def _collect(self) -> None:
        number, background = self._running, self.background
        if number is None:
            return
        self._known[number] = Outlook(
            self._known[number].basis, background.forecast, background.figure, background.problem
        )
        if not background.is_running:
            self._running = None
            self._lull.start(0)
        if number < len(adventure_of(self.document.encounter).scenes):
            self.progressed.emit(number)
