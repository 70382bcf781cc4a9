"""Turning the weapon tables of GCS and GCA into weapons, with nothing counted twice."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from tracker.engine.errors import BadInput
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.sheet.damage import Damage
from tracker.gurps.sheet.scores import handicap
from tracker.gurps.sheet.weapons import CLOSE, Mode, Ranged, Weapon
from tracker.gurps.statblock import guesses
from tracker.gurps.statblock.assembly import scoring
from tracker.gurps.statblock.notation import STARTS_DAMAGE, Fields, read_attack, read_column, read_damage

_RANGED = frozenset(Ranged.__struct_fields__)
_LABELS = {"rof": "RoF", "st": "ST"}
_SHIELD_SIZES = {"large": 3, "force": 3, "medium": 2, "heavy cloak": 2}
_FOLLOW_UP = re.compile(r"follow[- ]?up:? *([^.;\n]*)", re.I)


class Entry(NamedTuple):
    """One line of a weapon table, as the file spells it."""

    usage: str
    damage: str
    is_ranged: bool
    columns: dict[str, str]
    """As `read_column` names them. Parry is the weapon's modifier."""
    level: int | None = None
    skill: str = ""
    strength: Literal["", "thr", "sw"] = ""
    parry: int | None = None
    """The final score without DB, if the file has one."""
    block: int | None = None
    block_modifier: int | None = None
    notes: str = ""


def build_weapons(shell: Weapon, entries: list[Entry], sheet: Sheet, warnings: list[str]) -> list[Weapon]:
    """Fill a weapon with its modes. A natural one is divided by limb, since "Natural Attacks" bites and kicks."""
    parts: dict[guesses.Limb, list[Entry]] = {}
    for entry in entries:
        is_own = shell.limb and "spell" not in shell.tags
        limb = is_own and (guesses.guess_limb(entry.usage) or guesses.guess_limb(shell.name))
        parts.setdefault(limb or shell.limb, []).append(entry)
    weapons = []
    for limb, part in parts.items():
        weapon = shell.__replace__(limb=limb, tags=(*shell.tags, *(() if limb else guesses.guess_tags(shell.name))))
        is_general = len(parts) > 1 and not guesses.guess_limb(shell.name)
        if part[0].usage and (is_general or shell.name.lower() == "natural attacks") and len(part) == 1:
            weapon = weapon.__replace__(name=part[0].usage)
        elif part[0].usage and len(parts) > 1 and (is_general or limb != guesses.guess_limb(shell.name)):
            weapon = weapon.__replace__(name=f"{shell.name} ({part[0].usage})")
        for entry in part:
            weapon = _with_mode(weapon, entry, sheet, warnings)
        weapons.append(weapon)
    return weapons


def _with_mode(weapon: Weapon, entry: Entry, sheet: Sheet, warnings: list[str]) -> Weapon:
    label = weapon.name if entry.usage in ("", weapon.name) else f"{weapon.name}, {entry.usage}"
    fields: Fields = {"parry": None, "reach": (CLOSE,) if weapon.limb and not entry.is_ranged else (1,)}
    notes = [entry.notes]
    for column, text in entry.columns.items():
        try:
            fields |= read_column(column, text, sheet.st)
        except BadInput:
            notes.append(f"{_LABELS.get(column, column.title())} {text}")
            warnings.append(f"{label}: “{notes[-1]}” was not understood, and is kept as a note.")
    fields |= _attack(entry, label, warnings)
    tags = tuple(dict.fromkeys((*weapon.tags, *fields.pop("tags", ()))))
    figures = {key: fields.pop(key) for key in _RANGED & set(fields)}
    mode = Mode(entry.usage, level=entry.level, block=entry.block_modifier, **fields)
    mode = mode.__replace__(ranged=Ranged(**figures) if entry.is_ranged else None, notes="; ".join(filter(None, notes)))
    mode = mode.__replace__(skill=entry.skill or guesses.guess_skill(weapon.name, weapon.limb, mode, sheet))
    if mode.ranged and "propulsion" not in figures:
        propulsion = guesses.guess_propulsion(weapon.name, mode.skill, weapon.limb, mode)
        mode = mode.__replace__(ranged=mode.ranged.__replace__(propulsion=propulsion))
    if mode.ranged and "x" in (by_st := entry.columns.get("range", "")) and entry.level is None:
        mode = mode.__replace__(ranged=mode.ranged.__replace__(range_by_st=by_st if mode.ranged.maximum else ""))
    if entry.level is None and weapon.modes and re.search("follow|linked", f"{label} {entry.notes}", re.I):
        last = weapon.modes[-1]
        if mode.damage.kind and not last.follow_ups and not mode.follow_ups:
            return weapon.__replace__(modes=(*weapon.modes[:-1], last.__replace__(follow_ups=(mode.damage,))))
    if entry.parry is not None:
        mode = scoring(sheet, mode, "parry", entry.parry)
    if entry.block is not None:
        mode = scoring(sheet, mode, "block", entry.block)
    if entry.level is not None:
        mode = mode.__replace__(level=entry.level + handicap(sheet, mode))
    return weapon.__replace__(modes=(*weapon.modes, mode), tags=tags)


