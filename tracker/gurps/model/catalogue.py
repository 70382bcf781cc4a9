"""Finds the catalogue's rows by name. They are read in play, so that a corrected row reaches old sheets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeVar

import msgspec

from tracker.gurps.model.action_limits import with_limits
from tracker.gurps.model.features import CatalogueRow, LeftToGM, Procedure
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.tailoring.fitting import is_read, tailored
from tracker.gurps.model.tailoring.phrases import Said
from tracker.resources import from_toml, resource

T = TypeVar("T")
Kind = Literal["trait", "condition", "spell", "effect", "item"]
BASED_ON = "as "
"""In the brackets of a trait with a home-made name: "Heal Self (as Healing)"."""

_PART_LEVEL = re.compile(r"(.*\S) (\d{0,2}\.\d+|(?:\d ?)?(?:1/2|½))")
_LIMITATIONS = (
    *("Accessibility", "Costs Fatigue", "Costs Hit Points", "Emergencies Only", "Limited Use", "Maximum Duration"),
    *("Nuisance Effect", "Preparation Required", "Requires", "Takes Extra Time", "Takes Recharge", "Trigger"),
    *("Temporary Disadvantage", "Unconscious Only", "Uncontrollable", "Unreliable", "Only"),
)


class Source(NamedTuple):
    """A row as one fighter has it."""

    row: CatalogueRow
    level: int = 1
    details: tuple[str, ...] = ()
    """What stands in the trait's brackets."""


def read(name: str) -> bytes:
    """The file of this name, or all those in the folder of this name."""
    folder = resource("catalogue", "gurps", name)
    files = sorted(folder.glob("*.toml")) if folder.is_dir() else [folder.with_suffix(".toml")]
    return b"\n".join(file.read_bytes() for file in files)


def table(name: str, shape: type[T]) -> T:
    """A file of the catalogue, checked against the shape that its rule expects."""
    return from_toml(shape, read(name))


@cache
def rows(kind: Kind) -> dict[str, CatalogueRow]:
    """By name in lower case. Of two rows with one name, the later wins."""
    if kind == "spell":
        return {row.name.lower(): row for row in table("spells", dict[Kind, list[SpellRow]])[kind]}
    return {row.name.lower(): row for row in table(f"{kind}s", dict[Kind, list[CatalogueRow]])[kind]}


ANY_SPELL = SpellRow("Any spell", features=(Procedure("any spell", prompted=True),))
"""For an entry such as "Dozens of spells"."""


def spell_row(name: str) -> SpellRow | None:
    """Under any of its spellings. "Animal Control (Bird)" falls back on "Animal Control".

    A summoning goes by what its brackets name: "Summon Undead (Greater Zombie)" is Summon Zombie.
    """
    spellings = _spell_spellings()
    if row := spellings.get(_letters(name)):
        return row
    base, *rest = re.split(r"[(:]", name)
    if row := spellings.get(_letters(base)):
        return row
    for word in re.findall(r"\w+", " ".join(rest)) if base.lower().startswith("summon ") else ():
        if row := spellings.get(_letters(f"summon {word}")) or spellings.get(_letters(f"summon {word} elemental")):
            return row
    if re.match(r"(?:dozens of|many|various|any|all|most|other|numerous)\b.{0,30}\bspells\b", base, re.I):
        return ANY_SPELL
    return other_spells().get(_letters(name)) or other_spells().get(_letters(base))


class _OtherSpells(msgspec.Struct, forbid_unknown_fields=True):
    none: list[str]
    manual: dict[str, list[str]]


@cache
def other_spells() -> dict[str, SpellRow]:
    """Those that are listed by name alone."""
    listed = table("other_spells", _OtherSpells)
    others = [SpellRow(name) for name in listed.none]
    others += [
        SpellRow(name, features=(LeftToGM(what, ()),)) for what, names in listed.manual.items() for name in names
    ]
    return {_letters(row.name): row for row in others}


