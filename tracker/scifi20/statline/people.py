"""A person on one line: "Dex 14; BAB 2; Armor 3; Carbine 2d8, range 30, rof 4; Feats: Precise Shot"."""

import re

from tracker.engine.calls import whole_number
from tracker.engine.dice import plain_signs
from tracker.engine.errors import BadInput
from tracker.engine.names import unquoted
from tracker.engine.parameters import split_list
from tracker.scifi20.model.person import QUALITIES, Armor, Person, Skill, Weapon, plain_name
from tracker.scifi20.model.sizes import SCALES, SIZES
from tracker.scifi20.statline.parts import (
    parts_of,
    read_dice,
    read_firing,
    read_number,
    read_tactics,
    spelled,
    with_entry,
    with_feats,
    write_firing,
    write_tactics,
)
from tracker.scifi20.statline.vocabulary import Fields, vocabulary

_PERSON_WORDS, _WEAPON_WORDS, _ARMOR_WORDS = map(vocabulary, ("person", "weapon", "armor"))
_WEAPON = re.compile(r'(?:weapon:? +)?("[^"]+"|[^"]+?)[: ]+(\d*d\d+(?: ?[+-] ?\d+)?)', re.I)
_SKILL = re.compile(r"(.+?)[: ]+([+-]?\d+)(?: ?\(rank (\d+)\))?", re.I)


def _scale_or_firing(item: str) -> Fields:
    return {"scale": item} if item in SCALES else read_firing(item)


def read_weapon(text: str) -> Weapon:
    """ "Carbine 2d8, range 30, rof 4/10, ammo 30, crit 19 x3, two-handed"."""
    head, *details = split_list(plain_signs(text)) or [""]
    found = _WEAPON.fullmatch(head)
    if not found:
        raise BadInput(f"“{head}” is not a weapon: give a name and dice, as in “Cutlass 1d8”.")
    name = unquoted(found[1])
    words = [each.lower() for each in details]
    also = "rof", "crit", *QUALITIES, *SCALES[1:]
    fields = _WEAPON_WORDS.read_all(name, (each for each in words if each not in QUALITIES), _scale_or_firing, *also)
    weapon = Weapon(name, read_dice(found[2]), qualities=tuple(each for each in QUALITIES if each in words), **fields)
    if weapon.tl and weapon.ap > weapon.tl // 2:
        raise BadInput(f"{name}: rounds made at TL {weapon.tl} have at most AP {weapon.tl // 2}.")
    if weapon.has("thrown") and not weapon.is_ranged:
        raise BadInput(f"{name} is thrown, so it needs its increment, as in “range 3”.")
    return weapon


def read_armor(text: str) -> Armor:
    """ "Mesh 3, max dex 4, check 1, speed 6, heavy, sealed"; the name is optional."""
    head, *details = split_list(plain_signs(text)) or ["0"]
    found = _ARMOR_WORDS.split(head)
    if not found:
        raise BadInput(f"Armor “{head}” needs its bonus, as in “Armor: Mesh 3”.")
    bonus = read_number("armor", found[2])
    return Armor(unquoted(found[1]), bonus, **_ARMOR_WORDS.read_all("Armor", details, lambda item: {}))


def read_skill(text: str) -> Skill:
    found = _SKILL.fullmatch(plain_signs(text).strip())
    if not found:
        raise BadInput(f"The skill “{text}” needs its total, as in “Spot 5” or “Leader 8 (rank 6)”.")
    return Skill(unquoted(found[1]), whole_number(found[2]), whole_number(found[3]) if found[3] else None)


def _without(sheet: Person, name: str) -> Person:
    wanted = plain_name(name)
    less = sheet.__replace__(
        weapons=tuple(each for each in sheet.weapons if plain_name(each.name) != wanted),
        skills=tuple(each for each in sheet.skills if plain_name(each.name) != wanted),
        feats=tuple(each for each in sheet.feats if plain_name(each) != wanted),
    )
    if less == sheet:
        raise BadInput(f"There is no weapon, skill or feat “{name}” to take away.")
    return less


def _read_part(sheet: Person, part: str) -> Person:
    word, rest = [*re.split(r"[: ]+", part, maxsplit=1), ""][:2]
    word = word.lower()
    if word in ("skill", "skills"):
        for skill in map(read_skill, split_list(rest)):
            sheet = sheet.__replace__(skills=with_entry(sheet.skills, skill))
        return sheet
    if word in ("feat", "feats"):
        return sheet.__replace__(feats=with_feats(sheet, rest))
    if _WEAPON.fullmatch((split_list(part) or [""])[0]):
        return sheet.__replace__(weapons=with_entry(sheet.weapons, read_weapon(part)))
    if word in ("armor", "armour", "ar"):
        return sheet.__replace__(armor=read_armor(rest))
    if word == "no":
        return _without(sheet, unquoted(rest))
    changes: Fields = {}
    for item in map(str.lower, split_list(part)):
        if (size := re.sub(r"^size[: ]+", "", item)) in SIZES:
            changes["size"] = size
        elif item in ("humanoid", "nonhumanoid"):
            changes["humanoid"] = item == "humanoid"
        elif figure := read_tactics(item) or _PERSON_WORDS.read(item):
            changes |= figure
        elif item != "person":
            raise BadInput(
                f"“{item}” is not a SciFi20 stat. Use {', '.join(_PERSON_WORDS.figures)}, a size, Armor, "
                "Skills, Feats, or a weapon such as “Carbine 2d8, range 30”."
            )
    return sheet.__replace__(**changes)


def read_person(text: str, base: Person | None = None) -> Person:
    sheet = base or Person()
    for part in parts_of(text):
        sheet = _read_part(sheet, part)
    return sheet


def _name(name: str) -> str:
    plain = re.fullmatch(r"[^\W\d_][^,;:#\"\d]*", name) and not re.match(r"(?i)(skills?|feats?|weapon)\b", name)
    return name if plain else '"' + name.replace('"', "'") + '"'


def write_weapon(weapon: Weapon) -> str:
    parts = [
        f"{_name(weapon.name)} {spelled(weapon.dice)}",
        *_WEAPON_WORDS.write(weapon, Weapon("", weapon.dice)),
        *write_firing(weapon.bursts, weapon.threat, weapon.multiple),
    ]
    return ", ".join([*parts, *weapon.qualities, *([weapon.scale] if weapon.scale != "person" else [])])


def write_armor(armor: Armor) -> str:
    head = f"{_name(armor.name)} {armor.bonus}" if armor.name else str(armor.bonus)
    return ", ".join([head, *_ARMOR_WORDS.write(armor, Armor())])


def write_skill(skill: Skill) -> str:
    return f"{_name(skill.name)} {skill.total}" + ("" if skill.rank is None else f" (rank {skill.rank})")


def write_person(sheet: Person) -> str:
    parts = _PERSON_WORDS.write(sheet, Person())
    parts += [sheet.size.capitalize()] * (sheet.size != "medium") + ["Nonhumanoid"] * (not sheet.humanoid)
    parts += [f"Armor: {write_armor(sheet.armor)}"] * (sheet.armor != Armor())
    parts += map(write_weapon, sheet.weapons)
    parts += [f"Skills: {', '.join(map(write_skill, sheet.skills))}"] * bool(sheet.skills)
    parts += [f"Feats: {', '.join(map(_name, sheet.feats))}"] * bool(sheet.feats)
    return "; ".join(parts + write_tactics(sheet)) or "Person"
