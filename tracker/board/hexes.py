"""Axial coordinates on flat-topped hexes."""

import math
from typing import NamedTuple

ROOT_3 = math.sqrt(3)

Point = tuple[float, float]
"""A spot on the map, in hexes: neighbouring centres are 1 apart, and y grows downward."""


class Hex(NamedTuple):
    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        """The hex in a column and row of the map. Odd columns sit half a hex lower."""
        return cls(column, row - column // 2)

    @classmethod
    def containing(cls, point: Point) -> "Hex":
        q = point[0] * 2 / ROOT_3
        r = point[1] - q / 2
        s = -q - r
        near_q, near_r, near_s = round(q), round(r), round(s)
        off_q, off_r, off_s = abs(near_q - q), abs(near_r - r), abs(near_s - s)
        if off_q > off_r and off_q > off_s:
            return cls(-near_r - near_s, near_r)
        return cls(near_q, -near_q - near_s) if off_r > off_s else cls(near_q, near_r)

    @property
    def column(self) -> int:
        return self.q

    @property
    def row(self) -> int:
        return self.r + self.q // 2

    @property
    def centre(self) -> Point:
        return self.q * ROOT_3 / 2, self.r + self.q / 2

    def corners(self, size: float = 1) -> tuple[Point, ...]:
        """Clockwise from the top left, so that corners `d` and `d + 1` bound the edge in direction `d`."""
        x, y = self.centre
        return tuple((x + across * size, y + down * size) for across, down in _CORNERS)

    def step(self, direction: int, count: int = 1) -> "Hex":
        q, r = DIRECTIONS[direction % 6]
        return Hex(self.q + q * count, self.r + r * count)

    def neighbours(self) -> tuple["Hex", ...]:
        return tuple(Hex(self.q + q, self.r + r) for q, r in DIRECTIONS)

    def distance(self, other: "Hex") -> int:
        q, r = self[0] - other[0], self[1] - other[1]
        if q < 0:
            q, r = -q, -r
        return q + r if r > 0 else q if q > -r else -r

    def direction_to(self, other: "Hex", directions: int = 6) -> int:
        """The facing, counted clockwise from north, that points most nearly at another hex."""
        (x, y), (other_x, other_y) = self.centre, other.centre
        return math.floor(math.atan2(other_x - x, y - other_y) / math.tau * directions + 0.5 + 1e-9) % directions

    def __str__(self) -> str:
        return f"{self.column},{self.row}"


DIRECTIONS = (Hex(0, -1), Hex(1, -1), Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0))
DIRECTION_NAMES = ("N", "NE", "SE", "S", "SW", "NW")
_CORNERS = tuple(
    (math.sin(angle) / ROOT_3, -math.cos(angle) / ROOT_3) for angle in map(math.radians, range(-30, 330, 60))
)


def compass(start: Hex, end: Hex) -> str:
    """The way from one hex to another, in words."""
    return ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")[
        start.direction_to(end, 8)
    ]
