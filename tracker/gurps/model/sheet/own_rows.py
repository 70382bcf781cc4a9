"""Rows that the GM has made. They come from files, so each is checked before it is played."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TypeVar, cast

from msgspec.structs import asdict, replace

from tracker.engine.dice import Dice
from tracker.engine.errors import BadInput
from tracker.gurps.model import features as kinds
from tracker.gurps.model.catalogue import rows, trait_sources
from tracker.gurps.model.features import Action, CatalogueRow, Feature, LeftToGM
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.model.spell_rows import SpellRow

R = TypeVar("R", bound=CatalogueRow)

MOST_FEATURES, LARGEST_FIGURE, LONGEST_TIME = 40, 1000, 400 * 86_400
OPEN_KINDS: tuple[type, ...] = (
    *(kinds.RollBonus, kinds.ScoreChange, kinds.Protection, kinds.EachTurn, kinds.Grant, kinds.Bar),
    *(kinds.Immunity, kinds.Resistance, kinds.InjuryFrom, kinds.StrikesAs, kinds.Locates, kinds.Lighting),
    *(kinds.Hurt, kinds.Heal, kinds.Inflict, kinds.Lift, kinds.Cure, kinds.Fright, kinds.Force, kinds.WeaponDamage),
    *(kinds.Action, kinds.Trial, kinds.When, kinds.Ends, kinds.LeftToGM),
)
"""The GM can fill these in freely. Any other kind is played only as the catalogue has it somewhere."""
_ROLLS = ("", "ST", "DX", "IQ", "HT", "Will", "Per", "1d")
_NESTED = ("then", "success", "failure")
_TIMES = ("seconds", "recharge")
_DEEPEST = 3


@cache
def _ours() -> frozenset[Feature]:
    listed = (row for kind in ("trait", "condition", "spell", "effect", "item") for row in rows(kind).values())
    return frozenset(feature for row in listed for feature in row.features)


def _problems(feature: Feature, depth: int) -> Iterator[str]:
    """Some are raised as BadInput."""
    if type(feature) not in OPEN_KINDS or depth > _DEEPEST:
        yield "This can be played only as the program's own rules have it."
    for key, value in asdict(feature).items():
        if isinstance(value, int | float) and abs(value) > (LONGEST_TIME if key in _TIMES else LARGEST_FIGURE):
            yield f"{value:,} is too large."
        elif isinstance(value, int | float) and value < 0 and key in (*_TIMES, "times", "times_per_level", "yards"):
            yield f"{value} is below 0."
        elif key in _NESTED and isinstance(value, tuple):
            yield from filter(None, (problem_with(each, depth + 1) for each in value[:MOST_FEATURES]))
            yield from ["It has too many parts."] * (len(value) > MOST_FEATURES)
    match feature:
        case kinds.Hurt(damage=damage) | kinds.WeaponDamage(damage=damage):
            parse_damage(damage)
        case kinds.Heal(amount=amount) if amount != "all" and not (amount.isdecimal() and len(amount) < 5):
            Dice.parse(amount)
        case kinds.Grant(trait=trait) if not any(trait_sources(trait)):
            yield f"There is no trait “{trait}”."
        case kinds.Lighting(darkness=darkness) if not isinstance(darkness, int):
            yield "A light needs one level of darkness."
        case kinds.ScoreChange() if not feature.times or not feature.times_per_level:
            yield from ["That figure cannot be multiplied by 0."] * (feature.to not in ("shock", "pain"))
        case kinds.Trial(roll=roll) | kinds.Ends(on="roll", roll=roll) if roll not in _ROLLS[1:]:
            yield "Say which attribute is rolled."
        case Action():
            usual = Action(then=feature.then)
            if any(
                getattr(feature, key) != getattr(usual, key)
                for key in ("effect", "rule", "area", "ailment", "level", "lasts")
            ):
                yield "This can be played only as the program's own rules have it."
            if feature.resisted_by not in _ROLLS[:-1] or feature.seconds < 1 or min(feature.fp, feature.uses) < 0:
                yield "It needs an attribute to resist with, at least a second, and no cost below 0."


def problem_with(feature: Feature, depth: int = 0) -> str:
    """Why it cannot be played, as a sentence; or nothing."""
    try:
        problem = next(_problems(feature, depth), "")
    except BadInput as error:
        problem = str(error)
    return "" if problem and feature in _ours() else problem


def _spell_problem(row: SpellRow) -> str:
    times = (row.time,) if isinstance(row.time, int) else () if isinstance(row.time, str) else row.time or (-1,)
    costs = (row.energy, row.energy_per_level, row.most_levels, row.least_radius, *row.energy_steps)
    if not all(0 <= each <= LARGEST_FIGURE for each in costs) or not all(0 <= each <= LONGEST_TIME for each in times):
        return "A cost or a casting time is out of range."
    try:
        _ = row.attack and row.attack.damage and parse_damage(row.attack.damage)
    except BadInput as error:
        return str(error)
    return ""


def problems_of(row: CatalogueRow) -> list[str]:
    found = [*map(problem_with, row.features[:MOST_FEATURES]), _spell_problem(row) if isinstance(row, SpellRow) else ""]
    found += ["It has too many parts."] * (len(row.features) > MOST_FEATURES)
    found += ["Its duration is out of range."] * (not 0 <= row.lasts <= LONGEST_TIME)
    return [each for each in found if each]


def playable(row: R) -> R:
    """What cannot be played is left to the GM rather than refused, so that no later catalogue locks a file."""
    return cast(R, _playable(row))


@lru_cache(maxsize=512)
def _playable(row: CatalogueRow) -> CatalogueRow:
    if isinstance(row, SpellRow) and (problem := _spell_problem(row)):
        return type(row)(row.name, row.page, (LeftToGM(f"all of it ({problem})"),))
    features = tuple(
        LeftToGM(f"a part that cannot be played ({problem})") if (problem := problem_with(each)) else each
        for each in row.features[:MOST_FEATURES]
    )
    return replace(row, features=features, reads="", lasts=max(0, min(row.lasts, LONGEST_TIME)))
