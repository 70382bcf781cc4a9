"""The weapons on a GCS row."""

import re
from typing import Literal

from tracker.files.gurps.gcs.rows import Row
from tracker.files.gurps.limits import MOST_KINDS_OF_SHOT, at_most
from tracker.files.gurps.weapon_tables import Entry, build_weapons, quality_of, shield_db
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.weapons import Ammunition, Weapon
from tracker.gurps.statblock.attack_traits import Power
from tracker.gurps.statblock.guesses import usual_skill
from tracker.gurps.statblock.wordings import Phrase

_MELEE = {"reach": "reach", "st": "strength"}
_RANGED = {"acc": "accuracy", "range": "range", "rof": "rate_of_fire", "shots": "shots", "bulk": "bulk"}
_RANGED |= {"rcl": "recoil", "st": "strength"}
_MISSILES = {"Bow": r"arrows?\b", "Crossbow": r"(pistol )?(crossbow )?(bolt|quarrel|dart)s?\b"}
_MISSILES |= {"Sling": r"((sling|lead|shaped) )?(bullet|stone|rock|pellet)s?\b", "Blowpipe": r"(blowpipe )?darts?\b"}
_SHOT = re.compile(r"\b(bullets?|shells?|rounds?|cartridges?|ammo|ammunition|magazines?|clips?|shots?)\b", re.I)
_CALIBRE = re.compile(r"(?<![\d.])(?:\.\d{2,3}|\d{1,2}(?:\.\d{1,2})?(?=x\d| ?mm)|\d{1,2}(?=[- ]?g(?:a|auge)?\b))", re.I)
_NO_DB = {"parry": 0, "block": 0}


def _score(text: str) -> int | None:
    found = re.match(r"[+-]?\d{1,4}", text)
    return int(found[0]) if found else None


def is_shield(row: Row) -> bool:
    blocks = any(_score(mode.text("block")) is not None for mode in row.rows("weapons"))
    return blocks or (usual_skill(row.name) == "Shield" and row.bonus("block") > 0)


def gear_weapons(row: Row, sheet: Sheet, counted_db: dict[str, int], warnings: list[str]) -> list[Weapon]:
    words = "; ".join((row.name, *(modifier.text("name") for modifier in row.modifiers)))
    durability = re.search(r"DR:? ?(\d{1,4})[,;/ ]+HP:? ?(\d{1,4})", row.notes)
    shell = Weapon(
        row.name or "Weapon",
        db=_db(row, warnings) if is_shield(row) else 0,
        weight=row["calc"].pounds("weight") or row.pounds("base_weight", "weight") or 0,
        quality=quality_of(words),
        quantity=max(1, row.whole("quantity")),
        dr=int(durability[1]) if durability else None,
        hp=int(durability[2]) if durability else None,
        tags=("silver",) if "silver" in words.lower() else (),
        notes=row.notes,
    )
    entries = entries_of(row, sheet, counted_db)
    if shell.db and not entries:
        entries = [Entry("Bash", "thr cr", False, {}, skill="Shield", block_modifier=0)]
    return build_weapons(shell, entries, sheet, warnings)


def _db(row: Row, warnings: list[str]) -> int:
    """GCS has no field for it: it is a bonus to all defenses, or a modifier with a description."""
    described = sum(a for f, a in row.features("conditional_modifier") if "block" in f.text("situation").lower())
    noted = re.search(r"\bDB:? ?\+?(\d)", f"{row.name} {row.notes}")
    db = row.bonus("dodge") or row.bonus("block") or int(described) or (int(noted[1]) if noted else 0)
    return max(0, db) or (shield_db(row.name, warnings) if usual_skill(row.name) in ("Shield", "Cloak") else 0)


def power_of(row: Row, trait: str) -> Power:
    """A script in a modifier's notes only words its level, so it is passed over."""

    def filled(modifier: Row, *keys: str) -> str:
        text = modifier.text(*keys).partition("<script>")[0]
        text = modifier.filled(text) if modifier["replacements"] else row.filled(text)
        return " ".join(text.split()) if "<script>" not in modifier.text(*keys) or len(text) > 2 else ""

    modifiers = (
        Phrase(filled(each, "name"), level=int(each.levels), notes=filled(each, "local_notes", "notes"))
        for each in row.modifiers
    )
    return Power(row.name, trait, max(0, int(row.levels)), tuple(each for each in modifiers if each.text), row.notes)


def entries_of(row: Row, sheet: Sheet, counted_db: dict[str, int] = _NO_DB) -> list[Entry]:
    """`counted_db` is the DB within the file's Parry and Block scores."""
    return [_entry(row, mode, sheet, counted_db) for mode in row.rows("weapons") if not mode.flag("hide")]


