"""Merging a newer sheet with the GM's edits, part by part, given the original that both grew from."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from tracker.engine.names import folded

_ABSENT: Any = object()
_ABBREVIATIONS = {"st", "dx", "iq", "ht", "hp", "fp", "sm", "tl", "dr", "db", "si", "ar", "ap", "bab", "usp"}
_LONGEST_SHOWN = 60


class Difference(NamedTuple):
    kind: Literal["changed", "kept", "clash"]
    """The newer sheet changed it; the GM did; or both did, and the GM's stands."""
    part: str
    """Such as "DX" or "Skills: Stealth, level". No two parts of a sheet have the same."""
    mine: str
    newer: str

    def __str__(self) -> str:
        if self.kind == "changed":
            return f"{self.part}: {self.mine} → {self.newer}"
        return f"{self.part}: yours is {self.mine}, the file’s is {self.newer}"


class Merged(NamedTuple):
    sheet: Any
    differences: tuple[Difference, ...]

    def of_kind(self, kind: str) -> list[Difference]:
        return [each for each in self.differences if each.kind == kind]


def merge(
    original: Any, mine: Any, newer: Any, sure: bool = True, dropping: str = "", unlisted: Collection[str] = ()
) -> Merged:
    """Unless `sure`, the original may hold edits itself, so nothing that the newer sheet lacks is taken away.

    The GM's edit to the part `dropping` is given up. Fields named in `unlisted` are merged without a word.
    """
    merger = _Merger(sure, dropping, unlisted)
    return Merged(merger.value("", original, mine, newer), tuple(merger.differences))


class _Merger:
    def __init__(self, sure: bool, dropping: str, unlisted: Collection[str]) -> None:
        self.sure, self.dropping, self.unlisted = sure, dropping, unlisted
        self.differences: list[Difference] = []

    def value(self, part: str, original: Any, mine: Any, newer: Any, depth: int = 0) -> Any:
        if mine == newer:
            return mine
        if _has_parts(mine) and type(mine) is type(newer) and (not depth or _name(mine) == _name(newer)):
            return self._fields(part, original, mine, newer, depth)
        if isinstance(mine, dict) and isinstance(newer, dict):
            return self._entries(part, original if isinstance(original, dict) else {}, mine, newer, depth)
        if isinstance(mine, tuple) and isinstance(newer, tuple) and (depth == 1 or _has_parts((*mine, *newer)[0])):
            first = _labelled(original if isinstance(original, tuple) else (), {})
            return tuple(self._entries(part, first, _labelled(mine, first), _labelled(newer, first), depth).values())
        if part == self.dropping:
            return newer
        is_unedited = mine == original and (self.sure or newer is not _ABSENT)
        kind: Literal["changed", "kept", "clash"] = (
            "changed" if is_unedited else "kept" if newer == original else "clash"
        )
        self.differences.append(Difference(kind, part, *_shown_apart(mine, newer)))
        return newer if is_unedited else mine

    def _fields(self, part: str, original: Any, mine: Any, newer: Any, depth: int) -> Any:
        fields = {}
        for field in mine.__struct_fields__:
            was, ours, theirs = getattr(original, field, _ABSENT), getattr(mine, field), getattr(newer, field)
            words = " ".join(word.upper() if word in _ABBREVIATIONS else word for word in field.split("_"))
            label = f"{part}, {words}" if part else words[0].upper() + words[1:]
            if field in self.unlisted:
                fields[field] = theirs if ours == was else ours
            else:
                fields[field] = self.value(label, was, ours, theirs, depth + 1)
        return type(mine)(**fields)

    def _entries(
        self, part: str, original: dict[str, Any], mine: dict[str, Any], newer: dict[str, Any], depth: int
    ) -> dict[str, Any]:
        """In the newer sheet's order, with each of the GM's own after the entry that it followed."""
        following: dict[str | None, list[str]] = {}
        last = None
        for key in mine:
            if key in newer:
                last = key
            else:
                following.setdefault(last, []).append(key)
        merged = {}
        after_newer = [each for leader in newer for each in (leader, *following.get(leader, ()))]
        for key in (*following.get(None, ()), *after_newer):
            was, ours, theirs = (each.get(key, _ABSENT) for each in (original, mine, newer))
            if (value := self.value(f"{part}: {key}" if key else part, was, ours, theirs, depth + 1)) is not _ABSENT:
                merged[key] = value
        return merged


def _has_parts(value: object) -> bool:
    """Dice and damage, which are written as one word, change as one."""
    return isinstance(value, Struct) and type(value).__str__ is object.__str__


def _name(entry: Any) -> str:
    return str(getattr(entry, "name", getattr(entry, "usage", ""))) if _has_parts(entry) else str(entry)


def _labelled(entries: Sequence[Any], original: dict[str, Any]) -> dict[str, Any]:
    """Entries by name. Namesakes are numbered, and one that is just as in the original has the number it had there."""
    namesakes: dict[str, list[str]] = {}
    for label, entry in original.items():
        namesakes.setdefault(folded(_name(entry)), []).append(label)
    counts = Counter({name: len(labels) for name, labels in namesakes.items()})
    labels: dict[int, str] = {}
    for must_be_equal in (True, False):
        for at, entry in enumerate(entries):
            free = [] if at in labels else namesakes.get(folded(_name(entry)), [])
            if (
                found := next((each for each in free if not must_be_equal or original[each] == entry), None)
            ) is not None:
                labels[at] = found
                free.remove(found)
    for at, entry in enumerate(entries):
        if at not in labels:
            counts[name := folded(_name(entry))] += 1
            labels[at] = _name(entry) if counts[name] == 1 else f"{_name(entry)} #{counts[name]}".strip()
    return {labels[at]: entry for at, entry in enumerate(entries)}


def _shown_apart(mine: Any, newer: Any) -> tuple[str, str]:
    """Where the two are written alike, as two damages with other riders are, the first part in which they differ."""
    if _shown(mine) == _shown(newer) and type(mine) is type(newer):
        for name in mine.__struct_fields__ if isinstance(mine, Struct) else ():
            if (ours := getattr(mine, name)) != (theirs := getattr(newer, name)):
                was, now = _shown_apart(ours, theirs)
                label = f"{name.replace('_', ' ')} " * (_shown(ours) != _shown(theirs))
                return label + was, now
        if isinstance(mine, tuple) and (
            pairs := [pair for pair in zip(mine, newer, strict=False) if pair[0] != pair[1]]
        ):
            return _shown_apart(*pairs[0])
    return _shown(mine), _shown(newer)


def _shown(value: Any) -> str:
    if value is _ABSENT or value in ("", ()):
        return "none"
    if value is None:
        return "not stated"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if _has_parts(value):
        figure = next(filter(None, (getattr(value, field, 0) for field in ("level", "total", "dr", "bonus"))), "")
        return f"{_name(value)} {figure}".strip() or "present"
    text = ", ".join(map(_shown, value)) if isinstance(value, tuple) else " ".join(str(value).split())
    text = text.removesuffix(".0") if isinstance(value, float) else text
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
