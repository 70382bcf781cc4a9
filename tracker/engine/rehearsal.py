"""Running a long procedure on a copy first, to say what it will do and to ask for all its rolls on one card."""

from collections import Counter
from collections.abc import Callable, Collection, Coroutine, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.engine.answerers import is_automatic
from tracker.engine.encounter import Id
from tracker.engine.errors import Cancelled
from tracker.engine.fight import AnyFight, Reply
from tracker.engine.questions import Answer, Batch, Choice, Chose, Question, Roll, Rolled, roll_in

T = TypeVar("T")
Procedure = Callable[[Any], Coroutine[Any, Reply, T]]
RollKey = tuple[Id | None, str, str, int]
"""Who rolls, for what, under which title, and how many such rolls came before."""

_MOST_ON_THE_CARD = 12
_NO_ANSWER: Answer | None = None


class Rehearsal(NamedTuple, Generic[T]):
    fight: AnyFight
    """As it would end."""
    result: T | None
    """None if the rules refused a part of it."""
    rolls: dict[RollKey, Roll]


def _typical(roll: Roll) -> Rolled:
    """A plain success, or an average amount."""
    if roll.style == "under" and roll.target:
        return Rolled(max(5, min(10, roll.target.total)))
    if roll.style in ("over", "margin"):
        return Rolled(verdict="pass", margin=0)
    faces = tuple((roll.dice.sides + 1 + at % 2) // 2 for at in range(roll.dice.count))
    return Rolled(roll.dice.total(faces), faces)


def _next_roll(question: Question, seen: Counter[object]) -> tuple[RollKey, Roll, int]:
    roll = roll_in(question)
    assert roll is not None
    kind = roll.who, roll.purpose, roll.title
    seen[kind] += 1
    return (*kind, seen[kind]), roll, next(iter(question.rolls)) if isinstance(question, Batch) else 0


def rehearse(fight: AnyFight, procedure: Procedure[T], made: Mapping[RollKey, Rolled] = {}) -> Rehearsal[T]:
    """Rolls that have not been `made` come out as usual, and each choice takes its default."""
    copy, seen, rolls = fight.scratch(), Counter[object](), {}
    copy.is_watched = copy.keeps_log = False
    running, reply = procedure(copy), None
    try:
        while True:
            question, answer = running.send(reply)(), _NO_ANSWER
            if isinstance(question, Choice):
                answer = Chose(question.default)
            elif question:
                key, rolls[key], slot = _next_roll(question, seen)
                answer = made.get(key, _typical(rolls[key])).__replace__(slot=slot)
            reply = (question, answer) if answer else None
    except StopIteration as end:
        return Rehearsal(copy, end.value, rolls)
    except Cancelled:
        return Rehearsal(copy, None, rolls)


async def _roll_ahead(fight: AnyFight, procedure: Procedure[T], title: str) -> dict[RollKey, Rolled]:
    """After each answer the card lists the rolls that would now follow."""
    made: dict[RollKey, Rolled] = {}
    keys: list[RollKey] = []

    def card() -> Batch | None:
        rolls = rehearse(fight, procedure, made).rolls
        keys[:] = [key for key, roll in rolls.items() if key not in made and not is_automatic(fight, roll)]
        return (
            Batch(
                who=keys[0][0],
                purpose="rolls ahead",
                title=title,
                rolls={slot: rolls[key].__replace__(fields=()) for slot, key in enumerate(keys[:_MOST_ON_THE_CARD])},
                done=tuple((rolls[key], made[key]) for key in made if key in rolls),
            )
            if keys
            else None
        )

    while reply := await fight.ask(card):
        if isinstance(reply[1], Rolled):
            made[keys[reply[1].slot]] = reply[1]
    return made


async def run_with_one_card(fight: AnyFight, procedure: Procedure[T], title: str, settled: Collection[str] = ()) -> T:
    """People's rolls are asked for together, beforehand. Choices whose purpose is `settled` take their default."""
    made, seen = await _roll_ahead(fight, procedure, title), Counter[object]()
    running, reply = procedure(fight), None
    try:
        while True:
            asking = running.send(reply)
            question, answer = asking(), _NO_ANSWER
            if isinstance(question, Choice):
                answer = Chose(question.default) if question.purpose in settled else None
            elif question:
                key, _, slot = _next_roll(question, seen)
                answer = made[key].__replace__(slot=slot) if key in made else None
            reply = question and ((question, answer) if answer else await fight.ask(asking))
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        running.close()
