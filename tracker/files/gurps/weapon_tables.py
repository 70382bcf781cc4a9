"""Turning the weapon tables of GCS and GCA into weapons, with nothing counted twice."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tracker.engine.errors import BadInput
from tracker.files.gurps.mode_damage import read_mode_damage, unknown_damage
from tracker.gurps.model.abilities.attacks import is_named_for, left_to_gm
from tracker.gurps.model.catalogue import spell_row
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import all_weapons, handicap, mode_damage
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Ranged, Weapon
from tracker.gurps.statblock import guesses
from tracker.gurps.statblock.assembly import scoring
from tracker.gurps.statblock.attack_traits import Power
from tracker.gurps.statblock.carriers import Listed, free_name, is_no_attack, playing, with_powers
from tracker.gurps.statblock.notation import Fields, read_column
from tracker.gurps.statblock.vocabulary import Limb

_RANGED = frozenset(Ranged.__struct_fields__)
_LABELS = {"rof": "RoF", "st": "ST"}
_SHIELD_SIZES = {"large": 3, "force": 3, "medium": 2, "heavy cloak": 2}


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
    is_unrolled: bool = False
    """The file has neither a level nor a skill for it, as for an aura or a follow-up."""
    figures: Fields | None = None
    """Fields of `Ranged` that the file stores as plain numbers."""


def build_weapons(shell: Weapon, entries: list[Entry], sheet: Sheet, warnings: list[str]) -> list[Weapon]:
    """Fill a weapon with its modes. A natural one is divided by limb, since "Natural Attacks" bites and kicks."""
    parts: dict[Limb, list[Entry]] = {}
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


def _label(weapon: Weapon, usage: str) -> str:
    return weapon.name if usage in ("", weapon.name) else f"{weapon.name}, {usage}"


def _played_after_all(before: list[Listed], after: list[Listed]) -> Iterator[str]:
    """The warnings of unknown damage that are no longer true: it is a spell's, or its notes have told what it does."""
    left = {(line.weapon.name, m.usage) for line in after for m in line.weapon.modes if left_to_gm(line.weapon, m)}
    for weapon in (line.weapon for line in before):
        for mode in weapon.modes:
            if "spell" in weapon.tags or (weapon.name, mode.usage) not in left:
                yield unknown_damage(_label(weapon, mode.usage), mode.damage)


def _with_mode(weapon: Weapon, entry: Entry, sheet: Sheet, warnings: list[str]) -> Weapon:
    label = _label(weapon, entry.usage)
    fields: Fields = {"parry": None, "reach": (CLOSE,) if weapon.limb and not entry.is_ranged else (1,)}
    notes = [entry.notes]
    for column, text in entry.columns.items():
        try:
            fields |= read_column(column, text, sheet.st)
        except BadInput:
            notes.append(f"{_LABELS.get(column, column.title())} {text}")
            warnings.append(f"{label}: “{notes[-1]}” was not understood, and is kept as a note.")
    fields |= read_mode_damage(entry.damage, label, [] if _is_a_known_spell(weapon) else warnings)
    if not fields["damage"].relative:
        fields["damage"] = fields["damage"].__replace__(strength=entry.strength)
    tags = tuple(dict.fromkeys((*weapon.tags, *fields.pop("tags", ()))))
    figures = {key: fields.pop(key) for key in _RANGED & set(fields)} | (entry.figures or {})
    mode = Mode(entry.usage, level=entry.level, block=entry.block_modifier, **fields)
    mode = mode.__replace__(ranged=Ranged(**figures) if entry.is_ranged else None, notes="; ".join(filter(None, notes)))
    mode = mode.__replace__(skill=entry.skill or guesses.guess_skill(weapon.name, weapon.limb, mode, sheet))
    if mode.ranged and "propulsion" not in figures:
        propulsion = guesses.guess_propulsion(weapon.name, mode.skill, weapon.limb, mode)
        if propulsion == "thrown" and mode.ranged.shots and mode.ranged.reload and not mode.skill.startswith("Throw"):
            propulsion = "muscle"  # What is reloaded stays in the hand.
        mode = mode.__replace__(ranged=mode.ranged.__replace__(propulsion=propulsion))
    if mode.ranged and "x" in (by_st := entry.columns.get("range", "")) and entry.level is None:
        mode = mode.__replace__(ranged=mode.ranged.__replace__(range_by_st=by_st if mode.ranged.maximum else ""))
    if entry.is_unrolled:
        mode = mode.__replace__(skill="")
    if entry.level is not None:
        mode = mode.__replace__(level=entry.level + handicap(sheet, mode))
    if entry.parry is not None:
        mode = scoring(sheet, mode, "parry", entry.parry)
    if entry.block is not None:
        mode = scoring(sheet, mode, "block", entry.block)
    return weapon.__replace__(modes=(*weapon.modes, mode), tags=tags)


def shield_db(name: str, warnings: list[str]) -> int:
    """The usual DB of a shield whose file gives none (B287)."""
    db = next((db for word, db in _SHIELD_SIZES.items() if word in name.lower()), 1)
    warnings.append(f"{name} has no DB in the file; DB {db} is assumed.")
    return db


def quality_of(words: str) -> Literal["cheap", "good", "fine", "very fine"]:
    found = set(re.findall(r"\b(?:very fine|fine|cheap)\b", words.lower()))
    return "very fine" if "very fine" in found else "fine" if "fine" in found else "cheap" if found else "good"


