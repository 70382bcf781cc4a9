"""The buttons of a choice, and of a batch of rolls."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal

from tracker.engine.modifiers import signed
from tracker.engine.questions import Batch, Choice, Option, Roll, Rolled
from tracker.ui.controls import DROP_DOWN, Button, Flow, Labelled, set_role
from tracker.ui.prompts.lists import open_table

_MOST_BUTTONS = 10
_SHORT_DETAIL = 24


def _steady(text: str, option: Option) -> str:
    """As wide for "9 · 5%" as for "12 · 74%", so that a changed setting moves no button."""
    short = len(re.findall(r"(?<!\d)\d(?!\d)", text)) if option.target else 0
    return text + "\N{FIGURE SPACE}" * short


class OptionBox(Flow):
    """A click answers. `current` is what Enter takes: the default, until the arrow keys move it."""

    chosen = Signal(str)
    previewed = Signal(str)

    def __init__(self) -> None:
        super().__init__(gap=4)
        self.current = ""
        self.options: list[Option] = []
        self._chances: Mapping[str, str] = {}
        self._shown: list[Option] = []
        self._remedies: Sequence[Labelled] = ()
        self._stepped = False
        self._wired = 0
        self._default = ""
        self._after_digit = False

    def show_choice(
        self, choice: Choice | None, chances: Mapping[str, str], keep: bool, remedies: Sequence[Labelled] = ()
    ) -> None:
        self._remedies = remedies
        self.options, self._chances = list(choice.options) if choice else [], chances
        if choice and not (keep and self._stepped and self.option(self.current)):
            self.current, self._stepped = choice.default, False
        self._default, self._after_digit = choice.default if choice else "", False
        self._fill()

    def option(self, key: str) -> Option | None:
        return next((option for option in self.options if option.key == key), None)

    def step(self, by: int) -> None:
        keys, self._stepped, self._after_digit = [option.key for option in self.options], True, False
        self.current = keys[(keys.index(self.current) + by) % len(keys) if self.current in keys else 0]
        self._fill()

    def point_by_digit(self, digit: int) -> bool:
        """Highlight an option by its place. False for what must be a roll typed too soon, which picks nothing."""
        is_place = not self._after_digit and 0 < digit <= len(self.options)
        self.current = self.options[digit - 1].key if is_place else self._default
        self._stepped = self._after_digit = is_place
        self._fill()
        return is_place

    def _text(self, option: Option) -> str:
        total = str(option.target.total) if option.target else ""
        name = option.label if total in option.label.split() else f"{option.label} {total}".strip()
        detail = option.detail if len(option.detail) <= _SHORT_DETAIL and option.detail not in name else ""
        return " · ".join(filter(None, (name, detail, self._chances.get(option.key, ""))))

    def _fill(self) -> None:
        folded = len(self.options) > _MOST_BUTTONS
        most = _MOST_BUTTONS - 3 if folded else _MOST_BUTTONS
        self._shown = [each for at, each in enumerate(self.options) if at < most or each.key == self.current]
        every = self.buttons(len(self._shown) + folded + len(self._remedies))
        buttons = every[: len(self._shown) + folded]
        for button, (text, run) in zip(every[len(buttons) :], self._remedies, strict=True):
            button.show_text(text)
            button.run = run
            set_role(button, "timely")
        for at in range(self._wired, len(buttons)):
            buttons[at].pointed.connect(partial(self._preview, at))
        self._wired = max(self._wired, len(buttons))
        for at, (button, option) in enumerate(zip(buttons, self._shown, strict=False)):
            key = f"\nKey: {at + 1}" if at < 9 and not any(each.target for each in self.options) else ""
            button.show_text(_steady(self._text(option), option), f"{option.detail}{key}".strip())
            button.setAccessibleName(self._text(option))
            button.run = partial(self.chosen.emit, option.key)
            set_role(button, "primary" if option.key == self.current else "")
        if folded:
            buttons[-1].show_text(f"{len(self.options) - len(self._shown)} more{DROP_DOWN}")
            buttons[-1].run = partial(self._open_rest, buttons[-1])
            set_role(buttons[-1], "")
        self.arrange(every[len(buttons) :] if self.is_lone else every)

    @property
    def is_lone(self) -> bool:
        """One answer beside Cancel needs no buttons here, as the card has its own for those two."""
        return [each.key for each in self.options if each.key != "cancel"] == [self._default]

    def _preview(self, at: int) -> None:
        if at < len(self._shown):
            self.previewed.emit(self._shown[at].key)

    def _open_rest(self, button: Button) -> None:
        rows = [Option(each.key, self._text(each), cells=(each.detail,)) for each in self.options]
        open_table(button, rows, (), self.chosen.emit)


def called(rolled: Rolled) -> str:
    if rolled.total is not None:
        return str(rolled.total)
    return signed(rolled.margin) if rolled.margin is not None else rolled.verdict or ""


class BatchBox(Flow):
    """The rolls that fall due together. `current` is the slot that the next answer goes to."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__(gap=4)
        self.current = 0
        self._batch: Batch | None = None

    def show_batch(self, batch: Batch | None, keep: bool) -> None:
        self._batch = batch
        if batch and not (keep and self.current in batch.rolls):
            later = [slot for slot in batch.rolls if keep and slot > self.current]
            self.current = (later or list(batch.rolls))[0]
        self._fill()

    def step(self, by: int) -> None:
        slots = list(self._batch.rolls) if self._batch else []
        self._move_to(slots[(slots.index(self.current) + by) % len(slots)])

    def _move_to(self, slot: int) -> None:
        self.current = slot
        self._fill()
        self.moved.emit()

    def _fill(self) -> None:
        rolls, done = (self._batch.rolls, self._batch.done) if self._batch else ({}, ())
        buttons = self.buttons(len(rolls) + len(done))
        ends = {
            "".join(roll.title.rstrip(".").partition(": ")[1:])
            for roll in (*rolls.values(), *(each for each, _ in done))
        }
        shared = ends.pop() if len(ends) == 1 else ""
        for button, (slot, roll) in zip(buttons, rolls.items(), strict=False):
            button.show_text(self._text(roll, shared), roll.title, widest=260)
            button.run = partial(self._move_to, slot)
            button.setEnabled(True)
            button.setCheckable(True)
            button.setChecked(slot == self.current)
        for button, (roll, rolled) in zip(buttons[len(rolls) :], done, strict=True):
            button.show_text(f"✓ {roll.title.rstrip('.').removesuffix(shared)}: {called(rolled)}")
            button.setChecked(False)
            button.setEnabled(False)
        self.arrange(buttons)

    def _text(self, roll: Roll, shared: str) -> str:
        """Less the ending that all the titles share."""
        need = f"vs {roll.target.total}" if roll.style == "under" and roll.target else str(roll.dice)
        title = roll.title.rstrip(".").removesuffix(shared)
        return title if need in title.split() else f"{title} · {need}"
