"""A forecast meets the same situations run after run, and so keeps the plans that the rules gave for them.

A fight that keeps a log works everything out afresh, and a test holds that the two come to the same.
"""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, TypeVar, cast

from tracker.engine.encounter import Id
from tracker.engine.memo import set_result
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Refusal
from tracker.gurps.analysis.tactics.situations import ground_between, ground_under, is_ordinary, lineup, situation
from tracker.gurps.core.attack.card import KNOWN_PLAN, Order, plan_in_full
from tracker.gurps.core.attack.plan import Attack, attack_refusals, attack_target
from tracker.gurps.core.defense.options import Ranked, Threat, ranked_defenses
from tracker.gurps.core.defense.sequence import KNOWN_DEFENSES
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.movement.engagement import engagement

T = TypeVar("T")

MOST_KEPT = 10_000
"""Plans, which take about 30 MB."""
_MOST_IN_A_LINEUP = 16
"""More fighters than this never stand twice alike."""

_kept: dict[Hashable, Any] = {}
_alive: dict[int, object] = {}
"""The sheets and maps that the keys name."""


def _recalled(key: Hashable, work_out: Callable[..., T], fight: Fight, *arguments: object) -> T:
    known = _kept.get(key, _kept)
    if known is _kept:
        if len(_kept) >= MOST_KEPT:
            _kept.clear()
            _alive.clear()
        for each in (fight.encounter.board, *map(attrgetter("sheet"), fight.encounter.combatants)):
            _alive[id(each)] = each
        known = _kept[key] = work_out(fight, *arguments)
    return cast(T, known)


def recalled_move(plan: Callable[..., T], fight: Fight, who: Id, foe: Id, *more: Hashable) -> T:
    """What `plan(fight, who, foe, *more)` gives."""
    if fight.random and len(fight.encounter.combatants) <= _MOST_IN_A_LINEUP and (key := situation(fight, who, foe)):
        return _recalled((plan, key, lineup(fight), more), plan, fight, who, foe, *more)
    return plan(fight, who, foe, *more)


@KNOWN_PLAN.hook()
def _known_plan(fight: Fight, order: Order, usual: Attack | None) -> Attack | None:
    who, target, settings = order
    key = "weapon" in settings and situation(fight, who, target)
    if not (key and (ground := ground_between(fight, who, target))):
        return usual
    if (known := _recalled((key, ground, *settings.items()), _if_placed, fight, order)) is None:
        return usual
    attack, refusals, roll = known
    set_result(fight, attack_refusals, attack, refusals)
    set_result(fight, attack_target, attack, roll)
    return attack


def _if_placed(fight: Fight, order: Order) -> tuple[Attack, list[Refusal], Tally] | None:
    """Whether a step can be taken, and which, depends on where all the others stand."""
    attack = plan_in_full(fight, *order)
    at = attack and engagement(fight, attack)
    if attack and at and at.is_placed and not at.step and is_ordinary(fight, attack):
        return attack, attack_refusals(fight, attack), attack_target(fight, attack)
    return None


@KNOWN_DEFENSES.hook()
def _known_defenses(fight: Fight, threat: Threat, usual: Ranked | None) -> Ranked | None:
    strike, options = threat
    attack = strike.attack
    key = situation(fight, attack.target, attack.who, is_defending=True)
    if not key or strike.damage or (ground := ground_under(fight, attack.target, attack.who)) is None:
        return usual
    if not is_ordinary(fight, attack):
        return usual
    blow = attack.weapon, attack.mode, attack.location, attack.position, *attack.options.items()
    key = key, ground, blow, strike.hits, strike.tags, *options.items()
    return _recalled(key, ranked_defenses, fight, strike, options)
