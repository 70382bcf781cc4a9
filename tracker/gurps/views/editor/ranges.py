"""The figures of a mode that rest on distance: its reach or its range, and more damage at speed."""

import re
from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.editing.cells import Cell, Pick, Result, Reveal, Row
from tracker.engine.editing.fields import INDENT, cell_for, field, fields, remover, value_for
from tracker.engine.editing.places import FieldSpec, Place
from tracker.engine.editing.values import Shape, parsed
from tracker.engine.errors import BadInput
from tracker.gurps.statblock.notation import read_reach
from tracker.gurps.statblock.writing import write_reach

_TIMES_ST = re.compile(r"(?:ST ?)?[x×*] ?(.+)|(.+?) ?[x×*] ?ST", re.I)
_SPEED = FieldSpec("From a Move of", "Yards a second, toward the foe", 84, least=1, most=999), Shape(int)
_DICE = FieldSpec("More damage", "Dice, such as 1d", 76), Shape(Dice)


def melee_cells(at: Place) -> list[Cell]:
    def reach(text: str) -> Result:
        return at.changed(
            **read_reach(text.upper().replace(" ", "") if len(text) < 12 and "lose" not in text else text)
        )

    def parry(text: str) -> Result:
        return at.changed(parry=None if text.lower() in ("no", "none") else value_for(at, "parry", text))

    tip = "Yards, with C for close combat: C,1 or 1-2. A star if it takes a Ready to change."
    return [
        Cell(at.key_of("reach"), "text", "Reach", write_reach(at.value), tip=tip, width=60, typed=reach),
        field(at, "parry", typed=parry, hint="no"),
        field(at, "two_handed"),
    ]


def _range_cell(ranged: Place, name: str) -> Cell:
    def typed(text: str) -> Result:
        found = _TIMES_ST.fullmatch(text)
        yards = value_for(ranged, name, found[1] or found[2]) * ranged.root.st if found else None
        return ranged.at(name).put(value_for(ranged, name, text if yards is None else f"{yards:.3f}"))

    return field(ranged, name, typed=typed)


def ranged_cells(ranged: Place) -> list[Cell]:
    ranges = (_range_cell(ranged, name) for name in ("half_damage", "maximum"))
    return [field(ranged, "accuracy"), *ranges, *fields(ranged, "rate_of_fire shots reload bulk recoil")]


def _speed_cells(listed: Place, entry: Place) -> list[Cell]:
    def retype(text: str) -> Result:
        speed, others = parsed(text, *_SPEED), dict(each for each in listed.value if each is not entry.value)
        if speed in others:
            raise BadInput(f"There is more damage from {speed} already.")
        return listed.put(tuple(sorted((others | {speed: entry.value[1]}).items())))

    speed = cell_for(entry.at(0), *_SPEED).__replace__(typed=retype)
    return [cell_for(entry.at(1), *_DICE), speed, remover(entry, "this damage")]


def speed_rows(use: Place, owner: str) -> Iterator[Row]:
    listed = use.at("at_speed")
    return (Row(_speed_cells(listed, entry), owner, indent=INDENT) for entry in listed.entries())


def speed_pick(use: Place) -> Pick:
    listed = use.at("at_speed")
    speed = max((each for each, _ in listed.value), default=0) + 5
    added = [listed.added((speed, Dice(1))), Reveal(listed.key_of(f"{len(listed.value)}.1"))]
    return Pick("More damage at speed", lambda: added, group="Damage")