def _attack(entry: Entry, label: str, warnings: list[str]) -> Fields:
    """Follow-ups have no field of their own: they turn up in the fragments' brackets and in the notes."""
    text = re.sub(r" ?\[(\d+d[-+\d]* (?:tox|fat|burn|cor))\]", r" + follow-up \1", entry.damage)
    try:
        attack = read_attack(entry.damage if re.search(r"\bex\b", text) else text)
        noted = _FOLLOW_UP.search(entry.notes)
        if noted and STARTS_DAMAGE.match(noted[1]) and not attack["follow_ups"]:
            attack["follow_ups"] = (read_damage(noted[1]),)
    except BadInput:
        attack = {"damage": Damage(kind="", text=entry.damage)}
    damage = attack["damage"]
    if not re.search(r"[a-ce-wyz]", entry.damage.lower().replace("thr", "").replace("sw", "")):
        damage = damage.__replace__(kind="")
    if not damage.kind and entry.damage:
        warnings.append(f"{label}: the damage “{entry.damage}” has no known amount and type, so it is left to the GM.")
    return attack | {"damage": damage if damage.relative else damage.__replace__(strength=entry.strength)}


def shield_db(name: str, warnings: list[str]) -> int:
    """The usual DB of a shield whose file gives none (B287)."""
    db = next((db for word, db in _SHIELD_SIZES.items() if word in name.lower()), 1)
    warnings.append(f"{name} has no DB in the file; DB {db} is assumed.")
    return db


def quality_of(words: str) -> Literal["cheap", "good", "fine", "very fine"]:
    found = set(re.findall(r"\b(?:very fine|fine|cheap)\b", words.lower()))
    return "very fine" if "very fine" in found else "fine" if "fine" in found else "cheap" if found else "good"


def armed(sheet: Sheet, weapons: Iterable[Weapon], warnings: list[str]) -> Sheet:
    """Give a sheet its weapons, each under a name of its own, and put the likeliest in hand."""
    named: dict[str, Weapon] = {}
    for weapon in weapons:
        twin = named.get(weapon.name.lower())
        if twin and twin.__replace__(quantity=weapon.quantity) == weapon:
            named[weapon.name.lower()] = (
                twin if twin.limb else twin.__replace__(quantity=twin.quantity + weapon.quantity)
            )
            continue
        name, number = weapon.name, 1
        while name.lower() in named:
            number += 1
            name = f"{weapon.name} {number}"
        named[name.lower()] = weapon.__replace__(name=name)
    sheet = sheet.__replace__(weapons=tuple(named.values()))
    if unskilled := [w.name for w in sheet.weapons if any(mode.level is None for mode in w.modes)]:
        warnings.append(f"No skill level in the file, so a default is used: {', '.join(unskilled)}.")
    sheet = sheet.__replace__(weapons=guesses.with_loadout(sheet.weapons, guesses.by_preference(sheet)))
    held = [weapon.name for weapon in sheet.weapons if weapon.held]
    if held and any(not weapon.held and not weapon.limb for weapon in sheet.weapons):
        warnings.append(f"Assumed to be in hand: {' and '.join(held)}.")
    return sheet
