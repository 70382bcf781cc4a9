"""What a rule can ask, and the answers that it can get."""

from collections.abc import Callable, Collection, Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple, cast

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.markings import Marking
from tracker.engine.modifiers import Tally

Value = str | int | bool
Verdict = Literal["pass", "fail", "crit", "fumble", "skip"]
Shape = Literal["hex", "way", "hexes", "spot", "spots", "direction"]
"""What is pointed at: a hex; the hex that the active token moves to; an area; one exact point or a row; a facing."""


class Option(Struct, frozen=True):
    key: str
    """What a script types after `choose`."""
    label: str
    detail: str = ""
    target: Tally | None = None
    """The roll that this option leads to."""
    cells: tuple[str, ...] = ()
    """Its further columns. A field whose options have any is picked from a table that can be searched."""
    dimmed: bool = False
    """It can be picked, but is of little use now."""


def first_row(options: Sequence[Option], ticked: Collection[str]) -> int:
    """The one to begin on: what is picked now, or else the first that is of use."""
    return min(range(len(options)), key=lambda at: (options[at].key not in ticked, options[at].dimmed), default=0)


class Tail(Struct, frozen=True):
    """Words that qualify one part of a list, as "for 5 minutes" does "coughing"."""

    unit: Option
    follows: str = ""
    """A pattern for the start of the parts that it suits."""


class Field(Struct, frozen=True):
    """A setting on a question's card: a pick if it has options, else a toggle, number or text, by its value."""

    key: str
    label: str
    value: Value
    options: tuple[Option, ...] = ()
    low: int = -99
    high: int = 99
    folded: bool = False
    """Rarely wanted: shown on request, or once it is in use."""
    page: str = ""
    tip: str = ""
    usual: Value | None = None
    """A folded field is in use once it differs from this; without it, once it is set at all."""
    columns: tuple[str, ...] = ()
    """The headings of its options' labels and cells."""
    opens: bool = False
    """It is still to be picked, so its table opens with the card."""
    on_map: bool = False
    """Its value is pointed at on the map."""
    shape: Shape = "hex"
    origin: Hex | None = None
    """Where a direction is taken from. Its options, or its numbers, go clockwise from straight up."""
    finishes: bool = False
    """Pointing at it also takes the card's default answer."""
    several: bool = False
    """Any number of its options may be picked. Its value is their keys in quotes, between commas."""
    units: tuple[Option, ...] = ()
    """What a plain number in its text may stand for. Each key is the text, with {} for the number: "{} minutes"."""
    joiner: str = ""
    """Its text is a list with this between the parts, and the card takes each part by itself."""
    step: int = 1
    """What a number's arrows add."""
    tails: tuple[Tail, ...] = ()
    """In the order in which they are written. The card takes each as a part of its own."""


def in_use(field: Field) -> bool:
    if field.usual is not None:
        return field.value != field.usual
    return field.value != field.options[0].key if field.options else bool(field.value)


def keys_without_a_field(keys: Iterable[str], fields: Iterable[Field]) -> set[str]:
    """It looks at no more fields than it must."""
    left = set(keys)
    for field in fields if left else ():
        left.discard(field.key)
        if not left:
            break
    return left


class Card(Struct, frozen=True, kw_only=True):
    """What all questions have."""

    who: Id | None
    """The combatant who answers; None is the GM."""
    purpose: str
    title: str
    page: str = ""
    fields: tuple[Field, ...] = ()
    notes: tuple[str, ...] = ()
    problem: str = ""
    """What stands against a form as it is filled in now."""
    tentative: bool = False
    """Nothing has happened yet, so that another turn action may take this one's place."""
    guarded: bool = False
    """Even while it is tentative and untouched, the window does not let the turn pass over it."""
    markings: tuple[Marking, ...] = ()
    """Drawn on the map while the card is open, such as the template of a blast."""
    subject: object = None
    """What the rule system needs to work out the odds."""


class Roll(Card, frozen=True, kw_only=True):
    dice: Dice
    style: Literal["under", "over", "amount", "table", "faces", "margin"]
    """Roll at or under the target; add the target and reach `against`; an amount such as damage; a total to
    look up; an amount whose separate faces matter; the margin of a roll that was only called a pass or a fail."""
    target: Tally | None = None
    against: Tally | None = None
    confirm: bool = False
    """Wait for a person even where the dice are automatic, because the card declares an action."""
    secret: bool = False
    """The GM rolls it, whoever it is for."""
    shared_by: int = 0
    """How many one roll may serve, as it may all who are in a blast."""


class Choice(Card, frozen=True, kw_only=True):
    options: tuple[Option, ...]
    default: str
    automatic: bool = False
    """A combatant whose dice are automatic takes the default unasked."""


class Rolled(Struct, frozen=True, tag="rolled", omit_defaults=True, forbid_unknown_fields=True):
    """A roll as it was called out: a total, with its faces if known; or a margin; or a verdict."""

    total: int | None = None
    faces: tuple[int, ...] = ()
    margin: int | None = None
    verdict: Verdict | None = None
    generated: bool = False
    """The program threw the dice."""
    slot: int = 0
    """Which roll of a batch this answers."""
    for_all: bool = False
    """It answers all the rolls that may be shared with this one."""


class Batch(Card, frozen=True, kw_only=True):
    """Rolls that fall due together, to be answered in any order."""

    rolls: dict[int, Roll]
    """Those still open, by slot."""
    done: tuple[tuple[Roll, Rolled], ...] = ()


class Chose(Struct, frozen=True, tag="chose", forbid_unknown_fields=True):
    key: str


class Adjusted(Struct, frozen=True, tag="adjusted", forbid_unknown_fields=True):
    """A field was changed, and the question is asked anew."""

    key: str
    value: Value


class Refusal(NamedTuple):
    """Why the rules forbid something."""

    reason: str
    page: str = ""
    id: str = ""
    """For a rule that picks this one out."""


Question = Roll | Choice | Batch
Answer = Rolled | Chose | Adjusted
Asking = Callable[[], Question | None]
"""A question is a function: it is called again after each edit, and may find that it no longer applies."""


def roll_in(question: Question, slot: int | None = None) -> Roll | None:
    """The roll that an answer is for: the question itself, or one of a batch, by default the first."""
    if isinstance(question, Batch):
        return question.rolls.get(next(iter(question.rolls)) if slot is None else slot)
    return question if isinstance(question, Roll) else None


def throw(roll: Roll, random: Random, slot: int = 0) -> Rolled:
    """Let the program roll."""
    if roll.style == "margin":
        return Rolled(verdict="skip", slot=slot)
    faces = roll.dice.roll(random)
    return Rolled(roll.dice.total(faces), faces, generated=True, slot=slot)


def default_answer(question: Question, random: Random) -> Answer:
    """Roll the dice, or take what is preselected."""
    if type(question) is Roll:
        return throw(question, random)
    if isinstance(question, Choice):
        return Chose("cancel" if question.purpose == "details" else question.default)
    slot, roll = next(iter(cast(Batch, question).rolls.items()))
    return throw(roll, random, slot)
