"""What a line of the log stands for, so that nothing needs to read its text."""

from typing import Literal

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.encounter import Id

Outcome = Literal["won", "lost", ""]
"""For the party. Empty while both sides stand."""


class _Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    pass


class About(_Event, frozen=True, tag="about"):
    """A plain line. It may concern someone, or some hex, that its words leave out."""

    who: Id | None = None
    at: Hex | None = None
    brief: str = ""
    """A common outcome in a word or two, such as "falls", for the line that sums up an exchange."""
    role: Literal["", "reason", "outcome"] = ""
    """It says why the next command is given, or what a deed such as a casting has come to."""


class Announced(_Event, frozen=True, tag="announced"):
    """Something about the whole scene, which everybody knows."""


class RoundBegan(_Event, frozen=True, tag="round"):
    number: int


class Joined(_Event, frozen=True, tag="joined"):
    """The line's subjects have come into the fight."""


class Exchange(_Event, frozen=True):
    """What one combatant does to another. Either of them notices it, even if the other is unseen."""

    who: Id | None
    target: Id


class Attacked(Exchange, frozen=True, tag="attacked"):
    pass


class Missed(Exchange, frozen=True, tag="missed"):
    is_whole: bool = False
    """The line tells the whole attack, and no `Attacked` came before it."""


class Defended(Exchange, frozen=True, tag="defended"):
    """The target has stopped the attack."""

    how: str = ""
    """The kind of defense, such as "parry"."""


class Hit(Exchange, frozen=True, tag="hit"):
    is_whole: bool = False
    critical: bool = False


class Touched(Exchange, frozen=True, tag="touched"):
    """A hold, a shove or a collision."""


class Wounded(_Event, frozen=True, tag="wounded"):
    who: Id
    number: int = 0
    """Which of the combatant's wounds it is, where the rules keep them apart."""
    injury: int = 0
    by: Id | None = None
    source: str = ""
    """The weapon, spell or hazard."""
    stamina: int = 0
    """Points lost from a pool that takes blows before the body does."""
    pool: str = ""
    """What the injury comes off, where a game has a name for it."""
    corrected: bool = False
    """The GM has changed an earlier wound."""


class Checked(_Event, frozen=True, tag="checked"):
    """A roll that succeeded or failed."""

    who: Id
    purpose: str
    succeeded: bool
    total: int | None = None
    """None if only the verdict was called."""
    critical: bool = False
    unasked: bool = False
    """The GM or the program threw the dice."""

    @property
    def is_plain_to_see(self) -> bool:
        return self.purpose in ("attack", "dodge", "parry", "block")


class ConditionBegan(_Event, frozen=True, tag="condition began"):
    who: Id
    name: str


class ConditionEnded(_Event, frozen=True, tag="condition ended"):
    who: Id
    name: str


class Moved(_Event, frozen=True, tag="moved"):
    who: Id
    path: tuple[Hex, ...] = ()
    """From the first hex to the last, as the move was planned; empty without a map."""


FLASH_RADIUS = 20
"""In hexes. A vast blast must not fill the log with a whole map."""


class Blast(_Event, frozen=True, tag="blast"):
    at: Hex | None = None
    area: tuple[Hex, ...] = ()
    """No further than `FLASH_RADIUS` from where it begins."""


class FightEnded(_Event, frozen=True, tag="fight ended"):
    outcome: Outcome = ""


class Chronicled(_Event, frozen=True, tag="chronicled"):
    """The line goes into the journal as it is."""

    spoils: bool = False
    """It joins a line of spoils just before it."""
    note: int = 0
    """The number of one that the GM wrote."""


class NoteRemoved(_Event, frozen=True, tag="note removed"):
    """It is out of the journal, and off the players' screen."""

    note: int


class SceneLeft(_Event, frozen=True, tag="scene left"):
    """The ids in all the lines before this one are those of another scene."""

    title: str
    names: tuple[str, ...]
    """Its combatants, by id."""
    time: int
    """On the adventure's clock."""
    pcs: tuple[Id, ...] = ()
    outcome: Outcome = ""


LogEvent = (
    About
    | Announced
    | RoundBegan
    | Joined
    | Attacked
    | Missed
    | Defended
    | Hit
    | Touched
    | Wounded
    | Checked
    | ConditionBegan
    | ConditionEnded
    | Moved
    | Blast
    | FightEnded
    | Chronicled
    | NoteRemoved
    | SceneLeft
)

PLAIN = About()
OUTCOME = About(role="outcome")
