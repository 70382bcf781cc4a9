"""How far each maneuver lets a fighter move and turn (B367-368, B385-387). All of it is pure."""

import math
from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Refusal
from tracker.gurps.core import vitals
from tracker.gurps.core.capabilities import why_not_move
from tracker.gurps.core.exchange.sequence import USUAL_MANEUVER
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, Maneuver, maneuver_named, maneuvers_left
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.positions.footprints import yards_per_hex
from tracker.gurps.rules.positions.stages import BUDGET, FREE_TURN, MOVE_REFUSALS, STEPS, Going

A_STEP = Maneuver("", "", "Step", "B368", "step", "A step, which leaves the maneuver still to be chosen.")


class Trail(Effect, frozen=True, tag="trail"):
    """A fighter's movement so far this turn, in terms that any maneuver can be held against."""

    hexes: int = 0
    """Without a map, yards."""
    points: float = 0
    paid_turns: int = 0
    forward: bool = True
    """Every hex was a front hex."""
    running: bool = True
    """Every hex was entered head on, over good ground."""
    mired: bool = False
    """Some hex took all movement points."""
    turned: int = 0
    """The free turn at the end, in hex-sides, clockwise."""
    sidestep: bool = False
    """That turn only restored the facing held before the last hex."""
    path: tuple[Hex, ...] = ()
    end: Place | None = None
    attacks: int = 0
    """How many had been made when the fighter last moved."""
    earlier_maneuvers: int = 0
    """Of several in one turn, each has movement of its own."""


def trail_of(fight: Fight, who: Id) -> Trail:
    status = fight.encounter.combatants[who].status
    trail, earlier = status.one(Trail), status.turn.marks.count("maneuver over")
    return trail if trail and trail.earlier_maneuvers == earlier else Trail(earlier_maneuvers=earlier)


def hex_size(fight: Fight, who: Id) -> float:
    board = fight.encounter.board
    return yards_per_hex(board) if board and fight[who].place else 1


def step_hexes(fight: Fight, who: Id, maneuver: Maneuver = A_STEP) -> int:
    yards = vitals.step(fight, who) * STEPS(fight, Going(who, maneuver), 1)
    return max(1, int(yards / hex_size(fight, who)))


def budget(fight: Fight, going: Going) -> Tally:
    """Movement points: Move, or half of it rounded up (B386)."""
    move = vitals.move(fight, going.who)
    if going.maneuver.movement == "half":
        move = move.becoming(vitals.half_up(move.total), f"{going.maneuver.label}: half", "B386")
    elif going.maneuver.movement != "full":
        move = Tally.of(Modifier(going.maneuver.label, 0, going.maneuver.page))
    return BUDGET(fight, going, move)


def is_charge(maneuver: Maneuver) -> bool:
    """All-Out Attack, which moves forward only."""
    return maneuver.movement == "half" and maneuver.attacks


def free_turn(fight: Fight, going: Going, trail: Trail) -> int:
    """Hex-sides, of which 3 is any facing (B387)."""
    sides = 3
    if is_charge(going.maneuver) and trail.hexes:
        sides = 0
    elif going.maneuver.movement == "full" and 2 * trail.points > budget(fight, going).total:
        sides = 1
    return FREE_TURN(fight, going.who, sides)


def excess(fight: Fight, who: Id, maneuver: Maneuver, trail: Trail) -> Refusal | None:
    """Why this much movement is not within a maneuver. Planning a move and changing the maneuver both ask it."""
    name, label = fight[who].name, maneuver.label
    if maneuver.movement == "none":
        is_still = not trail.hexes and (not trail.turned or maneuver.name == "wait")
        return None if is_still else Refusal(f"{label} allows no movement.", maneuver.page)
    if trail.hexes and "stepped" in fight.turn(who).marks:
        return Refusal(f"{name} has used this turn's step to change posture.", "B368")
    if maneuver.movement == "step":
        if trail.hexes <= 1:
            return None
        most = step_hexes(fight, who, maneuver)
        far = f"{label} allows only a step of {count(most * hex_size(fight, who), 'yard')} a turn."
        return Refusal(far, "B368") if trail.hexes > most else None
    if is_charge(maneuver) and trail.hexes:
        if not trail.forward or trail.paid_turns:
            return Refusal("All-Out Attack allows only forward movement.", "B385")
        if trail.sidestep:
            trail = trail.__replace__(points=trail.points + hex_size(fight, who), turned=0)
    going = Going(who, maneuver, trail.running)
    points = budget(fight, going).total
    assured = 2 if is_charge(maneuver) and not trail.mired else 1
    if trail.points > points and (trail.hexes > assured or trail.paid_turns):
        return Refusal(f"That takes {count(trail.points, 'movement point')}, and {label} gives {points}.", "B386")
    if abs(trail.turned) > (sides := free_turn(fight, going, trail)):
        turn = f"a turn of only {count(sides, 'hex-side')}" if sides else "no turn"
        return Refusal(f"{label} allows {turn} at the end of that move.", "B387")
    return None


def count(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def record(fight: Fight, who: Id, trail: Trail) -> None:
    turn, moved = fight.turn(who), math.ceil(trail.hexes * hex_size(fight, who) - 1e-6)
    trail = trail.__replace__(until=fight.until_next_turn(who), attacks=len(turn.attacks))
    # Where another maneuver may follow, the next one declared is that, and not a change of this one.
    acted = turn.acted or (turn.maneuver == "move" and maneuvers_left(fight, who) > 0)
    fight.note_progress(who, trail, turn.__replace__(spent=trail.points, moved=moved, acted=acted))


@MANEUVER_REFUSALS.hook(Trail)
def _moved_too_far(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    if refusal := _already_too_far(fight, *declared):
        yield Refusal(f"{fight[declared.who].name} has already moved. {refusal.reason}", refusal.page)


@USUAL_MANEUVER.hook(Trail)
def _attack_on_the_move(fight: Fight, who: Id, key: str) -> str:
    """After more than a step, the attack that gives up least."""
    is_too_far = fight.encounter.active == who and _already_too_far(fight, who, maneuver_named(fight, key))
    return "move and attack" if is_too_far else key


def _already_too_far(fight: Fight, who: Id, maneuver: Maneuver) -> Refusal | None:
    """A further maneuver in the same turn starts afresh."""
    if not fight[who].status.one(Trail) or (fight.turn(who).acted and maneuvers_left(fight, who) > 0):
        return None
    return excess(fight, who, maneuver, trail_of(fight, who))


@MOVE_REFUSALS.hook()
def _cannot_leave_the_spot(fight: Fight, who: Id) -> Iterator[Refusal]:
    turn = fight.turn(who)
    if refusal := why_not_move(fight, who):
        yield refusal
    if fight[who].status.posture == "sitting":
        yield Refusal(f"{fight[who].name} cannot move while sitting.", "B367")
    if turn.maneuver == "all-out attack" and turn.attacks:
        yield Refusal("All-Out Attack moves first and attacks afterwards.", "B385")
