"""Patterns that are compiled when first used: most launches read no stat block, and there are dozens of them."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, source: str, flags: int) -> None:
        self.pattern, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Deferred(source, flags))


def cues(source: str) -> tuple[str, ...]:
    """Letters of which any match has one run: a text with none need not have the pattern compiled, at 0.2 ms each.

    It is the longest that each alternative must have outside brackets, and may be empty. The pattern minds case.
    """
    bare, found = re.sub(r"\\.|\[(?:\\.|[^\]])*\]|<[\w:]+>", "#", source), 1
    while found:
        bare, found = re.subn(r"\([^()]*\)", "#", bare)
    needed = re.sub(r".[?*{]", "#", bare)
    return tuple(max(re.findall("[a-z]+", each), key=len, default="") for each in needed.split("|"))
