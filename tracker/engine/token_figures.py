"""The figure on a combatant's token. It goes by what anyone could see, so it tells the players nothing secret."""

import re
from functools import cache, lru_cache
from typing import Annotated, NamedTuple

from msgspec import Struct

from tracker.engine.commands import command
from tracker.engine.fight import AnyFight
from tracker.engine.parameters import Many, one_of
from tracker.engine.questions import Option
from tracker.resources import read_toml

AUTOMATIC = "automatic"


class Appearance(NamedTuple):
    """What a rule system says of a sheet."""

    kind: str = "person"
    """Or "vehicle", "ship" or "object"."""
    body: tuple[str, ...] = ("humanoid",)
    """The most telling word first. The last one must have a figure."""
    weapons: tuple[str, ...] = ()
    """The one in hand first."""
    casts: bool = False


class TokenFigure(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    glyph: str
    suits: tuple[str, ...] = ("person",)
    called: tuple[str, ...] = ()
    tagged: tuple[str, ...] = ()
    body: tuple[str, ...] = ()
    wields: tuple[str, ...] = ()


@cache
def figures() -> dict[str, TokenFigure]:
    return {row.name: row for row in read_toml(dict[str, list[TokenFigure]], "window", "figures")["figures"]}


@cache
def _by_clue() -> dict[tuple[str, str, str], TokenFigure]:
    return {
        (kind, part, word): row
        for row in figures().values()
        for kind in row.suits
        for part in ("called", "tagged", "body", "wields")
        for word in getattr(row, part)
    }


def _words(text: str) -> list[str]:
    """From the last, which most often says what a thing is, each also without a plural's s."""
    return [form for word in re.findall(r"[^\W\d]+", text.casefold())[::-1] for form in (word, word.removesuffix("s"))]


@lru_cache(maxsize=1024)
def weapon_glyph(name: str, otherwise: str) -> str:
    rows = (_by_clue().get(("person", "wields", word)) for word in _words(name))
    return next((row.glyph for row in rows if row), otherwise)


@lru_cache(maxsize=4096)
def suggested_figure(
    name: str, appearance: Appearance, player: bool = False, tags: tuple[str, ...] = ()
) -> TokenFigure:
    """By the name, an unusual body, the tags, a PC's magic and then the weapons. A PC called Raven is still no bird."""
    *unusual, usual = appearance.body
    called = [("called", word) for word in _words(name)]
    is_name_a_clue = not player or unusual or usual != "humanoid"
    clues = (
        *(called if is_name_a_clue else ()),
        *(("body", word) for word in unusual),
        *(("tagged", word) for tag in tags for word in _words(tag)),
        *([("body", "caster")] if player and appearance.casts else ()),
        *(("wields", word) for weapon in appearance.weapons for word in _words(weapon)),
        ("body", usual),
    )
    return next(row for part, word in clues if (row := _by_clue().get((appearance.kind, part, word))))


def _choices(fight: AnyFight, before: object) -> list[Option]:
    return [Option(name, name.capitalize()) for name in (AUTOMATIC, *figures())]


@command("Figure", "figure of {who} {figure}", menu="Combatant/Token")
async def set_figure(fight: AnyFight, who: Many, figure: Annotated[str, one_of(_choices)]) -> None:
    """Choose the figure on tokens, or have it follow the sheet."""
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(figure="" if figure == AUTOMATIC else figure))
