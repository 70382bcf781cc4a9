"""The widget of each kind of setting on a card: a tick, a list, a number, a line of text, a place on the map."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QWidget

from tracker.board.hexes import Hex
from tracker.engine.errors import BadInput
from tracker.engine.field_parts import NUMBER, read_unit, units_in
from tracker.engine.names import unquoted
from tracker.engine.parameters import parse_hex, split_list, with_toggled
from tracker.engine.questions import Field, Option, Value
from tracker.ui import icons, theme
from tracker.ui.controls import ENTER_KEYS, Button, ElidedLabel, LineEntry, row
from tracker.ui.painting import draw_text, shortened, text_width
from tracker.ui.plain_text import tooltip
from tracker.ui.prompts.lists import open_list, open_table
from tracker.ui.theme import scaled

_SHORT_DETAIL, _LEGIBLE = 40, 80
_MOST_COUNTED = 99
"""A count with a lower limit than this shows it, since a larger figure cannot be typed."""
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_SELF_EVIDENT = ("weapon", "target", "location")
_FILLING = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

Adjust = Callable[[str, Value], object]


def value_text(field: Field) -> str:
    """A place is told in words, since the map shows where it is."""
    if field.on_map and not field.options and field.shape != "direction":
        count = len(str(field.value).replace(" to ", " ").split())
        several = f"{count} {'hexes' if field.shape == 'hexes' else 'points'}"
        return "click the map" if not count else "on the map" if count == 1 else several
    return next((each.label for each in field.options if each.key == field.value), str(field.value))


def _names(field: Field) -> str:
    return ", ".join(map(unquoted, split_list(str(field.value)))) if field.several else str(field.value)


def _tip(field: Field) -> str:
    return " ".join(filter(None, (field.tip, field.page and f"({field.page})")))


def first_that_fit(listed: str, font: QFont, width: float) -> str:
    """Of "Shots 9, Darkness 3, Step north", perhaps "Shots 9 +2 more". A figure never ends up beside the wrong name."""
    parts = listed.split(", ")
    for kept in range(len(parts), 0, -1):
        text = ", ".join(parts[:kept]) + f" +{len(parts) - kept} more" * (kept < len(parts))
        if text_width(text, font) <= width:
            return text
    return f"{len(parts)} options" if parts[1:] else listed


class Cell(Button):
    """A button that fills its place, whatever it says: a muted caption if there is room, a value, and a glyph."""

    def __init__(self, run: Callable[[], object], glyph: str = "menu-down") -> None:
        super().__init__(run=run)
        self.caption, self.value, self.glyph, self.lit = "", "", glyph, False
        self.keeps_caption = False
        """A value with too little room is then left to the tip, and a star says that there is one."""
        self.setSizePolicy(_FILLING)

    def show_value(self, caption: str, value: str, name: str, tip: str = "") -> None:
        self.caption, self.value = caption, value
        self.setAccessibleName(name)
        self.setToolTip(tooltip(name, tip))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours, font, side = theme.colours(), theme.font(0.95), scaled(7 if self.glyph == "menu-down" else 12)
        box = QRectF(self.rect()).adjusted(7, 0, -side - 10, 0)
        ink = colours.on_accent if self.isChecked() else colours.text
        with QPainter(self) as painter:
            if self.caption and self.value and text_width(f"{self.caption} {self.value}", font) < box.width():
                box.adjust(draw_text(painter, box, self.caption, font, colours.muted) + 5, 0, 0, 0)
            text = self.value or self.caption
            if self.keeps_caption and box.width() < min(text_width(text, font), scaled(_LEGIBLE)):
                text = f"{self.caption}*"
            if self.keeps_caption:
                text = first_that_fit(text, font, box.width())
            draw_text(painter, box, shortened(text, font, box.width()), font, colours.accent if self.lit else ink)
            icons.draw(painter, QRectF(self.width() - side - 7, 0, side, self.height()), self.glyph, ink)


class Editor(QWidget):
    """The widget of one field. It lives as long as the card has that field, so that typing is never cut short."""

    entered = Signal()

    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__()
        self.field, self.adjust = field, adjust
        self.chances: Mapping[str, str] = {}

    def show_field(self, field: Field) -> None:
        raise NotImplementedError

    def commit(self) -> None:
        """Hand in what has been typed but not yet entered."""


class Toggle(Editor):
    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.button = Cell(lambda: self.adjust(field.key, not self.field.value))
        self.button.setCheckable(True)
        self.setLayout(row(self.button))
        self.setFocusProxy(self.button)

    def show_field(self, field: Field) -> None:
        self.button.glyph = "checkbox-marked" if field.value else "checkbox-blank-outline"
        self.button.setChecked(bool(field.value))
        self.button.show_value("", field.label, field.label, _tip(field))


class Pick(Editor):
    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.button = Cell(self.open)
        self.setLayout(row(self.button))
        self.setFocusProxy(self.button)

    def show_field(self, field: Field) -> None:
        chosen = next((each for each in field.options if each.key == field.value), Option("", _names(field)))
        caption = "" if field.key in _SELF_EVIDENT and field.value else field.label
        name, tip = f"{field.label}: {chosen.label}", f"{chosen.detail} {_tip(field)}".strip()
        self.button.show_value(caption, chosen.label if field.value or not field.several else "", name, tip)

    def open(self) -> None:
        field, picked = self.field, [unquoted(each) for each in split_list(str(self.field.value))]
        ticked = picked if field.several else [str(field.value)]
        if any(option.cells for option in field.options):
            open_table(self.button, field.options, field.columns, self._take, () if field.opens else ticked)
        else:
            open_list(self.button, [self._row(each) for each in field.options], self._take, ticked)

    def _row(self, option: Option) -> Option:
        is_short = 0 < len(option.detail) < _SHORT_DETAIL
        label = f"{option.label}  {option.detail}" if is_short else option.label
        return option.__replace__(label=label, cells=(self.chances.get(option.key, ""),))

    def _take(self, key: str) -> None:
        self.adjust(self.field.key, with_toggled(str(self.field.value), key) if self.field.several else key)


class Number(Editor):
    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.spin, self.caption = QSpinBox(), ElidedLabel("muted")
        self.spin.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.spin.setKeyboardTracking(False)
        self.spin.valueChanged.connect(lambda value: self.adjust(field.key, value))
        layout = row(self.caption, self.spin, gap=6, margins=(4, 0, 0, 0))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.spin)

    def show_field(self, field: Field) -> None:
        value = int(field.value)
        self.caption.setText(field.label)
        self.spin.setAccessibleName(field.label)
        self.setToolTip(tooltip(field.label, _tip(field), f"From {field.low} to {field.high}."))
        counted = field.low == 1 and field.high < _MOST_COUNTED
        self.spin.setMinimumWidth(scaled(74 if counted or max(field.high, -field.low) >= 1000 else 52))
        self.spin.blockSignals(True)
        self.spin.setSuffix(f" of {field.high}" if counted else "")
        self.spin.setRange(min(field.low, value), max(field.high, value))
        self.spin.setSingleStep(field.step)
        self.spin.setValue(value)
        self.spin.blockSignals(False)

    def commit(self) -> None:
        self.spin.interpretText()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class Text(Editor):
    """One with units takes a plain number, and a pick of what that counts."""

    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.line = LineEntry(field.label, "" if field.units else field.tip)
        self.line.is_a_setting = True
        self.line.setMinimumWidth(scaled(44))
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.line.editingFinished.connect(self.commit)
        self.line.entered.connect(self.entered)
        self.unit, self.units = next(iter(field.units), Option("{}", "")), Cell(self._open_units)
        self.caption = ElidedLabel("muted")
        layout = row(self.caption, self.line, self.units, gap=4, margins=(4, 0, 0, 0))
        layout.setStretch(1, 1)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.units.setVisible(bool(field.units))
        self.setFocusProxy(self.line)

    def show_field(self, field: Field) -> None:
        text = str(field.value)
        unit, number = read_unit(text, units := units_in(field))
        is_kept = "{}" in self.unit.key and self.unit in units
        self.unit = unit or (self.unit if is_kept else next(iter(field.units), self.unit))
        self.caption.setText(field.label)
        self.setToolTip(tooltip(field.label, _tip(field)))
        blank = self.unit.label if "{}" in self.unit.key else "pick"
        self.units.show_value("", unit.label if unit else "as typed" if text else blank, f"{field.label}: of what")
        self.line.setMaximumWidth(scaled(44 if "{}" in self.unit.key and (unit or not text) and field.units else 999))
        self.line.setVisible(not unit or "{}" in unit.key)
        if not self.line.isModified():
            self.line.setText(number)

    def commit(self) -> None:
        if self.line.isModified():
            self.line.setModified(False)
            text = self.line.text().strip()
            spelt = self.unit.key.replace("{}", text) if NUMBER.fullmatch(text) else self.line.text()
            self.adjust(self.field.key, spelt)

    def _open_units(self) -> None:
        units = [*units_in(self.field), *[Option("", "none")] * bool(self.field.value)]
        open_list(self.units, units, self._take_unit, [self.unit.key])

    def _take_unit(self, key: str) -> None:
        self.unit = next((each for each in units_in(self.field) if each.key == key), self.unit)
        found = NUMBER.search(self.line.text())
        self.line.setModified(False)
        self.adjust(self.field.key, key.replace("{}", found[0]) if found else "" if "{}" in key else key)
        self.line.setFocus()


class Place(Editor):
    """It is clicked on the map, or moved with the arrow keys while this has the focus."""

    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.start = Hex(0, 0)
        """Where the arrows begin, while no hex is chosen."""
        self.button = Cell(lambda: self.adjust(field.key, ""), "map-marker")
        self.button.installEventFilter(self)
        self.setLayout(row(self.button))
        self.setFocusProxy(self.button)

    def show_field(self, field: Field) -> None:
        tip = f"{_tip(field)} Click the map, or use the arrow keys from here. Click here to point at it afresh."
        self.button.show_value(field.label, value_text(field), field.label, tip.strip())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if step := _ARROWS.get(Qt.Key(event.key())):
            hex = self.start
            with suppress(BadInput):
                hex = parse_hex(str(self.field.value).rpartition(" ")[2])
            self.adjust(self.field.key, str(Hex.at(max(0, hex.column + step[0]), max(0, hex.row + step[1]))))
        elif event.key() in ENTER_KEYS:
            self.entered.emit()
        return bool(step) or event.key() in ENTER_KEYS


def editor_type(field: Field) -> type[Editor]:
    if field.options:
        return Pick
    if field.on_map and field.shape != "direction":
        return Place
    return Toggle if isinstance(field.value, bool) else Number if isinstance(field.value, int) else Text
