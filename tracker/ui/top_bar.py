"""The strip across the top: the fight's name, the round, and what is needed all the time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar

from tracker.engine import play_foes
from tracker.engine.adventure import time_of, time_text
from tracker.engine.controller import MIDWAY
from tracker.engine.roster import end_turn
from tracker.engine.rulebook import Preset
from tracker.engine.table import DICE_MODES, set_dice_mode
from tracker.ui import icons
from tracker.ui.controls import DROP_DOWN, Button, holder, row
from tracker.ui.document import Document
from tracker.ui.foe_player import KEY, FoePlayer
from tracker.ui.menus import add_item, lazy_menu
from tracker.ui.plain_text import label, native
from tracker.ui.theme import look, scaled

Show = Callable[[], None]

PAGE_KEY = "F4"
_DICE = {"players": "Players roll", "ask": "Ask for all", "auto": "Roll it all"}
_ROOMY = 1200
"""In a narrower window the Dice button loses its details, or it would push the window off the screen."""


def add_dice_modes(menu: QMenu, document: Document) -> None:
    for mode, name in DICE_MODES.items():
        add_item(menu, name, partial(document.do, set_dice_mode(mode)), checked=mode == document.encounter.dice)


def saved_mark(document: Document) -> str:
    return "● not saved" if document.modified else "saved" if document.path else ""


def rules_name(document: Document) -> str:
    """The preset, or else how many optional rules are on."""
    on = document.encounter.switches
    preset = next((each.name for each in document.system.rulebook.all(Preset) if each.switches == on), "")
    return preset or f"{len(on)} optional {'rule' if len(on) == 1 else 'rules'}"


class TopBar(QToolBar):
    adventure_wanted = Signal()
    scene_menu_wanted = Signal(QMenu)

    def __init__(
        self, document: Document, foes: FoePlayer, show_rules: Show, show_forecast: Show, show_players: Show
    ) -> None:
        super().__init__("Top bar")
        self.document, self.foes = document, foes
        self.setObjectName("top")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.is_preparing = False
        self._look: object = None
        self.adventure = Button(run=self.adventure_wanted.emit, role="crumb")
        self.title = Button(role="scene")
        self.title.setMenu(lazy_menu("Scenes", self.scene_menu_wanted.emit, self))
        self.mark, self.round, self.clock = label(role="small"), label(role="accent"), label(role="small")
        self.end_turn = Button(run=lambda: document.do(end_turn()), role="primary")
        self.play_foes = Button(run=foes.toggle)
        self.undo = Button(run=document.undo, tip=f"Undo ({native('Ctrl+Z')})")
        self.redo = Button(run=document.redo, tip=f"Redo ({native('Ctrl+Y')})")
        self.undo.setAccessibleName("Undo")
        self.redo.setAccessibleName("Redo")
        self.dice, self.rules = Button(), Button(run=show_rules)
        self.dice.setMenu(lazy_menu("Dice", partial(add_dice_modes, document=document), self))
        self.forecast = Button(run=show_forecast)
        self.show_figure("", "")
        self.players = Button("Players", show_players, tip="A second window that shows only what the players know (F9)")
        self.players.setAccessibleName("Player view")
        self.clock.setContentsMargins(0, 0, 6, 0)
        self.left = left = holder(row(self.adventure, self.title, self.mark, None, gap=2))
        left.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        right = holder(row(None, self.forecast, self.dice, self.rules, self.players))
        layout = row(
            left,
            self.round,
            self.clock,
            self.end_turn,
            self.play_foes,
            self.undo,
            self.redo,
            right,
            margins=(6, 0, 8, 0),
        )
        layout.setStretch(0, 1)
        layout.setStretch(7, 1)
        self.addWidget(holder(layout))
        left.installEventFilter(self)
        document.changed.connect(self.refresh)
        document.saved.connect(self.refresh)
        foes.changed.connect(self._name_play)

    def refresh(self) -> None:
        document, encounter = self.document, self.document.encounter
        self.setFixedHeight(scaled(26) + 14)
        self.mark.setText("kept in the adventure as you go" if self.is_preparing else saved_mark(document))
        self.clock.setText(time_text(time_of(encounter)).lower() if encounter.adventure else "")
        self._show_icons()
        self.round.setText(f"{document.system.round_name.capitalize()} {encounter.round}" if encounter.round else "")
        why_not = "" if document.controller.may_pass_turn else MIDWAY
        text = "Done" if self.is_preparing else "End turn (Space)" if encounter.round else "Start the fight (Space)"
        self.end_turn.show_text(text, why_not)
        self.end_turn.setEnabled(not why_not)
        self.undo.setEnabled(document.controller.can_undo)
        self.redo.setEnabled(document.controller.can_redo)
        self._name_play()
        self._name_settings()

    def show_as_preparing(self, done: Callable[[], object]) -> None:
        self.is_preparing, self.end_turn.run = True, done
        self.title.setMenu(None)  # type: ignore[arg-type]
        for part in (self.play_foes, self.forecast, self.dice, self.players):
            part.hide()
        self.refresh()

    def _show_icons(self) -> None:
        if self._look != look():
            self._look = look()
            glyphs = ("play", "undo", "redo", "forecast", "dice", "players")
            buttons = (self.play_foes, self.undo, self.redo, self.forecast, self.dice, self.players)
            for button, glyph in zip(buttons, glyphs, strict=True):
                button.setIcon(icons.icon(glyph))
                button.setIconSize(QSize(scaled(14), scaled(14)))

    def _name_scene(self) -> None:
        """The scene's name gets what room there is, and the adventure's what is left."""
        document, encounter = self.document, self.document.encounter
        room = max(self.left.width() - self.mark.sizeHint().width() - scaled(34), scaled(60))
        text = f"Preparing {encounter.title}" if self.is_preparing else encounter.title
        self.title.ensurePolished()
        metrics, share = self.title.fontMetrics(), 0.75 if encounter.adventure else 1
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(room * share))
        self.title.show_text(
            text + DROP_DOWN * (not self.is_preparing),
            f"{encounter.title}\n{encounter.notes[:2000] or document.path or ''}".strip(),
            9999,
        )
        self.adventure.setVisible(encounter.adventure is not None)
        if encounter.adventure:
            rest = room - metrics.horizontalAdvance(text) - scaled(20)
            name = self.adventure.fontMetrics().elidedText(encounter.adventure.title, Qt.TextElideMode.ElideRight, rest)
            self.adventure.show_text(f"{name} ›", f"Scenes, party and journal ({PAGE_KEY})", 9999)
            self.adventure.setAccessibleName("Adventure")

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

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._name_scene()
        return False

    def _name_settings(self) -> None:
        mode = self.document.encounter.dice
        dice, rules = f"Dice: {DICE_MODES[mode].lower()}", f"Rules: {rules_name(self.document)}"
        self.dice.show_text("Dice" if self.window().width() < scaled(_ROOMY) else _DICE[mode], dice)
        self.rules.show_text("Rules", rules)
        self.dice.setAccessibleName(dice)
        self.rules.setAccessibleName(rules)
        self._name_scene()
