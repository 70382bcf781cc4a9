"""Finding the wordings of resources/statblock/modifiers.toml in an attack's modifiers and notes."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from tracker.engine.dice import Dice, plain_signs
from tracker.engine.errors import BadInput
from tracker.gurps.model.durations import DAY, HOUR, MINUTE
from tracker.gurps.statblock.patterns import cues, pattern
from tracker.resources import read_toml

LONGEST_PHRASE = 600
"""Anything longer is left to the GM unread."""
MOST_SENTENCES = 60
_LONGEST_LIST = 8
"""In words."""
_TAKEN = "¦"
_NUMBERS = {
    word: str(n)
    for n, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
}
_NOISE = pattern(
    r"[+-]\d{1,4}%|\b(?:see )?(?:(?:exploits|adventurers|monsters|spells),? )?pp?\. ?[a-z]{0,3}\d{1,3}(?:-\d{1,3})?"
    r"|\b(?:see )?(?:b|dfx|dfa|dfm|ma|ht(?=\d{3}))\d{2,3}(?:-\d{1,3})?\b"
    r"|[,;:()\[\]\"@*!¦]|\.(?!\d)|(?<=[a-z\d])-(?=[a-z]{2})"
)
_SENTENCE_END = pattern(r"(?<!\bvs)(?<!\bvst)(?<!\bp)(?<!\bpp)(?<!\be\.g)[.!](?:\s|$)|\n", re.I)
_PART = pattern(r"<(\w+)(?::(\w+))?>")
_UNITS = {"s": 1, "t": 1, "r": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}


class _Row(Struct, frozen=True, forbid_unknown_fields=True):
    says: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    sets: dict[str, Any] = {}
    level: str = ""


class _File(Struct, frozen=True, forbid_unknown_fields=True):
    filler: str
    bears: str
    parts: dict[str, str]
    conditions: dict[str, str]
    wording: tuple[_Row, ...]


class Phrase(NamedTuple):
    """A modifier, or a sentence of a note."""

    text: str
    is_modifier: bool = True
    level: int = 0
    notes: str = ""
    """A modifier's own, which give its figures or only explain it."""

    def __str__(self) -> str:
        return self.text + (f" {self.level}" if self.level else "") + (f" ({self.notes})" if self.notes else "")


class Meaning(NamedTuple):
    found: tuple[dict[str, Any], ...]
    """The fields that each wording sets, in the order of the text."""
    leftover: str
    """Words that were not understood and may matter."""


def _seconds(text: str) -> int:
    count, unit = re.findall(r"(?:(\d+) ?|an? )?([a-z])", text)[0]
    return int(count or 1) * _UNITS[unit]


def _score(text: str) -> str:
    return text.upper() if len(text) == 2 else text.title()


def _roll(text: str) -> tuple[str, int]:
    score, modifier = re.findall(r"([a-z]+)(.*)", text.replace(" at", "").replace(" ", ""))[0]
    return _score(score), int(modifier or 0)


_VALUES: dict[str, Callable[[str], Any]] = {
    "n": lambda text: float(text) if "." in text else int(text),
    "time": _seconds,
    "dice": lambda text: Dice(0, int(text)) if text.isdecimal() else Dice.parse(text),
    "roll": _roll,
    "score": _score,
}


@cache
def _file() -> _File:
    return read_toml(_File, "statblock", "modifiers")


@cache
def _wordings() -> list[tuple[re.Pattern[str], tuple[str, ...], bool, _Row]]:
    """Each with its cues, and whether only a modifier may be worded so. A group's name holds its kind and its field."""

    def part(found: re.Match[str]) -> str:
        source = _file().parts[found[1]]
        return f"(?P<{found[1]}__{found[2]}__{found.start()}>{source})" if found[2] else f"(?:{source})"

    conditions = [_Row((f"{name}|{also}",), sets={"condition": name}) for name, also in _file().conditions.items()]
    conditions.sort(key=lambda row: " " not in row.sets["condition"])
    return [
        (pattern(rf"(?<![\w/])(?:{_PART.sub(part, source)})(?!\w)"), cues(source), is_name, row)
        for row in (*_file().wording, *conditions)
        for is_name, sources in ((False, row.says), (True, row.named))
        for source in sources
    ]


