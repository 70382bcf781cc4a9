"""Adding fighters, and changing their sheets."""

from tracker.board.layout import Place
from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Count, Many, Verbatim, Who
from tracker.engine.roster import enlist, names_of, take_rank
from tracker.gurps.fight import Fight
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.statblock.reading import Reading, read_statblock


def _read(text: str, base: Sheet) -> Reading:
    """A typed line must be understood whole: there is no preview to mark what was not."""
    reading = read_statblock(text, base)
    if reading.warnings:
        raise BadInput(" ".join(reading.warnings))
    return reading


@command("New combatant", "add {name} [: {stats}]", menu="Combatant", shortcut="Ctrl+Shift+N")
async def add(fight: Fight, name: str, stats: Verbatim = "") -> None:
    """Add a fighter. Stats such as "ST 12; Speed 6; DR 2" are optional: the rest is an average human's."""
    await enlist(fight, name, _read(f"Someone: {stats}", Sheet()).sheet if stats else Sheet())


@command("Add a sheet", "enlist {name} [count {count}] [side {side}] [player {player}] [place {place}] sheet {sheet}")
async def add_sheet(
    fight: Fight,
    name: str,
    sheet: Sheet,
    count: Count = 1,
    side: str = "",
    player: bool = False,
    place: Place | None = None,
) -> None:
    """Add fighters from a whole sheet, as the library does."""
    await enlist(fight, name, sheet, count=count, side=side, player=player, place=place)


@command("Edit stats", "edit {who}: {stats}", menu="Combatant")
async def edit(fight: Fight, who: Many, stats: Verbatim) -> None:
    """Change what a line such as "DX 12; DR 4" names, and keep the rest."""
    for each in who:
        await replace_sheet.run(fight, each, _read(f"Someone: {stats}", fight[each].sheet).sheet)
    fight.note(f"Edited {names_of(fight, who)}: {stats}")


@command("Replace a sheet", "sheet of {who}: {sheet}")
async def replace_sheet(fight: Fight, who: Who, sheet: Sheet) -> None:
    """Swap in a whole sheet and keep the status. Once the fight is on, the turn order stays as it is (B363)."""
    fight.update(who, lambda fighter: fighter.__replace__(sheet=sheet))
    if fight.encounter.round == 0:
        take_rank(fight, who)


RULES = (add, add_sheet, edit, replace_sheet)
