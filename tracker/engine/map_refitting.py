"""When a picture is fitted, all that was drawn or stood on it goes with it."""

import math
from collections.abc import Iterable, Set
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Background, Board, Patch, Place, Wall
from tracker.board.memory import Memory
from tracker.board.rings import disc
from tracker.board.segments import anchor
from tracker.engine.encounter import AnyEncounter
from tracker.engine.map_fitting import Size, covering, in_picture, on_map
from tracker.engine.map_lights import MAX_RADIUS
from tracker.engine.map_places import check_size, every_hex

_AREAS = ("hexes", "zones")
"""The fields of effects that hold an area, such as smoke. Any other hexes are single spots, or a path."""
_NEAR = 2


class Refit(NamedTuple):
    old: Background
    new: Background

    def forward(self, point: Point) -> Point:
        return on_map(self.new, in_picture(self.old, point))

    def back(self, point: Point) -> Point:
        return on_map(self.old, in_picture(self.new, point))

    def hex(self, hex: Hex) -> Hex:
        return Hex.containing(self.forward(anchor(hex)))

    def walls(self, walls: Iterable[Wall]) -> tuple[Wall, ...]:
        return tuple(wall.__replace__(start=self.forward(wall.start), end=self.forward(wall.end)) for wall in walls)


def refitted(encounter: AnyEncounter, new: Background, size: Size) -> AnyEncounter:
    """The encounter with its picture laid anew, on a map that covers the picture and whatever stood beside it."""
    before = encounter.board
    assert before and before.background
    stood = [each.place.hex for each in encounter.combatants if each.place]
    used = [*stood, *(hex for patch in before.patches for hex in patch.hexes)]
    refit = Refit(before.background, new)
    beside = [refit.hex(hex) for hex in used if not _is_on_picture(before.background, size, hex)]
    # By an even number of columns, which keeps the grid on any printed hexes.
    columns = -(min((0, *(hex.column for hex in beside))) // 2 * 2)
    rows = -min((0, *(hex.row for hex in beside)))
    x, y = Hex.at(columns, rows).centre
    refit = refit._replace(new=new.__replace__(origin=(new.origin[0] + x, new.origin[1] + y)))
    board = with_drawings(before, refit, size)
    board = board.__replace__(
        columns=max((board.columns, *(hex.column + columns + 1 for hex in beside))),
        rows=max((board.rows, *(hex.row + rows + 1 for hex in beside))),
    )
    check_size(board, before)
    carrier = _Carrier(refit, before, board)
    carrier.seat(stood)
    combatants = tuple(
        each.__replace__(place=carrier.carried(each.place), status=carrier.carried(each.status))
        for each in encounter.combatants
    )
    scene = carrier.carried(encounter.scene)
    memory = carrier.recalled(encounter.memory)
    return encounter.__replace__(board=carrier.board, combatants=combatants, scene=scene, memory=memory)


def with_drawings(board: Board, refit: Refit, size: Size) -> Board:
    """The board cut to its picture as it now lies, with the walls, labels and lights."""
    move, grown = refit.forward, refit.old.pixels_per_hex / refit.new.pixels_per_hex
    return covering(board, refit.new, size).__replace__(
        walls=refit.walls(board.walls),
        labels=tuple(label.__replace__(at=move(label.at)) for label in board.labels),
        lights=tuple(
            light.__replace__(at=move(light.at), radius=min(light.radius * grown, MAX_RADIUS)) for light in board.lights
        ),
    )


def _is_on_picture(background: Background, size: Size, hex: Hex) -> bool:
    margin = background.pixels_per_hex
    return all(
        -margin <= at <= side + margin for at, side in zip(in_picture(background, hex.centre), size, strict=True)
    )


def _onto(board: Board, hex: Hex) -> Hex:
    return Hex.at(min(max(hex.column, 0), board.columns - 1), min(max(hex.row, 0), board.rows - 1))


class _Carrier:
    """Takes hexes from the old grid to the new, and never through a wall if it can help it."""

    def __init__(self, refit: Refit, before: Board, board: Board) -> None:
        self.refit, self.board = refit, board
        self.seats: dict[Hex, Hex] = {}
        self.covers: dict[Hex, list[Hex]] = {}
        """For an old hex, the new ones that take its ground."""
        for hex in every_hex(board):
            self.covers.setdefault(_nearest(before, refit.back(anchor(hex))), []).append(hex)
        self.board = board.__replace__(patches=self._ground(before), revealed=frozenset(self._spread(before.revealed)))

    def _spread(self, hexes: Iterable[Hex]) -> set[Hex]:
        return {new for hex in hexes for new in self.covers.get(hex, ())}

    def _lost(self, hexes: Iterable[Hex], kept: Set[Hex]) -> set[Hex]:
        """Where to put what was too small to show on a coarser grid."""
        fallen = {self._spot(hex) for hex in hexes if hex not in self.covers}
        return {hex for hex in fallen if kept.isdisjoint((hex, *hex.neighbours()))}

    def _ground(self, before: Board) -> tuple[Patch, ...]:
        spread = [self._spread(patch.hexes) for patch in before.patches]
        ground = {hex: index for index, hexes in enumerate(spread) for hex in hexes}
        for index, patch in enumerate(before.patches):
            ground |= dict.fromkeys(self._lost(patch.hexes, spread[index]), index)
        found: dict[int, list[Hex]] = {}
        for hex, index in ground.items():
            found.setdefault(index, []).append(hex)
        return tuple(Patch(before.patches[index].terrain, frozenset(found[index])) for index in sorted(found))

    def recalled(self, memory: Memory) -> Memory:
        """Old ground goes where the ground that replaced it does, even if that was too small to show."""
        ground = {
            new: patch.terrain
            for patch in memory.old_ground
            for hex in sorted(patch.hexes)
            for new in self.covers.get(hex) or (self._spot(hex),)
        }
        old_ground = tuple(
            Patch(terrain, frozenset(hex for hex in ground if ground[hex] == terrain))
            for terrain in dict.fromkeys(ground.values())
        )
        walls = self.refit.walls
        return Memory(
            frozenset(self._spread(memory.hexes)), old_ground, walls(memory.old_walls), walls(memory.new_walls)
        )

    def _spot(self, hex: Hex) -> Hex:
        return self.seats.get(hex) or _onto(self.board, _nearest(self.board, self.refit.forward(anchor(hex))))

    def seat(self, stood: Iterable[Hex]) -> None:
        """Those who shared a hex still do. The rest get one each in their own room, while it has any."""
        taken: set[Hex] = set()
        for hex in dict.fromkeys(stood):
            reached = [self._spot(hex)]
            seen = set(reached)
            for near in reached:
                if near not in taken and not self.board.terrain(near).solid:
                    break
                fresh = [step for _, step in self.board.exits(near) if step not in seen]
                seen.update(fresh)
                reached += fresh
            else:
                near = reached[0]
            self.seats[hex] = near
            taken.add(near)

    def carried(self, value: Any, field: str = "") -> Any:
        """Any part of a status or a scene, with the hexes in it moved."""
        if isinstance(value, Hex):
            return self._spot(value)
        if isinstance(value, Place):
            facings = self.board.facings
            turn = math.floor((self.refit.new.rotation - self.refit.old.rotation) / 360 * facings + 0.5)
            return Place(self._spot(value.hex), (value.facing + turn) % max(1, facings))
        if isinstance(value, Struct):
            return replace(
                value, **{name: self.carried(getattr(value, name), name) for name in value.__struct_fields__}
            )
        if type(value) is not tuple:
            return value
        if field in _AREAS and value and isinstance(value[0], Hex):
            area = self._spread(value)
            return tuple(sorted(area | self._lost(value, area)))
        return tuple(map(self.carried, value))


def _nearest(board: Board, point: Point) -> Hex:
    """The hex at a spot; or if a wall runs between the spot and its centre, the nearest on the spot's own side."""
    hex, walls = Hex.containing(point), board.all_walls
    if not walls or not walls.crosses(point, anchor(hex)):
        return hex
    around = sorted(disc(hex, _NEAR), key=lambda near: math.dist(point, near.centre))
    return next((near for near in around if not walls.crosses(point, anchor(near))), hex)
