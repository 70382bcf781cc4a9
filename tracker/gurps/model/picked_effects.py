"""What the GM has picked for a spell that the catalogue lacks. It is kept as phrases, such as "heals 2 HP a level"."""

import re
from functools import lru_cache
from typing import cast, get_args

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.errors import BadInput
from tracker.gurps.model.catalogue import rows, spell_row
from tracker.gurps.model.features import (
    Amount,
    EachTurn,
    Feature,
    Fright,
    Grant,
    Heal,
    Hurt,
    Inflict,
    LeftToGM,
    Lift,
    Only,
    Protection,
    RollBonus,
    ScoreChange,
)
from tracker.gurps.model.ids import RollId, ScoreId
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.model.sheet.own_rows import playable
from tracker.gurps.model.spell_rows import SpellRow

NOTHING, LIKE, A_LEVEL = "nothing in a fight", "works like ", " a level"
SCORES: tuple[ScoreId, ...] = ("ST", "move", "damage")
_PHRASE = re.compile(
    r"(?:(?P<bonus>[+-]\d{1,3}) to (?P<to>.+?)|(?P<verb>does|heals|inflicts|lifts|grants) (?P<what>.+?))"
    r"(?P<past> past DR)?(?P<each> a level)?"
)


def row_of(spell: Spell) -> SpellRow | None:
    """What the GM has picked wins over the catalogue."""
    if spell.own:
        return playable(spell.own)
    return picked_row(spell.name, spell.effects) if spell.effects else spell_row(spell.name)


def is_unknown(row: SpellRow | None) -> bool:
    """The catalogue lacks it, or has only its name and what is left to the GM."""
    return row is None or (not row.page and not row.picked and any(type(each) is LeftToGM for each in row.features))


@lru_cache(maxsize=256)
def picked_row(name: str, phrases: tuple[str, ...]) -> SpellRow:
    """A spell that works like another takes that one's figures too."""
    models = (spell_row(phrase.removeprefix(LIKE)) for phrase in phrases if phrase.startswith(LIKE))
    scales = any(phrase.endswith(A_LEVEL) for phrase in phrases)
    plain = SpellRow(name, energy_per_level=1, most_levels=0) if scales else SpellRow(name, energy=1)
    features = tuple(feature for phrase in phrases for feature in features_in(phrase))
    return replace(next(filter(None, models), plain), name=name, features=features, picked=phrases)


def features_in(phrase: str) -> tuple[Feature, ...]:
    """What cannot be read is left to the GM."""
    if phrase == NOTHING:
        return ()
    if phrase.startswith(LIKE) and (row := spell_row(phrase.removeprefix(LIKE))):
        return row.features
    try:
        return (_read(phrase) or LeftToGM(phrase),)
    except BadInput:
        return (LeftToGM(phrase),)


def _read(phrase: str) -> Feature | None:
    if not (found := _PHRASE.fullmatch(phrase)):
        return None
    what, scales = found["what"], bool(found["each"])
    match found["verb"]:
        case None:
            return _bonus(found["to"], int(found["bonus"]), scales)
        case "does" if parse_damage(what):
            return Hurt(what, scales, bool(found["past"]))
        case "heals" if what.endswith((" HP", " FP")) and (what[:-3].isdecimal() or Dice.parse(what[:-3])):
            return Heal(what[:-3], "HP" if what.endswith("HP") else "FP", scales)
        case "inflicts" if what in rows("condition"):
            return Inflict(what)
        case "lifts" if what in rows("condition"):
            return Lift((what,))
        case "grants" if what.lower() in rows("trait"):
            return Grant(what)
    return None


def _bonus(to: str, bonus: int, scales: bool) -> Feature | None:
    flat, each = (0, bonus) if scales else (bonus, 0)
    if to in ("HP a turn", "FP a turn"):
        return EachTurn(hp=bonus) if to[0] == "H" else EachTurn(fp=bonus)
    if to == "DR":
        return Protection(bonus=flat, bonus_per_level=each)
    if to == "a Fright Check":
        return Fright(flat, each)
    if to in SCORES:
        return ScoreChange(to, bonus=flat, bonus_per_level=each)
    if to not in get_args(RollId):
        return None
    spares_defenses = bonus < 0 and to in ("DX", "IQ", "HT", "Will", "Per")
    return RollBonus(cast(RollId, to), active_only=spares_defenses, bonus=flat, bonus_per_level=each)


def reversed_row(row: SpellRow) -> SpellRow:
    """For a backfire."""
    return replace(row, name=f"{row.name} reversed", features=tuple(filter(None, map(_opposite, row.features))))


def _opposite(feature: Feature) -> Feature | None:
    """None for what has no opposite."""
    match feature:
        case Amount() if feature.bonus or feature.bonus_per_level:
            return replace(feature, bonus=-feature.bonus, bonus_per_level=-feature.bonus_per_level)
        case Heal(amount=amount, to=pool, per_level=scales):
            return Hurt(f"{'3d' if amount == 'all' else amount} {'cr nkb' if pool == 'HP' else 'fat'}", scales, True)
        case Hurt(damage=damage, per_level=scales):
            return Heal(str(parse_damage(damage).dice), per_level=scales)
        case EachTurn(hp=hp, fp=fp):
            return EachTurn(-hp, -fp)
        case Inflict(name=name):
            return Lift((name,))
        case Only():
            return feature
    return None
