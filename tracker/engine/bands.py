"""Range bands: how a fight with no map shows how far its combatants are from one of them."""

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.stages import Refine


class Plotted(Struct, frozen=True):
    who: Id
    band: int
    """An index of `Bands.names`."""
    caption: str = ""


class Bands(Struct, frozen=True):
    names: tuple[str, ...]
    """The nearest first."""
    centre: Plotted
    others: tuple[Plotted, ...]


BANDS_AROUND: Refine[Id | None, Bands | None] = Refine("the range bands around a combatant, if the fight has any")
