"""Tidying the figures and traits that sheet programs store."""

import base64
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tracker.gurps.model.sheet.character import Sheet, Skill, Trait
from tracker.gurps.model.sheet.scores import basic_move, basic_speed, max_fp, max_hp, usual_air_move, usual_water_move
from tracker.gurps.statblock.lists import TOLERANCES

LARGEST_PORTRAIT = 8_000_000
_LOAD_LIMITS = (1, 2, 3, 6)
"""Multiples of Basic Lift (B17)."""
_LENGTHS = (2, 3, 5, 7, 10)
"""From SM +1 up, the yards that a creature of that size must exceed (B19)."""
_LYING_BODIES = ("quadruped", "hexapod", "centaur", "vermiform", "ichthyoid", "scorpion")
_LYING_TRAITS = ("horizontal", "quadruped", "vermiform", "ichthyoid")
_STACKING = re.compile(
    r"acute .*|arm (st|dx)|enhanced (block|dodge|parry)|extra attack|fearfulness|fearlessness|hard to (kill|subdue)"
    r"|easy to kill|(lifting|striking) st|magery|magic (resistance|susceptibility)|night vision|super jump"
    r"|breath-holding|damage resistance|enhanced move|extra arms"
    r"|altered time rate|slippery|energy reserve|telescopic vision|nictitating membrane",
    re.I,
)
"""Traits whose levels from a template and from the character's own points add up."""
_IMAGE_MARKS = (b"\x89PNG", b"\xff\xd8", b"RIFF", b"GIF8", b"BM")


def tidy_trait(trait: Trait) -> Trait:
    """Give each of the shapes in which Injury Tolerance is saved the one that the rules look for."""
    name = trait.name.lower()
    if name in ("injury reduction", "damage reduction"):
        return trait.__replace__(name="Injury Tolerance", details=("Damage Reduction", *trait.details))
    if not name.endswith("injury tolerance") and not name.startswith("injury tolerance"):
        return trait
    text = "; ".join((name, *trait.details)).lower()
    if text == "injury tolerance":
        text = re.sub(r"\([^()]*\)", "", trait.notes.lower())
    kinds = [kind for kind in TOLERANCES if kind.lower() in text.replace("homogeneous", "homogenous")]
    others = [detail for detail in trait.details if not any(kind.lower() in detail.lower() for kind in kinds)]
    return trait.__replace__(name="Injury Tolerance", details=(*kinds, *others))


def stacked(traits: Iterable[Trait]) -> tuple[Trait, ...]:
    """One trait for each that is listed twice with the same modifiers, at the sum of its levels."""
    kept: dict[object, Trait] = {}
    for index, trait in enumerate(traits):
        key = (trait.name.lower(), trait.details) if trait.level and _STACKING.fullmatch(trait.name) else index
        if first := kept.get(key):
            notes = "\n".join(dict.fromkeys(filter(None, (first.notes, trait.notes))))
            trait = first.__replace__(level=first.level + trait.level, notes=notes)
        kept[key] = trait
    return tuple(kept.values())


def told_apart(skills: list[Skill]) -> tuple[Skill, ...]:
    """Techniques of one name take their skills into their names."""
    counts = Counter(each.name for each in skills)
    return tuple(
        each.__replace__(name=f"{each.name} ({each.defaults_to})")
        if each.defaults_to and counts[each.name] > 1
        else each
        for each in skills
    )


def with_special_st(sheet: Sheet, lifting: int, striking: int) -> Sheet:
    """Make Lifting ST and Striking ST what the file adds to ST in all, since any trait or item may give them."""
    for name, level in (("Lifting ST", max(lifting, -sheet.st)), ("Striking ST", max(striking, -sheet.st))):
        if level and level != sheet.listed_level(name):
            others = [trait for trait in sheet.traits if trait.name.lower() != name.lower()]
            listed = next((each for each in sheet.traits if each not in others), Trait(name))
            sheet = sheet.__replace__(traits=(*others, listed.__replace__(level=level)))
    return sheet


def following_attributes(sheet: Sheet) -> Sheet:
    """Leave out each secondary figure that is just what the attributes give, so that it follows when they change."""
    plain = sheet.__replace__(will=None, per=None, hp=None, fp=None, speed=None)
    usual = {"will": sheet.iq, "per": sheet.iq, "hp": max_hp(plain), "fp": max_fp(plain)}
    given = usual | {"speed": basic_speed(plain), "move": int(basic_speed(sheet))}
    unset: dict[str, Any] = {name: None for name, value in given.items() if getattr(sheet, name) == value}
    return sheet.__replace__(**unset)


def with_movement(sheet: Sheet) -> Sheet:
    """Air and water Move where the file has none: they follow from traits (B18)."""
    flies = sheet.features.has("flight") and not sheet.air_move
    swims = sheet.features.has("swimmer") and sheet.water_move is None
    return sheet.__replace__(
        air_move=usual_air_move(sheet.features, basic_speed(sheet)) if flies else sheet.air_move,
        water_move=usual_water_move(sheet.features, basic_move(sheet)) if swims else sheet.water_move,
    )


def with_length(sheet: Sheet, warnings: list[str]) -> Sheet:
    """Neither program stores the hexes that a figure covers (B392), though its notes may."""
    if sheet.sm < 1:
        return sheet
    is_lying = any(word in sheet.body.name.lower() for word in _LYING_BODIES) or any(
        trait.name.lower().endswith(_LYING_TRAITS) for trait in sheet.traits
    )
    noted = re.search(r"\bSM:? ?\+?\d+ \(([1-9]\d?) hex", sheet.notes, re.I)
    length = int(noted[1]) if noted else _LENGTHS[min(sheet.sm, len(_LENGTHS)) - 1] if is_lying else 1
    if not noted and (is_lying or sheet.sm > 1):
        hexes = f"{length} hexes" if length > 1 else "one hex"
        warnings.append(f"At SM {sheet.sm:+} it is assumed to cover {hexes}; set Length on the sheet to change that.")
    return sheet.__replace__(length=length)


def encumbrance(carried: float, basic_lift: float) -> int:
    return sum(round(carried, 3) > round(basic_lift * limit, 3) for limit in _LOAD_LIMITS) if basic_lift else 0


def portrait(text: str, warnings: list[str]) -> bytes:
    if not text:
        return b""
    try:
        data = base64.b64decode(text)
    except ValueError:
        data = b""
    if data.startswith(_IMAGE_MARKS) and len(data) <= LARGEST_PORTRAIT:
        return data
    warnings.append("The portrait is damaged or too large, and is left out.")
    return b""


def not_a_number(owner: str, field: str, text: str, wanted: str = "a number") -> str:
    """The warning for a figure that cannot be read."""
    where = f"{owner}: its {field}" if owner else f"The {field}"
    return f"{where}, “{' '.join(text.split())[:60]}”, is not {wanted} and is left out."


def with_sense_for_sight(sheet: Sheet) -> Sheet:
    """A Detect that the sheet's notes liken to sight is as good as Precise."""
    if not re.search(r"Detect\b[^.]{0,60}\b(?:as|like|instead of|in place of|replaces) (?:sight|vision)", sheet.notes):
        return sheet
    precise = (
        replace(each, details=(*each.details, "Precise")) if each.name == "Detect" else each for each in sheet.traits
    )
    return replace(sheet, traits=tuple(precise))
