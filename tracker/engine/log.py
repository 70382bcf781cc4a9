"""The record of a fight."""

from typing import Literal

from msgspec import Struct

from tracker.engine.modifiers import Modifier

Tone = Literal["plain", "heading", "detail", "good", "warning", "bad"]


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    page: str = ""
    tone: Tone = "plain"
    audience: Literal["all", "gm"] = "gm"
    parts: tuple[Modifier, ...] = ()
    """How the entry's number came about."""
    subject: str = ""
    """A rule system's handle on what the entry made, such as a wound, so that it can be corrected from the log."""
    about: tuple[int, ...] = ()
    """The ids of those whom a told line gives away, so that it is withheld with them, even if renamed."""

    def __str__(self) -> str:
        return f"{self.text} ({self.page})" if self.page else self.text
