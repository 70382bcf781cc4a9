"""Whom a fighter is likely to go for, and what the card remembers."""

from functools import cache
from operator import itemgetter
from typing import Annotated

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.parameters import COMBATANT, Arguments, Kind
from tracker.engine.questions import Option
from tracker.engine.rulebook import Rulebook
from tracker.gurps.core.arms import mode_name
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.status import Fighter


class Remembered(Struct, frozen=True):
    """A row of the rulebook: a field of the attack card that keeps its value for the next attack."""

    key: str
    per_pair: bool = False
    """It describes where two fighters stand, not how one of them likes to fight."""
    always: bool = False
    """It holds even for a typed line, since it is no choice about the blow."""


class Habit(Effect, frozen=True, tag="habit"):
    """A fighter's last attack."""

    stands_alone = True
    target: Id
    settings: Settings


class Standoff(Effect, frozen=True, tag="standoff"):
    """How a fighter last stood to another, without a map."""

    other: Id
    settings: Settings


def likely_targets(fight: Fight, who: Id) -> list[Id]:
    """Foes who are still up come first: the last one attacked, then the nearest."""
    side = fight[who].side
    others = nearest_first(fight[who], [other for other in fight.encounter.present() if other.id != who])
    return sorted(others, key=lambda other: (fight[other].side == side, is_out(fight, other)))


def nearest_first(fighter: Fighter, others: list[Fighter]) -> list[Id]:
    """Of those who are equally near, the last one attacked leads."""
    habit, here, keys = fighter.status.one(Habit), fighter.place, []
    last = habit and habit.target
    for index, other in enumerate(others):
        distance = other.place.hex.distance(here.hex) if other.place and here else 0
        keys.append((distance or 1, other.id != last, index, other.id))
    keys.sort()
    return list(map(itemgetter(3), keys))


def target_options(fight: Fight, who: Id) -> tuple[Option, ...]:
    return tuple(Option(fight[other].name, fight[other].name) for other in likely_targets(fight, who))


def _foes(fight: Fight, before: Arguments) -> tuple[Option, ...]:
    return target_options(fight, before["who"]) if "who" in before else ()


Foe = Annotated[int, Kind(COMBATANT.parse, _foes)]
"""A combatant, offered in the order in which `who` is likely to pick them."""


@cache
def _remembered(rulebook: Rulebook) -> dict[str, Remembered]:
    return {row.key: row for row in rulebook.all(Remembered)}


@cache
def _always_kept(rulebook: Rulebook) -> set[str]:
    return {row.key for row in rulebook.all(Remembered) if row.always}


def remember(fight: Fight, attack: Attack) -> None:
    habit: Settings = {"weapon": mode_name(attack.weapon, attack.mode), "location": attack.location}
    pair: Settings = {}
    rows, status = _remembered(fight.rulebook), fight[attack.who].status
    for key, value in attack.options.items():
        if key in rows:
            (pair if rows[key].per_pair else habit)[key] = value
    if (before := status.one(Habit)) is None or before.target != attack.target or before.settings != habit:
        fight.set_effect(attack.who, Habit(attack.target, habit))
    for standoff in status.all(Standoff):
        if standoff.other == attack.target:
            fight.end_effect(attack.who, standoff)
    if pair:
        fight.add_effect(attack.who, Standoff(attack.target, pair))


def always_kept(fight: Fight, habit: Habit) -> Settings:
    kept = _always_kept(fight.rulebook)
    return {} if kept.isdisjoint(habit.settings) else {key: each for key, each in habit.settings.items() if key in kept}


def standoff(fight: Fight, who: Id, target: Id) -> Settings:
    """The pair's remembered settings. The range between two fighters is the same for both."""
    for each in fight[who].status.all(Standoff):
        if each.other == target:
            return each.settings
    for each in fight[target].status.all(Standoff):
        if each.other == who and "range" in each.settings:
            return {"range": each.settings["range"]}
    return {}
