"""The adventure's page, which takes the place of the map and the panels between fights."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSizePolicy, QWidget

from tracker.engine.adventure import adventure_of, time_of, time_text
from tracker.engine.journal import journal
from tracker.engine.party import party_rules
from tracker.engine.scenes import name_adventure, set_clock
from tracker.engine.sheet_lines import joined
from tracker.ui import mime, theme
from tracker.ui.adventure.actions import AdventureActions
from tracker.ui.adventure.forecast_panel import ForecastPanel
from tracker.ui.adventure.forecasts import SceneForecasts
from tracker.ui.adventure.journal_panel import JournalPanel
from tracker.ui.adventure.parts import Panel, menu_button
from tracker.ui.adventure.party_panel import PartyPanel
from tracker.ui.adventure.scene_list import SceneList
from tracker.ui.adventure.scene_panel import ScenePanel
from tracker.ui.adventure.spoils_panel import SpoilsPanel
from tracker.ui.change import Change
from tracker.ui.controls import Button, ElidedLabel, column, holder, row, scrolling
from tracker.ui.key_claim import KeyClaim
from tracker.ui.menus import add_item, context_menu
from tracker.ui.plain_text import label, native
from tracker.ui.top_bar import rules_name, saved_mark

_RESTS = {"10 minutes": 600, "an hour": 3600, "8 hours": 8 * 3600, "a day": 86_400, "another time…": 0}
_PLAIN_KEYS = [Qt.Key(ord(each)) for each in f" {ascii_uppercase}"]
"""They are the fight's, and would act on a scene that is out of sight."""


