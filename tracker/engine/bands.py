"""Range bands: how a fight with no map shows how far its combatants are from one of them."""

from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.stages import Refine


class Plotted(NamedTuple):
    who: Id
    band: int
    """An index of `Bands.names`."""
    caption: str = ""


class Bands(NamedTuple):
    names: tuple[str, ...]
    """The nearest first."""
    centre: Plotted
    others: tuple[Plotted, ...]


BANDS_AROUND: Refine[Id | None, Bands | None] = Refine("the range bands around a combatant, if the fight has any")
