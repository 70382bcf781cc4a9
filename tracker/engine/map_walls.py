"""Walls, windows, doors, labels and the ruler."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Board, Label, Wall
from tracker.board.segments import along, between, distance_to
from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.map_places import Spot, Spots, spot_text
from tracker.engine.map_terrain import set_board
from tracker.engine.placement import board_holding, has_map

WallKind = Literal["wall", "window", "door"]

_NEAR = 1.0
"""How far from a wall, door or label a spot may be and still name it, in hexes."""
_IN_LINE = 0.08


def nearest_wall(walls: Iterable[Wall], spot: Point, within: float = _NEAR) -> Wall | None:
    wall = min(walls, key=lambda wall: distance_to(spot, wall.start, wall.end), default=None)
    return wall if wall and distance_to(spot, wall.start, wall.end) <= within else None


def nearest_label(board: Board, spot: Point, within: float = _NEAR) -> Label | None:
    label = min(board.labels, key=lambda label: math.dist(spot, label.at), default=None)
    return label if label and math.dist(spot, label.at) <= within else None


def _left_of(old: Wall, new: Wall) -> Iterator[Wall]:
    """What remains of a wall once another is drawn along it, so that a door in a wall makes its own gap."""
    first, last = sorted(along(point, old.start, old.end) for point in (new.start, new.end))
    cut = between(old.start, old.end, first), between(old.start, old.end, last)
    if math.dist(*cut) <= 2 * _IN_LINE or any(distance_to(end, new.start, new.end) > _IN_LINE for end in cut):
        yield old
        return
    near, far = (min((new.start, new.end), key=lambda tip: math.dist(tip, end)) for end in cut)
    if math.dist(old.start, cut[0]) > 1e-6:
        yield old.__replace__(end=near)
    if math.dist(cut[1], old.end) > 1e-6:
        yield old.__replace__(start=far)


def _draw(fight: AnyFight, kind: WallKind, points: tuple[Point, ...]) -> None:
    board = board_holding(fight)
    drawn = [Wall(start, end, kind) for start, end in pairwise(points) if start != end]
    if not drawn:
        raise BadInput(f"A {kind} needs two different ends, as in “{kind} from 4.5,2 to 4.5,3”.")
    walls = board.walls
    for new in drawn:
        walls = (*(part for old in walls for part in _left_of(old, new)), new)
    set_board(fight, board.__replace__(walls=walls))


@command("Wall", "wall from {points}", menu="Map/Walls and labels", offered=has_map)
async def draw_wall(fight: AnyFight, points: Spots) -> None:
    """Draw a wall through two or more spots. It stops movement and sight."""
    _draw(fight, "wall", points)


@command("Window", "window from {points}", menu="Map/Walls and labels", offered=has_map)
async def draw_window(fight: AnyFight, points: Spots) -> None:
    """Draw a window, which stops movement but not sight. It replaces any wall that it lies along."""
    _draw(fight, "window", points)


@command("Door", "door from {points}", menu="Map/Walls and labels", offered=has_map)
async def draw_door(fight: AnyFight, points: Spots) -> None:
    """Draw a closed door. It replaces any wall that it lies along."""
    _draw(fight, "door", points)


@command("Erase a wall", "erase wall|window|door at {spot}", menu="Map/Walls and labels", offered=has_map)
async def erase_wall(fight: AnyFight, spot: Spot) -> None:
    """Remove the wall, window or door nearest to a spot."""
    board = board_holding(fight)
    if (wall := nearest_wall(board.walls, spot)) is None:
        raise BadInput("There is no wall within a hex of that spot.")
    set_board(fight, board.__replace__(walls=tuple(other for other in board.walls if other is not wall)))


def _swing(fight: AnyFight, spot: Point, open: bool) -> None:
    board = board_holding(fight)
    if (door := nearest_wall((wall for wall in board.walls if wall.kind == "door"), spot)) is None:
        raise BadInput("There is no door within a hex of that spot.")
    if door.open != open:
        walls = tuple(wall.__replace__(open=open) if wall is door else wall for wall in board.walls)
        set_board(fight, board.__replace__(walls=walls))
        fight.log_gm(f"The door at {spot_text(between(door.start, door.end, 0.5))} {'opens' if open else 'closes'}.")


@command("Open a door", "open door at {spot}", menu="Map/Walls and labels", offered=has_map)
async def open_door(fight: AnyFight, spot: Spot) -> None:
    """Open the door nearest to a spot. It takes nobody's turn."""
    _swing(fight, spot, True)


@command("Close a door", "close door at {spot}", menu="Map/Walls and labels", offered=has_map)
async def close_door(fight: AnyFight, spot: Spot) -> None:
    """Close the door nearest to a spot. It takes nobody's turn."""
    _swing(fight, spot, False)


def _write(fight: AnyFight, label: Label) -> None:
    board = board_holding(fight)
    if not label.text.strip():
        raise BadInput("A label needs some text.")
    others = (other for other in board.labels if math.dist(other.at, label.at) > _IN_LINE)
    set_board(fight, board.__replace__(labels=(*others, label)))


@command("Label", "label {text} at {spot}", menu="Map/Walls and labels", offered=has_map)
async def add_label(fight: AnyFight, text: str, spot: Spot) -> None:
    """Write on the map, for everyone to see."""
    _write(fight, Label(spot, text))


@command("Secret label", "secret label {text} at {spot}", menu="Map/Walls and labels", offered=has_map)
async def add_secret_label(fight: AnyFight, text: str, spot: Spot) -> None:
    """Write on the map, for the GM alone."""
    _write(fight, Label(spot, text, secret=True))


@command("Erase a label", "erase label at {spot}", menu="Map/Walls and labels", offered=has_map)
async def erase_label(fight: AnyFight, spot: Spot) -> None:
    """Remove the label nearest to a spot."""
    board = board_holding(fight)
    if (label := nearest_label(board, spot)) is None:
        raise BadInput("There is no label within a hex of that spot.")
    set_board(fight, board.__replace__(labels=tuple(other for other in board.labels if other is not label)))


def measurement(board: Board, start: Hex, end: Hex) -> str:
    steps, rise = start.distance(end), board.terrain(end).elevation - board.terrain(start).elevation
    text = f"{steps * board.scale:,g} {board.unit}"
    if board.scale != 1:
        text += f" ({steps} {'hex' if steps == 1 else 'hexes'})"
    return text + (f", {abs(rise):g} {board.unit} {'up' if rise > 0 else 'down'}" if rise else "")


@command("Measure", "measure from {start} to {end}", menu="Map", offered=has_map)
async def measure(fight: AnyFight, start: Hex, end: Hex) -> None:
    """Log the distance between two hexes."""
    fight.log_gm(f"From {start} to {end}: {measurement(board_holding(fight, start, end), start, end)}.")
