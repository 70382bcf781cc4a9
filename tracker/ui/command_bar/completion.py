"""What could come next in a half-typed line, from the forms that commands declare."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from tracker.engine import play_foes
from tracker.engine.commands import AnyDeclaration, Parameter
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.forms import usage
from tracker.engine.lines import CONTROL_LINES
from tracker.engine.names import QUOTES, folded
from tracker.engine.parameters import Arguments
from tracker.engine.questions import Choice, Option
from tracker.ui.menu_order import path_of

MOST_SUGGESTIONS = 30
_MOST_WORDS = 20
_WORD = re.compile(r'["“„][^"“”]*["“”]?|[,:]|[^\s,:]+')
_STEP = re.compile(r"\[([^\]]*)\]|\{(\w+)\}|([,:]|[^\s,:\[{]+)")


class Suggestion(NamedTuple):
    shown: str
    hint: str
    line: str = ""
    """The whole line with this taken."""
    command: AnyDeclaration | None = None
    """A command found by its label, to be started at once."""
    run: Callable[[], object] | None = None
    """Something else that was found by name."""


class _Step(NamedTuple):
    """One of: a clause that may be left out, a parameter's name, or alternative words."""

    clause: tuple["_Step", ...]
    slot: str
    words: tuple[str, ...]


@cache
def _steps(form: str) -> tuple[_Step, ...]:
    return tuple(
        _Step(_steps(clause), slot, tuple(words.lower().split("|"))) for clause, slot, words in _STEP.findall(form)
    )


def suggest(line: str, controller: Controller, findable: Iterable[Suggestion] = ()) -> list[Suggestion]:
    if not line.strip():
        return []
    offered = [each for each in controller.system.commands.values() if each.offered(controller.fight)]
    offered.sort(key=lambda each: not each.shortcut)  # Those with a key are the ones most used.
    unique: dict[str, Suggestion] = {}
    for suggestion in (*_answers(line, controller), *_Line(line, controller).continuations(offered)):
        unique.setdefault(folded(suggestion.line) if suggestion.line != line else suggestion.shown, suggestion)
    ranked = sorted(unique.values(), key=lambda suggestion: suggestion.line == line)
    by_label = _by_label(line, offered)
    found = _by_name(line, findable)
    first = ranked[:5] + by_label[:4] + found[:4]
    first.sort(key=lambda each: each.line == line)  # One that only shows a line's form cannot be taken.
    return (first + by_label[4:8] + found[4:8] + ranked[5:] + by_label[8:] + found[8:])[:MOST_SUGGESTIONS]


def _by_name(line: str, findable: Iterable[Suggestion]) -> list[Suggestion]:
    typed = folded(line)
    words = typed.split() if len(typed) > 1 else []
    found = [each for each in findable if words and all(f" {word}" in f" {each.shown}".casefold() for word in words)]
    return sorted(found, key=lambda each: not each.shown.casefold().startswith(typed))


def _by_label(line: str, offered: Sequence[AnyDeclaration]) -> list[Suggestion]:
    typed = folded(line)
    found = [
        each
        for each in offered
        if len(typed) > 1
        and (each.menu or not any(parameter.kind.example == "JSON" for parameter in each.parameters.values()))
        and all(f" {word}" in f" {each.label} {path_of(each).replace('/', ' ')}".casefold() for word in typed.split())
    ]
    found.sort(key=lambda each: (not each.label.casefold().startswith(typed), len(each.label)))
    return [Suggestion(f"{each.label.rstrip('…')}…", each.summary, command=each) for each in found]


def _answers(line: str, controller: Controller) -> Iterator[Suggestion]:
    """The lines that speak to the open question."""
    question, (verb, space, rest) = controller.question, line.lstrip().lower().partition(" ")
    if verb and play_foes.LINES[0].startswith(line.lstrip().lower()):
        yield Suggestion(play_foes.LINES[0], play_foes.SUMMARY, play_foes.LINES[0])
    elif not space:
        for form, summary in CONTROL_LINES.items():
            word = form.split()[0]
            if word.startswith(verb) and form not in play_foes.LINES and (question or word in ("undo", "redo")):
                yield Suggestion(word, summary, f"{word} ")
    elif question and verb in ("choose", "set"):
        choices = question.options if isinstance(question, Choice) else ()
        for each in choices if verb == "choose" else [Option(field.key, field.label) for field in question.fields]:
            if _fits(each, folded(rest)):
                yield Suggestion(each.key, each.label, f"{verb} {each.key} ")


