"""The columns of a GURPS roster. Each cell is read as that part of a stat block would be."""

import re
from functools import partial

from tracker.files.importers.imported import Character
from tracker.files.importers.roster import NAME_COLUMNS, Cell, Columns, meaning_of, plain_number, read_count
from tracker.gurps.sheet.scores import max_fp, max_hp
from tracker.gurps.statblock.arms import weapon_header
from tracker.gurps.statblock.figures import FIELD_BY_LABEL, is_one_figure
from tracker.gurps.statblock.notation import NOTHING, STARTS_DAMAGE, plain
from tracker.gurps.statblock.reading import read_statblock

_SAME = {"max hp": "hp", "hp max": "hp", "max fp": "fp", "fp max": "fp", "hp current": "current hp"}
_SAME |= {"fp current": "current fp", "quantity": "count", "qty": "count", "number": "count", "player name": "player"}
_SAME |= {"damage resistance": "dr", "body plan": "body", "body type": "body", "dmg": "damage", "level": "skill"}
_SAME |= {"skill level": "skill", "weapon skill": "skill", "weapons": "weapon", "attacks": "weapon", "attack": "weapon"}
_SAME |= {"armour": "armor", "note": "notes", "tag": "tags", "side": "tags", "group": "tags", "type": "damage type"}
_LISTS = ("traits", "advantages", "disadvantages", "perks", "quirks", "skills", "spells", "equipment", "gear", "armor")
_OF_A_WEAPON = ("skill", "damage", "damage type", "reach", "acc", "range", "rof", "shots", "bulk", "rcl")
_OTHERS = ("weapon", "body", "db", "notes", "player", "tags", "count", "current hp", "current fp")


_key = partial(meaning_of, synonyms=_SAME, units="lbs?|kg|yards|yds")


def _knows(column: str) -> bool:
    key = _key(column)[0]
    return key in FIELD_BY_LABEL or key in (*_LISTS, *_OF_A_WEAPON, *_OTHERS)


def _read(cells: list[Cell]) -> Character:
    lines, notes, warnings, tags = [], [], [], list[str]()
    weapons: dict[str, dict[str, str]] = {}
    own: dict[str, str] = {}
    for cell in cells:
        (key, number), text = _key(cell.column, occurrence=cell.occurrence), plain(cell.text.replace("\n", "; "))
        if key in ("hp", "fp") and (both := re.fullmatch(r"(-?\d+) ?/ ?(\d+)", text)):
            own[f"current {key}"], text = both.groups()
        if cell.column in NAME_COLUMNS:
            continue
        if key == "notes" or not _knows(cell.column):
            notes.append(cell.text if key == "notes" or not cell.heading else f"{cell.heading}: {cell.text}")
        elif key in ("player", "count", "current hp", "current fp"):
            own[key] = cell.text
        elif key == "tags":
            tags += filter(None, map(str.strip, re.split("[,;]", cell.text)))
        elif text.lower() in NOTHING and key != "fp":
            continue
        elif key == "weapon" or key in _OF_A_WEAPON:
            weapons.setdefault(number, {})[key] = text
        elif key == "db":
            lines += [f"Shield: DB {text}"] if text.strip("0.,") else []
        elif key in _LISTS and not (key == "armor" and text[0].isdigit()):
            lines.append(f"{key}: {text}.")
        elif is_one_figure(line := _figure(key, cell.column, text)):
            lines.append(line)
        else:
            cause = "is a formula, which is never worked out" if text.startswith("=") else "was not understood"
            warnings.append(f"{cell.heading} “{cell.text[:80]}” {cause}.")
            notes.append(f"{cell.heading}: {cell.text}")
    reading = read_statblock("\n\n".join(["Stats:", *lines, *(_weapon(weapon, notes) for weapon in weapons.values())]))
    sheet = reading.sheet.__replace__(notes="\n".join(filter(None, (reading.sheet.notes, *notes))))
    hp, fp = max_hp(sheet), max_fp(sheet)
    return Character(
        "gurps",
        "",
        sheet,
        hp_lost=max(0, hp - _whole(own, "current hp", hp, warnings)),
        fp_lost=max(0, fp - _whole(own, "current fp", fp, warnings)),
        count=read_count(own.get("count", ""), warnings),
        warnings=(*warnings, *reading.warnings),
        player=own.get("player", ""),
        tags=tuple(tags),
    )


def _figure(key: str, column: str, text: str) -> str:
    """A cell as a stat block would have it."""
    text = plain_number(text)
    return f"{'dr' if key == 'armor' else key}: {text}{' kg' if column.endswith(' kg') else ''}"


def _whole(own: dict[str, str], key: str, default: int, warnings: list[str]) -> int:
    if found := re.fullmatch(r"([-+]?\d{1,6})(?:[.,]0+)?", plain_number(plain(own.get(key, "")))):
        return int(found[1])
    if key in own:
        warnings.append(f"The {key.replace('hp', 'HP').replace('fp', 'FP')} “{own[key][:80]}” is not a whole number.")
    return default


def _weapon(cells: dict[str, str], notes: list[str]) -> str:
    """One cell may hold a whole entry; otherwise its name and figures have a column each."""
    name = cells.pop("weapon", "")
    kind = cells.pop("damage type", "")
    damage = f"{cells.pop('damage')} {kind}".strip() if "damage" in cells else ""
    notes += [f"Type: {kind}"] if kind and not damage else []
    figures = [damage if not damage or STARTS_DAMAGE.match(damage) else f'damage "{damage}"']
    figures += [f"{key} {re.sub(r'[.,]0+$', '', text) if key == 'skill' else text}" for key, text in cells.items()]
    if weapon_header(name):
        return ", ".join(filter(None, (name, *figures)))
    if not name and not any(figures):
        return ""
    found = re.fullmatch(
        r"(.*?)(?: ?\((\d+)\)|-(\d+))?(?:[ ,]+\(?(\d+d.*?|(?:sw|thr)\b.*?)\)?)?", name or "Attack", re.S
    )
    assert found is not None
    level = found[2] or found[3]
    figures = [found[4], *figures, level and f"skill {level}"]
    title = found[1].replace('"', "'")
    return f'"{title}": {", ".join(filter(None, figures))}'


GURPS_COLUMNS = Columns(_knows, _read, "gurps")
