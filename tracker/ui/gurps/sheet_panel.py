"""The selected fighter's GURPS sheet, with its body diagram."""

from collections.abc import Iterable
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QWidget

from tracker.engine.encounter import Combatant, Id
from tracker.engine.questions import Adjusted, Field
from tracker.engine.sheet_lines import Edit, Line
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.wounds.quick_entry import take_damage
from tracker.gurps.views.sheet import tiles
from tracker.gurps.views.sheet.fight_page import body_page, fight_page
from tracker.ui import theme
from tracker.ui.change import Change
from tracker.ui.controls import column, holder, scrolling
from tracker.ui.document import Document
from tracker.ui.menus import add_item, context_menu
from tracker.ui.sheets.panel import SheetFrame

if TYPE_CHECKING:
    from tracker.ui.gurps.body_diagram import BodyDiagram

PAGES = ("Fight", "Body", "Spells", "Skills", "Traits", "Gear", "More")


def _lines(page: str, fight: Fight, who: Id) -> Iterable[Line]:
    if page in ("Fight", "Body"):
        return (fight_page if page == "Fight" else body_page)(fight, who)
    lines: Iterable[Line] = getattr(import_module("tracker.gurps.views.sheet.pages"), f"{page.lower()}_page")(
        fight, who
    )
    return lines


class SheetPanel(SheetFrame):
    """While a card asks for a hit location, it shows the target's body, until another fighter is selected."""

    def __init__(self, document: Document) -> None:
        super().__init__(document, PAGES)
        self._target: Id | None = None
        self._follows_target = True
        self._page_before_aim: str | None = None
        self._odds_due = QTimer(self, singleShot=True, interval=40)
        self._odds_due.timeout.connect(self._show_odds)
        self.tabs.currentChanged.connect(self._show_aim)
        document.selection_changed.connect(self._selected)
        self.refresh()

    @cached_property
    def body(self) -> "BodyDiagram":
        from tracker.ui.gurps.body_diagram import BodyDiagram

        body = BodyDiagram()
        body.picked.connect(self._picked)
        body.menu_wanted.connect(self._offer_armor)
        theme.restyled.connect(body.fit)
        return body

    def prepare(self) -> None:
        """An attack turns to the body."""
        self.build_page("Body")
        self.stack.ensurePolished()

    def page_widget(self, name: str) -> QWidget:
        if name != "Body":
            return self.lists[name]
        page = scrolling(holder(column(self.body, self.lists[name], gap=2)))
        page.setFocusProxy(self.body)
        return page

    def _location_field(self) -> Field | None:
        question = self.document.question
        return next((field for field in question.fields if field.key == "location"), None) if question else None

    def _selected(self) -> None:
        self._follows_target = False
        self._show_subject()

    def follow(self, change: Change) -> None:
        if change.replaced or (self.fighter and self.fighter.id in change.combatants):
            self.refresh()
        else:
            self._show_subject()

    def _show_subject(self) -> None:
        """The fighter who is shown is as before, but the sheet may have to be another's."""
        if self._subject() is self.fighter:
            self._show_aim()
        else:
            self.refresh()

    def _subject(self) -> Fighter | None:
        document, question = self.document, self.document.question
        target = getattr(question.subject, "target", None) if question and self._location_field() else None
        if target != self._target:
            self._target, self._follows_target = target, True
        who = target if target is not None and self._follows_target else next(iter(document.selection), None)
        return None if who is None else document.encounter[who]

    def refresh(self) -> None:
        fight = self.document.fight
        if not isinstance(fight, Fight):
            return
        if fighter := self._subject():
            self.offer_pages([name for name in PAGES if name != "Spells" or fighter.sheet.spells])
            with QSignalBlocker(self.tabs):  # The page is filled once, below.
                self._turn_for_aim(fighter)
            self.show_fighter(fighter, tiles.head(fight, fighter.id))
        else:
            self.show_nobody()
        self._show_aim()

    def fill_page(self, name: str, who: Id) -> None:
        fight = self.document.fight
        if isinstance(fight, Fight):
            self.lists[name].show_lines(_lines(name, fight, who))
            if name == "Body":
                self.body.show_parts(tiles.body_parts(fight, who))

    def _turn_for_aim(self, fighter: Combatant[Any, Any] | None) -> Field | None:
        """To the body while a card asks for a location on it, and back again. Returns that card's field."""
        field = self._location_field() if fighter and fighter.id == self._target else None
        before = self._page_before_aim
        if field and before is None:
            self._page_before_aim = self.page
            self.turn_to("Body")
        elif before and not field:
            self._page_before_aim = None
            if self.page == "Body":
                self.turn_to(before if self.tabs.isTabVisible(PAGES.index(before)) else "Fight")
        return field

    def _show_aim(self) -> None:
        if field := self._turn_for_aim(self.fighter):
            from tracker.ui.gurps.body_diagram import Aim

            self.body.show_aim(Aim(str(field.value), self.body.aim.odds if self.body.aim else {}))
            self._odds_due.start()
        elif "Body" in self.lists:
            self.body.show_aim(None)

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
            self.line_actions.edit(edit, self.body, self.body.boxes()[location].toRect())

    def _offer_armor(self, part: tiles.Part) -> None:
        from tracker.gurps.views.sheet import pages

        if self.fighter is None:
            return
        menu, box = context_menu(self), self.body.boxes()[part.location.name].toRect()
        for text, edit in pages.armor_edits(self.fighter, part.location):
            add_item(menu, f"{text}…", partial(self.line_actions.edit, edit, self.body, box))
        menu.popup(self.body.mapToGlobal(box.bottomLeft()))
