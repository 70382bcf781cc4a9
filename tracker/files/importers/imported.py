"""What an import yields."""

from typing import Any

from msgspec import Struct

from tracker.engine.errors import BadInput

SUFFIXES: tuple[str, ...] = (".gcs", ".gca5", ".eqp", ".adq", ".skl", ".spl", ".body")
SUFFIXES += (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
"""What to take from a folder or a zip."""


class Character(Struct, frozen=True):
    system: str
    name: str
    sheet: Any
    """Of the type that its rule system uses."""
    warnings: tuple[str, ...] = ()
    """What was assumed, left out or not understood."""
    portrait: bytes = b""
    hp_lost: int = 0
    fp_lost: int = 0
    player: str = ""
    """Who plays them, from a roster; it makes a PC. A sheet's Player field may hold anything, and is not read."""
    side: str = ""
    """Empty for the usual side of a PC or an NPC."""
    tags: tuple[str, ...] = ()
    count: int = 1
    """How many of them a roster lists."""
    weapon_names: dict[str, str] = {}
    """What the file calls each weapon that has another name on the sheet: "Bite" is one of its "Natural Attacks"."""


class Imported(Struct, frozen=True):
    format: str
    characters: tuple[Character, ...] = ()
    gear: tuple[Any, ...] = ()
    """Each piece, which may be a trait, skill or spell, has a `name`, `tags` and a `category`."""
    bodies: tuple[Any, ...] = ()
    """Each body plan has a `name`."""
    report: tuple[str, ...] = ()
    """Remarks on the file as a whole; each character has its own."""
    files: tuple[tuple[str, "Imported | BadInput"], ...] = ()
    """Of a zip, each file by its name there. The fields above then hold all of theirs."""
    system: str = ""
    """Whose library the gear and the body plans belong in. Empty for the one that is open."""
