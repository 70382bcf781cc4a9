"""What a crippled part does to a fighter (B421)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.questions import Refusal
from tracker.gurps.arms import drop, held_weapons, is_strapped_on, side_of, state_of
from tracker.gurps.conditions import fall
from tracker.gurps.fight import Fight
from tracker.gurps.injury.wounds import INJURED, Injury
from tracker.gurps.sheet.body import Location
from tracker.gurps.status import Crippling
from tracker.gurps.turn.postures import POSTURE_REFUSALS, Shift


async def cripple(fight: Fight, who: Id, location: Location, destroyed: bool = False, ends: int | None = None) -> None:
    others = tuple(each for each in fight[who].status.crippled if each.location != location.name)
    crippling = Crippling(location.name, "permanent" if destroyed else "unknown", destroyed, ends)
    fight.mark(who, lambda status: status.__replace__(crippled=(*others, crippling)))
    fight.tell(f"{fight[who].name}'s {location.name} is {'destroyed' if destroyed else 'crippled'}.", "B421", "bad")
    fighter = fight[who]
    if location.kind in ("arm", "hand"):
        lost = [
            weapon
            for weapon in held_weapons(fighter)
            if state_of(fighter, weapon).hand == "both"
            or side_of(fighter, state_of(fighter, weapon).hand) == location.side
        ]
        drop(
            fight,
            who,
            [each for each in lost if not is_strapped_on(each) or (destroyed and location.kind == "arm")],
            "B421",
        )
    elif location.kind in ("leg", "foot"):
        await fall(fight, who, "B421")


async def _crippled_by(fight: Fight, injury: Injury) -> None:
    if injury.harm and injury.harm.cripples:
        await cripple(fight, injury.victim, injury.harm.location, injury.harm.destroys)


def _cannot_stand(fight: Fight, shift: Shift) -> Iterator[Refusal]:
    fighter = fight[shift.who]
    for crippling in fighter.status.crippled:
        kind = fighter.sheet.body.location(crippling.location).kind
        barred = {"leg": ("standing", "crouching", "kneeling"), "foot": ("standing", "crouching")}.get(kind, ())
        if shift.posture in barred:
            yield Refusal(f"{fighter.name} cannot be {shift.posture} with a crippled {crippling.location}.", "B421")


RULES = (INJURED.plug(_crippled_by, order=-20), POSTURE_REFUSALS.plug(_cannot_stand))
