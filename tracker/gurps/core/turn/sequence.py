"""Whose turn it is (B363)."""

from collections.abc import Awaitable
from functools import partial
from math import inf

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.log_events import RoundBegan
from tracker.engine.parameters import Who
from tracker.engine.placement import turn_to_the_foes
from tracker.engine.stages import Event, Step
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.clock import advance_clock, lapse_effects
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import TURN_PASSED, Fight
from tracker.gurps.core.vitals import coming_shock
from tracker.gurps.model.effects import Until
from tracker.gurps.model.status import Turn

FIGHT_BEGAN: Event[None] = Event("the first second begins")
TURN_CAME: Event[Id] = Event("a fighter's place in the order comes up, whether or not they are still fighting")
TURN_BEGAN: Event[Id] = Event("a fighter who is in the fight starts a turn")
TURN_ENDED: Event[Id] = Event("a fighter has finished acting")
PASS_TURN: Step[None, None] = Step("passing the turn on")


def moment(fight: Fight) -> tuple[int, Id | None]:
    """Which turn it is. The GM may pass it on while a question is open, so compare it across an `await`."""
    return fight.encounter.round, fight.encounter.active


async def _pass_turn(fight: Fight, _: None) -> None:
    """End the turn, and go down the order to the next who can act. The timers of those skipped run on."""
    if fight.encounter.active is not None and not await _end_turn(fight, fight.encounter.active):
        return
    who = fight.encounter.active
    for _lap in fight.encounter.order:
        if not (order := fight.encounter.order):
            return
        position = order.index(who) + 1 if who in order else len(order)
        if position == len(order):
            expected = fight.encounter.round + 1
            await _next_second(fight, who)
            if fight.encounter.round != expected:  # Play has gone on while the clock asked a question.
                return
        who = order[position % len(order)]
        if is_out(fight, who) and _has_nothing_to_note(fight, who):
            continue
        began = fight.encounter.round, who
        await _begin_turn(fight, who)
        if not is_out(fight, who) or moment(fight) != began or not await _end_turn(fight, who):
            return
    _make_active(fight, who)


def _has_nothing_to_note(fight: Fight, who: Id) -> bool:
    """One more turn of someone who is out of the fight would be just like the last two."""
    status = fight[who].status
    number, place = status.turn.number, fight[who].place
    return (
        status.turn == Turn(number, start=place)
        and status.last_turn == Turn(number - 1, start=place)
        and not TURN_CAME.has_hooks(fight)
        and not fight.is_anything_due(who, inf)
    )


def _make_active(fight: Fight, who: Id | None) -> None:
    if fight.encounter.active != who:
        fight.go_to(fight.encounter.__replace__(active=who))


async def _next_second(fight: Fight, last: Id | None) -> None:
    fight.go_to(fight.encounter.__replace__(round=fight.encounter.round + 1, active=last))
    if fight.encounter.round == 1:
        await turn_to_the_foes(fight)
    if fight.keeps_log:
        fight.log_public(f"Second {fight.encounter.round}", tone="heading", event=RoundBegan(fight.encounter.round))
    await (FIGHT_BEGAN(fight, None) if fight.encounter.round == 1 else advance_clock(fight, 1))


async def _begin_turn(fight: Fight, who: Id) -> None:
    fighter = fight.encounter.combatants[who]
    last = fighter.status.turn
    number = last.number + 1
    fight.begin_turn(who, Turn(number, shock=last.hurt and coming_shock(fight, who), start=fighter.place))
    if fight.is_anything_due(who, number):
        await lapse_effects(fight, partial(_is_due_at_the_start, who, number))
    if fight[who].presence != "absent":
        await TURN_CAME(fight, who)
    if not can_act(fight, who):
        if is_out(fight, who):
            return
        fight.update_turn(who, lambda turn: turn.__replace__(maneuver="do nothing", marks=(*turn.marks, "idle")))
    await TURN_BEGAN(fight, who)


def _is_due_at_the_start(who: Id, number: int, until: Until) -> bool:
    return until.who == who and (until.count, until.end) <= (number, False)


def _is_due_at_the_end(who: Id, number: int, until: Until) -> bool:
    return until.who == who and until.count <= number


async def _end_turn(fight: Fight, who: Id) -> bool:
    """False if play has gone on meanwhile, so that the next turn is not cut short."""
    began, turn = moment(fight), fight.turn(who)
    if TURN_ENDED.has_hooks(fight) and not is_out(fight, who) and "ended" not in turn.marks:
        fight.set_turn_flag(who, "ended")  # The GM may end the turn again while a hook's question is open.
        await TURN_ENDED(fight, who)
    if fight.is_anything_due(who, turn.number):
        await lapse_effects(fight, partial(_is_due_at_the_end, who, turn.number))
    if fight.is_watched:
        await fight.checkpoint(if_rolled=True)
    return moment(fight) == began


def has_ended_turn(fight: Fight, who: Id) -> bool:
    """Whether what happens at the end of this fighter's latest turn has been seen to."""
    return "ended" in fight.turn(who).marks or (fight.encounter.active != who and not is_out(fight, who))


@command("Give the turn to", "turn to {who}", "turn {who}", menu="Combatant", passes_turn=True)
async def give_turn(fight: Fight, who: Who) -> None:
    """Begin this fighter's turn now. Those in between lose theirs."""
    order, active = fight.encounter.order, fight.encounter.active
    if active is not None:
        await _end_turn(fight, active)
    if active is None or order.index(who) <= order.index(active):
        await _next_second(fight, fight.encounter.active)
    await _begin_turn(fight, who)


@TURN_PASSED.hook()
def _turn_passed(fight: Fight, _: None) -> Awaitable[None]:
    return PASS_TURN(fight, None, _pass_turn)
