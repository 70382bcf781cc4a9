"""A spell's figures for one casting, starting from the text on the sheet."""

import re

from msgspec import Struct

from tracker.engine.questions import Value
from tracker.gurps.model.catalogue import spell_row
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.character import Sheet, Spell
from tracker.gurps.model.sheet.damage import KINDS as DAMAGE_KINDS
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.wording import describe

KINDS = ("regular", "area", "missile", "blocking", "information", "other")
RESISTANCES = ("Will", "HT", "ST", "DX", "IQ", "Per")
PAGE = "B235"

_PER_POINT = re.compile(r"(?:/|\bper) ?(\d{1,2})? ?(?:points?|pts?|energy|en|FP)\b\.?", re.I)
_TWO_POINTS_A_DIE = re.compile(r"explosive|^concussion$", re.I)
_SECONDS = {"sec": 1, "min": 60, "hr": 3600, "hour": 3600, "day": 86400}


class Figures(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    spell: str
    level: int
    kind: str = "regular"
    cost: int = 1
    """Before the discount for skill; for a missile, the energy put in each second."""
    source: str = "FP"
    time: int = 1
    duration: int = 0
    """Seconds; 0 is over at once."""
    upkeep: int = 0
    """0 cannot be kept up."""
    resisted: str = "none"
    yards: int = 0
    """To the subject, where no map tells."""
    effect: str = ""
    """Modifiers on the subject while it runs."""
    damage: str = "1d burn"
    """A missile's, for each `points` of energy."""
    points: int = 1
    radius: int = 1
    """Of an area, in yards. Its cost and upkeep are for each of them."""
    settings: dict[str, Value] = {}
    """Those of the fields that other rules put on the card, such as an area's centre."""


class SpellEffect(Effect, frozen=True):
    """A base class for the spells that a caster holds or keeps on."""

    figures: Figures

    @property
    def title(self) -> str:
        return self.figures.spell


def usual_figures(sheet: Sheet, spell: Spell) -> Figures:
    kind = next((kind for kind in KINDS if kind[:4] in spell.kind.lower()), "regular" if not spell.kind else "other")
    row = spell_row(spell.name) or SpellRow(spell.name)
    resistance = f"{spell.resisted_by} {spell.kind.partition('R-')[2]}".lower()
    weapon = next((weapon for weapon in sheet.weapons if weapon.name == spell.name and weapon.modes), None)
    damage = weapon.modes[0].damage if weapon else None
    points = (damage and stated_points(damage)) or usual_points(spell)
    cost = max(row.energy_per_level, _number(spell.cost, points if kind == "missile" else 1))
    return Figures(
        spell.name,
        spell.level,
        kind,
        max(cost, points) if kind == "missile" and points > 1 else cost,
        time=max(1, _seconds(spell.time)),
        duration=_seconds(spell.duration) if spell.duration else row.lasts,
        upkeep=_upkeep(spell.upkeep or str(row.upkeep), cost),
        resisted=next((name for name in RESISTANCES if re.search(rf"\b{name.lower()}\b", resistance)), "none"),
        damage=_damage_a_point(spell, damage),
        points=points,
    )


def _upkeep(text: str, cost: int) -> int:
    return cost if "same" in text.lower() else -(-cost // 2) if "half" in text.lower() else _number(text, 0)


def with_energy(figures: Figures, spell: Spell, energy: int) -> Figures:
    """For a spell with a row, an upkeep of "same" or "half" follows the energy, unless the GM has changed it."""
    row = spell_row(spell.name)
    if row and figures.upkeep == _upkeep(spell.upkeep or str(row.upkeep), figures.cost):
        figures = figures.__replace__(upkeep=_upkeep(spell.upkeep or str(row.upkeep), energy))
    return figures.__replace__(cost=energy)


def row_in_force(figures: Figures) -> SpellRow | None:
    """An effect that is typed on the card takes the place of the row."""
    return None if figures.effect or figures.kind == "missile" else spell_row(figures.spell)


def effect_level(figures: Figures) -> int:
    """What the energy buys, before any discount for skill; 0 without a row."""
    if (row := row_in_force(figures)) is None:
        return 0
    return min(row.most_levels, figures.cost // row.energy_per_level) if row.energy_per_level else 1


def what_it_gives(figures: Figures) -> str:
    """For the card."""
    row = row_in_force(figures)
    return f"{describe(row, effect_level(figures))} {_price(row)}".strip() if row else ""


def what_it_does(spell: Spell) -> str:
    """For the sheet."""
    row = spell_row(spell.name)
    return f"{describe(row)} {_price(row)}".strip() if row else ""


def _price(row: SpellRow) -> str:
    return f"{row.energy_per_level} energy a level, up to {row.most_levels} levels." * bool(row.energy_per_level)


def stated_points(damage: Damage) -> int:
    """The energy that buys this much damage: 2 for "1d burn ex/2 points", and 0 if it does not say."""
    found = _PER_POINT.search(damage.text)
    return max(1, int(found[1] or 1)) if found else 0


def usual_points(spell: Spell) -> int:
    """An exploding missile takes two points for each die (B247), as does any whose cost is "2 to 2×Magery"."""
    found = re.match(r"([1-9]) ?(?:-|–|to) ?\1 ?[x×*] ?Magery", spell.cost, re.I)
    return int(found[1]) if found else 2 if _TWO_POINTS_A_DIE.search(spell.name) else 1


def scaled(damage: Damage, energy: int, points: int) -> Damage:
    """The damage that `energy` buys, at `damage` for each whole `points`."""
    times = max(1, energy // max(1, points))
    dice = damage.dice.__replace__(count=damage.dice.count * times, adds=damage.dice.adds * times)
    return damage.__replace__(dice=dice, text=_PER_POINT.sub("", damage.text).strip())


def _damage_a_point(spell: Spell, printed: Damage | None) -> str:
    if printed and printed.dice.count and printed.kind in DAMAGE_KINDS:
        return str(Damage(printed.dice, printed.kind, divisor=printed.divisor, flags=printed.flags))
    return "1d burn ex" if "explosive" in spell.name.lower() else "1d burn"


def _number(text: str, otherwise: int) -> int:
    found = re.search(r"\d{1,4}", text)
    return int(found[0]) if found else otherwise


def _seconds(text: str) -> int:
    return _number(text, 0) * next((length for unit, length in _SECONDS.items() if unit in text.lower()), 1)


def discounted(figures: Figures, cost: int) -> int:
    """1 less at skill 15, and 1 less again for each further 5 levels. Blocking spells get no discount."""
    return cost if figures.kind == "blocking" else max(0, cost - max(0, figures.level // 5 - 2))
