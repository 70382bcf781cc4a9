"""What a row does, in words. They come from its features, so that a sheet cannot claim more than happens."""

from fractions import Fraction
from functools import cache

from tracker.engine.modifiers import signed
from tracker.engine.names import listing
from tracker.gurps.model import catalogue
from tracker.gurps.model.area_wording import area_clause
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.features import (
    Action,
    Against,
    Amount,
    AreaFeature,
    Bar,
    CatalogueRow,
    Counted,
    EachTurn,
    Feature,
    Fright,
    Grant,
    Heal,
    Hurt,
    Immunity,
    Inflict,
    InjuryFrom,
    LeftToGM,
    Lift,
    Procedure,
    Protection,
    Resistance,
    RollBonus,
    ScoreChange,
)

_BARS = {
    "acting": "must Do Nothing",
    "defending": "has no defense",
    "fighting": "is out of the fight",
    "standing": "falls",
}


@cache
def words() -> dict[str, dict[str, str]]:
    return catalogue.table("words", dict[str, dict[str, str]])


def describe(row: CatalogueRow, level: int | None = None) -> str:
    """With no level, it says what each level gives."""
    clauses = [_clause(feature, level) for feature in row.features]
    return " ".join(f"{clause[:1].upper()}{clause[1:]}." for clause in clauses)


def _amount(feature: Amount | Resistance, level: int | None) -> str:
    if level is not None or not feature.bonus_per_level:
        return signed(feature.at(level or 0))
    return f"{signed(feature.bonus)}, and " * bool(feature.bonus) + f"{signed(feature.bonus_per_level)} a level"


def _threats(feature: Against) -> str:
    threats = [words()["threats"].get(each, each) for each in feature.to]
    return listing([*threats, *feature.named]) or "what its brackets name"


def _times(feature: Hurt | Heal, level: int | None) -> str:
    return "" if not feature.per_level or level == 1 else " a level" if level is None else f" ×{level}"


def _clause(feature: Feature, level: int | None) -> str:
    match feature:
        case RollBonus():
            rolls = [words()["rolls"].get(each, each) for each in (*feature.rolls, feature.skill) if each]
            limits = f" {feature.situation}".rstrip() + ", but not to defend or resist" * feature.active_only
            return f"{_amount(feature, level)} to {listing(rolls)}{limits}"
        case ScoreChange(to=to) if feature.bonus or feature.bonus_per_level:
            return f"{_amount(feature, level)} to {words()['scores'][to]}" + " with what it names" * feature.named_only
        case ScoreChange(to=to, times=0):
            return f"no {words()['scores'][to]}"
        case ScoreChange(to=to):
            times = Fraction(feature.times * feature.times_per_level ** min(level or 1, 20)).limit_denominator(1000)
            return f"{words()['scores'][to]} ×{times}" + " a level" * (level is None and feature.times_per_level != 1)
        case Protection():
            return f"{_amount(feature, level)} to DR"
        case Immunity(to=conditions):
            return f"is never {listing(conditions, 'or')}"
        case Resistance(immune=True):
            return f"is immune to {_threats(feature)}"
        case Resistance():
            return f"{_amount(feature, level)} to resist {_threats(feature)}"
        case InjuryFrom(times=factor):
            return (f"takes ×{factor:g}" if factor else "takes no") + f" injury from {_threats(feature)}"
        case EachTurn(hp=hp, fp=fp):
            return listing([f"{signed(value)} {pool}" for pool, value in (("HP", hp), ("FP", fp)) if value]) + " a turn"
        case Grant(trait=trait):
            return f"includes {trait}"
        case Bar(to=barred):
            return listing([_BARS[each] for each in barred])
        case AreaFeature():
            return area_clause(feature, level)
        case Counted(within=figures):
            return f"is counted in {figures}"
        case LeftToGM(what=what):
            return f"left to the GM: {what}"
        case Action(effect=effect):
            return f"when used: {describe(catalogue.rows('effect')[effect.lower()], level).removesuffix('.')}"
        case Hurt(damage=damage):
            return f"does {damage}{_times(feature, level)}" + " past DR" * feature.past_dr
        case Heal(amount=amount, to=pool):
            return f"restores {amount} {pool}{_times(feature, level)}"
        case Inflict(name=name):
            return f"the subject is {name}"
        case Lift(conditions=conditions):
            return f"the subject is no longer {listing(conditions, 'or')}"
        case Fright(bonus=bonus, bonus_per_level=more):
            at = _amount(Amount(bonus=bonus, bonus_per_level=more), level)
            return "a Fright Check" + f" at {at}" * (at != "+0")
        case Procedure(name=name, figures=figures):
            return words()["procedures"][name].format(*figures, time=duration_text(figures[-1] if figures else 0))
