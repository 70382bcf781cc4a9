"""The card at the start of a turn: what this fighter most likely does, and searchable lists of all the rest."""

from collections.abc import Sequence
from functools import partial
from math import inf
from time import thread_time

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.chances import percent
from tracker.engine.roster import end_turn
from tracker.engine.stepwise import Stepwise
from tracker.engine.turn_card import MOST_TILES, Tile, leaves, other_offers, take, tiles
from tracker.engine.views import ITEMS, OTHER, SPELLS, Offer
from tracker.resources import table
from tracker.ui import icons, theme
from tracker.ui.controls import Button
from tracker.ui.document import Document
from tracker.ui.first_paint import after_first_paint
from tracker.ui.map.moves import distance_text
from tracker.ui.menus import take_offer
from tracker.ui.painting import CENTRE, draw_text, fill, wrapped
from tracker.ui.plain_text import label, tooltip
from tracker.ui.prompts.lists import offer_rows, open_table
from tracker.ui.prompts.roll_figures import in_a_sentence
from tracker.ui.theme import scaled

TILE_KEYS = "QZXV"
"""None is in a called roll, whether a number or a word such as "miss", and none is a maneuver's."""
_LISTS = {SPELLS: ("Spells", "spell", "S"), ITEMS: ("Items", "item", "T"), OTHER: ("Other", "search", "/")}
_GAP, _SIDE, _LEAST_TILE = 6, 104, 132
_SLICE = 0.012
"""Seconds of work on the tiles between two looks at the window's events."""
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
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tile: Tile | None = None
        self.key = self.figure = self.note = self.reason = ""
        self.is_first = False

    def show_tile(self, tile: Tile, key: str, is_first: bool, shows_odds: bool, distance: str) -> None:
        self.tile, self.key, self.is_first = tile, key, is_first
        suggestion, first = tile.suggestion, next(iter(tile.figures), None)
        self.figure, self.note = (distance, "of movement") if tile.moves else ("", _WHY.get(tile.why, ""))
        if shows_odds and first and first.text.endswith("%"):
            harm = "".join(f", {each.text}" for each in tile.figures if each.text.startswith("about"))
            self.figure, self.note = first.text, in_a_sentence(first.label) + harm
        elif shows_odds and suggestion.chance is not None:
            self.figure, self.note = percent(suggestion.chance), suggestion.note or "works"
        elif suggestion.figure:
            self.figure, self.note = suggestion.figure, suggestion.note
        facts = [suggestion.reason, f"moves {distance}" if tile.moves and self.figure != distance else "", tile.roll]
        reason = " · ".join(filter(None, facts))
        self.reason = reason[:1].upper() + reason[1:]
        self.setAccessibleName(suggestion.label)
        self.setAccessibleDescription(f"{self.reason}. {self.figure} {self.note}")
        self.setToolTip(tooltip(suggestion.label, self.reason, f"Key: {key}"))
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self.left.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.tile is None:
            return
        colours, pad = theme.colours(), scaled(9)
        edge = colours.text if self.hasFocus() else colours.accent if self.is_first else None
        inner = QRectF(self.rect()).adjusted(pad, scaled(7), -pad, -scaled(6))
        foot = QRectF(inner.left(), inner.bottom() - scaled(24), inner.width() + pad - 3, scaled(24))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ground = colours.raised if self.underMouse() else colours.card
            fill(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), ground, 8, edge)
            inner.setTop(self._paint_title(painter, inner, self.tile))
            inner.setBottom(foot.top() + 3 if self.figure or self.note else inner.bottom())
            font = theme.font(0.85)
            for line in wrapped(self.reason, font, inner.width(), int(inner.height() // scaled(14))):
                draw_text(
                    painter, QRectF(inner.left(), inner.top(), inner.width(), scaled(14)), line, font, colours.muted
                )
                inner.translate(0, scaled(14))
            taken = draw_text(painter, foot, self.figure, theme.font(1.4, True), theme.odds_colour(self.figure))
            draw_text(painter, foot.adjusted(taken + 4 * bool(taken), scaled(3), 0, 0), self.note, font, colours.muted)

    def _paint_title(self, painter: QPainter, inner: QRectF, tile: Tile) -> float:
        """On one line or two. Returns where it ends."""
        colours, bold = theme.colours(), theme.font(0.96, True)
        head = QRectF(inner.left(), inner.top(), inner.width(), scaled(18))
        glyph = QRectF(head.left(), head.top(), scaled(14), head.height())
        icons.draw(painter, glyph, _glyph(tile), colours.accent if self.is_first else colours.muted)
        head.setRight(_draw_key(painter, head.right() + 2, head.center().y(), self.key) - 3)
        head.setLeft(glyph.right() + scaled(6))
        for line in wrapped(tile.suggestion.label, bold, head.width(), 2):
            draw_text(painter, head, line, bold, colours.text)
            head.translate(0, scaled(15))
            head.setRight(inner.right())
        return head.top() + scaled(5)


def _glyph(tile: Tile) -> str:
    by_deed = table("window/icons")["deeds"]
    return tile.suggestion.glyph or str(by_deed.get(tile.suggestion.command.name) or by_deed.get(tile.opens, "play"))


class TurnCard(QWidget):
    """The tiles are worked out after the rest of the window has been drawn, or when a key needs them."""

    previewed = Signal(tuple)
    """The markings of the tile that the pointer is on."""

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
            button.pointed.connect(partial(self._preview, at))
            button.left.connect(partial(self._preview, MOST_TILES))
        for key, each in self.lists.items():
            each.run = partial(self._open, key)
        for widget in (*self.buttons, *self.lists.values(), self.text):
            widget.setParent(self)
        self._offers: Sequence[Offer] = ()
        self._shown: object = None
        self._recap = self._advice = ""
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._work)
        self._is_news = False
        self._steps: Stepwise[list[Tile]] | None = None

    def refresh(self, recap: str, advice: str) -> None:
        """Any room that the tiles leave tells what has just happened, or else how to act."""
        self._recap, self._advice, self._is_news = recap, advice, True
        after_first_paint(self.timer.start)

    @property
    def is_due(self) -> bool:
        return self.timer.isActive()

    def _work(self) -> None:
        """The round of events that paints a change has enough to do."""
        is_news, self._is_news = self._is_news, False
        self.timer.start() if is_news else self.work_out(_SLICE)

    def work_out(self, seconds: float = inf) -> None:
        """If that takes longer, it shows no tiles and goes on once the window has had its turn."""
        self.timer.stop()
        document, encounter = self.document, self.document.encounter
        is_played = document.controller.foes_played is not None and not encounter[encounter.active or 0].player
        if document.question or encounter.active is None or is_played:
            self._shown, self._steps, self.tiles = None, None, []
        elif self._shown != (now := (encounter, len(document.controller.log), self.ranks_for_pcs)):
            self._shown, self.tiles = now, []
            self._steps = tiles(document.controller, self.ranks_for_pcs or not encounter[encounter.active].player)
            self._offers = document.system.turn_offers(document.fight)
        self._take_steps(thread_time() + seconds)
        self._show_tiles()

    def _take_steps(self, until: float) -> None:
        try:
            while self._steps and thread_time() < until:
                next(self._steps)
        except StopIteration as end:
            self._steps, self.tiles = None, end.value or []
        if self._steps:
            self.timer.start()

    def _show_tiles(self) -> None:
        document, encounter = self.document, self.document.encounter
        for at, (button, tile) in enumerate(zip(self.buttons, self.tiles, strict=False)):
            key = end_turn.shortcut if tile.opens == end_turn.name else ""
            distance = distance_text(tile.moves, encounter.board) if encounter.board else ""
            button.show_tile(tile, key or TILE_KEYS[at], at == 0, self.shows_odds, distance)
        is_over = any(tile.opens == end_turn.name for tile in self.tiles)
        self.text.setText("" if self._steps else self._recap or ("" if is_over else self._advice))
        for key in (SPELLS, ITEMS):
            self.lists[key].setEnabled(any(offer.id == key for offer in self._offers))
        self.lists[SPELLS].setVisible("cast" in document.system.commands)
        self._place()

    def _preview(self, at: int) -> None:
        self.previewed.emit(self.tiles[at].markings if at < len(self.tiles) else ())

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
        lists = [each for each in self.lists.values() if not each.isHidden()]
        for at, each in enumerate(lists):
            each.setGeometry(room, 1 + at * (height + 3) // len(lists), scaled(_SIDE), (height + 3) // len(lists) - 5)

    def _take(self, at: int) -> None:
        self.work_out()
        if at < len(self.tiles):
            self.document.attempt(partial(take, self.document.controller, self.tiles[at]))

    def _open(self, key: str) -> None:
        self.work_out()
        document = self.document
        own = next((offer for offer in self._offers if offer.id == key), None)
        if key == SPELLS and own:
            take_offer(document, own)  # Its card opens on the list of spells.
            return
        offers = other_offers(document.controller) if key == OTHER else list(leaves(own.more if own else ()))
        if offers:
            open_table(self.lists[key], offer_rows(offers), (), lambda at: take_offer(document, offers[int(at)]))

    def take_key(self, event: QKeyEvent) -> bool:
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        letter = "" if held or event.isAutoRepeat() else event.text().upper()
        listed = next((key for key, button in self.lists.items() if button.key == letter), None)
        if listed:
            self._open(listed)
        elif letter and letter in TILE_KEYS:
            self._take(TILE_KEYS.index(letter))
        return bool(listed or (letter and letter in TILE_KEYS))
