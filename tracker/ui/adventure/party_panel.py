"""The party as it is now. Spoils are dropped on its members."""

from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.encounter import Id
from tracker.engine.party import party_rules, whole_party
from tracker.engine.party_rolls import roll_for_all
from tracker.engine.patching_up import patch_up
from tracker.engine.sheet_lines import joined
from tracker.engine.sides import side_numbers
from tracker.engine.spoils import give_spoils, spoils_rules
from tracker.files.library import Entry, Library
from tracker.files.newer_sheets import NewerSheet, newer_sheets, taking
from tracker.ui import theme
from tracker.ui.adventure.actions import AdventureActions
from tracker.ui.adventure.parts import Panel, menu_button
from tracker.ui.adventure.spoils_panel import spoil_in
from tracker.ui.controls import Button, column, discard, row
from tracker.ui.document import Document
from tracker.ui.map.sprites import draw_token
from tracker.ui.menus import add_item, combatant_menu, lazy_menu
from tracker.ui.painting import draw_pool, draw_text, fill
from tracker.ui.plain_text import label, literal, tooltip
from tracker.ui.theme import scaled

_LOOK_AGAIN = 3000
"""Milliseconds between looks at the PCs' files."""
_MOST_IN_A_MENU = 40


class Member(QWidget):
    def __init__(self, document: Document, who: Id) -> None:
        super().__init__()
        self.document, self.who = document, who
        self.remarks = ""
        self._is_target = False
        self.newer = Button("Newer sheet", role="link")
        self.setLayout(column(row(None, self.newer), None))
        self.setAcceptDrops(True)

    def refresh(self, newer: NewerSheet | None) -> None:
        fight, who, summary = self.document.fight, self.who, self.document.row(self.who)
        badges = (each.text for each in summary.badges)
        spare = (f"carries {name}" for name in spoils_rules(fight).spare_armor(fight, who))
        self.remarks = joined(
            spoils_rules(fight).load(fight, who), *badges, *spare, *party_rules(fight).remarks(fight, who)
        )
        pools = ", ".join(f"{pool.name} {pool.value} of {pool.maximum}" for pool in summary.pools)
        self.setFixedHeight(scaled(54))
        self.setAccessibleName(fight[who].name)
        self.setAccessibleDescription(joined(pools, self.remarks))
        self.setToolTip(tooltip(pools, self.remarks))
        self.newer.setVisible(newer is not None)
        if newer:
            self.newer.show_text("Take the newer sheet", f"{newer.record.source} has changed. Wounds and edits stay.")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        document, colours, box = self.document, theme.colours(), QRectF(self.rect())
        if self.who >= len(document.encounter.combatants):
            return
        member, side = document.encounter[self.who], scaled(34)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_target:
                fill(painter, box.adjusted(1, 1, -1, -1), colours.raised, 6, colours.accent)
            token = QRectF(1, (box.height() - side) / 2, side, side)
            draw_token(painter, token, document, self.who, side_numbers(document.encounter.combatants)[member.side])
            line = QRectF(side + 10, 2, box.width() - side - 12, scaled(18))
            room = line.adjusted(0, 0, -self.newer.width() * self.newer.isVisible(), 0)
            draw_text(painter, room, member.name, theme.font(bold=True), colours.text)
            for at, pool in enumerate(document.row(self.who).pools[:2]):
                half = QRectF(line.left() + at * line.width() / 2, line.bottom(), line.width() / 2 - 8, scaled(15))
                draw_pool(painter, half, pool, first=not at)
            draw_text(painter, line.translated(0, scaled(32)), self.remarks, theme.font(0.85), colours.muted)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        combatant_menu(self.document, (self.who,), self.window()).popup(event.globalPos())

    def _aim(self, is_target: bool) -> None:
        self._is_target = is_target
        self.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if spoil_in(event.mimeData()):
            event.acceptProposedAction()
            self._aim(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._aim(False)

    def dropEvent(self, event: QDropEvent) -> None:
        """With Shift, the card asks how many."""
        self._aim(False)
        event.acceptProposedAction()
        asks = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self.document.do(give_spoils(spoil_in(event.mimeData()), self.who).__replace__(asks=asks))


class PartyPanel(Panel):
    def __init__(self, actions: AdventureActions) -> None:
        self.document = document = actions.document
        self.tasks = actions
        self.members: list[Member] = []
        self._newer: dict[Id, NewerSheet] = {}
        self._library: Library | None = None
        self._rows, self.elsewhere = column(gap=2), label(role="small", wrap=True)
        self.patch_up = Button(patch_up.label, lambda: document.do(patch_up()), "primary", patch_up.summary)
        self.roll = Button("Roll for all…", lambda: document.do(roll_for_all()), tip=roll_for_all.summary)
        add = menu_button("+ Add", self._fill_add, "link", "Add player characters")
        super().__init__("The party", add, self._rows, self.elsewhere, row(self.patch_up, self.roll, None))
        self.watch = QTimer(self, interval=_LOOK_AGAIN)
        self.watch.timeout.connect(self.look_for_newer_sheets)

    @property
    def library(self) -> Library:
        if self._library is None or self._library.system is not self.document.system:
            self._library = Library(self.document.system)
        self._library.files.look_again()
        return self._library

    def refresh(self) -> None:
        document, encounter = self.document, self.document.encounter
        party = sorted(whole_party(document.fight), key=lambda who: encounter[who].name.casefold())
        while len(self.members) > len(party):
            discard(self.members.pop())
        while len(self.members) < len(party):
            self.members.append(Member(document, 0))
            self._rows.addWidget(self.members[-1])
        for member, who in zip(self.members, party, strict=True):
            newer = self._newer.get(who)
            member.who, member.newer.run = who, partial(self._take_newer, who)
            member.refresh(newer if newer and newer.record.source_key == encounter[who].source else None)
        adventure = adventure_of(encounter)
        states = (scene_state(encounter, at) for at in range(len(adventure.scenes)) if at != adventure.current)
        away = [f"{each.name}: {state.title}" for state in states for each in state.listed() if each.player]
        nobody = "Nobody is a PC yet. Add them, or drop their files here." * (not party)
        self.elsewhere.setText(f"Elsewhere: {'; '.join(away)}." if away else nobody)
        self.elsewhere.setVisible(bool(self.elsewhere.text()))
        for button in (self.patch_up, self.roll):
            button.setEnabled(bool(party))

    def look_for_newer_sheets(self) -> None:
        party = [each for each in self.document.fight.each(whole_party(self.document.fight)) if each.source]
        before, self._newer = self._newer, newer_sheets(self.library, party) if party else {}
        if before.keys() != self._newer.keys():
            self.refresh()

    def _take_newer(self, who: Id) -> None:
        self.look_for_newer_sheets()
        if newer := self._newer.pop(who, None):
            self.document.do(taking(self.library, self.document.encounter, who, newer))

    def _fill_add(self, menu: QMenu) -> None:
        def listed(submenu: QMenu, entries: list[Entry]) -> None:
            for entry in entries[:_MOST_IN_A_MENU]:
                add_item(submenu, entry.record.name, partial(self.tasks.add_pcs, [library.adding(entry)]))

        library, here = self.library, {each.name for each in self.document.encounter.listed()}
        own = [
            each for each in library.files.entries() if each.record.kind == "character" and each.record.name not in here
        ]
        listed(menu, [each for each in own if each.record.player])
        menu.addSeparator()
        add_item(menu, "From character files…", self.tasks.choose_pc_files)
        if others := [each for each in own if not each.record.player]:
            menu.addMenu(lazy_menu(literal("From the library"), partial(listed, entries=others), menu))
        add_item(menu, "Make them in the scene", self.tasks.library_wanted.emit)
