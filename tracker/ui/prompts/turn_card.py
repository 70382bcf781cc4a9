"""The card at the start of a turn: what this fighter most likely does, and searchable lists of all the rest."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.chances import percent
from tracker.engine.questions import Option
from tracker.engine.turn_card import MOST_TILES, Tile, leaves, other_offers, take, tiles
from tracker.engine.views import ITEMS, OTHER, SPELLS, Offer
from tracker.resources import table
from tracker.ui import icons, theme
from tracker.ui.controls import Button
from tracker.ui.document import Document
from tracker.ui.menus import take_offer
from tracker.ui.painting import CENTRE, draw_text, fill
from tracker.ui.picker import Picker
from tracker.ui.plain_text import label, tooltip
from tracker.ui.prompts.roll_figures import in_a_sentence
from tracker.ui.theme import scaled

TILE_KEYS = "QZXV"
"""None is in a called roll, whether a number or a word such as "miss", and none is a maneuver's."""
_LISTS = {SPELLS: ("Spells", "spell", "S"), ITEMS: ("Items", "item", "T"), OTHER: ("Other", "search", "/")}
_GAP, _SIDE, _LEAST_TILE = 6, 104, 132
_WHY = {"urgent": "Comes first", "again": "As last turn"}


def _draw_key(painter: QPainter, right: float, middle: float, key: str) -> float:
    """Returns its left edge."""
    colours, font = theme.colours(), theme.font(0.8)
    width = max(QFontMetricsF(font).horizontalAdvance(key) + scaled(8), scaled(17))
    box = QRectF(right - width, middle - scaled(8), width, scaled(16))
    painter.setPen(colours.line.lighter(130) if colours.dark else colours.muted)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, 3, 3)
    draw_text(painter, box, key, font, colours.muted, CENTRE)
    return box.left()


class _ListButton(Button):
    def __init__(self, name: str, glyph: str, key: str) -> None:
        super().__init__(tip=f"Key: {key}")
        self.name, self.glyph, self.key = name, glyph, key
        self.setAccessibleName(name)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        ink, side = theme.colours().text if self.isEnabled() else theme.colours().muted, scaled(12)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.6)
            icons.draw(painter, QRectF(8, 0, side, self.height()), self.glyph, ink)
            _draw_key(painter, self.width() - 6, self.height() / 2, self.key)
            draw_text(painter, QRectF(self.rect()).adjusted(side + 14, 0, 0, 0), self.name, theme.font(0.95), ink)


