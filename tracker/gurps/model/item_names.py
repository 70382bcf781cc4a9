"""Finds an item's row, or the spell of a scroll or wand, by the name that a sheet gives it."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from tracker.gurps.model.catalogue import Source, rows
from tracker.gurps.model.features import Action, CatalogueRow

_PACKAGING = frozenset(
    ("of", "a", "the", "vial", "flask", "bottle", "dose", "phial", "jar", "drinkable", "utility", "grenade", "magic")
)
_POTIONS = frozenset(("elixir", "draught", "philtre", "philter", "salve", "ointment", "tonic"))
_CARRIER = re.compile(r"(?:[\w'’]+ )?(scroll|wand|staff|rod|ring)s?(?: of |: ?|, | ?\()([^()]+)", re.I)
_CARRIED_FIRST = re.compile(r"([^()]+) (scroll)s?\b", re.I)


def _key(name: str) -> frozenset[str]:
    """ "Vials of Healing Elixir" and "Potion of Healing" are the same."""
    words = re.findall(r"[a-z]+", re.sub(r"['’]|\b\d+d?\b|\bx\d+", "", name.lower()))
    singular = (word if word.endswith("ss") else word.removesuffix("s") for word in words)
    return frozenset("potion" if word in _POTIONS else word for word in singular) - _PACKAGING


@cache
def _spellings() -> dict[frozenset[str], CatalogueRow]:
    return {_key(name): row for row in rows("item").values() for name in (row.name, *row.also)}


@lru_cache(maxsize=4096)
def item_row(name: str) -> CatalogueRow | None:
    """Case, plurals, the order of words and the container do not matter. Nor do brackets that say nothing known."""
    known = _spellings()
    return known.get(_key(name)) or known.get(_key(name.partition("(")[0]))


class Inscribed(NamedTuple):
    """The spell that a scroll, wand, staff or ring casts."""

    spell: str
    is_scroll: bool


@lru_cache(maxsize=4096)
def inscribed(name: str) -> Inscribed | None:
    if found := _CARRIER.match(name):
        return Inscribed(found[2].strip(), found[1].lower() == "scroll")
    found = _CARRIED_FIRST.match(name)
    return Inscribed(found[1].strip(), True) if found else None


def worn_sources(row: CatalogueRow | None) -> tuple[Source, ...]:
    """An item with nothing to use works for as long as it is carried."""
    return (Source(row),) if row and not any(type(each) is Action for each in row.features) else ()
