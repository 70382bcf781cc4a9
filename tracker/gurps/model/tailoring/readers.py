"""A reader for each trait whose brackets or notes change what it does. A row names its own with `reads`."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from tracker.gurps.model.durations import DAY, HOUR, MINUTE
from tracker.gurps.model.features import (
    IMMUNE,
    Bane,
    CatalogueRow,
    Exposure,
    Feature,
    Immunity,
    InjuryFrom,
    Keeps,
    LeftToGM,
    Locates,
    Procedure,
    Resistance,
    RollBonus,
    Switch,
)
from tracker.gurps.model.tailoring.phrases import Said, threats_named
from tracker.gurps.model.threats import ELEMENTS, Threat, threats_in

Reader = Callable[[CatalogueRow, Said], Iterator[Feature]]

_CONDITIONS: dict[Threat, tuple[str, ...]] = {"paralysis": ("paralyzed",), "sleep": ("drowsy", "asleep")}
_DEGREE = r"\b(?:totally |total )?immun\w+(?: to)?|\+ ?\d+|\bto all HT rolls\b|\bto resist\b|\bresistant(?: to)?\b"
_TIMES = r"(?:(?:wounding|damage|injury) )?(?:modifier )?(?<![a-z])[x×] ?(\d)\b"
_BANE = (
    r"(?i)^(?:.*\b(?:killed|destroyed|slain)(?: only)?(?: by)?|(?:achilles\W* heel|bane)\W*|"
    r"(?:not|except) (?:vs\.?|against|from|by)|except(?: for)?|"
    r"(?:does not|doesn't|cannot|can't) (?:heal|regenerate)) "
)
_HARM = r"(\d{1,2}d(?:[+-]\d{1,2})?) ?(?:damage|injury|HP)?"
_PER = r"(?: ?/ ?| (?:per|a|an|every|each) )(\d{1,3})? ?(s|sec|second|turn|min|minute|hr|hour|day)s?\b"
_SECONDS = {"s": 1, "t": 1, "m": MINUTE, "h": HOUR, "d": DAY}
_MEDIA: dict[str, Literal["air", "water", "ground"]] = {"air": "air", "water": "water", "ground": "ground"}
_CRAVINGS = {
    "constantly": MINUTE,
    "hourly": 10 * MINUTE,
    "daily": HOUR,
    "weekly": 6 * HOUR,
    "monthly": DAY,
    "seasonally": 3 * DAY,
    "yearly": 14 * DAY,
}
"""By how often it is needed: the seconds in which a Dependency takes 1 HP (B130)."""


def _resistance(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    """The threat and the degree are each in the brackets, or else in the notes. With no degree it is the row's."""
    blank = next(each for each in row.features if type(each) is Resistance)
    phrases = said.besides(_DEGREE) or said._replace(details=tuple(said.sentences[:1])).besides(_DEGREE)
    threats, named = threats_named(phrases)
    named += tuple(f"{each} powers" for each in threats if each in ("good", "evil"))
    threats = tuple(each for each in threats if each not in ("good", "evil"))
    if not threats and not named:
        yield LeftToGM("the sheet does not say against what", ("resistance",))
        return
    degree = said.find(r"immun|\+ ?(\d\d?)\b") if blank.bonus else None
    if blank.immune or (degree and not degree[1]):
        blank = Resistance(immune=True)
    elif blank.bonus:
        blank = Resistance(bonus=int(degree[1]) if degree else said.level if said.level > 1 else blank.bonus)
    if threats:
        yield blank.__replace__(to=threats)
    for name in named:
        bonus, more = IMMUNE if blank.immune else blank.bonus, blank.bonus_per_level
        yield RollBonus("resistance", bonus=bonus, bonus_per_level=more, situation=f"against {name}", hazard=name)
    if conditions := tuple(name for threat in threats for name in _CONDITIONS.get(threat, ()) if blank.immune):
        yield Immunity(conditions)
    elements = tuple(each for each in threats if each in ELEMENTS)
    if elements and blank.immune and not said.find("noxious|effects"):
        yield InjuryFrom(to=elements, times=0)
    if blank.immune and (kinds := tuple(each for each in named if threats_in(each) & ELEMENTS)):
        yield InjuryFrom(named=kinds, times=0)


