"""Where one hex lies from a figure that faces one of six ways."""

from functools import lru_cache
from typing import Literal

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.rotation import rotated

Sector = Literal["here", "ahead", "abreast", "left", "right", "behind"]
"""Ahead is up to 60 degrees off the facing, abreast up to 90, left and right up to 120. A boundary counts forward."""


def relative(place: Place, hex: Hex) -> Hex:
    """A hex as it lies from a figure that is moved to the origin and turned to face north."""
    return rotated(Hex(hex.q - place.hex.q, hex.r - place.hex.r), -place.facing)


@lru_cache(maxsize=16384)
def sector(place: Place, hex: Hex) -> Sector:
    q, r = relative(place, hex)
    s = -q - r
    if q == r == 0:
        return "here"
    if r <= 0 and s >= 0:
        return "ahead"
    if s >= r:
        return "abreast"
    if r > 0 and s < 0:
        return "behind"
    return "right" if q > 0 else "left"


def hand(place: Place, hex: Hex) -> Literal["left", "right", ""]:
    """Which side of the figure's centre line a hex is on, if either."""
    q = relative(place, hex).q
    return "right" if q > 0 else "left" if q < 0 else ""