def _entry(row: Row, mode: Row, sheet: Sheet, counted_db: dict[str, int]) -> Entry:
    calc = mode["calc"]
    is_ranged = mode.text("type") == "ranged_weapon" or (not mode.text("type") and mode.text("id").startswith("W"))
    columns = {column: calc.text(key) or mode.text(key) for column, key in (_RANGED if is_ranged else _MELEE).items()}
    level = calc.whole("level") if calc.whole("level") > 0 else None
    scores: dict[str, int | None] = {"parry": None, "block": None}
    if not is_ranged:
        columns["parry"] = mode.text("parry")
        for kind in scores:
            if level and (score := _score(calc.text(kind))):
                scores[kind] = score - counted_db[kind]
    is_owned = row.is_on_a_character
    based_on = "" if row.whole("rated_strength") else mode["damage"].text("st").removesuffix("_leveled")
    strength: Literal["", "thr", "sw"] = "thr" if based_on == "thr" else "sw" if based_on == "sw" else ""
    return Entry(
        row.filled(mode.text("usage")),
        calc.text("damage") or _unresolved(mode["damage"]),
        is_ranged,
        columns,
        level,
        _skill(row, mode, sheet),
        strength,
        scores["parry"],
        scores["block"],
        None if is_ranged else _score(mode.text("block")),
        row.filled(mode.text("usage_notes")),
        is_unrolled=is_owned and level is None and not mode.rows("defaults"),
    )


def _unresolved(damage: Row) -> str:
    def divisor(key: str) -> str:
        return f"({figure:g})" if (figure := damage.number(key) or 1) != 1 else ""

    strength, base = damage.text("st"), damage.text("base")
    amount = strength + ("+" if strength and base[:1].isdigit() else "") + base
    fragments = damage.text("fragmentation")
    if fragments:
        each = f"{fragments}{divisor('fragmentation_armor_divisor')} {damage.text('fragmentation_type')}"
        fragments = f"[{each.strip()}]"
    return f"{amount}{divisor('armor_divisor')} {damage.text('type')} {fragments}".strip()


def skill_name(name: str, specialty: str) -> str:
    name, specialty = " ".join(name.split()), " ".join(specialty.split())
    return f"{name} ({specialty})" if specialty else name


def _skill(row: Row, mode: Row, sheet: Sheet) -> str:
    """Of the skills that the mode defaults to, the one that the character is best with, or else its own."""
    known, unknown = [], []
    for default in mode.rows("defaults"):
        name = row.filled(default.text("name") or default["name"].text("qualifier"))
        specialty = row.filled(default.text("specialization") or default["specialization"].text("qualifier"))
        modifier = default.whole("modifier")
        if default.text("type").lower() == "dx":
            unknown.append((modifier, False, "DX"))
            known += [(sheet.dx + modifier, False, "DX")] if modifier > -4 else []
        elif name and (skill := sheet.skill(skill_name(name, specialty))):
            known.append((skill.level + modifier, True, skill.name))
        elif name:
            unknown.append((modifier, name != "Shield" or specialty in ("", "Shield"), skill_name(name, specialty)))
    return max(known or unknown, key=lambda option: option[:2], default=(0, False, ""))[2]


def _fits_the_gun(item: Row, gun: Row, skill: str) -> bool:
    """By calibre. Without one, shells are for a shotgun, and bullets for any other gun."""
    if not skill.startswith(("Guns", "Gunner")) or item.is_container:
        return False
    if not _SHOT.search(item.name) and "Ammunition" not in item.texts("tags", "categories"):
        return False
    if calibre := _CALIBRE.search(item.name):
        return calibre[0] in _CALIBRE.findall(gun.name)
    return bool(_SHOT.search(item.name)) and ("shell" in item.name.lower()) == ("Shotgun" in skill)


def ammunition_for(row: Row, weapon: Weapon, stock: list[Row]) -> list[tuple[Row, Ammunition]]:
    """The rows of `stock` that this weapon shoots: by GCS's tags, or as arrows go with a bow."""
    mode = next((mode for mode in weapon.modes if mode.ranged and mode.ranged.shots), None)
    if mode is None:
        return []
    uses = {tag.removeprefix("Uses") for tag in row.texts("tags", "categories") if tag.startswith("UsesAmmoType:")}
    pattern = _MISSILES.get(mode.skill.partition(" (")[0])
    found = []
    for item in stock:
        is_named = re.match(pattern, item.name, re.I) if pattern else _fits_the_gun(item, row, mode.skill)
        if uses & set(item.texts("tags", "categories")) or is_named:
            is_bodkin = "bodkin" in item.name.lower() and mode.damage.kind == "imp"
            damage = mode.damage.__replace__(kind="pi", divisor=2, strength="") if is_bodkin else None
            is_magazine = mode.ranged and re.search(r"magazine|clip", item.name, re.I)
            each = item.whole("uses") or (mode.ranged.shots if mode.ranged and is_magazine else 1)
            found.append((item, Ammunition(item.name, max(0, item.whole("quantity") * each), damage)))
    at_most(MOST_KINDS_OF_SHOT, len(found), "kinds of ammunition", weapon.name)
    return found
