"""What the stat lines of people and of vessels have in common: parts, dice, figures and lists of names."""

import re
from collections.abc import Iterator
from typing import Any

from tracker.engine.calls import whole_number
from tracker.engine.dice import Dice, plain_signs
from tracker.engine.errors import BadInput
from tracker.engine.names import folded, unquoted
from tracker.engine.parameters import decimal, split_list
from tracker.scifi20.model.person import Person
from tracker.scifi20.model.vessel import Vessel

_CRITICAL = re.compile(r"crit(?:ical)? ?(?:(\d+)(?:-20)?)?[/ ]*(?:x(\d+))?")
_LONGEST_PART = 2000
_DISTANCES = ("speed", "reach", "increment", "radius")
_SIGNED = ("bab", "fortitude", "reflex", "will", "initiative", "bonus", "crew", "wits", "skill")


def read_dice(text: str) -> Dice:
    dice = Dice.parse(text)
    if dice.multiplier != 1:
        raise BadInput(f"“{text}” has a multiplier, which SciFi20 damage does not: give dice such as 3d10+2.")
    return dice


def spelled(dice: Dice) -> str:
    """With its sides, even if they are six."""
    return f"{dice.count}d{dice.sides}" + (f"{dice.adds:+}" if dice.adds else "") if dice.count else str(dice.adds)


def parts_of(text: str) -> Iterator[str]:
    """What stands between the semicolons or lines, outside quotes."""
    for part in re.findall(r'(?:"[^"]*"|[^;\n])+', plain_signs(text)):
        if len(part) > _LONGEST_PART:
            raise BadInput(f"“{part[:30]}…” is too long: put a semicolon between stats.")
        if part.strip():
            yield " ".join(part.split())


def read_firing(detail: str) -> dict[str, Any]:
    """The fields that "crit 19 x3" or "rof 4/10" gives a weapon or a mount; none for any other detail."""
    if critical := _CRITICAL.fullmatch(detail):
        return {"threat": whole_number(critical[1] or "20"), "multiple": whole_number(critical[2] or "2")}
    if re.fullmatch(r"rof \d+(/\d+)*", detail):
        return {"bursts": tuple(sorted({whole_number(each) for each in detail[4:].split("/")} - {0, 1}))}
    return {}


def read_tactics(item: str) -> dict[str, Any]:
    """The field that "tactics cunning" gives a sheet; none for any other item. "Tactics usual" takes it off."""
    found = re.fullmatch(r"tactics[: ]+(\D*)", item)
    if found and found[1] not in ("simple", "cunning", "usual"):
        raise BadInput(f"Tactics are simple or cunning, not “{found[1]}”.")
    return {"tactics": None if found[1] == "usual" else found[1]} if found else {}


def write_tactics(sheet: Person | Vessel) -> list[str]:
    return [f"Tactics {sheet.tactics}"] if sheet.tactics else []


def write_firing(bursts: tuple[int, ...], threat: int, multiple: int) -> Iterator[str]:
    if bursts:
        yield "rof " + "/".join(map(str, bursts))
    if (threat, multiple) != (20, 2):
        yield f"crit {threat} x{multiple}"


def read_number(field: str, text: str) -> Any:
    """The value of a field of a sheet. An armor check is written with or without its minus."""
    number = decimal(text) if field in _DISTANCES else whole_number(text)
    if number < 0 and field not in (*_SIGNED, "check"):
        raise BadInput(f"{field.replace('_', ' ').capitalize()} cannot be below zero.")
    return abs(number) if field == "check" else number


def with_entry(entries: tuple[Any, ...], new: Any) -> tuple[Any, ...]:
    """In place of the entry with that name, or else last."""
    if any(folded(each.name) == folded(new.name) for each in entries):
        return tuple(new if folded(each.name) == folded(new.name) else each for each in entries)
    return (*entries, new)


def with_feats(sheet: Person | Vessel, text: str) -> tuple[str, ...]:
    return (*sheet.feats, *dict.fromkeys(feat for feat in map(unquoted, split_list(text)) if not sheet.has(feat)))
