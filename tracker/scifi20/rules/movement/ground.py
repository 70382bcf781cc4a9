"""What each hex costs one figure, and where it may pass and stop (Tactical Movement)."""

from collections.abc import Sequence
from itertools import pairwise

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.lines import line
from tracker.board.paths import shortest_path
from tracker.engine.encounter import Id
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.sizes import HEX
from tracker.scifi20.rules.people.cover import DARK, darkness_for, is_wreckage
from tracker.scifi20.rules.people.footprints import footprint, hex_metres, hexes_of, room_for, size_step, walker
from tracker.scifi20.rules.people.scores import is_helpless


class Ground:
    def __init__(self, fight: Fight, who: Id, board: Board, climb_cost: int = 4, company: Sequence[Id] = ()) -> None:
        """The `company` go along, and so are not in the way."""
        self.fight, self.who, self.board, self.climb_cost = fight, who, board, climb_cost
        self.step = size_step(fight, who)
        self.taken: set[Hex] = set()
        """No stopping here."""
        self.barred: set[Hex] = set()
        self._costs: dict[Hex, int | None] = {}
        for other in fight.encounter.present():
            if not other.place or other.carrier is not None or other.id in (walker(fight, who), *company):
                continue
            if is_helpless(fight, other.id) or is_wreckage(fight, other.id) or self.step < -1:
                continue
            hexes = hexes_of(fight, other.id)
            self.taken.update(hexes)
            yields = fight.is_person(other.id) and not fight.are_foes(who, other.id)
            if not yields and abs(size_step(fight, other.id) - self.step) < 3:
                self.barred.update(hexes)

    def _entering(self, hex: Hex) -> int | None:
        """Each hindrance doubles the cost again; swimming is a quarter of one's speed."""
        fight, who, board = self.fight, self.who, self.board
        space, room = footprint(fight, who, hex), room_for(fight, who, hex)
        if room < 0.5 or not self.barred.isdisjoint(space):
            return None
        doublings = max(
            (ground.bad_footing or ground.cost > 0) + ground.obstacle + {"": 0, "shallow": 1, "deep": 2}[ground.water]
            for ground in map(board.terrain, space)
        )
        status = fight[who].status
        doublings += status.has("blinded") or darkness_for(fight, who, board, hex) >= DARK
        return 1 << (doublings + (room < 1 or status.has("squeezing") or status.has("wedged")))

    def cost(self, start: Hex, end: Hex) -> int | None:
        if end not in self._costs:
            self._costs[end] = self._entering(end)
        cost = self._costs[end]
        rise = self.board.terrain(end).elevation - self.board.terrain(start).elevation
        if rise <= 0:
            return cost
        climbed = int(rise / self.board.scale * hex_metres(self.board) / HEX + 1e-9)
        return cost if cost is None or climbed < 1 else max(cost, climbed * self.climb_cost)

    def total(self, hexes: Sequence[Hex]) -> int:
        return sum(self.cost(*pair) or 1 for pair in pairwise(hexes))

    def can_stop(self, hex: Hex) -> bool:
        return self.taken.isdisjoint(footprint(self.fight, self.who, hex))

    def path(self, start: Hex, stops: Sequence[Hex]) -> tuple[Hex, ...] | None:
        """The cheapest way through the stops, from the start on; straight where that is as cheap."""
        hexes = [start]
        for stop in stops:
            leg = self.straight(hexes[-1], stop)
            if leg is None:
                found = shortest_path(
                    self.board, hexes[-1], stop, self.cost, 2 * (self.board.columns + self.board.rows)
                )
                if found is None:
                    return None
                leg = found.nodes
            hexes += leg[1:]
        return tuple(hexes)

    def straight(self, start: Hex, end: Hex, clear: bool = False) -> tuple[Hex, ...] | None:
        """A line with nothing to slow it; if `clear`, with not even a friend on it."""
        hexes = [start]
        for crossing in line(start, end):
            usable = [
                hex
                for hex in crossing
                if self.board.can_step(hexes[-1], hex) and self.cost(hexes[-1], hex) == 1
                if not clear or self.can_stop(hex)
            ]
            if not usable:
                return None
            hexes.append(usable[0])
        return tuple(hexes)
