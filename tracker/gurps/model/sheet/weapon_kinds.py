"""Kinds of weapon that have rules of their own, worked out once from a sheet's names, skills and figures."""

import re
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from tracker.gurps.model.riders import NO_RIDERS
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapons import Mode, Weapon


class WeaponKind(Enum):
    """An attack brings those of its weapon and mode as owners of hooks."""

    AURA = auto()
    BOLAS = auto()
    BURST = auto()
    """An explosion, an area or a cone."""
    CLUMSY = auto()
    COSTLY = auto()
    """It takes FP, a recharge or preparation, or its uses are counted."""
    EMANATION = auto()
    FICKLE = auto()
    """It takes a roll to make it work at all."""
    FIREBOMB = auto()
    GARROTE = auto()
    HOMING = auto()
    JET = auto()
    KUSARI = auto()
    LARGE_SHIELD = auto()
    LARIAT = auto()
    LASH = auto()
    """Any whip, or a kusari, in melee."""
    LIMITED = auto()
    """To an arc, to a victim who is held, or in a way that the GM must judge."""
    MALEDICTION = auto()
    MARKED = auto()
    """It has one of the modifiers that are marks."""
    MOMENTUM = auto()
    """Its user's speed matters."""
    NET = auto()
    REGRIPPED = auto()
    """It takes a Ready to change its reach."""
    RIDERS = auto()
    """Its damage, or a follow-up's, does more than its dice."""
    UNWIELDY = auto()
    WHIP = auto()


class Tagged(Struct, frozen=True):
    """The owner that a tag of the attacking weapon brings. A user writes any word there, so none is an owner bare."""

    tag: str


class Carried(Struct, frozen=True):
    """An owner that is at hand while anyone's sheet has such a weapon."""

    kind: WeaponKind


_SNARES = {
    "bolas": WeaponKind.BOLAS,
    "bola": WeaponKind.BOLAS,
    "lariat": WeaponKind.LARIAT,
    "lasso": WeaponKind.LARIAT,
    "net": WeaponKind.NET,
}
_FIREBOMB = re.compile(r"molotov|oil flask|flask of oil|greek fire", re.I)


def clumsiness(weapon: Weapon) -> int:
    """The penalty in a tag such as "clumsy 2"."""
    return sum(int(found[1]) for tag in weapon.tags if (found := re.fullmatch(r"clumsy (\d{1,9})", tag)))


def damages_of(mode: Mode) -> tuple[Damage, ...]:
    return mode.damage, *mode.follow_ups, *mode.linked


@lru_cache(maxsize=4096)
def kinds_of(weapon: Weapon, mode: Mode | None = None) -> frozenset[WeaponKind]:
    """Without a mode, only those that the weapon's name and tags tell."""
    mode = mode or Mode()
    name, skill, ranged, damage = weapon.name.lower(), mode.skill.lower(), mode.ranged, mode.damage
    use, bursts = mode.use, ranged and (ranged.radius or ranged.cone or damage.fragments or "ex" in damage.flags)
    applies = {
        WeaponKind.AURA: use.aura,
        WeaponKind.BURST: bursts and not use.emanation,
        WeaponKind.CLUMSY: clumsiness(weapon),
        WeaponKind.COSTLY: use.fp or use.hp or use.recharge or use.uses or use.preparation,
        WeaponKind.EMANATION: use.emanation,
        WeaponKind.FICKLE: use.activation or use.requires,
        WeaponKind.FIREBOMB: weapon.modes and _FIREBOMB.search(name),
        WeaponKind.GARROTE: "garrot" in name or "garrote" in weapon.tags,
        WeaponKind.HOMING: "homing" in weapon.tags,
        WeaponKind.JET: ranged and ranged.jet,
        WeaponKind.KUSARI: skill == "kusari",
        WeaponKind.LARGE_SHIELD: weapon.db >= 3,
        WeaponKind.LASH: skill in ("whip", "kusari", "monowire whip", "force whip") and not ranged,
        WeaponKind.LIMITED: use.arc or use.only_held or use.only_if or use.unread,
        WeaponKind.MALEDICTION: use.malediction,
        WeaponKind.MARKED: use.marks,
        WeaponKind.MOMENTUM: use.at_speed or use.least_speed,
        WeaponKind.NET: ranged and "cloak" in weapon.tags and not damage.kind,
        WeaponKind.REGRIPPED: mode.ready_to_change_reach,
        WeaponKind.RIDERS: any(each.riders != NO_RIDERS for each in damages_of(mode)),
        WeaponKind.UNWIELDY: mode.unwieldy,
        WeaponKind.WHIP: skill == "whip",
    }
    snares = [_SNARES[word] for word in (*re.findall(r"[a-z]+", f"{name} {skill}"), *weapon.tags) if word in _SNARES]
    return frozenset([*filter(applies.get, applies), *snares[:1]])


@lru_cache(maxsize=4096)
def weapon_owners(weapon: Weapon, mode: Mode) -> frozenset[object]:
    return frozenset([*kinds_of(weapon, mode), *map(Tagged, weapon.tags)])


def carried(weapons: tuple[Weapon, ...]) -> set[Carried]:
    return {Carried(kind) for weapon in weapons for mode in weapon.modes or (None,) for kind in kinds_of(weapon, mode)}
