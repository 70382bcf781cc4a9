"""The map with its tool strip, as the window embeds it."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QToolButton, QWidget

from tracker.ui import theme
from tracker.ui.change import Change
from tracker.ui.controls import Opaque, column, row
from tracker.ui.document import Document
from tracker.ui.keys import key_for
from tracker.ui.map.canvas import ZOOM_STEP
from tracker.ui.map.tool import Tool
from tracker.ui.map.view import MapView
from tracker.ui.plain_text import native

_MARGIN = 8
_TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
_TOOLS = {
    "select": ("Select and move", "1", "select_tool.SelectTool"),
    "ruler": ("Ruler", "2", "line_tools.RulerTool"),
    "terrain": ("Paint terrain, darkness and elevation", "3", "brush_tools.TerrainTool"),
    "wall": ("Walls, windows and doors", "4", "line_tools.WallTool"),
    "label": ("Labels", "5", "line_tools.LabelTool"),
    "fog": ("Fog: what the players see", "6", "brush_tools.FogTool"),
    "picture": ("Background picture: choose and fit it", "7", "setup_tools.FitTool"),
    "size": ("Size, scale and light", "8", "setup_tools.SizeTool"),
    "prop": ("Props: tables, barrels, pillars, vehicles", "P", "brush_tools.PropTool"),
    "light": ("Lights", "L", "light_tool.LightTool"),
}
"""Each one's label, its key with Alt, and its class, which is imported when it is picked. Its icon is map-NAME.svg."""


class MapPanel(QWidget):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.view = view = MapView(document)
        self._tools: dict[str, Tool] = {"select": view.select_tool}
        self._bars: dict[str, QFrame] = {}
        self._icons: dict[QAction, str] = {}
        self._look: object = None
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
        from tracker.ui.map.map_files import import_map, is_map_file

        if is_map_file(path):
            import_map(self.document, path, self.view.picture_laid.emit)
        return is_map_file(path)

    def choose_file(self) -> None:
        from tracker.ui.map.map_files import choose_map_file

        choose_map_file(self.document, self, self.view.picture_laid.emit)

    def _export(self, for_players: bool) -> None:
        from tracker.ui.map.map_files import choose_export

        choose_export(self.document, self, for_players)

    def use(self, name: str) -> None:
        name = name if self.view.scene.board else "select"
        if name not in self._tools:
            module, _, kind = _TOOLS[name][2].partition(".")
            self._tools[name] = getattr(import_module(f"tracker.ui.map.{module}"), kind)(self.document, self.view)
        tool = self._tools[name]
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
        view, group = self.view, QActionGroup(self)
        self.tool_actions = {
            name: self._action(label, partial(self.use, name), f"Alt+{key}", name)
            for name, (label, key, _) in _TOOLS.items()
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
        self._import_action = self._action("Import a picture or map…", self.choose_file)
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
                self._action("Export the map as PNG…", partial(self._export, False)),
                self._action("Export the players' map as PNG…", partial(self._export, True)),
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
        self._overlay.setContentsMargins(*[_MARGIN] * 4)
        self._overlay.addWidget(self._strip, 0, 0, _TOP_LEFT)
        self._overlay.setColumnStretch(1, 1)
        self.setLayout(column(self.view))
        self._set_icons()

    def _set_icons(self) -> None:
        before, self._look = self._look, theme.look()
        for action, name in self._icons.items() if self._look != before else ():
            action.setIcon(theme.icon(name))
        self.view.covered = self._strip.sizeHint().width() + 2 * _MARGIN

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
