"""The plain way to fight: the best ready weapon at a foe's torso, closing in if need be."""

from collections.abc import Awaitable
from itertools import chain, filterfalse, islice
from operator import attrgetter

from tracker.board.arcs import sector
from tracker.engine.attempts import if_allowed
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.parameters import Who
from tracker.gurps.analysis.odds.choices import endangers_friends
from tracker.gurps.analysis.tactics.armament import is_armed, ready_modes, rearm
from tracker.gurps.analysis.tactics.doorways import Door, door_toward, is_shut_off
from tracker.gurps.analysis.tactics.perception import known_foes
from tracker.gurps.analysis.tactics.recall import recalled_move
from tracker.gurps.analysis.tactics.standing_orders import Holding
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.core.attack.card import URGENT_WEAPON, attack_from, modes_of
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack, attack_refusals, attack_target
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import declare
from tracker.gurps.core.vitals import step
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.rules.maneuvers.aim import Aim, aim
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.movement.approach import plan_advance, plan_attack_run
from tracker.gurps.rules.movement.doors import ready_open_door
from tracker.gurps.rules.movement.moving import carry_out, move_toward
from tracker.gurps.rules.movement.planner import Plan, Planner
from tracker.gurps.rules.positions.footprints import nearest_hex, standing_on, yards_per_hex

WORTH_A_SHOT = 12
"""Under this effective skill a shooter aims for a second first."""
DECEPTIVE_FLOOR = 14
"""Melee skill above this goes into a Deceptive Attack."""
MOST_FOES_TRIED = 4


async def fight_plainly(fight: Fight, who: Id, foe: Id, charging: bool) -> None:
    if is_armed(fight[who]) or not await rearm(fight, who, _yards(fight, who, foe)):
        await close_in.run(fight, who, foe, charging)


@command("Close in", "{who} closes in on {foe}", turn_action=True)
async def close_in(fight: Fight, who: Who, foe: Foe, charging: bool = False, shooting: bool = True) -> None:
    """Strike a foe if a step will do it, or else get nearer, round friends and through doors."""
    if fight[who].status.posture in ("kneeling", "crouching"):
        await if_allowed(fight, change_posture.run(fight, who, "standing"))
    if not await _engage(fight, who, foe, charging, shooting) and not fight.turn(who).maneuver:
        await _second_best(fight, who, foe)


async def search_for(fight: Fight, who: Id, foe: Id) -> bool:
    """Go toward a foe without attacking. Off the map, or once beside it, grope for it."""
    if fight[who].status.one(Holding):
        return False
    if (_yards(fight, who, foe) or 0) <= 1:
        await fight_plainly(fight, who, foe, charging=False)
        return True
    return await _get_nearer(fight, who, foe)


async def _second_best(fight: Fight, who: Id, foe: Id) -> None:
    """There is no getting at that foe: go for another, or as near as a wall allows, or else defend."""
    for other in [each for each in islice(known_foes(fight, who), MOST_FOES_TRIED) if each != foe]:
        if await _engage(fight, who, other, charging=False) or fight.turn(who).maneuver:
            return
    is_keen = not fight[who].status.one(Holding) and is_shut_off(fight, who, foe) and any(ready_modes(fight, who, foe))
    if not (is_keen and await if_allowed(fight, move_toward.run(fight, who, foe))):
        await if_allowed(fight, declare.run(fight, who, "all-out defense dodge"))


def _yards(fight: Fight, who: Id, other: Id) -> float | None:
    board, here, there = fight.encounter.board, fight[who].place, fight[other].place
    if not (board and here and there):
        return None
    return here.hex.distance(there.hex) * (board.scale if board.unit == "yd" else yards_per_hex(board))


async def throw_live_grenade(fight: Fight, who: Id, foe: Id) -> bool:
    if not fight.encounter.scene.effects or not (urgent := URGENT_WEAPON(fight, who, "")):
        return False
    name = next((name for name, (weapon, _) in modes_of(fight, who).items() if weapon.name == urgent), None)
    return name is not None and await if_allowed(
        fight, attack.run(fight, who, foe, name, "torso", as_before=False, preset={"ground": True})
    )


