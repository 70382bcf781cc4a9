"""Where a casting's figures come from: the catalogue's row, under the text on the sheet, under the GM's changes."""

import math
import re
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Settings
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.picked_effects import is_unknown, row_of
from tracker.gurps.model.sheet.character import Sheet, Spell
from tracker.gurps.model.sheet.damage import DIRECT, Damage
from tracker.gurps.model.sheet.damage import KINDS as DAMAGE_KINDS
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.rules.magic.spell_figures import ATTACKS, Figures, in_all

RESISTANCES = ("Will", "HT", "ST", "DX", "IQ", "Per")
UNRESISTED = "nothing"
"""What a sheet says resists a spell, where the GM has ruled out the catalogue's roll."""
PER_POINT = re.compile(r"(?:/|\bper) ?(\d{1,2})? ?(?:points?|pts?|energy|en|FP)\b\.?", re.I)
_TWO_POINTS_A_DIE = re.compile(r"explosive|^concussion$", re.I)
_SECONDS = {"sec": 1, "min": 60, "hr": 3600, "hour": 3600, "day": 86400}
_RANGE = re.compile(r"(\d{1,3}) ?(?:-|–|to) ?(\d{1,3})(?! ?[x×*\d])")
_EACH = re.compile(r"([1-9]\d?) ?(?:/|per) ?[^\d\s]")
_FRACTION = re.compile(r"1/([1-9]\d{0,2})(?![\d/])")


def spell_named(sheet: Sheet, name: str) -> Spell | None:
    return next((spell for spell in sheet.spells if spell.name == name), None)


def weapon_of(sheet: Sheet, spell: str) -> Weapon | None:
    """The attack that a sheet lists under a spell's name. A shield is not the spell Shield."""
    own = (each for each in sheet.weapons if each.name == spell and each.modes)
    return next((each for each in own if "spell" in each.tags or each.limb or each.modes[0].ranged), None)


def kind_of(sheet: Sheet, spell: Spell) -> str:
    """A sheet says Regular of a jet, and of whatever it gives no class."""
    row, text, weapon = row_of(spell), spell.kind.lower(), weapon_of(sheet, spell.name)
    said = [kind for kind in ("information", "area", *ATTACKS, "blocking", "special") if kind[:4] in text]
    if row and row.page and (row.kind in said or not {*said} - {"information", "special"}):
        return row.kind
    if not said and weapon and weapon.modes[0].usage.lower() in ("jet", "breath"):
        return "jet"
    return "regular" if "regu" in text or not text else next(iter(said), "other")


def worked_out(sheet: Sheet, features: FeatureSet, spell: Spell, changes: Settings, sm: int = 0) -> Figures:
    """Whatever is not among the `changes` follows from those that are, as the upkeep does from the energy."""
    known = row_of(spell)
    row, kind = known or SpellRow(spell.name), str(changes.get("kind", kind_of(sheet, spell)))
    printed = _printed_damage(sheet, spell) if kind in ("missile", "jet") or _is_the_gms(sheet, spell) else None
    points = int(changes.get("points") or _points(spell, row, kind, printed))
    scales = bool(row.energy_per_level or (kind in ATTACKS and not row.energy))
    steps = _steps(spell, row)
    least = steps[0] if steps else max(points, _number(spell.cost, 0)) if scales else _flat_cost(spell, row)
    most = (
        0 if changes.get("effect") else _most(features, spell, row, kind, points) if scales else max(steps, default=0)
    )
    most = int(changes.get("most", most))
    cost = int(changes.get("cost", least))
    cost = min(cost, most or cost)
    fraction = _FRACTION.match(spell.cost) if kind == "area" and not scales and "cost" not in changes else None
    figures = Figures(
        spell.name,
        spell.level,
        kind,
        cost,
        duration=_duration(spell, row),
        upkeep=_upkeep(spell.upkeep, row, cost),
        resisted=_resisted_by(spell, row),
        damage=_damage(spell, known, printed),
        points=points if scales else max(1, cost),
        levels=sum(cost >= step for step in steps) if steps else cost // points if scales else 1,
        most=most,
        radius=row.least_radius,
        size=1 + max(0, sm) if kind == "regular" and row.by_size else 1,
        share=int(fraction[1]) if fraction else 1,
        own=known if spell.own or spell.effects else None,
    )
    own: dict[str, Any] = {key: value for key, value in changes.items() if key in Figures.__struct_fields__}
    others = {key: value for key, value in changes.items() if key not in own}
    figures = replace(figures, **own | {"cost": cost, "settings": others})
    return figures if "time" in own else figures.__replace__(time=_time(spell, row, figures))


def _flat_cost(spell: Spell, row: SpellRow) -> int:
    """A price such as "1 per 10 CP" says too little, if the row has a usual cost."""
    is_rate = row.energy and re.match(r"\d+ ?(per |/ ?\d* ?[a-z])", spell.cost) and row.kind != "area"
    is_rate = is_rate or "/sq" in spell.cost
    is_stated = (spell.cost[:1].isdecimal() and not is_rate) or not (row.energy or row.page)
    return _number(spell.cost, 1) if is_stated else row.energy


