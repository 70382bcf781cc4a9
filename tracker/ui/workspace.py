"""The main window's panels, their layout, and the windows that it opens."""

from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QMainWindow, QSizePolicy, QStackedWidget, QWidget

from tracker.files.settings import Settings
from tracker.ui import NAME, theme
from tracker.ui.appearance import Appearance
from tracker.ui.card_splitter import CardSplitter
from tracker.ui.command_bar.bar import CommandBar
from tracker.ui.controls import column, holder, row
from tracker.ui.docks import Dock
from tracker.ui.document import Document
from tracker.ui.fight_files import FightFiles
from tracker.ui.first_paint import after_first_paint
from tracker.ui.foe_player import FoePlayer
from tracker.ui.idle import Idle
from tracker.ui.library.following import LibraryFollower
from tracker.ui.log.view import LogView
from tracker.ui.map.panel import MapPanel
from tracker.ui.notices import Notices
from tracker.ui.pages import Pages
from tracker.ui.prompts.card import PromptCard
from tracker.ui.prompts.maneuver_bar import ManeuverBar
from tracker.ui.sheets.panel import SheetFrame
from tracker.ui.system_widgets import widgets_for
from tracker.ui.top_bar import TopBar
from tracker.ui.turn_order.model import TurnOrderModel
from tracker.ui.turn_order.panel import TurnOrderPanel

if TYPE_CHECKING:
    from tracker.ui.editor.editors import Editors
    from tracker.ui.forecast.live import LiveFigure
    from tracker.ui.forecast.window import ForecastWindow
    from tracker.ui.library.panel import LibraryPanel
    from tracker.ui.player.remote import Remote
    from tracker.ui.player.window import PlayerWindow
    from tracker.ui.reference.panel import ReferencePanel
    from tracker.ui.rules_panel import RulesPanel

_USUAL_SIZE = QSize(1366, 768)
_ODDS = "card.odds"
_RANKS = "card.ranks"
_LIVE = "forecast.live"
_CARD_HEIGHT = "window.stage"
_FOR_A_NEW_SCENE = (
    *("tracker.files.library_format", "tracker.files.library", "tracker.ui.library.browser"),
    *("tracker.ui.library.file_actions", "tracker.ui.library.panel", "tracker.ui.bands.diagram"),
)
"""The library opens beside a scene that has not begun. Each imports the ones before it, so that no step is long."""


