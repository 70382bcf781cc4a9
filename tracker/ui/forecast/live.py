"""The figure that the GM can keep in the top bar."""

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.ui.change import Change
from tracker.ui.document import Document
from tracker.ui.forecast.background import BackgroundForecast

_LULL = 900
"""Milliseconds without an input before it starts again. Longer than the pace of Play the foes."""


class LiveFigure(QObject):
    changed = Signal(str, str)
    """The figure, which may be empty, and a tip."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.is_on = False
        self.background = BackgroundForecast(self)
        self._last = ""
        self._lull = QTimer(self, singleShot=True, interval=_LULL)
        self._lull.timeout.connect(self._start)
        self.background.progressed.connect(self._tell)
        document.changed.connect(self._follow)

    def turn(self, on: bool) -> None:
        self.is_on, self._last = on, ""
        if on:
            self._lull.start()
            self._tell()
        else:
            self._lull.stop()
            self.background.close()

    @property
    def _is_stale(self) -> bool:
        forecast = self.background.forecast
        return forecast is None or forecast.encounter is not self.document.encounter

    def _follow(self, change: Change) -> None:
        if self.is_on:
            if change.replaced:
                self._last = ""
                self.background.close()
            self._lull.start()
            self._tell()

    def _start(self) -> None:
        if self._is_stale and self.document.question is None:
            self.background.start(self.document.system, self.document.encounter)

    def _tell(self) -> None:
        background = self.background
        if not self.is_on or background.problem:
            self._last = ""
            self.changed.emit("", background.problem)
        elif background.figure and background.forecast and not self._is_stale:
            self._last = background.figure
            self.changed.emit(self._last, f"From {background.forecast.summary.runs} runs of the fight as it stands.")
        else:
            self._last = self._last or background.figure
            tip = "The figure is from before the last change. " * bool(self._last) + "It is worked out between turns."
            self.changed.emit(f"{self._last or 'Forecast'}…", tip)
