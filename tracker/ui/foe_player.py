"""Plays the foes in the window, at a pace that the eye can follow."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from tracker.engine import play_foes
from tracker.ui.document import Document

KEY = "F5"
PACE = 600
"""Milliseconds between turns."""


class FoePlayer(QObject):
    """Between two turns, any key or other input stops it. While a question is open, the keys answer that."""

    changed = Signal()
    stopped = Signal()
    """By the GM, which changes nothing in the fight."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.timer = QTimer(self, singleShot=True, interval=PACE)
        self.timer.timeout.connect(self._play)
        document.changed.connect(self._follow)

    @property
    def is_on(self) -> bool:
        return self.document.controller.foes_played is not None

    def toggle(self) -> None:
        if self.is_on:
            self.stop()
        elif self.document.attempt(lambda: play_foes.start(self.document.controller)) and self.timer.isActive():
            self._play()

    def stop(self) -> None:
        was_on = self.is_on
        play_foes.stop(self.document.controller)
        self._pause(False)
        if was_on:
            self.stopped.emit()

    def _play(self) -> None:
        self.timer.stop()
        self.document.attempt(lambda: play_foes.play_next(self.document.controller))

    def _follow(self) -> None:
        if self.timer.isActive():
            self.stop()
        else:
            self._pause(play_foes.is_due(self.document.controller))

    def _pause(self, before_a_turn: bool) -> None:
        application = QCoreApplication.instance()
        assert application is not None
        if before_a_turn:
            application.installEventFilter(self)  # Only for now, as it is called on every event.
            self.timer.start()
        else:
            application.removeEventFilter(self)
            self.timer.stop()
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The key that stops it does nothing else, or Space would skip a foe's turn."""
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.stop()
        return True
