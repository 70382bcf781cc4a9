"""Reads a bonus that a sheet states in its own words, such as "+2 to resist poison", as features."""

import re
from functools import cache, lru_cache

from msgspec import Struct

from tracker.engine.dice import plain_signs
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.features import Feature, RollBonus, ScoreChange
from tracker.gurps.model.ids import RollId

_BONUS = re.compile(r"([+-]\d{1,3}) +(\D.*)", re.S)
_SKILL = re.compile(r"\b[A-Z][a-z]+(?:[ -][A-Z][a-z]+){0,2}")
_LONGEST = 400


class _Known(Struct):
    words: str
    to: tuple[RollId, ...]


class _Situations(Struct):
    no_bearing: str
    filler: str
    known: list[_Known]
    could_bear_on: dict[RollId, str]


@cache
def _situations() -> _Situations:
    return table("situations", _Situations)


@lru_cache(maxsize=1024)
def bonus_features(text: str) -> tuple[Feature, ...]:
    """Applied where we know the situation, and otherwise a tick. Nothing, if no roll of a fight can use it."""
    found, situations = _BONUS.fullmatch(plain_signs(text[:_LONGEST]).strip()), _situations()
    if not found or not int(found[1]):
        return ()
    bonus, situation = int(found[1]), " ".join(found[2].split()).removesuffix(".")
    words = situation.lower()
    for known in situations.known:
        if re.fullmatch(f"{situations.filler}(?:{known.words})", words):
            return (RollBonus(known.to, bonus=bonus),)
    if re.search(situations.no_bearing, words):
        return ()
    rolls = tuple(roll for roll, pattern in situations.could_bear_on.items() if re.search(pattern, words))
    skills = [] if rolls else _SKILL.findall(re.split(r" (?:against|vs\b|when|while|if|in) ", f" {situation}")[0])
    features: list[Feature] = [RollBonus(skill=skill, bonus=bonus, situation=situation) for skill in skills]
    is_damage = bool(re.search(r"(?:to|and|on|all) damage", words))
    if rolls or not (skills or is_damage):
        features.append(RollBonus(rolls or "all", bonus=bonus, situation=situation))
    if is_damage:
        features.append(ScoreChange("damage", bonus=bonus, situation=situation))
    return tuple(features)
