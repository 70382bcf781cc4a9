"""Passing the turn, the surprise round, and the end of timed effects (The Combat Round)."""

from typing import Literal, NamedTuple

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.log_events import Chronicled, LogEvent, RoundBegan
from tracker.engine.parameters import Count
from tracker.engine.placement import turn_to_the_foes
from tracker.engine.stages import Event, Refine
from tracker.engine.timers import lapse_effects, retime
from tracker.scifi20.core.actions import INTERRUPTING
from tracker.scifi20.core.fight import TURN_PASSED, Fight
from tracker.scifi20.core.initiative import has_own_turn, open_the_order, roll_initiative, take_place, unrolled
from tracker.scifi20.model.effects import Condition, Until
from tracker.scifi20.model.status import Status, Turn

UNAWARE = "unaware"
SUSPENDED = "suspended"
"""The mark of someone whose turn had begun when another cut in ahead of them."""


class Interval(NamedTuple):
    seconds: int
    resting: bool = False
    is_jump: bool = False
    """It passed without rounds."""


ROUND_LENGTH: Refine[None, int] = Refine("seconds in a round")
ROUND_STARTED: Event[None] = Event("a round starts")
ROUND_ENDED: Event[None] = Event("a round ends")
TURN_STARTED: Event[Id] = Event("a turn starts: for the active combatant, then each of their crew")
TURN_ENDED: Event[Id] = Event("a turn ends: for the active combatant, then each of their crew")
TIME_PASSED: Event[Interval] = Event("the clock has moved on")


def party(fight: Fight, who: Id) -> list[Id]:
    """A combatant, and all who act on their turn."""
    return [who, *(each.id for each in fight.encounter.present() if each.id != who and fight.leader(each.id) == who)]


async def _lapse_at(fight: Fight, who: Id, end: bool) -> None:
    now = fight.encounter.round
    await lapse_effects(fight, lambda until: until.who == who and until.round <= now and (end or not until.end))


def hand_on_timers(fight: Fight, who: Id, heir: Id | None) -> None:
    """What began on a count ends on that count, though its owner has left it. With no heir it ends with the round."""
    retime(fight, lambda until: until.who == who and not until.end, lambda until: Until(until.round, heir))


async def pass_time(fight: Fight, interval: Interval) -> None:
    fight.change(lambda encounter: encounter.__replace__(clock=encounter.clock + interval.seconds))
    await lapse_effects(fight, lambda until: until.clock is not None and until.clock <= fight.encounter.clock)
    await TIME_PASSED(fight, interval)


async def _end_round(fight: Fight) -> None:
    await ROUND_ENDED(fight, None)
    await lapse_effects(fight, lambda until: until.clock is None and until.round <= fight.encounter.round)
    await pass_time(fight, Interval(ROUND_LENGTH(fight, None, 6)))


def _is_surprise(fight: Fight) -> bool:
    """Some are aware, and some are not (The Surprise Round)."""
    able = [each for each in fight.encounter.present() if has_own_turn(fight, each.id) and not fight.is_out(each.id)]
    return len({each.status.has(UNAWARE) for each in able}) == 2


async def _start_round(fight: Fight) -> None:
    surprise = not fight.encounter.round and _is_surprise(fight)
    fight.change(lambda encounter: encounter.__replace__(round=encounter.round + 1, active=None))
    if fight.encounter.round == 1:
        await turn_to_the_foes(fight)
    if surprise != fight.encounter.scene.surprise:
        fight.change_scene(lambda scene: scene.__replace__(surprise=surprise))
    if surprise:
        words = "Round 1: surprise. Those who are aware take one action each."
        fight.log_public(words, page="Surprise", tone="heading", event=RoundBegan(fight.encounter.round))
    else:
        fight.log_public(f"Round {fight.encounter.round}", tone="heading", event=RoundBegan(fight.encounter.round))
    if newcomers := unrolled(fight):
        await roll_initiative(fight, newcomers)
        take_place(fight, *newcomers)
    await ROUND_STARTED(fight, None)


def takes_turn(fight: Fight, who: Id) -> bool:
    surprised = fight.encounter.scene.surprise and fight[who].status.has(UNAWARE)
    return not surprised and not fight.is_out(who) and has_own_turn(fight, who)


async def begin_turn(fight: Fight, who: Id) -> None:
    fight.change(lambda encounter: encounter.__replace__(active=who))
    if SUSPENDED in fight.turn(who).marks:
        fight.erase_mark(who, SUSPENDED)
        return
    surprise = fight.encounter.scene.surprise
    members = party(fight, who)

    def fresh(status: Status) -> Status:
        return status.__replace__(turn=Turn(restricted=surprise or status.has("restricted")), acted=not surprise)

    for each in members:
        fight.update_status(each, fresh)
        fight.end_effect(each, Condition(UNAWARE))
    for each in members:
        await TURN_STARTED(fight, each)


async def finish_turn(fight: Fight, who: Id) -> None:
    for each in party(fight, who):
        await TURN_ENDED(fight, each)
    for each in fight.encounter.order:
        fight.erase_mark(each, INTERRUPTING)
    await _lapse_at(fight, who, end=True)


def _after(fight: Fight, who: Id | None) -> Id | None:
    order = fight.encounter.order
    position = order.index(who) + 1 if who in order else 0
    return order[position] if position < len(order) else None


async def next_turn(fight: Fight, after: Id | None) -> None:
    """Begin the next turn that someone can take. With nobody left to act, one round goes by."""
    wrapped = after is None
    while True:
        after = _after(fight, after)
        if after is None:
            if wrapped:
                return
            wrapped = True
            await _end_round(fight)
            await _start_round(fight)
            continue
        await _lapse_at(fight, after, end=False)
        if takes_turn(fight, after):
            await begin_turn(fight, after)
            return
        await _lapse_at(fight, after, end=True)


@TURN_PASSED.hook()
async def _pass_turn(fight: Fight, _: None) -> None:
    active = fight.encounter.active
    if active is not None:
        await finish_turn(fight, active)
    else:
        await (_end_round(fight) if fight.encounter.round else open_the_order(fight))
        await _start_round(fight)
    await next_turn(fight, active)


_SECONDS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
Unit = Literal["seconds", "minutes", "hours", "days", "weeks"]


@command("Let time pass", "rest {count} {unit}", menu="Fight")
async def rest(fight: Fight, count: Count, unit: Unit) -> None:
    """Move the clock on while everyone rests: timed effects end, the dying roll on, and wounds mend."""
    await spend_time(fight, count, unit, Chronicled())


async def spend_time(fight: Fight, count: int, unit: Unit, event: LogEvent | None = None, resting: bool = True) -> None:
    seconds = count * _SECONDS[unit]
    if not seconds:
        raise BadInput("No time would pass.")
    fight.log_public(f"Time passes: {count} {unit if count > 1 else unit[:-1]}.", tone="heading", event=event)
    last = fight.encounter.round + seconds // ROUND_LENGTH(fight, None, 6)
    await lapse_effects(fight, lambda until: until.clock is None and until.round < last)
    await pass_time(fight, Interval(seconds, resting, is_jump=True))
