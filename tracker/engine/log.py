"""The record of a fight."""

from typing import Literal

from msgspec import Struct, field

from tracker.board.hexes import Hex
from tracker.engine.encounter import AnyCombatant, Id
from tracker.engine.log_events import PLAIN, LogEvent
from tracker.engine.modifiers import Modifier

Tone = Literal["plain", "heading", "detail", "good", "warning", "bad"]

Routine = Literal["", "edit", "bleeding"]
"""Bookkeeping that the window folds into one line, however much of it there is."""

Word = str | AnyCombatant | list[AnyCombatant] | Hex
"""A piece of a public line. A list reads "Al, Bo and Cy". A name or a hex must never come inside a string."""


class Wording(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A line whose names are still ids."""

    words: tuple[str | tuple[Id, ...], ...]
    hexes: tuple[Hex, ...] = ()
    """Those that it gives away."""


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    page: str = ""
    tone: Tone = "plain"
    audience: Literal["all", "gm"] = "gm"
    parts: tuple[Modifier, ...] = ()
    """How the entry's number came about."""
    event: LogEvent = PLAIN
    subjects: tuple[Id, ...] = field(default=(), name="about")
    witnesses: tuple[Id, ...] | None = None
    """The PCs who saw it. Release 1 recorded none, and its lines show only while all their subjects are in view."""
    told: str = ""
    """The line as the players got it, if that is not `text`."""
    draft: Wording | None = None
    """Of a line that sets the scene, which follows the GM's hiding, walling and renaming until play goes on."""
    settles: tuple[str, ...] = ()
    """What the drafts before this line came to, in order; empty for one that the players did not get."""
    clock: int = 0
    """That of its scene, when it was written."""
    opens: bool = False
    """It is the first line of a command, or of a turn within one."""
    routine: Routine = ""

    def __str__(self) -> str:
        return f"{self.text} ({self.page})" if self.page else self.text
