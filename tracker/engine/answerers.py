"""Sources of answers other than a person."""

from collections.abc import Callable
from random import Random

from tracker.engine.fight import AnyFight
from tracker.engine.questions import Answer, Batch, Choice, Chose, Question, Roll, default_answer, throw

Answerer = Callable[[AnyFight, Question, Random], Answer | None]
"""Answers a question at once, or returns None to leave it open."""


def nobody(fight: AnyFight, question: Question, random: Random) -> None:
    """For scripts, which answer everything themselves."""


def by_dice_mode(fight: AnyFight, question: Question, random: Random) -> Answer | None:
    """Roll and choose for those whose dice are automatic."""
    if isinstance(question, Choice):
        return (
            Chose(question.default)
            if question.automatic and fight.encounter.rolls_automatically(question.who)
            else None
        )
    rolls = question.rolls if isinstance(question, Batch) else {0: question}
    for slot, roll in rolls.items():
        if not roll.confirm and roll.style != "margin" and is_automatic(fight, roll):
            return throw(roll, random, slot)
    return None


def by_default(fight: AnyFight, question: Question, random: Random) -> Answer:
    """For the forecast: roll everything, and take every default."""
    return default_answer(question, random)


def is_automatic(fight: AnyFight, roll: Roll) -> bool:
    """Whether an empty answer means "roll for me"."""
    return fight.encounter.rolls_automatically(None if roll.secret else roll.who)
