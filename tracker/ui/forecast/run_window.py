"""One run of a forecast, to step through in a window of its own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QSlider, QSplitter, QWidget

from tracker.engine.controller import Controller
from tracker.forecast.summary import counted
from tracker.ui import theme
from tracker.ui.controls import Button, column, fit_screen, row
from tracker.ui.document import Document
from tracker.ui.log.view import LogView
from tracker.ui.map.view import MapView
from tracker.ui.plain_text import label
from tracker.ui.turn_order.model import TurnOrderModel
from tracker.ui.turn_order.panel import TurnOrderPanel


class Recording(Document):
    """A finished fight, which takes no input but a move to another of its turns."""

    def attempt(self, step: Callable[[], object]) -> bool:
        super().attempt(lambda: None)  # A token that was dragged goes back.
        self.notify("This is a recording, and cannot be changed.")
        return False

    def go_to(self, turn: int) -> None:
        def travel() -> None:
            while (now := len(self.controller.history.done)) != turn:
                (self.controller.undo if now > turn else self.controller.redo)()

        super().attempt(travel)


class RunWindow(QDialog):
    def __init__(self, controller: Controller, title: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        fit_screen(self, theme.scaled(1180), theme.scaled(660))
        self.slider = slider = QSlider(Qt.Orientation.Horizontal)
        slider.setMaximum(len(controller.history.done))
        slider.setAccessibleName("Turn")
        while controller.can_undo:
            controller.undo()
        self.document = document = Recording(controller, parent=self)
        self.where, self.hint = label(role="accent"), label(role="muted")
        self.where.setMinimumWidth(theme.scaled(110))
        mapped = document.encounter.board is not None
        self.map = MapView(document) if mapped else None
        order = TurnOrderPanel(TurnOrderModel(document, self), wide=not mapped)
        order.entry.hide()
        panels = QSplitter()
        for panel in (order, *([self.map] if self.map else []), LogView(document)):
            panels.addWidget(panel)
        panels.setSizes([theme.scaled(width) for width in ((250, 600, 320) if mapped else (800, 370))])
        back = Button("Previous turn", partial(self.step, -1), tip="Left arrow")
        forward = Button("Next turn", partial(self.step, 1), "primary", "Space or right arrow")
        layout = column(row(self.where, back, forward, slider, self.hint, margins=(12, 8, 12, 0)), panels)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        for keys, turns in (("Left", -1), ("Ctrl+Z", -1), ("Right", 1), ("Space", 1), ("Ctrl+Y", 1)):
            QShortcut(QKeySequence(keys), self).activated.connect(partial(self.step, turns))
        slider.valueChanged.connect(self._show)
        document.notice.connect(self.hint.setText)
        document.replace(controller)
        self._show(0)
        slider.setFocus()

    def step(self, turns: int) -> None:
        self.slider.setValue(self.slider.value() + turns)

    def _show(self, turn: int) -> None:
        document = self.document
        if self.map and turn > len(document.controller.history.done) + 1:  # Only the last turn is acted out.
            document.go_to(turn - 1)
            self.map.forget()
        document.go_to(turn)
        number = document.encounter.round
        self.where.setText(f"{document.system.round_name.capitalize()} {number}" if number else "Not begun")
        self.hint.setText(f"{turn} of {counted(self.slider.maximum(), 'turn')}")
