"""The columns of a SciFi20 roster, of people or of vessels. Each cell is read as that part of a stat line would be."""

import re
import unicodedata
from functools import partial

from tracker.engine.dice import plain_signs
from tracker.files.importers.imported import Character
from tracker.files.importers.roster import NAME_COLUMNS, Cell, Columns, meaning_of, plain_number, read_count
from tracker.files.importers.statlines import read_parts

_OF_PEOPLE = (
    "str", "dex", "con", "int", "wis", "cha", "level", "bab", "fort", "ref", "will", "init", "stamina", "lifeblood",
    "reach", "legs", "natural armor", "enhancement", "shield", "dodge",
)  # fmt: skip
_OF_SHIPS = ("tons", "jump", "damper", "meson screen", "globe", "capacitors", "hull", "astrogator")
_OF_VESSELS = (
    *_OF_SHIPS, "si", "agility", "max agility", "top speed", "acceleration", "drive", "plant", "power", "drive power",
    "screen power", "computer", "sensors", "comms", "crew", "wits", "passengers", "captain", "pilot", "driver",
    "engineer", "gunner", "sensor operator", "comms operator", "computer operator", "medium", "body",
)  # fmt: skip
_WORDS = ("size", "medium", "body", "hull")
_LISTS = ("skills", "feats", "systems", "complement", "system si")
_OF_A_WEAPON = ("damage", "range", "rof", "ammo", "crit", "ap", "usp", "hit", "arc", "qualities")
_OTHERS = ("speed", "armor", "ac", "size", "weapon", "kind", "stats", "player", "tags", "count")
_SAME = {
    "strength": "str", "dexterity": "dex", "constitution": "con", "intelligence": "int", "wisdom": "wis",
    "charisma": "cha", "lvl": "level", "base attack": "bab", "base attack bonus": "bab", "fortitude": "fort",
    "reflex": "ref", "initiative": "init", "lb": "lifeblood", "life blood": "lifeblood", "ar": "armor",
    "armour": "armor", "armor rating": "armor", "structural integrity": "si", "tonnage": "tons",
    "displacement": "tons", "accel": "acceleration", "max speed": "top speed", "maneuver": "drive",
    "maneuver drive": "drive", "jump drive": "jump", "power plant": "plant", "ep": "power", "crew skill": "crew",
    "weapons": "weapon", "mount": "weapon", "mounts": "weapon", "attack": "weapon", "attacks": "weapon",
    "dmg": "damage", "increment": "range", "shots": "ammo", "critical": "crit", "type": "kind", "scale": "kind",
    "stat line": "stats", "player name": "player", "tag": "tags", "side": "tags", "group": "tags", "qty": "count",
    "quantity": "count", "number": "count",
}  # fmt: skip
_KINDS = {"person": "person", "pc": "person", "npc": "person", "creature": "person", "object": "object"}
_KINDS |= {"vehicle": "vehicle", "robot": "robot", "ship": "ship", "starship": "ship", "small craft": "ship"}
_NOTHING = ("-", "—", "n/a", "na", "none")


_key = partial(meaning_of, synonyms=_SAME, units="m|kph|g")


def _knows(column: str) -> bool:
    return _key(column)[0] in (*_OF_PEOPLE, *_OF_VESSELS, *_LISTS, *_OF_A_WEAPON, *_OTHERS)


def _kind(stated: str, keys: set[str]) -> str:
    """As its cell says, or else by the figures that the row has."""
    if stated.lower() in _KINDS:
        return _KINDS[stated.lower()]
    if len(keys & {*_OF_VESSELS}) <= len(keys & {*_OF_PEOPLE}):
        return "person"
    return "ship" if keys & {*_OF_SHIPS} else "vehicle"


def _figure(key: str, text: str, kind: str) -> str:
    """Of "7/12" the sheet takes 12, and of "14 (+2)" 14."""
    text = re.sub(r"^-?\d+ ?/ ?(\d+)$|^(\d+) ?\([+-]?\d+\)$", r"\1\2", text)
    text = re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", plain_number(text))
    text = re.sub(r"^(\d+),(\d\d?)\b", r"\1.\2", text)
    return f"{'ar' if key == 'armor' and kind != 'person' else key} {text}"


def _weapons(cells: dict[str, str]) -> list[str]:
    """One cell may hold whole entries; otherwise the name and the figures have a column each."""
    name, damage = cells.pop("weapon", "Attack"), cells.pop("damage", "")
    details = [
        text if key in ("arc", "qualities") else _figure(key, text, "") for key, text in cells.items() if key != "rof"
    ]
    details += [f"rof {plain_number(cells['rof'])}"] if "rof" in cells else []
    entries = [f'"{name.replace(chr(34), chr(39))}" {damage}'] if damage else [each for each in name.split(";") if each]
    return [*entries[:-1], ", ".join([*entries[-1:], *details])]


def _read(cells: list[Cell]) -> Character:
    texts = {
        _key(cell.column, occurrence=cell.occurrence): plain_signs(
            unicodedata.normalize("NFKC", cell.text.replace("\n", "; "))
        )
        for cell in cells
        if _knows(cell.column) and cell.column not in NAME_COLUMNS and cell.text.lower() not in _NOTHING
    }
    own = {key: texts.pop((key, "1"), "") for key in ("kind", "player", "tags", "count", "ac")}
    kind = _kind(own["kind"], {key for key, _ in texts})
    parts, warnings = list[str](), list[str]()
    weapons: dict[str, dict[str, str]] = {}
    for (key, number), text in texts.items():
        if text.startswith("="):
            warnings.append(f"{key.capitalize()} “{text[:80]}” is a formula, which is never worked out.")
        elif key == "weapon" or key in _OF_A_WEAPON:
            weapons.setdefault(number, {})[key] = text
        elif key in _LISTS:
            parts.append(f"{key}: {text.replace(';', ',')}")
        else:
            parts += text.split(";") if key == "stats" or key in _WORDS else [_figure(key, text, kind)]
    sheet, problems, _ = read_parts(kind, [*parts, *(each for found in weapons.values() for each in _weapons(found))])
    count = read_count(own["count"], warnings)
    if own["ac"] and ("armor", "1") not in texts:
        warnings.append("AC is worked out from the other figures: give the armor a column.")
    tags = [*re.split("[,;]", own["tags"]), own["kind"] if own["kind"].lower() not in _KINDS else ""]
    return Character(
        "scifi20",
        "",
        sheet,
        (*warnings, *problems),
        player=own["player"],
        tags=tuple(filter(None, map(str.strip, tags))),
        count=count,
    )


SCIFI20_COLUMNS = Columns(_knows, _read, "scifi20", keeps_notes=False)