async def _engage(fight: Fight, who: Id, foe: Id, charging: bool, shooting: bool = True) -> bool:
    """Strike with the best weapon, stepping up to do it; or else with any; or else get nearer."""
    modes, yards = ready_modes(fight, who, foe), _yards(fight, who, foe)
    if not shooting:
        modes = filterfalse(attrgetter("mode.ranged"), modes)
    if (first := next(modes, None)) is None:
        has_a_reason = not shooting or _harms_by_touch(fight[who].sheet)
        return has_a_reason and not fight[who].status.one(Holding) and await _get_nearer(fight, who, foe)
    best, bulk = first.mode, fight[foe].sheet.length - 1
    may_move = yards is not None and not fight[who].status.one(Holding)
    if best.ranged and await _shoot(fight, who, foe, first):
        return True
    is_placed = yards is None or (not best.ranged and yards in best.reach and _is_facing(fight, who, foe))
    must_step = not is_placed and (best.ranged or charging or (yards or 0) <= max(best.reach) + step(fight, who) + bulk)
    if may_move and must_step and (plan := recalled_move(_attack_run, fight, who, foe, charging)):
        await if_allowed(fight, carry_out(fight, who, plan))
        if is_out(fight, who) or is_out(fight, foe):
            return True
        yards = _yards(fight, who, foe)
    for way in chain([first], modes):
        if way.mode.ranged:
            if await _shoot(fight, who, foe, way):
                return True
        elif (yards is None or yards <= max(1, *way.mode.reach) + bulk) and await _strike(fight, who, foe, way):
            return True
    if not may_move or await _get_nearer(fight, who, foe):
        return may_move
    if charging or fight.turn(who).moved or is_shut_off(fight, who, foe):
        return False
    # The straight way is blocked, most often by a friend: go round, and strike on the move.
    return await _engage(fight, who, foe, True, shooting)


def _harms_by_touch(sheet: Sheet) -> bool:
    return any(mode.use.aura or mode.use.always_on for weapon in sheet.weapons for mode in weapon.modes)


async def _get_nearer(fight: Fight, who: Id, foe: Id) -> bool:
    if (door := door_toward(fight, who, foe)) and await _go_through(fight, who, door):
        return True
    if is_shut_off(fight, who, foe):
        return False
    if not (fight.random and fight.encounter.round and _yards(fight, who, foe) is not None):
        return await if_allowed(fight, move_toward.run(fight, who, foe))
    plan = recalled_move(_advance, fight, who, foe)
    return plan is not None and await if_allowed(fight, carry_out(fight, who, plan))


def _attack_run(fight: Fight, who: Id, foe: Id, charging: bool) -> Plan | None:
    return plan_attack_run(Planner(fight, who), foe, charging)


def _advance(fight: Fight, who: Id, foe: Id) -> Plan | None:
    planner = Planner(fight, who)
    return plan_advance(planner, nearest_hex(fight, foe, planner.place.hex))


async def _go_through(fight: Fight, who: Id, door: Door) -> bool:
    """Open a door, or else go to it."""
    is_near = door.before.distance(standing_on(fight, who)[1].hex) <= 1
    if is_near and await if_allowed(fight, ready_open_door.run(fight, who, door.spot)):
        return True
    plan = plan_advance(Planner(fight, who), door.before, within=0)
    return plan is not None and await if_allowed(fight, carry_out(fight, who, plan))


def _is_facing(fight: Fight, who: Id, foe: Id) -> bool:
    here, there = fight[who].place, fight[foe].place
    return here is not None and there is not None and sector(here, there.hex) == "ahead"


def _plan(fight: Fight, who: Id, foe: Id, way: Way) -> Attack | None:
    return attack_from(fight, who, foe, {"weapon": way.name, "location": "torso"})


async def _shoot(fight: Fight, who: Id, foe: Id, way: Way) -> bool:
    cone = _plan(fight, who, foe, way) if way.mode.ranged and way.mode.ranged.cone else None
    if cone and endangers_friends(fight, cone):
        return False
    return await _take_aim(fight, who, foe, way) or await _strike(fight, who, foe, way)


async def _take_aim(fight: Fight, who: Id, foe: Id, way: Way) -> bool:
    accuracy, held = way.mode.ranged.accuracy if way.mode.ranged else 0, fight[who].status.one(Aim)
    if not accuracy or (held and held.target == foe):
        return False
    shot = _plan(fight, who, foe, way)
    if shot is None or not 3 - accuracy <= attack_target(fight, shot).total < WORTH_A_SHOT:
        return False
    is_worth_it = not (attack_refusals(fight, shot) and ATTACK_REFUSALS(fight, shot))
    return is_worth_it and await if_allowed(fight, aim.run(fight, who, foe))


def _strike(fight: Fight, who: Id, foe: Id, way: Way) -> Awaitable[bool]:
    is_expert = not way.mode.ranged and mode_level(fight[who].sheet, way.mode) >= DECEPTIVE_FLOOR + 2
    blow = _plan(fight, who, foe, way) if is_expert else None
    deception = (attack_target(fight, blow).total - DECEPTIVE_FLOOR) // 2 if blow else 0
    preset: Settings = {"deceptive": deception} if deception > 0 else {}
    return if_allowed(fight, attack.run(fight, who, foe, way.name, "torso", as_before=False, preset=preset))
