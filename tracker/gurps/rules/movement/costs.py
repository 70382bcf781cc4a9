"""What each hex and each turn costs in movement points (B386-387)."""

from tracker.board.hexes import DIRECTIONS, Hex
from tracker.board.layout import Board, Place, Terrain
from tracker.board.paths import moves_from
from tracker.engine.encounter import Id
from tracker.engine.memo import per_object
from tracker.gurps.core import vitals
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.status import Posture
from tracker.gurps.rules.movement.allowance import Trail
from tracker.gurps.rules.positions.footprints import bodies, foes_in, others_in, standing_on, yards_per_hex
from tracker.gurps.rules.positions.stages import CRAWL_COST, GROUND
from tracker.gurps.rules.unarmed.holds import dragged_by

POSTURE_COSTS: dict[Posture, float] = {"crouching": 0.5, "kneeling": 2, "crawling": 2}

_WAYS: dict[tuple[int, int], int] = {offset: way for way, offset in enumerate(DIRECTIONS)}


def way_between(start: Hex, end: Hex) -> int:
    """The direction from a hex to its neighbour."""
    return _WAYS[end[0] - start[0], end[1] - start[1]]


def is_forward(start: Place, end: Hex) -> bool:
    return (way_between(start.hex, end) - start.facing) % 6 in (0, 1, 5)


def is_head_on(start: Place, end: Place) -> bool:
    """A stride forward that turns the figure the way it goes."""
    (q, r), (end_q, end_r) = start.hex, end.hex
    return end.facing == _WAYS[end_q - q, end_r - r] and (end.facing - start.facing) % 6 in (0, 1, 5)


def ground_cost(terrain: Terrain) -> int:
    return max(0, terrain.cost) + terrain.obstacle + terrain.bad_footing + (terrain.water == "shallow")


@per_object
def _hard_going(board: Board) -> tuple[dict[Hex, int], set[Hex], set[Hex]]:
    """What the ground adds to each hex where it adds anything; the hexes that must be swum; and both together."""
    costs = {hex: cost for patch in board.patches if (cost := ground_cost(patch.terrain)) for hex in patch.hexes}
    deep = {hex for patch in board.patches if patch.terrain.water == "deep" for hex in patch.hexes}
    return costs, deep, deep.union(costs)


@per_object
def strides_from(board: Board, start: Place) -> tuple[Place, ...]:
    """Each place that one stride can lead to."""
    return tuple([end for end in moves_from(board, start) if _base_price(start, end)])


def _base_price(start: Place, end: Place) -> int | None:
    """Forward is 1 and turns the figure the way it goes; any other hex is 2 and keeps the facing."""
    return 1 if start.hex == end.hex or is_head_on(start, end) else 2 if end.facing == start.facing else None


class Costs:
    """One fighter's prices as the fight stands. It must not be kept across a question."""

    def __init__(self, fight: Fight, who: Id) -> None:
        self.fight, self.who = fight, who
        board, self.place = standing_on(fight, who)
        self.board = GROUND(fight, who, board)
        self.hex_size = yards_per_hex(self.board)
        self._posture = fight[who].status.posture
        self.taken = bodies(fight).by_hex
        self._is_upright = self._posture == "standing"
        self._ground, self._deep, self._uneven = _hard_going(self.board)
        self._foes: dict[Hex, list[Id]] = {}
        self._prices: dict[tuple[Hex, int], float] = {}

    def foes(self, hex: Hex) -> list[Id]:
        """Those who stand in the way, which nobody does who is being dragged along."""
        if hex not in self.taken:
            return []
        if hex not in self._foes:
            fight, who = self.fight, self.who
            self._foes[hex] = [other for other in foes_in(fight, who, hex) if other not in dragged_by(fight, who)]
        return self._foes[hex]

    def takes_everything(self, hex: Hex) -> bool:
        return self._posture in LYING or hex in self._deep

    def is_good_ground(self, hex: Hex) -> bool:
        return not self._extra(hex) and not self.takes_everything(hex)

    def price(self, start: Place, end: Place) -> float | None:
        base = _base_price(start, end)
        return base if base is None or start.hex == end.hex else self.entering(end.hex, base)

    def after(self, trail: Trail, start: Place, end: Place) -> Trail:
        """The trail with one more stride."""
        points = trail.points + (self.price(start, end) or 0)
        if start.hex == end.hex:
            return trail.__replace__(points=points, end=end, paid_turns=trail.paid_turns + 1, running=False)
        return trail.__replace__(
            points=points,
            end=end,
            hexes=trail.hexes + 1,
            forward=trail.forward and is_forward(start, end.hex),
            running=trail.running and is_head_on(start, end) and self.is_good_ground(end.hex),
            mired=trail.mired or self.takes_everything(end.hex),
            path=(*(trail.path or (start.hex,)), end.hex),
        )

    def entering(self, hex: Hex, base: int) -> float:
        """The price of a hex, from that of a stride on open ground."""
        if self._is_upright and hex not in self.taken and hex not in self._uneven:
            return base * self.hex_size
        points = self._prices.get((hex, base))
        if points is None:
            points = (base + self._extra(hex)) * self.hex_size
            if self.takes_everything(hex):
                move = max(1, vitals.move(self.fight, self.who).total)
                points = max(points, move if hex in self._deep else CRAWL_COST(self.fight, self.who, move))
            self._prices[hex, base] = points
        return points

    def _extra(self, hex: Hex) -> float:
        obstructions = len(others_in(self.fight, self.who, hex)) - len(self.foes(hex)) if hex in self.taken else 0
        return self._ground.get(hex, 0) + obstructions + POSTURE_COSTS.get(self._posture, 0)
