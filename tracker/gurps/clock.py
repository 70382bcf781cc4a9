"""The world clock, and the ending of effects on time."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.stages import Event
from tracker.gurps.conditions import lift
from tracker.gurps.effects import Condition, Effect, Until
from tracker.gurps.fight import Fight


class Span(NamedTuple):
    """The seconds after `start`, up to and including `end`."""

    start: int
    end: int


class Lapse(NamedTuple):
    who: Id | None
    """None for an effect on the scene."""
    effect: Effect


TIME_PASSED: Event[Span] = Event("the clock advances, by a second or by days")
EFFECT_LAPSED: Event[Lapse] = Event("an effect's time is up")


async def advance_clock(fight: Fight, seconds: int) -> None:
    span = Span(fight.encounter.clock, fight.encounter.clock + seconds)
    fight.change(lambda encounter: encounter.__replace__(clock=span.end))
    await TIME_PASSED(fight, span)
    await lapse_effects(fight, lambda until: until.who is None and until.count <= span.end)


async def lapse_effects(fight: Fight, is_due: Callable[[Until], bool]) -> None:
    encounter = fight.encounter
    due = [Lapse(None, effect) for effect in encounter.scene.effects if effect.until and is_due(effect.until)] + [
        Lapse(fighter.id, effect)
        for fighter in encounter.listed()
        for effect in fighter.status.effects
        if effect.until and is_due(effect.until)
    ]
    for lapse in due:
        await _lapse(fight, lapse)


async def _lapse(fight: Fight, lapse: Lapse) -> None:
    who, effect = lapse
    if effect not in (fight.encounter.scene if who is None else fight[who].status).effects:
        return
    if who is None:
        fight.change_scene(lambda scene: scene.without(effect))
    elif isinstance(effect, Condition):
        await lift(fight, who, effect.name)
    else:
        fight.end_effect(who, effect)
    await EFFECT_LAPSED(fight, lapse)
