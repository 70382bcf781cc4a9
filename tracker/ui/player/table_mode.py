"""For a TV that lies flat under miniatures: its size, and the dialog that sets it."""

import math
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QWidget

from tracker.files.settings import TableMode
from tracker.ui import theme
from tracker.ui.controls import Button, column, row
from tracker.ui.map.tool import DecimalBox
from tracker.ui.plain_text import label


def pixels_per_hex(mode: TableMode, screen: QSize) -> float:
    """From one flat side to the other; 0 when table mode is off."""
    return math.hypot(screen.width(), screen.height()) / mode.diagonal * mode.hex_inches if mode.on else 0


class TableModeDialog(QDialog):
    """Each change shows at once, so that the GM can hold a ruler to the screen."""

    def __init__(self, mode: TableMode, changed: Callable[[TableMode], object], parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Table mode")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.on, self.hides_pcs = (
            QCheckBox("The players’ screen lies under miniatures"),
            QCheckBox("Hide the PCs’ tokens"),
        )
        self.diagonal = DecimalBox("The screen’s diagonal, in inches", 7, 200, mode.diagonal)
        self.hex_inches = DecimalBox("A hex from side to side, in inches", 0.25, 4, mode.hex_inches)
        self.hex_inches.setSingleStep(0.05)
        self.on.setChecked(mode.on)
        self.hides_pcs.setChecked(mode.hides_pcs)
        form = QFormLayout()
        for box in (self.diagonal, self.hex_inches):
            form.addRow(box.accessibleName(), box)

        def tell() -> None:
            changed(
                TableMode(
                    self.on.isChecked(), self.diagonal.value(), self.hex_inches.value(), self.hides_pcs.isChecked()
                )
            )

        for signal in (
            self.on.toggled,
            self.hides_pcs.toggled,
            self.diagonal.valueChanged,
            self.hex_inches.valueChanged,
        ):
            signal.connect(tell)
        hint = label(
            "The zoom is locked. Your map shows a frame around what the table sees: drag its tab to pan.", "muted", True
        )
        hint.setMinimumWidth(theme.scaled(340))
        close = row(None, Button("Close", self.close))
        self.setLayout(column(self.on, form, self.hides_pcs, hint, close, gap=10, margins=(16, 16, 16, 12)))
