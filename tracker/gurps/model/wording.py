"""What a row does, in words. They come from its features, so that a sheet cannot claim more than happens."""

import re
from fractions import Fraction
from functools import cache

from tracker.engine.modifiers import signed
from tracker.engine.names import listing
from tracker.gurps.model import catalogue
from tracker.gurps.model.area_wording import area_clause
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.features import (
    IMMUNE,
    Action,
    AddEffect,
    Against,
    Amount,
    AreaFeature,
    Around,
    Aura,
    Bane,
    Bar,
    CatalogueRow,
    Counted,
    Cripple,
    Cure,
    EachTurn,
    Ends,
    Exposure,
    Feature,
    Fills,
    Force,
    Fright,
    Grant,
    HarmGear,
    Heal,
    Hurt,
    Immunity,
    Inflict,
    InjuryFrom,
    Keeps,
    LeftToGM,
    Lift,
    Locates,
    Only,
    Pick,
    Procedure,
    Protection,
    Resistance,
    RollBonus,
    ScoreChange,
    SelfControl,
    StrikesAs,
    Summon,
    Switch,
    Transfer,
    Trial,
    WeaponDamage,
    When,
)
from tracker.gurps.model.threats import ELEMENTS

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
    clauses = [clause(feature, level) for feature in row.features]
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


def _clauses(features: tuple[Feature, ...], level: int | None, word: str = "and") -> str:
    clauses = [clause(each, level) for each in features]
    return listing([each[:1].lower() + each[1:] for each in clauses], word)


def _action(action: Action, level: int | None) -> str:
    is_slow = action.seconds > 1 and action.maneuver != "free"
    terms = (
        "a free action" if action.maneuver == "free" else action.maneuver.capitalize(),
        is_slow and duration_text(action.seconds),
        action.fp and f"{action.fp} FP",
        action.uses and f"{action.uses * (level or 1 if action.uses_per_level else 1)} a day",
        action.recharge and f"{duration_text(action.recharge)} to recharge",
        action.roll and action.roll + f" against {action.resisted_by}" * bool(action.resisted_by),
    )
    at = int(action.level) if action.level.isdecimal() else None if action.level else level
    effect = catalogue.rows("effect").get(action.effect.lower())
    does = (
        action.ailment and f"one dose of {action.ailment}",
        effect and (describe(effect, at).removesuffix(".") or f"the subject is marked “{effect.name}”"),
        action.then and describe(CatalogueRow("", features=action.then), at).removesuffix("."),
        action.rule and words()["actions"][action.rule],
        action.resisted_by and not action.roll and f"{action.resisted_by}{action.bonus or ''} resists",
        action.radius and f"radius {action.radius} yards",
        "d" in action.level and f"{action.level} levels",
        action.area and f"on the ground, an area of {action.area}",
        action.lasts and "for " + action.lasts.replace("margin minutes", "a minute per point of victory"),
        action.judged and "the GM rules on the rest",
    )
    return (
        f"when used ({', '.join(str(each) for each in terms if each)}): {'; '.join(str(each) for each in does if each)}"
    )


