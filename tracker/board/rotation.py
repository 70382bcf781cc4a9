"""Turning hexes and facings by whole hex-sides."""

from tracker.board.hexes import Hex

ORIGIN = Hex(0, 0)


def rotated(hex: Hex, sides: int, about: Hex = ORIGIN) -> Hex:
    """Turn a hex clockwise about another; a negative count turns it the other way."""
    q, r = hex.q - about.q, hex.r - about.r
    for _ in range(sides % 6):
        q, r = -r, q + r
    return Hex(about.q + q, about.r + r)


def turn_between(start: int, end: int, facings: int = 6) -> int:
    """The shorter turn from one facing to another: positive is clockwise, and so is an about-turn."""
    turn = (end - start) % facings
    return turn if turn * 2 <= facings else turn - facings
