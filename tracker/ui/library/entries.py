"""The library's list."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QPoint, QRect, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.files.importers.system_files import files_for
from tracker.files.library import Entry, Library
from tracker.files.library_format import encode_entries
from tracker.ui import mime
from tracker.ui.controls import ENTER_KEYS, Index
from tracker.ui.key_claim import KeyClaim
from tracker.ui.keys import is_mac
from tracker.ui.library.task import SLICE
from tracker.ui.list_model import Role
from tracker.ui.painting import RIGHT, draw_text
from tracker.ui.plain_text import tooltip
from tracker.ui.theme import colours, font, scaled

BLURB = Role.AccessibleDescriptionRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_DELETE_KEYS = (Qt.Key.Key_Delete, *([Qt.Key.Key_Backspace] if is_mac() else []))


class EntryModel(QStringListModel):
    """Its base holds a blank for each entry, so that laying out thousands of rows makes no call into Python."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self.library = library
        self._names: Counter[str] = Counter()
        self.count = 1
        """How many copies a drag adds."""

    def show(self, entries: list[Entry]) -> None:
        self._names = Counter([entry.key for entry in entries if entry.category == "character"])
        self.entries = entries
        self.setStringList([""] * len(entries))

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        return self.text(self.entries[index.row()], role) if 0 <= index.row() < len(self.entries) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def text(self, entry: Entry, role: int) -> str | None:
        record = entry.record
        if role == Role.DisplayRole:
            return record.name
        if role == Role.ToolTipRole:
            origin = (
                "From the bestiary" if entry.bundled else record.source and f"From {record.origin or record.source}"
            )
            how = "Drag it to the map or the turn order." if record.kind == "character" else "Drag it onto a sheet."
            how += " An earlier release imported it: right-click to read it again." * entry.is_outdated
            return tooltip(record.name, self._blurb(entry), ", ".join(record.tags), origin, *record.warnings[:5], how)
        return self._blurb(entry) if role == BLURB else None

    def _blurb(self, entry: Entry) -> str:
        content = entry.content
        if entry.record.kind == "character":
            place = f"{entry.record.place} · " if self._names[entry.key] > 1 and entry.record.place else ""
            return "PC · " * entry.record.player + place + self.library.system.blurb(content)
        return files_for(self.library.system.key).blurb(content)

    def supportedDragActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction

    def mimeTypes(self) -> list[str]:
        return [mime.COMMAND, mime.GEAR]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        """One character, or all of the gear."""
        entries = [self.entries[index.row()] for index in indexes]
        if characters := [entry for entry in entries if entry.record.kind == "character"]:
            return mime.command_mime(self.library.adding(characters[0], self.count))
        return mime.carrying(mime.GEAR, encode_entries(self.library.system, [(e.record, e.content) for e in entries]))


class _Delegate(QStyledItemDelegate):
    has_time: Callable[[int], bool]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, scaled(24))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        now, box = colours(), QRectF(option.rect).adjusted(5, 0, -5, 0)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if is_selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(now.muted if option.state & QStyle.StateFlag.State_HasFocus else now.card)
            painter.setBrush(now.raised if is_selected else now.card)
            painter.drawRoundedRect(option.rect.adjusted(1, 1, -1, -1), 4, 4)
        taken = draw_text(painter, box.adjusted(0, 0, -box.width() / 4, 0), index.data(), font(), now.text)
        if self.has_time(index.row()):
            draw_text(painter, box.adjusted(taken + 10, 0, 0, 0), index.data(BLURB), font(0.85), now.muted, RIGHT)
        painter.restore()


class EntryList(QListView):
    wanted = Signal(int)
    """So many of the selected entries: Enter or a double click for the usual number, or a digit."""
    unwanted = Signal()
    looked_at = Signal()
    """An entry has been clicked, or reached by a key."""
    left = Signal()
    """Escape, or the start of a drag."""

    def __init__(self, model: EntryModel) -> None:
        super().__init__()
        self.entries = model
        self.setAccessibleName("Library")
        self.setModel(model)
        self.setItemDelegate(delegate := _Delegate(self))
        delegate.has_time, self._slice_ends = self._has_time, 0.0
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QListView.DragDropMode.DragOnly)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setMinimumHeight(30)
        self.doubleClicked.connect(lambda: self.wanted.emit(model.count))
        self.clicked.connect(self.looked_at)
        self.escape = KeyClaim(self)
        KeyClaim(self, *_DELETE_KEYS, *ENTER_KEYS)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._slice_ends = 0
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The notice of an import takes its room from the list, just after the new entry has been pointed out."""
        was_in_view = QRect(QPoint(), event.oldSize()).intersects(self.visualRect(self.currentIndex()))
        super().resizeEvent(event)
        if was_in_view:
            self.scrollTo(self.currentIndex())

    def _has_time(self, row: int) -> bool:
        """A blurb may need a stat block to be read. Those that one painting has no time for are left to the next."""
        now = time.monotonic()
        self._slice_ends = self._slice_ends or now + SLICE
        if now <= self._slice_ends or self.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
            return True
        self.update(self.entries.index(row))
        return False

    def chosen(self) -> list[Entry]:
        return [self.entries.entries[row] for row in sorted(index.row() for index in self.selectedIndexes())]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.wanted.emit(self.entries.count)
        elif Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9:
            self.wanted.emit(event.key() - Qt.Key.Key_0)
        elif event.key() in _DELETE_KEYS:
            self.unwanted.emit()
        elif event.key() in self.escape.keys:
            self.left.emit()
        else:
            before = self.currentIndex()
            super().keyPressEvent(event)
            if self.currentIndex() != before:
                self.looked_at.emit()

    def startDrag(self, actions: Qt.DropAction) -> None:
        self.left.emit()
        super().startDrag(actions)
