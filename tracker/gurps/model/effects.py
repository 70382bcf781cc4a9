"""Things that hang on a fighter or the scene for a while."""

from functools import lru_cache
from typing import ClassVar

from msgspec import Struct

from tracker.engine.effects import BaseEffect
from tracker.engine.encounter import AnyCombatant, Id
from tracker.gurps.model.catalogue import Source, condition_row
from tracker.gurps.model.features import CatalogueRow
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Trait
from tracker.gurps.model.sheet.own_rows import playable

CLOCK_FIELDS = ("began", "since")
"""The names that an effect gives to fields that hold a second on the clock, for carrying into another fight."""


class Until(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The start or end of a fighter's turn of some number; or, with no fighter, a second on the clock."""

    count: int
    who: Id | None = None
    end: bool = False


class Effect(BaseEffect, frozen=True, kw_only=True):
    """A rule that must remember something subclasses this with an explicit `tag`."""

    takes_room: ClassVar[bool] = False
    """It bears on the hexes that a fighter covers on the ground."""
    until: Until | None = None

    @property
    def title(self) -> str:
        """The name that it was given, or else its kind."""
        return str(getattr(self, "name", "") or self.__struct_config__.tag)

    def sources(self) -> tuple[Source, ...]:
        """The rows whose features it gives while it lasts."""
        return ()

    def reaches(self, fighter: AnyCombatant) -> bool:
        """Whether one that is on the scene gives this fighter its features."""
        return True

    def lent_traits(self) -> tuple[Trait, ...]:
        """Those that the fighter has while it lasts. Its `sources` are to include theirs."""
        return ()

    def armor_taken_off(self) -> Armor | None:
        """A layer of the sheet's that is not worn while it lasts."""
        return None


@lru_cache(maxsize=256)
def sources_of(traits: tuple[Trait, ...]) -> tuple[Source, ...]:
    return tuple(source for trait in traits for source in trait.sources())


class Condition(Effect, frozen=True, tag="condition"):
    """A named state that the GM can also set and lift by hand."""

    name: str
    level: int = 0
    own: CatalogueRow | None = None
    """The GM's own rule for it."""

    @property
    def row(self) -> CatalogueRow:
        return playable(self.own) if self.own else condition_row(self.name)

    @property
    def owner(self) -> object:
        return self.name

    def sources(self) -> tuple[Source, ...]:
        return (Source(self.row),)
