"""Lights that stand on the map."""

import math
from functools import cache
from typing import Annotated

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Board, Light
from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.map_fitting import METRES, hexes_in
from tracker.engine.map_places import Spot, spot_text
from tracker.engine.map_terrain import Colour, Darkness, set_board
from tracker.engine.names import pick
from tracker.engine.parameters import offering
from tracker.engine.placement import board_holding, has_map
from tracker.resources import read_toml

MAX_RADIUS = 100
"""In hexes."""
_SAME_SPOT = 0.1


@cache
def _usual_lights() -> list[Light]:
    return read_toml(dict[str, list[Light]], "catalogue", "lights")["lights"]


def usual_lights(board: Board) -> dict[str, Light]:
    """By name, each with its reach at this map's scale."""
    yard = hexes_in(METRES["yd"], board)
    return {each.name: each.__replace__(radius=min(each.radius * yard, MAX_RADIUS)) for each in _usual_lights()}


def nearest_light(board: Board, spot: Point, within: float = 1) -> Light | None:
    light = min(board.lights, key=lambda light: math.dist(spot, light.at), default=None)
    return light if light and math.dist(spot, light.at) <= within else None


@command(
    "Place a light",
    "light {kind} at {spot} [radius {radius}] [darkness {darkness}] [colour|color {colour}]",
    menu="Map/Ground",
    offered=has_map,
)
async def place_light(
    fight: AnyFight,
    kind: Annotated[str, offering(lambda fight, before: (each.name for each in _usual_lights()))],
    spot: Spot,
    radius: float | None = None,
    darkness: Darkness | None = None,
    colour: Colour | None = None,
) -> None:
    """Put down a candle, torch, lantern, fire, lamp or glow. Its radius is in the map's unit, and walls shade it."""
    board = board_holding(fight)
    if not any(map(board.holds, (middle := Hex.containing(spot), *middle.neighbours()))):
        raise BadInput(f"{spot_text(spot)} is off the map.")
    usual = pick(kind, usual_lights(board).items(), "light")
    if radius is not None and not 0 < radius / board.scale <= MAX_RADIUS:
        raise BadInput(f"A light's radius is above 0 and at most {MAX_RADIUS * board.scale:,g} {board.unit}.")
    reach = usual.radius if radius is None else radius / board.scale
    light = Light(spot, reach, usual.darkness if darkness is None else darkness, colour or usual.colour, usual.name)
    others = (other for other in board.lights if math.dist(other.at, spot) > _SAME_SPOT)
    set_board(fight, board.__replace__(lights=(*others, light)))
    within = f"{round(reach * board.scale, 1):g} {board.unit}"
    fight.log_gm(f"A {light.name} at {spot_text(spot)}: darkness is at worst {light.darkness} within {within}.")


@command("Erase a light", "erase light at {spot}", menu="Map/Ground", offered=has_map)
async def erase_light(fight: AnyFight, spot: Spot) -> None:
    """Remove the light nearest to a spot."""
    board = board_holding(fight)
    if (light := nearest_light(board, spot)) is None:
        raise BadInput("There is no light within a hex of that spot.")
    set_board(fight, board.__replace__(lights=tuple(other for other in board.lights if other is not light)))
    fight.log_gm(f"The {light.name} at {spot_text(light.at)} goes out.")


@command("Move a light", "move light at {spot} to {goal}", offered=has_map)
async def move_light(fight: AnyFight, spot: Spot, goal: Spot) -> None:
    """Take the light nearest to a spot somewhere else."""
    board = board_holding(fight, Hex.containing(goal))
    if (light := nearest_light(board, spot)) is None:
        raise BadInput("There is no light within a hex of that spot.")
    lights = (each.__replace__(at=goal) if each is light else each for each in board.lights)
    set_board(fight, board.__replace__(lights=tuple(lights)))
