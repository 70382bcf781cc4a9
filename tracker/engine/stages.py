"""Named points in a procedure at which traits, conditions and house rules hook in.

A procedure declares a stage and calls it; it never imports what hooks in. Another module decorates a function with
`@STAGE.hook(owner)`, naming no owner only if every fight needs it. A stage's context may have `owners` of its own, as
an attack has its weapon's tags.
"""

from collections.abc import Awaitable, Callable, Iterable
from enum import IntEnum
from functools import partial, update_wrapper
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from tracker.engine.fight import AnyFight
from tracker.engine.hooks import NO_OWNERS, Hook, Phase, declare, owned_by
from tracker.engine.modifiers import Modifier

C = TypeVar("C")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])


class Hooking(Struct, Generic[F], frozen=True):
    stage: object
    owners: tuple[object, ...]
    phase: IntEnum = Phase.USUAL
    unless: str = ""
    through: Callable[..., Any] | None = None
    """What the stage calls instead, with the function as its first argument."""

    def __call__(self, function: F) -> F:
        return declare(self.of(function), function)

    def of(self, function: F) -> Hook:
        """For a function that is made at run time, or belongs to another module. List the result in `RULES`."""
        called = update_wrapper(partial(self.through, function), function) if self.through else function
        hook = Hook(self.stage, called, self.phase, self.unless)
        for owner in self.owners:
            (hook,) = owned_by(owner, hook)
        return hook


class Stage(Generic[F]):
    def __init__(self, name: str) -> None:
        self.name = name

    def hook(self, *owners: object, phase: IntEnum = Phase.USUAL, unless: str = "") -> "Hooking[F]":
        """A decorator. The function runs here while all these owners are at hand; a tuple means any one of its own."""
        return Hooking(self, owners, phase, unless)

    def _after(self, fight: AnyFight, context: object, done: Hook | None) -> Hook | None:
        """The next hook of a procedure. It is looked up each time, since the last may have brought new owners."""
        if fight.trace and not done:
            fight.trace(self, None)
        table = fight.surveyed_hooks if fight.surveyed is fight.encounter else fight.hooks
        for hook in table[self][getattr(context, "owners", NO_OWNERS)]:
            if not done or hook.rank > done.rank:
                if fight.trace:
                    fight.trace(self, hook)
                return hook
        return None

    def _traced(self, fight: AnyFight, hooks: Iterable[Hook]) -> Iterable[Hook]:
        assert fight.trace
        fight.trace(self, None)
        for hook in hooks:
            fight.trace(self, hook)
            yield hook

    def __str__(self) -> str:
        return self.name


class Gather(Stage[Callable[[Any, C], Iterable[V]]], Generic[C, V]):
    """Collects what each hook yields: modifiers, refusals, options, fields. It changes nothing.

    `basic` gives what holds in every fight, ahead of anything that a hook adds.
    """

    def __init__(self, name: str, basic: Callable[[Any, C], Iterable[V]] | None = None) -> None:
        super().__init__(name)
        self._basic = basic
        self.result: Refine[C, list[V]] = Refine(f"{name}: all that was gathered")
        """For a hook that withdraws or changes what the others have yielded."""

    def __call__(self, fight: AnyFight, context: C) -> list[V]:
        found = list(self._basic(fight, context)) if self._basic else []
        table = fight.surveyed_hooks if fight.surveyed is fight.encounter else fight.hooks
        owners = getattr(context, "owners", NO_OWNERS)
        hooks = table[self][owners]
        for hook in self._traced(fight, hooks) if fight.trace else hooks:
            # Most hooks yield nothing, and `extend` would make room for each of them and take it back.
            for item in hook.function(fight, context):
                found.append(_crediting(item, hook.switch) if hook.switch else item)
        return self.result(fight, context, found) if table[self.result][owners] else found


class Refine(Stage[Callable[[Any, C, V], V]], Generic[C, V]):
    """Passes a value through each hook in turn: filters options, changes a figure. It changes nothing else."""

    def __call__(self, fight: AnyFight, context: C, value: V) -> V:
        table = fight.surveyed_hooks if fight.surveyed is fight.encounter else fight.hooks
        hooks = table[self][getattr(value if context is None else context, "owners", NO_OWNERS)]
        for hook in self._traced(fight, hooks) if fight.trace else hooks:
            value = hook.function(fight, context, value)
        return value


class Event(Stage[Callable[[Any, C], Awaitable[None]]], Generic[C]):
    """Runs each hook's procedure."""

    async def __call__(self, fight: AnyFight, context: C) -> None:
        table = fight.surveyed_hooks if fight.surveyed is fight.encounter else fight.hooks
        if table[self][getattr(context, "owners", NO_OWNERS)] or fight.trace:  # Most have no hook at hand.
            hook = None
            while hook := self._after(fight, context, hook):
                await hook.function(fight, context)


class Final(Struct, Generic[V], frozen=True):
    """What an `Amend` hook returns when the hooks after it are not to run."""

    value: V


class Amend(Stage[Callable[[Any, V], Awaitable[V | Final[V]]]], Generic[V]):
    """Passes a value through each hook's procedure in turn. Unlike a `Refine`, it may ask and change the fight."""

    async def __call__(self, fight: AnyFight, value: V) -> V:
        hook = None
        while hook := self._after(fight, value, hook):
            value = await hook.function(fight, value)
            if isinstance(value, Final):
                return cast(V, value.value)
        return value


Usual = Callable[[C], Awaitable[V]]


class Step(Stage[Callable[[Any, C, Usual[C, V]], Awaitable[V]]], Generic[C, V]):
    """A procedure that an owner may replace. A hook is handed `usual`, which carries on as if it were not there."""

    def __call__(self, fight: AnyFight, context: C, usual: Callable[[Any, C], Awaitable[V]]) -> Awaitable[V]:
        return self._from(fight, usual, None, context)

    def _from(
        self, fight: AnyFight, usual: Callable[[Any, C], Awaitable[V]], done: Hook | None, context: C
    ) -> Awaitable[V]:
        hook = self._after(fight, context, done)
        return hook.function(fight, context, partial(self._from, fight, usual, hook)) if hook else usual(fight, context)


def _crediting(item: Any, switch: str) -> Any:
    """A modifier that comes from a switch, and has no page of its own, names the switch."""
    return item.__replace__(page=switch) if isinstance(item, Modifier) and not item.page else item
