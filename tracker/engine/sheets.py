"""Adding combatants from whole sheets, taking a newer sheet without losing the GM's edits, and dropping an edit."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from tracker.board.layout import Place
from tracker.engine.commands import AnyDeclaration, command
from tracker.engine.effects import AnyFightWithEffects
from tracker.engine.encounter import AnyCombatant, Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.map_images import Picture, drop_unused_images, store_image
from tracker.engine.merging import Difference, Merged, merge
from tracker.engine.parameters import Arguments, Count, Kind, Verbatim, Who, from_json, one_of
from tracker.engine.questions import Option
from tracker.engine.roster import NEUTRAL, enlist


def _without_edit(original: Any, mine: Any, part: str) -> Any:
    return merge(original, mine, original, dropping=part).sheet


class SheetRules(Struct, frozen=True):
    """A row of the rulebook: what these commands need to know of a system's sheets."""

    checked: Callable[[Any], Any]
    """Gives the sheet back, or raises BadInput."""
    hurt: Callable[[Any, Any, int, int], Any]
    """From a sheet and its status, the status with so much injury and fatigue."""
    replace: Callable[[Any, Id, Any], Awaitable[None]]
    """Puts a sheet in the place of a combatant's own."""
    merge: Callable[..., Merged] = merge
    without_edit: Callable[[Any, Any, str], Any] = _without_edit
    is_neutral: Callable[[Any], bool] = lambda sheet: False
    """Whether it joins no side unless it is given one."""
    revise: Callable[[Any, Id, Any], Awaitable[None]] | None = None
    """Like `replace`, for a sheet in which the editor may have renamed or moved what is in hand."""


AnySheet = Annotated[Any, Kind(lambda text, fight, before: from_json(text, fight.stored_as[0]), example="JSON")]


def _rules(fight: AnyFight) -> SheetRules:
    return fight.rulebook.all(SheetRules)[0]


def _decoded(fight: AnyFightWithEffects, sheet: Any) -> Any:
    """A sheet that comes back from a file is plain JSON."""
    try:
        return sheet if isinstance(sheet, Struct) else msgspec.convert(sheet, fight.stored_as[0])
    except msgspec.ValidationError as error:
        raise BadInput(f"The sheet cannot be read: {error}.") from None


@command(
    "Add a sheet",
    "enlist {name} [count {count}] [side {side}] [player {player}] [place {place}] [portrait {portrait}]"
    " [injury {hp_lost}] [fatigue {fp_lost}] sheet {sheet}",
)
async def add_sheet(
    fight: AnyFightWithEffects,
    name: str,
    sheet: AnySheet,
    count: Count = 1,
    side: str = "",
    player: bool = False,
    place: Place | None = None,
    portrait: Picture = b"",
    hp_lost: Count = 0,
    fp_lost: Count = 0,
    original: AnySheet = None,
    original_known: bool = True,
    source: str = "",
    figure: str = "",
    tags: tuple[str, ...] = (),
) -> None:
    """Add combatants from a whole sheet, as the library does."""
    rules, sheet = _rules(fight), _decoded(fight, sheet)
    joined = await enlist(
        fight,
        name,
        rules.checked(sheet),
        count=count,
        side=side or (NEUTRAL if rules.is_neutral(sheet) else ""),
        player=player,
        place=place,
        portrait=store_image(fight, portrait) if portrait else "",
        original=None if original is None else _decoded(fight, original),
        original_known=original_known,
        source=source,
    )
    for who in joined if figure or tags else ():
        fight.update(who, lambda combatant: combatant.__replace__(figure=figure, tags=tuple(tags)))
    for who in joined if hp_lost or fp_lost else ():
        fight.update_status(who, lambda status: rules.hurt(sheet, status, hp_lost, fp_lost))


def add_command(read: Callable[[Any, str], Any], example: str) -> AnyDeclaration:
    """The command `add`, for a system that reads a sheet from a line such as the example."""

    async def add(fight: AnyFightWithEffects, name: str, stats: Verbatim = "", count: Count = 1) -> None:
        await add_sheet.run(fight, name, read(fight, stats), count)

    add.__doc__ = f'Add combatants. Stats such as "{example}" are optional: the rest is an average human\'s.'
    forms = "add {count} {name} [: {stats}]", "add {name} [: {stats}]"
    return command("Type a new combatant", *forms)(add)


