"""The words that the reader knows. resources/statblock/vocabulary.toml says what each table is for."""

from functools import cache
from typing import Literal

from msgspec import Struct

from tracker.gurps.statblock.notation import Fields
from tracker.resources import read_toml

Limb = Literal["", "hand", "foot", "mouth", "body"]


class Vocabulary(Struct, frozen=True, forbid_unknown_fields=True):
    weapon_tags: frozenset[str]
    armor_tags: frozenset[str]
    no_parry: frozenset[str]
    heavy_clubs: frozenset[str]
    weapon_words: dict[str, Fields]
    mode_words: dict[str, Fields]
    armor_words: dict[str, Fields]
    place_groups: dict[str, tuple[str, ...]]
    armor_places: dict[str, tuple[str, ...]]
    limb_names: dict[Limb, frozenset[str]]
    skill_names: dict[str, frozenset[str]]
    tag_names: dict[str, frozenset[str]]
    damage_types: dict[str, tuple[str, ...]]
    ranges: dict[str, str]
    shield_db: dict[str, int]
    spell_kinds: dict[str, frozenset[str]]


@cache
def vocabulary() -> Vocabulary:
    known = read_toml(Vocabulary, "statblock", "vocabulary")
    known.mode_words.update({words: {"parry": None} for words in known.no_parry})  # TOML cannot say None.
    return known
