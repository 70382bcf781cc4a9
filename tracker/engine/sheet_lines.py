"""What a rule system hands a sheet panel to draw, and the lines that every system's sheet has."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from tracker.engine.commands import Command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.log import Tone
from tracker.engine.modifiers import Tally, terms
from tracker.engine.roster import PLAYERS_SIDE, change_role, change_side, own_dice, write_notes
from tracker.engine.views import Offer, Pool

NOTES_HINT = "Shift+Enter starts a new line"


class Edit(Struct, frozen=True):
    """How something is changed by typing."""

    text: Callable[[], str]
    """What the editor starts with. It is worked out only when wanted."""
    command: Callable[[str], Command]
    """May raise BadInput."""
    hint: str = ""


class InForm(Struct, frozen=True):
    """Something that is changed in the editor's form."""

    who: Id
    key: str
    """An entry, such as "weapons.0"; or a list, such as "weapons", to add to."""


class Line(Struct, frozen=True):
    text: str
    value: str = ""
    detail: str = ""
    tip: str = ""
    tone: Tone = "plain"
    """A "heading" starts a section, and its `edit` adds to it."""
    edit: Edit | InForm | None = None
    roll: Command | None = None
    offers: tuple[Offer, ...] = ()
    """Its menu."""
    icon: str = ""
    """As `ui/icons.py` names it. A condition's own glyph goes before it."""
    magic: bool = False
    opens: str = ""
    """The page to which a click turns."""


class Head(Struct, frozen=True):
    """What stands above a sheet's pages."""

    aside: Line
    """After the pools."""
    tiles: Sequence[Line]
    """Up to six."""
    pools: Sequence[tuple[Pool, Edit]]
    """Up to two."""
    chips: Sequence[Line]
    """Up to four."""


def itemised(tally: Tally) -> str:
    """A line for each part, with its page."""
    return "\n".join(terms(tally.parts))


def joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def choice_line(text: str, tip: str, offers: Sequence[Offer]) -> Line:
    return Line(text, next((offer.label for offer in offers if offer.chosen), ""), tip=tip, offers=tuple(offers))


def notes_line(encounter: AnyEncounter, who: Id) -> Line:
    notes = encounter[who].notes
    edit = Edit(lambda: notes, partial(write_notes, who), NOTES_HINT)
    return Line("For this fight", "" if notes else "none", notes, "For the GM only", edit=edit)


def role_lines(encounter: AnyEncounter, who: Id) -> Iterator[Line]:
    fighter, one = encounter[who], (who,)
    yield Line("Role", tone="heading")
    sides = dict.fromkeys([PLAYERS_SIDE, "Foes", *(other.side for other in encounter.listed()), "Neutral"])
    side = choice_line("Side", "", [Offer(each, change_side(one, each), chosen=each == fighter.side) for each in sides])
    yield side.__replace__(edit=Edit(lambda: fighter.side, partial(change_side, one), "Any name makes a new side"))
    roles = [Offer("A player", change_role(one, "pc"), chosen=fighter.player)]
    yield choice_line("Run by", "", [*roles, Offer("The GM", change_role(one, "npc"), chosen=not fighter.player)])
    modes = [
        Offer("As the encounter has it", own_dice(one, "usual"), chosen=fighter.dice not in ("ask", "auto")),
        Offer("Always ask", own_dice(one, "ask"), chosen=fighter.dice == "ask"),
        Offer("Always roll", own_dice(one, "auto"), chosen=fighter.dice == "auto"),
    ]
    yield choice_line("Dice", "", modes)
