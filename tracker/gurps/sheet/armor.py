"""Layers of damage resistance."""

from typing import Literal

from msgspec import Struct

from tracker.gurps.sheet.body import Location


class Armor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One layer. A sheet lists them from the outside in. The skull's own DR belongs to the body plan."""

    dr: int
    name: str = ""
    covers: tuple[str, ...] = ()
    """Names or kinds of location; none is everywhere. Torso armor covers the vitals."""
    spares_vitals: bool = False
    """It covers the torso but not the vitals, as a sheet that lists them apart may have it."""
    against: dict[str, int] = {}
    """The DR that holds in place of `dr` against a type of damage, or a word such as "fire" or "acid"."""
    flexible: bool = False
    natural: bool = False
    tough_skin: bool = False
    ablative: Literal["", "semi", "full"] = ""
    hardened: int = 0
    side: Literal["", "front", "back"] = ""
    tags: tuple[str, ...] = ()
    """Lower-case words that rules look for, such as "metal" or "sealed"."""

    def protects(self, location: Location) -> bool:
        covers = self.covers
        return (
            not covers
            or location.name in covers
            or location.kind in covers
            or (location.kind == "vitals" and "torso" in covers and not self.spares_vitals)
        )
