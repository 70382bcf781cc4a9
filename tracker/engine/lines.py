"""The language of the command bar and of scripts."""

import re

from tracker.engine import play_foes
from tracker.engine.calls import called_option, called_roll, called_setting
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.forms import parse_command
from tracker.engine.names import folded, listing
from tracker.engine.parameters import find_combatant, split_list
from tracker.engine.questions import Adjusted, Batch, Choice, Chose, Question, Roll, Rolled, throw

MAX_LINE = 100_000

CONTROL_LINES = {
    "roll [PURPOSE] RESULT [for WHO]": "Answers the open roll: a total, the faces, a margin or a verdict.",
    "roll RESULT for all": "Gives one roll of damage to all who are in a blast.",
    "roll": "Has the program throw the dice for the open roll.",
    "skip": "Skips the open roll.",
    "choose OPTION [, SETTING VALUE]": "Answers the open choice.",
    "set SETTING [VALUE] [, SETTING VALUE]": "Changes the open card.",
    "cancel": "Calls off what is unfinished of the action in progress.",
    "back": "Takes back the last answer.",
    "undo": "Takes back the last input, or the whole of a finished action.",
    "redo": "Redoes what was undone.",
    play_foes.LINES[0]: play_foes.SUMMARY,
}
"""The lines that speak to the controller itself, with what each does. All others are declared commands."""

_BEFORE_COMMENT = re.compile(r'(?:["“„][^"“”]*["“”]|[^#])*')
_ROLL = re.compile(
    r"(?P<purpose>[^\W\d][\w' -]*? )??(?P<result>[-+−–]? ?\d[\d ,+]*|[a-z]+)?(?: ?\bfor (?P<who>.+))?", re.I
)


def run_script(controller: Controller, script: str, source: str = "script") -> None:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", script), 1):
        try:
            run_line(controller, line)
            while play_foes.is_due(controller):
                play_foes.play_next(controller)
        except BadInput as error:
            raise BadInput(f"{source}, line {number}: {error}") from None


def run_line(controller: Controller, line: str) -> None:
    if len(line) > MAX_LINE:
        raise BadInput(f"The line has {len(line):,} characters, and the limit is {MAX_LINE:,}.")
    uncommented = _BEFORE_COMMENT.match(line)
    line = uncommented[0].strip() if uncommented else ""
    if not line:
        return
    with controller.history.as_one():
        _run(controller, line)


def _run(controller: Controller, line: str) -> None:
    verb, rest = [*line.split(maxsplit=1), ""][:2]
    match verb.lower(), rest:
        case "undo", "":
            controller.undo()
        case "redo", "":
            controller.redo()
        case "back", "":
            controller.back()
        case "cancel", "":
            controller.cancel()
        case "skip", "":
            _roll(controller, "skip")
        case "roll", _ if not re.search(r"\dd|\bd\d", rest, re.I):
            _roll(controller, " ".join(rest.split()))
        case "choose", _:
            _choose(controller, rest)
        case "set", _ if controller.question:
            _adjust(controller, split_list(rest))
        case "play", _ if " ".join(line.lower().split()) in play_foes.LINES:
            play_foes.start(controller)
        case _:
            controller.do(_command(controller, line))


def _command(controller: Controller, line: str) -> Command:
    """A command's label alone, as in the menus, starts it and asks for the rest."""
    try:
        return parse_command(line, controller.fight)
    except BadInput:
        for declaration in controller.system.commands.values():
            if folded(declaration.label) == folded(line):
                return declaration.partly()
        raise


def _open_question(controller: Controller) -> Question:
    if controller.question is None:
        raise BadInput("No question is open.")
    return controller.question


def _roll(controller: Controller, text: str) -> None:
    question = _open_question(controller)
    if isinstance(question, Choice):
        keys = listing([option.key for option in question.options], "or")
        raise BadInput(f"A choice is open, not a roll: {question.title} Choose {keys}.")
    said = _ROLL.fullmatch(text) if len(text) < 5000 else None
    if not said:
        raise BadInput(f"“{text[:40]}” is not a roll: give the total, the faces, a margin, or pass or fail.")
    rolls = list(question.rolls.items()) if isinstance(question, Batch) else [(0, question)]
    purpose, result = folded(said["purpose"] or ""), said["result"] or ""
    if any(folded(f"{purpose} {result}") == roll.purpose.lower() for _, roll in rolls):
        purpose, result = folded(f"{purpose} {result}"), ""
    for_all = folded(said["who"] or "") == "all" and any(roll.shared_by for _, roll in rolls)
    if said["who"] and not for_all:
        who = find_combatant(said["who"], controller.fight)
        rolls = [(slot, roll) for slot, roll in rolls if roll.who == who]
    rolls = [(slot, roll) for slot, roll in rolls if purpose in ("", roll.purpose.lower())]
    if not rolls:
        raise BadInput(f"The open roll is not that one, but {question.purpose}: {question.title}")
    controller.answer(answer_roll(controller, result, *rolls[0]).__replace__(for_all=for_all))


def answer_roll(controller: Controller, text: str, slot: int, roll: Roll) -> Rolled:
    """What was called out, or the program's own throw if nothing was."""
    return called_roll(text, roll, slot) if text.strip() else throw(roll, controller.random, slot)


def _choose(controller: Controller, text: str) -> None:
    question = _open_question(controller)
    if not isinstance(question, Choice):
        raise BadInput(f"A roll is open, not a choice: {question.title}")
    option, *settings = split_list(text) or [question.default]
    key = called_option(option, question.options)
    _adjust(controller, settings)
    controller.answer(Chose(key))


def _adjust(controller: Controller, settings: list[str]) -> None:
    for setting in settings:
        controller.answer(Adjusted(*called_setting(setting, _open_question(controller).fields)))
