"""The selected fighter's sheet. Everything on it is edited in place, through commands."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from tracker.engine.encounter import Id
from tracker.engine.public import side_numbers
from tracker.engine.questions import Adjusted, Field
from tracker.engine.roster import rename
from tracker.files.encounters import is_encounter
from tracker.gurps.fight import Fight
from tracker.gurps.injury.quick_entry import take_damage
from tracker.gurps.sheet_view import figures, pages
from tracker.gurps.sheet_view.line import Edit, Line
from tracker.gurps.status import Fighter
from tracker.ui import mime, theme
from tracker.ui.controls import column, holder, row, scrolling
from tracker.ui.document import Document
from tracker.ui.gurps.acting import Acting
from tracker.ui.gurps.body_diagram import Aim, BodyDiagram
from tracker.ui.gurps.line_list import LineList
from tracker.ui.gurps.tiles import Aside, Bar, Chip, Spot, Tile, Title
from tracker.ui.library.exports import copy_statblocks
from tracker.ui.library.outfit import give, outfit_in
from tracker.ui.map.map_files import choose_portrait, import_portrait, is_map_file, is_picture_file
from tracker.ui.map.pictures import picture_for
from tracker.ui.menus import add_item, context_menu, fill_combatant_menu
from tracker.ui.plain import label
from tracker.ui.turn_order.painting import draw_token

if TYPE_CHECKING:
    from tracker.ui.library.panel import LibraryPanel

PAGES: dict[str, Callable[[Fight, Id], Iterable[Line]]] = {
    "Fight": pages.fight_page,
    "Skills": pages.skills_page,
    "Traits": pages.traits_page,
    "Gear": pages.gear_page,
    "More": pages.more_page,
}


class _Portrait(Spot):
    """A click opens the fighter's menu."""

    tall = 30

    def __init__(self, panel: "SheetPanel") -> None:
        super().__init__(panel.acting)
        self.panel = panel
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.show_line(Line("Portrait and actions"))

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(self.tall), theme.scaled(self.tall))

    def activate(self) -> None:
        self.panel.show_menu()

    def draw(self, painter: QPainter) -> None:
        fighter, encounter = self.panel.fighter, self.panel.document.encounter
        if fighter is None:
            return
        self._ground(painter, filled=False)
        side = side_numbers(encounter).get(fighter.side, 0)
        draw_token(painter, QRectF(self.rect()).adjusted(2, 2, -2, -2), fighter, side, encounter.images)


