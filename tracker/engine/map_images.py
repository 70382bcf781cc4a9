"""Backgrounds and portraits. An encounter keeps each picture once, under the hash of its bytes."""

import base64
import binascii
from typing import Annotated

from tracker.board.hexes import ROOT_3
from tracker.board.layout import Background
from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.map_places import Spot
from tracker.engine.map_terrain import set_board
from tracker.engine.names import unquoted
from tracker.engine.parameters import Many, plain
from tracker.engine.placement import board_holding

TOP_LEFT = (-1 / ROOT_3, -0.5)
"""The corner of the box around hex 0,0."""


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(unquoted(text), validate=True)
    except (binascii.Error, ValueError):
        raise BadInput("A picture is typed as Base64. In the window, drop its file on the map instead.") from None


Picture = Annotated[bytes, plain(_from_base64, "Base64")]


def is_picture(data: bytes) -> bool:
    """Whether the bytes begin as a PNG, JPEG or WebP file does."""
    return data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")) or (data[:4], data[8:12]) == (b"RIFF", b"WEBP")


def image_key(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()


def store_image(fight: AnyFight, data: bytes) -> str:
    """Keep a picture in the encounter, and return its key."""
    if not is_picture(data):
        raise BadInput("The picture is not a PNG, JPEG or WebP image.")
    key = image_key(data)
    if not fight.encounter.images.get(key):
        fight.change(lambda encounter: encounter.__replace__(images={**encounter.images, key: data}))
    return key


def drop_unused_images(fight: AnyFight) -> None:
    board = fight.encounter.board
    used = {combatant.portrait for combatant in fight.encounter.combatants}
    if board and board.background:
        used.add(board.background.image)
    if not used >= fight.encounter.images.keys():
        kept = {key: data for key, data in fight.encounter.images.items() if key in used}
        fight.change(lambda encounter: encounter.__replace__(images=kept))


def has_background(fight: AnyFight) -> bool:
    return bool(fight.encounter.board and fight.encounter.board.background)


def check_pixels_per_hex(pixels: float) -> None:
    if not 1 <= pixels <= 10_000:
        raise BadInput(f"A hex can be 1 to 10,000 pixels of the picture across, not {pixels:g}.")


@command("Background picture", "background picture {image} [pixels {pixels_per_hex}]")
async def set_background(fight: AnyFight, image: Picture, pixels_per_hex: float = 50) -> None:
    """Lay a picture under the grid."""
    check_pixels_per_hex(pixels_per_hex)
    board = board_holding(fight)
    set_board(fight, board.__replace__(background=Background(store_image(fight, image), pixels_per_hex, TOP_LEFT)))
    drop_unused_images(fight)


@command(
    "Place the background",
    "background pixels {pixels_per_hex} [at {corner}] [turned {degrees}]",
    menu="Map/Background",
    offered=has_background,
)
async def fit_background(
    fight: AnyFight, pixels_per_hex: float, corner: Spot | None = None, degrees: float | None = None
) -> None:
    """Say how many of the picture's pixels span a hex, where its top left corner lies, and how far it is turned."""
    board = board_holding(fight)
    if (old := board.background) is None:
        raise BadInput("The map has no background picture.")
    check_pixels_per_hex(pixels_per_hex)
    new = Background(old.image, pixels_per_hex, corner or old.origin, old.rotation if degrees is None else degrees)
    set_board(fight, board.__replace__(background=new))


@command("Remove the background", "background off", menu="Map/Background", offered=has_background)
async def remove_background(fight: AnyFight) -> None:
    """Take the picture from under the grid. Walls and terrain stay."""
    set_board(fight, board_holding(fight).__replace__(background=None))
    drop_unused_images(fight)


def _portray(fight: AnyFight, who: tuple[int, ...], key: str) -> None:
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(portrait=key))
    drop_unused_images(fight)


@command("Portrait", "portrait of {who}: {image}")
async def set_portrait(fight: AnyFight, who: Many, image: Picture) -> None:
    """Show a picture on tokens in place of their figures."""
    _portray(fight, who, store_image(fight, image))


@command(
    "Remove the portrait",
    "portrait of {who} off",
    menu="Combatant/Token",
    offered=lambda fight: any(combatant.portrait for combatant in fight.encounter.listed()),
)
async def remove_portrait(fight: AnyFight, who: Many) -> None:
    """Show figures on tokens again."""
    _portray(fight, who, "")
