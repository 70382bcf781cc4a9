"""Commands for the map as a whole: its size, scale and fog."""

from typing import Annotated

from tracker.board.layout import Background, Board, Fog, Patch
from tracker.board.memory import Memory
from tracker.engine import map_images, map_lights, map_terrain, map_walls, token_figures
from tracker.engine.cards import CANCEL, gm_card
from tracker.engine.commands import command
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight
from tracker.engine.map_fitting import METRES, Metres, hexes_in, parse_metres, placed
from tracker.engine.map_images import Picture, drop_unused_images, store_image
from tracker.engine.map_places import Hexes, Spot, check_size, every_hex
from tracker.engine.map_refitting import Refit, refitted, with_drawings
from tracker.engine.map_terrain import set_board
from tracker.engine.names import listing
from tracker.engine.parameters import Count, offering
from tracker.engine.placement import board_holding, has_map, put
from tracker.engine.questions import Option
from tracker.engine.rulebook import rules_of

SQUARES = ("5 ft", "1 yd", "2 yd", "10 ft", "1 m", "1.5 m", "2 m")


def _lay(fight: AnyFight, board: Board) -> None:
    """Put a board in place, without the ground and the tokens that fall outside it."""
    check_size(board, fight.encounter.board)
    patches = (Patch(patch.terrain, frozenset(filter(board.holds, patch.hexes))) for patch in board.patches)
    set_board(
        fight,
        board.__replace__(
            patches=tuple(patch for patch in patches if patch.hexes),
            revealed=frozenset(filter(board.holds, board.revealed)),
        ),
    )
    outside = [each for each in fight.encounter.combatants if each.place and not board.holds(each.place.hex)]
    for each in outside:
        put(fight, each.id, None)
    if names := [each.name for each in outside if each.presence != "absent"]:
        fight.log_gm(f"Taken off the map, which no longer reaches them: {listing(names)}.", tone="warning")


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
    if not all(0 < light.radius <= map_lights.MAX_RADIUS for light in board.lights):
        raise BadInput(f"A light's radius is above 0 and at most {map_lights.MAX_RADIUS} hexes.")
    _lay(fight, board)
    await forget_seen.run(fight)
    drop_unused_images(fight)


@command("Lay a map of squares", "squares: {board} picture {image} width {width} height {height} [square {square}]")
async def lay_squares(
    fight: AnyFight, board: Board, image: Picture, width: Count, height: Count, square: Metres | None = None
) -> None:
    """Replace the map with one that was drawn on squares and is measured in them, asking how big a square is."""
    if board.background is None:
        raise BadInput("A map of squares needs a background.")
    if square is None:
        title = "How far is it across one square of this map?"
        notes = ["The file does not say. The Picture tool can change it later."]
        sizes = [Option(size, size) for size in SQUARES]
        key = await fight.choose(lambda: gm_card("square", title, "", (), *sizes, CANCEL, notes=notes))
        if key not in SQUARES:
            raise Cancelled
        square = parse_metres(key)
    now = fight.encounter.board or fight.blank_board
    scaled = board.__replace__(scale=now.scale, unit=now.unit, facings=now.facings)
    pixels = board.background.pixels_per_hex / hexes_in(square, scaled)
    refit = Refit(board.background, placed(board.background, (width, height), pixels, 0))
    # The players would at once see whichever rooms the party's old hexes now lie in.
    if party := [each for each in fight.encounter.present() if each.player and each.place]:
        for each in party:
            put(fight, each.id, None)
        names = listing([each.name for each in party])
        fight.log_gm(f"Off the new map until you drag them onto it: {names}.", tone="warning")
    await replace_map.run(fight, with_drawings(scaled, refit, (width, height)), image)


@command("Fit the picture", "fit picture {width} by {height} pixels {pixels_per_hex} at {corner} [turned {degrees}]")
async def fit_picture(
    fight: AnyFight, width: Count, height: Count, pixels_per_hex: float, corner: Spot, degrees: float = 0
) -> None:
    """Lay the background anew, given its size in pixels, and take along all that is on the map."""
    if (old := board_holding(fight).background) is None:
        raise BadInput("The map has no background picture.")
    map_images.check_pixels_per_hex(pixels_per_hex)
    new = Background(old.image, pixels_per_hex, corner, degrees)
    fight.change(lambda encounter: refitted(encounter, new, (width, height)))
    board = board_holding(fight)
    fight.log_gm(f"The picture is fitted, with all that is on it. The map is now {board.columns} by {board.rows}.")


@command("Map scale", "scale {size} [{unit}]", menu="Map", offered=has_map)
async def scale_map(
    fight: AnyFight, size: float, unit: Annotated[str, offering(lambda fight, before: METRES)] | None = None
) -> None:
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
    fight.change(lambda encounter: encounter.__replace__(board=None, memory=Memory()))
    drop_unused_images(fight)


@command("Fog", "fog {mode}", menu="Map/Fog", offered=has_map)
async def set_fog(fight: AnyFight, mode: Fog) -> None:
    """Show the players the whole map, what you have cleared, or that and what the PCs see. Auto: sight among walls."""
    set_board(fight, board_holding(fight).__replace__(fog=mode))


@command("Clear fog", "clear fog at {hexes}", menu="Map/Fog", offered=has_map)
async def clear_fog(fight: AnyFight, hexes: Hexes) -> None:
    """Let the players see these hexes. If there was no fog, the rest of the map gets it."""
    board = board_holding(fight, *hexes)
    fog = "painted" if board.fog_in_force == "off" else board.fog
    set_board(fight, board.__replace__(fog=fog, revealed=board.revealed.union(hexes)))


@command("Cover with fog", "fog at {hexes}", menu="Map/Fog", offered=has_map)
async def cover_with_fog(fight: AnyFight, hexes: Hexes) -> None:
    """Hide these hexes from the players. If there was no fog, the rest of the map stays clear."""
    board = board_holding(fight, *hexes)
    if board.fog_in_force == "off":
        board = board.__replace__(fog="painted", revealed=frozenset(every_hex(board)))
    set_board(fight, board.__replace__(revealed=board.revealed.difference(hexes)))
    memory = fight.encounter.memory
    if not memory.hexes.isdisjoint(hexes):
        fight.change(lambda now: now.__replace__(memory=memory.__replace__(hexes=memory.hexes.difference(hexes))))


@command("Forget what the party has seen", "forget the map", menu="Map/Fog", offered=has_map)
async def forget_seen(fight: AnyFight) -> None:
    """Put the fog back over the ground that the PCs have seen and left."""
    if fight.encounter.memory != Memory():
        fight.change(lambda encounter: encounter.__replace__(memory=Memory()))


RULES = (
    *rules_of(map_terrain),
    *rules_of(map_walls),
    *rules_of(map_images),
    *rules_of(map_lights),
    *rules_of(token_figures),
)
