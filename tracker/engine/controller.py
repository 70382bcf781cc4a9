"""Runs commands and answers through the rules, and keeps the history."""

from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from msgspec import Struct

from tracker.engine.answerers import Answerer, nobody
from tracker.engine.commands import Command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight, Reply, at_checkpoint, at_checkpoint_if_rolled
from tracker.engine.history import Finished, History, Position, Step, number_of
from tracker.engine.log import Entry
from tracker.engine.questions import (
    Adjusted,
    Answer,
    Asking,
    Choice,
    Chose,
    Question,
    Roll,
    Rolled,
    default_answer,
    roll_in,
)
from tracker.engine.system import RuleSystem
from tracker.engine.tape import Action, Answered, Issued, Tape, called_off, without_last_answer

MIDWAY = "Answer, skip or cancel the open question first."


class _Frame(Struct):
    """A command that is waiting for an answer."""

    procedure: Coroutine[Any, Reply, None]
    issued: Issued
    index: int
    """Where on the tape it was given."""
    unfinished_from: int
    """Where on the tape the part begins that Cancel would call off."""
    asking: Asking = lambda: None
    checkpoints: int = 0
    """How many it has passed."""
    has_rolled: bool = False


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
        self.foes_played: set[Id] | None = None
        """While Play the foes is on, whose turns it has played. Going back, as Undo and Cancel do, turns it off."""
        self._frames: list[_Frame] = []
        self._start: Action | None = None
        self._tape: list[Issued | Answered] = []
        self._finished: Finished | None = None
        self._was_cancelled = False
        self.history = History()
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
    def latest_entries(self) -> list[Entry]:
        """Those of the action in progress, or else of the last one."""
        action = self._start or (self._finished and self._finished.action)
        return self.log[action.log_length :] if action else []

    @property
    def can_undo(self) -> bool:
        return bool(self.history.done)

    @property
    def can_redo(self) -> bool:
        return bool(self.history.undone)

    @property
    def may_pass_turn(self) -> bool:
        """Only an untouched card, with nothing waiting under it, gives way."""
        return not self.guards_turn or self._is_at_rest()

    def _is_at_rest(self) -> bool:
        if self.question is None:
            return True
        return len(self._frames) == 1 and self.question.tentative and not self._is_begun()

    def past(self) -> Iterator[Action]:
        """The actions that have ended since the fight was opened, the latest first."""
        finished = self._finished
        while finished:
            yield finished.action
            finished = finished.earlier

    def trial(self) -> "Controller":
        """A copy with the same question open, on which to see what an input would do. It rolls no dice."""
        copy = Controller(self.system, self.encounter, list(self.log))
        if action := self.action:
            copy._replay(action, action.tape)
        return copy

    def do(self, command: Command) -> None:
        """Run a command, on top of the open question if there is one."""
        declaration = self.system.command(command.name)
        if (declaration.passes_turn and not self.may_pass_turn) or (declaration.alone and not self._is_at_rest()):
            raise BadInput(MIDWAY)
        with self._input() as before:
            if self.question is not None and self.question.tentative:
                if declaration.alone:
                    self._cancel()
                elif declaration.passes_turn and not any(isinstance(each, Rolled) for each in self._unfinished()):
                    self._cancel(logged=self._is_begun())
                elif declaration.turn_action and not self._frames[-1].has_rolled:
                    self._cancel()
            self._issue(command)
            self._answer_automatically()
        if before.length or self._start or self._finished is not before.finished:
            self._record(Step(before, command, gives_command=True))

    def simulate(self, command: Command) -> None:
        """Run a command to its end in a fight that nobody watches, where every question takes its default.

        It leaves no history, so this controller is good for nothing else afterwards.
        """
        fight, before, reply = self.fight, self.fight.encounter, None
        fight.random, fight.is_watched, fight.keeps_log = self.random, False, False
        procedure = self.system.command(command.name).perform(fight, command.arguments)
        try:
            while True:
                question = procedure.send(reply)()
                reply = question and (question, default_answer(question, self.random))
        except StopIteration:
            pass
        except Cancelled:
            fight.go_to(before)

    def answer(self, answer: Answer) -> None:
        if self.question is None:
            raise BadInput("No question is open.")
        if problem := _misfit(self.question, answer):
            raise BadInput(problem)
        command, depth = self._frames[-1].issued.command, len(self._frames)
        self._was_cancelled = answer == Chose("cancel")
        with self._input() as before:
            self._feed(self._reusing_dice(answer), automatic=False)
            self._answer_automatically()
        self._record(Step(before, None if self._was_cancelled else command))
        if len(self._frames) < depth:
            self.history.close(command)

    def cancel(self) -> None:
        """Call off what is unfinished of the command whose question is open. The GM's edits meanwhile are kept."""
        if not self._frames:
            raise BadInput("There is nothing to cancel.")
        with self._input() as before:
            self._cancel()
            self._answer_automatically()
        self._record(Step(before))

    def back(self) -> None:
        """Take back the last answer that a person gave, reopening the last action if it has ended."""
        last = None if self._start else self._finished
        action = last.action if last else self.action
        if action is None:
            raise BadInput("There is nothing to take back.")
        cut = without_last_answer(action.tape)
        with self._input() as before:
            if last:
                self._finished = last.earlier
                self._rewind(action)
            if cut:
                self._replay(action, cut[0])
                self._set_dice_aside(cut[1])
                for step in cut[1]:
                    if isinstance(step, Issued):
                        self._issue(step.command, step.cancelled_at)
                        self._answer_automatically()
            elif not last:
                self._cancel()
        self.history.add(Step(before, self._frames[-1].issued.command if cut and self._frames else None))
        self.history.undone.append(Step(before))  # Redo gives the answer again.

    def undo(self) -> None:
        """Take back the last input. A command that has ended counts as one, with its answers."""
        if not self.can_undo:
            raise BadInput("There is nothing to undo.")
        left = self._travel(self.history.done, self.history.undone)
        if self._start and left.start.before is self._start.before:
            self._set_dice_aside(left.tape[len(self._tape) :])

    def redo(self) -> None:
        if not self.can_redo:
            raise BadInput("There is nothing to redo.")
        self._travel(self.history.undone, self.history.done)
        self._spare_dice.clear()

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
            resumed = self.question is not None and self._finished is None and self.encounter == draft
        if resumed:
            self.history.retrace(action.__replace__(tape=tuple(self._tape)))
        else:
            start = action.__replace__(tape=())
            self._rewind(start)
            self.history.add(Step(Position(None, start)))
            self._finished = Finished(start, entries, None, 1)
            self.fight.go_to(draft)
        self.log[action.log_length :] = entries
        return resumed

    def _position(self) -> Position:
        start = self._start or Action(self.encounter, len(self.log))
        return Position(self._finished, start, self._tape, len(self._tape))

    def _go_to(self, position: Position) -> None:
        now = self._position()
        self._rewind(now.start)
        position.mend_log(self.log, now)
        self._finished = position.finished
        self._replay(position.start, position.tape)

    def _travel(self, source: list[Step], other: list[Step]) -> Position:
        """Cross the last step of one list, and put it on the other. The result is the position that was left."""
        with self._input() as left:
            self._go_to(source[-1].position)
        other.append(source.pop().__replace__(position=left))
        return left

    @contextmanager
    def _input(self) -> Iterator[Position]:
        before = self._position()
        try:
            yield before
        except BaseException:
            self._go_to(before)
            raise

    def _record(self, step: Step) -> None:
        self.history.add(step)
        self.history.undone.clear()

    def _unfinished(self) -> list[Answer]:
        """The answers that Cancel would throw away, less the choices that the program made."""
        depth = len(self._frames) - 1
        return [
            step.answer
            for step in self._tape[self._frames[-1].unfinished_from :]
            if isinstance(step, Answered) and step.depth == depth
            if not step.automatic or isinstance(step.answer, Rolled)
        ]

    def _is_begun(self) -> bool:
        """Whether the GM has put anything into the open card: an answer, or words in the command that opened it."""
        frame, question = self._frames[-1], self.question
        if question is None or question.guarded or self._unfinished():
            return True
        words = [each for each in frame.issued.command.arguments.values() if isinstance(each, str)]
        return any(words) and not frame.checkpoints and question.purpose != "refusal"

    def _issue(self, command: Command, cancelled_at: int | None = None) -> None:
        self._start = self._start or Action(self.encounter, len(self.log))
        issued, index = Issued(command, len(self._frames), cancelled_at), len(self._tape)
        self._tape.append(issued)
        procedure = self.system.command(command.name).perform(self.fight, command.arguments, command.asks)
        self._frames.append(_Frame(procedure, issued, index, index))
        self._advance(None)

    def _feed(self, answer: Answer, automatic: bool) -> None:
        question = self.question
        assert question is not None
        self._tape.append(Answered(*_owner(question, answer), answer, len(self._frames) - 1, automatic))
        self._frames[-1].has_rolled |= isinstance(answer, Rolled)
        self._advance((question, answer))

    def _advance(self, reply: Reply) -> None:
        """Run the top command until a question is open, going on with those beneath it as each one ends."""
        self.question = None
        running = True
        while self._frames:
            frame = self._frames[-1]
            if frame.checkpoints == frame.issued.cancelled_at:
                self._cut_short(self._frames.pop())
                running = False
                continue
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
                if frame.asking is at_checkpoint or (frame.asking is at_checkpoint_if_rolled and frame.has_rolled):
                    frame.checkpoints += 1
                    frame.unfinished_from = len(self._tape)
            self.question = frame.asking()
            if self.question is not None:
                return
            reply, running = None, True
        action = self.action
        if action and (self.encounter is not action.before or len(self.log) > action.log_length):
            entries = self.log[action.log_length :]
            self._finished = Finished(action, entries, self._finished, number_of(self._finished) + 1)
        self._start, self._tape = None, []
        self._spare_dice.clear()

    def _cut_short(self, frame: _Frame) -> None:
        frame.procedure.close()
        self.fight.begin_passage()
        what = "the rest is called off" if frame.checkpoints else "called off"
        self.fight.log_gm(f"{self.system.command(frame.issued.command.name).label}: {what}.", tone="warning")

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

    def _cancel(self, logged: bool = False) -> None:
        """Replay the top command as far as its last checkpoint. With none it leaves no trace, unless it is `logged`."""
        assert self._start is not None
        frame, self._was_cancelled = self._frames[-1], True
        checkpoint = frame.checkpoints if frame.checkpoints or logged else None
        self._replay(self._start, called_off(tuple(self._tape), frame.index, frame.unfinished_from, checkpoint))

    def _replay(self, action: Action, tape: Tape) -> None:
        self._rewind(action)
        for step in tape:
            if isinstance(step, Issued):
                self._issue(step.command, step.cancelled_at)
            elif (
                self.question is not None
                and not _misfit(self.question, step.answer)
                and _owner(self.question, step.answer) == (step.who, step.purpose)
            ):
                self._feed(step.answer, step.automatic)
        for frame in self._frames:  # One that is reopened ahead of its Cancel may now go on to the end.
            self._tape[frame.index] = frame.issued = frame.issued.__replace__(cancelled_at=None)

    def _rewind(self, action: Action) -> None:
        for frame in reversed(self._frames):
            frame.procedure.close()
        self._frames, self._start, self._tape, self.question = [], None, [], None
        self.fight.go_to(action.before)
        self.foes_played = None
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
            if field.options and not field.several and all(option.key != value for option in field.options):
                return f"“{value}” is not on offer for {field.label}."
    return ""
