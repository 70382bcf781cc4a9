"""Fits a row to one sheet's trait, by reading what the trait's brackets and notes say into its features."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tracker.gurps.model.features import CatalogueRow, Feature, Immunity, LeftToGM, Resistance
from tracker.gurps.model.threats import Threat, threats_in


class Said(NamedTuple):
    """What a sheet says of a trait besides its name."""

    level: int
    details: tuple[str, ...]
    notes: str


_DEGREE = re.compile(
    r"\b(?:totally |total )?immun\w+|\+ ?\d+|\bto all HT rolls\b|\bto resist\b|\bresistant\b|\b(?:very )?common\b|"
    r"\boccasional\b|\brare\b|@[^@]*@|^\W*(?:to|vs|against)\b",
    re.I,
)
_CONDITIONS: dict[Threat, tuple[str, ...]] = {"paralysis": ("paralyzed",), "sleep": ("drowsy", "asleep")}


def _phrases(texts: tuple[str, ...], filler: re.Pattern[str]) -> list[str]:
    parts = (part for text in texts for part in re.split(r"(?i)[,;/&\n]|\b(?:and|or)\b", text))
    cleaned = (" ".join(filler.sub("", filler.sub("", part)).strip(" .:()-").split()) for part in parts)
    return list(dict.fromkeys(phrase for phrase in cleaned if re.search(r"[^\W\d]", phrase)))


def _resistance(blank: Resistance, said: Said) -> Iterator[Feature]:
    """The threat and the degree are each in the brackets, or else in the notes. With no degree it is +3."""
    phrases = _phrases(said.details, _DEGREE) or _phrases((said.notes.partition(".")[0][:100],), _DEGREE)
    degree = re.search(r"(?i)immun|\+ ?(\d\d?)\b", " ".join((*said.details, said.notes)))
    is_total = blank.immune or bool(degree and not degree[1])
    bonus = 0 if is_total else int(degree[1]) if degree else said.level if said.level > 1 else blank.bonus
    threats = tuple(sorted({threat for phrase in phrases for threat in threats_in(phrase)}))
    named = tuple(phrase for phrase in phrases if not threats_in(phrase))
    if not phrases:
        yield LeftToGM("the sheet does not say against what", ("resistance",))
        return
    yield Resistance(to=threats, named=named, bonus=bonus, immune=is_total)
    if conditions := tuple(name for threat in threats for name in _CONDITIONS.get(threat, ()) if is_total):
        yield Immunity(conditions)


_READERS: dict[type, Callable[..., Iterator[Feature]]] = {Resistance: _resistance}


@lru_cache(maxsize=2048)
def tailored(row: CatalogueRow, said: Said) -> CatalogueRow:
    """A feature that is against nothing is a blank, which the trait fills in."""
    features: list[Feature] = []
    for feature in row.features:
        reader = _READERS.get(type(feature))
        features += reader(feature, said) if reader and not getattr(feature, "to", ()) else [feature]
    return row if tuple(features) == row.features else row.__replace__(features=tuple(features))
