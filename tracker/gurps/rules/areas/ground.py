"""Areas that hinder: bad footing, slow going and barriers."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Terrain
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.map_terrain import repainted
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Refusal
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.vitals import MOVE
from tracker.gurps.model.features import Barrier, Footing
from tracker.gurps.rules.areas.lasting import areas_with, is_inside
from tracker.gurps.rules.areas.visibility import crossed
from tracker.gurps.rules.positions.stages import GROUND


@lru_cache(maxsize=16)
def _covered(board: Board, hexes: tuple[Hex, ...], footing: Footing, level: int) -> Board:
    def change(ground: Terrain) -> Terrain:
        return ground.__replace__(
            bad_footing=ground.bad_footing or footing.bad, cost=ground.cost + footing.cost * level
        )

    return repainted(board, hexes, change)


@GROUND.hook(Footing, phase=Phase.EARLY)
def _ground(fight: Fight, who: Id, board: Board) -> Board:
    for footing, area in areas_with(fight, Footing):
        board = _covered(board, area.hexes, footing, area.level)
    return board


@MOVE.hook(Footing)
def _slowed_without_a_map(fight: Fight, who: Id, move: Tally) -> Tally:
    for footing, area in areas_with(fight, Footing) if fight[who].place is None else ():
        if is_inside(fight, who, area):
            slowed = min(move.total, max(1, move.total // (1 + footing.cost * area.level + footing.bad)))
            move = move.becoming(slowed, area.name, area.row.page)
    return move


@ATTACK_REFUSALS.hook(Barrier)
def _in_the_way(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    for _, area in areas_with(fight, Barrier):
        ends = [is_inside(fight, who, area) for who in (attack.who, attack.target)]
        if not all(ends) and (any(ends) or crossed(fight, attack, area)):
            yield Refusal(f"The {area.name} is between them.", area.row.page)
