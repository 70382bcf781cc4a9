"""Named points in a procedure at which traits, conditions and house rules hook in.

A procedure declares a stage and calls it; it never imports what hooks in. Another module decorates a function with
`@STAGE.hook(owner)`, naming no owner only if every fight needs it. A stage's context may have `owners` of its own, as
an attack has its weapon's tags.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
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
Hooks = tuple[Hook, ...]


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

    def has_hooks(self, fight: AnyFight) -> bool:
        """For a stage whose context brings no owners."""
        return bool(fight.hooks[self][NO_OWNERS])

    def _after(self, fight: AnyFight, context: object, done: Hook) -> Hooks:
        """The rest of a procedure's hooks, once the last may have brought new owners."""
        hooks = fight.hooks[self][getattr(context, "owners", NO_OWNERS)]
        if not hooks or hooks[-1].rank <= done.rank:
            return ()
        return self._traced(fight, tuple([hook for hook in hooks if hook.rank > done.rank]), is_start=False)

    def _traced(self, fight: AnyFight, hooks: Hooks, is_start: bool = True) -> Hooks:
        """The same hooks, each of which tells the fight's `trace` when it runs."""
        if not (trace := fight.trace):
            return hooks

        def run(hook: Hook, *arguments: object) -> object:
            trace(self, hook)
            return hook.function(*arguments)

        if is_start:
            trace(self, None)
        return tuple(hook.__replace__(function=partial(run, hook)) for hook in hooks)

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
        owners = getattr(context, "owners", NO_OWNERS)
        hooks = fight.hooks[self][owners]
        for hook in self._traced(fight, hooks) if fight.trace else hooks:
            # Most hooks yield nothing, and `extend` would make room for each of them and take it back.
            for item in hook.function(fight, context):
                found.append(_crediting(item, hook.switch) if hook.switch else item)
        return self.result(fight, context, found) if fight.hooks[self.result][owners] else found

    def lazily(self, fight: AnyFight, context: C) -> Iterator[V]:
        """For a search that may stop early. Nothing is credited to a switch."""
        owners = getattr(context, "owners", NO_OWNERS)
        if self._basic or fight.trace or fight.hooks[self.result][owners]:
            yield from self(fight, context)
        else:
            for hook in fight.hooks[self][owners]:
                yield from hook.function(fight, context)


class Refine(Stage[Callable[[Any, C, V], V]], Generic[C, V]):
    """Passes a value through each hook in turn: filters options, changes a figure. It changes nothing else."""

    def __call__(self, fight: AnyFight, context: C, value: V) -> V:
        hooks = fight.hooks[self][getattr(value if context is None else context, "owners", NO_OWNERS)]
        for hook in self._traced(fight, hooks) if fight.trace else hooks:
            value = hook.function(fight, context, value)
        return value


class _Done:
    """What there is to await of a stage with no hook at hand, as most are."""

    __await__ = staticmethod(().__iter__)


_DONE = cast(Awaitable[None], _Done())


class Event(Stage[Callable[[Any, C], Awaitable[None]]], Generic[C]):
    """Runs each hook's procedure."""

    def __call__(self, fight: AnyFight, context: C) -> Awaitable[None]:
        hooks = fight.hooks[self][getattr(context, "owners", NO_OWNERS)]
        if fight.trace:
            hooks = self._traced(fight, hooks)
        return self._run(fight, context, hooks) if hooks else _DONE

    async def _run(self, fight: AnyFight, context: C, hooks: Hooks) -> None:
        while hooks:
            in_fight = fight.hooks[self]
            await hooks[0].function(fight, context)
            hooks = hooks[1:] if fight.hooks[self] is in_fight else self._after(fight, context, hooks[0])


class Final(Struct, Generic[V], frozen=True):
    """What an `Amend` hook returns when the hooks after it are not to run."""

    value: V


class Amend(Stage[Callable[[Any, V], Awaitable[V | Final[V]]]], Generic[V]):
    """Passes a value through each hook's procedure in turn. Unlike a `Refine`, it may ask and change the fight."""

    async def __call__(self, fight: AnyFight, value: V) -> V:
        hooks = fight.hooks[self][getattr(value, "owners", NO_OWNERS)]
        if fight.trace:
            hooks = self._traced(fight, hooks)
        while hooks:
            in_fight, before = fight.hooks[self], value
            value = await hooks[0].function(fight, value)
            if type(value) is Final:
                return cast(V, value.value)
            is_as_it_was = value is before and fight.hooks[self] is in_fight
            hooks = hooks[1:] if is_as_it_was else self._after(fight, value, hooks[0])
        return value


Usual = Callable[[C], Awaitable[V]]


class Step(Stage[Callable[[Any, C, Usual[C, V]], Awaitable[V]]], Generic[C, V]):
    """A procedure that an owner may replace. A hook is handed `usual`, which carries on as if it were not there."""

    def __call__(self, fight: AnyFight, context: C, usual: Callable[[Any, C], Awaitable[V]]) -> Awaitable[V]:
        hooks = fight.hooks[self][getattr(context, "owners", NO_OWNERS)]
        if fight.trace:
            hooks = self._traced(fight, hooks)
        hook = hooks[0] if hooks else None
        return hook.function(fight, context, partial(self._rest, fight, usual, hook)) if hook else usual(fight, context)

    def _rest(self, fight: AnyFight, usual: Callable[[Any, C], Awaitable[V]], done: Hook, context: C) -> Awaitable[V]:
        hooks = self._after(fight, context, done)
        hook = hooks[0] if hooks else None
        return hook.function(fight, context, partial(self._rest, fight, usual, hook)) if hook else usual(fight, context)


def _crediting(item: Any, switch: str) -> Any:
    """A modifier that comes from a switch, and has no page of its own, names the switch."""
    return item.__replace__(page=switch) if isinstance(item, Modifier) and not item.page else item
