"""What a rule system draws on the map."""

from typing import Literal

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.encounter import Id
from tracker.engine.log import Tone


class Marking(Struct, frozen=True):
    """An arc, an area, a dropped weapon, a line of aim, the hexes that a torch brightens."""

    style: Literal["hexes", "line", "item", "light"]
    hexes: tuple[Hex, ...]
    label: str = ""
    tone: Tone = "plain"
    public: bool = False
    subjects: tuple[Id, ...] = ()
    """Those whom it gives away, and without whom the players do not get it."""
    public_label: str | None = None
    """What the players read, if it is not the label."""
