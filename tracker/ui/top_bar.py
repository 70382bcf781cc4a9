"""The strip across the top: the fight's name, the round, and what is needed all the time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QToolBar

from tracker.engine import play_foes
from tracker.engine.controller import MIDWAY
from tracker.engine.roster import end_turn
from tracker.engine.rulebook import Preset
from tracker.engine.table import DICE_MODES, set_dice_mode
from tracker.ui.controls import Button, ElidedLabel, holder, row
from tracker.ui.document import Document
from tracker.ui.foe_player import KEY, FoePlayer
from tracker.ui.menus import add_item, lazy_menu
from tracker.ui.plain_text import label, native, tooltip
from tracker.ui.theme import scaled

Show = Callable[[], None]

_ROOMY = 1200
"""In a narrower window the Dice and Rules buttons lose their details, or they would push it off the screen."""


def add_dice_modes(menu: QMenu, document: Document) -> None:
    for mode, name in DICE_MODES.items():
        add_item(menu, name, partial(document.do, set_dice_mode(mode)), checked=mode == document.encounter.dice)


class TopBar(QToolBar):
    def __init__(
        self, document: Document, foes: FoePlayer, show_rules: Show, show_forecast: Show, show_players: Show
    ) -> None:
        super().__init__("Top bar")
        self.document, self.foes = document, foes
        self.setObjectName("top")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.title, self.mark, self.round = ElidedLabel("title"), label(role="muted"), label(role="accent")
        self.end_turn = Button(run=lambda: document.do(end_turn()), role="primary")
        self.play_foes = Button(run=foes.toggle)
        self.undo = Button("Undo", document.undo, tip=native("Ctrl+Z"))
        self.redo = Button("Redo", document.redo, tip=native("Ctrl+Y"))
        self.dice, self.rules = Button(), Button(run=show_rules)
        self.dice.setMenu(lazy_menu("Dice", partial(add_dice_modes, document=document), self))
        self.forecast = Button(run=show_forecast)
        self.show_figure("", "")
        self.players = Button(
            "Player view", show_players, tip="A second window that shows only what the players know (F9)"
        )
        self.round.setContentsMargins(0, 0, 10, 0)
        left = holder(row(self.title, self.mark, None, gap=10))
        right = holder(row(None, self.dice, self.rules, self.forecast, self.players))
        layout = row(
            left, self.round, self.end_turn, self.play_foes, self.undo, self.redo, right, margins=(11, 0, 8, 0)
        )
        layout.setStretch(0, 1)
        layout.setStretch(6, 1)
        self.addWidget(holder(layout))
        document.changed.connect(self.refresh)
        document.saved.connect(self.refresh)
        foes.changed.connect(self._name_play)

    def refresh(self) -> None:
        document, encounter = self.document, self.document.encounter
        self.setFixedHeight(scaled(26) + 14)
        self.title.setText(encounter.title)
        self.title.setToolTip(tooltip(encounter.title, str(document.path or "")))
        self.mark.setText("● not saved" if document.modified else "saved" if document.path else "")
        self.round.setText(f"{document.system.round_name.capitalize()} {encounter.round}" if encounter.round else "")
        why_not = "" if document.controller.may_pass_turn else MIDWAY
        self.end_turn.show_text("End turn (Space)" if encounter.round else "Start the fight (Space)", why_not)
        self.end_turn.setEnabled(not why_not)
        self.undo.setEnabled(document.controller.can_undo)
        self.redo.setEnabled(document.controller.can_redo)
        self._name_play()
        self._name_settings()

    def show_figure(self, figure: str, tip: str) -> None:
        usual = "Play this fight many times, to see how it may go and to tune it (F8)"
        self.forecast.show_text(figure or "Forecast", f"{tip}\n{usual}".strip(), widest=190)

    def _name_play(self) -> None:
        """It keeps its width, so that nothing moves from under the mouse."""
        if self.foes.is_on:
            self.play_foes.show_text("Stop playing", f"Between turns any key stops it, and {KEY} at any time")
        else:
            tip = f"{play_foes.SUMMARY} It first ends the turn of a PC who has acted. ({KEY})"
            self.play_foes.show_text("Play the foes", tip)
            self.play_foes.setMinimumWidth(self.play_foes.sizeHint().width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._name_settings()

    def _name_settings(self) -> None:
        dice, rules = f"Dice: {DICE_MODES[self.document.encounter.dice].lower()}", self._rules_name()
        if self.window().width() < scaled(_ROOMY):
            self.dice.show_text("Dice", dice)
            self.rules.show_text("Rules", rules)
        else:
            self.dice.show_text(dice, "Who rolls")
            self.rules.show_text(rules, "Optional rules and presets", widest=220)

    def _rules_name(self) -> str:
        system, on = self.document.system, self.document.encounter.switches
        preset = next((each.name for each in system.rulebook.all(Preset) if each.switches == on), "")
        return f"Rules: {preset or (f'{system.name}, {len(on)} optional' if on else system.name)}"
