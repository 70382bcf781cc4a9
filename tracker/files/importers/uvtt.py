"""Universal VTT maps: a picture with its walls, doors and lights, measured in squares."""

import base64
import binascii
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from tracker.board.hexes import Point
from tracker.board.layout import Light, Wall
from tracker.board.segments import between
from tracker.engine.errors import BadInput
from tracker.engine.map_images import is_picture
from tracker.files.text import decode_text, read_limited

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
MAX_WALLS, MAX_LIGHTS = 50_000, 1000
_EDGE = 0.01
"""A wall on the very edge of the picture is kept despite rounding."""


class SquareMap(NamedTuple):
    image: bytes
    squares: Point
    """The picture's width and height."""
    walls: tuple[Wall, ...]
    """In squares from the picture's top left corner."""
    lights: tuple[Light, ...] = ()
    darkness: int = 0


class _Point(Struct):
    """A number in quotes is read too, so without the limits "NaN" would be one."""

    x: Annotated[float, Meta(ge=-1e9, le=1e9)] = 0
    y: Annotated[float, Meta(ge=-1e9, le=1e9)] = 0


class _Size(Struct):
    x: Annotated[float, Meta(gt=0, le=10_000)]
    y: Annotated[float, Meta(gt=0, le=10_000)]


class _Resolution(Struct):
    map_size: _Size
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: list[_Point] = []
    closed: bool = True


class _Light(Struct):
    position: _Point
    range: Annotated[float, Meta(ge=0, le=1e9)] = 0
    intensity: float = 1
    color: str | None = None


class _Environment(Struct):
    ambient_light: str | None = None


class _File(Struct):
    resolution: _Resolution
    image: str
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[_Light] | None = None
    environment: _Environment | None = None


def read_uvtt(path: Path) -> SquareMap:
    try:
        file = msgspec.json.decode(decode_text(read_limited(path)), type=_File, strict=False)
        image = base64.b64decode(file.image.rpartition(",")[2])
    except (msgspec.DecodeError, binascii.Error, ValueError, RecursionError) as error:
        raise BadInput(f"{path.name} is not a Universal VTT map that can be read: {error}.") from None
    if not is_picture(image):
        raise BadInput(f"{path.name} holds no PNG, JPEG or WebP picture.")
    size = file.resolution.map_size.x, file.resolution.map_size.y
    walls = tuple(clipped for wall in _walls(file) if (clipped := _clipped(wall, size)))
    if len(walls) > MAX_WALLS:
        raise BadInput(f"{path.name} has {len(walls):,} walls, and the limit is {MAX_WALLS:,}.")
    lights = tuple(_lights(file, size, path))
    if len(lights) > MAX_LIGHTS:
        raise BadInput(f"{path.name} has {len(lights):,} lights, and the limit is {MAX_LIGHTS:,}.")
    red, green, blue = _colour((file.environment or _Environment()).ambient_light, path)
    return SquareMap(image, size, walls, lights, round(10 - (0.3 * red + 0.59 * green + 0.11 * blue) / 25.5))


def _colour(text: str | None, path: Path) -> bytes:
    """Red, green and blue, from hexadecimal digits that may have an opacity before them. With none it is white."""
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", (text or "ffffff").strip(), re.IGNORECASE)
    if found is None:
        raise BadInput(f"{path.name} gives a light the colour “{str(text)[:20]}”, which is not like ffeccd8b.")
    return bytes.fromhex(found[1])


def _lights(file: _File, size: Point, path: Path) -> Iterator[Light]:
    """Those that shine on the picture."""
    origin = file.resolution.map_origin or _Point()
    for light in file.lights or ():
        at, reach = (light.position.x - origin.x, light.position.y - origin.y), light.range
        is_near = all(-reach < each < most + reach for each, most in zip(at, size, strict=True))
        if reach and light.intensity > 0 and is_near:
            yield Light(at, reach, colour=f"#{_colour(light.color, path).hex()}")


def _walls(file: _File) -> Iterator[Wall]:
    origin = file.resolution.map_origin or _Point()

    def shifted(point: _Point) -> Point:
        return point.x - origin.x, point.y - origin.y

    for line in (*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())):
        yield from (Wall(shifted(start), shifted(end)) for start, end in pairwise(line))
    for portal in file.portals or ():
        if len(portal.bounds) > 1:
            yield Wall(shifted(portal.bounds[0]), shifted(portal.bounds[-1]), "door", open=not portal.closed)


def _clipped(wall: Wall, size: Point) -> Wall | None:
    """The part of a wall that lies on the picture: a cropped export keeps the walls of the whole level."""
    first, last = 0.0, 1.0
    for start, end, most in zip(wall.start, wall.end, size, strict=True):
        if start == end:
            if not -_EDGE <= start <= most + _EDGE:
                return None
        else:
            enters, leaves = sorted(((0 - start) / (end - start), (most - start) / (end - start)))
            first, last = max(first, enters), min(last, leaves)
    if not first < last or wall.start == wall.end:
        return None
    return wall.__replace__(start=between(wall.start, wall.end, first), end=between(wall.start, wall.end, last))
