"""The twelve headings, and the megahex that a plot is drawn in (Course Heading).

A heading of 1 to 12 is a token's facing of 0 to 11.
"""

from functools import cache, lru_cache

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.rings import disc
from tracker.board.rotation import ORIGIN, rotated

POINTS = 12
ACROSS = 20
"""Hexes from side to side of a megahex, and so tactical hexes to a strategic one."""


def shifted(hex: Hex, by: Hex) -> Hex:
    return Hex(hex.q + by.q, hex.r + by.r)


def turned(place: Place, points: int) -> Place:
    return Place(place.hex, (place.facing + points) % POINTS)


def track(start: Place, count: int, off: int = 0, swung: bool = False) -> list[Place]:
    """The places along the heading, or `off` points from it. An even heading zigzags, left first unless `swung`."""
    way, hex, places = (start.facing + off) % POINTS, start.hex, []
    for step in range(count):
        hex = hex.step(way // 2 + (way % 2 and (step + swung) % 2))
        places.append(Place(hex, start.facing))
    return places


def _reach(offset: Hex, side: int) -> int:
    """How far a hex lies toward one side of a megahex, in half hexes from its centre."""
    q, r = rotated(offset, -side)
    return -2 * r - q


@lru_cache(maxsize=8192)
def side_crossed(centre: Hex, hex: Hex) -> int | None:
    """The direction of the side that a hex lies beyond; None inside the megahex."""
    offset = Hex(hex.q - centre.q, hex.r - centre.r)
    side = max(range(6), key=lambda side: _reach(offset, side))
    return side if _reach(offset, side) > ACROSS else None


@cache
def megahex(centre: Hex) -> frozenset[Hex]:
    return frozenset(hex for hex in disc(centre, ACROSS * 2 // 3) if side_crossed(centre, hex) is None)


def entry_hex(centre: Hex, direction: int, face: int) -> Hex:
    """Of six along the side by which something that moves in a direction comes in, counted from its left."""
    q = 2 * face - 7
    return shifted(centre, rotated(Hex(q, (ACROSS - 1 - q) // 2), direction, ORIGIN))
