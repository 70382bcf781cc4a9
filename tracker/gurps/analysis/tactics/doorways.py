"""Whether the way to a foe is through a shut door, round by the open ground, or not there at all."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.paths import shortest_path
from tracker.board.segments import between
from tracker.engine.encounter import Id
from tracker.engine.memo import per_object
from tracker.gurps.core import vitals
from tracker.gurps.core.capabilities import working_hands
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.positions.footprints import yards_per_hex


class Door(NamedTuple):
    before: Hex
    """Where it is opened from."""
    spot: tuple[float, float]
    hexes: float
    """The length of the whole way, once it is open."""


def _walled(fight: Fight, who: Id, foe: Id) -> tuple[Board, Hex, Hex] | None:
    """The map and the two hexes, if there is a wall between them that the fighter cannot fly over."""
    board, here, there = fight.encounter.board, fight[who].place, fight[foe].place
    if not (board and board.walls and here and there) or fight[who].sheet.air_move:
        return None
    return (board, here.hex, there.hex) if board.walls_between(here.hex, there.hex) else None


@per_object
def _way_round(board: Board, start: Hex, end: Hex) -> float:
    path = shortest_path(board, start, end)
    return path.cost if path else inf


@per_object
def _with_doors_open(board: Board) -> Board:
    return board.__replace__(walls=tuple(wall for wall in board.walls if wall.kind != "door"))


@per_object
def _first_door(board: Board, start: Hex, end: Hex) -> Door | None:
    has_one = any(wall.kind == "door" and not wall.open for wall in board.walls)
    path = shortest_path(_with_doors_open(board), start, end) if has_one else None
    shut = [pair for pair in pairwise(path.nodes) if not board.can_step(*pair)] if path else []
    return Door(shut[0][0], between(shut[0][0].centre, shut[0][1].centre, 0.5), path.cost) if path and shut else None


def is_shut_off(fight: Fight, who: Id, foe: Id) -> bool:
    """Walls, windows and shut doors leave no way on foot."""
    between_them = _walled(fight, who, foe)
    return between_them is not None and _way_round(*between_them) == inf


def door_toward(fight: Fight, who: Id, foe: Id) -> Door | None:
    """The first shut door on the way to a foe, if the turn that it takes to open is quicker than going round."""
    between_them = _walled(fight, who, foe)
    door = _first_door(*between_them) if between_them and working_hands(fight[who]) else None
    if door is None or between_them is None:
        return None
    a_turn = vitals.move(fight, who).total / yards_per_hex(between_them[0])
    return door if door.hexes + a_turn <= _way_round(*between_them) else None