class Workspace(QMainWindow):
    """What the first paint does not show is imported and built when it is first wanted."""

    system_changed = Signal()

    def __init__(self, document: Document, settings: Settings | None = None, files: FightFiles | None = None) -> None:
        """A second window is given the `files` of the first."""
        super().__init__()
        self.document, self.settings = document, settings or Settings()
        self.rules: RulesPanel | None = None
        self.player_view: PlayerWindow | None = None
        self.forecast: ForecastWindow | None = None
        self.live: LiveFigure | None = None
        self.gm_screen: ReferencePanel | None = None
        self._system = document.system.key
        self._phase: tuple[bool, bool] | None = None
        document.setParent(self)
        after_first_paint(lambda: self.setWindowIcon(theme.icon("app", 256)))
        self.middle = QStackedWidget()
        self.centre = column(gap=0)
        centre = holder(self.centre)
        self.setCentralWidget(centre)
        self.notices = Notices(self.middle, self)
        # These two come first, so that an input is recorded before any widget can fail on it.
        document.changed.connect(self.notices.clear_passing)
        self.files = files or FightFiles(document, self.settings, self.notices, self)
        self.pages = Pages(self, document, self.middle, self._left_page)
        self.appearance = Appearance(self.settings, self._restyled)
        self.foes = FoePlayer(document, self)
        self.top = TopBar(document, self.foes, self.show_rules, self.show_forecast, self._players_pressed)
        self.addToolBar(self.top)
        self.top.players.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.top.players.customContextMenuRequested.connect(lambda: self.remote.drop_menu(self.top.players))
        self.order = TurnOrderModel(document, self)
        self.idle, self._expects_scenes = Idle(document, self), False
        self.idle.add(self._prepare_sheet())
        self._build_middle()
        self._build_docks()
        self._restore_layout()
        self._chain_tabs(self.turn_order)
        document.notice.connect(self.notices.passing)
        document.replaced.connect(self._replaced)
        document.changed.connect(self._refresh)
        document.saved.connect(self._refresh)
        document.edit_wanted.connect(lambda who, key: self.editors.edit(who, key))
        document.new_wanted.connect(lambda: self.editors.offer_new())
        if self.keeps_live_figure:
            self._turn_live_figure(True)

    def _build_middle(self) -> None:
        document = self.document
        self.map = MapPanel(document)
        self.map.view.moves = self.settings.motion
        self.middle.addWidget(self.map)
        self.middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.middle.setMinimumHeight(120)
        self.maneuvers, self.card = ManeuverBar(document), PromptCard(document)
        self.foes.stopped.connect(self.card.turn.timer.start)  # It offers nothing while the foes are played.
        self.card.show_odds = bool(self.settings.panels.get(_ODDS, True))
        self.card.turn.ranks_for_pcs = bool(self.settings.panels.get(_RANKS, True))
        self.card.turn.previewed.connect(self.map.view.select_tool.show_hint)
        self.splitter = CardSplitter(self.middle, self.maneuvers, self.card)
        self.centre.addWidget(self.splitter, 1)

    def _build_docks(self) -> None:
        document = self.document
        self.turn_order = TurnOrderPanel(self.order)
        self.log, self.command_bar = LogView(document), CommandBar(document)
        self.order_dock = Dock("Turn order", self.turn_order, QSize(226, 470))
        self.library_dock = Dock("Library", QWidget(), QSize(226, 210), foldable=True)
        self.library_dock.opened.connect(self._fill_library)
        self.sheet_dock = Dock("Sheet", widgets_for(document).sheet_panel(document), QSize(288, 430), captioned=False)
        log = holder(column(self.log, row(self.command_bar, margins=(10, 0, 10, 8)), gap=4))
        self.log_dock = Dock("Log", log, QSize(288, 260), tool=self.log.filter)
        self.docks = (self.order_dock, self.library_dock, self.sheet_dock, self.log_dock)
        self.notices.prefer(self.sheet_dock)
        self._follower = LibraryFollower(self.document)

    def _fill_library(self) -> None:
        """In play, one round of events paints the change that has opened it, and the next loads its code."""
        if self.isVisible() and self.document.controller.history.done:
            QTimer.singleShot(0, self, lambda: QTimer.singleShot(0, self, lambda: self.library))
        else:
            _ = self.library

    @cached_property
    def library(self) -> "LibraryPanel":
        from tracker.ui.library.panel import LibraryPanel

        panel = LibraryPanel(self.document)
        panel.open_requested.connect(self.files.take_over)
        panel.edit_wanted.connect(lambda entry: self.editors.edit_entry(entry))
        panel.new_wanted.connect(lambda blank: self.editors.new_entry(blank))
        self._follower.wrote.connect(panel.look_again)
        self.library_dock.set_content(panel)
        return panel

    @cached_property
    def editors(self) -> "Editors":
        from tracker.ui.editor.editors import Editors

        return Editors(self, self.library, self.sheet_dock)

    @cached_property
    def table(self) -> TurnOrderPanel:
        """The wide turn order, which stands in for a map."""
        panel = TurnOrderPanel(self.order, wide=True)
        self.middle.addWidget(panel)
        self._chain_tabs(panel)
        return panel

    def _chain_tabs(self, order: TurnOrderPanel) -> None:
        reading = (self.top.players, order.view, order.entry)
        for first, second in zip(reading, (*reading[1:], self.card), strict=True):
            if first.window() is second.window():
                self.setTabOrder(first, second)

    def _restore_layout(self) -> None:
        if not self.restoreGeometry(QByteArray(self.settings.geometry)):
            self.resize(self.screen().availableSize().boundedTo(_USUAL_SIZE))
        self.reset_layout()
        if self.settings.docks:
            self.restoreState(QByteArray(self.settings.docks))
        if isinstance(height := self.settings.panels.get(_CARD_HEIGHT), int) and 0 < height < self.height():
            self.splitter.choose_height(height)

    def show_whole(self) -> None:
        """At its usual size, a small laptop's title bar would push the foot of the window off the screen."""
        if not self.settings.geometry and self.screen().availableSize().height() <= _USUAL_SIZE.height():
            self.showMaximized()
        else:
            self.show()

    def reset_layout(self) -> None:
        self.pages.leave()
        left, right = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
        for dock, area in zip(self.docks, (left, left, right, right), strict=True):
            if dock.isFloating() and dock.parent():
                dock.setFloating(False)
            self.addDockWidget(area, dock)
            dock.show()
        if self.isVisible():
            sizes = [dock.frame.sizeHint() for dock in self.docks]
            self.resizeDocks(list(self.docks), [size.width() for size in sizes], Qt.Orientation.Horizontal)
            self.resizeDocks(list(self.docks), [size.height() for size in sizes], Qt.Orientation.Vertical)
        self.splitter.choose_height(0)
        self._phase = None
        self._refresh()
        self._phase = None

    def _replaced(self) -> None:
        self._phase = None
        if self.document.system.key != self._system:
            self._system = self.document.system.key
            self.sheet_dock.set_content(widgets_for(self.document).sheet_panel(self.document))
            self.idle.add(self._prepare_sheet())
            self.system_changed.emit()

    def _prepare_sheet(self) -> Iterator[None]:
        if isinstance(sheet := self.sheet_dock.content, SheetFrame):
            sheet.prepare()
        yield

    def _prepare_for_scenes(self) -> Iterator[object]:
        yield from map(import_module, _FOR_A_NEW_SCENE)
        from tracker.files.importers.system_files import files_for

        yield (files := files_for(self._system))
        yield from files.warming_up()
        if (adventure := self.document.encounter.adventure) and not all(s.prepared.board for s in adventure.scenes):
            yield self.table

    def title(self) -> str:
        return (self.document.encounter.adventure or self.document.encounter).title

    def _refresh(self) -> None:
        document, encounter = self.document, self.document.encounter
        name = f" ({document.path.name})" if document.path else ""
        self.setWindowTitle(f"{'● ' if document.modified else ''}{self.title()}{name} – {NAME}")
        mapped, started = phase = encounter.board is not None, encounter.round > 0
        self.pages.refresh()
        if encounter.adventure and len(encounter.adventure.scenes) > 1 and not self._expects_scenes:
            self._expects_scenes = True
            self.idle.add(self._prepare_for_scenes())
        if phase != self._phase and not self.pages.current:
            self._phase = phase
            self.middle.setCurrentWidget(self.map if mapped else self.table)
            self.order_dock.setVisible(mapped)
            self.library_dock.set_folded(started and mapped)
            self.library_dock.setVisible(mapped or not started)  # The table needs its width.

    def _left_page(self) -> None:
        self._phase = None
        self._refresh()
        self.card.take_focus()

    def redraw(self) -> None:
        for part in (self.top, self.maneuvers, self.card):
            part.refresh()
        self._refresh()

    def _restyled(self) -> None:
        self.redraw()
        self.files.keep_settings()

    def toggle_odds(self) -> None:
        self.settings.panels[_ODDS] = self.card.show_odds = not self.card.show_odds
        self._restyled()

    def toggle_motion(self) -> None:
        self.settings.motion = self.map.view.moves = not self.settings.motion
        if self.player_view:
            self.player_view.map.moves = self.settings.motion
        self.files.keep_settings()

    def show_manual(self) -> None:
        from tracker.ui.manual import Manual

        self._bring_up(self.findChild(Manual) or Manual(self, self.document.system))

    def toggle_ranking(self) -> None:
        self.settings.panels[_RANKS] = self.card.turn.ranks_for_pcs = not self.card.turn.ranks_for_pcs
        self._restyled()

    def show_rules(self) -> None:
        from tracker.ui.rules_panel import RulesPanel

        self.rules = self.rules or RulesPanel(self.document, self)
        self._bring_up(self.rules)

    def show_rule(self, key: str) -> None:
        self.show_rules()
        assert self.rules is not None
        self.rules.search.setText(self.document.system.rulebook.switches[key].label)
        self.rules.tree.setCurrentItem(self.rules.items[key])
        self.rules.tree.setFocus()

    def show_table(self, title: str) -> None:
        self.show_gm_screen()
        assert self.gm_screen is not None
        self.gm_screen.turn_to(title)

    def show_forecast(self) -> None:
        from tracker.ui.forecast.window import ForecastWindow

        if self.forecast is None:
            self.forecast = forecast = ForecastWindow(self.document, self)
            forecast.live.setChecked(self.keeps_live_figure)
            forecast.live_asked.connect(self.keep_live_figure)
        self._bring_up(self.forecast)

    @property
    def keeps_live_figure(self) -> bool:
        return bool(self.settings.panels.get(_LIVE))

    def keep_live_figure(self, on: bool) -> None:
        self.settings.panels[_LIVE] = on
        self.files.keep_settings()
        self._turn_live_figure(on)
        if self.forecast:
            self.forecast.live.setChecked(on)

    def _turn_live_figure(self, on: bool) -> None:
        from tracker.ui.forecast.live import LiveFigure

        if self.live is None:
            self.live = LiveFigure(self.document, self)
            self.live.changed.connect(self.top.show_figure)
        self.live.turn(on)

    def show_gm_screen(self) -> None:
        from tracker.ui.reference.panel import ReferencePanel

        self.gm_screen = self.gm_screen or ReferencePanel(self.document, self)
        self._bring_up(self.gm_screen)

    def players_window(self) -> "PlayerWindow":
        return self.remote.screen

    @cached_property
    def remote(self) -> "Remote":
        from tracker.ui.player.remote import Remote
        from tracker.ui.player.window import PlayerWindow

        self.player_view = PlayerWindow(self.document, self.settings)
        self.player_view.changed.connect(self._players_screen_changed)
        return Remote(self.player_view, self.map.view)

    def _players_screen_changed(self) -> None:
        held, button = self.remote.screen.held, self.top.players
        button.setText(button.text().partition(":")[0] + (f": {held}" if held else ""))
        self.files.keep_settings()

    def _players_pressed(self) -> None:
        """Once the screen is open, the button offers what can be done with it."""
        if self.player_view and self.player_view.isVisible():
            self.remote.drop_menu(self.top.players)
        else:
            self.show_player_view()

    def show_player_view(self) -> None:
        self._bring_up(self.players_window())

    def _bring_up(self, window: QWidget) -> None:
        window.show()
        window.raise_()
        window.activateWindow()

    def _focus(self, dock: Dock | None, widget: QWidget) -> None:
        self.pages.leave()
        if dock:
            dock.show()
            dock.raise_()
            dock.set_folded(False)
        widget.activateWindow()
        widget.setFocus()

    def _order_in_sight(self) -> tuple[Dock | None, TurnOrderPanel]:
        return (self.order_dock, self.turn_order) if self.document.encounter.board else (None, self.table)

    def focus_command_bar(self) -> None:
        self._focus(self.log_dock, self.command_bar)
        self.command_bar.selectAll()

    def focus_turn_order(self) -> None:
        dock, panel = self._order_in_sight()
        self._focus(dock, panel.view)

    def focus_quick_entry(self) -> None:
        dock, panel = self._order_in_sight()
        self._focus(dock, panel.entry)

    def focus_card(self) -> None:
        self.activateWindow()  # A floating panel may have the keyboard.
        self.card.take_focus()

    def focus_library(self) -> None:
        self._focus(self.library_dock, self.library.findChild(QLineEdit) or self.library)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.foes.stop()
        if ("editors" in vars(self) and not self.editors.close_all()) or not self.files.close():
            event.ignore()
            return
        self.pages.leave()
        self.settings.geometry = bytes(self.saveGeometry().data())
        self.settings.docks = bytes(self.saveState().data())
        self.settings.panels[_CARD_HEIGHT] = self.splitter.chosen_height
        self.files.keep_settings()
        self.close_others()
        event.accept()

    def close_others(self) -> None:
        if self.live:
            self.live.turn(False)
        for other in filter(None, (self.player_view, self.forecast, self.gm_screen)):
            other.close()
