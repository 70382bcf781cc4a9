"""What can be seen from a hex, past walls, shut doors and solid ground."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from tracker.board.fields import Field, field_from, hexes_within
from tracker.board.hexes import Hex, Point
from tracker.board.layout import Board
from tracker.board.segments import SegmentIndex, anchor

Exposure = Literal["full", "partial", "none"]


def in_sight(board: Board, origin: Hex, target: Hex) -> bool:
    """Whether the line between two centres is clear. The face of a solid hex can be seen."""
    return _is_clear(board.sight_barriers, origin, target)


@lru_cache(maxsize=16384)
def _is_clear(barriers: SegmentIndex, origin: Hex, target: Hex) -> bool:
    return not barriers.crosses(anchor(origin), anchor(target), (origin, target))


def exposure(board: Board, origin: Hex, target: Hex) -> Exposure:
    """How much of a hex shows from the best spot in another: its centre, only its rim, or nothing."""
    if in_sight(board, origin, target):
        return "full"
    barriers, ends = board.sight_barriers, (origin, target)
    spots = [anchor(origin), *_rim(board, origin)]
    if any(not barriers.crosses(spot, anchor(target), ends) for spot in spots[1:]):
        return "full"
    rim = _rim(board, target)
    return "partial" if any(not barriers.crosses(spot, part, ends) for spot in spots for part in rim) else "none"


def _rim(board: Board, hex: Hex) -> list[Point]:
    """The corners of a hex that no wall cuts off from its centre."""
    return [corner for corner in hex.corners(0.95) if not board.sight_barriers.crosses(anchor(hex), corner, (hex,))]


def visible_hexes(board: Board, origin: Hex, radius: int, among: Iterable[Hex] | None = None) -> set[Hex]:
    """Every hex of the map within a distance that is `in_sight`; or only those `among` some, which is far quicker."""
    if among is not None:
        return {
            hex for hex in among if board.holds(hex) and origin.distance(hex) <= radius and in_sight(board, origin, hex)
        }
    return set(lines_from(board, origin, radius))


def field_of(board: Board, origin: Hex, radius: int) -> Field:
    """The polygon that holds the centres of the `visible_hexes`, but for solid ones."""
    return _field(board.sight_barriers, origin, min(radius, board.columns + board.rows))


def lines_from(board: Board, origin: Hex, radius: int) -> frozenset[Hex]:
    """The `visible_hexes`, which are kept for as long as the walls stand."""
    return _hexes_seen(board.sight_barriers, origin, radius, board.columns, board.rows)


def _field(barriers: SegmentIndex, origin: Hex, radius: int) -> Field:
    return field_from(barriers, anchor(origin), radius + 0.5, origin)


@lru_cache(maxsize=256)  # With fewer than there are PCs, every input would trace all of their lines again.
def _hexes_seen(barriers: SegmentIndex, origin: Hex, radius: int, columns: int, rows: int) -> frozenset[Hex]:
    if radius < 0:
        return frozenset()
    outline, faces = _field(barriers, origin, min(radius, columns + rows))
    near = (hex for hex in faces if origin.distance(hex) <= radius and 0 <= hex.q < columns and 0 <= hex.row < rows)
    return hexes_within(outline, columns, rows).union(hex for hex in near if _is_clear(barriers, origin, hex))
