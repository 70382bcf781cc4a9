"""What the active combatant can do, as a row of buttons."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.questions import Option
from tracker.engine.views import ITEMS, OTHER, SPELLS, Offer
from tracker.ui import theme
from tracker.ui.change import Change
from tracker.ui.controls import DROP_DOWN, Button, Flow
from tracker.ui.document import Document
from tracker.ui.menus import take_offer, with_refusal
from tracker.ui.painting import CENTRE, Pictures
from tracker.ui.prompts.card import leaves_the_bar
from tracker.ui.prompts.lists import open_list
from tracker.ui.theme import scaled

_ROOM_FOR_THE_TIMELY = 76
_TEXT = 0.92
_PADDING = QSize(12, 8)


def flattened(offers: Iterable[Offer]) -> Iterator[Offer]:
    for offer in offers:
        yield offer
        yield from flattened(offer.more)


def _listed(offer: Offer) -> str:
    """One that is against the rules says why."""
    name = with_refusal(offer.label, offer.refusal)
    return f"{name} ›" if offer.more else f"{name}  ({offer.shortcut})" if offer.shortcut else name


class _Maneuver(Button):
    """It paints itself: each maneuver changes the look of all the others, and restyling a button is slow."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self._pictures, self.role = pictures, ""

    def show_as(self, role: str) -> None:
        if role != self.role:
            self.role = role
            self.update()

    def sizeHint(self) -> QSize:
        return _size_for(self.text(), theme.look())

    def paintEvent(self, event: QPaintEvent) -> None:
        content = self.text(), self.role, self.hasFocus(), self.underMouse(), self.isDown()
        with QPainter(self) as painter:
            self._pictures.draw(painter, self.rect(), content, self._draw)

    def _draw(self, painter: QPainter) -> None:
        now, font = theme.colours(), theme.font(_TEXT)
        font.setItalic(self.role == "refused")
        ground = now.accent_fill if self.role == "primary" else now.raised if self.isDown() else now.card
        painter.setPen(now.text if self.hasFocus() else now.muted if self.underMouse() else ground)
        painter.setBrush(ground)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4.5, 4.5)
        painter.setFont(font)
        painter.setPen({"primary": now.on_accent, "refused": now.muted, "timely": now.accent}.get(self.role, now.text))
        painter.drawText(self.rect(), CENTRE | Qt.TextFlag.TextHideMnemonic, self.text())


@lru_cache(maxsize=256)
def _size_for(text: str, look: object) -> QSize:
    return QFontMetrics(theme.font(_TEXT)).size(Qt.TextFlag.TextShowMnemonic, text) + _PADDING


class ManeuverBar(Flow):
    """One line. The everyday offers keep their places, those that apply only now follow, and the rest are in a menu."""

    def __init__(self, document: Document) -> None:
        super().__init__(gap=3)
        self.document = document
        self._offers: list[Offer] | None = None
        self._on_bar: list[Offer] = []
        self._pictures, self._maneuvers = Pictures(), list[_Maneuver]()
        self.rest = _Maneuver(self._pictures)
        self.rest.show_text(DROP_DOWN.strip(), "More maneuvers")
        self.rest.setAccessibleName("More maneuvers")
        self.setAccessibleName("Maneuvers")
        self.rest.setParent(self)
        self.rest.hide()
        document.changed.connect(self._follow)

    def _follow(self, change: Change) -> None:
        if change.encounter:
            self._offers = None
        if self._offers is None and leaves_the_bar(self.document.question):
            self.refresh()

    @property
    def offers(self) -> list[Offer]:
        """While a card has the bar's room, they are worked out only for a key."""
        if self._offers is None:
            self.refresh()
        return self._offers or []

    def refresh(self) -> None:
        document = self.document
        self._offers = [] if document.encounter.active is None else list(document.system.turn_offers(document.fight))
        listed = (offer for offer in self.offers if offer.id not in (SPELLS, ITEMS, OTHER))
        self._on_bar = sorted(listed, key=lambda offer: offer.timely)
        while len(self._maneuvers) < len(self._on_bar):
            self._maneuvers.append(_Maneuver(self._pictures))
            self._maneuvers[-1].setParent(self)
        for button, offer in zip(self._maneuvers, self._on_bar, strict=False):
            tips = (offer.tip, offer.refusal, offer.shortcut and f"Key: {offer.shortcut}")
            button.show_text(offer.label, "\n".join(filter(None, tips)))
            button.setAccessibleDescription("chosen" if offer.chosen else offer.refusal)
            button.run = partial(self._take, offer, button)
            button.show_as("primary" if offer.chosen else "refused" if offer.refusal else "timely" * offer.timely)
        self._fit()

    def _fit(self) -> None:
        room = self.width() - self.rest.sizeHint().width()
        used, shown, left_out = 0, list[QWidget](), list[Offer]()
        for button, offer in zip(self._maneuvers, self._on_bar, strict=False):
            width = button.sizeHint().width() + self.gap
            if used + width <= room - (0 if offer.timely else scaled(_ROOM_FOR_THE_TIMELY)):
                used += width
                shown.append(button)
            else:
                left_out.append(offer)
                button.hide()
        self.rest.run = partial(self._take, Offer("", more=tuple(left_out)), self.rest)
        self.rest.show_as("primary" if any(offer.chosen for offer in left_out) else "")
        self.arrange([*shown, self.rest] if left_out else shown)

    def heightForWidth(self, width: int) -> int:
        return self.rest.sizeHint().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def take_key(self, event: QKeyEvent) -> bool:
        """Take the offer whose shortcut this is, if there is one."""
        pressed, offers = QKeySequence(event.keyCombination()), self.offers
        buttons = {id(offer): each for offer, each in zip(self._on_bar, self._maneuvers, strict=False)}
        for top in offers:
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
