"""Remembering what a pure question came to, for as long as what it was asked of does not change."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Generic, TypeVar, cast

from tracker.engine.fight import AnyFight

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
T = TypeVar("T")


def per_state(query: F) -> F:
    """For `query(fight, *arguments)`. Arguments are told apart by identity, and nobody may change the result."""

    @wraps(query)
    def remembered(fight: AnyFight, *arguments: object) -> Any:
        key = (query, *map(id, arguments)) if arguments else query
        known = fight.memo.get(key)
        if known is None:
            # The arguments are kept, so that nothing else can take their ids.
            known = fight.memo[key] = query(fight, *arguments), arguments
        return known[0]

    @wraps(query)
    def remembered_for_one(fight: AnyFight, argument: object) -> Any:
        """The usual case, which is quicker without the star."""
        key = query, id(argument)
        known = fight.memo.get(key)
        if known is None:
            known = fight.memo[key] = query(fight, argument), argument
        return known[0]

    return cast(F, remembered_for_one if query.__code__.co_argcount == 2 else remembered)


def set_result(fight: AnyFight, query: Callable[[Any, Any], T], argument: object, result: T) -> None:
    """Tell a `per_state` query what it would come to."""
    fight.memo[cast(Any, query).__wrapped__, id(argument)] = result, argument


def while_equal(basis: Callable[..., object]) -> Callable[[F], F]:
    """For `query(fight, *arguments)`, where `basis(fight, *arguments)` gives all that it reads of the fight."""

    def decorate(query: F) -> F:
        @wraps(query)
        def remembered(fight: AnyFight, *arguments: object) -> Any:
            key, now = (query, *arguments), basis(fight, *arguments)
            known = fight.lasting_memo.get(key)
            if known is None or known[0] != now:
                known = fight.lasting_memo[key] = now, query(fight, *arguments)
            return known[1]

        return cast(F, remembered)

    return decorate


def per_object(query: F) -> F:
    """For `query(owner, *arguments)` on a frozen Struct that has a `__dict__`, such as a sheet."""

    name = f"{query.__module__}.{query.__qualname__}"

    @wraps(query)
    def remembered(owner: Any, *arguments: object) -> Any:
        try:
            return owner.__dict__[name][arguments]
        except KeyError:
            result = owner.__dict__.setdefault(name, {})[arguments] = query(owner, *arguments)
            return result

    return cast(F, remembered)


class Lookup(dict[K, T]):
    """Works out a value when its key is first looked up."""

    def __init__(self, work_out: Callable[[K], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> T:
        value = self[key] = self._work_out(key)
        return value


class kept(Generic[T]):
    """A `cached_property` for short-lived objects: until Python 3.12, that one spends most of its time on a lock."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, owner: Any, kind: type | None = None) -> T:
        if owner is None:
            return cast(T, self)
        result = owner.__dict__[self._name] = self._work_out(owner)
        return result


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and few cycles, which the collector would go over again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
