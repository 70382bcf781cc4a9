"""Runs commands and answers through the rules, and keeps the history."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from tracker.engine.answerers import Answerer, nobody
from tracker.engine.commands import Command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight, Reply
from tracker.engine.log import Entry
from tracker.engine.questions import Adjusted, Answer, Asking, Choice, Chose, Question, Roll, Rolled, roll_in
from tracker.engine.system import RuleSystem
from tracker.engine.tape import Action, Answered, Issued, Tape, without_command, without_last_answer

MIDWAY = "Answer, skip or cancel the open question first."


@dataclass
class _Frame:
    """A command that is waiting for an answer."""

    procedure: Coroutine[Any, Reply, None]
    asking: Asking


class _Undone(NamedTuple):
    action: Action
    after: AnyEncounter | None
    """None if the action was still in progress, and is redone by replaying it."""
    entries: list[Entry]
    history: int
    """How many finished actions came before it."""


class Controller:
    """The only way in which an encounter changes.

    Each public method is one input. If it raises, the fight is as it was before that input.
    """

    def __init__(
        self,
        system: RuleSystem,
        encounter: AnyEncounter,
        log: list[Entry] | None = None,
        answerer: Answerer = nobody,
        random: Random | None = None,
    ) -> None:
        self.system = system
        self.fight: AnyFight = system.fight(encounter, log)
        self.answerer = answerer
        self.random = random or Random()
        self.question: Question | None = None
        self.guards_turn = False
        """Whether to keep the turn from passing midway, which would leave an action hanging under the next turn."""
        self._frames: list[_Frame] = []
        self._start: Action | None = None
        self._tape: list[Issued | Answered] = []
        self._done: list[Action] = []
        self._undone: list[_Undone] = []
        self._spare_dice: dict[tuple[Id | None, str], list[Rolled]] = {}

    @property
    def encounter(self) -> AnyEncounter:
        """The fight as it stands, in the middle of an action too."""
        return self.fight.encounter

    @property
    def log(self) -> list[Entry]:
        return self.fight.log

    @property
    def action(self) -> Action | None:
        """The action in progress."""
        return self._start and self._start.__replace__(tape=tuple(self._tape))

    @property
    def can_undo(self) -> bool:
        return bool(self._start or self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def may_pass_turn(self) -> bool:
        return not self.guards_turn or self.question is None or self.question.tentative

    def do(self, command: Command) -> None:
        """Run a command, on top of the open question if there is one."""
        declaration = self.system.command(command.name)
        if declaration.passes_turn and not self.may_pass_turn:
            raise BadInput(MIDWAY)
        with self._input():
            if (declaration.turn_action or declaration.passes_turn) and self._is_tentative():
                self._cancel()
            self._issue(command)
            self._answer_automatically()
        self._undone.clear()

    def answer(self, answer: Answer) -> None:
        if self.question is None:
            raise BadInput("No question is open.")
        if problem := _misfit(self.question, answer):
            raise BadInput(problem)
        with self._input():
            self._feed(self._reusing_dice(answer), automatic=False)
            self._answer_automatically()
        self._undone.clear()

    def cancel(self) -> None:
        """Call off the command whose question is open. The GM's edits since it began are kept."""
        if not self._frames:
            raise BadInput("There is nothing to cancel.")
        with self._input():
            self._cancel()
            self._answer_automatically()
        self._undone.clear()

    def back(self) -> None:
        """Take back the last answer that a person gave, reopening the last action if it has ended."""
        action = self.action or (self._done[-1] if self._done else None)
        if action is None:
            raise BadInput("There is nothing to take back.")
        cut = without_last_answer(action.tape)
        if cut is None and self._start is None:
            self.undo()
            return
        with self._input():
            undone = self._as_undone(action)
            if self._start is None:
                self._done.pop()
            if cut is None:
                self._cancel()
            else:
                self._replay(action, cut[0])
                self._set_dice_aside(cut[1])
                for step in cut[1]:
                    if isinstance(step, Issued):
                        self._issue(step.command)
                        self._answer_automatically()
        self._undone.append(undone)

    def undo(self) -> None:
        """Undo the last action. With a question open, this is Back."""
        if self._start:
            self.back()
        elif self._done:
            action = self._done[-1]
            self._undone.append(self._as_undone(action))
            self._done.pop()
            self._rewind(action)
        else:
            raise BadInput("There is nothing to undo.")

    def redo(self) -> None:
        if not self._undone:
            raise BadInput("There is nothing to redo.")
        action, after, entries, history = self._undone.pop()
        del self._done[history:]  # Going back may have turned the action's edits into actions of their own.
        if after is None:
            self._replay(action, action.tape)
        else:
            self._rewind(action)
            self.fight.encounter = after
            self.log.extend(entries)
            self._done.append(action)

    def join_since(self, before: AnyEncounter) -> None:
        """Make all that has been done since an earlier encounter one step to undo."""
        starts = [index for index, action in enumerate(self._done) if action.before is before]
        if starts and self._start is None:
            joined = self._done[starts[-1] :]
            self._done[starts[-1] :] = [
                joined[0].__replace__(tape=tuple(step for each in joined for step in each.tape))
            ]

    def resume(self, action: Action) -> bool:
        """Reopen a saved action, whose draft and log this controller was given.

        If the rules now replay it differently, the draft stands, the action ends there, and the result is False.
        """
        draft, entries = self.encounter, self.log[action.log_length :]
        try:
            self._replay(action, action.tape)
        except Exception:  # Whatever a stale or damaged tape does, the stored fight must still open.
            resumed = False
        else:
            resumed = self.question is not None and self.encounter == draft
        if not resumed:
            self._rewind(action)
            self._done = [action.__replace__(tape=())]
            self.fight.encounter = draft
        self.log[action.log_length :] = entries
        return resumed

    @contextmanager
    def _input(self) -> Iterator[None]:
        done = len(self._done)
        last = self._done[-1:]
        start = self._start or Action(self.encounter, len(self.log))
        tape, steps = self._tape, len(self._tape)
        entries = self.log[last[0].log_length :] if last and not self._start else []
        try:
            yield
        except BaseException:
            if len(self._done) < done:
                self.log[last[0].log_length :] = entries
            self._done[max(done - 1, 0) :] = last
            self._replay(start, tuple(tape[:steps]))
            raise

    def _is_tentative(self) -> bool:
        """Whether the open question belongs to a command in which no dice have been rolled."""
        if self.question is None or not self.question.tentative:
            return False
        depth = len(self._frames) - 1
        for step in reversed(self._tape):
            if step.depth == depth and (isinstance(step, Issued) or isinstance(step.answer, Rolled)):
                return isinstance(step, Issued)
        return False

    def _as_undone(self, action: Action) -> _Undone:
        entries = self.log[action.log_length :]
        if self._start:
            return _Undone(action, None, entries, len(self._done))
        return _Undone(action, self.encounter, entries, len(self._done) - 1)

    def _issue(self, command: Command) -> None:
        self._start = self._start or Action(self.encounter, len(self.log))
        self._tape.append(Issued(command, len(self._frames)))
        procedure = self.system.command(command.name).perform(self.fight, command.arguments, command.asks)
        self._frames.append(_Frame(procedure, lambda: None))
        self._advance(None)

    def _feed(self, answer: Answer, automatic: bool) -> None:
        question = self.question
        assert question is not None
        self._tape.append(Answered(*_owner(question, answer), answer, len(self._frames) - 1, automatic))
        self._advance((question, answer))

    def _advance(self, reply: Reply) -> None:
        """Run the top command until a question is open, going on with those beneath it as each one ends."""
        self.question = None
        running = True
        while self._frames:
            frame = self._frames[-1]
            if running:
                try:
                    frame.asking = frame.procedure.send(reply)
                except StopIteration:
                    self._frames.pop()
                    running = False
                    continue
                except Cancelled:
                    self._cancel()
                    return
            self.question = frame.asking()
            if self.question is not None:
                return
            reply, running = None, True
        action = self.action
        if action and (self.encounter is not action.before or len(self.log) > action.log_length):
            self._done.append(action)
        self._start, self._tape = None, []
        self._spare_dice.clear()

    def _answer_automatically(self) -> None:
        while self.question is not None and (answer := self.answerer(self.fight, self.question, self.random)):
            self._feed(self._reusing_dice(answer), automatic=True)

    def _set_dice_aside(self, taken_back: Tape) -> None:
        for step in reversed(taken_back):
            if isinstance(step, Answered) and isinstance(step.answer, Rolled) and step.answer.generated:
                self._spare_dice.setdefault((step.who, step.purpose), []).append(step.answer)

    def _reusing_dice(self, answer: Answer) -> Answer:
        """Dice that the program threw before a Back fall the same way again."""
        if not self._spare_dice or not isinstance(answer, Rolled) or not answer.generated or self.question is None:
            return answer
        spare, roll = self._spare_dice.get(_owner(self.question, answer)), roll_in(self.question, answer.slot)
        if not spare or roll is None or len(spare[-1].faces) != roll.dice.count:
            return answer
        faces = spare.pop().faces
        return answer.__replace__(faces=faces, total=roll.dice.total(faces))

    def _cancel(self) -> None:
        assert self._start is not None
        self._replay(self._start, without_command(tuple(self._tape), len(self._frames) - 1))

    def _replay(self, action: Action, tape: Tape) -> None:
        self._rewind(action)
        for step in tape:
            if isinstance(step, Issued):
                self._issue(step.command)
            elif (
                self.question is not None
                and not _misfit(self.question, step.answer)
                and _owner(self.question, step.answer) == (step.who, step.purpose)
            ):
                self._feed(step.answer, step.automatic)

    def _rewind(self, action: Action) -> None:
        for frame in reversed(self._frames):
            frame.procedure.close()
        self._frames, self._start, self._tape, self.question = [], None, [], None
        self.fight.encounter = action.before
        del self.log[action.log_length :]


def _owner(question: Question, answer: Answer) -> tuple[Id | None, str]:
    asked = (roll_in(question, answer.slot) if isinstance(answer, Rolled) else None) or question
    return asked.who, asked.purpose


def _misfit(question: Question, answer: Answer) -> str:
    """Why an answer cannot be for this question, or nothing if it can."""
    match answer:
        case Rolled() if not isinstance(roll_in(question, answer.slot), Roll):
            return f"The open question is a choice, not a roll: {question.title}"
        case Chose() if not isinstance(question, Choice):
            return f"The open question is a roll, not a choice: {question.title}"
        case Chose(key) if isinstance(question, Choice) and all(option.key != key for option in question.options):
            return f"“{key}” is not on offer."
        case Adjusted(key, value):
            field = next((field for field in question.fields if field.key == key), None)
            if field is None or type(value) is not type(field.value):
                return f"The card has no setting “{key}” that takes “{value}”."
            if field.options and all(option.key != value for option in field.options):
                return f"“{value}” is not on offer for {field.label}."
    return ""
