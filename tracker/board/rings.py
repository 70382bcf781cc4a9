"""The hexes at, and within, a distance."""

from collections.abc import Iterator

from tracker.board.hexes import Hex


def ring(centre: Hex, radius: int) -> Iterator[Hex]:
    """Clockwise from north."""
    if radius == 0:
        yield centre
    for side in range(6):
        corner = centre.step(side, radius)
        for count in range(radius):
            yield corner.step(side + 2, count)


def disc(centre: Hex, radius: int) -> Iterator[Hex]:
    """Nearest first."""
    for distance in range(radius + 1):
        yield from ring(centre, distance)