@cache
def _spell_spellings() -> dict[str, SpellRow]:
    spells = [row for row in rows("spell").values() if isinstance(row, SpellRow)]
    return {_letters(name): row for row in spells for name in row.also} | {_letters(row.name): row for row in spells}


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    return re.sub(r"\W|/tl\d*", "", name.lower())


def condition_row(name: str) -> CatalogueRow:
    return rows("condition").get(name) or CatalogueRow(name)


def effect_sources(name: str, level: int = 1) -> tuple[Source, ...]:
    """For an effect whose features are a row of the catalogue."""
    return (Source(rows("effect")[name.lower()], level),)


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower().replace("&", " and ").replace("’", "").replace("'", "")))


@cache
def _spellings() -> dict[frozenset[str], list[tuple[frozenset[str], CatalogueRow]]]:
    """By the words before the bracket: each row, with the words that it needs within."""
    index = defaultdict(list)
    for row in rows("trait").values():
        for spelling in (each for each in (row.name, *row.also) if "*" not in each):
            head, _, qualifier = spelling.partition("(")
            index[_words(head)].append((_words(qualifier), row))
    return index


@cache
def _patterns() -> list[tuple[re.Pattern[str], str]]:
    """The spellings with a star for any words, each with its row's name."""
    spellings = ((each, row.name) for row in rows("trait").values() for each in row.also if "*" in each)
    return [(re.compile(re.escape(each).replace(r"\*", "(.+)"), re.I), name) for each, name in spellings]


def trait_sources(name: str, level: int = 0, details: tuple[str, ...] = (), notes: str = "") -> Iterator[Source]:
    """The rows that a trait on a sheet stands for: one for each kind that its brackets name, or else its own.

    Case, punctuation and the order of words do not matter. "Lame: Legless" is "Lame (Legless)", and
    "Resistant to Poison" is "Resistant (Poison)".
    """
    if fear := re.match(r"(?i)\w+phobia\b", name):
        name, details = "Phobia", (fear[0], *details)
    if part := _PART_LEVEL.fullmatch(name):
        name, details = part[1], (*details, f"level {part[2]}")
    head, *rest = [name] if _words(name) in _spellings() else re.split(r"\s*[:,(–—]\s*|\s-\s", name)
    if _words(head) not in _spellings():
        head, *threats = re.split(r"(?i)\s(?:to|against|vs\.?)\s", head, maxsplit=1)
        rest = [*threats, *rest]
    for pattern, known_as in _patterns() if _words(head) not in _spellings() else ():
        if starred := pattern.fullmatch(head):
            head, rest = known_as, [starred[1], *rest]
            break
    known, details = _spellings().get(_words(head), []), (*rest, *details)
    if not known and (base := next((each for each in details if each.startswith(BASED_ON)), "")):
        known = _spellings().get(_words(base.removeprefix(BASED_ON)), [])
    found: dict[CatalogueRow, int] = {}
    unread = []
    for detail in details:
        if fitting := [(len(needed), row) for needed, row in known if needed and needed <= _words(detail)]:
            stated = re.search(r"(?<=[a-z] )\d{1,6}$", detail)
            found[max(fitting, key=lambda pair: pair[0])[1]] = int(stated[0]) if stated else level
        else:
            unread.append(detail)
    if all(row.adds for row in found):
        found = {row: level for needed, row in known if not needed} | found
    for row, own_level in found.items():
        told = (*details, notes) if row.reads_notes and notes else details
        left = _unplayed(row, unread) if row.unplayed else []
        said = Said(own_level, tuple(each for each in details if each not in left), notes)
        fitted = with_limits(tailored(row, said) if row.reads else row, details)
        yield Source(fitted, own_level or row.usual_level, told)
        for modifier in left:
            yield Source(CatalogueRow(row.name, row.page, (LeftToGM(f"the modifier “{modifier}”"),)))


def _unplayed(row: CatalogueRow, modifiers: list[str]) -> list[str]:
    known = [_words(each) for each in (*row.unplayed, *_LIMITATIONS * ("any limitation" in row.unplayed))]
    found = (each for each in modifiers if any(words <= _words(each) for words in known))
    return [each for each in found if not (row.reads and is_read(each))]
