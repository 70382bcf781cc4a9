"""Painting the ground."""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Annotated, Literal

from tracker.board.hexes import Hex
from tracker.board.layout import OPEN_GROUND, Board, Patch, Terrain
from tracker.board.rings import ring
from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.map_places import Hexes
from tracker.engine.names import folded, pick, unquoted
from tracker.engine.parameters import Count, Kind, offering, plain
from tracker.engine.placement import board_holding, has_map
from tracker.engine.questions import Option
from tracker.resources import read_toml

CUSTOM_COLOUR = "#9a6fb0"
PITCH_BLACK = 10


def _darkness(text: str) -> int:
    if not re.fullmatch(r"[0-9]|10", text):
        raise BadInput(f"Darkness runs from 0, daylight, to {PITCH_BLACK}, pitch black, not “{text[:20]}”.")
    return int(text)


def _colour(text: str) -> str:
    digits = unquoted(text).removeprefix("#").lower()
    if not re.fullmatch(r"[0-9a-f]{6}", digits):
        raise BadInput(f"“{text[:20]}” is not a colour: give six hexadecimal digits, as in ff6a00.")
    return f"#{digits}"


Darkness = Annotated[int, plain(_darkness, "0 to 10")]
_COLOURS = {
    "c0504d": "Red",
    "ff6a00": "Orange",
    "c9b458": "Yellow",
    "5b9a5b": "Green",
    "4f81bd": "Blue",
    "808080": "Grey",
}
Colour = Annotated[
    str,
    Kind(lambda text, fight, before: _colour(text), lambda fight, before: [Option(*each) for each in _COLOURS.items()]),
]
TerrainName = Annotated[
    str,
    Kind(
        lambda text, fight, before: unquoted(text),
        lambda fight, before: [
            Option(name, name.capitalize()) for name in palette(fight.encounter.board or Board(1, 1))
        ],
    ),
]


@cache
def _usual(kind: str) -> dict[str, Terrain]:
    return {each.name: each for each in read_toml(dict[str, list[Terrain]], "catalogue", "terrains")[kind]}


def props() -> dict[str, Terrain]:
    return _usual("props")


def palette(board: Board) -> dict[str, Terrain]:
    """The named terrains, and those that the GM has made up for this map."""
    known = dict(_usual("terrains"))
    for patch in board.patches:
        if patch.terrain.name != OPEN_GROUND.name:
            known.setdefault(patch.terrain.name, patch.terrain.__replace__(darkness=None, elevation=0))
    return known | {name: terrain for name, terrain in _usual("more").items() if name not in known}


def describe(terrain: Terrain, unit: str) -> str:
    """A terrain's name and figures in a few words."""
    facts = {
        f"+{terrain.cost} to enter": terrain.cost,
        "solid": terrain.solid,
        "obstacle": terrain.obstacle,
        "bad footing": terrain.bad_footing,
        f"{terrain.cover} cover": terrain.cover,
        f"darkness {terrain.darkness}": terrain.darkness is not None,
        f"elevation {terrain.elevation:g} {unit}": terrain.elevation,
    }
    return ", ".join([terrain.name, *(fact for fact, holds in facts.items() if holds)])


def set_board(fight: AnyFight, board: Board) -> None:
    if board != fight.encounter.board:
        fight.change(lambda encounter: encounter.__replace__(board=board))


def repainted(board: Board, hexes: Iterable[Hex], change: Callable[[Terrain], Terrain]) -> Board:
    """The board with the ground in these hexes changed. Patches that it does not touch are shared."""
    touched = frozenset(hexes)
    by_old: dict[Terrain, list[Hex]] = {}
    for hex in touched:
        by_old.setdefault(board.terrain(hex), []).append(hex)
    ground = {
        patch.terrain: patch.hexes - touched if patch.terrain in by_old else patch.hexes for patch in board.patches
    }
    for old in sorted(by_old, key=repr):
        new = change(old)
        ground[new] = ground.get(new, frozenset()).union(by_old[old])
    patches = (Patch(terrain, hexes) for terrain, hexes in ground.items() if hexes and terrain != OPEN_GROUND)
    return board.__replace__(patches=tuple(patches))


