"""What a blow, a spell or a hazard is, as far as immunities, vulnerabilities and banes care (B80, B161)."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

# fmt: off
Threat = Literal[
    "poison", "disease", "metabolic hazard", "mind control", "mental", "paralysis", "sleep",
    "magic", "psionics", "good", "evil", "chaos", "law",
    "fire", "cold", "acid", "electricity", "wind", "water", "sunlight",
    "vision", "hearing", "smell", "blood agent",
    "holy", "silver", "iron", "wood",
    "cr", "cut", "imp", "pi", "burn", "cor", "tox", "fat",
]
# fmt: on
Threats = frozenset[Threat]
NO_THREATS: Threats = frozenset()
ELEMENTS: Threats = frozenset(("fire", "cold", "acid", "electricity"))
UNSEEN: Threats = frozenset(
    ("magic", "psionics", "good", "evil", "chaos", "law", "wind", "water", "sunlight", "holy", "silver", "iron", "wood")
)
"""A blow may be any of these without showing it."""

_WORDS: dict[Threat, str] = {
    "poison": r"poison\w*|venom\w*|toxins?|drugs?",
    "disease": r"diseases?|sickness|plague|infect\w+|fever|rot|rotting",
    "metabolic hazard": r"metabolic",
    "mind control": r"mind[- ]control\w*|charm\w*|hypno\w+|mesmer\w+|dominat\w+|enthrall\w*",
    "mental": r"mental|telepath\w+",
    "paralysis": r"paraly\w+",
    "sleep": r"a?sleep",
    "magic": r"magick?|magical|spells?|enchanted",
    "psionics": r"psi|psionics?|psychic|telepath\w+",
    "good": r"good|holy|angelic|divine",
    "evil": r"evil|unholy|demonic",
    "chaos": r"chaos|chaotic|anarchic",
    "law": r"law|lawful|axiomatic",
    "fire": r"fire|heat|hot|flames?|flaming|fiery|fireball|ablaze|alight",
    "cold": r"cold(?! iron)|frost\w*|ice|icy|freez\w+|chill\w*",
    "acid": r"acid|acidic",
    "electricity": r"electr\w+|lightning|shock|shocking|taser|stun gun|cattle prod",
    "wind": r"winds?|whirlwind|windstorm|air jet|vacuum|vaccum",
    "water": r"(?<!holy )water",
    "sunlight": r"sun|sunlight|sunbolt|daylight",
    "holy": r"holy|blessed",
    "silver": r"silver|silvered",
    "iron": r"iron",
    "wood": r"wood|wooden",
}
_KINDS: dict[Threat, str] = {
    "cr": r"cr|crushing|blunt|physical",
    "cut": r"cut|cutting|physical",
    "imp": r"imp|impaling|physical",
    "pi": r"pi|piercing|bullets?|physical",
    "burn": r"burn|burns|burning|energy",
    "cor": r"cor|corrosion|corrosive",
    "tox": r"tox|toxic",
    "fat": r"fatigue",
}
_FILLER = re.compile(
    r"\b(?:damage|attacks?|weapons?|blows?|based|haza+rds?|noxious|effects?|powers?|injury|wounds?|all|any|an?|the|"
    r"to|by|from|vs|against|only|objects?|items?)\b|\W",
    re.I,
)
_WITHIN: dict[Threat, Threat] = {
    "poison": "metabolic hazard",
    "disease": "metabolic hazard",
    "tox": "metabolic hazard",
    "mind control": "mental",
    "holy": "good",
}


@cache
def _pattern(threat: Threat) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{(_WORDS | _KINDS)[threat]})\b", re.I)


@lru_cache(maxsize=1024)
def threats_in(text: str) -> Threats:
    """Those that some words name: "Fiery breath" is fire."""
    return frozenset(threat for threat in _WORDS if _pattern(threat).search(text))


def essence(phrase: str) -> str:
    """The words that matter: "sword" of "Sword blows"."""
    return " ".join(_FILLER.sub(" ", phrase.lower()).split())


@lru_cache(maxsize=256)
def only_threats(phrase: str) -> Threats:
    """Those that a trait's phrase names, if it says no more: none for "Ingested Poison". "Holy" is not all good."""
    words = rest = essence(phrase).replace("cold iron", "iron")
    found = {threat for threat in (*_WORDS, *_KINDS) if _pattern(threat).search(words)}
    for threat in found:
        rest = _pattern(threat).sub("", rest)
    return NO_THREATS if rest.strip() else frozenset(found - {"good"} if "holy" in found else found)


def widened(threats: Iterable[Threat]) -> Threats:
    """With the families that they belong to: a poison is also a metabolic hazard."""
    return frozenset(each for threat in threats for each in (threat, _WITHIN.get(threat, threat)))
