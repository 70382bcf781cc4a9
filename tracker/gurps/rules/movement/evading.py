"""Getting through a foe's hex: by evading, or by running the foe down (B368, B391-392)."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.log_events import Touched
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Option, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.plan import Arc, Strike, attack_target, plan_attack, weapons_of
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.exchange.sequence import play_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import best_target, success_roll
from tracker.gurps.model.status import Posture
from tracker.gurps.model.techniques import improvement
from tracker.gurps.rules.positions.facing import arc_of
from tracker.gurps.rules.positions.footprints import foes_in, footprint, length_of, own_exits
from tracker.gurps.rules.positions.stages import MOVE_REFUSALS, STRIDE, Stride
from tracker.gurps.rules.unarmed.holds import dragged_by, is_pinned

_BY_POSTURE: dict[Posture, int] = {"standing": -5, "crouching": -5, "kneeling": -2, "prone": 5, "face up": 5}
_OBSTRUCT = Option("stop", "Get in the way"), Option("pass", "Let pass")
_BY_ARC = {"front": 0, "side": 2, "back": 5}


async def slips_past(fight: Fight, who: Id, foe: Id, arc: Arc) -> bool:
    """A Quick Contest of DX, if the foe can and will stand in the way. A tie stops the mover."""

    def can_obstruct() -> bool:
        return can_act(fight, foe) and not is_pinned(fight, foe)

    def evasion() -> Tally:
        posture = fight[foe].status.posture
        modifiers = [
            Modifier(f"Foe {posture}", _BY_POSTURE.get(posture, 0), "B368"),
            Modifier(f"From the {arc}", _BY_ARC[arc], "B368"),
        ]
        modifiers.append(improvement(fight[who].sheet, "evade", fight[who].sheet.dx))
        return best_target(fight, who, "evade", ["DX"], modifiers, reactive=False)

    title = f"{fight[who].name} tries to get past {fight[foe].name}"
    if await choose_option(fight, foe, "obstruct", title, "B368", *_OBSTRUCT, only_if=can_obstruct) == "stop":
        obstruction = partial(best_target, fight, foe, "evade", ["DX"])
        contest = await quick_contest(fight, "evade", "B368", Contestant(who, evasion), Contestant(foe, obstruction))
        if contest and contest.victory <= 0:
            fight.log_public(fight[foe], " stops ", fight[who], ".", page="B368", tone="warning")
            _note_collision(fight, who, foe)
            return False
    fight.log_public(fight[who], " gets past ", fight[foe], ".", page="B368")
    return True


def _note_collision(fight: Fight, who: Id, foe: Id) -> None:
    fight.update_turn(who, lambda turn: turn.__replace__(overran=(*turn.overran, foe)))


@MOVE_REFUSALS.hook()
def _stopped(fight: Fight, who: Id) -> Iterator[Refusal]:
    for foe in fight.turn(who).overran:
        if not _is_long_enough_to_overrun(fight, who, foe):
            yield Refusal(f"{fight[foe].name} has stopped {fight[who].name} for this turn.", "B368")


def _is_long_enough_to_overrun(fight: Fight, who: Id, foe: Id) -> bool:
    return length_of(fight, who) > length_of(fight, foe) and fight[who].status.posture not in LYING


async def _overrun(fight: Fight, who: Id, foe: Id) -> None:
    """A slam that takes no attack of the mover's, once a turn for each foe."""
    weapon = next((weapon for weapon in weapons_of(fight, who) if "slam" in weapon.tags), None)
    if weapon is None or foe in fight.turn(who).overran:
        return
    _note_collision(fight, who, foe)
    plan = partial(plan_attack, fight, who, foe, weapon, weapon.modes[0], options={"step": False})
    title = f"{fight[who].name} overruns {fight[foe].name}"
    fight.log_public(fight[who], " overruns ", fight[foe], ".", page="B392", event=Touched(who, foe))
    outcome = await success_roll(fight, who, "overrun", lambda: attack_target(fight, plan()), title, "B392")
    if outcome:
        await play_out(fight, Strike(plan(), outcome, int(outcome.succeeded), tags=frozenset({"overrun"})))


@STRIDE.hook()
async def _through_a_foe(fight: Fight, stride: Stride, usual: Usual[Stride, bool]) -> bool:
    """Leaving a shared hex by the far side is evading, unless the mover is long enough to run the foe down.

    One contest serves for all the hexes of a long or lying foe.
    """
    who, start, end, _ = stride
    foes = foes_in(fight, who, start.hex) if end.hex != start.hex else []
    exits = own_exits(fight, who) if foes else []
    for foe in foes:
        if end.hex in exits or foe in dragged_by(fight, who):
            continue
        stands = fight[foe].place
        if _is_long_enough_to_overrun(fight, who, foe):
            await _overrun(fight, who, foe)
            if fight[who].status.posture in LYING:
                return False
        elif stands and exits[0] not in footprint(fight, foe):
            is_past = await slips_past(fight, who, foe, arc_of(fight, foe, stands, exits[0]))
            if not is_past:
                return False
    return await usual(stride)


@command("Evade", "{who} evades {foe} [from {arc}]", menu="Turn/Movement")
async def evade(fight: Fight, who: Who, foe: Foe, arc: Arc = "front") -> None:
    """Get past a foe as part of a move without a map. On a map, moving through the foe's hex does it."""
    for refusal in MOVE_REFUSALS(fight, who):
        await fight.refuse(*refusal)
    await slips_past(fight, who, foe, arc)
