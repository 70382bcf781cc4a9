"""The state of a fight, as an immutable tree that is generic in its rule system's types."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from tracker.board.layout import Board, Place
from tracker.board.memory import Memory

Id = int
"""A combatant's index in `Encounter.combatants`."""

DiceMode = Literal["players", "ask", "auto"]
"""Players roll their own; ask for every roll; roll everything."""

TacticsLevel = Literal["simple", "cunning"]

Presence = Literal["present", "reserve", "fled", "absent"]

MAX_COMBATANTS = 5000

SheetT = TypeVar("SheetT")
StatusT = TypeVar("StatusT")
SceneT = TypeVar("SceneT")


class Combatant(Struct, Generic[SheetT, StatusT], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: Id
    name: str
    sheet: SheetT
    """What the character is."""
    status: StatusT
    """What has happened to them."""
    side: str = "Foes"
    player: bool = False
    presence: Presence = "present"
    """Removing a combatant marks them absent, so that no id dangles."""
    place: Place | None = None
    awaits_foes: bool = False
    """It was put down before any foe, and turns to face the nearest when the fight starts."""
    hidden: bool = False
    """Kept out of the players' view and log."""
    dice: DiceMode | None = None
    """Overrides the encounter's mode."""
    tactics: TacticsLevel | None = None
    """Overrides what its sheet makes it."""
    group: str = ""
    """The name that copies share."""
    carrier: Id | None = None
    """The mount or vessel that this combatant moves with."""
    portrait: str = ""
    """A key of `Encounter.images`."""
    figure: str = ""
    """The GM's choice for its token; empty follows the sheet."""
    tags: tuple[str, ...] = ()
    """Those that it had in the library or its file, which may suggest the figure."""
    notes: str = ""
    """For the GM only."""
    original: SheetT | None = None
    """The sheet as it was added or last imported, once it has been changed. A newer sheet is merged against it."""
    original_known: bool = True
    """False in a fight from release 1, which did not record what the GM had edited."""
    source: str = ""
    """Stands for the file that the sheet was imported from. It is no path: only this GM's library can look it up."""


class Treasure(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    quantity: Annotated[int, Meta(ge=0, le=9_999_999)] = 1
    weight: Annotated[float, Meta(ge=0, le=1_000_000)] = 0
    """Of one, in pounds."""
    kind: Literal["", "weapon", "armor"] = ""
    figures: str = ""
    """Of a weapon or armor, in the words of the game's stat blocks."""

    def __str__(self) -> str:
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity:,}"


class Encounter(Struct, Generic[SheetT, StatusT, SceneT], frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    system: str
    scene: SceneT
    """The rule system's own state for the whole fight."""
    title: str = "Untitled fight"
    combatants: tuple[Combatant[SheetT, StatusT], ...] = ()
    order: tuple[Id, ...] = ()
    """Everyone who is not absent, in turn order."""
    active: Id | None = None
    round: int = 0
    """0 until the fight starts."""
    clock: int = 0
    """Seconds of game time since the encounter began."""
    board: Board | None = None
    dice: DiceMode = "players"
    switches: frozenset[str] = frozenset()
    seed: int = 0
    """Settles ties in the turn order."""
    images: Mapping[str, bytes] = {}
    """Pictures by the hash of their bytes. Replaced, never changed in place."""
    notes: str = ""
    """For the GM only."""
    entrance: tuple[Place, ...] = ()
    """Where the members of a party that comes here are put."""
    treasure: tuple[Treasure, ...] = ()
    """What is still there to be found. For the GM only."""
    adventure: "Adventure[SheetT, StatusT, SceneT] | None" = None
    """The adventure whose scene in play this is."""
    memory: Memory = Memory()
    """What the party recalls of the map."""

    def __getitem__(self, who: Id) -> Combatant[SheetT, StatusT]:
        return self.combatants[who]

    def listed(self) -> Iterator[Combatant[SheetT, StatusT]]:
        """Everyone in the turn order, reserves and the fled included."""
        return map(self.combatants.__getitem__, self.order)

    def present(self) -> Iterator[Combatant[SheetT, StatusT]]:
        return iter([each for who in self.order if (each := self.combatants[who]).presence == "present"])

    def rolls_automatically(self, who: Id | None) -> bool:
        """Whether the program rolls for this combatant, or with None for the GM."""
        if who is None:
            return self.dice != "ask"
        combatant = self.combatants[who]
        mode = combatant.dice or self.dice
        return mode == "auto" or (mode == "players" and not combatant.player)


class AdventureScene(
    Struct, Generic[SheetT, StatusT, SceneT], frozen=True, omit_defaults=True, forbid_unknown_fields=True
):
    """One encounter of an adventure. Its states have no `adventure` of their own."""

    prepared: Encounter[SheetT, StatusT, SceneT]
    """Without the party."""
    left: Encounter[SheetT, StatusT, SceneT] | None = None
    """As play left it, with any of the party who stayed."""
    is_set: bool = False
    """Play has begun in it, so that changes no longer count as preparing it."""
    left_at: int = 0
    """On the adventure's clock."""


class Adventure(
    Struct, Generic[SheetT, StatusT, SceneT], frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True
):
    """It hangs on the encounter in play, so that Undo, saving and recovery cover it too."""

    title: str
    scenes: tuple[AdventureScene[SheetT, StatusT, SceneT], ...]
    current: int = 0
    time_at_zero: int = 9 * 3600
    """The adventure's clock when that of the scene in play was at 0."""
    visits: int = 0
    """How often a scene has been entered. When it changes, ids mean other combatants."""


AnyScene = AdventureScene[Any, Any, Any]
AnyAdventure = Adventure[Any, Any, Any]
AnyCombatant = Combatant[Any, Any]
AnyEncounter = Encounter[Any, Any, Any]
