"""The map and its markings, cut down to what the PCs see and remember."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Light
from tracker.board.memory import Memory, seen_ground, seen_parts
from tracker.engine.map_fog import Sight
from tracker.engine.map_terrain import props
from tracker.engine.markings import Marking

_AREAS = ("hexes", "light", "dark")
"""The styles of which a part can be shown."""


def public_board(sight: Sight) -> Board:
    board = sight.encounter.board
    assert board is not None
    return _public_board(board, sight.clear, sight.encounter.memory if sight.remembered else Memory())


@lru_cache(maxsize=1)
def _public_board(board: Board, seen: frozenset[Hex] | None, memory: Memory) -> Board:
    labels = tuple(label for label in board.labels if not label.secret)
    if seen is None:
        return board.__replace__(labels=labels, obscured=False)
    believed, known = memory.corrected(board, seen).picture_of(board), seen | memory.hexes
    parts = (part for wall in believed.walls for part in seen_parts(believed, wall, known))
    return board.__replace__(
        labels=tuple(label for label in labels if Hex.containing(label.at) in known),
        patches=seen_ground(believed, known, whole=props()),
        walls=tuple(sorted(parts, key=lambda wall: (wall.start, wall.end))),
        lights=tuple(light for light in board.lights if _foot_of(board, light) in seen),
        obscured=False,
    )


@lru_cache(maxsize=1024)
def _foot_of(board: Board, light: Light) -> Hex:
    """The hex from which a light is seen, which for one on a wall need not be the hex that it is in."""
    return min(board.lit_by(light), key=lambda hex: math.dist(light.at, hex.centre), default=Hex.containing(light.at))


def public_markings(sight: Sight, markings: Iterable[Marking], sides: Mapping[int, int | None]) -> tuple[Marking, ...]:
    """`sides` gives the players' number for each of the GM's."""
    shown = (_public_marking(marking, sight, sides) for marking in markings)
    return tuple(filter(None, shown))


def spilled_light(sight: Sight) -> Iterator[Marking]:
    """Of a light that is out of sight, they get only the ground that it brightens."""
    board = sight.encounter.board
    for light in board.lights if board and sight.clear is not None else ():
        if board and _foot_of(board, light) not in (sight.clear or ()):
            hexes = tuple(hex for hex in board.lit_by(light) if board.unlit_darkness_at(hex) > light.darkness)
            yield Marking("light", hexes, f"lit to {light.darkness}", public=True, darkness=light.darkness)


def _public_marking(marking: Marking, sight: Sight, sides: Mapping[int, int | None]) -> Marking | None:
    if not marking.public:
        return None
    hexes = marking.hexes if sight.clear is None else tuple(filter(sight.clear.__contains__, marking.hexes))
    sees_subjects = all(map(sight.sees, marking.subjects))
    source = marking.source if sees_subjects else None
    can_show = len(hexes) == len(marking.hexes) or marking.style in _AREAS
    if not (source or (hexes and can_show and (sees_subjects or marking.style == "light"))):
        return None
    label = marking.label if marking.public_label is None else marking.public_label
    side = None if marking.side is None else sides.get(marking.side)
    return marking.__replace__(hexes=hexes, label=label, subjects=(), source=source, side=side)
