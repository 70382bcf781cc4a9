"""What is known of a map to those who have seen only parts of it, and some of those a while ago."""

import math
from collections.abc import Container, Set
from functools import lru_cache
from itertools import chain, groupby, pairwise
from operator import itemgetter

from msgspec import Struct

from tracker.board.contours import around
from tracker.board.hexes import Hex
from tracker.board.layout import Board, Patch, Terrain, Wall
from tracker.board.segments import SegmentIndex, anchor, between, meeting

_BESIDE = 1.4
"""How far from a hex's centre a wall is seen with it."""
_MOST_PIECES = 4000
_TOUCHING = 0.03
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
            if patch.terrain.name in whole:
                hexes = joined_to(board, hexes, patch.hexes)
        if hexes:
            patches.append(Patch(patch.terrain, hexes))
    return tuple(sorted(patches, key=lambda patch: min(patch.hexes)))


@lru_cache(maxsize=64)
def joined_to(board: Board, hexes: frozenset[Hex], among: frozenset[Hex]) -> frozenset[Hex]:
    """Some hexes, and all those `among` others that adjoin them with no wall between."""
    edge = hexes
    while edge := frozenset(hex for hex in around(edge) & among - hexes if _touches(board, hex, edge)):
        hexes |= edge
    return hexes


def _touches(board: Board, hex: Hex, others: frozenset[Hex]) -> bool:
    return any(not board.walls_between(each, hex) for each in others.intersection(hex.neighbours()))


def seen_parts(board: Board, wall: Wall, seen: Set[Hex]) -> tuple[Wall, ...]:
    """The stretches of a wall that face one of these hexes. A door or a window shows whole."""
    near = _hexes_beside(wall)
    return () if near.isdisjoint(seen) else _parts(board.sight_barriers, wall, near.intersection(seen))


def _pieces(wall: Wall, first: float = 0, last: float = 1) -> list[tuple[float, float]]:
    """A stretch of it cut into half-hexes, as shares of its length."""
    count = min(max(1, math.ceil(math.dist(wall.start, wall.end) * (last - first) * 2)), _MOST_PIECES)
    return list(pairwise(first + (last - first) * piece / count for piece in range(count + 1)))


@lru_cache(maxsize=65536)
def _hexes_beside(wall: Wall) -> frozenset[Hex]:
    crossed = {Hex.containing(between(wall.start, wall.end, sum(piece) / 2)) for piece in _pieces(wall)}
    return frozenset(crossed).union(*map(Hex.neighbours, crossed))


@lru_cache(maxsize=16384)
def _junctions(barriers: SegmentIndex, wall: Wall) -> list[float]:
    """Where other walls meet it between its ends, as shares of its length."""
    (x, y), (end_x, end_y), length = wall.start, wall.end, math.dist(wall.start, wall.end)
    if length < 3 * _TOUCHING:
        return []
    across, down = (y - end_y) / length * _TOUCHING, (end_x - x) / length * _TOUCHING
    sides = [((x + across * way, y + down * way), (end_x + across * way, end_y + down * way)) for way in (-1, 1)]
    others = (other for side in sides for other in barriers.crossing(*side) if not other.owners)
    shares = {round(meeting(wall.start, wall.end, other), 6) for other in others}
    return sorted(share for share in shares if _TOUCHING < share * length < length - _TOUCHING)


@lru_cache(maxsize=16384)
def _parts(barriers: SegmentIndex, wall: Wall, seen: frozenset[Hex]) -> tuple[Wall, ...]:
    """Each stretch between junctions is judged alone, so that no stub tells how a wall goes on behind another."""
    junctions = _junctions(barriers, wall)
    nearly = 0.99 if junctions else 0.9  # The short walls of a rough cave may shade one another a little.

    def shows(piece: tuple[float, float]) -> bool:
        middle = Hex.containing(spot := between(wall.start, wall.end, sum(piece) / 2))
        return any(
            math.dist(eye := anchor(hex), spot) <= _BESIDE
            and not barriers.crosses(eye, between(eye, spot, nearly), (hex,))
            for hex in (middle, *middle.neighbours())
            if hex in seen
        )

    stretches = [_pieces(wall, *ends) for ends in pairwise([0, *junctions, 1])]
    shown = _without_gaps([each for pieces in stretches for each in _to_the_corners(list(map(shows, pieces)))])
    if all(shown) or (wall.kind != "wall" and len(shown) <= 8 and any(shown)):
        return (wall,)
    runs = groupby(zip(shown, chain(*stretches), strict=True), itemgetter(0))
    spans = ([share for _, piece in run for share in piece] for is_shown, run in runs if is_shown)
    return tuple(
        wall.__replace__(start=between(wall.start, wall.end, span[0]), end=between(wall.start, wall.end, span[-1]))
        for span in spans
    )


def _without_gaps(shown: list[bool]) -> list[bool]:
    for before, after in pairwise([piece for piece, is_shown in enumerate(shown) if is_shown]):
        if after - before <= _LONGEST_GAP + 1:
            shown[before:after] = [True] * (after - before)
    return shown


def _to_the_corners(shown: list[bool]) -> list[bool]:
    """The last piece before one is often out of every centre's sight."""
    shown[0], shown[-1] = any(shown[:2]), any(shown[-2:])
    return shown
