"""What there is to take in the scene in play. Each thing is dragged onto a member of the party."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.party import foes_standing
from tracker.engine.spoils import Spoil, bearers, divide_spoils, give_spoils, spoils_in
from tracker.ui import icons, theme
from tracker.ui.adventure.parts import Panel, menu_button
from tracker.ui.controls import Index
from tracker.ui.document import Document
from tracker.ui.menus import add_item, context_menu, lazy_menu
from tracker.ui.mime import carrying
from tracker.ui.painting import RIGHT, draw_text, fill
from tracker.ui.plain_text import label, literal, tooltip
from tracker.ui.theme import scaled

_SPOIL = "application/x-combat-tracker-spoil"
_MOST_ROWS = 6
_GLYPHS = {"weapon": "attack", "armor": "fa:shirt"}


def spoil_in(mime: QMimeData) -> str:
    return bytes(mime.data(_SPOIL).data()).decode(errors="replace")


class SpoilsList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.spoils: dict[str, Spoil] = {}
        self.setAccessibleName("Spoils")
        self.setProperty("role", "clear")
        self.setItemDelegate(_SpoilRow(self))
        self.setDragDropMode(QListWidget.DragDropMode.DragOnly)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def mimeData(self, items: Sequence[QListWidgetItem]) -> QMimeData:
        return carrying(_SPOIL, items[0].text().encode(errors="replace"))


class _SpoilRow(QStyledItemDelegate):
    def __init__(self, view: SpoilsList) -> None:
        super().__init__(view)
        self.view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(scaled(100), scaled(22))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        spoil, box, colours = self.view.spoils[index.data()], QRectF(option.rect), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            fill(painter, box, colours.raised, 4)
        plain = "item" if spoil.source else "fa:coins" if spoil.item.quantity > 9 else "fa:gem"
        glyph = _GLYPHS.get(spoil.item.kind, plain)
        icons.draw(painter, QRectF(box.left() + 2, box.top(), scaled(13), box.height()), glyph, colours.accent)
        box.adjust(scaled(22), 0, -3, 0)
        taken = draw_text(painter, box, str(spoil.item), theme.font(), colours.text)
        draw_text(
            painter,
            box.adjusted(taken + 8, 0, 0, 0),
            spoil.source or "treasure",
            theme.font(0.85),
            colours.muted,
            RIGHT,
        )


class SpoilsPanel(Panel):
    def __init__(self, document: Document) -> None:
        self.document, self.list, self.hint = document, SpoilsList(), label(role="small", wrap=True)
        self.share = menu_button("Share out", self._fill, "link", "Or drag each thing onto one of the party")
        super().__init__("Spoils", self.share, self.list, self.hint)
        self.list.customContextMenuRequested.connect(self._open_menu)
        self.list.activated.connect(lambda index: self._open_menu(self.list.visualRect(index).bottomLeft()))

    def refresh(self) -> None:
        before, self.list.spoils = list(self.list.spoils), spoils_in(self.document.fight)
        if before != (names := list(self.list.spoils)):
            at, scrolled = self.list.currentRow(), self.list.verticalScrollBar().value()
            self.list.clear()
            self.list.addItems(names)
            self.list.setCurrentRow(min(at, len(names) - 1))
            self.list.verticalScrollBar().setValue(scrolled)
        self.list.setToolTip(tooltip("Drag it onto one of the party. With Shift, you say how many."))
        self.list.setFixedHeight(min(len(names), _MOST_ROWS) * scaled(22))
        self.list.viewport().update()
        for part in (self.list, self.share):
            part.setVisible(bool(names))
        is_guarded = bool(names and foes_standing(self.document.fight))
        self.hint.setText("Foes still stand here." if is_guarded else "Nothing to take in the scene in play.")
        self.hint.setVisible(is_guarded or not names)

    def _fill(self, menu: QMenu) -> None:
        for name, spoil in self.list.spoils.items():
            text = f"{spoil.item} ({spoil.source})" if spoil.source else str(spoil.item)
            menu.addMenu(lazy_menu(literal(text), partial(self._fill_takers, name=name), menu))

    def _fill_takers(self, menu: QMenu, name: str) -> None:
        document, spoil = self.document, self.list.spoils[name]
        for who in bearers(document.fight):
            add_item(menu, f"To {document.fight[who].name}", partial(document.do, give_spoils(name, who)))
        if spoil.item.quantity > 1:
            menu.addSeparator()
            add_item(menu, "Divide evenly", partial(document.do, divide_spoils(name)))
            add_item(menu, "Some of it…", partial(document.do, give_spoils.partly(spoil=name)))

    def _open_menu(self, at: QPoint) -> None:
        if item := self.list.currentItem():
            menu = context_menu(self)
            self._fill_takers(menu, item.text())
            menu.popup(self.list.viewport().mapToGlobal(at))
