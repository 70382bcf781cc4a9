"""What the active combatant can do, as a row of buttons."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.questions import Option
from tracker.engine.views import ITEMS, OTHER, SPELLS, Offer
from tracker.ui.change import Change
from tracker.ui.controls import DROP_DOWN, Button, Flow, set_role
from tracker.ui.document import Document
from tracker.ui.menus import take_offer, with_refusal
from tracker.ui.prompts.lists import open_list
from tracker.ui.theme import scaled

_ROOM_FOR_THE_TIMELY = 76


def flattened(offers: Iterable[Offer]) -> Iterator[Offer]:
    for offer in offers:
        yield offer
        yield from flattened(offer.more)


def _listed(offer: Offer) -> str:
    """One that is against the rules says why."""
    name = with_refusal(offer.label, offer.refusal)
    return f"{name} ›" if offer.more else f"{name}  ({offer.shortcut})" if offer.shortcut else name


class ManeuverBar(Flow):
    """One line. The everyday offers keep their places, those that apply only now follow, and the rest are in a menu."""

    def __init__(self, document: Document) -> None:
        super().__init__(gap=3)
        self.document = document
        self.offers: list[Offer] = []
        self._on_bar: list[Offer] = []
        self.rest = Button(DROP_DOWN.strip(), tip="More maneuvers")
        self.rest.setAccessibleName("More maneuvers")
        self.setAccessibleName("Maneuvers")
        self.setObjectName("maneuvers")
        self.rest.setParent(self)
        self.rest.hide()
        document.changed.connect(self._follow)

    def _follow(self, change: Change) -> None:
        if change.encounter:
            self.refresh()

    def refresh(self) -> None:
        encounter = self.document.encounter
        self.offers = [] if encounter.active is None else list(self.document.system.turn_offers(self.document.fight))
        listed = (offer for offer in self.offers if offer.id not in (SPELLS, ITEMS, OTHER))
        self._on_bar = sorted(listed, key=lambda offer: offer.timely)
        for button, offer in zip(self.buttons(len(self._on_bar)), self._on_bar, strict=True):
            tips = (offer.tip, offer.refusal, offer.shortcut and f"Key: {offer.shortcut}")
            button.show_text(offer.label, "\n".join(filter(None, tips)))
            button.setAccessibleDescription("chosen" if offer.chosen else offer.refusal)
            button.run = partial(self._take, offer, button)
            set_role(button, "primary" if offer.chosen else "refused" if offer.refusal else "timely" * offer.timely)
        self._fit()

    def _fit(self) -> None:
        room = self.width() - self.rest.sizeHint().width()
        used, shown, left_out = 0, list[QWidget](), list[Offer]()
        for button, offer in zip(self.buttons(len(self._on_bar)), self._on_bar, strict=True):
            width = button.sizeHint().width() + self.gap
            if used + width <= room - (0 if offer.timely else scaled(_ROOM_FOR_THE_TIMELY)):
                used += width
                shown.append(button)
            else:
                left_out.append(offer)
                button.hide()
        self.rest.run = partial(self._take, Offer("", more=tuple(left_out)), self.rest)
        set_role(self.rest, "primary" if any(offer.chosen for offer in left_out) else "")
        self.arrange([*shown, self.rest] if left_out else shown)

    def heightForWidth(self, width: int) -> int:
        return self.rest.sizeHint().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def take_key(self, event: QKeyEvent) -> bool:
        """Take the offer whose shortcut this is, if there is one."""
        pressed = QKeySequence(event.keyCombination())
        buttons = {id(offer): each for offer, each in zip(self._on_bar, self.buttons(len(self._on_bar)), strict=True)}
        for top in self.offers:
            for offer in flattened([top]):
                if offer.shortcut and QKeySequence(offer.shortcut) == pressed:
                    self._take(offer, buttons.get(id(top), self.rest))
                    return True
        return False

    def _take(self, offer: Offer, button: Button) -> None:
        if not offer.more:
            take_offer(self.document, offer)
            return
        offers = offer.more
        rows = [
            Option(str(at), _listed(each), each.refusal or each.tip, dimmed=bool(each.refusal))
            for at, each in enumerate(offers)
        ]
        chosen = [str(at) for at, each in enumerate(offers) if each.chosen]
        open_list(button, rows, lambda at: self._take(offers[int(at)], button), chosen)
