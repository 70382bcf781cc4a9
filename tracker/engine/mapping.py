"""Commands for the map as a whole: its size, scale and fog."""

from typing import Literal

from tracker.board.layout import Board, Patch
from tracker.engine import map_images, map_terrain, map_walls
from tracker.engine.commands import command
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight
from tracker.engine.map_fitting import Metres, hexes_in, parse_metres, refitted
from tracker.engine.map_images import Picture, drop_unused_images, store_image
from tracker.engine.map_places import Hexes, every_hex
from tracker.engine.map_terrain import set_board
from tracker.engine.parameters import Count
from tracker.engine.placement import board_holding, has_map, put
from tracker.engine.questions import Choice, Option

MAX_SIDE = 1000
SQUARES = ("5 ft", "1 yd", "2 yd", "10 ft", "1 m", "1.5 m", "2 m")


def _lay(fight: AnyFight, board: Board) -> None:
    """Put a board in place, without the ground and the tokens that fall outside it."""
    if not (1 <= board.columns <= MAX_SIDE and 1 <= board.rows <= MAX_SIDE):
        raise BadInput(f"A map has 1 to {MAX_SIDE} columns and rows.")
    patches = (Patch(patch.terrain, frozenset(filter(board.holds, patch.hexes))) for patch in board.patches)
    set_board(
        fight,
        board.__replace__(
            patches=tuple(patch for patch in patches if patch.hexes),
            revealed=frozenset(filter(board.holds, board.revealed)),
        ),
    )
    for combatant in fight.encounter.combatants:
        if combatant.place and not board.holds(combatant.place.hex):
            put(fight, combatant.id, None)


@command("Map size", "map {columns} by|x {rows}", menu="Map")
async def size_map(fight: AnyFight, columns: Count, rows: Count) -> None:
    """Add a map, or change its size. Tokens that fall outside are taken off it."""
    _lay(fight, (fight.encounter.board or fight.blank_board).__replace__(columns=columns, rows=rows))


@command("Replace the map", "map: {board} [picture {image}]")
async def replace_map(fight: AnyFight, board: Board, image: Picture | None = None) -> None:
    """Put a whole new map in place, as importing one does. Tokens stay in their hexes."""
    if not board.scale > 0 or board.facings not in (0, 6, 12):
        raise BadInput("A map needs a scale above zero, and 0, 6 or 12 facings.")
    if background := board.background:
        map_images.check_pixels_per_hex(background.pixels_per_hex)
        key = store_image(fight, image) if image else background.image
        if key not in fight.encounter.images:
            raise BadInput("The map has a background, but no picture for it.")
        board = board.__replace__(background=background.__replace__(image=key))
    _lay(fight, board)
    drop_unused_images(fight)


@command("Lay a map of squares", "squares: {board} picture {image} width {width} height {height} [square {square}]")
async def lay_squares(
    fight: AnyFight, board: Board, image: Picture, width: Count, height: Count, square: Metres | None = None
) -> None:
    """Replace the map with one that was drawn on squares and is measured in them, asking how big a square is."""
    if board.background is None:
        raise BadInput("A map of squares needs a background.")
    if square is None:
        key = await fight.choose(
            lambda: Choice(
                who=None,
                purpose="square",
                title="How far is it across one square of this map?",
                notes=("The file does not say. The Picture tool can change it later.",),
                options=(*(Option(size, size) for size in SQUARES), Option("cancel", "Cancel")),
                default=SQUARES[0],
            )
        )
        if key not in SQUARES:
            raise Cancelled
        square = parse_metres(key)
    now = fight.encounter.board or fight.blank_board
    scaled = board.__replace__(scale=now.scale, unit=now.unit, facings=now.facings)
    pixels = board.background.pixels_per_hex / hexes_in(square, scaled)
    await replace_map.run(fight, refitted(scaled, (width, height), pixels, 0), image)


@command("Map scale", "scale {size} [{unit}]", menu="Map", offered=has_map)
async def scale_map(fight: AnyFight, size: float, unit: str | None = None) -> None:
    """Say how far it is across one hex."""
    board = board_holding(fight)
    if size <= 0:
        raise BadInput("A hex must be more than zero across.")
    set_board(fight, board.__replace__(scale=size, unit=unit or board.unit))


@command("Remove the map", "map off", menu="Map", offered=has_map)
async def remove_map(fight: AnyFight) -> None:
    """Play without a map."""
    for combatant in fight.encounter.combatants:
        put(fight, combatant.id, None)
    fight.change(lambda encounter: encounter.__replace__(board=None))
    drop_unused_images(fight)


@command("Fog", "fog {mode}", menu="Map/Fog", offered=has_map)
async def set_fog(fight: AnyFight, mode: Literal["off", "painted", "sight"]) -> None:
    """Show the players the whole map, only what you have cleared, or that and whatever the PCs can see."""
    set_board(fight, board_holding(fight).__replace__(fog=mode))


@command("Clear fog", "clear fog at {hexes}", menu="Map/Fog", offered=has_map)
async def clear_fog(fight: AnyFight, hexes: Hexes) -> None:
    """Let the players see these hexes. If there was no fog, the rest of the map gets it."""
    board = board_holding(fight, *hexes)
    fog = "painted" if board.fog == "off" else board.fog
    set_board(fight, board.__replace__(fog=fog, revealed=board.revealed.union(hexes)))


@command("Cover with fog", "fog at {hexes}", menu="Map/Fog", offered=has_map)
async def cover_with_fog(fight: AnyFight, hexes: Hexes) -> None:
    """Hide these hexes from the players. If there was no fog, the rest of the map stays clear."""
    board = board_holding(fight, *hexes)
    if board.fog == "off":
        board = board.__replace__(fog="painted", revealed=frozenset(every_hex(board)))
    set_board(fight, board.__replace__(revealed=board.revealed.difference(hexes)))


RULES = (
    size_map,
    replace_map,
    lay_squares,
    scale_map,
    remove_map,
    *map_terrain.RULES,
    *map_walls.RULES,
    set_fog,
    clear_fog,
    cover_with_fog,
    *map_images.RULES,
)
