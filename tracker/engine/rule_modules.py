"""The modules of a rulebook, and the index by which the first sight of a fight imports only those that bear on it."""

import sys
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib import import_module
from types import ModuleType

from msgspec import Struct
from msgspec.structs import astuple

from tracker.engine.hooks import Hook

Listing = dict[str, list[str]]
"""By topic, the cases in which a module has something to say, as "a map & Hold | Pin". An empty one always holds."""


class Index(Struct, frozen=True, forbid_unknown_fields=True):
    topics: frozenset[str] = frozenset()
    """Stages and kinds of row, by name. Asking about any other imports every module."""
    modules: dict[str, Listing] = {}
    """One that is not here is imported for any topic."""


def rules_of(module: ModuleType) -> list[object]:
    """The commands, hooks and effects that a module defines, in order, and then the rows in its `RULES`."""
    found: list[object] = []
    for each in vars(module).values():
        if getattr(each, "__module__", None) == module.__name__:
            if isinstance(each, type):
                found += [each] if issubclass(each, Struct) and each.__struct_config__.tag_field == "effect" else []
                found += vars(each).get("hooks", ())
            else:
                found += [*([each] if hasattr(each, "perform") else ()), *getattr(each, "hooks", ())]
    return [*found, *getattr(module, "RULES", ())]


def topic_of(stage: object) -> str:
    """A `Gather` shares it with its `result`."""
    return str(stage).partition(":")[0]


def word_for(owner: object) -> str:
    """Equal owners have the same one. That others may share it costs only an import."""
    if isinstance(owner, Struct):
        return f"{type(owner).__name__}({astuple(owner)[0]})"
    return owner.__name__ if isinstance(owner, type) else str(owner)


def listing(entries: Iterable[object], topics: Collection[str]) -> Listing:
    """What the index should say of a module with these entries."""
    cases: dict[str, set[str]] = {}
    for entry in entries:
        topic = topic_of(entry.stage) if isinstance(entry, Hook) else type(entry).__name__
        if topic in topics:
            needs = [" | ".join(sorted(map(word_for, any_of))) for any_of in getattr(entry, "owners", ())]
            cases.setdefault(topic, set()).add(" & ".join(filter(None, [getattr(entry, "switch", ""), *needs])))
    return {topic: [""] if "" in found else sorted(found) for topic, found in sorted(cases.items())}


def _holds(case: str, words: set[str]) -> bool:
    return not case or not any(words.isdisjoint(any_of.split(" | ")) for any_of in case.split(" & "))


class RuleModules:
    """They are given as each package's names between spaces. Their entries always come in that order."""

    def __init__(self, root: str, by_package: dict[str, str], index: Index | None = None) -> None:
        self._root, self.index = root, index or Index()
        self.names = [f"{package}.{name}" for package, listed in by_package.items() for name in listed.split()]
        self.rules_of = cache(self._rules_of)
        self._on = cache(self._cases_on)

    def _rules_of(self, name: str) -> list[object]:
        return rules_of(import_module(f"{self._root}.{name}"))

    def _cases_on(self, topic: str) -> list[tuple[str, list[str]]]:
        listed = self.index.modules
        found = ((name, listed[name].get(topic) if name in listed else [""]) for name in self.names)
        return [(name, cases) for name, cases in found if cases]

    def __iter__(self) -> Iterator[object]:
        return (entry for name in self.names for entry in self.rules_of(name))

    def about(self, topic: str, at_hand: Iterable[object] | None = None) -> Iterator[object]:
        """The entries of each module that bears on one of the index's topics, given these owners and switches."""
        words = set(map(word_for, at_hand or ()))
        for name, cases in self._on(topic):
            if at_hand is None or any(_holds(case, words) for case in cases):
                yield from self.rules_of(name)

    def imported(self) -> Iterator[object]:
        return (entry for name in self.names if f"{self._root}.{name}" in sys.modules for entry in self.rules_of(name))
