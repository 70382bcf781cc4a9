"""Which weapons a trait's brackets name: by the weapon, by its skill or by a class such as "Swords" (B99)."""

import re
from functools import lru_cache

from tracker.gurps.model.sheet.weapons import Mode, Weapon

_FENCING = ("main-gauche", "rapier", "saber", "smallsword")
_SWORDS = ("broadsword", "rapier", "saber", "shortsword", "smallsword", "two-handed sword")
_CLASSES = {
    "fencing": _FENCING,
    "sword": _SWORDS,
    "blade": (*_SWORDS, "knife", "main-gauche"),
    "bladed": (*_SWORDS, "knife", "main-gauche"),
    "knive": ("knife", "main-gauche", "thrown weapon (knife)"),
    "knightly": ("axe/mace", "broadsword", "flail", "lance", "shield", "two-handed sword"),
    "missile": ("bow", "crossbow", "sling", "thrown weapon"),
    "thrown": ("thrown weapon",),
    "polearm": ("polearm", "spear", "staff"),
}
_FILLER = frozenset(
    {"weapon", "one", "two", "handed", "small", "medium", "large", "clas", "the", "and", "with", "skill", "of"}
)


def _words(text: str) -> set[str]:
    """In the singular, roughly."""
    return {re.sub(r"s$", "", word) for word in re.findall(r"[a-z]+", text.lower().replace("'s", ""))} - _FILLER


@lru_cache(maxsize=1024)
def names_weapon(details: tuple[str, ...], weapon: Weapon, mode: Mode) -> bool:
    text, skill = " ".join(details).lower(), mode.skill.lower()
    said, bare = _words(text), skill.partition(" (")[0]
    if "two-handed sword" in text:
        said -= {"sword"}
    by_class = any(skill in skills or bare in skills for word, skills in _CLASSES.items() if word in said)
    by_skill = bool(bare) and re.search(rf"(?<![\w-])(?<!handed ){re.escape(bare)}s?\b", text) is not None
    return by_class or by_skill or not said.isdisjoint(_words(weapon.name) - {"thrusting", "fine", "light", "heavy"})
