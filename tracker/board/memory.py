"""What is known of a map to those who have seen only parts of it, and some of those a while ago."""

import math
from collections.abc import Container, Set
from functools import lru_cache
from itertools import groupby, pairwise

from msgspec import Struct

from tracker.board.contours import around
from tracker.board.hexes import Hex, Point
from tracker.board.layout import Board, Patch, Terrain, Wall
from tracker.board.segments import SegmentIndex, anchor, between

_BESIDE = 1.4
"""How far from a hex's centre a wall is seen with it."""
_MOST_PIECES = 4000
_LONGEST_GAP = 6
"""Pieces. A wall that is seen on both sides of a shadow no longer than this is drawn right through it."""


class Memory(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The hexes that the party has left behind, and how the map has changed without their seeing it."""

    hexes: frozenset[Hex] = frozenset()
    old_ground: tuple[Patch, ...] = ()
    old_walls: tuple[Wall, ...] = ()
    """Those that they think are still there. A door that has swung is an old wall and a new one."""
    new_walls: tuple[Wall, ...] = ()

    @property
    def is_stale(self) -> bool:
        return bool(self.old_ground or self.old_walls or self.new_walls)

    def picture_of(self, board: Board) -> Board:
        """The map as they believe it to be."""
        if not self.is_stale:
            return board
        changed, new = frozenset().union(*(patch.hexes for patch in self.old_ground)), set(self.new_walls)
        ground = {patch.terrain: patch.hexes - changed for patch in board.patches}
        for patch in self.old_ground:
            ground[patch.terrain] = patch.hexes.union(ground.get(patch.terrain, ()))
        return board.__replace__(
            patches=tuple(Patch(terrain, hexes) for terrain, hexes in ground.items() if terrain != Terrain()),
            walls=(*(wall for wall in board.walls if wall not in new), *self.old_walls),
        )

    def unaware_of(self, before: Board, after: Board) -> "Memory":
        """After a change to the map that nobody has seen yet."""
        believed, ground = self.picture_of(before), dict[Terrain, set[Hex]]()
        touched = set(believed.patches).symmetric_difference(after.patches)
        for hex in frozenset().union(*(patch.hexes for patch in touched)):
            if (terrain := believed.terrain(hex)) != after.terrain(hex):
                ground.setdefault(terrain, set()).add(hex)
        old, new = set(believed.walls), set(after.walls)
        return Memory(
            self.hexes,
            tuple(Patch(terrain, frozenset(ground[terrain])) for terrain in sorted(ground, key=repr)),
            tuple(dict.fromkeys(wall for wall in believed.walls if wall not in new)),
            tuple(wall for wall in after.walls if wall not in old),
        )

    def corrected(self, board: Board, seen: frozenset[Hex]) -> "Memory":
        """Without the mistakes that a look at these hexes puts right."""
        if not self.is_stale:
            return self
        return Memory(
            self.hexes,
            tuple(Patch(patch.terrain, left) for patch in self.old_ground if (left := patch.hexes - seen)),
            tuple(wall for wall in self.old_walls if not seen_parts(board, wall, seen)),
            tuple(wall for wall in self.new_walls if not seen_parts(board, wall, seen)),
        )


def seen_ground(board: Board, seen: frozenset[Hex], whole: Container[str]) -> tuple[Patch, ...]:
    """The ground in these hexes, and the solid hexes that bound them. A solid thing so named shows `whole`."""
    patches, open_ground = [], seen.difference(*(patch.hexes for patch in board.patches if patch.terrain.solid))
    for patch in board.patches:
        hexes = patch.hexes & seen
        if patch.terrain.solid:
            hexes |= {hex for hex in patch.hexes - hexes if _touches(board, hex, open_ground)}
            edge = hexes if patch.terrain.name in whole else frozenset()
            while edge := frozenset(hex for hex in around(edge) & patch.hexes - hexes if _touches(board, hex, edge)):
                hexes |= edge
        if hexes:
            patches.append(Patch(patch.terrain, hexes))
    return tuple(sorted(patches, key=lambda patch: min(patch.hexes)))


def _touches(board: Board, hex: Hex, others: frozenset[Hex]) -> bool:
    return any(not board.walls_between(each, hex) for each in others.intersection(hex.neighbours()))


def seen_parts(board: Board, wall: Wall, seen: Set[Hex]) -> tuple[Wall, ...]:
    """The stretches of a wall that face one of these hexes. A door or a window shows whole."""
    near = _hexes_beside(wall)
    return () if near.isdisjoint(seen) else _parts(board.sight_barriers, wall, near.intersection(seen))


def _pieces(wall: Wall) -> list[Point]:
    """The middle of each half-hex of it."""
    count = min(max(1, math.ceil(math.dist(wall.start, wall.end) * 2)), _MOST_PIECES)
    return [between(wall.start, wall.end, (piece + 0.5) / count) for piece in range(count)]


@lru_cache(maxsize=65536)
def _hexes_beside(wall: Wall) -> frozenset[Hex]:
    crossed = set(map(Hex.containing, _pieces(wall)))
    return frozenset(crossed).union(*map(Hex.neighbours, crossed))


@lru_cache(maxsize=16384)
def _parts(barriers: SegmentIndex, wall: Wall, seen: frozenset[Hex]) -> tuple[Wall, ...]:
    def shows(spot: Point) -> bool:
        middle = Hex.containing(spot)
        return any(
            math.dist(eye := anchor(hex), spot) <= _BESIDE
            and not barriers.crosses(eye, between(eye, spot, 0.9), (hex,))
            for hex in (middle, *middle.neighbours())
            if hex in seen
        )

    shown, parts, first = list(map(shows, _pieces(wall))), [], 0
    for before, after in pairwise([piece for piece, is_shown in enumerate(shown) if is_shown]):
        if after - before <= _LONGEST_GAP + 1:
            shown[before:after] = [True] * (after - before)
    if len(shown) > 1:  # The last piece before a corner is often out of every centre's sight.
        shown[0], shown[-1] = any(shown[:2]), any(shown[-2:])
    if all(shown) or (wall.kind != "wall" and len(shown) <= 8 and any(shown)):
        return (wall,)
    for is_shown, run in groupby(shown):
        last = first + len(list(run))
        if is_shown:
            start, end = (between(wall.start, wall.end, piece / len(shown)) for piece in (first, last))
            parts.append(wall.__replace__(start=start, end=end))
        first = last
    return tuple(parts)
