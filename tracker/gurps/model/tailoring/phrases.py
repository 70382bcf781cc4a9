"""What a sheet says of a trait, and the threats that its phrases name."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker.gurps.model.threats import Threat, essence, only_threats

BARE_BACK = re.compile(r"not (?:protect|cover)\w* (?:the |its )?(?:back|rear)\b", re.I)
"""DR that is said so holds from the front and the sides."""


class Said(NamedTuple):
    """All but the trait's name."""

    level: int
    details: tuple[str, ...]
    notes: str

    @property
    def text(self) -> str:
        return "; ".join((*self.details, self.notes))

    def find(self, pattern: str) -> re.Match[str] | None:
        """In the brackets first, and then in the notes."""
        return re.search(pattern, self.text, re.I)

    def has(self, pattern: str) -> bool:
        """In the brackets."""
        return any(re.search(pattern, each, re.I) for each in self.details)

    def besides(self, pattern: str) -> list[str]:
        """What is left in the brackets once this is taken out, and any word for how common a thing is."""
        left = (re.sub(f"{pattern}|{_RARITY}", "", each, flags=re.I).strip(" :,;.()-") for each in self.details)
        return [each for each in left if re.search(r"[^\W\d]", each)]

    @property
    def sentences(self) -> list[str]:
        """Those of the notes."""
        return [each.strip() for each in re.split(r"(?<!vs)\.(?:\s|$)|[;\n]", self.notes[:600]) if each.strip()]


_RARITY = r"\b(?:rarity|(?:very )?common|occasional|rare|illegal)\b"


def threats_named(texts: Iterable[str]) -> tuple[tuple[Threat, ...], tuple[str, ...]]:
    """For `Against`: the threats, and the phrases that are more than the name of one, such as "ingested poison"."""
    parts = (part.strip(" .:()-") for text in texts for part in re.split(r"(?i)[,;/&\n]|\b(?:and|or)\b", text))
    phrases = dict.fromkeys(" ".join(part.split()) for part in parts if essence(part))
    threats = {threat for phrase in phrases for threat in only_threats(phrase)}
    return tuple(sorted(threats)), tuple(phrase for phrase in phrases if not only_threats(phrase))
