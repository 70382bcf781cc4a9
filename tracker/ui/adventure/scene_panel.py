"""The chosen scene: its map with the party where it would enter, its notes and its treasure."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from tracker.board.hexes import Hex
from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.commands import Command
from tracker.engine.party import foes_in, living_party
from tracker.engine.scene_outlook import basis_of, contents_of, with_party
from tracker.engine.scenes import set_entrance, write_scene_notes
from tracker.engine.spoils import add_treasure, remove_treasure, spoils_rules
from tracker.ui import theme
from tracker.ui.adventure.actions import AdventureActions
from tracker.ui.adventure.parts import menu_button
from tracker.ui.adventure.thumbnails import scene_of
from tracker.ui.controls import Button, ElidedLabel, column, row
from tracker.ui.in_place_editor import InPlaceEditor
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.scene import Scene
from tracker.ui.menus import add_item
from tracker.ui.plain_text import label, tooltip

_MOST_NOTES = 420
"""Characters. The editor and the print have them all."""


class Preview(MapCanvas):
    """It only shows, unless it has been asked for a hex."""

    def __init__(self) -> None:
        super().__init__()
        self.pointed: Callable[[Hex], object] | None = None
        self.setAccessibleName("The scene’s map")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.pointed and event.button() == Qt.MouseButton.LeftButton:
            self.pointed(self.camera.hex_at(event.position()))
        else:
            super().mousePressEvent(event)


class ScenePanel(QWidget):
    def __init__(self, actions: AdventureActions) -> None:
        super().__init__()
        self.document, self.tasks, self.editor = actions.document, actions, InPlaceEditor(self)
        self.number = 0
        self._shown: object = None
        self.preview, self.unmapped, self.stage = Preview(), label(role="well", wrap=True), QStackedWidget()
        self.unmapped.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.stage.addWidget(self.preview)
        self.stage.addWidget(self.unmapped)
        self.title, self.notes = ElidedLabel("title"), label(role="muted", wrap=True)
        self.entrance = Button("Entrance", self._ask_for_entrance, tip="Point at where the party comes in")
        self.entrance.setCheckable(True)
        self.prepare = Button("Prepare", lambda: actions.prepare(self.number), tip="Set out its map and foes")
        self.play = Button(run=lambda: actions.play(self.number), role="primary")
        self.more = menu_button("More ▾", lambda menu: actions.fill_scene_menu(menu, self.number))
        self.treasure = menu_button("Treasure", self._fill_treasure, "link")
        heading = row(self.title, self.more, self.entrance, self.prepare, self.play)
        heading.setStretch(0, 1)
        links = row(Button("Notes", self.edit_notes, "link", "Write notes, which only you see"), self.treasure, gap=0)
        notes = row(self.notes, column(links, None))
        notes.setStretch(0, 1)
        layout = column(self.stage, heading, notes, gap=7)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_scene(self, number: int) -> None:
        document, encounter = self.document, self.document.encounter
        state, is_current = scene_state(encounter, number), number == adventure_of(encounter).current
        is_another, self.number = number != self.number, number
        if is_another or state.board is None:
            self.entrance.setChecked(False)
            self.preview.pointed = None
        self.title.setText(state.title)
        self.title.setToolTip(tooltip(state.title))
        notes = state.notes if len(state.notes) <= _MOST_NOTES else state.notes[:_MOST_NOTES] + "…"
        hint = "Click the map where the party comes in." * self.entrance.isChecked()
        self.notes.setText(hint or " ".join(notes.split()) or "No notes yet.")
        self.notes.setToolTip(tooltip(state.notes[:4000]))
        has_party = bool(living_party(document.fight))
        self.play.show_text("Back to the scene" if is_current else "Play with the party" if has_party else "Play")
        self.entrance.setVisible(state.board is not None)
        self.prepare.setVisible(not is_current or not foes_in(state))
        self.stage.setCurrentWidget(self.preview if state.board else self.unmapped)
        self.unmapped.setText(f"No map\n{contents_of(state)}")
        if state.board and self._shown != (shown := (basis_of(encounter, number), theme.look())):
            self._shown = shown
            self.preview.show_scene(scene_of(document.system, with_party(document.system, encounter, number)))
            if not self.preview.steered or is_another:
                self.preview.frame(whole=True)

    def release(self) -> None:
        """Let go of the map's picture."""
        self._shown = None
        self.preview.show_scene(Scene())

    def _ask_for_entrance(self) -> None:
        self.preview.pointed = self._enter_at if self.entrance.isChecked() else None
        self.preview.setCursor(Qt.CursorShape.CrossCursor if self.preview.pointed else Qt.CursorShape.ArrowCursor)
        self.show_scene(self.number)

    def _enter_at(self, hex: Hex) -> None:
        """They face the nearest foe, or else the middle of the map."""
        state = scene_state(self.document.encounter, self.number)
        assert state.board is not None
        foes = (each.place.hex for each in foes_in(state) if each.place)
        toward = min(foes, key=hex.distance, default=Hex.at(state.board.columns // 2, state.board.rows // 2))
        if self.document.do(set_entrance(hex, hex.direction_to(toward, state.board.facings or 6), self.number)):
            self.entrance.click()
            if self.number == adventure_of(self.document.encounter).current:
                self.document.notify(f"The party is here already. When it next comes, it enters at {hex}.")

    def _type(self, text: str, hint: str, command: Callable[[str], Command]) -> None:
        corner = self.notes.mapTo(self.editor.panel, QPoint())
        box = QRect(corner, self.notes.size().expandedTo(self.title.size()))
        self.editor.open(box, text, hint, lambda typed: self.document.do(command(typed)))

    def edit_notes(self) -> None:
        notes = scene_state(self.document.encounter, self.number).notes
        self._type(notes, "Only you see them. Shift+Enter starts a new line", partial(write_scene_notes, self.number))

    def _fill_treasure(self, menu: QMenu) -> None:
        hint = f"Such as: 40 silver (0.8 lb); Garnet ring; {spoils_rules(self.document.fight).examples}"
        adding = partial(add_treasure, scene=self.number)
        add_item(menu, "Add treasure…", partial(self._type, "", hint, adding))
        menu.addSeparator()
        for each in scene_state(self.document.encounter, self.number).treasure:
            add_item(
                menu,
                f"Remove {each}" + f" ({each.kind})" * bool(each.kind),
                partial(self.document.do, remove_treasure(each.name, self.number)),
            )
