"""Wounded: an open wound that a foe can go for (B162)."""

from collections.abc import Iterator
from fractions import Fraction

from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, Attack, Strike
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import WOUNDING, Blow


def _is_aimed_at_it(fight: Fight, attack: Attack) -> bool:
    return bool(attack.options.get("old wound")) and fight.features(attack.target).has("wounded")


@ATTACK_FIELDS.hook("wounded")
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if fight.features(attack.target).has("wounded"):
        tip = "For a foe who knows of it: −7 to hit, and ×1.5 injury."
        yield Field("old wound", "At the old wound", _is_aimed_at_it(fight, attack), page="B162", tip=tip)


@ATTACK_MODIFIERS.hook("wounded", "old wound")
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    yield Modifier("At the old wound", -7 * _is_aimed_at_it(fight, attack), "B162")


@BLOW.hook("wounded", "old wound")
def _mark(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    if not _is_aimed_at_it(fight, strike.attack):
        return blow
    return blow.__replace__(tags=blow.tags | {"old wound"}, remarks=(*blow.remarks, "in the old wound, B162"))


@WOUNDING.hook("wounded", "old wound")
def _wounding(fight: Fight, blow: Blow, multiplier: Fraction) -> Fraction:
    return multiplier * Fraction(3, 2)
