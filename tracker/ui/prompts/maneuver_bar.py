"""What the active combatant can do, as a row of buttons."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence

from tracker.engine.views import Offer
from tracker.ui.controls import Button, Flow, set_role
from tracker.ui.document import Document
from tracker.ui.menus import add_offers, context_menu


def flattened(offers: Iterable[Offer]) -> Iterator[Offer]:
    for offer in offers:
        yield offer
        yield from flattened(offer.more)


class ManeuverBar(Flow):
    def __init__(self, document: Document) -> None:
        super().__init__(gap=3)
        self.document = document
        self.offers: list[Offer] = []
        self.setAccessibleName("Maneuvers")
        self.setObjectName("maneuvers")
        document.changed.connect(self.refresh)

    def refresh(self) -> None:
        active = self.document.encounter.active is not None
        self.offers = list(self.document.system.turn_offers(self.document.fight)) if active else []
        buttons = self.buttons(len(self.offers))
        for button, offer in zip(buttons, self.offers, strict=True):
            tips = (offer.tip, offer.refusal, offer.shortcut and f"Key: {offer.shortcut}")
            button.show_text(offer.label, "\n".join(filter(None, tips)))
            button.setAccessibleDescription("chosen" if offer.chosen else offer.refusal)
            button.run = partial(self._take, offer, button)
            set_role(button, "primary" if offer.chosen else "refused" if offer.refusal else "")
        self.arrange(buttons)

    def take_key(self, event: QKeyEvent) -> bool:
        """Take the offer whose shortcut this is, if there is one."""
        pressed = QKeySequence(event.keyCombination())
        for top, button in zip(self.offers, self.buttons(len(self.offers)), strict=True):
            for offer in flattened([top]):
                if offer.shortcut and QKeySequence(offer.shortcut) == pressed:
                    self._take(offer, button)
                    return True
        return False

    def _take(self, offer: Offer, button: Button) -> None:
        if offer.more:
            menu = context_menu(self)
            add_offers(menu, self.document, offer.more)
            menu.popup(button.mapToGlobal(button.rect().bottomLeft()))
        elif offer.command:
            self.document.do(offer.command)