def check_same_kind(combatant: AnyCombatant, sheet: object) -> None:
    if type(sheet) is not type(combatant.sheet):
        raise BadInput(f"That is another kind of sheet than {combatant.name} has.")


def _in_brief(change: Difference) -> str:
    owner, *within = change.part.split(", ")
    if not within and ": " in owner and "none" in (change.mine, change.newer):
        return f"{owner} is {'added' if change.mine == 'none' else 'removed'}"
    return f"{', '.join((owner, *within[-1:]))}: {change.mine} → {change.newer}"


@command("Edit a sheet", "revise {who}: {sheet}")
async def revise_sheet(fight: AnyFightWithEffects, who: Who, sheet: AnySheet) -> None:
    """Take a sheet from the editor, and log what differs. Wounds, effects and what is in hand stay."""
    rules, old, sheet = _rules(fight), fight[who].sheet, _decoded(fight, sheet)
    check_same_kind(fight[who], sheet)
    await (rules.revise or rules.replace)(fight, who, rules.checked(sheet))
    if changes := [_in_brief(each) for each in merge(old, old, fight[who].sheet).differences]:
        fight.log_gm(f"Edited {fight[who].name}. {'; '.join(changes[:4])}{'; and more' * (len(changes) > 4)}.")


def original_of(combatant: AnyCombatant) -> Any:
    """The sheet before the GM's edits."""
    return combatant.sheet if combatant.original is None else combatant.original


def _record(fight: AnyFight, who: Id, newer: Any, merged: Merged, portrait: bytes) -> None:
    """Make it the original for the next time, and log what changed, what was kept and what clashes."""
    original = None if newer == fight[who].sheet else newer
    key = store_image(fight, portrait) if portrait else fight[who].portrait
    fight.update(who, lambda combatant: combatant.__replace__(original=original, original_known=True, portrait=key))
    drop_unused_images(fight)
    fight.log_gm(
        f"{fight[who].name} has a newer sheet{'' if merged.of_kind('changed') else ', with no change'}.", tone="plain"
    )
    for each in merged.of_kind("changed"):
        fight.log_gm(f"Changed. {each}.")
    for each in merged.of_kind("kept"):
        fight.log_gm(f"Kept. {each}.")
    for each in merged.of_kind("clash"):
        fight.log_gm(f"Clash, and yours stands. {each}.", tone="warning")


@command("Take a newer sheet", "newer sheet for {who} [portrait {portrait}] sheet {sheet}")
async def renew_sheet(
    fight: AnyFightWithEffects, who: Who, sheet: AnySheet, portrait: Picture = b"", source: str = ""
) -> None:
    """Update a combatant from an imported sheet. Edits, added gear, wounds, effects and what is in hand stay."""
    combatant, sheet = fight[who], _decoded(fight, sheet)
    check_same_kind(combatant, sheet)
    merged = _rules(fight).merge(original_of(combatant), combatant.sheet, sheet, combatant.original_known)
    await _rules(fight).replace(fight, who, merged.sheet)
    _record(fight, who, sheet, merged, portrait)
    fight.update(who, lambda each: each.__replace__(source=source or each.source))


def _edits(fight: AnyFight, before: Arguments) -> list[Option]:
    if "who" not in before:
        return []
    original = original_of(fight[before["who"]])
    edits = _rules(fight).merge(original, fight[before["who"]].sheet, original).differences
    return [Option(each.part, f"{each.part}: {each.mine} → {each.newer}") for each in edits]


@command("Drop an edit", "drop edit of {who}: {edit}", menu="Combatant")
async def drop_edit(fight: AnyFight, who: Who, edit: Annotated[str, one_of(_edits)]) -> None:
    """Put one part of a sheet back as it was imported or added."""
    sheet = _rules(fight).without_edit(original_of(fight[who]), fight[who].sheet, edit)
    if sheet == fight[who].sheet:
        raise BadInput(f"{fight[who].name} has no edit to “{edit}”.")
    await _rules(fight).replace(fight, who, sheet)
    fight.log_edit(f"Edited {fight[who].name}: {edit} is as on the original sheet.")
