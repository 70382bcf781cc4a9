"""Pure work that can pause, so that the window may answer the GM in between."""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")
Stepwise = Generator[None, None, T]
"""It yields wherever it can pause, and returns its result."""


def finished(steps: Stepwise[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)
