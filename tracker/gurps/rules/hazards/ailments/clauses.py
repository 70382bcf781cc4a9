"""The words in which an ailment's times, results and symptoms are written."""

import re
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import astuple

from tracker.engine.dice import Dice, plain_signs
from tracker.engine.errors import BadInput
from tracker.engine.parameters import split_list
from tracker.engine.roster import checked_name
from tracker.gurps.catalogue.named_effects import SUBJECTS
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import rows
from tracker.gurps.model.durations import DAY, HOUR, MINUTE, MONTH
from tracker.gurps.rules.hazards.ailments.form import Ailment, parse_resistance

LONGEST_TEXT = 1000
_UNITS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY, "month": MONTH}
_NUMBER = r"(?:margin|ht|\d{1,3}-ht|\d{1,3}d(?:[+-]\d{1,3})?|\d{1,6})"
_TIME = re.compile(rf"({_NUMBER})(?: ?([x/]) ?([1-9]\d{{0,3}}))? ({'|'.join(_UNITS)})s?", re.ASCII)
_TAILS = re.compile(r"(.+?)(?: at ([+-]\d{1,3}))?(?: (?:for|after) (.+?))?(?: every ([1-9]\d{0,3}))?", re.I | re.ASCII)
_LOSS = re.compile(rf"({_NUMBER}) (hp|fp|tox)", re.ASCII)
_COUNTED = re.compile(rf"(regain|drain|restore|drunker) ({_NUMBER})(?: fp)?", re.ASCII)
_MODIFIER = re.compile(r"([+-]\d{1,3}) (?:to )?([a-z]+)", re.ASCII)
_SYMPTOM = re.compile(r"(\d{1,2}(?:/[1-9]\d?)?)(?: (hp|fp))? ?: ?(.+)", re.I | re.ASCII)
_WORDS = ("ends", "rolls stop", "does not count", "repay", "soberer", "cripple eye")


class Time(Struct, frozen=True):
    number: str
    """A figure, dice, "margin", "ht" or "20-ht"."""
    factor: Fraction
    unit: int


class Clause(Struct, frozen=True):
    verb: str
    number: str = ""
    name: str = ""
    """Of a condition, trait or ailment, or what a modifier is for."""
    time: Time | None = None
    """How long it lasts; for "then", how long it waits. With none it lasts as long as the ailment."""
    every: int = 1
    """It happens on one cycle in so many."""
    for_good: bool = False


class Symptom(Struct, frozen=True):
    fraction: Fraction
    pool: str
    clauses: tuple[Clause, ...]


def parse_time(text: str) -> Time:
    found = _TIME.fullmatch(" ".join(plain_signs(text).lower().split()))
    if not found:
        raise BadInput(f"“{text[:40]}” is not a time such as 10 minutes, 1d hours, margin minutes or 20-HT seconds.")
    factor = Fraction(int(found[3] or 1))
    return Time(found[1], 1 / factor if found[2] == "/" else factor, _UNITS[found[4]])


def dice_of(number: str, ht: int, margin: int) -> Dice:
    """A number that rests on HT is at least 1."""
    if "d" in number:
        return Dice.parse(number)
    if number.endswith("ht"):
        return Dice(0, max(1, int(number[:-3]) - ht if "-" in number else ht))
    return Dice(0, margin if number == "margin" else int(number))


def parse_results(fight: Fight, text: str) -> tuple[Clause, ...]:
    return tuple(_clause(fight, part) for part in split_list(" ".join(plain_signs(text).split())))


def is_one_name(name: str) -> bool:
    """Whether it can follow "then" or "trait" without being read as more than a name."""
    tails = _TAILS.fullmatch(name)
    return "," not in name and tails is not None and tails[1] == name


def _clause(fight: Fight, text: str) -> Clause:
    tails = _TAILS.fullmatch(text)
    assert tails is not None
    head, lower, for_good = tails[1], tails[1].lower(), (tails[3] or "").lower() == "good"
    rest = Clause("", "", "", parse_time(tails[3]) if tails[3] and not for_good else None, int(tails[4] or 1), for_good)
    verb, _, name = head.partition(" ")
    if verb.lower() in ("then", "trait") and name:
        return rest.__replace__(verb=verb.lower(), name=checked_name(name), number=tails[2] or "")
    if verb.lower() == "lingers" and name:
        return rest.__replace__(verb="lingers", time=parse_time(name))
    if found := _LOSS.fullmatch(lower):
        return rest.__replace__(verb=found[2].replace("tox", "hp"), number=found[1])
    if found := _COUNTED.fullmatch(lower):
        return rest.__replace__(verb=found[1], number=found[2])
    if (found := _MODIFIER.fullmatch(lower)) and found[2] in SUBJECTS and found[2] not in ("hp", "fp"):
        return rest.__replace__(verb="modifier", number=found[1], name=found[2])
    if lower in _WORDS:
        return rest.__replace__(verb=lower)
    if lower in rows("condition"):
        return rest.__replace__(verb="condition", name=lower)
    raise BadInput(f"“{text[:60]}” is not a result such as 1d hp, 2 fp, -2 dx, coughing for margin minutes, or ends.")


def parse_symptoms(fight: Fight, text: str) -> list[Symptom]:
    symptoms = []
    for part in filter(None, map(str.strip, text.split(";"))):
        found = _SYMPTOM.fullmatch(part)
        clauses = parse_results(fight, found[3]) if found else ()
        if not found or any(each.verb not in ("condition", "modifier") or each.time for each in clauses):
            raise BadInput(f"“{part[:60]}” is not a symptom such as 1/3: -2 dx, or 1/2 fp: drowsy.")
        symptoms.append(Symptom(Fraction(found[1]), (found[2] or "hp").lower(), clauses))
    return symptoms


def parse_cycles(text: str) -> Dice | None:
    if not text.strip():
        return None
    if not re.fullmatch(r"[1-9]\d{0,3}|[1-9]\d?d", text.strip().lower(), re.ASCII):
        raise BadInput(f"“{text[:20]}” is not a number of cycles such as 6 or 3d. Leave it empty for no end.")
    return dice_of(text.strip().lower(), 0, 0)


def results_of(fight: Fight, ailment: Ailment) -> list[Clause]:
    texts = (ailment.onset, ailment.failure, ailment.success, ailment.critical_failure, ailment.critical_success)
    return [clause for text in texts for clause in parse_results(fight, text)]


def check_form(fight: Fight, ailment: Ailment) -> None:
    """Raise BadInput at the first part that cannot be read."""
    if any(len(str(part)) > LONGEST_TEXT for part in astuple(ailment)):
        raise BadInput(f"No part of a hazard can be longer than {LONGEST_TEXT:,} characters.")
    for time in filter(None, (ailment.delay, ailment.cycle)):
        parse_time(time)
    if ailment.resistance:
        parse_resistance(ailment.resistance)
    if parse_cycles(ailment.cycles) is None and not ailment.cycle:
        raise BadInput("A hazard with no end needs a time between its checks: fill in “Repeats every”.")
    if ailment.recovery and min(ailment.recovery) < 1:
        raise BadInput("Each figure of a hazard's recovery must be 1 or more.")
    parse_symptoms(fight, ailment.symptoms)
    if not results_of(fight, ailment.__replace__(success="")):
        raise BadInput("The hazard does nothing: fill in “On a failure”, as in 1d hp.")
