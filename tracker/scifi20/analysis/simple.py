"""Simple tactics for a person: the nearest foe, with the weapon in hand."""

from tracker.engine.encounter import Id
from tracker.engine.questions import Value
from tracker.scifi20.analysis.gambits import tried
from tracker.scifi20.analysis.orders import is_holding
from tracker.scifi20.analysis.outlook import is_plain
from tracker.scifi20.analysis.perception import known_foes
from tracker.scifi20.core.actions import ACTED, actions_left
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.kinds.walker import Walker
from tracker.scifi20.rules.activities.handling import draw, pick_up, reload, stowed, within_grasp
from tracker.scifi20.rules.attacks.attack import make_attack
from tracker.scifi20.rules.attacks.attack_odds import hit_chances
from tracker.scifi20.rules.attacks.card import draw_up, likely_target, refusals
from tracker.scifi20.rules.attacks.full_attack import CHARGING, attacks_left
from tracker.scifi20.rules.movement.charge import charge_path, charge_up
from tracker.scifi20.rules.movement.moving import ground_for, travel
from tracker.scifi20.rules.movement.paces import along, easiest, limit, move_actions, objection
from tracker.scifi20.rules.movement.postures import stand_up
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.footprints import position, walker
from tracker.scifi20.rules.people.holds import is_grappling, pinner

GROUP_FROM = 0.6
"""The chance to hit from which a burst goes into damage."""


async def _arm(fight: Fight, who: Id) -> None:
    usable = [weapon for weapon in arms.at_hand(fight, who) if is_plain(weapon)]
    if usable and usable[0].is_ranged and arms.rounds_left(fight, who, usable[0]) == 0:
        await tried(fight, reload.run(fight, who, usable[0].name))
    elif not usable and (spare := [weapon for weapon in stowed(fight, who) if is_plain(weapon)]):
        await tried(fight, draw.run(fight, who, spare[0].name))
    elif not usable and within_grasp(fight, who):
        await tried(fight, pick_up.run(fight, who))


async def _close_in(fight: Fight, who: Id, target: Id) -> None:
    legs = walker(fight, who)
    ground, start = ground_for(fight, legs), position(fight, legs)
    path = Walker(fight, ground, start).way_to(target, who) if ground and start else None
    if ground is None or path is None:
        return
    going = easiest(fight, ground, path)
    if objection(fight, going) or (going.pace != "step" and (going.pace != "move" or move_actions(fight, going) > 1)):
        rush = charge_path(fight, ground, who, target) if draw_up(fight, who, target, {}).melee else None
        if rush and await tried(fight, charge_up.run(fight, who, target)):
            return
        most = limit(fight, legs, "move")
        while len(path) > 1 and (ground.total(path) > most or not ground.can_stop(path[-1])):
            path = path[:-1]
        going = along(ground, path, "move")
    if len(path) > 1:
        await tried(fight, travel(fight, going))


def _settings(fight: Fight, who: Id, target: Id) -> dict[str, Value]:
    if is_grappling(fight, who):
        return {"kind": "hurt" if pinner(fight, who) is None else "escape"}
    plan = draw_up(fight, who, target, {"burst": "1"})
    if not is_plain(plan.weapon):
        return {"weapon": next(filter(is_plain, arms.at_hand(fight, who)), arms.unarmed(fight, who)).name}
    bursts = [size for size in plan.weapon.bursts if size <= 10]
    return {"burst": str(max(bursts)), "grouped": hit_chances(fight, plan)[0] >= GROUP_FROM} if bursts else {}


def _foe(fight: Fight, who: Id) -> Id | None:
    foes = known_foes(fight, who) if fight.can_act(who) else []
    return likely_target(fight, who, foes) if foes else None


async def play_simply(fight: Fight, who: Id) -> None:
    if (foe := _foe(fight, who)) is None:
        return
    fight.log_reason(who, f"Go for {fight[foe].name}", "the nearest foe, or the last")
    if not is_grappling(fight, who):
        await _arm(fight, who)
        if (target := _foe(fight, who)) is not None:
            if fight[who].status.posture != "standing" and draw_up(fight, who, target, {}).melee:
                await tried(fight, stand_up.run(fight, who))
            if not is_holding(fight, who) and fight.vessel_of(who) is None:
                await _close_in(fight, who, target)
    for _ in range(5):
        target = _foe(fight, who)
        if target is None or not (
            actions_left(fight, who) or attacks_left(fight, who) or CHARGING in fight.turn(who).marks
        ):
            return
        settings = _settings(fight, who, target)
        if refusals(fight, draw_up(fight, who, target, settings)):
            return
        await make_attack(fight, who, target, settings, confirm=False)
        await fight.checkpoint()
        await ACTED(fight, None)
