"""Patterns that are compiled when first used: most launches read no stat block, and there are dozens of them."""

import re
from collections.abc import Iterator
from typing import Any, cast

_AT_A_TIME = 30
_waiting: list["_Deferred"] = []


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags
        self._compiled: re.Pattern[str] | None = None
        _waiting.append(self)

    def compile(self) -> re.Pattern[str]:
        self._compiled = self._compiled or re.compile(self.pattern, self._flags)
        return self._compiled

    def __getattr__(self, name: str) -> Any:
        found = getattr(self.compile(), name)
        setattr(self, name, found)
        return found


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Deferred(source, flags))


def compiling() -> Iterator[None]:
    """All the patterns so far, in steps."""
    while _waiting:
        _waiting.pop(0).compile()
        if len(_waiting) % _AT_A_TIME == 0:
            yield


def cues(source: str) -> tuple[str, ...]:
    """Letters of which any match has one run: a text with none need not have the pattern compiled, at 0.2 ms each.

    It is the longest that each alternative must have outside brackets, and may be empty. The pattern minds case.
    """
    bare, found = re.sub(r"\\.|\[(?:\\.|[^\]])*\]|<[\w:]+>", "#", source), 1
    while found:
        bare, found = re.subn(r"\([^()]*\)", "#", bare)
    needed = re.sub(r".[?*{]", "#", bare)
    return tuple(max(re.findall("[a-z]+", each), key=len, default="") for each in needed.split("|"))
