"""Limits on the numbers in a stored fight, so that no rule is handed one that it would choke on."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from tracker.engine.dice import MAX_DICE, MAX_SIDES, Dice
from tracker.engine.encounter import AnyEncounter
from tracker.files.encoding import encode

MAX_ON_SHEET = 9_999_999
MAX_ANYWHERE = 10**15

_SHAPES = bytes.maketrans(b"123456789,[]}-", b"000000000:::::")
_EXPONENT = re.compile(rb"e\+?0+:")
_ODD_DICE = (re.compile(rb'"count":(?:-|\d{4})'), re.compile(rb'"sides":(?:-|[01]\D|\d{4})'))


def number_problems(encounter: AnyEncounter) -> Iterator[str]:
    for name in ("round", "clock"):
        if not 0 <= getattr(encounter, name) <= MAX_ANYWHERE:
            yield f"the {name} is out of range"
    board = encounter.board
    # Whether hexes lie on the map is checked elsewhere, and there may be a million of them.
    terrains = board and [patch.terrain for patch in board.patches]
    setting = {"scene": encounter.scene, "map": board and board.__replace__(patches=(), revealed=frozenset())}
    setting["memory"] = encounter.memory.__replace__(hexes=frozenset())
    if _may_be_too_large((setting, terrains)):
        yield from _walk(setting | {"terrain": terrains}, "the encounter", MAX_ANYWHERE)
    if _may_be_too_large(encounter.combatants):
        for combatant in encounter.combatants:
            yield from _walk(combatant.sheet, f"{combatant.name}: sheet", MAX_ON_SHEET)
            yield from _walk(combatant.original, f"{combatant.name}: original sheet", MAX_ON_SHEET)
            yield from _walk(combatant.status, f"{combatant.name}: status", MAX_ANYWHERE)


def sheet_problems(name: str, sheet: object) -> Iterator[str]:
    """For a sheet, or a part of one, that is stored outside a fight."""
    if _may_be_too_large(sheet):
        yield from _walk(sheet, f"{name}: sheet", MAX_ON_SHEET)


def _may_be_too_large(value: object) -> bool:
    """Searching the JSON is many times faster than walking the values, and clears nearly every file."""
    data = encode(value)
    shapes = data.translate(_SHAPES)
    return b":00000000" in shapes or bool(_EXPONENT.search(shapes)) or any(odd.search(data) for odd in _ODD_DICE)


def _walk(value: Any, place: str, limit: int) -> Iterator[str]:
    if isinstance(value, Dice) and not (0 <= value.count <= MAX_DICE and 2 <= value.sides <= MAX_SIDES):
        yield f"{place} is past the limit of {MAX_DICE} dice of 2 to {MAX_SIDES} sides"
    elif isinstance(value, int | float):
        highest = limit if isinstance(value, int) else MAX_ANYWHERE
        if not abs(value) <= highest:
            yield f"{place} is past the limit of {highest:,}"
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            yield from _walk(getattr(value, name), f"{place}.{name}", limit)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _walk(each, f"{place}.{key}", limit)
    elif isinstance(value, tuple | list | frozenset):
        for index, each in enumerate(value):
            yield from _walk(each, f"{place}[{index}]", limit)
