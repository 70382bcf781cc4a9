"""The editor for one entry of a sheet, which the sheet panel opens beside itself."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QWidget

from tracker.engine.editing.cells import Reveal, Section
from tracker.engine.encounter import Id
from tracker.files.library import Library
from tracker.ui.controls import Button, column, row
from tracker.ui.document import Document
from tracker.ui.editor.window import SheetWindow
from tracker.ui.theme import scaled


class EntryWindow(SheetWindow):
    """`entry` is a key such as "weapons.2"; or a list's own, such as "weapons", to add to it."""

    def __init__(
        self,
        document: Document,
        who: Id,
        library: Library,
        parent: QWidget,
        entry: str,
        show_whole: Callable[[], object],
    ) -> None:
        super().__init__(document, who, library, parent)
        self.part, self._entry = entry.partition(".")[0], entry
        self._others: set[str] = set()
        self._count = -1
        whole = Button("The whole sheet", lambda: self.close() and show_whole())
        foot = row(whole, self.status, self.done)
        foot.setStretch(1, 1)
        self.setLayout(column(self.area, foot, gap=8, margins=(10, 10, 10, 10)))
        self.other_stops += [self.done, whole]
        self.stack_columns(True)

    def describe(self) -> Sequence[Section]:
        """The entry, and any that are added here. Once one has been removed, the whole list."""
        (section,) = (each for each in super().describe() if each.key == self.part)
        listed = getattr(self._sheet, self.part)
        count = len(listed) if isinstance(listed, tuple) else 1
        if self._count < 0:
            self._others = {f"{self.part}.{at}" for at in range(count)} - {self._entry}
        elif count < self._count:
            self._others = set()
        self._count = count
        rows = [each for each in section.rows if each.entry not in self._others]
        rows[:1] = [each.__replace__(labelled=True, ruled=False) for each in rows[:1]]
        return [section.__replace__(rows=rows, column="right")]

    def open_beside(self, panel: QWidget, top: int) -> None:
        room = panel.screen().availableGeometry().adjusted(8, 32, -8, -8)
        box, left = (
            QRect(QPoint(), QSize(scaled(660), scaled(360)).boundedTo(room.size())),
            panel.mapToGlobal(QPoint()).x(),
        )
        box.moveLeft(left - box.width() - 8 if left - box.width() > room.left() else left + panel.width() + 8)
        box.moveRight(min(box.right(), room.right()))
        box.moveTop(max(room.top(), min(top - 20, room.bottom() - box.height())))
        self.setGeometry(box)
        self.reveal(Reveal(f"{self._entry}.open"))
        self.show()
        self.activateWindow()
        links = self.cards[self.part].section.links
        adding = [each for each in links if ".add " in each.key]
        if self._entry == self.part and adding and (widget := self.cell(adding[0].key)) and adding[0].run:
            self.attempt(widget, adding[0].run)
        else:
            self.focusNextChild()
