"""Adding combatants, and changing their sheets."""

import re

import msgspec

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Many, Verbatim, Who
from tracker.engine.roster import names_of
from tracker.engine.rulebook import Rulebook
from tracker.engine.sheets import add_command, check_same_kind
from tracker.engine.stages import Event
from tracker.scifi20.core.fight import Fight, sheet_kind
from tracker.scifi20.core.sheet_kind import SheetKind
from tracker.scifi20.model.person import Person
from tracker.scifi20.model.sheets import Sheet

EDITED: Event[Id] = Event("a sheet has changed")


def read_sheet(rulebook: Rulebook, text: str, base: Sheet | None = None) -> Sheet:
    """A stat line. Its first word may name the kind of sheet, which is otherwise a person."""
    first = re.split(r"[\s;,:]+", text.strip().lower())[0]
    named = next((kind for kind in rulebook.all(SheetKind) if first in kind.word.split("|")), None)
    return checked((named if named and base is None else sheet_kind(rulebook, base or Person())).read(text, base))


def checked(sheet: Sheet) -> Sheet:
    """Refuse a sheet that a saved file could not give back."""
    try:
        msgspec.convert(msgspec.to_builtins(sheet), type(sheet))
    except msgspec.ValidationError as error:
        raise BadInput(f"A figure on the sheet is out of range: {error}.") from None
    return sheet


add = add_command(lambda fight, stats: read_sheet(fight.rulebook, stats), "Dex 14; BAB 2; Carbine 2d8, range 30")


@command("Type a change to a sheet", "edit {who}: {stats}")
async def edit(fight: Fight, who: Many, stats: Verbatim) -> None:
    """Change part of a sheet, in the words of `add`."""
    fight.log_gm(f"{names_of(fight, who)}: {stats}")
    for each in who:
        await put_sheet(fight, each, read_sheet(fight.rulebook, stats, fight[each].sheet))


@command("Replace a sheet", "sheet of {who}: {sheet}")
async def replace_sheet(fight: Fight, who: Who, sheet: Sheet) -> None:
    """Give a combatant a whole new sheet of the same kind, as an editor does."""
    check_same_kind(fight[who], sheet)
    fight.log_gm(f"{fight[who].name}’s sheet is changed.")
    await put_sheet(fight, who, checked(sheet))


async def put_sheet(fight: Fight, who: Id, sheet: Sheet) -> None:
    fight.update(who, lambda combatant: combatant.__replace__(sheet=sheet))
    await EDITED(fight, who)


RULES = (add,)