def _fits(option: Option, typed: str) -> bool:
    return f" {typed}" in f" {option.key} {option.label}".casefold()


class _Line:
    def __init__(self, line: str, controller: Controller) -> None:
        self.line, self.fight = line, controller.fight
        tokens = list(_WORD.finditer(line))
        unfinished = tokens.pop() if tokens[-1].end() == len(line) and tokens[-1][0] not in ",:" else None
        self.words = [token[0].lower() for token in tokens]
        self.starts = [token.start() for token in tokens] + [unfinished.start() if unfinished else len(line)]
        self._values: dict[object, Any] = {}
        self._offered: set[object] = set()

    def continuations(self, offered: Sequence[AnyDeclaration]) -> Iterator[Suggestion]:
        for declaration in offered if len(self.words) <= _MOST_WORDS else ():
            for form in declaration.forms:
                yield from self._walk(declaration, form, _steps(form), 0, {})

    def _walk(
        self, declaration: AnyDeclaration, form: str, steps: tuple[_Step, ...], at: int, known: Arguments
    ) -> Iterator[Suggestion]:
        if not steps:
            return
        step, rest = steps[0], steps[1:]
        if step.clause:
            yield from self._walk(declaration, form, step.clause + rest, at, known)
            yield from self._walk(declaration, form, rest, at, known)
        elif step.slot:
            parameter = declaration.parameters[step.slot]
            yield from self._options(parameter, at, known)
            if at > len(known) and at >= len(self.words) - 1 and parameter.kind.example != "JSON":
                example = f" {parameter.label} such as {parameter.kind.example}." if parameter.kind.example else ""
                yield Suggestion(usage(form), example.strip() or declaration.summary, self.line)
            for end in range(at + 1, len(self.words) + 1) if rest else ():
                if (value := self._value(parameter, at, end, known)) is not None:
                    yield from self._walk(declaration, form, rest, end, known | {step.slot: value})
        elif at == len(self.words):
            typed = self.line[self.starts[at] :].lower()
            if word := next((word for word in step.words if word.startswith(typed)), ""):
                yield Suggestion(word, usage(form), self._with(at, word))
        elif self.words[at] in step.words:
            yield from self._walk(declaration, form, rest, at + 1, known)

    def _options(self, parameter: Parameter, at: int, known: Arguments) -> Iterator[Suggestion]:
        key = (parameter.kind, at, repr(known))
        if parameter.kind.options is None or key in self._offered:
            return
        self._offered.add(key)
        while "," in self.words[at:]:
            at = self.words.index(",", at) + 1
        typed = folded(self.line[self.starts[at] :].lstrip(QUOTES))
        try:
            options = [each for each in parameter.kind.options(self.fight, known) if _fits(each, typed)]
        except (BadInput, KeyError):  # The list depends on an argument that comes later in this form.
            return
        for option in options[:MOST_SUGGESTIONS]:
            if option.key and (folded(option.key) != typed or not self.line.endswith(" ")):
                safe = re.search(r'[,:#"]', option.key) is None
                spelled = option.key if safe else '"' + option.key.replace('"', '""') + '"'
                hint = option.detail or (option.label if folded(option.label) != folded(option.key) else "")
                yield Suggestion(option.key, hint, self._with(at, spelled))

    def _value(self, parameter: Parameter, at: int, end: int, known: Arguments) -> Any:
        key = (parameter.kind, at, end, repr(known))
        if key not in self._values:
            try:
                text = self.line[self.starts[at] : self.starts[end]].strip()
                self._values[key] = parameter.kind.parse(text, self.fight, known)
            except (BadInput, KeyError):
                self._values[key] = None
        return self._values[key]

    def _with(self, at: int, text: str) -> str:
        before = self.line[: self.starts[at]]
        return f"{before.rstrip() if text in ',:' else before}{text} "
