"""A turn, played by simple tactics through the same commands that a GM would give."""

from tracker.engine.attempts import if_allowed
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.roster import flee
from tracker.engine.stages import Step
from tracker.gurps.attack.plan import attack_target, plan_attack
from tracker.gurps.attack.sequence import attack
from tracker.gurps.attack.targets import likely_targets, standoff
from tracker.gurps.conditions import LYING, is_out
from tracker.gurps.fight import Fight
from tracker.gurps.sheet.weapons import Mode, Weapon
from tracker.gurps.tactical.approach import plan_attack_run
from tracker.gurps.tactical.moving import carry_out, move_toward
from tracker.gurps.tactical.planner import Planner
from tracker.gurps.tactics.armament import ready_modes, rearm
from tracker.gurps.tactics.standing_orders import Holding, has_had_enough
from tracker.gurps.turn.aim import Aim, aim
from tracker.gurps.turn.maneuvers import declare
from tracker.gurps.turn.postures import change_posture
from tracker.gurps.vitals import step

WORTH_A_SHOT = 12
"""Under this effective skill a shooter aims for a second first."""
DECEPTIVE_FLOOR = 14
"""Melee skill above this goes into a Deceptive Attack."""
UNATTENDED = "unattended"

TAKE_POSITION: Step[tuple[Id, Id], bool] = Step("what a fighter does before going for a foe; True if it takes the turn")


async def play(fight: Fight, who: Id, target: Id | None = None) -> None:
    """With a target, the fighter goes for that one, and charges if a step is not enough."""
    fight.leave_mark(who, UNATTENDED)
    if is_out(fight, who) or fight.turn(who).acted or "idle" in fight.turn(who).marks:
        return
    if has_had_enough(fight, who):
        await flee.run(fight, (who,))
        return
    is_ordered = target is not None and not is_out(fight, target)
    foe = target if is_ordered else _nearest_foe(fight, who)
    if foe is None or await TAKE_POSITION(fight, (who, foe), _as_they_stand):
        return
    if fight[who].status.posture in (*LYING, "sitting", "crawling") and await _get_up(fight, who):
        return
    if await rearm(fight, who, _yards(fight, who, foe)):
        return
    if fight[who].status.posture in ("kneeling", "crouching"):
        await if_allowed(fight, change_posture.run(fight, who, "standing"))
    if not await _engage(fight, who, foe, charging=is_ordered) and not fight.turn(who).maneuver:
        await if_allowed(fight, declare.run(fight, who, "all-out defense dodge"))


async def _as_they_stand(fight: Fight, pair: tuple[Id, Id]) -> bool:
    return False


def _nearest_foe(fight: Fight, who: Id) -> Id | None:
    side = fight[who].side
    return next(
        (each for each in likely_targets(fight, who) if fight[each].side != side and not is_out(fight, each)), None
    )


def _yards(fight: Fight, who: Id, other: Id) -> float | None:
    board, here, there = fight.encounter.board, fight[who].place, fight[other].place
    return here.hex.distance(there.hex) * board.scale if board and here and there else None


async def _get_up(fight: Fight, who: Id) -> bool:
    is_lying = fight[who].status.posture in LYING
    if await if_allowed(fight, change_posture.run(fight, who, "kneeling" if is_lying else "standing")):
        return True
    return is_lying and await if_allowed(fight, change_posture.run(fight, who, "sitting"))


async def _engage(fight: Fight, who: Id, foe: Id, charging: bool) -> bool:
    """Strike with the best weapon, stepping up to do it; or else with any; or else get nearer."""
    modes, yards = ready_modes(fight, who, foe), _yards(fight, who, foe)
    if not modes:
        return False
    best = modes[0][2]
    may_move = yards is not None and not fight[who].status.one(Holding)
    if may_move and (
        best.ranged or charging or (yards or 0) <= max(best.reach) + step(fight, who) + fight[foe].sheet.length - 1
    ):
        plan = plan_attack_run(Planner(fight, who), foe, charging)
        if plan:
            await if_allowed(fight, carry_out(fight, who, plan))
            yards = _yards(fight, who, foe)
    if is_out(fight, who) or is_out(fight, foe):
        return True
    for name, weapon, mode in modes:
        is_near = mode.ranged or yards is None or yards < max(1, *mode.reach) + fight[foe].sheet.length
        if is_near and await _strike(fight, who, foe, name, weapon, mode):
            return True
    return may_move and await if_allowed(fight, move_toward.run(fight, who, foe))


async def _strike(fight: Fight, who: Id, foe: Id, name: str, weapon: Weapon, mode: Mode) -> bool:
    skill = attack_target(fight, plan_attack(fight, who, foe, weapon, mode, "torso", standoff(fight, who, foe))).total
    held = fight[who].status.one(Aim)
    is_worth_aiming = (
        mode.ranged and mode.ranged.accuracy and skill < WORTH_A_SHOT and not (held and held.target == foe)
    )
    if (
        is_worth_aiming
        and skill + 2 * (mode.ranged.accuracy if mode.ranged else 0) >= 3
        and await if_allowed(fight, aim.run(fight, who, foe))
    ):
        return True
    deception = 0 if mode.ranged else (skill - DECEPTIVE_FLOOR) // 2
    if deception > 0 and await if_allowed(fight, attack.run(fight, who, foe, name, "torso", f"deceptive {deception}")):
        return True
    return await if_allowed(fight, attack.run(fight, who, foe, name, "torso"))


@command("Play this turn for me", "play turn", "auto", menu="Turn", shortcut="Shift+Space", turn_action=True)
async def play_turn(fight: Fight) -> None:
    """Play the active fighter's turn by simple tactics, and end it. It stops wherever a player must answer."""
    who = fight.encounter.active
    if who is None:
        raise BadInput("It is nobody's turn: start the fight first.")
    await play(fight, who)
    if fight.encounter.active == who:
        await fight.end_turn()


RULES = (play_turn,)
