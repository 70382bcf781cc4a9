"""A page that takes the place of the map, the top bar and the panels. The card still comes up under it."""

from collections.abc import Callable

from PySide6.QtWidgets import QDockWidget, QMainWindow, QSplitter, QStackedWidget, QToolBar, QWidget

from tracker.ui.document import Document


class Pages:
    def __init__(
        self, window: QMainWindow, document: Document, middle: QStackedWidget, left: Callable[[], object]
    ) -> None:
        """`middle` is the upper part of a splitter, and the card the lower."""
        self.window, self.document, self.middle, self._left = window, document, middle, left
        self.current: QWidget | None = None
        self._put_away: list[QWidget] = []

    def _below(self) -> QWidget:
        splitter = self.middle.parentWidget()
        assert isinstance(splitter, QSplitter)
        below = splitter.widget(1)
        assert below is not None
        return below

    def show(self, page: QWidget) -> None:
        if self.current is None:
            parts = (*self.window.findChildren(QDockWidget), *self.window.findChildren(QToolBar))
            self._put_away = [each for each in parts if each.parent() is self.window and not each.isHidden()]
            for part in self._put_away:
                part.hide()
        self.current = page
        if self.middle.indexOf(page) < 0:
            self.middle.addWidget(page)
        self.middle.setCurrentWidget(page)
        self.refresh()
        page.setFocus()

    def refresh(self) -> None:
        if self.current and (is_idle := self.document.question is None) != self._below().isHidden():
            self._below().setHidden(is_idle)
            if is_idle:
                self.current.setFocus()

    def leave(self) -> None:
        if self.current:
            self.current = None
            for part in (*self._put_away, self._below()):
                part.show()
            self._left()
