"""The panels around the map."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from tracker.ui.controls import Button, holder, row
from tracker.ui.document import Document
from tracker.ui.plain import label
from tracker.ui.theme import scaled

_UNLIMITED = 16_777_215


class Dock(QDockWidget):
    """Dragged by its caption. A foldable one shrinks to the caption."""

    def __init__(self, name: str, content: QWidget, foldable: bool = False) -> None:
        super().__init__(name)
        self.name = name
        self.folded = False
        self.setObjectName(name)
        self.setWidget(content)
        self.fold_button = Button(run=lambda: self.set_folded(not self.folded), role="heading") if foldable else None
        self.close_button = Button("×", self.close, "quiet")
        self.close_button.setAccessibleName(f"Close {name}")
        caption = self.fold_button or label(name.upper(), "caption")
        margins = (5, 1, 2, 1) if foldable else (14, 7, 2, 3)
        self.setTitleBarWidget(holder(row(caption, None, self.close_button, margins=margins)))
        self.close_button.hide()
        self.topLevelChanged.connect(self.close_button.setVisible)
        self._name_fold()

    def set_folded(self, folded: bool) -> None:
        content, window = self.widget(), self.parentWidget()
        if folded == self.folded or content is None:
            return
        self.folded = folded
        content.setVisible(not folded)
        self._name_fold()
        if not folded and isinstance(window, QMainWindow) and not self.isFloating():
            window.resizeDocks([self], [scaled(240)], Qt.Orientation.Vertical)

    def _name_fold(self) -> None:
        if self.fold_button:
            self.fold_button.show_text(f"{'▸' if self.folded else '▾'} {self.name.upper()}")
            self.fold_button.setAccessibleName(f"{'Unfold' if self.folded else 'Fold'} {self.name}")
            self.setMaximumHeight(self.fold_button.sizeHint().height() + 2 if self.folded else _UNLIMITED)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.titleBarWidget():
            self._name_fold()


def _gurps_sheet(document: Document) -> QWidget:
    from tracker.ui.gurps.sheet_panel import SheetPanel

    return SheetPanel(document)


SHEET_PANELS: dict[str, Callable[[Document], QWidget]] = {"gurps": _gurps_sheet}
"""By rule system. Each imports its widgets only when a fight of that system is opened."""


def sheet_panel(document: Document) -> QWidget:
    make = SHEET_PANELS.get(document.system.key)
    return make(document) if make else label(f"{document.system.name} has no sheet panel.", "muted", wrap=True)
