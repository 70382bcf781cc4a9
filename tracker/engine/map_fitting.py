"""Where a picture must lie to fit the grid."""

import math
from typing import Annotated

from tracker.board.hexes import ROOT_3, Hex, Point
from tracker.board.layout import Background, Board
from tracker.engine.errors import BadInput
from tracker.engine.map_images import TOP_LEFT, check_pixels_per_hex
from tracker.engine.parameters import decimal, plain

Size = tuple[int, int]
"""A picture's width and height in pixels."""

METRES = {"yd": 0.9144, "ft": 0.3048, "m": 1.0, "km": 1000.0, "mi": 1609.344}
_SQUARE_ENOUGH = 2
"""Degrees. A row of printed hexes that is marked no further askew than this is taken to be straight."""


def parse_metres(text: str) -> float:
    number = text.lower().rstrip("abcdefghijklmnopqrstuvwxyz")
    unit = text.lower().removeprefix(number)
    if unit not in METRES or (length := decimal(number.strip())) <= 0:
        raise BadInput(f"“{text[:20]}” is not a length: give a number and one of {', '.join(METRES)}, as in 5 ft.")
    return length * METRES[unit]


Metres = Annotated[float, plain(parse_metres, "5 ft")]


def hexes_in(metres: float, board: Board) -> float:
    """A length in hexes. A unit of the GM's own counts as a yard."""
    return metres / METRES.get(board.unit, METRES["yd"]) / board.scale


def _turned(point: Point, degrees: float) -> Point:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def on_map(background: Background, pixel: Point) -> Point:
    x, y = _turned(pixel, background.rotation)
    return background.origin[0] + x / background.pixels_per_hex, background.origin[1] + y / background.pixels_per_hex


def in_picture(background: Background, point: Point) -> Point:
    x, y = _turned((point[0] - background.origin[0], point[1] - background.origin[1]), -background.rotation)
    return x * background.pixels_per_hex, y * background.pixels_per_hex


def _corners(background: Background, size: Size) -> list[Point]:
    return [on_map(background, (x, y)) for x in (0, size[0]) for y in (0, size[1])]


def covering(board: Board, background: Background, size: Size) -> Board:
    """The board with this background, and just enough columns and rows to cover it."""
    right, bottom = map(max, zip(*_corners(background, size), strict=True))
    columns, rows = max(1, math.floor(right * 2 / ROOT_3) + 1), max(1, math.floor(bottom) + 1)
    return board.__replace__(background=background, columns=columns, rows=rows)


def placed(
    old: Background, size: Size, pixels_per_hex: float, rotation: float, centre: Point | None = None
) -> Background:
    """The picture rescaled and turned at the map's top left, the pixel `centre` in the middle of a hex."""
    check_pixels_per_hex(pixels_per_hex)
    new = Background(old.image, pixels_per_hex, (0, 0), rotation)
    left, top = map(min, zip(*_corners(new, size), strict=True))
    new = new.__replace__(origin=(TOP_LEFT[0] - left, TOP_LEFT[1] - top))
    if centre is not None:
        x, y = on_map(new, centre)
        to_x, to_y = Hex.containing((x, y)).centre
        new = new.__replace__(origin=(new.origin[0] + to_x - x, new.origin[1] + to_y - y))
    return new


def fitted_to_distance(old: Background, size: Size, start: Point, end: Point, hexes: float) -> Background:
    """Rescale the picture so that two spots on the map come to lie this many hexes apart."""
    return placed(old, size, math.dist(start, end) * old.pixels_per_hex / hexes, old.rotation)


def square_side(start: Point, end: Point, squares: int) -> float:
    """Given two corners of printed squares that are this many apart, across or down, whichever is the more."""
    return max(abs(end[0] - start[0]), abs(end[1] - start[1])) / squares


def fitted_to_squares(old: Background, size: Size, start: Point, end: Point, squares: int, hexes: float) -> Background:
    """Stand the picture upright, and rescale it so that each printed square is this many hexes across."""
    return placed(old, size, square_side(in_picture(old, start), in_picture(old, end), squares) / hexes, 0)


def fitted_to_printed_hexes(old: Background, size: Size, start: Point, end: Point, hexes: int) -> Background:
    """Lay the grid on printed hexes, given the centres of two that are this many steps apart in a straight row.

    The grid's hexes have flat tops, so a picture whose hexes have pointed tops is given a quarter turn.
    """
    first, last = in_picture(old, start), in_picture(old, end)
    bearing = math.degrees(math.atan2(last[0] - first[0], first[1] - last[1]))
    nearest = round(bearing / 30)
    askew = bearing - nearest * 30
    rotation = (90 if nearest % 2 else 0) - (askew if abs(askew) > _SQUARE_ENOUGH else 0)
    return placed(old, size, math.dist(first, last) / hexes, rotation, first)