class AdventurePage(QWidget):
    """It does no work while it is out of sight."""

    def __init__(self, actions: AdventureActions) -> None:
        super().__init__()
        self.document = document = actions.document
        self.tasks, self.forecasts = actions, SceneForecasts(document, self)
        self._seen = 0
        """How much of the log there was when the last command began."""
        self._logged = 0
        self.scenes, self.scene = SceneList(document, self.forecasts), ScenePanel(actions)
        self.forecast = ForecastPanel(document, self.forecasts)
        self.party, self.spoils, self.journal = PartyPanel(actions), SpoilsPanel(document), JournalPanel(actions)
        self._build_outcome()
        new = menu_button("+ New scene", actions.fill_new_scene_menu, "link")
        self.left = holder(column(row(label("SCENES", "caption"), None, new), self.scenes, gap=2))
        actions.files.notices.prefer(self.left)
        side = column(self.party, self.spoils, self.journal, gap=9)
        side.setStretch(2, 1)
        self.right, middle = scrolling(holder(side)), column(self.scene, self.forecast, self.outcome, gap=8)
        middle.setStretch(0, 1)
        self.right.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        body = row(self.left, middle, self.right, gap=13)
        body.setStretch(1, 1)
        layout = column(self._heading(), body, gap=10, margins=(14, 10, 14, 10))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setAcceptDrops(True)
        KeyClaim(self, *_PLAIN_KEYS)
        self.setFocusProxy(self.scenes)
        self.scenes.currentRowChanged.connect(self._show_scene)
        self.scenes.activated.connect(lambda index: actions.prepare(index.row()))
        self.scenes.menu_asked.connect(self._open_scene_menu)
        self.forecasts.progressed.connect(self._show_forecast)
        document.changed.connect(self._follow)
        document.saved.connect(self.refresh)
        theme.restyled.connect(self.refresh)

    def _heading(self) -> QWidget:
        document = self.document
        self.title = Button(run=lambda: document.do(name_adventure.partly()), role="headline")
        self.about = ElidedLabel("muted")
        self.clock = Button(run=lambda: document.do(set_clock.partly()), role="clock")
        self.undo = Button("Undo", document.undo, tip=native("Ctrl+Z"))
        time = menu_button("Let time pass…", self._fill_time)
        printing = Button("Print…", lambda: self.tasks.print_scene(self.scene.number), tip="This scene, as a PDF")
        layout = row(self.title, self.about, self.clock, time, printing, self.undo, gap=8)
        layout.setStretch(1, 1)
        return holder(layout)

    def _build_outcome(self) -> None:
        """The log is out of sight here, so this repeats what the last command wrote."""
        self.lines = QPlainTextEdit(readOnly=True)
        self.lines.setProperty("role", "prose")
        self.lines.setAccessibleName("What just happened")
        self.lines.document().setDocumentMargin(0)
        self.lines.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.outcome = Panel("Just now", Button("Close", self._close_outcome, "link"), self.lines)
        self.outcome.hide()

    def _close_outcome(self) -> None:
        self._seen = self._logged = len(self.document.controller.log)
        self.outcome.hide()

    def _fill_time(self, menu: QMenu) -> None:
        jump = party_rules(self.document.fight).jump
        for resting, verb in ((True, "Rest for"), (False, "Keep busy for")):
            for words, seconds in _RESTS.items():
                add_item(menu, f"{verb} {words}", partial(self.document.do, jump(seconds, resting)))
            menu.addSeparator()
        add_item(menu, "Set the clock…", self.clock.click)

    def _open_scene_menu(self, at: QPoint) -> None:
        menu = context_menu(self)
        self.tasks.fill_scene_menu(menu, self.scene.number)
        menu.popup(at)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.start_afresh()
        self.party.watch.start()

    def start_afresh(self) -> None:
        self._close_outcome()
        self.scenes.refresh([])
        self.scenes.setCurrentRow(adventure_of(self.document.encounter).current)
        self.refresh()
        QTimer.singleShot(50, self, self.party.look_for_newer_sheets)

    def hideEvent(self, event: QHideEvent) -> None:
        self.party.watch.stop()
        if not event.spontaneous():
            self.forecasts.stop()
            self.scene.release()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.left.setFixedWidth(round(self.width() * 0.265))
        self.right.setFixedWidth(max(round(self.width() * 0.235), self.party.minimumSizeHint().width() + 10))

    def _follow(self, change: Change) -> None:
        if self.isVisible() and change.replaced:
            self.start_afresh()
        elif self.isVisible():
            self.tasks.files.notices.withdraw("Report")  # It would cover the last scenes.
            self.refresh()
            self._show_outcome()

    def _show_outcome(self) -> None:
        log = self.document.controller.log
        if self.document.question is None:
            self._seen, self._logged = self._logged, len(log)
        fresh = log[self._seen :] if self.document.question is None else []
        self.outcome.setVisible(len(fresh) > 1)
        self.lines.setFixedHeight(min(len(fresh), 6) * self.lines.fontMetrics().lineSpacing() + 4)
        self.lines.setPlainText("\n".join(map(str, fresh)))
        self.lines.moveCursor(self.lines.textCursor().MoveOperation.End)

    def refresh(self) -> None:
        document, adventure = self.document, self.document.encounter.adventure
        if not self.isVisible() or adventure is None:
            return
        lines = journal(document.fight, document.system.round_name)
        self.title.show_text(adventure.title, "Rename the adventure", widest=theme.scaled(480))
        self.about.setText(joined(document.system.name, rules_name(document), saved_mark(document)))
        self.clock.show_text(time_text(time_of(document.encounter)), "Set the clock")
        self.undo.setEnabled(document.controller.can_undo)
        self.scenes.refresh(lines)
        self.party.refresh()
        self.spoils.refresh()
        self.journal.refresh(lines)
        self._show_scene()

    def _show_scene(self) -> None:
        self.forecasts.wanted = number = max(0, self.scenes.currentRow())
        self.scene.show_scene(number)
        self.forecast.setVisible(self.document.question is None)
        self.forecast.refresh()
        self.forecasts.start()

    def _show_forecast(self, number: int) -> None:
        self.scenes.viewport().update()
        if number == self.forecasts.wanted:
            self.forecast.refresh()

    def finish(self) -> None:
        """Wait for what is worked out in the background, as rendering to a file must."""
        self.scenes.thumbnails.finish()
        self.forecasts.finish_wanted()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if mime.files_in(event.mimeData()):
            mime.accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        mime.accept_as_copy(event)
        self.tasks.take_files(mime.files_in(event.mimeData()))
