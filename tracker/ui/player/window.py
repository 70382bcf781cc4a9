"""A second window, for a TV or projector. Its widgets are given a `PublicView` and never the document."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHideEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from tracker.board.hexes import Point
from tracker.engine.markings import Marking
from tracker.engine.public import PublicView, public_view
from tracker.files.settings import Settings, TableMode
from tracker.ui.change import LogReader
from tracker.ui.controls import column, fit_screen, row
from tracker.ui.document import Document
from tracker.ui.keys import key_for
from tracker.ui.map.scene import Scene
from tracker.ui.menus import add_item, context_menu
from tracker.ui.plain_text import native
from tracker.ui.player import banner, turn_strip
from tracker.ui.player.board import PlayersMap
from tracker.ui.player.curtain import Curtain
from tracker.ui.player.lists import LogLines, Roster
from tracker.ui.player.panel import unit_of
from tracker.ui.player.ranges import Ranges
from tracker.ui.player.table_mode import pixels_per_hex

TITLE = "Player view"


class PlayerWindow(QWidget):
    changed = Signal()
    """It has been shown, closed, frozen, covered or set up otherwise."""

    def __init__(self, document: Document, settings: Settings | None = None) -> None:
        super().__init__(None, Qt.WindowType.Window)
        self._document, self.settings = document, settings or Settings()
        self._log = LogReader(document.controller.log)
        self._is_another_fight = False
        self.frozen = self.blank = False
        self._template: tuple[Marking, ...] = ()
        self.view = view = PublicView()
        self.map, self.strip, self.banner = PlayersMap(), turn_strip.TurnStrip(view), banner.Banner(view)
        self.roster, self.ranges, self.log = Roster(view), Ranges(view), LogLines(view)
        middle = row(gap=0)
        for part, share in ((self.map, 6), (self.ranges, 3), (self.roster, 2), (self.log, 2)):
            middle.addWidget(part, share)
        self.setLayout(column(self.strip, middle, self.banner, gap=0))
        self.curtain = Curtain(self)
        self.setWindowTitle(f"{TITLE} ({native('F11')}: full screen; right-click: choose a screen)")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        fit_screen(self, 1100, 660)
        document.replaced.connect(self._note_another_fight)
        document.changed.connect(self._follow)
        self.refresh()

    @property
    def held(self) -> str:
        """Why the players do not see the fight as it goes on; empty if they do."""
        reasons = {"blank": self.blank, "picture": self.curtain.picture is not None, "frozen": self.frozen}
        return next((reason for reason, holds in reasons.items() if holds), "")

    def refresh(self, live: bool = False) -> None:
        """Unless it is `live`, what has happened meanwhile is not acted out."""
        document, table = self._document, self.settings.table_mode
        entries = self._log.read(document.controller.log)
        if self._is_another_fight:
            self._is_another_fight, entries = False, None
            self.map.show_scene(Scene())
        before, news = self.view, entries if live and entries else ()
        question = document.question
        if question and self._template:
            question = question.__replace__(markings=self._template)
        self.view = view = public_view(document.system, document.fight, question, news)
        for panel in (self.strip, self.banner, self.roster, self.ranges, self.log):
            panel.show_view(view)
        self.map.setVisible(view.board is not None)
        self.ranges.setVisible(bool(view.bands))
        self.roster.setVisible(view.board is None)
        self.log.setVisible(self.settings.players_log if view.board else not view.bands)
        self.map.moves = self.settings.motion
        self.map.show_view(view, without_pcs=table.on and table.hides_pcs)
        if entries is None or not live:
            self.map.forget()
        elif view.happenings or view.log != before.log:
            self.map.play(view.happenings)

    def aim(self, template: tuple[Marking, ...]) -> None:
        """The open card's area, as it would lie if the GM clicked now. They get it only if the card is a PC's."""
        if template != self._template:
            self._template = template
            if self.isVisible() and not self.held:
                self.refresh(live=True)

    def _follow(self) -> None:
        self._template = ()
        if self.isVisible() and not self.held:
            self.refresh(live=True)

    def _note_another_fight(self) -> None:
        self._is_another_fight = True

    def _settle(self) -> None:
        """After any change to how it is shown."""
        self.curtain.setVisible(self.blank or self.curtain.picture is not None)
        self.curtain.update()
        self.map.lock_zoom(pixels_per_hex(self.settings.table_mode, self.screen().size()))
        if not self.held:
            self.refresh()
        self.changed.emit()

    def toggle_frozen(self) -> None:
        self.frozen = not self.frozen
        self._settle()

    def toggle_blank(self) -> None:
        self.blank, self.curtain.picture = not self.blank, None
        self._settle()

    def show_picture(self, picture: QImage | None) -> None:
        self.blank, self.curtain.picture = False, picture
        if picture is not None:
            self.show()
        self._settle()

    def toggle_log(self) -> None:
        self.settings.players_log = not self.settings.players_log
        self._settle()

    def set_table_mode(self, mode: TableMode) -> None:
        self.settings.table_mode = mode
        self._settle()

    def point_at(self, point: Point) -> None:
        """The map of a table stays where it is, since miniatures stand on it."""
        if not self.held:
            if not self.map.locked_zoom and not self.map.camera.visible.adjusted(1, 1, -1, -1).contains(*point):
                self.centre_on(point)
            self.map.ping(point)

    def centre_on(self, point: Point) -> None:
        self.map.steer(self.map.camera.__replace__(centre=point))

    def showEvent(self, event: QShowEvent) -> None:
        self._settle()

    def hideEvent(self, event: QHideEvent) -> None:
        self.changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.strip.setFixedHeight(round(unit_of(self) * turn_strip.HEIGHT))
        self.banner.setFixedHeight(round(unit_of(self) * banner.HEIGHT))
        self.curtain.setGeometry(self.rect())
        self.map.lock_zoom(pixels_per_hex(self.settings.table_mode, self.screen().size()))

    def show_on(self, screen: QScreen | None) -> None:
        """Full screen there, or with None in an ordinary window."""
        self.showNormal()
        if screen is not None:
            self.setScreen(screen)
            self.move(screen.geometry().topLeft())
            self.showFullScreen()
        self.raise_()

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
