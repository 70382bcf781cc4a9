"""What the simple tactics do with wings, a saddle or high speed before they go for a foe."""

from tracker.engine.attempts import if_allowed
from tracker.engine.encounter import Id
from tracker.gurps.analysis.tactics.armament import ready_modes
from tracker.gurps.core import vitals
from tracker.gurps.core.arms import drop, gear_of, held_weapons, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.mounts_and_flight.flight import can_hover, fly_down, is_flying
from tracker.gurps.rules.mounts_and_flight.riding import dismount, mount_up
from tracker.gurps.rules.mounts_and_flight.saddle import Seat, Spooked
from tracker.gurps.rules.mounts_and_flight.spooking import regain_control
from tracker.gurps.rules.mounts_and_flight.velocity import slow_down, velocity_now
from tracker.gurps.rules.movement.moving import move_toward
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.positions.levels import altitude, bearer


async def take_position(fight: Fight, who: Id, foe: Id) -> bool:
    """True if it takes the turn."""
    if velocity_now(fight, who):
        return await if_allowed(fight, slow_down.run(fight, who))
    if (mount := fight[who].carrier) is not None and await _in_the_saddle(fight, who, mount, foe):
        return True
    return is_flying(fight, who) and await _on_the_wing(fight, who, foe)


async def _in_the_saddle(fight: Fight, who: Id, mount: Id, foe: Id) -> bool:
    """A lance is let fall once the foe is inside its reach, and a mount that cannot go on is left."""
    if Seat("climbing") in fight[who].status.effects:
        return await if_allowed(fight, mount_up.run(fight, who, mount))
    if fight[mount].status.one(Spooked):
        return await if_allowed(fight, regain_control.run(fight, who))
    fighter, yards = fight[who], gap(fight, who, foe)
    for weapon in held_weapons(fighter):
        nearest = min((min(mode.reach) for mode in weapon.modes if not mode.ranged), default=0)
        has_another = any(
            not state_of(fighter, each).hand and not state_of(fighter, each).dropped for each in gear_of(fighter)
        )
        if yards is not None and 0 < yards < nearest and has_another:
            drop(fight, who, [weapon])
    return not vitals.move(fight, mount).total and await if_allowed(fight, dismount.run(fight, who))


async def _on_the_wing(fight: Fight, who: Id, foe: Id) -> bool:
    """A flier with nothing to shoot closes in, and comes down to the foe's level."""
    above = altitude(fight, who) - altitude(fight, bearer(fight, foe))
    best = next(ready_modes(fight, who, foe), None)
    if above <= 0 or (best and best.mode.ranged and can_hover(fight, who)):
        return False
    if (gap(fight, who, foe) or 0) > 3:
        await if_allowed(fight, move_toward.run(fight, who, foe, "move"))
    for yards in range(min(above, vitals.move(fight, who).total + 10), 0, -1):
        if await if_allowed(fight, fly_down.run(fight, who, yards)):
            break
    return bool(fight.turn(who).maneuver)
