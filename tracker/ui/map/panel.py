"""The map with its tool strip, as the window embeds it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QToolButton, QWidget

from tracker.ui import theme
from tracker.ui.change import Change
from tracker.ui.controls import Opaque, column, row
from tracker.ui.document import Document
from tracker.ui.keys import key_for
from tracker.ui.map.brush_tools import FogTool, PropTool, TerrainTool
from tracker.ui.map.canvas import ZOOM_STEP
from tracker.ui.map.light_tool import LightTool
from tracker.ui.map.line_tools import LabelTool, RulerTool, WallTool
from tracker.ui.map.map_files import choose_export, choose_map_file, import_map, is_map_file
from tracker.ui.map.setup_tools import FitTool, SizeTool
from tracker.ui.map.view import MapView
from tracker.ui.plain_text import native

_TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft


class MapPanel(QWidget):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.view = view = MapView(document)
        editors = (RulerTool, TerrainTool, WallTool, LabelTool, FogTool, FitTool, SizeTool, PropTool, LightTool)
        self.tools = {tool.name: tool for tool in (view.select_tool, *(editor(document, view) for editor in editors))}
        self._bars: dict[str, QFrame] = {}
        self._icons: dict[QAction, str] = {}
        self._make_actions()
        self._lay_out()
        view.escaped.connect(partial(self.use, "select"))
        view.arcs_toggled.connect(self.arcs_action.trigger)
        view.picture_laid.connect(partial(self.use, "picture"))
        theme.restyled.connect(self._set_icons)
        document.changed.connect(self._follow)
        document.replaced.connect(self._back_to_play)
        self.setFocusProxy(view)
        self._follow(Change.everything(document.encounter))

    def actions_for_menu(self) -> list[QAction]:
        return self._menu

    def import_file(self, path: Path) -> bool:
        """False if the file is no picture or map. Any other failure becomes a notice."""
        if is_map_file(path):
            import_map(self.document, path, self.view.picture_laid.emit)
        return is_map_file(path)

    def use(self, name: str) -> None:
        name = name if self.view.scene.board else "select"
        tool = self.tools[name]
        if name not in self._bars and (rows := tool.options()):
            lines = (row(*widgets, None, gap=4) for widgets in rows)
            self._bars[name] = bar = _floating(column(*lines, gap=4, margins=(6, 5, 6, 5)))
            self._overlay.addWidget(bar, 0, 1, _TOP_LEFT)
        for each, shown in self._bars.items():
            shown.setVisible(each == name)
        self.tool_actions[name].setChecked(True)
        self.view.use(tool)
        self.view.setFocus()

    def _action(self, text: str, run: Callable[[], object], shortcut: str = "", icon: str = "") -> QAction:
        action = QAction(text, self)
        action.setShortcut(key_for(shortcut))
        action.setToolTip(f"{text} ({native(shortcut)})" if shortcut else text)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: run())
        if icon:
            self._icons[action] = f"map-{icon}"
        self.addAction(action)
        return action

    def _make_actions(self) -> None:
        document, view, group = self.document, self.view, QActionGroup(self)
        self.tool_actions = {
            name: self._action(tool.label, partial(self.use, name), f"Alt+{key}", name)
            for key, (name, tool) in zip("12345678PL", self.tools.items(), strict=True)
        }
        for action in self.tool_actions.values():
            action.setCheckable(True)
            group.addAction(action)
        self.tool_actions["select"].setChecked(True)
        self.arcs_action = self._action(
            "Show arcs and reach", lambda: view.show_arcs(self.arcs_action.isChecked()), "Alt+9", "arcs"
        )
        self.arcs_action.setCheckable(True)
        self.eyes_action = self._action(
            "See as the selected fighter", lambda: view.borrow_eyes(self.eyes_action.isChecked()), "Alt+S", "eyes"
        )
        self.eyes_action.setCheckable(True)
        self.whole_action = self._action("Show the whole map", partial(view.frame, whole=True), "Alt+0", "whole")
        self._import_action = self._action(
            "Import a picture or map…", partial(choose_map_file, document, self, view.picture_laid.emit)
        )
        groups = [
            [*self.tool_actions.values()],
            [
                self.arcs_action,
                self.eyes_action,
                self.whole_action,
                self._action("Zoom in", partial(view.zoom_by, ZOOM_STEP**2)),
                self._action("Zoom out", partial(view.zoom_by, ZOOM_STEP**-2)),
            ],
            [
                self._import_action,
                self._action("Export the map as PNG…", partial(choose_export, document, self, False)),
                self._action("Export the players' map as PNG…", partial(choose_export, document, self, True)),
            ],
        ]
        self._menu: list[QAction] = []
        for actions in groups:
            separator = QAction(self)
            separator.setSeparator(True)
            self._menu += [separator, *actions]

    def _lay_out(self) -> None:
        tools = map(_tool_button, self.tool_actions.values())
        views = map(_tool_button, (self.eyes_action, self.arcs_action, self.whole_action))
        strip = column(*tools, *views, gap=1)
        strip.insertSpacing(len(self.tool_actions), 6)
        self._strip = _floating(column(Opaque(strip), margins=(3,) * 4))
        self._overlay = QGridLayout(self.view)
        self._overlay.setSizeConstraint(QGridLayout.SizeConstraint.SetNoConstraint)
        self._overlay.setContentsMargins(8, 8, 8, 8)
        self._overlay.addWidget(self._strip, 0, 0, _TOP_LEFT)
        self._overlay.setColumnStretch(1, 1)
        self.view.covered = theme.scaled(54)
        self.setLayout(column(self.view))
        self._set_icons()

    def _set_icons(self) -> None:
        for action, name in self._icons.items():
            action.setIcon(theme.icon(name))

    def _back_to_play(self) -> None:
        if self.eyes_action.isChecked():
            self.eyes_action.trigger()
        if self.view.tool is not self.view.select_tool:
            self.use("select")

    def _follow(self, change: Change) -> None:
        if not change.board:
            return
        mapped = self.document.encounter.board is not None
        for action in self._menu:
            action.setEnabled(mapped or action is self._import_action)
        self._strip.setVisible(mapped)
        if not mapped:
            self._back_to_play()


def _tool_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setIconSize(QSize(20, 20))
    button.setMinimumHeight(12)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return button


def _floating(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setLayout(layout)
    frame.setProperty("role", "card")
    frame.setCursor(Qt.CursorShape.ArrowCursor)
    frame.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
    return frame
