"""Who is in the way of a shot, and the sight of the target that an Aim needs (B389)."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.lines import Crossing, line_from_origin
from tracker.board.sight import exposure, in_sight
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.memo import per_state
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, ATTACK_REFUSALS, Attack
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.weapons import Ranged
from tracker.gurps.rules.maneuvers.aim import AIMED, Aim
from tracker.gurps.rules.movement.engagement import engagement
from tracker.gurps.rules.movement.planner import Planner
from tracker.gurps.rules.movement.walking import walk
from tracker.gurps.rules.positions.facing import sees
from tracker.gurps.rules.positions.footprints import (
    ON_THE_GROUND,
    bodies,
    footprint,
    nearest_hex,
    others_in,
    yards_per_hex,
)
from tracker.gurps.rules.positions.stages import IN_THE_WAY
from tracker.gurps.rules.senses.darkness import TOTAL, as_seen_by, darkness_at

_LOW = ("kneeling", "sitting")


class Bystanders(Struct, frozen=True):
    """Those at one distance along the line: in one hex, or on both sides of an edge."""

    figures: tuple[Id, ...]
    beyond: bool
    """Past the target."""
    on_an_edge: bool


def _is_at_that_height(fight: Fight, attack: Attack, other: Id) -> bool:
    own, theirs, target = (fight[each].status.posture for each in (attack.who, other, attack.target))
    if _towers_over(fight, attack.who, other):
        return True
    if theirs in ON_THE_GROUND:
        return own in ON_THE_GROUND
    return theirs not in _LOW or any(posture in (*_LOW, *ON_THE_GROUND) for posture in (own, target))


def _towers_over(fight: Fight, who: Id, other: Id) -> bool:
    """SM 2 larger; 3 if kneeling or Horizontal; 4 if lying."""
    fighter, posture = fight[other], fight[other].status.posture
    margin = 4 if posture in ON_THE_GROUND else 3 if posture in _LOW or fight.features(other).has("horizontal") else 2
    return fighter.sheet.sm - fight[who].sheet.sm >= margin


def hexes_in_range(board: Board, ranged: Ranged) -> int:
    across = board.columns + board.rows
    return min(across, int(ranged.maximum / yards_per_hex(board)) or across)


@lru_cache(maxsize=1024)
def _steps_along(offset: Hex, length: int) -> dict[tuple[int, int], tuple[int, Crossing]]:
    """What a line from the origin crosses at each distance, by the first hex of it."""
    return {crossing[0]: (step, crossing) for step, crossing in enumerate(line_from_origin(offset, length), 1)}


def bystanders(fight: Fight, attack: Attack, and_beyond: bool = False) -> list[Bystanders]:
    """Everyone on the line, nearest first. An edge counts only with someone on both sides of it."""
    ranged = attack.mode.ranged
    if ranged is None or (at := engagement(fight, attack)) is None or at.is_close:
        return []
    distance = at.here.hex.distance(at.hex)
    farthest = hexes_in_range(at.board, ranged) if and_beyond else distance - 1
    taken, counted, found = bodies(fight).by_hex, {attack.target, fight[attack.target].carrier}, []
    q, r = at.here.hex
    steps = _steps_along(Hex(at.hex.q - q, at.hex.r - r), farthest)
    for step, offsets in sorted(filter(None, [steps.get((column - q, row - r)) for column, row in taken])):
        crossing = [Hex(q + right, r + down) for right, down in offsets]
        if crossing[-1] not in taken or step == distance:
            continue
        sides = [
            [
                other
                for other in others_in(fight, attack.who, hex)
                if other not in counted and IN_THE_WAY(fight, (attack, other), _is_at_that_height(fight, attack, other))
            ]
            for hex in crossing
        ]
        if all(sides) and (step < distance or all(in_sight(at.board, at.hex, hex) for hex in crossing)):
            here = tuple(dict.fromkeys(other for side in sides for other in side))
            counted.update(here)
            found.append(Bystanders(here, step > distance, len(crossing) > 1))
    return found


@per_state
def _short_of_the_target(fight: Fight, attack: Attack) -> list[Bystanders]:
    return bystanders(fight, attack)


@ATTACK_MODIFIERS.hook(MAP, "ranged")
def _in_the_way(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    for group in _short_of_the_target(fight, attack):
        names = [fight[other].name for other in group.figures]
        for name in [" and ".join(names)] if group.on_an_edge else names:
            yield Modifier(f"{name} in the way", -4, "B389", ModifierId.IN_THE_WAY)


@ATTACK_REFUSALS.hook(MAP, "ranged")
def _too_big_to_shoot_past(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    def height(who: Id) -> float:
        board, place = fight.encounter.board, fight[who].place
        return board.terrain(place.hex).elevation if board and place else 0

    for group in _short_of_the_target(fight, attack):
        for other in group.figures:
            if _towers_over(fight, attack.who, other) and height(attack.who) <= height(other):
                yield Refusal(f"{fight[other].name} is too big to shoot past.", "B389")


@AIMED.hook(phase=Phase.EARLY)
async def _aim_needs_sight(fight: Fight, who: Id) -> None:
    """The aimer turns to a target outside the arc of vision, as Aim's step allows."""
    aim, board, here = fight[who].status.one(Aim), fight.encounter.board, fight[who].place
    if aim is None:
        return
    hex = nearest_hex(fight, aim.target, here.hex) if board and here and fight[aim.target].place else None
    cannot = f"{fight[who].name} cannot aim at {fight[aim.target].name}"
    if as_seen_by(fight, who, darkness_at(fight, hex), aim.target) >= TOTAL:
        await fight.refuse(f"{cannot} in total darkness.", "B389")
    elif board is None or here is None or hex is None:
        return
    elif all(exposure(board, here.hex, part) == "none" for part in footprint(fight, aim.target)):
        await fight.refuse(f"{cannot}, who is out of sight.", "B389")
    elif not sees(fight, who, here, hex) and fight[who].carrier is None:
        plan = Planner(fight, who).plan((), here.hex.direction_to(hex))
        if plan is None or plan.refusals:
            await fight.refuse(f"{cannot}, who is outside the arc of vision.", "B389")
        else:
            await walk(fight, who, plan)
