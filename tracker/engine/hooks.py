"""Hooks, their owners and their phases, and the table of those that a fight has at hand.

An owner is whatever brings a rule into play: a switch, a kind of effect, a trait's procedure, a condition, a weapon's
tag, an option on a card. Its hooks run only while it is in the fight, or is part of what a stage is asked about.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import IntEnum
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

from msgspec import Struct

F = TypeVar("F", bound=Callable[..., Any])
Owners = frozenset[object]
NO_OWNERS: Owners = frozenset()


@lru_cache(maxsize=8192)
def joined(owners: Owners, *more: object) -> Owners:
    """These owners and some more, of which the false are left out.

    Equal results are one object, which a table finds without comparing them.
    """
    return _shared(owners.union([each for each in more if each]))


@lru_cache(maxsize=8192)
def _shared(owners: Owners) -> Owners:
    return owners


class Phase(IntEnum):
    """When a hook runs among those of its stage. A stage with a longer story has an enum of its own."""

    FIRST = -2
    EARLY = -1
    USUAL = 0
    LATE = 1
    LAST = 2


class Switch(Struct, frozen=True):
    """An optional rule, saved with the encounter. All are off by default."""

    id: str
    label: str
    summary: str
    """What it changes, in a line."""
    page: str = ""
    group: str = "Optional rules"
    clashes: tuple[tuple[str, str], ...] = ()
    """Switches that cannot be on with this one, each with the reason."""
    reading: str = ""
    """How we play what its text leaves open."""


class Hook(Struct, frozen=True):
    """A function that a stage calls."""

    stage: object
    function: Callable[..., Any]
    phase: IntEnum = Phase.USUAL
    unless: str = ""
    """The id of a switch that takes it out of play."""
    switch: str = ""
    """The id of the switch that owns it."""
    owners: tuple[Owners, ...] = ()
    """One of each set must be at hand."""
    rank: int = 0
    """Its place in the rulebook, once the phases are sorted."""

    @property
    def name(self) -> str:
        function = self.function if hasattr(self.function, "__name__") else cast(Any, self.function).func
        return f"{function.__module__.split('.', 2)[-1]}.{function.__name__}"


class Suspension(Struct, frozen=True):
    """Hooks and commands that are out of play while a switch is on."""

    switch: str
    entries: tuple[object, ...]


def owned_by(owner: object, *hooks: Hook) -> tuple[Hook, ...]:
    """These hooks with one more owner. A tuple of owners means any of them."""
    if isinstance(owner, Switch):
        return tuple(hook.__replace__(switch=owner.id) for hook in hooks)
    any_of = frozenset(owner if type(owner) is tuple else (owner,))
    return tuple(hook.__replace__(owners=(any_of, *hook.owners)) for hook in hooks)


def declare(hook: Hook, function: F) -> F:
    """Note a hook on a function or a class of effect, where the rulebook finds it."""
    cast(Any, function).hooks = (hook, *vars(function).get("hooks", ()))
    return function


def at_hand(hooks: Iterable[Hook], owners: Owners) -> tuple[Hook, ...]:
    return tuple(hook for hook in hooks if not any(map(owners.isdisjoint, hook.owners)))


class ByContext(dict[Owners, tuple[Hook, ...]]):
    """One stage's hooks in a fight, by the owners that its context brings."""

    def __init__(self, hooks_for: Callable[[Owners], tuple[Hook, ...]]) -> None:
        self._hooks_for = hooks_for

    def __missing__(self, in_context: Owners) -> tuple[Hook, ...]:
        found = self[in_context] = self._hooks_for(in_context)
        return found


class StageHooks(dict[int, ByContext]):
    """One stage's hooks under some switches. Fights that differ only in other stages' owners share its entries."""

    def __init__(self, hooks: tuple[Hook, ...], bit_of: Mapping[object, int]) -> None:
        self.all = hooks
        self._bit_of = {owner: bit_of[owner] for hook in hooks for any_of in hook.owners for owner in any_of}
        self.bits = sum(self._bit_of.values())
        self._needs = [(hook, [sum(map(bit_of.__getitem__, any_of)) for any_of in hook.owners]) for hook in hooks]
        self._by_bits: dict[int, tuple[Hook, ...]] = {}

    def __missing__(self, in_fight: int) -> ByContext:
        found = self[in_fight] = ByContext(partial(self._at_hand, in_fight))
        return found

    def _at_hand(self, bits: int, in_context: Owners) -> tuple[Hook, ...]:
        for owner in in_context:
            bits |= self._bit_of.get(owner, 0)
        if bits not in self._by_bits:
            self._by_bits[bits] = tuple(self._served_by(bits))
        return self._by_bits[bits]

    def _served_by(self, bits: int) -> Iterator[Hook]:
        for hook, needs in self._needs:
            for any_of in needs:
                if not any_of & bits:
                    break
            else:
                yield hook


class HookTable(dict[object, ByContext]):
    """`table[stage][owners in the context]` gives the hooks to run, in order. It fills itself in as it is asked."""

    def __init__(
        self, stages: Mapping[object, StageHooks], in_fight: int, others: Callable[[int, object], ByContext]
    ) -> None:
        self._stages, self._others = stages, others
        self.in_fight = in_fight
        """The owners, as the rulebook's bits."""

    @property
    def is_whole(self) -> bool:
        """False if it was made before all the rules were imported."""
        return bool(self._stages)

    def copy(self) -> "HookTable":
        made = HookTable(self._stages, self.in_fight, self._others)
        made.update(self)
        return made

    def become(self, in_fight: int, differing: Iterable[object]) -> None:
        """Serve other owners, whose hooks differ only at these stages."""
        self.in_fight = in_fight
        for stage in differing:
            self.pop(stage, None)

    def __missing__(self, stage: object) -> ByContext:
        hooks = self._stages.get(stage)
        found = self[stage] = self._others(self.in_fight, stage) if hooks is None else hooks[self.in_fight & hooks.bits]
        return found
