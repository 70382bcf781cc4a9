"""A card's settings, each in a place that it keeps while the card is open. The rarer ones open beside the card."""

from collections.abc import Mapping, Sequence
from itertools import count

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tracker.board.hexes import Hex
from tracker.engine.field_parts import PART, parts_in, with_part
from tracker.engine.questions import Adjusted, Field, Value, in_use
from tracker.ui.controls import column, discard, holder, scrolling
from tracker.ui.document import Document
from tracker.ui.map.card_answers import pointed_field
from tracker.ui.prompts.editors import Adjust, Cell, Editor, Number, Pick, Place, Text, Toggle, editor_type, value_text
from tracker.ui.prompts.lists import beside_the_card, card_width
from tracker.ui.theme import scaled

_ROW, _GAP = 24, 4
_LEADING = {"weapon": 0, "target": 1, "location": 2}
_ON_A_SPELL = {"spell": 0, "target": 1, "against": 1, "cost": 2, "source": 3, "radius": 4, "yards": 5, "hex": 5}
"""The cells of a spell's card, which are the same whatever the spell. Others follow them."""
_ONE_LINE = (0.27, 0.29, 0.2, 0.24)
"""The shares of a line that has three settings and the button for the rest."""
_MOST_SPARE = 24
_ROOMY = 760


