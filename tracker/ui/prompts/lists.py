"""Where the card's lists open, so that none covers the map: over the card if they fit there, or else beside it."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from tracker.engine.questions import Option, first_row
from tracker.engine.views import Offer
from tracker.ui import theme
from tracker.ui.controls import ENTER_KEYS, row
from tracker.ui.plain_text import tooltip
from tracker.ui.theme import scaled

UNDER_THE_MAP = "under_the_map"
"""The name of the widget that holds the maneuver bar and the card."""
_ROW, _EDGE, _LEAST_WIDTH, _MOST_WIDTH = 22, 3, 180, 420


def _on_screen(widget: QWidget) -> QRect:
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def _card_of(widget: QWidget) -> QWidget:
    while widget.objectName() != UNDER_THE_MAP and (parent := widget.parentWidget()):
        widget = parent
    return widget


def card_width(within: QWidget) -> int:
    return _card_of(within).width()


def beside_the_card(anchor: QWidget) -> QRect:
    """The column of panels on the screen, to the card's right unless there is room only on its left."""
    holder = _card_of(anchor)
    card, room = _on_screen(holder), _on_screen(holder.window()) & holder.screen().availableGeometry()
    left, right, least = card.left() - room.left(), room.right() - card.right(), scaled(_LEAST_WIDTH)
    if right < least and left > right:
        return QRect(room.left(), room.top(), min(max(left, least), scaled(_MOST_WIDTH)), room.height())
    width = min(max(right, least), scaled(_MOST_WIDTH))
    return QRect(min(card.right() + 1, room.right() + 1 - width), room.top(), width, room.height())


class ShortList(QWidget):
    """A menu in columns. It is deleted when it closes."""

    def __init__(
        self, anchor: QWidget, options: Sequence[Option], ticked: Collection[str], picked: Callable[[str], object]
    ) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.anchor, self.shown, self.picked, self.table = anchor, options, picked, QListWidget()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setLayout(row(table := self.table))
        table.setObjectName("short_list")
        table.setAccessibleName(anchor.accessibleName())
        table.setWrapping(True)
        table.setMouseTracking(True)
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        table.itemEntered.connect(table.setCurrentItem)
        table.itemClicked.connect(self._take)
        table.ensurePolished()
        texts = ["✓ " * (each.key in ticked) + " · ".join(filter(None, (each.label, *each.cells))) for each in options]
        self._cell = QSize(max(map(table.fontMetrics().horizontalAdvance, texts)) + scaled(26), scaled(_ROW))
        for option, text in zip(options, texts, strict=True):
            item = QListWidgetItem(text, table)
            item.setSizeHint(self._cell)
            item.setToolTip(tooltip(option.detail))
            if option.dimmed:
                item.setForeground(theme.colours().muted)
        table.setCurrentRow(first_row(options, ticked))

    def pop_up(self) -> bool:
        """Under its button, or else to one side of it, where a second click picks nothing. False if it cannot fit."""
        card, button = _on_screen(_card_of(self.anchor)), _on_screen(self.anchor)
        columns = -(-len(self.shown) // max(1, (card.height() - 2 * _EDGE) // self._cell.height()))
        size = QSize(columns * self._cell.width(), -(-len(self.shown) // columns) * self._cell.height())
        size += QSize(2 * _EDGE + 2, 2 * _EDGE + 2)
        left = max(card.left(), min(button.left(), card.right() + 1 - size.width()))
        top = max(card.top(), min(button.top(), card.bottom() + 1 - size.height()))
        corners = ((left, button.bottom() + 2), (button.right() + 2, top), (button.left() - size.width() - 1, top))
        boxes = (QRect(QPoint(*corner), size) for corner in (*corners, (left, top)))
        if box := next(filter(card.adjusted(0, 0, 0, 2).contains, boxes), None):
            self.setGeometry(box)
            self.show()
            self.table.setFocus()
        else:
            self.deleteLater()
        return box is not None

    def _take(self) -> None:
        self.close()
        self.picked(self.shown[self.table.currentRow()].key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._take()
        else:
            super().keyPressEvent(event)


def open_list(
    anchor: QWidget,
    options: Sequence[Option],
    picked: Callable[[str], object],
    ticked: Collection[str] = (),
) -> None:
    """An option's cells are short figures, such as its odds."""
    if options and not ShortList(anchor, options, ticked, picked).pop_up():
        rows = [each.__replace__(cells=(*each.cells, each.detail)) for each in options]
        open_table(anchor, rows, (), picked, ticked)


def open_table(
    anchor: QWidget,
    options: Sequence[Option],
    headings: Sequence[str],
    picked: Callable[[str], object],
    ticked: Collection[str] = (),
) -> None:
    """An option's last cell says what it does."""
    from tracker.ui.picker import Picker

    Picker(anchor, options, headings, picked, ticked).pop_up_in(beside_the_card(anchor))


def offer_rows(offers: Sequence[Offer]) -> list[Option]:
    """For a table. Each key is the offer's place."""
    return [
        Option(str(at), offer.label, cells=(offer.refusal or offer.tip,), dimmed=bool(offer.refusal))
        for at, offer in enumerate(offers)
    ]