def _vulnerability(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    phrases = said.besides(_TIMES) or said._replace(details=tuple(said.sentences[:1])).besides(_TIMES)
    threats, named = threats_named(phrases)
    times = said.find(_TIMES)
    unknown = () if threats or named else ("what it is vulnerable to",)
    yield InjuryFrom(to=threats, named=named + unknown, times=int(times[1]) if times else max(2, said.level))


def _bane(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    """Supernatural Durability always has one, so that its brackets or notes need hold nothing else."""
    for feature in row.features:
        if type(feature) is not Bane:
            yield feature
            continue
        is_sure = feature.of == "supernatural durability"
        texts = (*said.details, *said.sentences)
        stated = [re.sub(_BANE, "", each) for each in texts if re.search(_BANE, each)]
        stated = stated or (said.besides("$^") or said.sentences[:1] if is_sure else [])
        threats, named = threats_named(stated)
        if threats or named or is_sure or said.has(r"achilles|^bane$"):
            yield Bane(of=feature.of, to=threats, named=named or (() if threats else ("what can kill it",)))


def _regeneration(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    """A rate that the sheet states is taken as it is, unless the trait also has one of the book's names."""
    rate = said.find(rf"(\d{{1,4}})(?: ?HP)?{_PER}") if "(" not in row.name and not said.has("regular") else None
    for feature in _bane(row, said):
        if rate and type(feature) is Procedure:
            seconds = max(1, int(rate[2] or 1)) * _SECONDS[rate[3][0].lower()]
            yield Procedure("stated regeneration", (max(1, int(rate[1])), seconds))
        else:
            yield feature


def _switched(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    """The row has a switch if the trait usually does."""
    is_usually_on = said.has("usually on")
    has_switch = type(row.features[0]) is Switch or is_usually_on or said.has("switchable")
    if has_switch and not said.has("always on"):
        yield Switch(on=is_usually_on)
    yield from (each for each in _bane(row, said) if type(each) is not Switch)


def _sense(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    for feature in row.features:
        if type(feature) is Locates:
            yards, medium = said.find(r"(\d{1,5})[ -]?(?:yards?|yds?)\b"), said.find(r"\b(air|water|ground)\b")
            feature = feature.__replace__(yards=int(yards[1]) if yards else feature.yards)
            if feature.through and said.has("universal"):
                feature = feature.__replace__(through="")
            elif feature.through and medium:
                feature = feature.__replace__(through=_MEDIA[medium[1].lower()])
        yield feature


def _detect(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    what = [*said.besides(r"precise|lock-on|reflexive|vague|magical|analy\w+"), *said.sentences, "what it detects"][0]
    is_usual = bool(re.search(r"(?i)life|living|heat|nervous|organic|blood|minds?\b|souls?\b", what))
    is_exact = said.has("precise|lock-on") and not said.has("nontargeting")
    yield Locates(roll=True, exact=is_exact, finds=what, usually=is_usual)


def _weakness(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    """With no time stated, it harms once for each exposure."""
    harm = said.find(rf"{_HARM}(?:{_PER})?")
    what = [*said.besides(rf"{_HARM}(?:{_PER}| per \w+)?|fatigue only|variable"), *said.sentences, "its weakness"][0]
    every = MINUTE if not harm else max(1, int(harm[2] or 1)) * _SECONDS[harm[3][0].lower()] if harm[3] else 0
    yield Exposure(what, harm[1].lower() if harm else "1d", every, fatigue=said.has("fatigue only"))


def _dependency(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    often = said.find("|".join(_CRAVINGS))
    what = [*said.besides(f"frequency|aging|{'|'.join(_CRAVINGS)}"), *said.sentences, "what it needs"][0]
    yield Exposure(what, "1", _CRAVINGS[often[0].lower() if often else "constantly"], lacking=True)


def _dread(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    yards = r"(\d{1,4})[ -]?(?:yards?|yds?)\b(?: radius)?"
    stated, noted = said.find(yards), said.find(r"yards of ([^.;@]+)")
    what = [*said.besides(f"{yards}|cannot be trapped|insensitive"), noted[1] if noted else "what it dreads"][0]
    yield Keeps(what, int(stated[1]) if stated else max(1, said.level))


def _permeation(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    substances = said.besides(r"extended|magical|tunnel|meld|can carry.*") or said.sentences[:1]
    yield Switch(when=f"where the walls are {' or '.join(substances).lower() or 'of its substance'}")
    yield from row.features


def _bad_sight(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    if said.find(r"glasses|contacts?\b|mitigator"):
        yield Switch(when="without glasses")
    yield from [Procedure("farsighted")] if said.find(r"far-? ?sighted|\bfar\b") else row.features


def _armor(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    yield from row.features
    yield from (LeftToGM(each) for each in said.details if each.lower().startswith("bane"))
    words = " ".join(said.details).lower()
    if "absorption" in words:
        yield Procedure("absorption")
        yield from [] if "heal" in words else [LeftToGM("the traits that absorbed points may raise instead", ())]
    yield from [Procedure("reflection")] * ("reflection" in words)


def _temperature(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    threats = [each for each in threats_named((*said.details, *said.sentences[:1]))[0] if each in ("cold", "fire")]
    yield from [Resistance(to=tuple(threats), bonus_per_level=1)] if threats else row.features


def _spells(row: CatalogueRow, said: Said) -> Iterator[Feature]:
    """Only spells for a kind of creature are understood."""
    of_a_kind = r"zombie|undead|demon|spirit|elemental|pentagram|banish|true faith|turning|control"
    yield from row.features if said.find(of_a_kind) else [LeftToGM("what it is affected by", ("attacks against",))]


READERS: dict[str, Reader] = {
    "limits": lambda row, said: iter(row.features),
    "armor": _armor,
    "resistance": _resistance,
    "vulnerability": _vulnerability,
    "bane": _bane,
    "regeneration": _regeneration,
    "switch": _switched,
    "sense": _sense,
    "detect": _detect,
    "weakness": _weakness,
    "dependency": _dependency,
    "dread": _dread,
    "permeation": _permeation,
    "bad sight": _bad_sight,
    "temperature": _temperature,
    "spells": _spells,
}
