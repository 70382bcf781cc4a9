"""The list of names that opens under a field as it is typed in."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tracker.engine.editing.cells import PLAYS, Request, Result
from tracker.engine.editing.completion import Explained, NameList
from tracker.ui import theme
from tracker.ui.controls import Index
from tracker.ui.theme import scaled

_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class _Offer(NamedTuple):
    label: str
    text: str
    source: str = ""
    explained: Explained = Explained()
    then: Result = None
    instead: Result = None
    is_aside: bool = False


class _Delegate(QStyledItemDelegate):
    def __init__(self, offers: list[_Offer], parent: QWidget) -> None:
        super().__init__(parent)
        self.offers = offers

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, scaled(40 if self.offers[index.row()].explained.does else 26))

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        offer, colours = self.offers[index.row()], theme.colours()
        is_current = bool(option.state & QStyle.StateFlag.State_Selected)
        if is_current:
            shade = colours.chosen.darker(230) if colours.dark else colours.window
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen if colours.dark else colours.chosen)
            painter.setBrush(shade)
            painter.drawRoundedRect(option.rect, 5, 5)
        box = option.rect.adjusted(scaled(8), 0, -scaled(8), 0)
        top = QRect(box.left(), box.top(), box.width(), scaled(26))

        def write(where: QRect, text: str, scale: float, colour: Any, bold: bool = False, flags: Any = _LINE) -> int:
            painter.setFont(theme.font(scale, bold))
            painter.setPen(colour)
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, where.width())
            painter.drawText(where, flags, text)
            return painter.fontMetrics().horizontalAdvance(text) + scaled(5)

        play, tone = PLAYS[offer.explained.play]
        right = write(top, play, 0.85, theme.tone_colour(tone), flags=_LINE | Qt.AlignmentFlag.AlignRight)
        top.setRight(top.right() - right)
        left = write(
            top, offer.label, 1, colours.muted if offer.is_aside and not is_current else colours.text, is_current
        )
        write(top.adjusted(left, 0, 0, 0), offer.source, 0.85, colours.muted)
        write(
            box.adjusted(0, scaled(20), 0, -scaled(3)),
            offer.explained.does,
            0.85,
            colours.text if is_current else colours.muted,
        )


class Completer(QListWidget):
    """It never has the keyboard. Tab or Enter takes the marked name, and Escape keeps what was typed."""

    def __init__(
        self, window: QWidget, names: Callable[[str], NameList], own_kinds: Callable[[], tuple[str, ...]]
    ) -> None:
        super().__init__(window)
        self.names, self.own_kinds = names, own_kinds
        self.offers: list[_Offer] = []
        self._entry: QLineEdit | None = None
        self._take: Callable[[str, Result, Result], bool] | None = None
        self.setObjectName("completer")
        self.setAccessibleName("Names")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Delegate(self.offers, self))
        self.itemClicked.connect(lambda: self._entry and self.take(self._entry))
        self.hide()

    def offer(self, entry: QLineEdit, kind: str, take: Callable[[str, Result, Result], bool], is_new: bool) -> None:
        """A listed skill or spell brings its figures only to a new entry for which no level is typed."""
        typed, listed = entry.text().strip(), self.names(kind)
        found = listed.completions(typed)
        gives = listed.is_open or (is_new and not found.tail)
        self.clear()
        self.offers[:] = [
            _Offer(
                each.name,
                each.name + found.tail,
                each.source,
                each.explain(),
                None,
                Request("give", kind, each.content) if each.is_gear and gives else None,
            )
            for each in found.names[:6]
        ]
        if self.offers and not listed.named(found.head):
            self.offers.append(_Offer(f"Just “{typed}”", typed, is_aside=True))
        if kind in self.own_kinds():
            label = f"Make {'an' if kind[0] in 'aeiou' else 'a'} {kind} of my own…"
            self.offers.append(_Offer(label, typed, then=Request("own rule", kind, found.head), is_aside=True))
        if not typed or not self.offers:
            self.close_for(entry)
            return
        self._entry, self._take = entry, take
        self.addItems([each.label for each in self.offers])
        self.setCurrentRow(0 if found.is_sure else -1)
        self._place(entry)

    def _place(self, entry: QLineEdit) -> None:
        room, corner = self.window().rect(), entry.mapTo(self.window(), QPoint(0, 0))
        height = sum(map(self.sizeHintForRow, range(self.count()))) + scaled(10)
        box = QRect(corner.x(), corner.y() + entry.height() + 3, min(scaled(380), room.width()), height)
        if box.bottom() > room.bottom() and corner.y() > room.height() - box.top():
            box.moveBottom(corner.y() - 4)
        box.moveRight(min(box.right(), room.right()))
        self.setGeometry(box.intersected(room))
        self.show()
        self.raise_()

    def follow(self) -> None:
        """Its field has been scrolled."""
        if self._entry:
            self._place(self._entry)

    def close_for(self, entry: QLineEdit) -> bool:
        """Whether it was open."""
        was_open = self._entry is entry
        if was_open:
            self._entry = self._take = None
            self.hide()
        return was_open

    def steer(self, entry: QLineEdit, event: QKeyEvent) -> bool:
        """Whether the key was the list's."""
        if self._entry is entry and (step := _STEPS.get(Qt.Key(event.key()))):
            self.setCurrentRow(max(self.currentRow() + step, -1) % self.count())
            return True
        return event.key() == Qt.Key.Key_Escape and self.close_for(entry)

    def take(self, entry: QLineEdit) -> bool | None:
        """Whether the marked name was accepted; None if there is none."""
        take, row = self._take, self.currentRow()
        if not self.close_for(entry) or row < 0 or take is None:
            return None
        offer = self.offers[row]
        return take(offer.text, offer.then, offer.instead)
