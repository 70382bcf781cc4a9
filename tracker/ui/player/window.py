"""A second window, for a TV or projector. Its widgets are given a `PublicView` and never the document."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QScreen, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from tracker.engine.public import PublicView, public_view
from tracker.ui.controls import fit_screen
from tracker.ui.document import Document
from tracker.ui.keys import key_for
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.scene import Scene, players_scene
from tracker.ui.menus import add_item, context_menu
from tracker.ui.plain_text import native
from tracker.ui.player.ranges import Ranges
from tracker.ui.player.sidebar import Sidebar

TITLE = "Player view"


class _PlayersMap(MapCanvas):
    def right_clicked(self, position: QPointF) -> None:
        self.window().customContextMenuRequested.emit(self.mapTo(self.window(), position.toPoint()))


class PlayerWindow(QWidget):
    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._document = document
        self.view: PublicView = public_view(document.system, document.fight)
        self.map = _PlayersMap()
        self.map.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.sidebar = Sidebar(self.view)
        self.ranges = Ranges(self.view)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.sidebar, 1)
        row.addWidget(self.map, 3)
        row.addWidget(self.ranges, 1)
        self.setWindowTitle(f"{TITLE} ({native('F11')}: full screen; right-click: choose a screen)")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        fit_screen(self, 1100, 660)
        document.replaced.connect(self._forget_map)
        document.changed.connect(self._follow)
        self.refresh()

    def refresh(self) -> None:
        self.view = view = public_view(self._document.system, self._document.fight)
        self.sidebar.show_view(view)
        self.ranges.show_view(view)
        self.map.show_scene(players_scene(view))
        self.map.setVisible(view.board is not None)
        camera = self.map.camera.visible.adjusted(1.5, 1.5, -1.5, -1.5)
        if not self.map.steered and not all(camera.contains(*each.at) for each in self.map.standings):
            self.map.frame()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def _forget_map(self) -> None:
        self.map.show_scene(Scene())

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def show_on(self, screen: QScreen | None) -> None:
        """Full screen there, or with None in an ordinary window."""
        self.showNormal()
        if screen is not None:
            self.setScreen(screen)
            self.move(screen.geometry().topLeft())
            self.showFullScreen()

    def fill_screen_menu(self, menu: QMenu) -> None:
        """The ways to show this window, for its own context menu and the GM's menus."""
        full = self.isVisible() and self.isFullScreen()
        add_item(menu, "In a window", partial(self.show_on, None), checked=self.isVisible() and not full)
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            text = f"Full screen on {screen.name() or f'screen {number}'}"
            size = f"{screen.size().width()}×{screen.size().height()}"
            add_item(menu, f"{text} ({size})", partial(self.show_on, screen), checked=full and screen is self.screen())

    def _show_menu(self, position: QPoint) -> None:
        menu = context_menu(self)
        self.fill_screen_menu(menu)
        menu.addSeparator()
        add_item(menu, "Follow the fight", self.map.frame)
        add_item(menu, "Show the whole map", partial(self.map.frame, whole=True))
        add_item(menu, "Close", self.close)
        menu.popup(self.mapToGlobal(position))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if QKeySequence(event.keyCombination()) == key_for("F11"):
            self.show_on(None if self.isFullScreen() else self.screen())
        elif event.key() == Qt.Key.Key_Escape:
            self.show_on(None)
        else:
            super().keyPressEvent(event)
