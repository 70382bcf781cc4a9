"""Named points in a procedure at which traits, conditions and house rules plug in.

A procedure declares a stage and calls it; it never imports what plugs in. A module offers `STAGE.plug(function)`
in its `RULES`, which the system's rulebook lists.
"""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from tracker.engine.fight import AnyFight
from tracker.engine.modifiers import Modifier
from tracker.engine.rulebook import Plug

C = TypeVar("C")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])


class Stage(Generic[F]):
    def __init__(self, name: str) -> None:
        self.name = name

    def plug(self, function: F, *, switch: str = "", unless: str = "", order: int = 0) -> Plug:
        return Plug(self, function, switch, unless, order)

    def __repr__(self) -> str:
        return f"<stage {self.name}>"


class _Query(Stage[F]):
    """A stage that changes nothing, so that no entry can wake another."""

    def plug(self, function: F, *, switch: str = "", unless: str = "", order: int = 0, needs: object = ()) -> Plug:
        """`needs` is a sign or a tuple of them, as the system's `Fight.signs_on` gives them."""
        signs = needs if isinstance(needs, tuple) else (needs,)
        in_lower_case = [sign.lower() for sign in signs if isinstance(sign, str)]
        return Plug(self, function, switch, unless, order, frozenset((*signs, *in_lower_case)))


class Gather(_Query[Callable[[Any, C], Iterable[V]]], Generic[C, V]):
    """Collects what each entry yields: modifiers, refusals, options, fields."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.result: Refine[C, list[V]] = Refine(f"{name}: all that was gathered")
        """For an entry that withdraws or changes what the others have yielded."""

    def __call__(self, fight: AnyFight, context: C) -> list[V]:
        found: list[V] = []
        rules = fight.rules
        for plug in rules.get(self, ()):
            # Most entries yield nothing, and `extend` would make room for each of them and take it back.
            for item in plug.function(fight, context):
                found.append(_crediting(item, plug.switch) if plug.switch else item)
        return self.result(fight, context, found) if self.result in rules else found


class Refine(_Query[Callable[[Any, C, V], V]], Generic[C, V]):
    """Passes a value through each entry in turn: filters options, changes a figure."""

    def __call__(self, fight: AnyFight, context: C, value: V) -> V:
        for plug in fight.rules.get(self, ()):
            value = plug.function(fight, context, value)
        return value


class Event(Stage[Callable[[Any, C], Awaitable[None]]], Generic[C]):
    """Runs each entry's procedure."""

    async def __call__(self, fight: AnyFight, context: C) -> None:
        for plug in fight.rules.get(self, ()):
            await plug.function(fight, context)


Usual = Callable[[C], Awaitable[V]]


class Step(Stage[Callable[[Any, C, Usual[C, V]], Awaitable[V]]], Generic[C, V]):
    """A step that entries may wrap or replace. Each is handed `usual`, the rest of the chain."""

    async def __call__(self, fight: AnyFight, context: C, usual: Callable[[Any, C], Awaitable[V]]) -> V:
        step: Usual[C, V] = partial(usual, fight)
        for plug in reversed(fight.rules.get(self, ())):
            step = partial(_wrapped, plug.function, fight, step)
        return await step(context)


def _wrapped(function: Callable[..., Awaitable[V]], fight: AnyFight, usual: Usual[C, V], context: C) -> Awaitable[V]:
    return function(fight, context, usual)


def _crediting(item: Any, switch: str) -> Any:
    """A modifier that comes from a switch, and has no page of its own, names the switch."""
    return item.__replace__(page=switch) if isinstance(item, Modifier) and not item.page else item
