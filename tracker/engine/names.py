"""Finding things by the names that people type."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import TypeVar

from tracker.engine.errors import BadInput

T = TypeVar("T")

QUOTES = '"“”„'
_EPITHET = re.compile(r"(,| \(| (the|of|de|da|di|du|del|van|von) ).*")
_NUMBERED = re.compile(r"(.+) (\d{1,6})")


def folded(name: str) -> str:
    """A name without the differences that nobody means: case, spacing and how accents are stored."""
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


def unquoted(text: str) -> str:
    text = text.strip()
    if len(text) < 2 or text[0] not in QUOTES or text[-1] not in QUOTES:
        return text
    inside = text[1:-1]
    return text if any(mark in inside.replace('""', "") for mark in QUOTES) else inside.replace('""', '"')


def quoted(name: str) -> str:
    """A name as a script would spell it."""
    return name if name.isalpha() else '"' + name.replace('"', '""') + '"'


def pick(text: str, named: Iterable[tuple[str, T]], what: str) -> T:
    """The thing with this name, or else the only one whose name, or a word of it, starts so."""
    typed = unquoted(text)
    wanted = folded(typed)
    candidates = [(folded(name), name, thing) for name, thing in named]
    for key, _, thing in candidates:
        if key == wanted:
            return thing
    matches = [(name, thing) for key, name, thing in candidates if key.startswith(wanted)] or [
        (name, thing) for key, name, thing in candidates if f" {wanted}" in key
    ]
    if wanted and matches:
        if all(thing == matches[0][1] for _, thing in matches):
            return matches[0][1]
        raise BadInput(f"“{typed}” could be {listing(_one_name_each(matches), 'or')}.")
    known = _one_name_each((name, thing) for _, name, thing in candidates)
    raise BadInput(f"There is no {what} “{typed}”." + (f" There is {listing(known, 'and')}." if known else ""))


def _one_name_each(named: Iterable[tuple[str, T]]) -> list[str]:
    names: dict[object, str] = {}
    for name, thing in named:
        names.setdefault(thing if isinstance(thing, str | int) else id(thing), name)
    return list(names.values())


def listing(names: Collection[str], conjunction: str = "and", most: int = 8) -> str:
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def stem(name: str) -> str:
    """ "Orc" for "Orc 2"."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def short_name(name: str) -> str:
    """One word to go by: "Henryk" for "Sir Henryk", and "Mirko" for "Mirko the Fingers"."""
    return (_EPITHET.sub("", name).split() or [name])[-1]


def next_numbered(name: str, taken: Iterable[str]) -> str:
    """The name with one more than the highest number that it has among those taken."""
    base = stem(name)
    numbers = [int(found[2]) for other in taken if (found := _NUMBERED.fullmatch(other)) and found[1] == base]
    return f"{base} {max(numbers, default=0) + 1}"
