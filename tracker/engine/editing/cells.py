"""A form as the window draws it: sections of rows of cells. It is described anew after every change."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from tracker.engine.editing.completion import Explained
from tracker.engine.encounter import Id
from tracker.engine.log import Tone

Result = Any
"""What an input comes to: the changed sheet, a `Command`, a `Reveal`, a `Request`, or a list of those."""

CellKind = Literal["text", "long text", "tick", "choice", "menu", "link", "note", "line"]
"""A choice shows what is picked, and a menu is a link that offers picks. A note wraps, and a line is cut short."""


PLAYS: dict[str, tuple[str, Tone]] = {
    "automatic": ("● automatic", "good"),
    "prompted": ("◐ asked when it applies", "warning"),
    "manual": ("○ left to the GM", "bad"),
    "none": ("no bearing on a fight", "detail"),
    "": ("", "detail"),
}


class Reveal(NamedTuple):
    """Unfold an entry, or show a field that is not in use yet. The cell with this key gets the keyboard."""

    key: str
    shown: bool = True


class Request(NamedTuple):
    """Something that only the window can do."""

    what: Literal["from the library", "give", "own rule"]
    kind: str = ""
    """A list of names, such as "weapon" or "trait"."""
    subject: Any = None
    """The library's entry to give, or the name of the rule."""


class Pick(NamedTuple):
    label: str
    run: Callable[[], Result]
    chosen: bool | None = None
    group: str = ""
    """Its submenu."""
    tip: str = ""


class Cell(Struct, frozen=True):
    key: str
    """Unique in its form. A widget stays, with its focus and its typing, for as long as its key does."""
    kind: CellKind
    label: str = ""
    text: str = ""
    hint: str = ""
    """Shown grey while there is no text: the figure that follows from others, or an example."""
    tip: str = ""
    width: int = 0
    """At the usual text size; 0 is as wide as its text."""
    grows: bool = False
    tone: Tone = "plain"
    ticked: bool = False
    typed: Callable[[str], Result] | None = None
    """Like `run` and a pick, it may raise BadInput, which says what is wanted."""
    run: Callable[[], Result] | None = None
    picks: Callable[[], Sequence[Pick]] | None = None
    several: bool = False
    """Each pick is turned on or off by itself."""
    names: str = ""
    """The list of names that completes it."""
    shortcut: str = ""
    """Tab passes it by, and this key works it from anywhere in its row."""
    carries: Id | None = None
    """The combatant whom dragging it drags."""
    dropped: Callable[[Id], Result] | None = None


class Row(Struct, frozen=True):
    cells: Sequence[Cell]
    entry: str = ""
    """The key of the list's entry that it belongs to."""
    labelled: bool = True
    indent: int = 0
    ruled: bool = False
    """A line stands above it."""


class Section(Struct, frozen=True):
    key: str
    title: str
    rows: Sequence[Row]
    links: Sequence[Cell] = ()
    """Beside the title. The last adds an entry."""
    column: Literal["head", "left", "right"] = "right"


def link(key: str, text: str, run: Callable[[], Result], tip: str = "") -> Cell:
    return Cell(key, "link", text=text, run=run, tip=tip)


def menu(key: str, text: str, picks: Callable[[], Sequence[Pick]]) -> Cell:
    return Cell(key, "menu", text=text, picks=picks)


def note(key: str, text: str, tone: Tone = "detail") -> Cell:
    return Cell(key, "note", text=text, tone=tone, grows=True, width=120)


def choice(key: str, label: str, picks: Sequence[Pick], width: int, tip: str = "") -> Cell:
    text = ", ".join(each.label for each in picks if each.chosen)
    return Cell(key, "choice", label, text, tip=tip, width=width, picks=lambda: picks)


def library_link(part: str, kind: str) -> Cell:
    return link(f"{part}.library", "+ From the library", lambda: Request("from the library", kind))


def own_rule_link(entry: str, text: str, kind: str, name: str, shortcut: str = "") -> Cell:
    return Cell(f"{entry}.own rule", "link", text=text, run=lambda: Request("own rule", kind, name), shortcut=shortcut)


def play_cell(entry: str, explained: Explained) -> Cell:
    text, tone = PLAYS[explained.play]
    return Cell(f"{entry}.play", "line", text=text, tip=explained.does, width=122, tone=tone)
