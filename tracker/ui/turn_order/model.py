"""The turn order as a Qt model: those who fight, then a fold that holds those who are out."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QObject, Qt, Signal

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.sides import side_numbers
from tracker.engine.views import Badge
from tracker.ui import mime
from tracker.ui.change import Change
from tracker.ui.controls import Index
from tracker.ui.document import Document
from tracker.ui.list_model import replace_rows
from tracker.ui.painting import gravest_first
from tracker.ui.plain_text import tooltip

FOLD = -1
"""Stands among the ids for the heading over those who are out. A group's heading is a number below it."""


class Group(NamedTuple):
    """Copies who act one after another, under a heading."""

    name: str
    members: tuple[Id, ...]
    total: int
    """With those who are out."""


_OF_A_COMBATANT = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_FEW = 20
"""Up to so many changed rows are signalled one by one."""
_PRESENCE = {"reserve": "In reserve", "fled": "Fled"}


class TurnOrderModel(QAbstractTableModel):
    """The columns are the name, the initiative, each pool, each figure, and the badges."""

    refreshed = Signal()
    """The rows are settled, and each may need another height."""

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.ids: list[Id] = []
        self.out: list[Id] = []
        self.next: Id | None = None
        self.pools: list[str] = []
        self.figures: list[str] = []
        self.sides: dict[str, int] = {}
        self._is_out: dict[Id, bool] = {}
        self.groups: dict[int, Group] = {}
        """By the number that stands for the heading."""
        self.under: set[Id] = set()
        """Those who sit under a group's heading, or under their vessel."""
        self._shut: set[str] = set()
        self.unfolded = False
        self.changing = False
        """Rows are coming and going, so that a view's selection is not the user's doing."""
        document.replaced.connect(self._forget)
        document.changed.connect(self._follow)
        self.refresh()

    def toggle_fold(self, heading: int = FOLD) -> None:
        if heading == FOLD:
            self.unfolded = not self.unfolded
        else:
            self._shut ^= {self.groups[heading].name}
        self.refresh()
        if heading in self.ids:
            self.dataChanged.emit(self.index(self.ids.index(heading), 0), self.index(self.ids.index(heading), 0))

    def is_acting(self, who: Id) -> bool:
        """One who is out keeps the turn while the next one's first questions are open."""
        return who == self.document.encounter.active and not self.document.row(who).out

    def badges(self, who: Id) -> list[Badge]:
        combatant, badges = self.document.encounter[who], list(self.document.row(who).badges)
        said = {badge.text.casefold() for badge in badges}
        more = (
            _PRESENCE.get(combatant.presence, ""),
            self.document.row(who).posture.capitalize(),
            "Hidden" if combatant.hidden else "",
        )
        badges += [Badge(text) for text in more if text and text.casefold() not in said]
        return sorted(badges, key=gravest_first)

    def heading(self, number: int) -> str:
        if not (group := self.groups.get(number)):
            return f"{'▾' if self.unfolded else '▸'} Out of the fight ({len(self.out)})"
        count = f"{len(group.members)} of {group.total}" if len(group.members) < group.total else f"× {group.total}"
        return f"{'▸' if group.name in self._shut else '▾'} {group.name} {count}"

    def play_all(self, number: int) -> Command | None:
        """What has a group play itself, once its turn has come."""
        group, declaration = self.groups.get(number), self.document.system.find_command("all_fight")
        encounter = self.document.encounter
        if declaration and group and encounter.active in group.members and not encounter[group.members[0]].player:
            return declaration.partly()
        return None

    def _follow(self, change: Change) -> None:
        if not change.encounter:
            return
        was_next, sides, under = self.next, self.sides, self.under
        for who in change.combatants:
            self._is_out.pop(who, None)
        self.refresh()
        marked = {*change.combatants, FOLD, *self.groups, *(under ^ self.under), *({was_next} ^ {self.next})}
        marked.update(self.ids if sides != self.sides else ())
        rows = [at for at, who in enumerate(self.ids) if who in marked]
        for first, last in [(rows[0], rows[-1])] if len(rows) > _FEW else zip(rows, rows, strict=True):
            self.dataChanged.emit(self.index(first, 0), self.index(last, self.columnCount() - 1))

    def refresh(self) -> None:
        encounter, self.changing = self.document.encounter, True
        for who in set(encounter.order) - self._is_out.keys():
            self._is_out[who] = encounter[who].presence != "present" or self.document.row(who).out
        self.out = [who for who in encounter.order if self._is_out[who] and who != encounter.active]
        self.sides, out = side_numbers(encounter.combatants), set(self.out)
        fighting = [who for who in encounter.order if who not in out]
        self.next = None
        if encounter.active in fighting:
            at = fighting.index(encounter.active)
            gets_turn = partial(self.document.system.gets_turn, self.document.fight)
            coming = (
                who
                for place, who in enumerate(fighting[at + 1 :] + fighting[:at], at + 1)
                if gets_turn(who, place < len(fighting))
            )
            self.next = next(coming, None)
        # The first of each kind of sheet, so that people and vessels both have their columns.
        self._set_columns(sorted({type(encounter[who].sheet): who for who in reversed(fighting or self.out)}.values()))
        self._set_rows(self._grouped(fighting) + ([FOLD] if out else []) + (self.out if self.unfolded else []))
        self.changing = False
        self.refreshed.emit()

    def _grouped(self, fighting: list[Id]) -> list[int]:
        """With a heading over each run of copies. One that is shut still shows whose turn it is, and who is next."""
        encounter = self.document.encounter
        totals = Counter(each.group for each in encounter.listed())
        self.groups, self.under, rows = {}, set(), list[int]()
        for at, who in enumerate(fighting[1:]):
            carrier, above = encounter[who].carrier, fighting[at]
            if carrier is not None and (
                carrier == above or (above in self.under and carrier == encounter[above].carrier)
            ):
                self.under.add(who)
        crews = {*self.under, *(encounter[who].carrier for who in self.under)}
        for name, run in groupby(fighting, lambda who: "" if who in crews else encounter[who].group):
            members = tuple(run)
            if name and len(members) > 1:
                rows.append(FOLD - 1 - members[0])
                self.groups[rows[-1]] = Group(name, members, totals[name])
                self.under.update(members)
                members = tuple(
                    who for who in members if name not in self._shut or who in (encounter.active, self.next)
                )
            rows += members
        return rows

    def _forget(self) -> None:
        self.beginResetModel()
        self.ids, self.unfolded, self._shut = [], False, set()
        self.endResetModel()

    def _set_columns(self, sample: list[Id]) -> None:
        rows = [self.document.row(who) for who in sample]
        pools = list(dict.fromkeys(pool.name for row in rows for pool in row.pools))
        figures = list(dict.fromkeys(name for row in rows for name, _ in row.figures))
        if (pools, figures) != (self.pools, self.figures):
            self.beginResetModel()
            self.pools, self.figures, self.ids = pools, figures, []
            self.endResetModel()

    def _set_rows(self, ids: list[Id]) -> None:
        """Replace only the stretch that differs, so that the views keep their place."""
        old, shortest = self.ids, min(len(ids), len(self.ids))
        head = next((at for at in range(shortest) if old[at] != ids[at]), shortest)
        tail = next((at for at in range(shortest - head) if old[-1 - at] != ids[-1 - at]), shortest - head)
        replace_rows(self, old, head, len(old) - tail, ids[head : len(ids) - tail])

    def who(self, index: Index) -> Id:
        """FOLD also for a row that is on its way out of an encounter that no longer has it."""
        who = self.ids[index.row()] if index.isValid() else FOLD
        return who if who < len(self.document.encounter.combatants) else FOLD

    def rowCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = QModelIndex()) -> int:
        return 0 if parent.isValid() else 3 + len(self.pools) + len(self.figures)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return ["Name", "Order", *self.pools, *self.figures, "State"][section]
        return None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if role not in (roles.DisplayRole, roles.ToolTipRole, roles.AccessibleTextRole) or not index.isValid():
            return None
        who = self.who(index)
        if who < 0:
            return self.heading(who) if index.column() == 0 else ""
        if role == roles.DisplayRole or (role == roles.AccessibleTextRole and index.column()):
            return self.cells(who)[index.column()]
        return tooltip(*self._described(who)) if role == roles.ToolTipRole else ". ".join(self._described(who))

    def cells(self, who: Id) -> list[str]:
        row = self.document.row(who)
        named = dict(row.figures) | {pool.name: f"{pool.value}/{pool.maximum}" for pool in row.pools}
        return [
            self.document.encounter[who].name,
            row.initiative,
            *(named.get(name, "") for name in (*self.pools, *self.figures)),
            ", ".join(badge.text for badge in self.badges(who)),
        ]

    def _described(self, who: Id) -> list[str]:
        combatant, row = self.document.encounter[who], self.document.row(who)
        turn = ", acting now" if self.is_acting(who) else ", next" if who == self.next else ""
        scores = [f"{pool.name} {pool.value}/{pool.maximum}" for pool in row.pools]
        return [
            f"{combatant.name} ({'PC' if combatant.player else 'NPC'}, {combatant.side}){turn}",
            " · ".join(scores + [f"{name} {value}" for name, value in row.figures]),
            f"Order: {row.initiative}",
            *(f"{badge.text}: {badge.tip}" if badge.tip else badge.text for badge in self.badges(who)),
        ]

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        return Qt.ItemFlag.ItemIsEnabled if self.who(index) < 0 else _OF_A_COMBATANT

    def mimeTypes(self) -> list[str]:
        return [mime.COMBATANTS, mime.COMMAND]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return mime.combatants_mime(
            self.ids[at] for at in sorted({index.row() for index in indexes if self.who(index) >= 0})
        )

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
