"""What a blow, a spell or a hazard is, as far as immunities, vulnerabilities and banes care (B80, B161)."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal

# fmt: off
Threat = Literal[
    "poison", "disease", "metabolic hazard", "mind control", "mental", "paralysis", "sleep",
    "magic", "psionics", "good", "evil",
    "fire", "cold", "acid", "electricity", "wind", "water", "sunlight",
    "vision", "hearing", "smell",
    "holy", "silver", "iron", "wood",
    "cr", "cut", "imp", "pi", "burn", "cor", "tox", "fat",
]
# fmt: on
Threats = frozenset[Threat]
NO_THREATS: Threats = frozenset()

_WORDS: dict[Threat, str] = {
    "poison": r"poison\w*|venom\w*|toxins?|drugs?",
    "disease": r"diseases?|sickness|plague|infect\w+|fever|rot|rotting",
    "metabolic hazard": r"metabolic",
    "mind control": r"mind[- ]control\w*|charm\w*|hypno\w+|mesmer\w+|dominat\w+|enthrall\w*",
    "mental": r"mental|telepath\w+",
    "paralysis": r"paraly\w+",
    "sleep": r"a?sleep",
    "magic": r"magic|magical|spells?|enchanted",
    "psionics": r"psi|psionics?|psychic|telepath\w+",
    "good": r"good|holy|angelic|divine",
    "evil": r"evil|unholy|demonic",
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
_WITHIN: dict[Threat, Threat] = {
    "poison": "metabolic hazard",
    "disease": "metabolic hazard",
    "tox": "metabolic hazard",
    "mind control": "mental",
    "holy": "good",
}


@cache
def _pattern(threat: Threat) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{_WORDS[threat]})\b", re.I)


@lru_cache(maxsize=1024)
def threats_in(text: str) -> Threats:
    """Those that some words name: "Fiery breath" is fire."""
    return frozenset(threat for threat in _WORDS if _pattern(threat).search(text))


def widened(threats: Iterable[Threat]) -> Threats:
    """With the families that they belong to: a poison is also a metabolic hazard."""
    return frozenset(each for threat in threats for each in (threat, _WITHIN.get(threat, threat)))
