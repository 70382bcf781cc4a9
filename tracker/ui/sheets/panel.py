"""The frame of a sheet panel: the head, the tabbed pages, the menu, and what can be dropped on it."""

from collections.abc import Container, Hashable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget
from shiboken6 import isValid

from tracker.engine.encounter import Combatant, Id
from tracker.engine.roster import rename
from tracker.engine.sheet_lines import Edit, Head, Line
from tracker.engine.sides import side_numbers
from tracker.files.encounters import is_encounter
from tracker.ui import mime, theme
from tracker.ui.change import Change
from tracker.ui.controls import Button, column, holder, row
from tracker.ui.document import Document
from tracker.ui.map.pictures import Picture, portrait_for
from tracker.ui.map.sprites import Look, draw_look, portrait_of
from tracker.ui.menus import add_item, context_menu, drop_down, fill_combatant_menu
from tracker.ui.plain_text import label
from tracker.ui.sheets.line_actions import LineActions
from tracker.ui.sheets.line_list import LineList
from tracker.ui.sheets.tiles import Aside, Bar, Chip, Spot, Tile, Title

if TYPE_CHECKING:
    from tracker.ui.library.panel import LibraryPanel


class _Portrait(Spot):
    """A click opens the fighter's menu."""

    tall = 36

    def __init__(self, panel: "SheetFrame") -> None:
        super().__init__(panel.line_actions)
        self.panel = panel
        self._token: tuple[Look, Picture | None] = Look(0), None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.show_line(Line("Portrait and actions"))

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(self.tall), theme.scaled(self.tall))

    def activate(self) -> None:
        self.panel.show_menu()

    def content(self) -> Hashable:
        return self._token

    def show_token(self, look: Look, portrait: Picture | None) -> None:
        if (look, portrait) != self._token:
            self._token = look, portrait
            self.update()

    def draw(self, painter: QPainter) -> None:
        self._ground(painter, filled=False)
        draw_look(painter, QRectF(self.rect()).center(), round(self.width() / 2 - 2), *self._token)