def clause(feature: Feature, level: int | None) -> str:
    match feature:
        case RollBonus() if feature.bonus == IMMUNE:
            return f"needs no roll to resist {feature.hazard}"
        case Amount(situation=situation) if situation.startswith(("to ", "on ", "for ")):
            return f"{_amount(feature, level)} {situation}"
        case Amount(situation=situation) if situation:
            return f"{clause(feature.__replace__(situation=''), level)} {situation}"
        case RollBonus():
            rolls = [words()["rolls"].get(each, each) for each in (*feature.rolls, feature.skill) if each]
            return (
                f"{_amount(feature, level)} to {listing(rolls)}" + ", but not to defend or resist" * feature.active_only
            )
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
        case Resistance(immune=True) if not ELEMENTS.isdisjoint(feature.to):
            return f"needs no roll to resist {_threats(feature)}"
        case Resistance(immune=True):
            return f"is immune to {_threats(feature)}"
        case Resistance():
            return f"{_amount(feature, level)} to resist {_threats(feature)}"
        case InjuryFrom(times=factor):
            return (f"takes ×{factor:g}" if factor else "takes no") + f" injury from {_threats(feature)}"
        case Bane(of=procedure):
            return words()["banes"][procedure].format(_threats(feature))
        case Switch(when="", on=is_on):
            return f"is switched {'off' if is_on else 'on'} with a Ready"
        case Switch(when=when):
            return f"the GM switches it on {when}"
        case Locates(yards=yards, finds=finds):
            how = "as if by sight" if feature.exact else "in place of a Hearing roll"
            limits = f" within {yards} yards" * bool(yards) + f" through {feature.through}" * bool(feature.through)
            return f"finds {finds or 'a foe'} that it cannot see{limits}, {how}" + ", on a Sense roll" * feature.roll
        case Exposure(what=what, every=every):
            loss = f"loses {feature.amount} {'FP' if feature.fatigue else 'HP'}"
            often = f"every {duration_text(every)}" if every else "each time"
            return f"{loss} {often} {'without' if feature.lacking else 'when exposed to'} {what}"
        case Keeps(what=what, yards=yards):
            return f"does not come within {yards} yd of {what}, once the GM points at it"
        case EachTurn(hp=hp, fp=fp):
            return listing([f"{signed(value)} {pool}" for pool, value in (("HP", hp), ("FP", fp)) if value]) + " a turn"
        case Grant(trait=trait):
            return f"includes {trait}"
        case Bar(to=barred):
            return listing([_BARS[each] for each in barred])
        case AreaFeature():
            return area_clause(feature, level)
        case SelfControl(to=to, failure=failure, when=when, by_itself=by_itself, against=against, bonus=bonus):
            roll = words()["self-control"][against] + f" at {signed(bonus)}" * bool(bonus)
            verb = "makes" if by_itself else "is offered"
            return f"{words()['self-control'][when]}, {verb} {roll} to {to}, or {failure}"
        case Counted(within=figures):
            return f"is counted in {figures}"
        case LeftToGM(what=what):
            return f"left to the GM: {what}"
        case Action():
            return _action(feature, level)
        case Hurt(damage=damage, past_dr=True, per_level=False) if re.fullmatch(r"\d+ fat", damage):
            return f"costs the subject {damage.split()[0]} FP"
        case Hurt(damage=damage):
            return f"does {damage}{_times(feature, level)}" + " past DR" * feature.past_dr
        case Heal(amount=amount, to=pool):
            return f"restores {amount} {pool}{_times(feature, level)}"
        case Inflict(name=name, level=depth, then=then):
            recovery = f", and recovers at {signed(depth)}" * bool(depth)
            return f"the subject is {name}{recovery}" + f", and afterward {then}" * bool(then)
        case WeaponDamage(damage=damage, to=to):
            return f"one {to} weapon adds a follow-up of {damage}"
        case When(on=on, then=then, spares_caster=spares):
            return f"{words()['moments'][on]}{', unless it is on the caster' * spares}: {_clauses(then, level)}"
        case Ends(on=on, roll=roll, bonus=bonus, contest=contest, deed=deed):
            how = words()["endings"][on].format(roll=roll + signed(bonus) * bool(bonus), deed=deed)
            return f"it ends {how}" + " that beats the caster's" * contest
        case StrikesAs(threat=threat):
            return f"its blows count as {threat}"
        case Only(subjects=subjects):
            return f"works only on {subjects}"
        case Cure(of=ill, level=least):
            return f"at level {least}, " * (least > 1) + words()["cures"][ill]
        case HarmGear(damage=damage):
            each = " a level" if level is None else f" ×{level}" * (level > 1)
            return f"does {damage}{each} to a weapon or shield in the subject's hands"
        case Cripple():
            return "cripples an arm or a leg"
        case Force(to=to, yards=yards):
            return words()["forced"][to].format(f"{yards} yd")
        case Trial(roll=roll, bonus=bonus, plus_margin=plus_margin, success=success, failure=failure, only_if=states):
            who = f"one who is {listing(states, 'or')}" if states else "the subject"
            ways = (("a success", success), ("a 1" if roll == "1d" else "a failure", failure))
            results = "".join(f"; on {way}, {_clauses(then, level)}" for way, then in ways if then)
            return f"{who} rolls {roll}{signed(bonus) * bool(bonus)}{' plus the margin' * plus_margin}{results}"
        case Pick(options=options):
            return f"as the caster picks, {_clauses(options, level, 'or')}"
        case AddEffect(name=name, per_level=per_level, to_caster=to_caster):
            row = catalogue.rows("effect")[name.lower()]
            time = duration_text(row.lasts * ((level or 1) if per_level else 1))
            does = "the caster gains " * to_caster + _clauses(row.features, level)
            return f"{does} for {time}" + " a level" * (per_level and level is None)
        case Around(yards=yards, beyond=beyond, then=then):
            return f"{f'from {beyond} to' if beyond > 0 else 'within'} {yards} yd, {_clauses(then, level)}"
        case Transfer(source="caster"):
            return "the caster takes on as much of the subject's injury as they choose"
        case Transfer():
            return f"lends {level or 1} HP{' a level' * (level is None)} for an hour"
        case Aura(name=name, radius=radius):
            inside = [each for each in catalogue.rows("effect")[name.lower()].features if type(each) is not Fills]
            return f"for others within a radius of {radius} yards, {_clauses(tuple(inside), level)}"
        case Summon(creature=creature):
            return f"brings an ally into the fight: {creature}"
        case Lift(conditions=conditions):
            return f"the subject is no longer {listing(conditions, 'or')}"
        case Fright(bonus=bonus, bonus_per_level=more):
            at = _amount(Amount(bonus=bonus, bonus_per_level=more), level)
            return "a Fright Check" + f" at {at}" * (at != "+0")
        case Procedure(name="flight", figures=(move,)):
            return f"flies at air Move {move}, and falls if that is taken away"
        case Procedure(name=name, figures=figures):
            return words()["procedures"][name].format(*figures, time=duration_text(figures[-1] if figures else 0))
