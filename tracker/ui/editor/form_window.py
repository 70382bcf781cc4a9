"""A window that shows a form: its cards, the way of the keyboard through them, and what an input comes to."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget
from shiboken6 import isValid

from tracker.engine.editing.cells import Cell, Request, Result, Reveal, Section
from tracker.engine.editing.completion import NameList
from tracker.engine.errors import BadInput
from tracker.ui import theme
from tracker.ui.controls import column, discard, holder, row, scrolling
from tracker.ui.editor.card import Card
from tracker.ui.editor.cell_widgets import ButtonCell, CellWidget, is_history_key
from tracker.ui.editor.completer import Completer
from tracker.ui.library.task import SLICE

_AFTER_A_PAINT = 30
"""Milliseconds."""
_SHARES = {"left": 400, "right": 620}
"""Of the width, for each column."""


def _flat(result: Result) -> Iterator[Result]:
    if isinstance(result, list):
        for each in result:
            yield from _flat(each)
    else:
        yield result


class FormWindow(QWidget):
    """A subclass describes the form, takes the changes, and lays out `head` and `area` in the window."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName("form")
        self.shown: dict[str, bool] = {}
        self.cards: dict[str, Card] = {}
        self.other_stops: list[QWidget] = []
        """Tab goes to these after the form."""
        self.head, left, right = column(), column(None, gap=9), column(None, gap=9)
        self._columns = {"head": self.head, "left": left, "right": right}
        self.across = row(left, right, gap=9)
        self.area = scrolling(holder(self.across))
        self.completer = Completer(self, self.names, self.own_kinds)
        self.area.verticalScrollBar().valueChanged.connect(self.completer.follow)
        self.area.verticalScrollBar().valueChanged.connect(self._scrolled)
        self._is_warned = False
        self._refreshing: Iterator[object] | None = None
        """What is left of a refresh that is being done in slices."""
        self._worker = QTimer(self, singleShot=True)
        self._worker.timeout.connect(self._work)
        theme.restyled.connect(self.refresh)

    def describe(self) -> Iterable[Section]:
        raise NotImplementedError

    def take(self, *changes: Result) -> None:
        """A changed sheet, or commands. Raises BadInput to refuse it."""
        raise NotImplementedError

    def request(self, request: Request, widget: CellWidget) -> None:
        raise NotImplementedError

    def names(self, kind: str) -> NameList:
        raise NotImplementedError

    def own_kinds(self) -> tuple[str, ...]:
        """The lists of names to which the GM can add a rule."""
        return ()

    def step_in_history(self, back: bool) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self._refreshing = self.refreshing()
        self.catch_up()

    def refresh_soon(self, first: Iterable[object] = ()) -> None:
        """In slices between events, after any steps that come `first`. Whatever else has changed is painted before."""
        self._refreshing = chain(first, self.refreshing())
        self._worker.start(_AFTER_A_PAINT)

    @property
    def is_busy(self) -> bool:
        return self._worker.isActive()

    def catch_up(self) -> None:
        """Before an input is taken, so that it never acts on a form that is out of date."""
        steps, self._refreshing = self._refreshing, None
        if steps:
            deque(steps, 0)
            self.fill_soon()

    def fill_soon(self) -> None:
        self._worker.start(0)

    def _scrolled(self) -> None:
        if not self._refreshing:
            self._work()

    def _work(self) -> None:
        """One slice. A refresh begins no step late in it, since the card of a long list is a slice by itself."""
        steps, self._refreshing = self._refreshing, None
        end = time.monotonic() + (SLICE / 4 if steps else SLICE)
        for _ in steps or self.filling():
            if time.monotonic() > end:
                self._refreshing = self._refreshing or steps
                self._worker.start(0)
                return
        if steps:
            self._worker.start(0)

    def filling(self) -> Iterator[object]:
        """Makes the widgets that are in view, or nearly."""
        for card in self.cards.values() if self.isVisible() else ():
            top = card.mapFrom(self, QPoint()).y()
            for key in card.lacking(top, top + self.height() + theme.scaled(100)):
                yield card.widget(key)

    def refreshing(self) -> Iterator[object]:
        """A step for each card."""
        focused, stops = self.focusWidget(), self._stops()
        counts, described = dict.fromkeys(self._columns, 0), {}
        for section in self.describe():
            yield None
            if (card := self.cards.get(section.key)) is None:
                card = self.cards[section.key] = Card(self, section)
                self._columns[section.column].insertWidget(counts[section.column], card)
                if section.column != "head":
                    self.across.setStretch(section.column == "right", _SHARES[section.column])
                card.show()
            counts[section.column] += 1
            described[section.key] = card
            card.show_section(section)
            yield None
        old, self.cards = self.cards, described
        for key in old.keys() - described.keys():
            discard(old[key])
        if isinstance(focused, CellWidget) and (key := focused.objectName()) in stops and not self._has(focused):
            left = self._stops()
            heir = self.cell(left[min(stops.index(key), len(left) - 1)]) if left else None
            (heir.widget if heir else self).setFocus()

    def stack_columns(self, is_narrow: bool) -> None:
        self.across.setDirection(QBoxLayout.Direction.TopToBottom if is_narrow else QBoxLayout.Direction.LeftToRight)

    def cell(self, key: str) -> CellWidget | None:
        self.catch_up()
        return next((card.widget(key) for card in self.cards.values() if key in card.cells), None)

    def _widgets(self) -> list[CellWidget]:
        return [each for card in self.cards.values() for each in card.widgets.values()]

    def _has(self, widget: CellWidget) -> bool:
        return any(each is widget for each in self._widgets())

    def _cells(self) -> Iterator[Cell]:
        return (each for card in self.cards.values() for each in card.cells.values())

    def _stops(self) -> list[str]:
        return [each.key for each in self._cells() if each.kind not in ("note", "line") and not each.shortcut]

    def go_to(self, widget: QWidget) -> None:
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(widget, QLineEdit):
            widget.selectAll()  # Qt does so only in a window that is already active.
        if (content := self.area.widget()) and content.isAncestorOf(widget):
            self.across.activate()
            content.resize(content.width(), max(self.area.viewport().height(), content.minimumSizeHint().height()))
            self.area.ensureWidgetVisible(widget, 0, theme.scaled(70))

    def focusNextPrevChild(self, forward: bool) -> bool:
        """What was typed is applied first, since that may make the very cell that comes next."""
        self.catch_up()
        focused = self.focusWidget()
        if isinstance(focused, CellWidget):
            focused.commit()
            if self.focusWidget() is not focused:
                return True
        wanted: set[object] = {*self._stops(), *(each for each in self.other_stops if each.isVisible())}
        order: list[str | QWidget] = [*(each.key for each in self._cells()), *self.other_stops]
        here = focused.cell.key if isinstance(focused, CellWidget) else focused
        at = order.index(here) if here in order else -1
        ahead = order[at + 1 :] + order[: at + 1] if forward else (order[at:] + order[:at])[::-1]
        following = next((each for each in ahead if each in wanted), None)
        if stop := self.cell(following) if isinstance(following, str) else following:
            self.go_to(stop.widget if isinstance(stop, CellWidget) else stop)
        return True

    def finish_typing(self) -> bool:
        self.catch_up()
        focused = self.focusWidget()
        if isinstance(focused, QLineEdit):
            self.completer.close_for(focused)
        return focused.commit() if isinstance(focused, CellWidget) else True

    def mark(self, widget: CellWidget, problem: str) -> None:
        if widget.problem != problem:
            widget.problem, self._is_warned = problem, False
            widget.widget.setProperty("refused", bool(problem))
            widget.widget.setAccessibleDescription(problem)
            widget.widget.style().polish(widget.widget)
            if isinstance(card := widget.widget.parent(), Card) and card.widgets.get(widget.cell.key) is widget:
                card.arrange()

    def attempt(self, widget: CellWidget, run: Callable[[], Result]) -> bool:
        """Bad input is marked beside its cell."""
        if not isValid(self) or not self._has(widget):  # Both lose the focus as they go.
            return True
        for each in self._widgets():
            if each.problem and each.cell.kind not in ("text", "long text"):
                self.mark(each, "")
        try:
            results = list(_flat(run()))
            if changes := [each for each in results if not isinstance(each, Reveal | Request)]:
                self.take(*changes)
            self.mark(widget, "")
            self.reveal(*(each for each in results if isinstance(each, Reveal)))
            for each in results:
                if isinstance(each, Request):
                    self.request(each, widget)
        except BadInput as error:
            self.mark(widget, str(error))
            return False
        return True

    def reveal(self, *reveals: Reveal) -> None:
        self.shown |= dict(reveals)
        self.refresh()
        if found := [widget for each in reveals if each.shown and (widget := self.cell(each.key))]:
            self.go_to(found[-1].widget)

    def _shortcut(self, event: QKeyEvent) -> ButtonCell | None:
        """In the row that has the keyboard, or else in another of the same entry."""
        focused, keys = self.focusWidget(), QKeySequence(event.keyCombination())
        if not isinstance(focused, CellWidget) or not isinstance(card := focused.widget.parent(), Card):
            return None
        own = [each for each in card.section.rows if any(cell.key == focused.cell.key for cell in each.cells)]
        rows = [*own, *(each for each in card.section.rows if own and each.entry == own[0].entry)]
        found = (
            card.widget(cell.key)
            for each in rows
            for cell in each.cells
            if cell.shortcut and QKeySequence(cell.shortcut) == keys
        )
        return next((each for each in found if isinstance(each, ButtonCell)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_history_key(event):
            self.step_in_history(event.matches(QKeySequence.StandardKey.Undo))
        elif button := self._shortcut(event):
            button.click()
        elif event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Close):
            self.close()
        else:
            super().keyPressEvent(event)

    def unapplied(self) -> QWidget | None:
        """A field that holds text which was refused."""
        return next((each.widget for each in self._widgets() if each.problem and each.cell.typed), None)

    def warn(self, text: str) -> None:
        raise NotImplementedError

    def may_leave(self) -> bool:
        """Refused text holds the window open once."""
        self.finish_typing()
        if (widget := self.unapplied()) is None or self._is_warned:
            return True
        self._is_warned = True
        self.go_to(widget)
        self.warn("Correct it, or press Done again to drop it.")
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        """A rule that was begun from here is kept first."""
        own = [each for each in self.findChildren(FormWindow) if each.isVisible()]
        event.setAccepted(all(each.close() for each in own) and self.may_leave())
