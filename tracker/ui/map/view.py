"""The GM's map: follows the document, hands input to the active tool, and takes drops."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QMimeData, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QWidget
from shiboken6 import isValid

from tracker.board.hexes import Hex, Point
from tracker.board.layout import OPEN_GROUND
from tracker.engine.encounter import Id
from tracker.engine.happenings import happenings
from tracker.engine.map_terrain import describe
from tracker.engine.views import Marking
from tracker.ui import mime, theme
from tracker.ui.change import Change, LogReader
from tracker.ui.document import Document
from tracker.ui.map.animation import AnimatedMap
from tracker.ui.map.card_answers import card_field, chosen_hex, hex_options
from tracker.ui.map.drawing import caption, draw_markings, draw_unlabelled, pill, shade
from tracker.ui.map.pictures import Picture, pictures_in
from tracker.ui.map.scene import Scene, Token, gm_scene
from tracker.ui.map.select_tool import SelectTool
from tracker.ui.map.tokens import token_at
from tracker.ui.map.tool import Keys, Pointer, Tool

_LEFT = Qt.MouseButton.LeftButton
_TOOL_STRIP_WIDTH = 52
_PILL_HEIGHT = 30


class MapView(AnimatedMap):
    escaped = Signal()
    """Escape was pressed with nothing to call off."""
    arcs_toggled = Signal()
    picture_laid = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.select_tool = SelectTool(document, self)
        self.tool: Tool = self.select_tool
        self.arcs_shown = False
        self.borrows_eyes = False
        self._viewer: Id | None = None
        self.arcs: tuple[Marking, ...] = ()
        self.overlays: list[Callable[[QPainter], object]] = []
        self.menu_extras: list[Callable[[QMenu, Point], object]] = []
        """What the players' screen adds to this map, once it exists."""
        self._tokens: dict[Id, Token] = {}
        self._painted: object = None
        self._aimed: tuple[object, str] = None, ""
        self._log = LogReader(document.controller.log)
        self._active: Id | None = document.encounter.active
        self._drop_hex: Hex | None = None
        self._wheel_angle = 0
        self._had_focus: QWidget | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Map")
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        theme.restyled.connect(self._restyled)
        document.replaced.connect(self._start_afresh)
        document.changed.connect(self._follow)
        document.selection_changed.connect(self._refresh_selection)
        self._follow(Change.everything(document.encounter))

    def _restyled(self) -> None:
        """When larger text takes room from the map, it is no time to keep still: all that was in view must stay so."""
        self.in_use = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        before = self.camera
        super().resizeEvent(event)
        if self.steered and not self.in_use:
            shares = {self.width() / before.width, self.height() / before.height} - {1}
            self.camera = self.camera.zoomed(min(shares, default=1), QPointF(self.width(), self.height()) / 2)

    def use(self, tool: Tool) -> None:
        self.tool.reset()
        tool.pointer, self.tool = self.tool.pointer, tool
        self.setCursor(tool.cursor)
        if self.scene.board:
            tool.refresh()
        self.update()

    def show_arcs(self, shown: bool) -> None:
        self.arcs_shown = shown
        self._refresh_selection()

    def borrow_eyes(self, borrows: bool) -> None:
        """Show only what the selected fighter sees, or with none selected, the one whose turn it is."""
        self.borrows_eyes = borrows
        self._refresh_selection()

    def _whose_eyes(self) -> Id | None:
        encounter = self.document.encounter
        chosen = (*self.document.selection, encounter.active) if self.borrows_eyes else ()
        return next(
            (who for who in chosen if who in encounter.order and who is not None and encounter[who].place), None
        )

    def _show_fight(self) -> None:
        scene, self._viewer = gm_scene(self.document, self._tokens), self._whose_eyes()
        if self._viewer is not None:
            from tracker.ui.map.eyes import seen_by

            scene = seen_by(scene, self.document, self._viewer)
        self.show_scene(scene)

    def _start_afresh(self) -> None:
        self.tool.reset()
        self.show_scene(Scene())
        self._tokens, self._active = {}, self.document.encounter.active

    def _follow(self, change: Change) -> None:
        encounter = self.document.encounter
        if change.encounter:
            self.in_use = not change.replaced
            for who in change.combatants:
                self._tokens.pop(who, None)
            self._show_fight()
            added = {key: encounter.images[key] for key in change.images}
            for picture in pictures_in(added, encounter.board).values():
                picture.when_ready(partial(self._tell_if_unusable, picture))
        entries = self._log.read(self.document.controller.log)
        if entries is None or change.replaced:
            self.forget()
        elif entries and encounter.board:
            self.play(happenings(encounter, entries), moved=change.encounter)
        if encounter.active != self._active:
            if self._active is None and not self.steered:
                self.frame()  # The fight begins, and everyone has been placed.
            self._active = encounter.active
            if encounter.active is not None and (place := encounter[encounter.active].place):
                self.bring_into_view(place.hex)
        if change.encounter and self.select_tool.plan:
            self.select_tool.reset()
        if self.scene.board:
            self.tool.refresh()
        else:
            self.tool.reset()
        self._refresh_selection()

    def _tell_if_unusable(self, picture: Picture) -> None:
        """After this input, which would clear the notice."""
        if picture.problem and isValid(self):
            text = f"A picture in this fight is not shown: it {picture.problem}."
            QTimer.singleShot(0, self, partial(self.document.notify, text))

    def _refresh_selection(self) -> None:
        document = self.document
        if self._whose_eyes() != self._viewer:
            self._show_fight()
        before, self.selection = self.selection, frozenset(document.selection)
        if changed := self.selection.symmetric_difference(before):
            self.update_around([each for each in self.standings if each.token.who in changed])
        placed = [token.who for token in self.scene.tokens if self.arcs_shown and token.who in self.selection]
        self.arcs = tuple(marking for who in placed for marking in document.system.arcs(document.fight, who))
        if self.tool is not self.select_tool or self.tool.pointer or self._overlays() != self._painted:
            self.update()
        self.advance()
        field = card_field(document.question, "target")
        aimed, self._aimed = self._aimed, (field and field.value, self.tool.hint() if self.scene.board else "")
        if aimed != self._aimed:
            self.update_around([each for each in self.standings if each.token.name in (aimed[0], self._aimed[0])])
            foot = theme.scaled(_PILL_HEIGHT) * (1 if self._viewer is None else 2)
            self.update(_TOOL_STRIP_WIDTH, self.height() - foot, self.width(), foot)

    def _overlays(self) -> object:
        """What is drawn besides the scene while the pointer is elsewhere, but for the card's target and its hint."""
        question = self.document.question
        asked = list(hex_options(question)), chosen_hex(question)
        fields = question.fields if question else ()
        places = [field for field in fields if field.on_map and (field.value or field.shape == "way")]
        return self.arcs, self.tool.busy, question.markings if question else (), asked, places

    def paint_under_tokens(self, painter: QPainter) -> None:
        self._painted = self._overlays()
        if not self.select_tool.plan:
            draw_markings(painter, self.camera, self.arcs)
        question = self.document.question
        self._card_labels = draw_unlabelled(painter, self.camera, question.markings if question else ())
        self.tool.paint_under_tokens(painter)
        if self._drop_hex is not None:
            shade(painter, self.camera, [self._drop_hex], theme.colours().accent, 0.35)

    def paint_over_tokens(self, painter: QPainter) -> None:
        for at, line in self._card_labels:
            caption(painter, at, [line])
        self.tool.paint_over_tokens(painter)
        for overlay in self.overlays:
            overlay(painter)
        metrics = QFontMetricsF(theme.font(0.88))
        bottom = self.height() - 6.0
        seeing = "" if self._viewer is None else f"As {self.document.encounter[self._viewer].name} sees it"
        for text, colour in (
            (seeing, theme.colours().accent),
            (self.tool.hint(), theme.colours().text),
            (self.under_pointer(), theme.colours().muted),
        ):
            if text:
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width() - _TOOL_STRIP_WIDTH - 26)
                bottom = pill(painter, QPointF(_TOOL_STRIP_WIDTH, bottom), text, colour) - 3

    def under_pointer(self) -> str:
        """The hex that the mouse is over, and what is in it."""
        board, pointer = self.scene.board, self.tool.pointer
        if board is None or pointer is None or not board.holds(pointer.hex):
            return ""
        hex = pointer.hex
        terrain = board.terrain(hex).__replace__(darkness=board.darkness_at(hex) or None)
        items = [each.label for each in self.scene.markings if each.style in ("item", "light") and hex in each.hexes]
        return " · ".join([str(hex), *([describe(terrain, board.unit)] if terrain != OPEN_GROUND else []), *items])

    def _pointer(self, position: QPointF, keys: Keys) -> Pointer:
        point, self.in_use = self.camera.to_map(position), True
        self.tool.pointer = Pointer(position, point, Hex.containing(point), keys)
        self.update()
        return self.tool.pointer

    def pans_with(self, button: Qt.MouseButton) -> bool:
        return button != _LEFT

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == _LEFT and self.scene.board:
            self._had_focus = QApplication.focusWidget()
            self.setFocus()
            self.tool.press(self._pointer(event.position(), event.modifiers()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self.scene.board:
            self.tool.move(self._pointer(event.position(), event.modifiers()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == _LEFT and self.scene.board:
            self.tool.release(self._pointer(event.position(), event.modifiers()))
            self._return_focus()

    def _return_focus(self) -> None:
        """After a click on the map the GM can go straight on typing into an open card."""
        had_focus, self._had_focus = self._had_focus, None
        playing = self.tool is self.select_tool and not self.tool.busy
        if (
            playing
            and self.document.question
            and self.hasFocus()
            and had_focus
            and isValid(had_focus)
            and had_focus.isVisible()
        ):
            had_focus.setFocus()

    def leaveEvent(self, event: QEvent) -> None:
        self.tool.pointer = None
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = int((self._wheel_angle + event.angleDelta().y()) / 120)
        if self.scene.board and self.tool.wheel(notches):
            self._wheel_angle += event.angleDelta().y() - 120 * notches
            self.update()
        else:
            super().wheelEvent(event)

    def _takes(self, event: QKeyEvent) -> bool:
        if self.scene.board is None:
            return False
        if event.key() == Qt.Key.Key_Escape:
            return self.tool.busy or self.tool is not self.select_tool
        return self.tool.wants(Qt.Key(event.key()), event.modifiers())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._takes(event):
            event.accept()
            return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._takes(event):
            super().keyPressEvent(event)
        elif event.key() != Qt.Key.Key_Escape:
            self.tool.key(Qt.Key(event.key()), event.modifiers())
        elif self.tool.busy:
            self.tool.reset()
        else:
            self.escaped.emit()
        self.update()

    def right_clicked(self, position: QPointF) -> None:
        if self.scene.board and not self.tool.right_click():
            self.menu_at(position).popup(self.mapToGlobal(position.toPoint()))
        self.update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The right button also pans, so its menu waits for the release; this is for the menu key."""
        if self.scene.board and event.reason() == QContextMenuEvent.Reason.Keyboard:
            spots = [self.camera.to_screen(each.at) for each in self.standings if each.token.who in self.selection]
            self.right_clicked(spots[0] if spots else QPointF(self.rect().center()))

    def menu_at(self, position: QPointF) -> QMenu:
        from tracker.ui.map.context_menu import menu_at

        menu = menu_at(self.document, self, position, (self.arcs_toggled.emit, self.arcs_shown))
        for extend in self.menu_extras:
            extend(menu, self.camera.to_map(position))
        return menu

    def _carries_tokens(self, data: QMimeData) -> bool:
        return self.scene.board is not None and (data.hasFormat(mime.COMBATANTS) or data.hasFormat(mime.COMMAND))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Other files are left for the window, which opens or imports them."""
        from tracker.ui.map.map_files import is_map_file

        files = mime.files_in(event.mimeData())
        if self._carries_tokens(event.mimeData()) or (len(files) == 1 and is_map_file(files[0])):
            event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if self.scene.board and self._carries_tokens(event.mimeData()):
            hex = self.camera.hex_at(event.position())
            self._drop_hex = hex if self.scene.board.holds(hex) else None
            event.setAccepted(self._drop_hex is not None)
            self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_hex = None
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        from tracker.ui.map.drops import add_at, place_at
        from tracker.ui.map.map_files import import_map, import_portrait, is_picture_file

        document, data, hex = self.document, event.mimeData(), self.camera.hex_at(event.position())
        self._drop_hex = None
        self.update()
        if files := mime.files_in(data):
            token = token_at(self.standings, self.camera.to_map(event.position()))
            if token and is_picture_file(files[0]):
                import_portrait(document, files[0], [token.who])
            else:
                import_map(document, files[0], self.picture_laid.emit)
        elif not (self.scene.board and self.scene.board.holds(hex)):
            return
        elif command := mime.command_in(data):
            add_at(document, command, hex)
        else:
            place_at(document, [who for who in mime.combatants_in(data) if who in document.encounter.order], hex)
        mime.accept_as_copy(event)
