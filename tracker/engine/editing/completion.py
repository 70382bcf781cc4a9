"""Completing a name from its first letters, with a slip of the finger in any word."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from heapq import nsmallest
from typing import Any, NamedTuple

from tracker.engine.names import folded

_WORD = re.compile(r"[^\W_]+")
_TAIL = re.compile(r" ?\(.*|[ -]+\d.*| (?:ST|DX|IQ|HT)\b.*")
_SHORTEST_FORGIVEN, _LONGEST_WORD, _MOST_WORDS = 4, 30, 8


class Explained(NamedTuple):
    does: str = ""
    play: str = ""
    """One of "automatic", "prompted", "manual" and "none"; or empty for what has no rule to it."""


class Name(NamedTuple):
    name: str
    source: str = ""
    """Its page, or the list that it is from."""
    explain: Callable[[], Explained] = Explained
    """Called only for the few that are shown."""
    content: Any = None
    is_gear: bool = False
    """The content is an entry of the library, which picking the name gives to the sheet."""


class Completions(NamedTuple):
    names: list[Name]
    is_sure: bool
    """The first is what was meant, so Tab takes it."""
    head: str
    tail: str


def _words(text: str) -> list[str]:
    return _WORD.findall(folded(text).replace("'", ""))


def _starts(word: str, typed: str, forgiving: bool) -> bool:
    """Whether a word starts so; or, if forgiving, with one letter wrong, missing, extra or swapped."""
    if word.startswith(typed) or not (forgiving and _SHORTEST_FORGIVEN <= len(typed) <= _LONGEST_WORD):
        return word.startswith(typed)
    at = next(at for at, letter in enumerate(typed) if word[at : at + 1] != letter)
    rest, slip, after = word[at:], typed[at], typed[at + 1 :]
    if rest.startswith(after[:1] + slip + after[1:]):
        return True
    is_forgiven = at > 0 or len(typed) > _SHORTEST_FORGIVEN
    return is_forgiven and (rest.startswith(after) or rest.startswith((after, slip + after), 1))


def begins_like(name: str, typed: str) -> bool:
    """Whether what was typed is the start of this name, word for word. Slips count only if it has all the words."""
    words, wanted = _words(name), _words(typed)
    pairs = zip(wanted, words, strict=False)
    forgiving = len(wanted) >= len(_words(name.partition("(")[0]))
    return 0 < len(wanted) <= len(words) and all(_starts(word, start, forgiving) for start, word in pairs)


class NameList:
    """Of two names that are spelled alike, the first counts."""

    def __init__(self, names: Iterable[Name], is_open: bool = False) -> None:
        self.is_open = is_open
        """People make up such names freely, so that one which only begins like a listed one is not taken for it."""
        self._by_key: dict[str, Name] = {}
        for each in names:
            self._by_key.setdefault(" ".join(_words(each.name)), each)
        self.names, self._keys = list(self._by_key.values()), list(self._by_key)
        self._holders: dict[str, list[int]] = {}
        for at, key in enumerate(self._keys):
            for word in key.split():
                self._holders.setdefault(word, []).append(at)
        self._holding = lru_cache(maxsize=1024)(self._find_holders)

    def named(self, name: str) -> Name | None:
        return self._by_key.get(" ".join(_words(name)))

    def _find_holders(self, typed: str, forgiving: bool) -> set[int]:
        """One slip leaves one of a word's ends whole."""
        head, tail = typed[: (len(typed) + 1) // 2], typed[(len(typed) + 1) // 2 + 1 :]
        alike = [word for word in self._holders if head in word or (forgiving and len(tail) > 0 and tail in word)]
        return {at for word in alike if _starts(word, typed, forgiving) for at in self._holders[word]}

    def search(self, typed: str, most: int = 6) -> list[Name]:
        """The best first. Of three words or more, one may be wrong altogether."""
        words = _words(typed)[:_MOST_WORDS]
        if not words:
            return self.names[:most]
        near = Counter(at for word in words for at in self._holding(word, True))
        exact = Counter(at for word in words for at in self._holding(word, False))
        whole, keys, least = " ".join(words), self._keys, len(words) - (len(words) > 2)

        def rank(at: int) -> tuple[object, ...]:
            key = keys[at]
            return -near[at], -exact[at], not key.startswith(whole), key[0] != whole[0], len(key), at

        return [self.names[at] for at in nsmallest(most, (at for at in near if near[at] >= least), key=rank)]

    def meant_by(self, typed: str) -> Name | None:
        """The name that this most likely misspells or abbreviates."""
        alike = () if self.is_open else (each for each in self.search(typed, 3) if begins_like(each.name, typed))
        return self.named(typed) or next(iter(alike), None)

    def completions(self, typed: str) -> Completions:
        """A level or brackets after a name, as in “Cowardise (12)”, are kept."""
        found = None if self.is_open or self.meant_by(typed) else _TAIL.search(typed)
        head, tail = (typed[: found.start()], found[0]) if found else (typed, "")
        meant = self.meant_by(head)
        return Completions(
            [*filter(None, [meant]), *(each for each in self.search(head) if each is not meant)],
            bool(meant),
            head,
            tail,
        )
