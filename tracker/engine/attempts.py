"""Trying a procedure without troubling the GM if the rules forbid it."""

import types
from collections.abc import Awaitable, Generator

from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight, Reply
from tracker.engine.questions import Asking, Question


async def turn_to_play(fight: AnyFight) -> Id:
    """Whose turn the program is to play, where nobody was named. A PC's takes the GM's word."""
    who = fight.encounter.active
    if who is None:
        raise BadInput("It is nobody's turn: start the fight first.")
    if fight[who].player:
        await fight.refuse(f"{fight[who].name} is a PC, whose turn belongs to the player.")
    return who


def check_turn(fight: AnyFight, who: Id) -> None:
    if fight.encounter.active != who:
        raise BadInput(f"It is not {fight[who].name}'s turn.")


def if_allowed(fight: AnyFight, procedure: Awaitable[object]) -> Awaitable[bool]:
    """Run a procedure, unless it is refused before it asks anything else. Then nothing happens, and this is False."""
    return _attempt(fight, procedure.__await__())


def is_allowed(trial: AnyFight, procedure: Awaitable[object]) -> bool:
    """Whether the rules let a procedure begin, with nothing left to fill in. It runs on a scratch copy of the fight."""
    steps = procedure.__await__()
    try:
        first = _first_question(trial, steps)
        return first is not None and getattr(first(), "purpose", "") != "details"
    except StopIteration:
        return True
    finally:
        steps.close()


def why_refused(trial: AnyFight, procedure: Awaitable[object]) -> str:
    """What the rules say against a procedure before it asks anything else. It runs on a scratch copy of the fight."""
    steps = procedure.__await__()
    try:
        while (question := steps.send(None)()) is None:
            pass
        return question.title if question.purpose == "refusal" else ""
    except BadInput as error:
        return str(error)
    except (StopIteration, Cancelled):
        return ""
    finally:
        steps.close()


@types.coroutine
def _attempt(fight: AnyFight, steps: Generator[Asking, Reply, object]) -> Generator[Asking, Reply, bool]:
    before, logged = fight.encounter, len(fight.log)
    try:
        first = _first_question(fight, steps)
        if first is None:
            fight.go_to(before)
            del fight.log[logged:]
            return False
        reply = yield first
        while True:
            reply = yield steps.send(reply)
    except StopIteration:
        return True
    finally:
        steps.close()


def _first_question(fight: AnyFight, steps: Generator[Asking, Reply, object]) -> Asking | None:
    """None if the procedure is refused."""
    question: Question | None = None
    answered = fight.answered
    try:
        while question is None:
            asking = steps.send(None)
            question = asking()
    except (BadInput, Cancelled):
        if fight.answered > answered:
            raise
        return None
    seen = fight.encounter
    is_refused = question.purpose == "refusal" and fight.answered == answered
    return None if is_refused else lambda: question if fight.encounter is seen else asking()
