"""The library's list with its search, and what can be done to its entries."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.engine.encounter import Id
from tracker.engine.names import listing
from tracker.engine.roster import checked_name
from tracker.files.importers.system_files import files_for
from tracker.files.library import Entry, Kept, Library, by_file
from tracker.files.library_folder import CATEGORIES, Version
from tracker.files.library_format import Record
from tracker.ui.controls import DROP_DOWN, Button, Labelled, LineEntry, column, row
from tracker.ui.docks import Dock
from tracker.ui.document import Document
from tracker.ui.in_place_editor import InPlaceEditor
from tracker.ui.library.entries import EntryList, EntryModel
from tracker.ui.library.gear import give
from tracker.ui.library.notice_bar import NoticeBar
from tracker.ui.library.preview import Preview
from tracker.ui.library.task import FEW, Task
from tracker.ui.menus import add_item, context_menu, drop_down
from tracker.ui.plain_text import label, tooltip

_QUERY = re.compile(r"\s*(?:add\s+)?(?:([1-9]\d{0,2})\s*x?\s+)?(.*)", re.I | re.S)
_ALL = "All kinds"


class LibraryBrowser(QWidget):
    open_requested = Signal(object)
    """An `Opened` that is to take the place of the open fight."""

    edit_wanted = Signal(object)
    """An `Entry` that is a character."""
    new_wanted = Signal(object)
    """The `Blank` of a new entry."""

    is_importing = False

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.library = Library(document.system)
        self.task: Task | None = None
        self.model = EntryModel(self.library)
        self.view, self.notice_bar = EntryList(self.model), NoticeBar()
        self.search = LineEntry("Search the library", "Search, or drop a file here")
        self.search.setToolTip(tooltip("A name or a tag. Enter adds the first match, and “6 orc” adds six."))
        self.more = Button("⋯", tip="Import, paste, tags")
        self.more.setAccessibleName("Library menu")
        self.empty = label(role="muted", wrap=True)
        self.empty.hide()
        top = row(self.search, self.more, gap=4)
        self.category = ""
        self.kinds = Button(_ALL + DROP_DOWN, self._offer_kinds, "quiet", "Show only one kind")
        self.make = Button("Make a foe…", role="quiet", tip="From a role, a strength and an era")
        self.preview: Preview | None = None
        self.setLayout(
            column(
                top,
                row(self.kinds, None, self.make, gap=0),
                self.notice_bar,
                self.empty,
                self.view,
                gap=4,
                margins=(10, 2, 8, 4),
            )
        )
        self.editor = InPlaceEditor(self)
        self.search.textChanged.connect(self.refresh)
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._pause.timeout.connect(self.show_preview)
        self.search.textChanged.connect(self._typed)
        self.view.looked_at.connect(self.show_preview)
        self.view.left.connect(self.hide_preview)
        document.changed.connect(self.hide_preview)
        self.search.entered.connect(self._add_best)
        self.view.wanted.connect(lambda count: self.add(self.view.chosen(), count))
        self.view.unwanted.connect(lambda: self.remove(self.view.chosen()))
        document.replaced.connect(self._replaced)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._focus_moved)
            app.applicationStateChanged.connect(self._look_again)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.model.entries:
            QTimer.singleShot(0, self, self._read)  # The window paints first.

    def _read(self) -> None:
        """A small library is listed at once, and a large one when its files have been read in slices."""
        reading = Task(self.library.files.reading(), self)
        reading.finished.connect(self.refresh)
        reading.finished.connect(reading.deleteLater)
        reading.advance(FEW, seconds=0)

    def hideEvent(self, event: QHideEvent) -> None:
        self.hide_preview()

    def _typed(self, text: str) -> None:
        self.hide_preview()
        if text:
            self._pause.start()

    def show_preview(self) -> None:
        """Of what Enter would add."""
        self._pause.stop()
        entries = self.view.chosen() or self.model.entries[: bool(self.search.text())]
        if len(entries) != 1 or not self.isVisible():
            self.hide_preview()
            return
        entry, record = entries[0], entries[0].record
        choices: list[Labelled] = [("Give to the selected", partial(self.add, entries))]
        if record.kind == "character":
            choices = [("Add to the fight", partial(self.add, entries, self.model.count)), *self.copies_of(entry)]
        self.preview, self.view.escape.keys = self.preview or Preview(self), (Qt.Key.Key_Escape,)
        tags = " · ".join(filter(None, (", ".join(record.tags), record.place)))
        self.preview.present(record.name, tags, files_for(self.library.system.key).describe(entry.content), choices)

    def hide_preview(self) -> None:
        self._pause.stop()
        self.view.escape.keys = ()
        if self.preview:
            self.preview.hide()

    def _focus_moved(self) -> None:
        if QApplication.focusWidget() not in (self.search, self.view):
            self.hide_preview()

    def _offer_kinds(self) -> None:
        menu, present = context_menu(self), {"", *(entry.category for entry in self.library.entries())}
        for category, title in ({"": _ALL} | CATEGORIES).items():
            if category in present:
                add_item(menu, title, partial(self.narrow_to, category), checked=category == self.category)
        drop_down(menu, self.kinds)

    def narrow_to(self, category: str) -> None:
        self.category = category
        self.kinds.show_text(CATEGORIES.get(category, _ALL) + DROP_DOWN, "Show only one kind")
        self.hide_preview()
        self.refresh()

    def copies_of(self, entry: Entry) -> list[Labelled]:
        def copy(steps: int) -> None:
            with self.document.reporting():
                self.show_new(self.library.tougher_copy(entry, steps))

        return [("Tougher copy", partial(copy, 1)), ("Weaker copy", partial(copy, -1))]

    def show_new(self, entry: Entry) -> None:
        self.unfold()
        self.point_out([entry])
        self.view.setFocus()
        self.show_preview()
        self.document.notify(f"Saved to the library: {entry.record.name}.")

    def characters_at_hand(self) -> list[Entry]:
        """Until the library's files have been read, which may take a while, only the bestiary's."""
        entries = self.library.entries() if self.model.entries else self.library.bestiary
        return [entry for entry in entries if entry.record.kind == "character"]

    def look_again(self) -> None:
        self.library.files.look_again()
        self._refresh_in_place()

    def _replaced(self) -> None:
        if self.library.system is not self.document.system:
            self.library = self.model.library = Library(self.document.system)
            self.notice_bar.setVisible(self.is_importing)
            self.narrow_to("")

    def refresh(self) -> None:
        query = _QUERY.fullmatch(self.search.text())
        assert query is not None
        count, words = int(query[1] or 1), query[2]
        found = self.library.search(words, self.category)
        if not found and words.lower().endswith("s"):
            found = self.library.search(words[:-1], self.category)
        self.model.count = count
        self.model.show(found)
        among = f" among the {CATEGORIES[self.category].lower()}" if self.category else ""
        self.empty.setText(f"Nothing matches{among}." if words else "Drop character files here, or paste stat blocks.")
        self.empty.setVisible(not found)
        if notices := self.library.notices:
            more = f" So it is with {len(notices) - 2} more." if len(notices) > 2 else ""
            self.document.notify(" ".join(notices[:2]) + more)
            notices.clear()

    def point_out(self, entries: Sequence[Entry]) -> None:
        """Show the whole library, at the first of these."""
        self.search.clear()
        self.narrow_to("")
        wanted = set(entries)
        if rows := [row for row, entry in enumerate(self.model.entries) if entry in wanted]:
            self.view.setCurrentIndex(self.model.index(rows[0]))

    def unfold(self) -> None:
        dock = self.parentWidget()
        while dock and not isinstance(dock, Dock):
            dock = dock.parentWidget()
        if isinstance(dock, Dock):
            dock.show()
            dock.set_folded(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.search.hasFocus() and self.model.entries:
            self.view.setCurrentIndex(self.model.index(0))
            self.view.setFocus()
            self.show_preview()
        else:
            super().keyPressEvent(event)

    def _add_best(self) -> None:
        if self.search.text():
            self.add(self.view.chosen() or self.model.entries[:1], self.model.count)
            self.search.clear()  # Space belongs to the fight again.

    def add(self, entries: Sequence[Entry], count: int = 1) -> None:
        """Characters join the fight; gear and body plans go to the selected combatants."""
        characters = [entry for entry in entries if entry.record.kind == "character"]
        if gear := [entry.content for entry in entries if entry not in characters]:
            give(self.document, self.document.selection, gear)
        if characters:
            self.document.do(*(self.library.adding(entry, count) for entry in characters))
        if not self.document.selection:
            self.document.select(*self.document.encounter.order[:1])

    def _attempt(self, step: Callable[[], object]) -> bool:
        try:
            with self.document.reporting():
                step()
                return True
            return False
        finally:
            self._refresh_in_place()

    def _refresh_in_place(self) -> None:
        self.hide_preview()
        place = self.view.verticalScrollBar().value()
        self.refresh()
        self.view.doItemsLayout()
        self.view.verticalScrollBar().setValue(place)

    def _look_again(self, state: Qt.ApplicationState) -> None:
        """Another running copy may have changed the library while this one was behind it."""
        if state == Qt.ApplicationState.ApplicationActive and self.model.entries and self.library.files.look_again():
            self._refresh_in_place()

    def change(self, entry: Entry, record: Record, content: Any) -> None:
        self._attempt(lambda: self.library.change(entry, record, content))

    def run(
        self, steps: Iterable[object], then: Callable[[], object] = lambda: None, even_if_stopped: bool = False
    ) -> None:
        """Do a job of any length on the library. A short one is over when this returns."""
        is_done = is_long = False

        def guarded() -> Iterator[object]:
            nonlocal is_done
            with self.document.reporting():
                yield from steps
                is_done = True

        def finish() -> None:
            self.task = None
            task.deleteLater()
            if is_long:
                self.notice_bar.hide()
            self._refresh_in_place()
            if is_done or even_if_stopped:
                then()

        if self.task:
            self.document.notify("The library is busy. Try again in a moment.")
            return
        self.task = task = Task(guarded(), self)
        task.finished.connect(finish)
        task.advance(FEW)
        if is_long := self.task is task:
            self.notice_bar.tell("Working…", ("Stop", task.stop), closable=False)

    def drop_edit(self, entry: Entry, part: str) -> bool:
        return self._attempt(partial(self.library.drop_edit, entry, part))

    def put_back(self, version: Version) -> None:
        if self._attempt(partial(self.library.files.write, version.path, version.entries)):
            self.document.notify(f"Put back {listing([each.record.name for each in version.entries], most=3)}.")

    def set_role(self, entries: Sequence[Entry], player: bool) -> None:
        self.run(self.library.change(each, each.record.__replace__(player=player), each.content) for each in entries)

    def rename(self, entry: Entry) -> None:
        def apply(text: str) -> None:
            self.change(entry, entry.record.__replace__(name=checked_name(text)), entry.content)

        self.editor.open(self.view.geometry(), entry.record.name, "Name", apply)

    def retag(self, entries: Sequence[Entry]) -> None:
        """The tags that the entries share are edited; each keeps its others."""
        shared = [tag for tag in entries[0].record.tags if all(tag in entry.record.tags for entry in entries)]

        def retagged(entry: Entry, text: str) -> Entry:
            typed = [" ".join(tag.split()) for tag in text.split(",") if tag.strip()]
            tags = dict.fromkeys((*(tag for tag in entry.record.tags if tag not in shared), *typed))
            return self.library.change(entry, entry.record.__replace__(tags=tuple(tags)), entry.content)

        def apply(text: str) -> None:
            self.run(retagged(entry, text) for entry in entries)

        self.editor.open(self.view.geometry(), ", ".join(shared), "Tags, with commas between", apply)

    def remove(self, entries: Sequence[Entry]) -> None:
        own, library = [entry for entry in entries if not entry.bundled], self.library

        files = by_file(own).values()

        def put_back() -> None:
            self.run(map(library.restore, files), self.notice_bar.hide)

        if entries and not own:
            self.document.notify("The bestiary comes with the program, and cannot be removed.")
        elif own:
            text = f"Removed {listing([entry.record.name for entry in own], most=3)}."
            self.run(map(library.remove, files), partial(self.notice_bar.tell, text, ("Put back", put_back)))

    def save_combatants(self, ids: Sequence[Id]) -> None:
        """Nothing is replaced unless the GM then asks for it."""
        encounter, library = self.document.encounter, self.library
        kept: list[Kept] = []

        def tell() -> None:
            text = f"Saved to the library: {listing(dict.fromkeys(each.entry.record.name for each in kept))}."
            self.document.notify(text)
            if len(kept) == 1 and (old := kept[0].namesake):
                self.unfold()
                replace = (f"Replace {old.record.name}", partial(self._replace, library, old, kept[0].entry))
                self.notice_bar.tell(f"{text} It already had another {old.record.name}, and both are kept.", replace)

        if listed := [who for who in ids if who in encounter.order]:
            self.run(map(kept.append, map(partial(library.keep, encounter), listed)), tell)

    def _replace(self, library: Library, old: Entry, new: Entry) -> None:
        def put_back() -> None:
            self.run(map(library.restore, [[old, new]]), self.notice_bar.hide)

        if self._attempt(partial(library.replace, old, new)):
            self.notice_bar.tell(f"Replaced {old.record.name}.", ("Put back", put_back))
