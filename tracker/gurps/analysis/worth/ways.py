"""A way of attacking, and what sort it is."""

from functools import cached_property

from msgspec import Struct

from tracker.gurps.analysis.odds.choices import is_attack
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.riders import NO_RIDERS
from tracker.gurps.model.sheet.weapons import Mode, Weapon


def is_plain(weapon: Weapon, mode: Mode) -> bool:
    """A blow, a shot or a cone that does damage: nothing thrown, and no area or special attack."""
    ranged = mode.ranged
    if ranged and (ranged.propulsion == "thrown" or ranged.radius):
        return False
    return (
        not {"special", "spell"}.intersection(weapon.tags)
        and mode.damage.kind not in ("", "aff")
        and "ex" not in mode.damage.flags
        and is_attack(mode)
    )


class Way(Struct, frozen=True, cache_hash=True, dict=True):
    """A mode of a weapon."""

    name: str
    weapon: Weapon
    mode: Mode
    carries: Source | None = None
    """The row that a spell or a flask bestows on whoever it hits."""
    resisted_by: str = ""

    @property
    def title(self) -> str:
        """An imported sheet may call a creature's breath "Innate Attack", and name it in its one mode."""
        is_named_there = self.weapon.limb and self.mode.ranged and len(self.weapon.modes) == 1 and self.mode.usage
        return f"{self.name}: {self.mode.usage}" if is_named_there else self.name

    @cached_property
    def turns(self) -> float:
        """From one use to the next, with reloading, recharging or drawing another."""
        mode, ranged = self.mode, self.mode.ranged
        if "spell" in self.weapon.tags or (ranged and ranged.propulsion == "thrown" and not self.weapon.limb):
            return 2
        loading = ranged.reload * min(1, ranged.rate_of_fire / ranged.shots) if ranged and ranged.shots else 0
        return 1 + loading + mode.use.preparation + mode.unwieldy

    @cached_property
    def can_repeat(self) -> bool:
        """Whether it is a blow that can be struck twice in a turn."""
        mode, use = self.mode, self.mode.use
        is_spent = mode.unwieldy or use.recharge or use.uses or use.preparation or use.fp
        return not (mode.ranged or is_spent or {"spell", "special"}.intersection(self.weapon.tags))

    @cached_property
    def is_ability(self) -> bool:
        """More than a blow or a shot with ordinary arms."""
        weapon, mode = self.weapon, self.mode
        if mode.ranged and mode.ranged.propulsion == "thrown" and not weapon.limb:
            return bool(self.carries or mode.ranged.radius or "ex" in mode.damage.flags)
        has_riders = mode.damage.riders != NO_RIDERS or mode.follow_ups or mode.linked or mode.ranged
        return "unarmed move" not in weapon.tags and (not is_plain(weapon, mode) or bool(weapon.limb and has_riders))
