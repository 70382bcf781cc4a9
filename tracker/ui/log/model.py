"""The log as a Qt model: a row for each passage, and under an open one a row for each of its entries."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tracker.engine.encounter import Id
from tracker.engine.log import Entry
from tracker.engine.log_events import SceneLeft
from tracker.engine.log_places import worded
from tracker.engine.modifiers import terms
from tracker.engine.sides import side_numbers
from tracker.ui.change import Change
from tracker.ui.document import Document
from tracker.ui.list_model import ListModel, Role, replace_rows
from tracker.ui.log.headlines import Span, headline
from tracker.ui.log.passages import Passage, begins_afresh, passages
from tracker.ui.plain_text import tooltip

_WORDED = (Role.ToolTipRole, Role.DisplayRole)
_start = attrgetter("passage.start")


class LogRow(NamedTuple):
    passage: Passage
    working: Entry | None = None
    """None in the passage's own line."""
    is_open: bool = False

    @property
    def entry(self) -> Entry:
        return self.working or self.passage.lead

    @property
    def can_open(self) -> bool:
        return self.working is None and (len(self.passage.entries) > 1 or self.passage.is_reworded)


def _what_players_get(entry: Entry) -> str:
    if entry.audience == "gm":
        return "The players do not see this."
    if entry.draft:
        return "This sets the scene: the players get only as much of it as they can see when play goes on."
    return entry.told and f"The players get: {entry.told}"


class LogModel(ListModel[LogRow]):
    """The log only grows and shrinks at its end, so that an update costs no more for a long one."""

    narrowed = Signal()
    grown = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = document
        self.only: Id | None = None
        self.log: list[Entry] = []
        self.encounter = document.encounter
        """As of `log`: the document may be a step ahead while the view measures its rows."""
        self.sides = side_numbers(document.encounter.combatants)
        self._scene_ends: list[tuple[int, tuple[str, ...]]] = []
        """Where each earlier scene ends in the log, and the names that its ids stand for."""
        self._opened: dict[int, bool] = {}
        """The GM's choices, by where the passage starts."""
        self.narrow(None)
        document.changed.connect(self._follow)

    def narrow(self, who: Id | None) -> None:
        """Show only what concerns one combatant, or with None everything."""
        self.only, self.log = who, list(self.document.controller.log)
        self._scene_ends = [(at, each.event.names) for at, each in enumerate(self.log) if type(each.event) is SceneLeft]
        self.reset_to(list(self._rows(passages(self.log))))
        self.narrowed.emit()

    def toggle(self, at: int) -> None:
        row = self.entries[at]
        if row.can_open:
            self._opened[row.passage.start] = not row.is_open
            end = bisect_left(self.entries, row.passage.start + 1, key=_start)
            self.entries[at], *workings = self._rows([row.passage])
            replace_rows(self, self.entries, at + 1, end, workings)
            self.dataChanged.emit(self.index(at), self.index(at))

    def spans(self, row: LogRow) -> list[Span]:
        wording = worded(row.entry, self.encounter)
        if row.working:
            return [Span(wording, "detail" if row.working.tone == "plain" else row.working.tone)]
        log, end = self.log, row.passage.start + len(row.passage.entries)
        if end > len(log) or log[end - 1] is not row.passage.entries[-1]:
            return [Span(row.entry.text)]  # It has been undone, perhaps with those whom it names, and is about to go.
        if (names := self._earlier_names(row.passage)) is None:
            return headline(row.passage, [each.name for each in self.encounter.combatants], wording)
        pcs = {each.name: each.id for each in self.encounter.combatants if each.player}
        return [
            span if span.who is None else span._replace(who=pcs.get(names[span.who]))
            for span in headline(row.passage, names, wording)
        ]

    def is_of_this_scene(self, passage: Passage) -> bool:
        return self._earlier_names(passage) is None

    def _earlier_names(self, passage: Passage) -> tuple[str, ...] | None:
        return next((names for end, names in self._scene_ends if passage.start <= end), None)

    def _concerns(self, passage: Passage, who: Id) -> bool:
        """In an earlier scene a PC is known by name. Any other namesake there may be someone else."""
        if (names := self._earlier_names(passage)) is None:
            return passage.concerns(who)
        one = self.encounter[who]
        return one.player and one.name in names and passage.concerns(names.index(one.name))

    def _rows(self, some: Iterable[Passage]) -> Iterator[LogRow]:
        """The latest passage is open, unless it is routine or the GM has shut it."""
        for passage in some:
            lead = passage.lead
            if self.only is not None and lead.tone != "heading" and not self._concerns(passage, self.only):
                continue
            is_latest = passage.start + len(passage.entries) == len(self.log) and not lead.routine
            row = LogRow(passage, None, self._opened.get(passage.start, is_latest))
            yield row
            repeats_lead = passage.is_reworded or lead.routine
            for entry in passage.entries if row.can_open else ():
                if (row.is_open and (repeats_lead or entry is not lead)) or passage.must_show(entry):
                    yield LogRow(passage, entry)

    def _follow(self, change: Change) -> None:
        log, self.encounter = self.document.controller.log, self.document.encounter
        if change.combatants:
            self.sides = side_numbers(self.document.encounter.combatants)
        if change.replaced or (self.only is not None and self.only >= len(self.document.encounter.combatants)):
            self._opened.clear()
            self.narrow(None)
        elif change.log:
            kept = min(len(log), len(self.log))
            while kept and log[kept - 1] is not self.log[kept - 1]:
                kept -= 1
            self.log[kept:] = log[kept:]
            self._opened = {start: is_open for start, is_open in self._opened.items() if start < kept}
            start = max(kept - 1, 0)
            while not begins_afresh(log, start):
                start -= 1
            first = bisect_left(self.entries, start, key=_start)
            replace_rows(self, self.entries, first, len(self.entries), list(self._rows(passages(log, start))))
            self.grown.emit()

    def text(self, row: LogRow, role: int) -> str | None:
        in_full = str(row.entry.__replace__(text=worded(row.entry, self.encounter))) if role in _WORDED else ""
        if role == Role.ToolTipRole:
            return tooltip(in_full, *terms(row.entry.parts), _what_players_get(row.entry))
        if role == Role.DisplayRole:
            return in_full if row.working else "".join(span.text for span in self.spans(row))
        return None
