"""Whose turn it is (B363)."""

from operator import attrgetter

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
from tracker.gurps.model.status import Turn

FIGHT_BEGAN: Event[None] = Event("the first second begins")
TURN_CAME: Event[Id] = Event("a fighter's place in the order comes up, whether or not they are still fighting")
TURN_BEGAN: Event[Id] = Event("a fighter who is in the fight starts a turn")
TURN_ENDED: Event[Id] = Event("a fighter has finished acting")
PASS_TURN: Step[None, None] = Step("passing the turn on")

_until = attrgetter("until")


def moment(fight: Fight) -> tuple[int, Id | None]:
    """Which turn it is. The GM may pass it on while a question is open, so compare it across an `await`."""
    return fight.encounter.round, fight.encounter.active


async def _pass_turn(fight: Fight, _: None) -> None:
    """End the turn, and go down the order to the next who can act. The timers of those skipped run on."""
    if fight.encounter.active is not None and not await _end_turn_and_check(fight, fight.encounter.active):
        return
    for _lap in fight.encounter.order:
        if not fight.encounter.order:
            return
        if (who := await _move_on(fight)) is None:
            return
        began = moment(fight)
        await _begin_turn(fight, who)
        if moment(fight) != began or not is_out(fight, who):
            return
        if not await _end_turn_and_check(fight, who):
            return


async def _end_turn_and_check(fight: Fight, who: Id) -> bool:
    """End a turn. False if play has gone on meanwhile, so that the next turn is not cut short."""
    began = moment(fight)
    await _end_turn(fight, who)
    await fight.checkpoint(if_rolled=True)
    return moment(fight) == began


async def _move_on(fight: Fight) -> Id | None:
    """None if play has gone on while the clock asked a question."""
    order, active = fight.encounter.order, fight.encounter.active
    position = order.index(active) + 1 if active in order else len(order)
    if position == len(order):
        expected = fight.encounter.round + 1
        await _next_second(fight)
        if fight.encounter.round != expected:
            return None
    who = order[position % len(order)]
    fight.change(lambda encounter: encounter.__replace__(active=who))
    return who


async def _next_second(fight: Fight) -> None:
    fight.change(lambda encounter: encounter.__replace__(round=encounter.round + 1))
    if fight.encounter.round == 1:
        await turn_to_the_foes(fight)
    fight.log_public(f"Second {fight.encounter.round}", tone="heading", event=RoundBegan(fight.encounter.round))
    await (FIGHT_BEGAN(fight, None) if fight.encounter.round == 1 else advance_clock(fight, 1))


async def _begin_turn(fight: Fight, who: Id) -> None:
    turn = Turn(fight.turn(who).number + 1, shock=coming_shock(fight, who), start=fight[who].place)
    fight.begin_turn(who, turn)
    if _is_anything_due(fight, who, turn.number):
        await lapse_effects(fight, lambda until: until.who == who and (until.count, until.end) <= (turn.number, False))
    if fight[who].presence != "absent":
        await TURN_CAME(fight, who)
    if is_out(fight, who):
        return
    if not can_act(fight, who):
        fight.update_turn(who, lambda turn: turn.__replace__(maneuver="do nothing", marks=(*turn.marks, "idle")))
    await TURN_BEGAN(fight, who)


async def _end_turn(fight: Fight, who: Id) -> None:
    number = fight.turn(who).number
    if not is_out(fight, who) and "ended" not in fight.turn(who).marks:
        fight.set_turn_flag(who, "ended")
        await TURN_ENDED(fight, who)
    if _is_anything_due(fight, who, number):
        await lapse_effects(fight, lambda until: until.who == who and until.count <= number)


def _is_anything_due(fight: Fight, who: Id, number: int) -> bool:
    """A quick look, since on most turns nothing is."""
    effects = fight.encounter.scene.effects
    for fighter in fight.encounter.combatants:
        effects += fighter.status.effects
    for until in filter(None, map(_until, effects)):  # noqa: SIM110 - a generator costs more
        if until.who == who and until.count <= number:
            return True
    return False


@command("Give the turn to", "turn to {who}", "turn {who}", menu="Combatant", passes_turn=True)
async def give_turn(fight: Fight, who: Who) -> None:
    """Begin this fighter's turn now. Those in between lose theirs."""
    order, active = fight.encounter.order, fight.encounter.active
    if active is not None:
        await _end_turn(fight, active)
        await fight.checkpoint(if_rolled=True)
    if active is None or order.index(who) <= order.index(active):
        await _next_second(fight)
    fight.change(lambda encounter: encounter.__replace__(active=who))
    await _begin_turn(fight, who)


@TURN_PASSED.hook()
async def _turn_passed(fight: Fight, _: None) -> None:
    await PASS_TURN(fight, None, _pass_turn)
