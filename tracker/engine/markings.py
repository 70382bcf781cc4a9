"""What a rule system draws on the map."""

from typing import Literal

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Light
from tracker.engine.encounter import Id
from tracker.engine.log import Tone


class Marking(Struct, frozen=True):
    """An arc, an area, a dropped weapon, a line of aim, the hexes that a torch brightens."""

    style: Literal["hexes", "line", "item", "light", "dark", "space", "world", "vector", "missile"]
    hexes: tuple[Hex, ...]
    label: str = ""
    tone: Tone = "plain"
    public: bool = False
    subjects: tuple[Id, ...] = ()
    """Those whom it gives away, and without whom the players do not get it."""
    public_label: str | None = None
    """What the players read, if it is not the label."""
    darkness: int = 0
    """What light or dark leaves in its hexes."""
    source: Light | None = None
    """Where light shines from. The players get it only while they see the `subjects`."""
    side: int | None = None
    """Whose colour it has, by `side_numbers`."""
