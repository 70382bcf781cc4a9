"""Moving off while in a hold, without a map; and the load of someone dragged (B371)."""

from tracker.engine.encounter import Id
from tracker.gurps.core.defense.retreat import STEPPED_AWAY
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.vitals import ENCUMBRANCE, strength
from tracker.gurps.model.sheet.strength import basic_lift
from tracker.gurps.rules.positions.stages import MOVE_ENDED
from tracker.gurps.rules.unarmed.holds import Grip, Holding, dragged_by, end_grip, held_by

_USUAL_WEIGHT = 150
_LOAD_LIMITS = (1, 2, 3, 6)
"""In multiples of Basic Lift, for each level of encumbrance below the last."""


@STEPPED_AWAY.hook(Grip)
async def _move_off(fight: Fight, who: Id) -> None:
    if fight[who].place:
        return
    dragged = dragged_by(fight, who)
    for other in dragged:
        fight.log_public(fight[who], " drags ", fight[other], " along.", page="B371")
    for victim, _ in held_by(fight, who):
        if victim not in dragged:
            await end_grip(fight, who, victim)
    for grip in fight[who].status.all(Grip):
        if grip.holder not in dragged:
            await end_grip(fight, grip.holder, who)


@MOVE_ENDED.hook(Grip)
async def _after_a_move(fight: Fight, who: Id) -> None:
    if fight.turn(who).moved:
        await _move_off(fight, who)


@ENCUMBRANCE.hook(Grip)
def _burdened(fight: Fight, who: Id, level: int) -> int:
    """Whoever would be dragged counts as a load, for as long as the fighter is on the move."""
    status = fight[who].status
    if not (status.one(Holding) or status.one(Grip)) or status.turn.maneuver not in ("move", "move and attack"):
        return level
    dragged = {*dragged_by(fight, who), *(grip.holder for grip in status.all(Grip) if grip.hold != "grab")}
    pounds = sum(fight[each].sheet.weight or _USUAL_WEIGHT for each in dragged)
    lift = basic_lift(strength(fight, who) + fight.features(who).bonus("lifting ST")) * fight.features(who).times(
        "lift"
    )
    return max(level, sum(pounds > limit * lift for limit in _LOAD_LIMITS))
