"""Checks, saves and opposed rolls: a d20 and a bonus (Combat Statistics).

A single typed number is always the die as it fell; the program adds the bonus.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.log_events import PLAIN, Checked
from tracker.engine.modifiers import Modifier, Tally, signed
from tracker.engine.questions import Option, Roll, Rolled
from tracker.scifi20.core.fight import Fight

D20, D100 = Dice(1, sides=20), Dice(1, sides=100)
T = TypeVar("T")
AVERAGE = 10
"""What a die counts as when a roll that needs a figure is skipped."""

YES_OR_NO = Option("yes", "Yes"), Option("no", "No")

Bonus = Callable[[], Tally]
"""Worked out anew after each edit."""


class Stakes(NamedTuple):
    """The subject of a d20 roll, for the odds."""

    natural: bool = False
    """A 1 always fails and a 20 always succeeds, as on attacks and saves."""
    detail: object = None


class Contest(NamedTuple):
    """The subject of an opposed roll."""

    who: Id
    bonus: int
    resistance: int
    must_beat: bool


class Prospect(NamedTuple):
    """The subject of a choice that leads to checks or saves."""

    bonuses: dict[str, int]
    """Of each roll, by what its success is called."""
    dc: int
    natural: bool = False


class Outcome(NamedTuple):
    succeeded: bool
    margin: int
    total: int
    die: int | None
    """None if the roll was only called a pass, a fail or a margin."""


def succeeded(outcome: Outcome | None) -> bool:
    """A skipped roll has not."""
    return outcome is not None and outcome.succeeded


def failed(outcome: Outcome | None) -> bool:
    """A skipped roll has not."""
    return outcome is not None and not outcome.succeeded


def difficulty(dc: int, page: str = "") -> Tally:
    return Tally.of(Modifier("DC", dc, page))


def d20_roll(
    who: Id | None, purpose: str, title: str, page: str, bonus: Tally, against: Tally, natural: bool = False
) -> Roll:
    """The card for a roll that must reach a DC or an AC."""
    needed = against.total - bonus.total
    needed = min(20, max(2, needed)) if natural else needed
    needs = "any face will do" if needed <= 1 else "no face is enough" if needed > 20 else f"it needs {needed}"
    roll = Roll(who=who, purpose=purpose, title=title, page=page, dice=D20, style="over", target=bonus, against=against)
    return roll.__replace__(notes=(f"Give the bare d20: {needs}.",), subject=Stakes(natural))


def face_of(rolled: Rolled) -> int | None:
    return {"crit": 20, "fumble": 1}.get(rolled.verdict or "", rolled.total)


def judge(fight: Fight, roll: Roll, rolled: Rolled) -> Outcome:
    """Read the answer to a `d20_roll`, and log it."""
    assert roll.target and roll.against
    bonus, dc, die = roll.target.total, roll.against.total, face_of(rolled)
    if die is None:
        passed = rolled.verdict == "pass"
        margin = rolled.margin if rolled.margin is not None else 0 if passed else -1
        shown = "called"
    else:
        margin = die + bonus - dc
        natural = rolled.verdict is not None or (isinstance(roll.subject, Stakes) and roll.subject.natural)
        passed = die == 20 if natural and die in (1, 20) else margin >= 0
        shown = f"d20 {die} {signed(bonus)} = {die + bonus}"
    total, unasked = None if die is None else die + bonus, roll.secret or rolled.generated
    fight.log_gm(
        f"{roll.title}: {shown} against {dc}, {'success' if passed else 'failure'}.",
        roll.page,
        parts=(*roll.target.parts, *roll.against.parts),
        event=PLAIN if roll.who is None else Checked(roll.who, roll.purpose, passed, total, unasked=unasked),
    )
    return Outcome(passed, margin, dc + margin, die)


async def attempt(fight: Fight, asking: Callable[[], Roll | None]) -> Outcome | None:
    """Ask for a `d20_roll`; None if it is skipped."""
    result = await fight.roll(asking)
    return result and judge(fight, *result)


async def attempt_together(
    fight: Fight, title: str, subjects: Iterable[T], card: Callable[[T], Roll | None]
) -> dict[T, Outcome | None]:
    """A `d20_roll` for each of the subjects, all asked for at once."""
    askings = {each: partial(card, each) for each in subjects}
    results = await fight.roll_together(title, [*askings.values()])
    return {each: result and judge(fight, *result) for each, result in zip(askings, results, strict=True)}


async def check(
    fight: Fight, who: Id, purpose: str, bonus: Bonus, dc: int | Tally, page: str, title: str = "", save: bool = False
) -> Outcome | None:
    """A check against a DC; or a save, which a natural 1 or 20 decides. None if it is skipped."""
    against = difficulty(dc, page) if isinstance(dc, int) else dc
    title = title or f"{fight[who].name}: {purpose.title()} {'save' if save else 'check'}"
    return await attempt(fight, lambda: d20_roll(who, purpose, title, page, bonus(), against, save))


def open_roll(who: Id | None, purpose: str, title: str, page: str, bonus: Tally, dice: Dice = D20) -> Roll:
    """The card for a roll that has nothing to reach, and only gives a total."""
    note = f"Give the bare d{dice.sides}: the program adds {signed(bonus.total)}."
    return Roll(who=who, purpose=purpose, title=title, page=page, dice=dice, style="table", target=bonus, notes=(note,))


def total_of(fight: Fight, roll: Roll, rolled: Rolled | None) -> int:
    """Read the answer to an `open_roll`, and log it. A skipped die counts as its average, rounded down."""
    assert roll.target
    die = (rolled and face_of(rolled)) or (roll.dice.sides + 1) // 2
    total = die + roll.target.total
    fight.log_gm(
        f"{roll.title}: d{roll.dice.sides} {die} {signed(roll.target.total)} = {total}.",
        roll.page,
        parts=roll.target.parts,
    )
    return total


async def roll_total(fight: Fight, who: Id, purpose: str, bonus: Bonus, page: str, title: str = "") -> int:
    def asking() -> Roll:
        return open_roll(who, purpose, title or f"{fight[who].name}: {purpose}", page, bonus())

    result = await fight.roll(asking)
    return total_of(fight, *(result or (asking(), None)))


async def opposed(
    fight: Fight,
    purpose: str,
    page: str,
    actor: tuple[Id, Bonus],
    *resisters: tuple[Id, Bonus],
    must_beat: bool = False,
) -> Outcome:
    """The actor's roll against the best of the others', all on one card.

    A tie goes to the higher modifier and is then rolled again, unless the actor `must_beat` the others.
    """

    def card(who: Id, bonus: Bonus) -> Roll:
        roll = open_roll(who, purpose, f"{fight[who].name}: {purpose}", page, bonus())
        odds = Contest(actor[0], actor[1]().total, resisters[0][1]().total, must_beat)
        return roll.__replace__(style="over", subject=odds)

    askings = [partial(card, *side) for side in (actor, *resisters)]
    while True:
        results = await fight.roll_together(f"Opposed roll: {purpose}", askings)
        for index, result in enumerate(results):
            if result and result[1].verdict in ("pass", "fail"):
                won = (result[1].verdict == "pass") == (index == 0)
                margin = abs(result[1].margin or 1)
                fight.log_gm(
                    f"{fight[actor[0]].name} {'wins' if won else 'loses'} the {purpose} roll, as called.", page
                )
                return Outcome(won, margin if won else -margin, AVERAGE + actor[1]().total, None)
        rolls = [result or (ask(), None) for result, ask in zip(results, askings, strict=True)]
        own, *others = [(total_of(fight, *each), each[0].target.total if each[0].target else 0) for each in rolls]
        best = max(others)
        if must_beat or own != best or not any(results):
            return Outcome(own[0] > best[0] if must_beat else own > best, own[0] - best[0], own[0], own[0] - own[1])
        fight.log_gm("A tie, with equal modifiers: roll again.", page)


async def table_roll(fight: Fight, who: Id | None, purpose: str, title: str, page: str, dice: Dice) -> int | None:
    """Dice whose total is looked up, such as a d100; None if they are skipped."""
    result = await fight.roll(lambda: Roll(who=who, purpose=purpose, title=title, page=page, dice=dice, style="table"))
    if result:
        fight.log_gm(f"{title}: {result[1].total}.", page)
    return result and result[1].total


class Percent(NamedTuple):
    """The subject of a d100 roll."""

    event: str
    chance: int


async def happens(fight: Fight, who: Id | None, purpose: str, event: str, page: str, chance: int) -> bool:
    """Whether a d100 falls at or under a percentage. A skipped roll does not."""
    title = f"{event} on {chance} or less"
    roll = Roll(who=who, purpose=purpose, title=title, page=page, dice=D100, style="table")
    result = await fight.roll(lambda: roll.__replace__(subject=Percent(event, chance)))
    if result is None or result[1].total is None:
        return False
    fight.log_gm(f"{title}: d100 {result[1].total}.", page)
    return result[1].total <= chance
