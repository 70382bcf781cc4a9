"""A card's settings, as chips, lists, numbers and lines of text."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSpinBox, QWidget

from tracker.board.hexes import Hex
from tracker.engine.errors import BadInput
from tracker.engine.parameters import parse_hex
from tracker.engine.questions import Adjusted, Field, Option, Value
from tracker.ui.controls import DROP_DOWN, ENTER_KEYS, Button, Flow, LineEntry, discard, row
from tracker.ui.document import Document
from tracker.ui.menus import add_item, context_menu, drop_down, lazy_menu
from tracker.ui.picker import Picker
from tracker.ui.plain_text import label, literal, tooltip
from tracker.ui.theme import scaled

_MOST_CHIPS = 30
_MOST_COUNTED = 99
"""A count with a lower limit than this shows it, since a larger figure cannot be typed."""
_CHIP_LETTERS = 50
_CHIPS_BESIDE_A_LIST = 3
_MOST_SPARE = 12
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}

Adjust = Callable[[str, Value], object]


def in_use(field: Field) -> bool:
    if field.usual is not None:
        return field.value != field.usual
    return field.value != field.options[0].key if field.options else bool(field.value)


def _is_a_table(field: Field) -> bool:
    return any(option.cells for option in field.options)


def _tip(field: Field) -> str:
    return " ".join(filter(None, (field.tip, field.page and f"({field.page})")))


def _add_picks(menu: QMenu, field: Field, adjust: Adjust, chances: Mapping[str, str]) -> None:
    for option in field.options:
        text = f"{option.label}   {option.detail}" if 0 < len(option.detail) < 40 else option.label
        chosen = option.key == field.value
        action = add_item(menu, text, partial(adjust, field.key, option.key), option.detail, checked=chosen)
        if chance := chances.get(option.key):
            action.setText(f"{action.text()}\t{chance}")


class Editor(QWidget):
    """The widget of one field. It lives as long as the card has that field, so that typing is never cut short."""

    entered = Signal()

    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__()
        self.field, self.adjust = field, adjust
        self.chances: Mapping[str, str] = {}
        self.owned: list[QWidget] = []
        """Its widgets that the card may have taken out of it."""

    @property
    def parts(self) -> list[QWidget]:
        """What goes on the card. A line may break between parts."""
        return [self]

    def show_field(self, field: Field) -> None:
        raise NotImplementedError

    def commit(self) -> None:
        """Hand in what has been typed but not yet entered."""


class _Toggle(Editor):
    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.chip = Button(run=lambda: adjust(field.key, not self.field.value))
        self.chip.setCheckable(True)
        self.setLayout(row(self.chip))

    def show_field(self, field: Field) -> None:
        self.chip.show_text(("✓ " if field.value else "") + field.label, _tip(field))
        self.chip.setAccessibleName(field.label)
        self.chip.setChecked(bool(field.value))


class _Pick(Editor):
    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.button = Button(run=self.open)
        self.button.setParent(self)
        self.owned.append(self.button)

    @property
    def parts(self) -> list[QWidget]:
        return [self.button]

    def show_field(self, field: Field) -> None:
        chosen = next((each for each in field.options if each.key == field.value), Option("", str(field.value)))
        self.button.show_text(f"{field.label}: {chosen.label}{DROP_DOWN}", f"{chosen.detail} {_tip(field)}".strip())

    def open(self) -> None:
        if _is_a_table(self.field):
            Picker(self.button, self.field.options, self.field.columns, partial(self.adjust, self.field.key)).pop_up()
            return
        menu = context_menu(self.window())
        _add_picks(menu, self.field, self.adjust, self.chances)
        drop_down(menu, self.button)


class _Chips(_Pick):
    """A line of options that each take one click, the chosen one among them, and a list of all if there are more."""

    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.chips: dict[str, Button] = {}
        self.shown: list[QWidget] = []

    @property
    def parts(self) -> list[QWidget]:
        return self.shown

    def show_field(self, field: Field) -> None:
        room, kept = _CHIP_LETTERS, set[str]()
        all_fit = sum(len(option.label) + 3 for option in field.options) <= room
        for option in sorted(field.options, key=lambda option: option.key != field.value):
            room -= len(option.label) + 3
            if kept and (room < 0 or (len(kept) == _CHIPS_BESIDE_A_LIST and not all_fit)):
                break
            kept.add(option.key)
        self.shown = [self._chip(field, option) for option in field.options if option.key in kept]
        self.shown += [self.button] if len(kept) < len(field.options) else []
        self.button.show_text(DROP_DOWN.strip(), f"{field.label}: all options")
        self.button.setAccessibleName(field.label)

    def _chip(self, field: Field, option: Option) -> Button:
        """Made when it is first shown."""
        if option.key not in self.chips:
            made = self.chips[option.key] = Button(run=lambda: self.adjust(field.key, option.key))
            made.setParent(self.parentWidget())
            made.setCheckable(True)
            self.owned.append(made)
        chip = self.chips[option.key]
        chip.show_text(option.label, f"{field.label}. {option.detail} {_tip(field)}".strip())
        chip.setChecked(option.key == field.value)
        return chip


class _Number(Editor):
    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.spin, self.caption = QSpinBox(), label(role="muted")
        self.spin.setKeyboardTracking(False)
        self.spin.valueChanged.connect(lambda value: adjust(field.key, value))
        self.setLayout(row(self.caption, self.spin, gap=4))
        self.setFocusProxy(self.spin)

    def show_field(self, field: Field) -> None:
        value = int(field.value)
        self.caption.setText(field.label)
        self.spin.setAccessibleName(field.label)
        self.setToolTip(tooltip(_tip(field), f"From {field.low} to {field.high}."))
        counted = field.low == 1 and field.high < _MOST_COUNTED
        self.spin.setFixedWidth(scaled(80 if counted or max(field.high, -field.low) >= 1000 else 58))
        self.spin.blockSignals(True)
        self.spin.setSuffix(f" of {field.high}" if counted else "")
        self.spin.setRange(min(field.low, value), max(field.high, value))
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
    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.line = LineEntry(field.label, field.tip)
        self.line.setMinimumWidth(scaled(220))
        self.line.editingFinished.connect(self.commit)
        self.line.entered.connect(self.entered)
        self.setLayout(row(label(field.label, "muted"), self.line, gap=4))
        self.setFocusProxy(self.line)

    def show_field(self, field: Field) -> None:
        self.setToolTip(tooltip(_tip(field)))
        if not self.line.isModified():
            self.line.setText(str(field.value))

    def commit(self) -> None:
        if self.line.isModified():
            self.line.setModified(False)
            self.adjust(self.field.key, self.line.text())


class _Spot(Editor):
    """A hex. It is clicked on the map, or moved with the arrow keys while this has the focus."""

    def __init__(self, field: Field, adjust: Adjust) -> None:
        super().__init__(field, adjust)
        self.start = Hex(0, 0)
        """Where the arrows begin, while no hex is chosen."""
        self.chip = Button(run=self._clear)
        self.chip.installEventFilter(self)
        self.setLayout(row(self.chip))
        self.setFocusProxy(self.chip)

    def show_field(self, field: Field) -> None:
        tip = f"{_tip(field)} Click the map, or move it with the arrow keys from here. A click here clears it."
        self.chip.show_text(f"{field.label}: {field.value or 'click the map'}", tip.strip())
        self.chip.setAccessibleName(field.label)

    def _clear(self) -> None:
        self.adjust(self.field.key, "")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if step := _ARROWS.get(Qt.Key(event.key())):
            hex = self.start
            with suppress(BadInput):
                hex = parse_hex(str(self.field.value))
            self.adjust(self.field.key, str(Hex.at(max(0, hex.column + step[0]), max(0, hex.row + step[1]))))
        elif event.key() in ENTER_KEYS:
            self.entered.emit()
        return bool(step) or event.key() in ENTER_KEYS


_BUTTONS = _Toggle, _Pick
"""These hold nothing typed, so later cards can use them again, which is quicker than styling new ones."""


def _editor_type(field: Field, first: bool) -> type[Editor]:
    """The first field is the one most often changed, and gets a line of chips."""
    if field.options:
        return _Chips if first and len(field.options) <= _MOST_CHIPS and not _is_a_table(field) else _Pick
    if field.on_map:
        return _Spot
    return _Toggle if isinstance(field.value, bool) else _Number if isinstance(field.value, int) else Text


class FieldBox(Flow):
    entered = Signal()
    """Enter was pressed in a number or a line of text."""

    def __init__(self, document: Document) -> None:
        super().__init__(gap=4)
        self.setObjectName("fields")
        self.document = document
        self.editors: dict[tuple[object, ...], Editor] = {}
        self.more = Button(f"More{DROP_DOWN}", self._open_more, tip="Settings that are rarely needed")
        self.more.setParent(self)
        self.more.hide()
        self.lone_more = Button(f"More{DROP_DOWN}", self._open_more, "quiet", "Settings that are rarely needed")
        """Stands in for `more`, beside the card's title, when it would have a line to itself."""
        self.chances: Mapping[str, str] = {}
        """By option. Working one out may be slow, so that they are looked up only when a list opens."""
        self._fields: tuple[Field, ...] = ()
        self._spare: dict[tuple[object, ...], Editor] = {}
        self._unfolded: set[str] = set()
        self._filling = False

    def show_fields(self, fields: tuple[Field, ...], fresh: bool = False) -> None:
        """`fresh` says that this is another card, so that what was unfolded folds again."""
        self._filling, self._fields = True, fields
        before, self.editors = self.editors, {}
        form = self.document.question is not None and self.document.question.purpose == "details"
        if fresh:
            self._unfolded.clear()
        for field in fields:
            if not field.folded or in_use(field) or field.key in self._unfolded:
                kind = _editor_type(field, first=field is fields[0] and not field.folded and not form)
                key = (field.key, kind, *(option.key for option in field.options if kind is _Chips))
                is_kept = key in before and (not fresh or issubclass(kind, _BUTTONS))
                editor = before.pop(key) if is_kept else self._spare_or_new(key, kind, field)
                self.editors[key] = editor
                editor.field, editor.chances = field, self.chances
                editor.show_field(field)
                if isinstance(editor, _Spot):
                    editor.start = self._own_hex()
        parts = [part for editor in self.editors.values() for part in editor.parts]
        self.arrange([*parts, self.more] if 0 < len(self.editors) < len(fields) else parts)
        self.lone_more.setVisible(bool(fields) and not parts)
        self._spare |= {key: before.pop(key) for key in list(before) if isinstance(before[key], _BUTTONS)}
        for editor in [*before.values(), *map(self._spare.pop, list(self._spare)[:-_MOST_SPARE])]:
            editor.adjust = lambda key, value: None
            for part in {editor, *editor.owned}:
                discard(part)
        self._filling = False

    def _own_hex(self) -> Hex:
        encounter = self.document.encounter
        place = None if encounter.active is None else encounter[encounter.active].place
        return place.hex if place else Hex(0, 0)

    def commit(self) -> None:
        for editor in list(self.editors.values()):
            editor.commit()

    def open_unsettled(self) -> None:
        for editor in self.editors.values():
            if isinstance(editor, _Pick) and editor.field.opens and editor.button.isVisible():
                editor.open()

    def first_blank(self) -> Editor | None:
        return next((each for each in self.editors.values() if isinstance(each, Text) and not each.field.value), None)

    def _spare_or_new(self, key: tuple[object, ...], kind: type[Editor], field: Field) -> Editor:
        if key in self._spare:
            return self._spare.pop(key)
        editor = kind(field, self._adjust)
        editor.setParent(self)
        editor.hide()
        editor.entered.connect(self.entered)
        return editor

    def _adjust(self, key: str, value: Value) -> None:
        if self._filling or self.document.question is None:
            return
        if any(field.key == key and (field.value != value or field.opens) for field in self.document.question.fields):
            self.document.answer(Adjusted(key, value))
        else:
            self.show_fields(self._fields)

    def _open_more(self) -> None:
        menu, shown = context_menu(self), {editor.field.key for editor in self.editors.values()}
        for field in self._fields:
            if field.key in shown:
                continue
            if field.options:
                fill = partial(_add_picks, field=field, adjust=self._adjust, chances=self.chances)
                menu.addMenu(lazy_menu(literal(field.label), fill, menu)).setToolTip(tooltip(_tip(field)))
            elif isinstance(field.value, bool):
                add_item(menu, field.label, partial(self._adjust, field.key, True), _tip(field))
            else:
                add_item(menu, f"{field.label}…", partial(self._unfold, field.key), _tip(field))
        button = self.more if self.editors else self.lone_more
        drop_down(menu, button)

    def _unfold(self, key: str) -> None:
        self._unfolded.add(key)
        self.show_fields(self._fields)
        for editor in self.editors.values():
            if editor.field.key == key:
                editor.setFocus(Qt.FocusReason.TabFocusReason)
