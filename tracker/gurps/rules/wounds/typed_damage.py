"""Damage with all that may ride on it, as a GM types it: "6 imp + follow-up 1d tox", "HT-3 aff stun"."""

import re

from msgspec import Struct

from tracker.engine.dice import plain_signs
from tracker.engine.questions import Option
from tracker.gurps.model.sheet.damage import IGNORES_DR, KIND_NAMES, Damage, parse_damage
from tracker.gurps.statblock.rider_reading import with_own_riders

_RIDER = re.compile(r"\s*(?:(?:\+|plus|and|with)\s*)?\b(follow[- ]?up|linked)\b:?\s*", re.I)
_AFFLICTION = re.compile(r"(ht|will|st|dx|iq|per)([+-]\d{1,3})? ?(?:\((\d{1,4}(?:\.\d)?|∞)\))? ?aff\b ?(.*)")
_PADDING = re.compile(r"\b(?:(?:points?|pts?)(?: of)?|basic|damage|dmg)\b|\.$", re.I)
_REMARK = re.compile(
    r" (?=\(?(?:blood|contact|respiratory|vision|hearing|smell|side effect|symptoms?|cyclic|every|onset|resist\w+"
    r"|if resisted|element|cold|poison|disease|ignores|double knockback|no (?:knockback|wounding|blunt))\b)"
)


class Typed(Struct, frozen=True):
    damage: Damage
    follow_ups: tuple[Damage, ...]
    linked: tuple[Damage, ...]


def parse_spoken(text: str) -> Damage:
    """Damage alone, with the words that people put around it: "9 points of cutting damage"."""
    return parse_damage(_PADDING.sub(" ", text))


def is_bare(text: str) -> bool:
    """Whether it is a number that names no type."""
    return _PADDING.sub(" ", text).strip().isdigit()


def parse_typed(text: str) -> Typed:
    first, *rest = _RIDER.split(text)
    riders = [
        (word.lower() == "linked", with_own_riders(_one(part)))
        for word, part in zip(rest[::2], rest[1::2], strict=True)
    ]
    return Typed(
        with_own_riders(_one(first)),
        tuple(damage for is_linked, damage in riders if not is_linked),
        tuple(damage for is_linked, damage in riders if is_linked),
    )


def _one(text: str) -> Damage:
    text = " ".join(plain_signs(text).lower().split())
    if found := _AFFLICTION.fullmatch(text):
        attribute = found[1].upper() if len(found[1]) == 2 else found[1].title()
        divisor = IGNORES_DR if found[3] == "∞" else float(found[3] or 1)
        return Damage(kind="aff", divisor=divisor, resist=int(found[2] or 0), resisted_by=attribute, text=found[4])
    figures, *remark = _REMARK.split(text, maxsplit=1)
    return parse_spoken(figures).__replace__(text="".join(remark))


DICE_UNITS = tuple(
    Option(f"{{}}d{adds} {kind}", f"dice{adds and ' '}{adds}, {name}")
    for adds in ("", "+1", "+2", "+3", "-1", "-2", "-3")
    for kind, name in KIND_NAMES.items()
)
DAMAGE_UNITS = (
    *(Option(f"{{}} {kind}", name) for kind, name in KIND_NAMES.items()),
    *DICE_UNITS,
    *(
        Option(f"{{}}({divisor}) {kind}", f"{name}, armor divisor {divisor}")
        for divisor in (2, 3, 5, 10, 0.5)
        for kind, name in KIND_NAMES.items()
    ),
)
