"""The lists on a sheet: rewriting one entry, and adding gear."""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.names import folded, unquoted
from tracker.engine.parameters import Count, Verbatim, Who, split_list
from tracker.scifi20.core.editing import checked, edit, put_sheet
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.person import Person
from tracker.scifi20.model.vessel import Vessel
from tracker.scifi20.rules.vessels.crew import Posted
from tracker.scifi20.rules.vessels.status import Harm
from tracker.scifi20.statline.parts import parts_of
from tracker.scifi20.statline.people import read_person, read_skill, read_weapon
from tracker.scifi20.statline.vessels import read_mount

Part = Literal["weapons", "skills", "feats", "mounts"]

_READERS: dict[Part, Callable[[str], list[Any]]] = {
    "weapons": lambda text: [read_weapon(each) for each in parts_of(text)],
    "mounts": lambda text: [read_mount(each) for each in parts_of(text)],
    "skills": lambda text: [read_skill(each) for part in parts_of(text) for each in split_list(part)],
    "feats": lambda text: [unquoted(each) for part in parts_of(text) for each in split_list(part)],
}


def _name(entry: Any) -> str:
    return entry if isinstance(entry, str) else str(entry.name)


def follow_names(fight: Fight, who: Id, names: Mapping[str, str | None]) -> None:
    """What has happened to a weapon or a mount goes with its new name, or with None is forgotten."""
    keys = {**names, **{f"mount:{old}": new and f"mount:{new}" for old, new in names.items()}}

    def listed(old: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new for each in old if (new := keys.get(each, each)))

    def counts(old: dict[str, int]) -> dict[str, int]:
        return {new: number for each, number in old.items() if (new := keys.get(each, each))}

    fight.update_status(
        who,
        lambda status: status.__replace__(
            held=status.held and listed(status.held),
            lost=listed(status.lost),
            fired=counts(status.fired),
            wear=counts(status.wear),
        ),
    )
    if harm := fight[who].status.one(Harm):
        harm = harm.__replace__(hits=counts(harm.hits), patches=counts(harm.patches), worn=counts(harm.worn))
        fight.set_effect(
            who, harm.__replace__(loads=counts(harm.loads), down=listed(harm.down), miracles=listed(harm.miracles))
        )
    for each in fight.encounter.listed():
        if each.carrier == who and (posted := each.status.one(Posted)):
            fight.set_effect(each.id, Posted(listed(posted.stations)))


async def _set_entries(fight: Fight, who: Id, part: Part, entries: tuple[Any, ...]) -> None:
    names = [folded(_name(each)) for each in entries]
    if twice := next((each for each in entries if names.count(folded(_name(each))) > 1), None):
        raise BadInput(f"{fight[who].name} already has “{_name(twice)}”: change that, or give this another name.")
    sheet: Any = fight[who].sheet
    await put_sheet(fight, who, checked(sheet.__replace__(**{part: entries})))


@command("Rewrite an entry", "rewrite {part} {number} of {who} [: {text}]")
async def rewrite_entry(fight: Fight, part: Part, number: Count, who: Who, text: Verbatim = "") -> None:
    """Retype a weapon, skill, feat or mount, counted from 1. Number 0 adds one, and no text removes it."""
    name, old = fight[who].name, getattr(fight[who].sheet, part, None)
    if old is None or number > len(old):
        raise BadInput(f"{name}’s sheet has no {part[:-1]}{f' number {number}' if number else 's'}.")
    new = _READERS[part](text)
    if not number and not new:
        raise BadInput(f"Give the {part[:-1]} to add.")
    if number and part in ("weapons", "mounts"):
        follow_names(fight, who, {old[number - 1].name: new[0].name if new else None})
    fight.log_edit(f"Edited {name}: {text if new else f'removed {_name(old[number - 1])}'}.")
    await _set_entries(fight, who, part, (*old[: number - 1], *new, *old[number:]) if number else (*old, *new))


@command("Equip", "equip {who} with {gear}")
async def equip(fight: Fight, who: Who, gear: Verbatim) -> None:
    """Add a weapon or a mount, numbered if there is one of its name already; or put on armor."""
    sheet = fight[who].sheet
    if not isinstance(sheet, Person | Vessel):
        raise BadInput(f"{fight[who].name} is an object, and carries nothing.")
    part: Part = "weapons" if isinstance(sheet, Person) else "mounts"
    if part == "weapons" and not read_person(gear).weapons:
        await edit.run(fight, (who,), gear)
        return
    if gear.lower().startswith("armor"):
        raise BadInput(f"{fight[who].name} cannot wear armor: change its AR instead.")
    for new in _READERS[part](gear):
        old = getattr(fight[who].sheet, part)
        names = (f"{new.name} {number}" if number > 1 else new.name for number in count(1))
        name = next(each for each in names if all(folded(each) != folded(other.name) for other in old))
        fight.log_edit(f"Edited {fight[who].name}: added {name}.")
        await _set_entries(fight, who, part, (*old, new.__replace__(name=name)))