def tidy(text: str) -> str:
    words = _NOISE.sub(" ", plain_signs(text).lower().replace("’", "'").replace("¥", "x")).split()
    return " ".join(_NUMBERS.get(word, word) for word in words)


def sentences(notes: str) -> Iterator[Phrase]:
    parts = (part.strip() for part in _SENTENCE_END.split(notes, MOST_SENTENCES))
    return (Phrase(part, is_modifier=False) for part in parts if part)


def bears_on_a_fight(text: str) -> bool:
    return bool(re.search(_file().bears, text))


@lru_cache(1024)
def meaning_of(phrase: Phrase) -> Meaning:
    """Every word of a modifier's name must be understood; of a sentence, whatever sounds like a rule."""
    if len(phrase.text) > LONGEST_PHRASE:
        return Meaning((), phrase.text[:LONGEST_PHRASE])
    name = tidy(phrase.text)
    text = f"{name} {tidy(phrase.notes[:LONGEST_PHRASE])}".strip()
    found: dict[int, dict[str, Any]] = {}
    for wording, its_cues, is_name, row in _wordings():
        may_match = (phrase.is_modifier or not is_name) and any(map(text.__contains__, its_cues))
        for match in wording.finditer(text) if may_match else ():
            try:
                found[match.start()] = _fields(row, match, phrase.level if match.start() < len(name) else 0)
            except BadInput:
                continue
            text = text[: match.start()] + _TAKEN * len(match[0]) + text[match.end() :]
    in_order = tuple(fields for _, fields in sorted(found.items()) if fields)
    own, notes = (part.replace(_TAKEN, " ") for part in (text[: len(name)], text[len(name) :]))
    if not phrase.is_modifier:
        return _of_a_sentence(phrase, in_order, " ".join(own.split()))
    if any("when" in fields for fields in in_order):
        own, notes = own + notes, ""
    elif phrase.notes and not (bare := meaning_of(Phrase(phrase.text, level=phrase.level))).leftover:
        if any("condition" in fields for fields in bare.found):
            return bare  # The notes only explain it.
        notes = notes if bare.found else ""
    return Meaning(in_order, " ".join(_telling(own) + (notes.split() if bears_on_a_fight(notes) else [])))


def _telling(text: str) -> list[str]:
    return [word for word in text.split() if word not in _file().filler.split() and any(map(str.isalnum, word))]


def _of_a_sentence(phrase: Phrase, found: tuple[dict[str, Any], ...], rest: str) -> Meaning:
    """A short one may be only a list of modifiers. What a failed roll brings always matters, whatever its words."""
    keys = {key for fields in found for key in fields}
    if _telling(rest) and len(phrase.text.split()) <= _LONGEST_LIST:
        named = meaning_of(Phrase(phrase.text))
        if named.found and not named.leftover and not any(each.keys() & {"rides", "trait"} for each in named.found):
            return named
    is_unknown_fate = any(each.get("when") == "failure" for each in found)
    is_unknown_fate = is_unknown_fate and not keys & {"condition", "lowered", "amount"} and bool(_telling(rest))
    return Meaning(found, rest if is_unknown_fate or bears_on_a_fight(rest) else "")


def _fields(row: _Row, match: re.Match[str], level: int) -> dict[str, Any]:
    fields = row.sets | ({row.level: level} if row.level and level else {})
    for group, text in match.groupdict().items():
        if text is not None:
            kind, field, _ = group.split("__")
            fields[field] = _VALUES.get(kind, str.strip)(text)
    return fields
