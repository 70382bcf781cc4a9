"""Moving off while in a hold, without a map; and the load of someone dragged (B371)."""

from tracker.engine.encounter import Id
from tracker.gurps.fight import Fight
from tracker.gurps.sheet.strength import basic_lift
from tracker.gurps.tactical.stages import MOVE_ENDED
from tracker.gurps.unarmed.holds import Grip, Holding, end_grip, held_by
from tracker.gurps.vitals import ENCUMBRANCE, strength

_USUAL_WEIGHT = 150
_LOAD_LIMITS = (1, 2, 3, 6)
"""In multiples of Basic Lift, for each level of encumbrance below the last."""


def _can_drag(fight: Fight, who: Id, victim: Id, grip: Grip) -> bool:
    return grip.hold == "pin" or (grip.hold != "grab" and strength(fight, who) >= 2 * strength(fight, victim))


async def _after_a_move(fight: Fight, who: Id) -> None:
    if fight[who].place or not fight.turn(who).moved:
        return
    pairs = [(who, victim, _can_drag(fight, who, victim, grip)) for victim, grip in held_by(fight, who)]
    pairs += [
        (grip.holder, who, grip.hold != "grab" and strength(fight, who) >= 2 * strength(fight, grip.holder))
        for grip in fight[who].status.all(Grip)
    ]
    for holder, victim, is_dragged in pairs:
        if is_dragged:
            fight.tell(f"{fight[who].name} drags {fight[victim if holder == who else holder].name} along.", "B371")
        else:
            await end_grip(fight, holder, victim)


def _burdened(fight: Fight, who: Id, level: int) -> int:
    """Whoever would be dragged counts as a load, for as long as the fighter is on the move."""
    status = fight[who].status
    if not (status.one(Holding) or status.one(Grip)) or status.turn.maneuver not in ("move", "move and attack"):
        return level
    dragged = [victim for victim, grip in held_by(fight, who) if _can_drag(fight, who, victim, grip)]
    dragged += [grip.holder for grip in status.all(Grip) if grip.hold != "grab"]
    pounds = sum(fight[each].sheet.weight or _USUAL_WEIGHT for each in dragged)
    lift = basic_lift(strength(fight, who) + fight[who].sheet.level("Lifting ST"))
    return max(level, sum(pounds > limit * lift for limit in _LOAD_LIMITS))


RULES = (MOVE_ENDED.plug(_after_a_move), ENCUMBRANCE.plug(_burdened, needs=(Grip, Holding)))
