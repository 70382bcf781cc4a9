"""The world clock, and the ending of effects on time."""

from typing import Any

from msgspec import Struct

from tracker.engine.stages import Event, Gather
from tracker.engine.timers import lapse_effects as lapse_effects
from tracker.engine.timers import retime, timed
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.effects import Effect, Until
from tracker.gurps.model.status import Turn

MOST_STOPS = 2500
"""In one jump, before the GM is asked whether to go on."""


class Span(Struct, frozen=True):
    """The seconds after `start`, up to and including `end`."""

    start: int
    end: int
    jump: bool = False
    """They passed without turns."""


class Jump(Effect, frozen=True, tag="jump"):
    """On the scene while the clock is on its way to a later second."""

    ends: int


TURNS_STOPPED: Event[None] = Event("play stops going by turns: the fight is over, or the clock is about to jump")
TIME_PASSING: Event[None] = Event("a stretch of a jump is about to pass: set the timers that it needs")
DUE: Gather[None, int] = Gather("seconds at which a jump must stop, besides those at which effects end")
TIME_PASSED: Event[Span] = Event("the clock advances, by a second or by days")


async def advance_clock(fight: Fight, seconds: int) -> None:
    """A second of the fight, or a jump if it is more."""
    if seconds > 1:
        await jump_clock(fight, seconds)
    else:
        await _pass(fight, Span(fight.encounter.clock, fight.encounter.clock + seconds))


async def jump_clock(fight: Fight, seconds: int) -> None:
    """Stop at each second at which something falls due, so that it all happens in order."""
    jump = Jump(fight.encounter.clock + seconds)
    await stop_turns(fight)
    fight.add_to_scene(jump)
    start, stops, most = fight.encounter.clock, 0, MOST_STOPS
    while (now := fight.encounter.clock) < jump.ends:
        if (stops := stops + 1) > most:
            await fight.refuse(_too_busy(fight, now - start, most))
            most *= 2
            continue
        await TIME_PASSING(fight, None)
        _count_turns_as_seconds(fight)
        if any(fight.turn(who).hurt for who in fight.encounter.order):
            _forget_turns(fight)  # Shock lasts a second.
        ends = [effect.until.count for _, effect in timed(fight)]
        await _pass(fight, Span(now, max(now + 1, min([jump.ends, *ends, *DUE(fight, None)])), jump=True))
    fight.end_in_scene(jump)
    _forget_turns(fight)


def _too_busy(fight: Fight, seconds: int, stops: int) -> str:
    who = min(timed(fight), key=lambda lapse: lapse.effect.until.count, default=(None,))[0]
    return (
        f"Something has fallen due {stops:,} times in the first {duration_text(seconds)}"
        f"{'' if who is None else f', and next for {fight[who].name}'}. End what causes it, or let less time pass."
    )


async def stop_turns(fight: Fight) -> None:
    """Maneuvers and shock end, and what was counted in turns runs on by the clock."""
    await TURNS_STOPPED(fight, None)
    _count_turns_as_seconds(fight)
    _forget_turns(fight)


def _forget_turns(fight: Fight) -> None:
    for who in fight.encounter.order:
        fight.update_status(who, lambda status: status.__replace__(turn=Turn(status.turn.number), last_turn=Turn()))


def _count_turns_as_seconds(fight: Fight) -> None:
    def by_clock(until: Any) -> Until:
        return fight.for_seconds(max(0, until.count - fight.turn(until.who).number))

    retime(fight, lambda until: until.who is not None, by_clock)


def again_in(fight: Fight, seconds: int, skipped: bool = False) -> Until:
    """When a repeated roll is next due. Once skipped, it is not asked again in the same jump."""
    jump = fight.encounter.scene.one(Jump) if skipped else None
    return Until(max(fight.encounter.clock + seconds, jump.ends + 1 if jump else 0))


async def _pass(fight: Fight, span: Span) -> None:
    fight.change(lambda encounter: encounter.__replace__(clock=span.end))
    await TIME_PASSED(fight, span)
    if fight.is_anything_due(None, span.end):
        await lapse_effects(fight, lambda until: until.who is None and until.count <= span.end)