class SheetFrame(QWidget):
    """A rule system's panel gives it a head and fills its pages. Everything is edited in place, through commands."""

    def __init__(self, document: Document, pages: Iterable[str]) -> None:
        super().__init__()
        self.document = document
        self.fighter: Combatant[Any, Any] | None = None
        self.line_actions = line_actions = LineActions(document, self, self.turn_to)
        self.portrait, self.title, self.posture = _Portrait(self), Title(line_actions), Aside(line_actions)
        self.tiles = [Tile(line_actions) for _ in range(6)]
        self.bars = [Bar(line_actions) for _ in range(2)]
        self.chips = [Chip(line_actions) for _ in range(4)]
        line_actions.figures += [*self.tiles, *self.chips]
        self.tabs, self.stack = QTabBar(), QStackedWidget()
        self.pages = tuple(pages)
        self.lists: dict[str, LineList] = {}
        """Of the pages that have been built, in the order of the stack."""
        self.hint = label("Select a combatant to see their sheet.", "muted", wrap=True)
        self._lay_out()
        self.setAcceptDrops(True)
        self.tabs.currentChanged.connect(self._turn_page)
        document.changed.connect(self.follow)
        document.replaced.connect(self.line_actions.dismiss)

    def _lay_out(self) -> None:
        for name in self.pages:
            self.tabs.addTab(name)
        self.tabs.setDrawBase(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Pages of the sheet")
        self.tabs.setObjectName("pages")
        edit = Button("Edit", self._edit, "heading")
        self.name_row, figures = row(self.title, edit), row(*self.bars, self.posture, gap=4)
        self.name_row.setStretch(0, 1)
        figures.setStretch(2, 1)
        head = row(self.portrait, column(self.name_row, figures, gap=0), gap=4)
        top = column(head, row(*self.tiles, gap=4), row(*self.chips, gap=4), gap=4)
        self.content = holder(column(top, self.tabs, self.stack, gap=3))
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.content, self.hint, margins=(10, 0, 8, 2)))

    def _edit(self) -> None:
        if self.fighter:
            self.document.edit_wanted.emit(self.fighter.id, "")

    def page_widget(self, name: str) -> QWidget:
        return self.lists[name]

    def follow(self, change: Change) -> None:
        if change.encounter:
            self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def fill_page(self, name: str, who: Id) -> None:
        raise NotImplementedError

    @property
    def page(self) -> str:
        return self.pages[self.tabs.currentIndex()]

    def turn_to(self, page: str) -> None:
        self.tabs.setCurrentIndex(self.pages.index(page))

    def offer_pages(self, names: Container[str]) -> None:
        """Only these have a tab."""
        with QSignalBlocker(self.tabs):
            if self.page not in names:
                self.tabs.setCurrentIndex(0)
            for index, name in enumerate(self.pages):
                if self.tabs.isTabVisible(index) != (name in names):
                    self.tabs.setTabVisible(index, name in names)

    def show_nobody(self) -> None:
        self.fighter = None
        self.content.hide()
        self.hint.show()

    def show_fighter(self, fighter: Combatant[Any, Any], head: Head) -> None:
        if self.fighter and fighter.id == self.fighter.id and fighter.sheet is not self.fighter.sheet:
            self.line_actions.dismiss()  # Its entry may have moved.
        self.fighter = fighter
        self.hint.hide()
        self.content.show()
        self._show_head(fighter, head)
        self._turn_page()

    def _show_head(self, fighter: Combatant[Any, Any], head: Head) -> None:
        self.title.show_line(Line(fighter.name, edit=Edit(lambda: fighter.name, partial(rename, fighter.id), "Name")))
        self.posture.show_line(head.aside)
        for spots, shown in ((self.tiles, head.tiles), (self.bars, head.pools), (self.chips, head.chips)):
            for index, each in enumerate(spots):
                each.setVisible(index < len(shown))
        for spot, line in (*zip(self.tiles, head.tiles, strict=False), *zip(self.chips, head.chips, strict=False)):
            spot.show_line(line)
        for bar, (pool, edit) in zip(self.bars, head.pools, strict=False):
            bar.show_pool(pool, edit, bar is self.bars[0])
        self._show_portrait()
        if data := self.document.encounter.images.get(fighter.portrait):
            portrait_for(fighter.portrait, data).when_ready(self._show_portrait)

    def _show_portrait(self) -> None:
        if isValid(self) and (fighter := self.fighter):
            encounter = self.document.encounter
            look = Look(side_numbers(encounter.combatants).get(fighter.side, 0), self.document.system.glyph(fighter))
            self.portrait.show_token(look, portrait_of(fighter.portrait, encounter.images))

    def prepare(self) -> None:
        """For a subclass: build what play will soon need, while the window is idle."""

    def build_page(self, name: str) -> None:
        if name not in self.lists:
            self.lists[name] = LineList(self.line_actions, name)
            self.stack.addWidget(page := self.page_widget(name))
            for each in (self.lists[name], page.focusProxy()):
                if each:
                    self.setTabOrder(self.tabs, each)

    def _turn_page(self) -> None:
        """Only the page in sight is filled."""
        self.build_page(self.page)
        self.stack.setCurrentIndex(list(self.lists).index(self.page))
        if self.fighter:
            self.fill_page(self.page, self.fighter.id)

    def show_menu(self) -> None:
        from tracker.ui.library.exports import copy_statblocks
        from tracker.ui.map.map_files import choose_portrait

        if self.fighter is None:
            return
        menu, who = context_menu(self), self.fighter.id
        add_item(menu, "Portrait…", partial(choose_portrait, self.document, self, (who,)))
        if library := self._library():
            add_item(menu, "Save to the library", partial(library.save_combatants, (who,)))
            add_item(menu, "Import a newer sheet…", partial(library.files.choose_newer_sheet, who))
        add_item(menu, "Copy as a stat block", partial(copy_statblocks, self.document, (who,)))
        menu.addSeparator()
        fill_combatant_menu(menu, self.document, (who,))
        drop_down(menu, self.portrait)

    def _library(self) -> "LibraryPanel | None":
        from tracker.ui.library.panel import LibraryPanel

        top: QWidget = self
        while parent := top.parentWidget():
            top = parent
        return getattr(top, "library", None) or top.findChild(LibraryPanel)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        from tracker.ui.map.map_files import is_map_file, is_picture_file

        files = mime.files_in(event.mimeData())
        takes_file = len(files) == 1 and not is_encounter(files[0]) and not is_map_file(files[0]) and self._library()
        is_portrait = len(files) == 1 and is_picture_file(files[0])
        if self.fighter and (event.mimeData().hasFormat(mime.GEAR) or takes_file or is_portrait):
            mime.accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        """Gear and body plans from the library, a portrait, or a file with a newer sheet or a body plan."""
        from tracker.ui.map.map_files import import_portrait, is_picture_file

        if self.fighter is None:
            return
        who, files = self.fighter.id, mime.files_in(event.mimeData())
        mime.accept_as_copy(event)
        if gear := bytes(event.mimeData().data(mime.GEAR).data()):
            self._give(who, gear)
        elif files and is_picture_file(files[0]):
            import_portrait(self.document, files[0], (who,))
        elif library := self._library():
            library.importing.start(files, onto=who)

    def _give(self, who: Id, gear: bytes) -> None:
        from tracker.files.library_format import decode_entries
        from tracker.ui.library.gear import give

        with self.document.reporting():
            give(self.document, (who,), [each for _, each in decode_entries(self.document.system, gear, "That gear")])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.show_menu()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
