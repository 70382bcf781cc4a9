"""What a rule system hands the window to draw."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.hooks import Switch
from tracker.engine.log import Tone
from tracker.engine.markings import Marking as Marking

SPELLS, ITEMS, OTHER = "spells", "items", "other"
"""The ids of the turn's offers that have a button of their own on the turn card, and none on the bar."""


class Badge(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
    tip: str = ""
    public: bool = False
    """The players can see this about an NPC."""
    secret: bool = False
    """They cannot see it even about a PC."""
    subjects: tuple[Id, ...] = ()
    """Others whom it gives away, and without whom the players do not get it."""
    id: str = ""
    stops: bool = False
    """It keeps the fighter from acting, so it comes before any other."""
    magic: bool = False
    left: str = ""
    """What is still to come, where that is not just the time until the effect runs out."""


class Pool(NamedTuple):
    name: str
    value: int
    maximum: int


class Row(Struct, frozen=True):
    """A combatant in the turn order and on the map."""

    initiative: str
    pools: tuple[Pool, ...]
    """The first is the one that a token shows."""
    badges: tuple[Badge, ...] = ()
    figures: tuple[tuple[str, str], ...] = ()
    """Named scores for the wide table, such as Dodge and Move."""
    posture: str = ""
    """Empty when upright."""
    out: bool = False
    """Out of the fight: folded away and skipped."""
    health: str = ""
    """A word that players may be told in place of numbers."""


class Offer(Struct, frozen=True):
    """A button or menu item: a command, or a group of further offers."""

    label: str
    command: Command | None = None
    tip: str = ""
    chosen: bool = False
    refusal: str = ""
    """Why the rules forbid it. It can still be picked, and leads to "Do it anyway"."""
    more: tuple["Offer", ...] = ()
    shortcut: str = ""
    timely: bool = False
    """It is offered only because it applies now, so it goes at the end of the bar, where it shifts nothing."""
    id: str = ""
    """For a rule that picks this one out."""
    then: Command | None = None
    """Follows, if its command asks nothing."""


class Figure(Struct, frozen=True):
    """One number of the odds on a card."""

    label: str
    text: str
    tip: str = ""


class Odds(Struct, frozen=True):
    figures: tuple[Figure, ...] = ()
    """The first is the headline."""
    by_option: Mapping[str, str] = {}
    """The chance that goes with each option of a choice."""
    suggestions: tuple[tuple[str, Mapping[str, str | int | bool]], ...] = ()
    """Good ways to fill in the card: a label, and the settings that it makes."""


class Chart(Struct, frozen=True):
    """A table for the GM to look things up in."""

    title: str
    page: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    switches: tuple[Switch, ...] = ()
    """Those that are on and bear on it."""
    group: str = ""


class Route(Struct, frozen=True):
    """A move as it would be made."""

    places: tuple[Place, ...]
    """From where the token stands to where it ends."""
    caption: str
    """The cost, and the maneuver that it takes."""
    command: Command
    refusal: str = ""


class Mover(Protocol):
    """Plans one combatant's move. It is made once, when the token is picked up."""

    band_names: tuple[str, str, str]

    @property
    def reachable(self) -> Mapping[Hex, int]:
        """Where the token can end, each hex with a band: 0 for the least committing way to move, then 1, 2."""

    def route(self, stops: Sequence[Hex], facing: int | None = None) -> Route | None:
        """The best way through the waypoints to the last stop. With no stops, a turn on the spot."""

    def approach(self, target: Id) -> Route | None:
        """The move that dropping the token on a foe makes before the attack; None if there is no need or no way."""
