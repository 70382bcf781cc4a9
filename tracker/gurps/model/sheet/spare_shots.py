"""Gear that is a weapon's spare shots, such as magazines. The gear and the kind of ammunition share their name."""

import re

from tracker.gurps.model.sheet.character import Gear, Sheet
from tracker.gurps.model.sheet.weapons import Ammunition, Weapon

_A_WHOLE_LOAD = re.compile(r"\b(?:magazine|mag|clip|cell|belt|drum|pack|tank|cassette)s?\b|loader", re.I)


def capacity(weapon: Weapon) -> int:
    return max((mode.ranged.shots for mode in weapon.modes if mode.ranged), default=0)


def _shots_each(weapon: Weapon, gear: Gear, shots: int) -> int:
    """By its name, where the counts do not tell."""
    if shots and (shots == gear.quantity * capacity(weapon) or (gear.quantity > 1 and not shots % gear.quantity)):
        return shots // gear.quantity
    return capacity(weapon) if _A_WHOLE_LOAD.search(gear.name) else 1


def with_spare_shots(old: Sheet, new: Sheet) -> Sheet:
    """Spare shots follow the name and the count of the gear that they are."""
    if len(old.gear) == len(new.gear):
        pairs = list(zip(old.gear, new.gear, strict=True))
    else:
        before, after = ({each.name: each for each in sheet.gear} for sheet in (old, new))
        pairs = [(before.get(name, Gear(name, 0)), after.get(name, Gear(name, 0))) for name in before | after]
    changed = {was.name: (was, now) for was, now in pairs if (was.name, was.quantity) != (now.name, now.quantity)}

    def followed(weapon: Weapon, kind: Ammunition) -> Ammunition:
        if kind.name not in changed or kind.count is None:
            return kind
        was, now = changed[kind.name]
        more = (now.quantity - was.quantity) * _shots_each(weapon, was, kind.count)
        return kind.__replace__(name=now.name, count=max(0, kind.count + more) if now.quantity else 0)

    def supplied(weapon: Weapon) -> Weapon:
        kinds = tuple(followed(weapon, kind) for kind in weapon.ammunition)
        return weapon if kinds == weapon.ammunition else weapon.__replace__(ammunition=kinds)

    return new.__replace__(weapons=tuple(map(supplied, new.weapons))) if changed else new
