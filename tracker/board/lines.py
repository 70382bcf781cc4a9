"""The hexes that a straight line runs through."""

from functools import lru_cache

from tracker.board.hexes import Hex

Crossing = tuple[Hex, ...]
"""One hex; or two, left then right, where the line runs along the edge between them."""


@lru_cache(maxsize=1024)
def line(start: Hex, end: Hex, length: int | None = None) -> tuple[Crossing, ...]:
    """What lies at each distance from `start`, from 1 up to `end`, or on past it to `length`."""
    q, r = start
    offsets = line_from_origin(Hex(end.q - q, end.r - r), length)
    return tuple([tuple([Hex(q + right, r + down) for right, down in crossing]) for crossing in offsets])


@lru_cache(maxsize=1024)
def line_from_origin(end: Hex, length: int | None) -> tuple[Crossing, ...]:
    """A line has the same shape wherever it starts."""
    steps = end.distance(Hex(0, 0))
    if not steps:
        return ()
    run, rise = end.centre[0] / steps, end.centre[1] / steps
    crossings: list[Crossing] = []
    for step in range(1, (steps if length is None else length) + 1):
        at_x, at_y = run * step, rise * step
        left = Hex.containing((at_x + rise * 1e-6, at_y - run * 1e-6))
        right = Hex.containing((at_x - rise * 1e-6, at_y + run * 1e-6))
        crossings.append((left,) if left == right else (left, right))
    return tuple(crossings)


@lru_cache(maxsize=1024)
def between(start: Hex, end: Hex) -> tuple[Crossing, ...]:
    """The line without either of its ends."""
    return line(start, end)[:-1]