class _Grid(QWidget):
    """Editors in cells, whose places depend only on the columns' shares and the order of the keys."""

    entered = Signal()

    def __init__(self, adjust: Adjust) -> None:
        super().__init__()
        self.adjust = adjust
        self.shares: Sequence[float] = (1,)
        self.cells: list[QWidget | None] = []
        self.editors: dict[str, Editor] = {}
        self._kept: dict[tuple[str, type[Editor]], Editor] = {}
        """Those that hold nothing typed serve later cards too, which is quicker than styling new ones."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def items(self) -> list[QWidget]:
        return [each for each in self.cells if each]

    def fill(self, fields: Sequence[Field | None], chances: Mapping[str, str], fresh: bool, *last: QWidget) -> None:
        before, self.editors = self.items, {}
        for key, editor in list(self._kept.items()):
            if fresh and (len(self._kept) > _MOST_SPARE or not isinstance(editor, Toggle | Pick)):
                editor.adjust = lambda key, value: None
                discard(self._kept.pop(key))
        self.cells = [*(self._editor(field, chances) if field else None for field in fields), *last]
        for gone in set(before) - set(self.items):
            gone.hide()
        self.setFixedHeight(max(0, -(-len(self.cells) // len(self.shares)) * (scaled(_ROW) + _GAP) - _GAP))
        self._place()
        for item in self.items:
            item.show()
        self.setVisible(bool(self.cells))

    def _editor(self, field: Field, chances: Mapping[str, str]) -> Editor:
        key = field.key, editor_type(field)
        if key not in self._kept:
            self._kept[key] = key[1](field, self.adjust)
            self._kept[key].setParent(self)
            self._kept[key].entered.connect(self.entered)
        editor = self.editors[field.key] = self._kept[key]
        editor.field, editor.chances = field, chances
        editor.show_field(field)
        return editor

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        width = self.width() + _GAP
        for at, cell in enumerate(self.cells):
            line, across = divmod(at, len(self.shares))
            left = round(sum(self.shares[:across]) * width)
            if cell:
                top, wide = line * (scaled(_ROW) + _GAP), round(self.shares[across] * width) - _GAP
                cell.setGeometry(left, top, wide, scaled(_ROW))


class _Popup(QFrame):
    closed = Signal()
    digit_typed = Signal(str)

    def __init__(self, parent: QWidget, grid: _Grid) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("role", "card")
        self.setObjectName("popup")
        self.setAccessibleName("Options")
        self.setLayout(column(scrolling(holder(column(grid, None, gap=0))), margins=(8, 8, 8, 8)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal():
            self.close()
            self.digit_typed.emit(event.text())
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.closed.emit()


class FieldBox(_Grid):
    """A field that goes leaves its cell empty, and one that comes takes an empty cell or the next."""

    closed = Signal()
    """The options beside the card have been put away."""
    digit_typed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(self._adjust)
        self.document = document
        self.options_cell = Cell(self.open_options)
        self.options_cell.setParent(self)
        self.options_cell.hide()
        self.options_link = Cell(self.open_options)
        """Stands in for that cell, beside the card's title, on a card that has room for all its usual settings."""
        self.chances: Mapping[str, str] = {}
        """By option. Working one out may be slow, so that they are looked up only when a list opens."""
        self.rest: _Grid | None = None
        self._popup: _Popup | None = None
        self._fields: tuple[Field, ...] = ()
        self._places: list[str] = []
        self._one_line = self._filling = False

    @property
    def is_open(self) -> bool:
        return self._popup is not None and self._popup.isVisible()

    def show_fields(self, fields: tuple[Field, ...], fresh: bool, one_line: bool) -> None:
        """`fresh` says that this is another card, whose places are dealt anew."""
        fields = tuple(part for field in fields if field.key != "suggest" for part in parts_in(field))
        self._filling, self._fields, self._one_line = True, fields, one_line
        by_key, all_fit = {field.key: field for field in fields}, len(fields) <= 3 and not one_line
        usual = [field.key for field in fields if all_fit or not field.folded]
        homes = _ON_A_SPELL if "spell" in by_key and "cost" in by_key and not one_line else {}
        if fresh:
            self._close()
            self._places, across = [], 3 if homes else _across(fields, len(usual), card_width(self))
            self.shares = _ONE_LINE if one_line else (1 / across,) * across
        self._places = [key if key in by_key else "" for key in self._places]
        leading = _LEADING if "weapon" in usual or one_line else {}
        for key in sorted(usual, key=lambda key: leading.get(key, len(leading))):
            if key not in self._places:
                self._seat(key, homes)
        while self._places and not self._places[-1] and homes:
            self._places.pop()
        if one_line:
            self._places = [*self._places, "", "", ""][:3] if fields else []
        others = self._others()
        last = [self.options_cell] if one_line and others else []
        self.fill([by_key.get(key) for key in self._places], self.chances, fresh, *last)
        self.options_link.setVisible(bool(others) and not one_line)
        told = ", ".join(_told(field) for field in others if in_use(field))
        for button in (self.options_cell, self.options_link):
            button.show_value("Options", told, "Options", told)
            button.keeps_caption = True
        if self.rest and self.is_open:
            self.rest.fill(others, self.chances, False)
            self._place_popup(self.rest)
        self._mark_places()
        self._filling = False

    def _seat(self, key: str, homes: Mapping[str, int]) -> None:
        """In its own cell if it has one, or else in the first empty one that is no other's."""
        free = (at for at in count() if not any(self._places[at : at + 1]))
        at = next(at for at in free if at == homes.get(key) or at not in homes.values())
        self._places += [""] * (at + 1 - len(self._places))
        self._places[at] = key

    def _others(self) -> list[Field]:
        return sorted(
            (field for field in self._fields if field.key not in self._places), key=lambda field: field.folded
        )

    def _mark_places(self) -> None:
        encounter, pointed = self.document.encounter, pointed_field(self.document)
        place = None if encounter.active is None else encounter[encounter.active].place
        for editor in self._all():
            if isinstance(editor, Place):
                editor.start = place.hex if place else Hex(0, 0)
                editor.button.lit = pointed is not None and pointed.key == editor.field.key

    def _all(self) -> list[Editor]:
        return [*self.editors.values(), *(self.rest.editors.values() if self.rest and self.is_open else ())]

    def commit(self) -> None:
        for editor in self._all():
            editor.commit()

    def open_unsettled(self) -> None:
        for editor in self.editors.values():
            if isinstance(editor, Pick) and editor.field.opens and editor.isVisible():
                editor.open()

    def first_blank(self) -> Editor | None:
        return next((each for each in self.editors.values() if isinstance(each, Text) and not each.field.value), None)

    def open_options(self, key: str = "") -> None:
        """With the keyboard on one of them, if it is named."""
        if self.rest is None or self._popup is None:
            self.rest = _Grid(self._adjust_other)
            self.rest.entered.connect(self._close)
            self._popup = _Popup(self, self.rest)
            self._popup.closed.connect(self.closed)
            self._popup.digit_typed.connect(self.digit_typed)
        self.rest.fill(self._others(), self.chances, True)
        self._place_popup(self.rest)
        self._popup.show()
        self._mark_places()
        if editor := self.rest.editors.get(key) or self.editors.get(key):
            editor.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self._popup.setFocus()

    def _place_popup(self, grid: _Grid) -> None:
        if self._popup:
            room = beside_the_card(self)
            self._popup.setGeometry(room.adjusted(0, max(0, room.height() - grid.height() - 18), 0, 0))

    def _close(self) -> None:
        if self._popup and self.is_open:
            if not self._filling:
                self.commit()
            self._popup.close()

    def _adjust_other(self, key: str, value: Value) -> None:
        if self.rest and not isinstance(self.rest.editors.get(key), Number | Text):
            self._close()
        self._adjust(key, value)

    def _adjust(self, key: str, value: Value) -> None:
        question = self.document.question
        key, _, part = key.partition(PART)
        field = next((each for each in question.fields if each.key == key), None) if question else None
        if self._filling or field is None:
            return
        if field.joiner:
            value = with_part(field, int(part or 0), str(value))
        if field.on_map:
            self.document.pointing_at = key
        if field.value != value or field.opens:
            self.document.answer(Adjusted(key, value))
        else:
            self.document.attempt(lambda: None)  # Nothing changes, but the card and the map are drawn afresh.


def _across(fields: Sequence[Field], shown: int, width: int) -> int:
    if any(field.units and not field.folded for field in fields):
        return 2 if len(fields) < 5 or width < scaled(_ROOMY) else 3
    if shown > 6:
        return 4
    if len(fields) == 3 and set(map(editor_type, fields)) == {Toggle, Pick, Number}:
        return 3
    return 2 if len(fields) < 5 and any(editor_type(field) in (Text, Pick) for field in fields) else 3


def _told(field: Field) -> str:
    if field.on_map or isinstance(field.value, bool):
        return field.label if field.value else f"No {field.label.lower()}"
    value = value_text(field)
    return value if field.label.lower() in value.lower() else f"{field.label}{':' * bool(field.options)} {value}"
