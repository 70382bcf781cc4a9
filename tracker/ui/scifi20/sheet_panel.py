"""The selected combatant's SciFi20 sheet: a person's, an object's or a vessel's."""

from tracker.engine.encounter import Id
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.views.layouts import LAYOUTS, PAGE_NAMES
from tracker.ui.document import Document
from tracker.ui.sheets.panel import SheetFrame


class SheetPanel(SheetFrame):
    def __init__(self, document: Document) -> None:
        super().__init__(document, PAGE_NAMES)
        document.selection_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        fight, who = self.document.fight, next(iter(self.document.selection), None)
        if not isinstance(fight, Fight):
            return
        if who is None:
            self.show_nobody()
            return
        layout = LAYOUTS[type(fight[who].sheet)]
        self.offer_pages(layout.pages)
        self.show_fighter(fight[who], layout.head(fight, who))

    def fill_page(self, name: str, who: Id) -> None:
        fight = self.document.fight
        if isinstance(fight, Fight):
            self.lists[name].show_lines(LAYOUTS[type(fight[who].sheet)].pages[name](fight, who))