@command(
    "Paint terrain",
    "paint {terrain} at {hexes} [cost {cost}] [solid {solid}] [obstacle {obstacle}] [footing {footing}] "
    "[cover {cover}] [darkness {darkness}] [elevation {elevation}] [colour|color {colour}]",
    menu="Map/Ground",
    offered=has_map,
)
async def paint(
    fight: AnyFight,
    terrain: TerrainName,
    hexes: Hexes,
    cost: Count | None = None,
    solid: bool | None = None,
    obstacle: bool | None = None,
    footing: Literal["good", "bad"] | None = None,
    cover: Literal["none", "light", "half"] | None = None,
    darkness: Darkness | None = None,
    elevation: float | None = None,
    colour: Colour | None = None,
) -> None:
    """Cover hexes with a terrain, such as grass or rubble. A new name with figures of its own makes a new terrain."""
    board = board_holding(fight, *hexes)
    known = {folded(name): kind for name, kind in palette(board).items()}
    if all(figure is None for figure in (cost, solid, obstacle, footing, cover, darkness, elevation, colour)):
        base = pick(terrain, known.items(), "terrain")
    else:
        base = known.get(folded(terrain)) or Terrain(terrain, CUSTOM_COLOUR)
    kind = base.__replace__(
        colour=colour or base.colour,
        cost=base.cost if cost is None else cost,
        solid=base.solid if solid is None else solid,
        obstacle=base.obstacle if obstacle is None else obstacle,
        bad_footing=base.bad_footing if footing is None else footing == "bad",
        cover=base.cover if cover is None else "" if cover == "none" else cover,
    )

    def over(old: Terrain) -> Terrain:
        return kind.__replace__(
            darkness=old.darkness if darkness is None else darkness,
            elevation=old.elevation if elevation is None else elevation,
        )

    set_board(fight, repainted(board, hexes, over))


@command("Place a prop", "prop {prop} at {hexes}", menu="Map/Ground", offered=has_map)
async def place_prop(
    fight: AnyFight, prop: Annotated[str, offering(lambda fight, before: props())], hexes: Hexes
) -> None:
    """Put down a table, barrel, pillar, tree, truck or the like, with its cover and its cost to cross."""
    board, kind = board_holding(fight, *hexes), pick(prop, props().items(), "prop")
    set_board(fight, repainted(board, hexes, partial(_in_place_of, kind)))


@command("Remove a prop", "erase prop at {hexes}", menu="Map/Ground", offered=has_map)
async def erase_prop(fight: AnyFight, hexes: Hexes) -> None:
    """Take props away, leaving the ground that is around them."""
    board = board_holding(fight, *hexes)
    found = ground_under(board, frozenset(hex for hex in hexes if _is_prop(board.terrain(hex))))
    if not found:
        raise BadInput("There is no prop there.")
    for ground, bared in found.items():
        board = repainted(board, bared, partial(_in_place_of, ground))
    set_board(fight, board)


def _is_prop(terrain: Terrain) -> bool:
    """Painted trees and crates count too."""
    return terrain.name in props() or terrain.name.removesuffix("s") in props()


def _in_place_of(new: Terrain, old: Terrain) -> Terrain:
    return new.__replace__(darkness=old.darkness, elevation=old.elevation)


def ground_under(board: Board, hexes: frozenset[Hex]) -> dict[Terrain, list[Hex]]:
    """What props stand on: the commonest easy ground nearest to each."""
    found: dict[Terrain, list[Hex]] = {}
    for hex in sorted(hexes):
        around: list[Terrain] = []
        for distance in range(1, 5):
            near = (board.terrain(each) for each in ring(hex, distance) if board.holds(each) and each not in hexes)
            if around := [each for each in near if not (each.solid or each.obstacle or _is_prop(each))]:
                break
        found.setdefault(max(around, key=around.count, default=OPEN_GROUND), []).append(hex)
    return found


@command("Erase terrain", "erase terrain at {hexes}", menu="Map/Ground", offered=has_map)
async def erase_terrain(fight: AnyFight, hexes: Hexes) -> None:
    """Make hexes open, level ground in the map's own light."""
    set_board(fight, repainted(board_holding(fight, *hexes), hexes, lambda old: OPEN_GROUND))


@command("Elevation", "elevation {elevation} at {hexes}", menu="Map/Ground", offered=has_map)
async def set_elevation(fight: AnyFight, elevation: float, hexes: Hexes) -> None:
    """Raise or sink hexes, in the map's unit. Their terrain stays."""
    set_board(fight, repainted(board_holding(fight, *hexes), hexes, lambda old: old.__replace__(elevation=elevation)))


@command("Darkness", "darkness {darkness} [at {hexes}]", menu="Map/Ground", offered=has_map)
async def set_darkness(fight: AnyFight, darkness: Darkness, hexes: Hexes | None = None) -> None:
    """Set the light, from 0 for daylight to 10 for pitch black, in some hexes or else for the map as a whole."""
    board = board_holding(fight, *hexes or ())
    if hexes is None:
        set_board(fight, board.__replace__(darkness=darkness))
    else:
        set_board(fight, repainted(board, hexes, lambda old: old.__replace__(darkness=darkness)))
