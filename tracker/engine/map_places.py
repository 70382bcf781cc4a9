"""How hexes and spots on the map are typed."""

import re
from collections.abc import Iterator
from typing import Annotated

from tracker.board.hexes import ROOT_3, Hex, Point
from tracker.board.layout import Board
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.parameters import Arguments, Kind, decimal, parse_hex, plain
from tracker.engine.placement import board_holding

MAX_SIDE, MAX_HEXES = 1000, 100_000
_BLOCK = re.compile(r"(-?\d+\s*,\s*-?\d+)(?:\s+to\s+(-?\d+\s*,\s*-?\d+))?(?:\s+and\b|\s*[,;])?\s*", re.I)


def check_size(board: Board, before: Board | None) -> None:
    """A larger map, from a file of release 1, may stay as it is or shrink."""
    most = max(MAX_HEXES, before.columns * before.rows if before else 0)
    if not (1 <= board.columns <= MAX_SIDE and 1 <= board.rows <= MAX_SIDE and board.columns * board.rows <= most):
        raise BadInput(
            f"A map has 1 to {MAX_SIDE} columns and rows, and at most {MAX_HEXES:,} hexes, such as 400 by 250. "
            f"This one would be {board.columns:,} by {board.rows:,}."
        )


def block(corner: Hex, opposite: Hex) -> Iterator[Hex]:
    """The hexes in the columns and rows from one corner to the other."""
    columns, rows = sorted((corner.column, opposite.column)), sorted((corner.row, opposite.row))
    return (Hex.at(column, row) for column in range(columns[0], columns[1] + 1) for row in range(rows[0], rows[1] + 1))


def every_hex(board: Board) -> Iterator[Hex]:
    return block(Hex.at(0, 0), Hex.at(board.columns - 1, board.rows - 1))


def _hexes(text: str, fight: AnyFight, before: Arguments) -> tuple[Hex, ...]:
    if text.lower() in ("all", "everywhere"):
        return tuple(every_hex(board_holding(fight)))
    found: dict[Hex, None] = {}
    at, named = 0, 0
    while at < len(text):
        said = _BLOCK.match(text, at)
        if said is None:
            raise BadInput(f"“{text[at : at + 30]}” is not a hex: write 4,7 or a block such as 4,7 to 9,12, or “all”.")
        corners = parse_hex(said[1]), parse_hex(said[2] or said[1])
        board = board_holding(fight, *corners)
        named += (abs(corners[0].column - corners[1].column) + 1) * (abs(corners[0].row - corners[1].row) + 1)
        if named > 2 * max(MAX_HEXES, board.columns * board.rows):
            raise BadInput("Those blocks cover the map over and over: name each hex once, or write “all”.")
        found |= dict.fromkeys(block(*corners))
        at = said.end()
    return tuple(found)


def parse_spot(text: str) -> Point:
    """Columns across and rows down, with fractions. Rows are counted as in the even columns."""
    parts = text.split(",")
    if len(parts) != 2:
        raise BadInput(f"“{text[:30]}” is not a spot on the map: give its column and row, as in 4.5,7.25.")
    return decimal(parts[0].strip()) * ROOT_3 / 2, decimal(parts[1].strip())


def spot_text(point: Point) -> str:
    return f"{round(point[0] * 2 / ROOT_3, 2) + 0:g},{round(point[1], 2) + 0:g}"


def _spots(text: str) -> tuple[Point, ...]:
    return tuple(parse_spot(part) for part in re.split(r"\s+to\s+", text, flags=re.I))


HEXES = Kind(_hexes, example="4,7 5,7 or 4,7 to 9,12", shape="hexes")
SPOTS = plain(_spots, "4.5,7.25 to 9.5,7.25", "spots")
Hexes = Annotated[tuple[Hex, ...], HEXES]
Spot = Annotated[tuple[float, float], plain(parse_spot, "4.5,7.25", "spot")]
Spots = Annotated[tuple[tuple[float, float], ...], SPOTS]