class TileButton(Button):
    def __init__(self) -> None:
        super().__init__()
        self.tile: Tile | None = None
        self.key, self.is_first = "", False

    def show_tile(self, tile: Tile, key: str, is_first: bool, shows_odds: bool) -> None:
        self.tile, self.key, self.is_first = tile, key, is_first
        suggestion, first = tile.suggestion, next(iter(tile.figures), None)
        self.figure, self.note = "", _WHY.get(tile.why, "")
        if shows_odds and first and first.text.endswith("%"):
            harm = "".join(f", {each.text}" for each in tile.figures if each.text.startswith("about"))
            self.figure, self.note = first.text, in_a_sentence(first.label) + harm
        elif shows_odds and suggestion.chance is not None:
            self.figure, self.note = percent(suggestion.chance), "works"
        self.setAccessibleName(suggestion.label)
        self.setAccessibleDescription(f"{suggestion.reason}. {self.figure} {self.note}")
        self.setToolTip(tooltip(suggestion.label, suggestion.reason, f"Key: {key}"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.tile is None:
            return
        colours, suggestion, pad = theme.colours(), self.tile.suggestion, scaled(10)
        edge = colours.text if self.hasFocus() else colours.accent if self.is_first else None
        inner = QRectF(self.rect()).adjusted(pad, scaled(7), -pad, -scaled(6))
        head = QRectF(inner.left(), inner.top(), inner.width(), scaled(20))
        foot = QRectF(inner.left(), inner.bottom() - scaled(24), inner.width(), scaled(24))
        title, reason, bold = (
            suggestion.label,
            suggestion.reason[:1].upper() + suggestion.reason[1:],
            theme.font(1, True),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill(
                painter,
                QRectF(self.rect()).adjusted(1, 1, -1, -1),
                colours.raised if self.underMouse() else colours.card,
                8,
                edge,
            )
            glyph = QRectF(head.left(), head.top(), scaled(15), head.height())
            icons.draw(painter, glyph, _glyph(self.tile), colours.accent if self.is_first else colours.muted)
            head.setRight(_draw_key(painter, head.right() + 2, head.center().y(), self.key) - 3)
            head.setLeft(glyph.right() + scaled(6))
            words = title.split(" ")
            cut = len(words)
            while cut > 1 and QFontMetricsF(bold).horizontalAdvance(" ".join(words[:cut])) > head.width():
                cut -= 1
            draw_text(painter, head, " ".join(words[:cut]), bold, colours.text)
            text = QRectF(inner.left(), head.bottom(), inner.width(), scaled(16))
            if cut < len(words):
                draw_text(painter, text, " ".join(words[cut:]), theme.font(0.95, True), colours.text)
                text.translate(0, scaled(17))
            painter.setFont(theme.font(0.85))
            painter.setPen(colours.muted)
            line = painter.fontMetrics().lineSpacing()
            lines = max(1, int(((foot.top() + 3 if self.figure or self.note else inner.bottom()) - text.top()) // line))
            text.setHeight(lines * line)
            fitting = painter.fontMetrics().elidedText(
                reason, Qt.TextElideMode.ElideRight, int(text.width() * (lines - 0.2 * (lines > 1)))
            )
            painter.drawText(text, Qt.TextFlag.TextWordWrap, fitting)
            taken = draw_text(painter, foot, self.figure, theme.font(1.4, True), theme.odds_colour(self.figure))
            foot.adjust(taken + 4 * bool(taken), scaled(3), pad - 2, 0)
            draw_text(painter, foot, self.note, theme.font(0.85), colours.muted)


def _glyph(tile: Tile) -> str:
    by_deed = table("window/icons")["deeds"]
    return str(by_deed.get(tile.suggestion.command.name) or by_deed.get(tile.opens, "play"))


class TurnCard(QWidget):
    """The tiles are worked out after the rest of the window has been drawn, or when a key needs them."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.shows_odds = self.ranks_for_pcs = True
        self.tiles: list[Tile] = []
        self.buttons = [TileButton() for _ in range(MOST_TILES)]
        self.lists = {key: _ListButton(*look) for key, look in _LISTS.items()}
        self.text = label(role="muted", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        for at, button in enumerate(self.buttons):
            button.run = partial(self._take, at)
        for key, each in self.lists.items():
            each.run = partial(self._open, key)
        for widget in (*self.buttons, *self.lists.values(), self.text):
            widget.setParent(self)
        self._offers: Sequence[Offer] = ()
        self._shown: object = None
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._work_out)

    def refresh(self, text: str) -> None:
        self.text.setText(text)
        self._due.start(0)

    def _work_out(self) -> None:
        self._due.stop()
        document, encounter = self.document, self.document.encounter
        if document.question or encounter.active is None or document.controller.foes_played is not None:
            self._shown, self.tiles = None, []
        elif self._shown != (now := (id(encounter), len(document.controller.log), self.ranks_for_pcs)):
            self._shown, self._kept = now, encounter
            self.tiles = tiles(document.controller, self.ranks_for_pcs or not encounter[encounter.active].player)
            self._offers = document.system.turn_offers(document.fight)
        for at, (button, tile) in enumerate(zip(self.buttons, self.tiles, strict=False)):
            key = document.system.command(tile.suggestion.command.name).shortcut if tile.opens == "end_turn" else ""
            button.show_tile(tile, key or TILE_KEYS[at], at == 0, self.shows_odds)
        for key in (SPELLS, ITEMS):
            self.lists[key].setEnabled(any(offer.id == key for offer in self._offers))
        self.lists[SPELLS].setVisible("cast" in document.system.commands)
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        room, height = self.width() - scaled(_SIDE), self.height()
        across = max(1, min(MOST_TILES, room // scaled(_LEAST_TILE)))
        shown = min(len(self.tiles), across)
        for at, button in enumerate(self.buttons):
            button.setGeometry(at * room // across, 0, room // across - _GAP + 2, height)
            button.setVisible(at < shown)
        left = shown * room // across + _GAP
        self.text.setGeometry(left, 0, max(0, room - left - _GAP), height)
        self.text.setVisible(shown < across)
        for at, each in enumerate(self.lists.values()):
            each.setGeometry(room, 1 + at * (height + 3) // 3, scaled(_SIDE), (height + 3) // 3 - 5)

    def _take(self, at: int) -> None:
        self._work_out()
        if at < len(self.tiles):
            self.document.attempt(partial(take, self.document.controller, self.tiles[at]))

    def _open(self, key: str) -> None:
        self._work_out()
        document = self.document
        own = next((offer for offer in self._offers if offer.id == key), None)
        if key == SPELLS and own:
            take_offer(document, own)  # Its card opens on the list of spells.
            return
        offers = other_offers(document.controller) if key == OTHER else list(leaves(own.more if own else ()))
        rows = [
            Option(str(at), offer.label, cells=(offer.refusal or offer.tip,), dimmed=bool(offer.refusal))
            for at, offer in enumerate(offers)
        ]
        if rows:
            Picker(self.lists[key], rows, (), lambda at: take_offer(document, offers[int(at)])).pop_up()

    def take_key(self, event: QKeyEvent) -> bool:
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        letter = "" if held or event.isAutoRepeat() else event.text().upper()
        listed = next((key for key, button in self.lists.items() if button.key == letter), None)
        if listed:
            self._open(listed)
        elif letter and letter in TILE_KEYS:
            self._take(TILE_KEYS.index(letter))
        return bool(listed or (letter and letter in TILE_KEYS))