def _fists_before_teeth(sheet: Sheet, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """The card offers the first natural attack, and GCS lists everyone's bite first, real weapon or not."""

    def menace(weapon: Weapon) -> tuple[bool, int]:
        damages = [mode_damage(sheet, mode) for mode in weapon.modes]
        return max(((each.kind != "cr", each.dice.lowest + each.dice.highest) for each in damages), default=(False, 0))

    punches, kicks = ([each for each in weapons if each.limb == limb] for limb in ("hand", "foot"))
    has_hands = bool(punches and (sheet.body.of_kind("hand") or sheet.body.of_kind("arm")))
    blows = punches if has_hands else kicks if sheet.body.of_kind("leg") else []
    bite = max(
        (each for each in weapons if each.limb == "mouth" and not each.modes[0].ranged), key=menace, default=None
    )
    if not blows or bite is None:
        return weapons
    # A beast's sharp teeth come before its claws, but a person's do not.
    rival = menace(blows[0]) if has_hands else (False, menace(blows[0])[1])
    first = next(each for each in weapons if each.limb in ("hand", "foot", "mouth"))
    if first.modes[0].ranged or (first.limb != "mouth" and first.name not in ("Punch", "Kick")):
        return weapons
    best = bite if menace(bite) > rival else blows[0]
    rest, index = [each for each in weapons if each is not best], weapons.index(first)
    return (*rest[:index], best, *rest[index:])


def _attacks_only(sheet: Sheet, lines: list[Listed]) -> tuple[Sheet, list[Listed]]:
    """A line that only describes a trait goes to the sheet's notes."""
    kept, notes = [], [sheet.notes]
    for line in lines:
        others = [mode for mode in line.weapon.modes if line.power and is_no_attack(mode, line.power)]
        notes += [f"{mode.usage or line.name}: {mode.notes}" for mode in others if mode.notes]
        modes = tuple(mode for mode in line.weapon.modes if mode not in others)
        if modes or not others:
            kept.append(line._replace(weapon=line.weapon.__replace__(modes=modes)))
    return sheet.__replace__(notes="\n".join(filter(None, notes))), kept


def _is_a_known_spell(weapon: Weapon) -> bool:
    """The catalogue has whatever the file's line for it lacks."""
    return "spell" in weapon.tags and (row := spell_row(weapon.name)) is not None and bool(row.page)


def _lacks_its_roll(mode: Mode) -> bool:
    use = mode.use
    return mode.level is None and not (mode.skill or use.aura or use.emanation or use.no_roll or use.malediction)


def _marked(listed: Listed, sheet: Sheet) -> Weapon:
    """One that is not named for its trait says which that is."""
    weapon, trait = listed.weapon, listed.power.trait if listed.power else ""
    if is_named_for(weapon, trait) or all(each.name != trait for each in sheet.traits):
        return weapon
    return weapon.__replace__(modes=tuple(playing(mode, trait) for mode in weapon.modes))


def armed(
    sheet: Sheet, weapons: list[Listed], unlisted: list[Power], warnings: list[str]
) -> tuple[Sheet, dict[str, str]]:
    """Give a sheet its weapons, each under a name of its own, and put the likeliest in hand.

    `unlisted` are its traits with no line among the weapons. One that is an attack is given one.
    With it come the file's names for the weapons that were given another.
    """
    named: dict[str, Weapon] = {}
    renamed: dict[str, str] = {}
    sheet, weapons = _attacks_only(sheet, weapons)
    lines = with_powers(weapons, unlisted, sheet)
    untrue = set(_played_after_all(weapons, lines))
    warnings[:] = [each for each in warnings if each not in untrue]
    for listed in lines:
        weapon = _marked(listed, sheet)
        twin = named.get(weapon.name.lower())
        if twin and twin.__replace__(quantity=weapon.quantity) == weapon:
            named[weapon.name.lower()] = (
                twin if twin.limb else twin.__replace__(quantity=twin.quantity + weapon.quantity)
            )
            continue
        name = free_name(weapon.name, named)
        named[name.lower()] = weapon.__replace__(name=name)
        renamed |= {name: listed.name} if listed.name not in ("", name) else {}
    sheet = sheet.__replace__(weapons=_fists_before_teeth(sheet, tuple(named.values())))
    if not any(mode.damage.kind for weapon in sheet.weapons for mode in weapon.modes):
        sheet = sheet.__replace__(weapons=all_weapons(sheet))
    for each in sheet.weapons:
        if unread := [text for mode in each.modes for text in mode.use.unread]:
            warnings.append(f"{each.name}: “{unread[0]}” was not understood, and is left to the GM.")
    if unskilled := [w.name for w in sheet.weapons if any(mode.level is None and mode.skill for mode in w.modes)]:
        warnings.append(f"No skill level in the file, so a default is used: {', '.join(unskilled)}.")
    if unrolled := [w.name for w in sheet.weapons if any(map(_lacks_its_roll, w.modes)) and not _is_a_known_spell(w)]:
        warnings.append(f"No attack roll in the file, so DX is used if one is made: {', '.join(unrolled)}.")
    sheet = sheet.__replace__(weapons=guesses.with_loadout(sheet.weapons, guesses.by_preference(sheet)))
    held = [weapon.name for weapon in sheet.weapons if weapon.held]
    if held and any(not weapon.held and not weapon.limb for weapon in sheet.weapons):
        warnings.append(f"Assumed to be in hand: {' and '.join(held)}.")
    return sheet, renamed
