"""What a map holds: ground, walls, lights, labels, fog and a picture."""

import math
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Literal

from msgspec import Struct

from tracker.board.fields import Field, field_from, hexes_within
from tracker.board.hexes import Hex, Point
from tracker.board.segments import Segment, SegmentIndex, anchor, blocking_segments

Fog = Literal["auto", "off", "painted", "sight"]


class Terrain(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A kind of ground. Each rule system reads these figures in its own way."""

    name: str = "open"
    colour: str = ""
    cost: int = 0
    """Extra movement to enter the hex."""
    solid: bool = False
    """Stops movement and sight."""
    obstacle: bool = False
    bad_footing: bool = False
    water: Literal["", "shallow", "deep"] = ""
    cover: Literal["", "light", "half"] = ""
    darkness: int | None = None
    """From 0, daylight, to 10, pitch black; None takes the board's."""
    elevation: float = 0
    """In the board's unit."""


class Patch(Struct, frozen=True, forbid_unknown_fields=True):
    """All the hexes of one terrain. No hex is in two patches."""

    terrain: Terrain
    hexes: frozenset[Hex]


class Wall(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    start: Point
    end: Point
    kind: Literal["wall", "window", "door"] = "wall"
    open: bool = False
    conjured: bool = False
    """A rule has put it up, and takes it down."""

    @property
    def stops_movement(self) -> bool:
        return not self.open

    @property
    def stops_sight(self) -> bool:
        return self.kind != "window" and not self.open


class Label(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    at: Point
    text: str
    secret: bool = False


class Light(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One that stays where it was put."""

    at: Point
    radius: float
    """In hexes."""
    darkness: int = 3
    """The worst that it leaves where it reaches."""
    colour: str = "#ffb454"
    name: str = "light"


class Background(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    image: str
    """The hash under which the encounter keeps the picture."""
    pixels_per_hex: float
    origin: Point = (0, 0)
    """Where the picture's top left corner lies."""
    rotation: float = 0
    """Degrees clockwise about the origin."""


class Board(Struct, frozen=True, dict=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """A map. It has a `__dict__` so that indexes over it can be cached properties."""

    columns: int = 30
    rows: int = 20
    scale: float = 1
    """Units across one hex."""
    unit: str = "yd"
    facings: int = 6
    """The directions that a token can face: 0, 6 or 12."""
    darkness: int = 0
    patches: tuple[Patch, ...] = ()
    walls: tuple[Wall, ...] = ()
    labels: tuple[Label, ...] = ()
    background: Background | None = None
    fog: Fog = "auto"
    revealed: frozenset[Hex] = frozenset()
    obscured: bool = False
    """A rule has put something on it that hides, such as smoke."""
    lights: tuple[Light, ...] = ()

    def holds(self, hex: Hex) -> bool:
        return 0 <= hex.q < self.columns and 0 <= hex.r + hex.q // 2 < self.rows

    def terrain(self, hex: Hex) -> Terrain:
        return self._ground.get(hex, OPEN_GROUND)

    def darkness_at(self, hex: Hex) -> int:
        """By the map's own lights, and not those that are carried."""
        unlit = self.unlit_darkness_at(hex)
        return min(unlit, self.lit.get(hex, unlit)) if self.lights else unlit

    def unlit_darkness_at(self, hex: Hex) -> int:
        own = self.terrain(hex).darkness
        return self.darkness if own is None else own

    def exits(self, hex: Hex) -> tuple[tuple[int, Hex], ...]:
        """The neighbours that can be walked into, each after its direction. A hex lies where its centre does."""
        found = self._exits.get(hex)
        if found is None:
            found = self._exits[hex] = tuple(
                (direction, near)
                for direction, near in enumerate(hex.neighbours())
                if self.holds(near)
                and not self.terrain(near).solid
                and not self.movement_barriers.crosses(anchor(hex), anchor(near))
            )
        return found

    def can_step(self, start: Hex, end: Hex) -> bool:
        return end in map(itemgetter(1), self.exits(start))

    def walls_between(self, start: Hex, end: Hex) -> list[int]:
        """The indexes of the walls, windows and doors, open or shut, on the line between two centres."""
        return sorted(segment.wall for segment in self.all_walls.crossing(anchor(start), anchor(end)))

    def lit_by(self, light: Light) -> tuple[Hex, ...]:
        """The hexes whose centres it shines on, and the faces of solid ones."""
        return _lit_by(self.sight_barriers, light.at, light.radius, self.columns, self.rows)

    @cached_property
    def lit(self) -> dict[Hex, int]:
        """The darkness that the best of the lights leaves, in each hex that any reaches."""
        dimmest_first = sorted(self.lights, key=lambda light: -light.darkness)
        return {hex: light.darkness for light in dimmest_first for hex in self.lit_by(light)}

    @cached_property
    def fog_in_force(self) -> Fog:
        """Until the GM chooses, the players see by sight wherever walls, smoke or darkness could hide something."""
        if self.fog != "auto":
            return self.fog
        hides = self.obscured or any(
            patch.terrain.solid or (patch.terrain.darkness or 0) >= 10 for patch in self.patches
        )
        return "sight" if hides or self.darkness >= 10 or any(wall.kind != "window" for wall in self.walls) else "off"

    @cached_property
    def movement_barriers(self) -> SegmentIndex:
        return SegmentIndex(Segment(wall.start, wall.end) for wall in self.walls if wall.stops_movement)

    @cached_property
    def sight_barriers(self) -> SegmentIndex:
        return _sight_barriers(self.walls, tuple(patch.hexes for patch in self.patches if patch.terrain.solid))

    @cached_property
    def all_walls(self) -> SegmentIndex:
        return _all_walls(self.walls)

    @cached_property
    def _exits(self) -> dict[Hex, tuple[tuple[int, Hex], ...]]:
        return {}

    @cached_property
    def _ground(self) -> dict[Hex, Terrain]:
        return {hex: patch.terrain for patch in self.patches for hex in patch.hexes}


@lru_cache(maxsize=8)
def _sight_barriers(walls: tuple[Wall, ...], solid: tuple[frozenset[Hex], ...]) -> SegmentIndex:
    """Maps that differ only in other ways share one, and so all that has been traced through it."""
    segments = [Segment(wall.start, wall.end) for wall in walls if wall.stops_sight]
    return SegmentIndex([*segments, *blocking_segments(frozenset().union(*solid))])


@lru_cache(maxsize=8)
def _all_walls(walls: tuple[Wall, ...]) -> SegmentIndex:
    return SegmentIndex(Segment(wall.start, wall.end, wall=index) for index, wall in enumerate(walls))


def shine(barriers: SegmentIndex, at: Point, radius: float) -> Field:
    """Where a light's rays go, to a little beyond its radius. One in a solid hex shines out of it."""
    return field_from(barriers, (at[0] + 0.00011, at[1] + 0.00019), radius * 1.2 + 1, Hex.containing(at))


@lru_cache(maxsize=1024)
def _lit_by(barriers: SegmentIndex, at: Point, radius: float, columns: int, rows: int) -> tuple[Hex, ...]:
    outline, faces = shine(barriers, at, radius)
    reached = hexes_within(outline, columns, rows) | faces
    return tuple(sorted(hex for hex in reached if math.dist(at, hex.centre) <= radius + 1e-6))


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    hex: Hex
    facing: int = 0
    """Clockwise from north, in steps of a full turn divided by the board's facings."""


OPEN_GROUND = Terrain()
