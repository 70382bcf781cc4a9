"""A field's text as a card takes it: part by part, each a plain number and a pick of what that counts."""

import re
from collections.abc import Iterable, Iterator

from tracker.engine.questions import Field, Option

NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
PART = "#"
"""In a part's key, between its field's key and its place."""
_LONGEST_TAIL = 3
"""Words."""


def units_in(field: Field) -> list[Option]:
    return [*(tail.unit for tail in field.tails), *field.units]


def read_unit(text: str, units: Iterable[Option]) -> tuple[Option | None, str]:
    """The first unit that spells a text, and its number if it takes one. Or else None and the text."""
    lower = text.lower()
    for unit in units:
        before, slot, after = unit.key.lower().partition("{}")
        if lower.startswith(before) and lower.endswith(after):
            number = lower[len(before) : len(lower) - len(after)]
            if NUMBER.fullmatch(number) if slot else not number:
                return unit, number
    return None, text


def parts_in(field: Field) -> list[Field]:
    """A field for each part of a list and for each of its tails, and a blank one for the next."""
    if not field.joiner:
        return [field]
    items = filter(None, map(str.strip, str(field.value).split(field.joiner.strip())))
    first, *more = *(each for item in items for each in _with_tails(field, item)), ""
    parts, head = [field.__replace__(value=first, tails=())], first
    for at, text in enumerate(more, 1):
        tails = tuple(tail for tail in field.tails if re.match(tail.follows, head, re.IGNORECASE))
        parts.append(field.__replace__(key=f"{field.key}{PART}{at}", label="and", value=text, usual=None, tails=tails))
        head = head if _tail_rank(field, text) else text
    return parts


def with_part(field: Field, at: int, text: str) -> str:
    """The field's text with one part changed. Tails that do not suit what they then follow are dropped."""
    parts = [str(each.value) for each in parts_in(field)]
    end = at + 1
    while not text and not _tail_rank(field, parts[at]) and end < len(parts) and _tail_rank(field, parts[end]):
        end += 1
    parts[at:end] = [text]
    items: list[list[str]] = []
    for part in filter(None, parts):
        if not (rank := _tail_rank(field, part)):
            items.append([part])
        elif items and re.match(field.tails[rank - 1].follows, items[-1][0], re.IGNORECASE):
            items[-1].append(part)
    return field.joiner.join(" ".join(sorted(item, key=lambda part: _tail_rank(field, part))) for item in items)


def _with_tails(field: Field, item: str) -> Iterator[str]:
    words = item.split(" ") if field.tails else ()
    for cut in range(max(1, len(words) - _LONGEST_TAIL), len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        if (rank := _tail_rank(field, tail)) and re.match(field.tails[rank - 1].follows, head, re.IGNORECASE):
            yield from (*_with_tails(field, head), tail)
            return
    yield item


def _tail_rank(field: Field, text: str) -> int:
    """Which of the field's tails it is, from 1. It is 0 for any other part."""
    return next((at for at, tail in enumerate(field.tails, 1) if read_unit(text, [tail.unit])[0]), 0)
