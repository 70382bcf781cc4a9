"""An action as data: the state before it, and the commands and answers since."""

from msgspec import Struct

from tracker.engine.commands import Command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.questions import Answer


class Issued(Struct, frozen=True, tag="issued", omit_defaults=True, forbid_unknown_fields=True):
    command: Command
    depth: int = 0
    """How many commands were waiting underneath: above 0 it is an edit made while a question was open."""


class Answered(Struct, frozen=True, tag="answered", omit_defaults=True, forbid_unknown_fields=True):
    who: Id | None
    purpose: str
    answer: Answer
    depth: int = 0
    automatic: bool = False
    """No person gave it."""


Tape = tuple[Issued | Answered, ...]


class Action(Struct, frozen=True):
    before: AnyEncounter
    log_length: int
    tape: Tape = ()


def without_last_answer(tape: Tape) -> tuple[Tape, Tape] | None:
    """Cut a tape at the last answer that a person gave: what came before, and what came from there on."""
    for index in reversed(range(len(tape))):
        step = tape[index]
        if isinstance(step, Answered) and not step.automatic:
            return tape[:index], tape[index:]
    return None


def without_command(tape: Tape, depth: int) -> Tape:
    """Take out the command that is waiting at this depth, and keep the edits that were made on top of it."""
    start = max(index for index, step in enumerate(tape) if isinstance(step, Issued) and step.depth == depth)
    return (*tape[:start], *(step.__replace__(depth=step.depth - 1) for step in tape[start:] if step.depth > depth))
