"""What the editor needs from a game, and the part of the form that every combatant has."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from tracker.engine.commands import Command
from tracker.engine.editing.cells import Cell, Pick, Row, Section, choice
from tracker.engine.editing.completion import Name, NameList
from tracker.engine.editing.fields import field_specs
from tracker.engine.editing.places import Form, Place
from tracker.engine.encounter import Id
from tracker.engine.fight import AnyFight
from tracker.engine.merging import merge
from tracker.engine.roster import FOES, NEUTRAL, PLAYERS_SIDE, change_role, change_side, rename
from tracker.engine.sheets import revise_sheet

IN_A_FIGHT = "in a fight"
"""The key of the part of a form that a library entry cannot keep, such as who sits where."""


class Blank(NamedTuple):
    """Something that New offers."""

    label: str
    sheet: Any
    shown: tuple[str, ...] = ()
    """The keys of what its form starts with unfolded."""


class Written(NamedTuple):
    """A stat block as it reads."""

    name: str
    sheet: Any
    puzzles: Sequence[str] = ()
    """What was not understood."""


class Preview(NamedTuple):
    """How a sheet will play."""

    figures: Sequence[tuple[str, str, str]]
    """Each a label, a value and its reasons."""
    remarks: Sequence[str] = ()


class SheetEditor:
    spec_files: tuple[str, ...]
    """In resources/editor."""
    blanks: Sequence[Blank]

    def sections(self, fight: AnyFight, who: Id, top: Place) -> Iterable[Section]:
        raise NotImplementedError

    def head_cells(self, top: Place) -> Iterable[Cell]:
        return ()

    def settled(self, old: Any, new: Any) -> Any:
        """A sheet that the form has changed, with what follows from the change."""
        return new

    def with_named(self, sheet: Any, name: str) -> Any:
        """The sheet with an item that the catalogue knows by its name alone."""
        raise NotImplementedError

    def names(self, kind: str) -> Iterable[Name]:
        """The game's own part of a list of names."""
        return ()

    def preview(self, fight: AnyFight, who: Id) -> Preview:
        raise NotImplementedError

    def write(self, name: str, sheet: Any) -> str:
        """The stat block, which need not spell everything."""
        raise NotImplementedError

    def read(self, text: str) -> Written:
        """May raise BadInput."""
        raise NotImplementedError

    def retyped(self, sheet: Any, before: str, after: str) -> Written:
        """The sheet with what was changed in its stat block. A text with no line left of it replaces it whole."""
        was, now = self.read(before), self.read(after)
        lines = [{part.strip() for line in text.splitlines() for part in line.split(";")} for text in (before, after)]
        if type(now.sheet) is not type(sheet) or (
            was.name != now.name and len(lines[0] & lines[1]) * 2 < len(lines[0])
        ):
            return now
        return Written(
            now.name, merge(was.sheet, now.sheet, sheet).sheet, [p for p in now.puzzles if p not in was.puzzles]
        )

    def form(
        self, fight: AnyFight, who: Id, shown: Mapping[str, bool], names: Callable[[str], NameList]
    ) -> Iterator[Section]:
        top = Form(field_specs(*self.spec_files), shown, names).top(fight[who].sheet)
        head = Row([*_identity(fight, who), *self.head_cells(top)], labelled=False)
        yield Section("head", "", [head], column="head")
        yield from self.sections(fight, who, top)

    def command(self, fight: AnyFight, who: Id, sheet: Any) -> Command:
        return revise_sheet(who, self.settled(fight[who].sheet, sheet))


def _identity(fight: AnyFight, who: Id) -> Iterator[Cell]:
    fighter, one = fight[who], (who,)
    yield Cell("name", "text", "Name", fighter.name, width=290, tone="heading", typed=partial(rename, who))
    roles = [
        Pick("Player character", partial(change_role, one, "pc"), fighter.player),
        Pick("Run by the GM", partial(change_role, one, "npc"), not fighter.player),
    ]
    yield choice("role", "Role", roles, 146)
    sides = dict.fromkeys([PLAYERS_SIDE, FOES, *(other.side for other in fight.encounter.listed()), NEUTRAL])
    yield choice(
        "side", "Side", [Pick(each, partial(change_side, one, each), each == fighter.side) for each in sides], 100
    )
