"""Declaring a maneuver (B363-366)."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import Cancelled
from tracker.engine.hooks import NO_OWNERS, Owners, joined
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option, Refusal
from tracker.engine.rulebook import Rulebook
from tracker.engine.stages import Event, Gather, Refine
from tracker.gurps.core.capabilities import why_not_act
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.sequence import give_turn
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.ids import RefusalId


class Maneuver(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """A row of the rulebook: a maneuver, or one option of a maneuver that has several."""

    name: str
    option: str
    label: str
    page: str
    movement: Literal["none", "step", "half", "full"]
    summary: str
    attacks: bool = False
    full_turn: bool = False
    switch: str = ""
    """Offered only while this is on."""
    button: str = ""
    """A shorter name, for the bar."""
    shortcut: str = ""

    @property
    def key(self) -> str:
        return f"{self.name} {self.option}".strip()


class Declared(NamedTuple):
    who: Id
    maneuver: Maneuver

    @property
    def owners(self) -> Owners:
        return joined(NO_OWNERS, self.maneuver.name)


MANEUVERS: Refine[None, list[Maneuver]] = Refine("the maneuvers on offer")
MANEUVER_TAKEN: Event[Declared] = Event("a maneuver has been declared, and not yet carried out")

_BASIC_SET = table("maneuvers", dict[str, list[Maneuver]])["maneuver"]
DO_NOTHING = next(row for row in _BASIC_SET if row.name == "do nothing")
_BASIC_BY_KEY = {"": DO_NOTHING} | {row.key: row for row in _BASIC_SET}
_PER_MANEUVER = ("stepped", "rose or knelt", "feinted")


def maneuvers(fight: Fight) -> list[Maneuver]:
    rows = fight.rulebook.switched_on(Maneuver, fight.encounter.switches)
    return MANEUVERS(fight, None, list(rows))


def maneuver_named(fight: Fight, key: str) -> Maneuver:
    """By its key, such as "all-out attack strong"."""
    return _BASIC_BY_KEY.get(key) or _by_key(fight.rulebook).get(key, DO_NOTHING)


@cache
def _by_key(rulebook: Rulebook) -> dict[str, Maneuver]:
    return {row.key: row for row in reversed(rulebook.all(Maneuver))}


def maneuver_of(fight: Fight, who: Id) -> Maneuver:
    """The maneuver in force, which lasts until the fighter's next turn (B363)."""
    turn = fight.turn(who)
    return maneuver_named(fight, f"{turn.maneuver} {turn.option}" if turn.option else turn.maneuver)


def set_maneuver(fight: Fight, who: Id, maneuver: Maneuver) -> None:
    fight.update_turn(who, lambda turn: turn.__replace__(maneuver=maneuver.name, option=maneuver.option))


def is_on_turn(fight: Fight, who: Id) -> bool:
    return fight.encounter.active == who or "reacting" in fight.turn(who).marks


def _fills_the_turn(maneuver: Maneuver) -> bool:
    """A feint must be slow enough for the foe to see (B38)."""
    return maneuver.full_turn or maneuver.name == "feint"


def maneuvers_left(fight: Fight, who: Id) -> int:
    """How many may follow the one in force, in this turn (B363)."""
    extra, marks = fight.features(who).bonus("maneuvers"), fight.turn(who).marks
    if not extra or "full turn" in marks or _fills_the_turn(maneuver_of(fight, who)):
        return 0
    return max(0, extra - marks.count("maneuver over"))


def _not_now(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    who, maneuver = declared
    name, turn = fight[who].name, fight.turn(who)
    is_now = is_on_turn(fight, who)
    if not is_now:
        yield Refusal(f"It is not {name}'s turn.", "B363", RefusalId.NO_MANEUVER_LEFT)
    if maneuver.name != "do nothing" and (idle := why_not_act(fight, who)):
        yield idle
    if not is_now:
        return
    if turn.acted and not maneuvers_left(fight, who):
        reason = f"{name} has already taken {maneuver_of(fight, who).label} this turn."
        yield Refusal(reason, "B363", RefusalId.NO_MANEUVER_LEFT)
    elif _fills_the_turn(maneuver) and (turn.acted or "maneuver over" in turn.marks):
        reason = f"{maneuver.label} takes the whole turn, and {name} has used part of it."
        yield Refusal(reason, "B363", RefusalId.NO_MANEUVER_LEFT)


MANEUVER_REFUSALS: Gather[Declared, Refusal] = Gather("why a maneuver is not allowed", _not_now)


def begin_next_maneuver(fight: Fight, who: Id) -> None:
    """Each maneuver of a turn has its own attacks and its own movement."""
    turn, place = fight.turn(who), fight[who].place
    kept = tuple(mark for mark in turn.marks if mark not in _PER_MANEUVER)
    fresh = turn.__replace__(
        maneuver="", option="", acted=False, attacks=(), start=place, spent=0, moved=0, marks=(*kept, "maneuver over")
    )
    fight.update_turn(who, lambda _: fresh.__replace__(feinted_at=None, splits=()))


async def take_maneuver(fight: Fight, who: Id, key: str, *, acting: bool = True) -> bool:
    """Declare a maneuver, starting the fight if need be. False if the fighter collapses before carrying it out.

    While not `acting`, another maneuver may still take its place this turn.
    """
    if fight.encounter.round == 0:
        await give_turn.run(fight, who)
    declared = Declared(who, maneuver_named(fight, key))
    was_out = is_out(fight, who)
    for refusal in MANEUVER_REFUSALS(fight, declared):
        if not await fight.overruled(refusal):
            raise Cancelled
    if fight.turn(who).acted and maneuvers_left(fight, who):
        begin_next_maneuver(fight, who)
    set_maneuver(fight, who, declared.maneuver)
    await MANEUVER_TAKEN(fight, declared)
    if acting:
        fight.update_turn(who, lambda turn: turn.__replace__(acted=True))
    return was_out or not is_out(fight, who)


def _options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(row.key, row.label, row.summary) for row in maneuvers(fight)]


ManeuverKey = Annotated[str, one_of(_options)]


@command("Declare a maneuver", "{who} declares|chooses {maneuver}", turn_action=True, menu="Turn")
async def declare(fight: Fight, who: Who, maneuver: ManeuverKey) -> None:
    """Take a maneuver for its effect on movement and defense, without carrying anything out yet."""
    if await take_maneuver(fight, who, maneuver, acting=False):
        taken = maneuver_named(fight, maneuver)
        fight.log_public(fight[who], f": {taken.label}.", page=taken.page)


RULES = (*_BASIC_SET,)
