"""Where holds and slams take a fighter: dragging, letting go by moving off, and running past (B371)."""

from tracker.engine.encounter import Id
from tracker.engine.questions import Roll
from tracker.engine.stages import Usual
from tracker.gurps.attack.landing import damage_of
from tracker.gurps.attack.plan import Strike
from tracker.gurps.attack.sequence import ATTACK_ENDED
from tracker.gurps.defense.sequence import DEFENDED, Attempt
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import Blow
from tracker.gurps.injury.wounds import suffer
from tracker.gurps.sheet.strength import basic_lift
from tracker.gurps.tactical.figures import gap, others_in
from tracker.gurps.tactical.stages import MOVE_ENDED
from tracker.gurps.tactical.stray import stray_into
from tracker.gurps.tactical.walking import displace
from tracker.gurps.turn.maneuvers import maneuver_of
from tracker.gurps.unarmed.holds import Grip, Holding, end_grip, held_by
from tracker.gurps.vitals import ENCUMBRANCE, half_up, move, strength

_DODGED = "slam dodged"
_USUAL_WEIGHT = 150
_LOAD_LIMITS = (1, 2, 3, 6)
"""In multiples of Basic Lift, for each level of encumbrance below the last."""


def _can_drag(fight: Fight, who: Id, victim: Id, grip: Grip) -> bool:
    return grip.hold == "pin" or (grip.hold != "grab" and strength(fight, who) >= 2 * strength(fight, victim))


def _have_parted(fight: Fight, mover: Id, other: Id) -> bool:
    yards = gap(fight, mover, other)
    return bool(fight.turn(mover).moved) and (yards is None or yards > 0)


async def _drag(fight: Fight, who: Id, other: Id) -> None:
    fight.tell(f"{fight[who].name} drags {fight[other].name} along.", "B371")
    if (here := fight[who].place) and (there := fight[other].place):
        await displace(fight, other, there.__replace__(hex=here.hex), "knockback")


async def _after_a_move(fight: Fight, who: Id) -> None:
    for victim, grip in held_by(fight, who):
        if _have_parted(fight, who, victim):
            await (_drag(fight, who, victim) if _can_drag(fight, who, victim, grip) else end_grip(fight, who, victim))
    for grip in fight[who].status.all(Grip):
        if _have_parted(fight, who, grip.holder):
            is_mighty = grip.hold != "grab" and strength(fight, who) >= 2 * strength(fight, grip.holder)
            await (_drag(fight, who, grip.holder) if is_mighty else end_grip(fight, grip.holder, who))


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


async def _note_the_dodge(fight: Fight, attempt: Attempt, usual: Usual[Attempt, Attempt]) -> Attempt:
    attack = attempt.defense.attack
    if "slam" in attack.weapon.tags and attempt.defense.kind == "dodge" and attempt.outcome.succeeded:
        fight.leave_mark(attack.who, _DODGED)
    return await usual(attempt)


async def _run_past(fight: Fight, strike: Strike) -> None:
    """A dodged slam goes two yards on, if there is movement left, into whoever or whatever is there."""
    who = strike.attack.who
    if _DODGED not in fight.turn(who).marks:
        return
    fight.mark_turn(who, lambda turn: turn.__replace__(marks=tuple(mark for mark in turn.marks if mark != _DODGED)))
    allowed = {"full": move(fight, who).total, "half": half_up(move(fight, who).total)}
    yards = min(2, allowed.get(maneuver_of(fight, who).movement, 0) - fight.turn(who).moved)
    if yards <= 0 or "leap" in strike.attack.weapon.tags or "overrun" in strike.tags:
        return
    fight.tell(f"{fight[who].name} runs on past {fight[strike.attack.target].name}.", "B371")
    for _ in range(yards):
        board, place = fight.encounter.board, fight[who].place
        if board is None or place is None:
            return
        ahead = place.hex.neighbour(place.facing % 6)
        if not board.can_step(place.hex, ahead):
            await _hit_an_obstacle(fight, strike)
            return
        fight.mark_turn(who, lambda turn: turn.__replace__(moved=turn.moved + 1))
        await displace(fight, who, place.__replace__(hex=ahead), "knockback")
        bystanders = [each for each in others_in(fight, who, ahead) if each != strike.attack.target]
        if bystanders and await stray_into(fight, strike, bystanders):
            return


async def _hit_an_obstacle(fight: Fight, strike: Strike) -> None:
    who, damage = strike.attack.who, damage_of(fight, strike)
    title = f"{fight[who].name} runs into something solid"
    fight.tell(f"{title}.", "B371", "warning")
    card = Roll(who=who, purpose="damage", title=f"{title}: {damage}", page="B371", dice=damage.dice, style="amount")
    if answer := await fight.roll(lambda: card):
        basic, torso = max(0, answer[1].total or 0), fight[who].sheet.body.torso.name
        await suffer(
            fight,
            Blow(who, damage.__replace__(flags=("nkb",)), basic, torso, source="slam", generated=answer[1].generated),
        )


RULES = (
    MOVE_ENDED.plug(_after_a_move),
    ENCUMBRANCE.plug(_burdened),
    DEFENDED.plug(_note_the_dodge),
    ATTACK_ENDED.plug(_run_past),
)
