"""Weapons, shields and natural attacks, with their modes."""

from typing import Literal

from msgspec import Struct

from tracker.gurps.model.riders import Use
from tracker.gurps.model.sheet.damage import Damage

Hand = Literal["", "main", "off", "both"]
CLOSE = 0
"""Reach C."""


class Ammunition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A kind of shot that the character carries for a weapon."""

    name: str
    count: int | None = None
    """Spare shots; None is not counted."""
    damage: Damage | None = None
    """Replaces the mode's."""


class Ranged(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The figures of a ranged mode. Ranges are in yards; 0 is none, or no limit."""

    propulsion: Literal["thrown", "muscle", "firearm", "beam", "other"] = "other"
    """Muscle is bows, slings and crossbows; other is spells and innate attacks."""
    accuracy: int = 0
    scope: int = 0
    half_damage: float = 0
    maximum: float = 0
    minimum: float = 0
    range_by_st: str = ""
    """The range of library gear that has no owner yet, such as "x15/x20"."""
    rate_of_fire: int = 1
    projectiles: int = 1
    """Pellets to a shot."""
    full_auto_only: bool = False
    jet: bool = False
    shots: int = 0
    """What it holds when loaded, the chamber included; 0 never runs out."""
    reload: int = 0
    """Ready maneuvers."""
    one_by_one: bool = False
    """The reload time is for each shot."""
    bulk: int = 0
    recoil: int = 1
    malfunction: int = 0
    radius: float = 0
    """Of an area attack."""
    cone: float = 0
    """The width at maximum range."""


class Mode(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """One way to use a weapon."""

    usage: str = ""
    damage: Damage = Damage()
    skill: str = ""
    level: int | None = None
    """As printed, less any penalty for ST or load, which the rules apply. None takes it from the skill."""
    reach: tuple[int, ...] = (1,)
    ready_to_change_reach: bool = False
    parry: int | None = 0
    """Added to 3 + level/2; None cannot parry. Traits and DB are not in it."""
    block: int | None = None
    unbalanced: bool = False
    fencing: bool = False
    minimum_st: int = 0
    two_handed: bool = False
    unwieldy: bool = False
    """Unready after each attack."""
    ranged: Ranged | None = None
    follow_ups: tuple[Damage, ...] = ()
    linked: tuple[Damage, ...] = ()
    notes: str = ""
    use: Use = Use()


class Weapon(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    """Unique on its sheet."""
    modes: tuple[Mode, ...] = ()
    limb: Literal["", "hand", "foot", "mouth", "body"] = ""
    """What a natural attack is made with; empty for gear. Natural attacks need no readying."""
    held: Hand = ""
    """Where it is when a fight begins; empty is sheathed or slung."""
    stowed: bool = False
    """Packed away, not just sheathed."""
    db: int = 0
    weight: float = 0
    """Pounds; 0 is unknown."""
    quality: Literal["cheap", "good", "fine", "very fine"] = "good"
    quantity: int = 1
    dr: int | None = None
    hp: int | None = None
    ammunition: tuple[Ammunition, ...] = ()
    tags: tuple[str, ...] = ()
    """Lower-case words that rules look for, such as "flail", "magic", "bipod" or "buckler"."""
    notes: str = ""