def _points(spell: Spell, row: SpellRow, kind: str, printed: Damage | None) -> int:
    if printed and (stated := stated_points(printed)):
        return stated
    if not row.energy_per_level:
        return usual_points(spell) if kind == "missile" else 1
    each = _EACH.match(spell.cost)
    return int(each[1]) if each else int(spell.cost) if spell.cost == "1" else row.energy_per_level


def _steps(spell: Spell, row: SpellRow) -> tuple[int, ...]:
    stated = tuple(map(int, re.findall(r"\d{1,4}", spell.cost)))
    return stated if len(stated) == len(row.energy_steps) else row.energy_steps


def _most(features: FeatureSet, spell: Spell, row: SpellRow, kind: str, points: int) -> int:
    """The printed top or Magery, whichever is more (B237). A sheet that lists no Magery puts no limit on a missile."""
    talent, stated = max(features.level("magery"), features.level("power investiture")), _RANGE.match(spell.cost)
    if ruled := re.search(r"per level, up to (\d{1,3})$", spell.cost):
        return int(ruled[1])
    if kind == "missile":
        return points * max(1, talent) if features.has("magery", "power investiture") else 0
    top = int(stated[2]) // points if stated else row.most_levels if row.energy_per_level else 0
    return points * (max(top, talent) if top > 1 else top)


def _time(spell: Spell, row: SpellRow, figures: Figures) -> int:
    if figures.kind == "missile":
        return 1
    text, energy = spell.time.lower(), in_all(figures, figures.cost)
    if "radius" in text:
        seconds = figures.radius
    elif "cost" in text or (isinstance(row.time, str) and (not _seconds(text) or "/sq" in text)):
        seconds = energy * (60 if "min" in (text if "cost" in text else str(row.time)) else 1)
    elif isinstance(row.time, tuple) and not re.match(r"\d+(?![\d/-])", text):
        seconds = row.time[max(0, min(figures.levels, len(row.time)) - 1)]
    else:
        seconds = _seconds(text) or (row.time if isinstance(row.time, int) else 1)
    return max(1, math.ceil(seconds * time_factor(figures)))


def time_factor(figures: Figures) -> float:
    """Twice as long at skill 9 or less, and half as long at 20 and for each 5 more (B237)."""
    skill = 10 if figures.item else figures.level + figures.mana
    return 2 if skill < 10 else 0.5 ** min(30, max(0, skill // 5 - 3))


def _duration(spell: Spell, row: SpellRow) -> int:
    """Sheets say "1 sec" of some spells that are over at once, and whose stun or fright outlasts them."""
    stated = _seconds(spell.duration) if re.match(r"(?i)(up to )?\d", spell.duration) else None
    return row.lasts if stated is None or (stated == 1 and row.features and not row.lasts) else stated


def _upkeep(text: str, row: SpellRow, cost: int) -> int:
    text = text.lower() if text and text != "Varies" else str(row.upkeep)
    if "half" in text or text.startswith("1/2"):
        return -(-cost // 2)
    return cost if "same" in text or _RANGE.match(text) else _number(text, 0)


def _resisted_by(spell: Spell, row: SpellRow) -> str:
    if spell.resisted_by == UNRESISTED:
        return "none"
    stated = f"{spell.resisted_by} {spell.kind.partition('R-')[2]}"
    for text in (stated, row.resisted_by):
        if names := [name for name in RESISTANCES if re.search(rf"(?i)\b{name}\b", text)]:
            return " or ".join(names)
    return "none"


def _is_the_gms(sheet: Sheet, spell: Spell) -> bool:
    """A sheet's line for a touch is otherwise that of the punch which carries it."""
    weapon = weapon_of(sheet, spell.name)
    return weapon is not None and bool(stated_points(weapon.modes[0].damage)) and not weapon.modes[0].damage.strength


def _printed_damage(sheet: Sheet, spell: Spell) -> Damage | None:
    weapon = weapon_of(sheet, spell.name)
    return weapon.modes[0].damage if weapon else None


def _damage(spell: Spell, row: SpellRow | None, printed: Damage | None) -> str:
    if printed and printed.dice.count and printed.kind in (*DAMAGE_KINDS, DIRECT):
        return str(Damage(printed.dice, printed.kind, divisor=printed.divisor, flags=printed.flags))
    if row and not is_unknown(row) and (row.attack or row.features):
        return row.attack.damage if row.attack else ""
    if "miss" not in spell.kind.lower():
        return ""
    return "1d burn ex" if "explosive" in spell.name.lower() else "1d burn"


def stated_points(damage: Damage) -> int:
    """The energy that buys this much damage: 2 for "1d burn ex/2 points", and 0 if it does not say."""
    found = PER_POINT.search(damage.text)
    return max(1, int(found[1] or 1)) if found else 0


def usual_points(spell: Spell) -> int:
    """An exploding missile takes two points for each die (B247), as does any whose cost is "2 to 2×Magery"."""
    found = re.match(r"([1-9]) ?(?:-|–|to) ?\1 ?[x×*] ?Magery", spell.cost, re.I)
    return int(found[1]) if found else 2 if _TWO_POINTS_A_DIE.search(spell.name) else 1


def _number(text: str, otherwise: int) -> int:
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else otherwise


def _seconds(text: str) -> int:
    return _number(text, 0) * next((length for unit, length in _SECONDS.items() if unit in text.lower()), 1)