class SheetPanel(QWidget):
    """While a card asks for a hit location, it shows that card's target until another fighter is selected."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.fighter: Fighter | None = None
        self._shown: tuple[object, ...] = ()
        self._target: Id | None = None
        self._follows_target = True
        self.acting = acting = Acting(document, self)
        self.portrait, self.title, self.posture = _Portrait(self), Title(acting), Aside(acting)
        self.tiles = [Tile(acting) for _ in range(6)]
        self.bars = [Bar(acting) for _ in range(2)]
        self.chips = [Chip(acting) for _ in range(4)]
        self.body, self.tabs, self.stack = BodyDiagram(), QTabBar(), QStackedWidget()
        self.lists = {name: LineList(acting, name) for name in PAGES}
        self.hint = label("Select a combatant to see their sheet.", "muted", wrap=True)
        self._odds_due = QTimer(self, singleShot=True, interval=40)
        self._odds_due.timeout.connect(self._show_odds)
        self._lay_out()
        self.setAcceptDrops(True)
        self.body.picked.connect(self._picked)
        self.tabs.currentChanged.connect(self._turn_page)
        self.tabs.currentChanged.connect(self.refresh)
        document.changed.connect(self.refresh)
        document.selection_changed.connect(self._selected)
        document.replaced.connect(self.acting.editor.dismiss)
        self.refresh()

    def _lay_out(self) -> None:
        self.body_area = scrolling(self.body)
        self.body_area.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.body_area.setFixedWidth(theme.scaled(132))
        for name, page in self.lists.items():
            self.tabs.addTab(name)
            self.stack.addWidget(holder(row(self.body_area, page, gap=4)) if name == "Fight" else page)
        self.tabs.setDrawBase(False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setAccessibleName("Pages of the sheet")
        head = row(self.portrait, self.title, self.posture, gap=5)
        head.setStretch(1, 1)
        top = column(head, row(*self.tiles, gap=4), column(*self.bars, gap=0), row(*self.chips, gap=4), gap=4)
        self.content = holder(column(top, self.tabs, self.stack, gap=3))
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.content, self.hint, margins=(12, 0, 10, 4)))

    def _location_field(self) -> Field | None:
        question = self.document.question
        return next((field for field in question.fields if field.key == "location"), None) if question else None

    def _selected(self) -> None:
        self._follows_target = False
        self.refresh()

    def _subject(self) -> Fighter | None:
        document, question = self.document, self.document.question
        target = getattr(question.subject, "target", None) if question and self._location_field() else None
        if target != self._target:
            self._target, self._follows_target = target, True
        who = target if target is not None and self._follows_target else next(iter(document.selection), None)
        return None if who is None else document.encounter[who]

    def refresh(self) -> None:
        """Does nothing unless the shown fighter, or something that their figures depend on, has changed."""
        fight = self.document.fight
        if not isinstance(fight, Fight):
            return
        fighter = self._subject()
        shown = figures.circumstances(fight, fighter.id) if fighter else (None,)
        if shown != self._shown:
            if fighter and self.fighter and fighter.id == self.fighter.id and fighter.sheet is not self.fighter.sheet:
                self.acting.editor.dismiss()  # Its entry may have moved.
            self.fighter, self._shown = fighter, shown
            self.content.setVisible(fighter is not None)
            self.hint.setVisible(fighter is None)
            if fighter:
                self._show_head(fight, fighter)
                self._turn_page()
        self._show_aim()

    def _show_head(self, fight: Fight, fighter: Fighter) -> None:
        who = fighter.id
        self.title.show_line(Line(fighter.name, edit=Edit(lambda: fighter.name, partial(rename, who), "Name")))
        self.posture.show_line(figures.posture(fight, who))
        lines = (*figures.attributes(fight, who), *figures.defenses(fight, who))
        for spot, line in zip((*self.tiles, *self.chips), lines, strict=True):
            spot.show_line(line)
        for bar, (pool, edit) in zip(self.bars, figures.pools(fight, who), strict=True):
            bar.show_pool(pool, edit)
        self.portrait.update()
        if data := fight.encounter.images.get(fighter.portrait):
            picture_for(fighter.portrait, data).when_ready(self.portrait.update)

    def _turn_page(self) -> None:
        """Only the page in sight is filled."""
        self.stack.setCurrentIndex(self.tabs.currentIndex())
        name, fight = list(PAGES)[self.tabs.currentIndex()], self.document.fight
        if self.fighter and isinstance(fight, Fight):
            self.lists[name].show_lines(PAGES[name](fight, self.fighter.id))
            if name == "Fight":
                self.body.show_parts(figures.body_parts(fight, self.fighter.id))

    def _show_aim(self) -> None:
        field = self._location_field()
        if field is None or self.fighter is None or self.fighter.id != self._target:
            self.body.show_aim(None)
        else:
            self.body.show_aim(Aim(str(field.value), self.body.aim.odds if self.body.aim else {}))
            self._odds_due.start()

    def _show_odds(self) -> None:
        """An attack is planned for each location, so this waits until the input has been answered and drawn."""
        question, aim = self.document.question, self.body.aim
        if question and aim and self.body.isVisible():
            odds = self.document.system.odds(self.document.fight, question).by_option
            self.body.show_aim(aim._replace(odds=dict(odds)))

    def _picked(self, location: str) -> None:
        if self.body.aim:
            self.document.answer(Adjusted("location", location))
        elif self.fighter:
            hurt = partial(take_damage, (self.fighter.id,), location=location)
            edit = Edit(str, hurt, f"Damage to the {location}, such as 9 cut")
            self.acting.edit(edit, self.body, self.body.boxes()[location].toRect())

    def show_menu(self) -> None:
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
        menu.popup(self.portrait.mapToGlobal(self.portrait.rect().bottomLeft()))

    def _library(self) -> "LibraryPanel | None":
        from tracker.ui.library.panel import LibraryPanel

        top: QWidget = self
        while parent := top.parentWidget():
            top = parent
        return getattr(top, "library", None) or top.findChild(LibraryPanel)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        files = mime.files_in(event.mimeData())
        takes_file = len(files) == 1 and not is_encounter(files[0]) and not is_map_file(files[0]) and self._library()
        is_portrait = len(files) == 1 and is_picture_file(files[0])
        if self.fighter and (outfit_in(event.mimeData()) or takes_file or is_portrait):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        """Gear and body plans from the library, a portrait, or a file with a newer sheet or a body plan."""
        if self.fighter is None:
            return
        who, files = self.fighter.id, mime.files_in(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if outfit := outfit_in(event.mimeData()):
            give(self.document, (who,), outfit)
        elif files and is_picture_file(files[0]):
            import_portrait(self.document, files[0], (who,))
        elif library := self._library():
            library.importing.start(files, onto=who)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.show_menu()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange) and self.layout():
            self.body_area.setFixedWidth(theme.scaled(132))
            self.lists[list(PAGES)[self.tabs.currentIndex()]].scheduleDelayedItemsLayout()
            self.body.fit()
