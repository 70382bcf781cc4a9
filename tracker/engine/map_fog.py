"""Which hexes and combatants the players' characters can see."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any, Protocol

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.board.sight import lines_from, visible_hexes
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.rulebook import Rulebook

SIGHT_RADIUS = 60
"""In hexes. Beyond it the GM clears fog by hand."""


class _Fight(Protocol):
    @property
    def encounter(self) -> AnyEncounter: ...

    rulebook: Rulebook


class Eyesight(Struct, frozen=True):
    """A row of the rulebook, by which a rule system says what walls alone would not. Each function takes the fight."""

    footprint: Callable[[Any, Id, Place], tuple[Hex, ...]] = lambda fight, who, place: (place.hex,)
    makes_out: Callable[[Any, Id, frozenset[Hex]], frozenset[Hex]] = lambda fight, who, hexes: hexes
    """Of some hexes that a PC has a line to, those that can be seen. Each is judged by itself."""
    is_invisible: Callable[[Any, Id], bool] = lambda fight, who: False
    sees_invisible: Callable[[Any, Id], bool] = lambda fight, who: False


class Sight:
    """What the PCs can see of a fight as it now stands.

    Only `clear` takes whole fields of view. Until that is read, a question traces lines to the hexes that it is about.
    """

    def __init__(self, fight: _Fight, viewer: Id | None = None) -> None:
        """With a `viewer`, it is what that one fighter's own eyes see, whatever the fog."""
        self.encounter, self._fight = fight.encounter, fight
        self._eyes = (fight.rulebook.all(Eyesight) or (Eyesight(),))[0]
        board = self.encounter.board
        self._viewer = viewer
        if board and viewer is not None:
            board = _by_sight_alone(board)
        self._foggy = board if board and board.fog_in_force != "off" else None
        """The map, if it has any fog."""
        self._bodies: dict[Id, tuple[Hex, ...] | None] = {}

    @cached_property
    def _pcs(self) -> list[Id]:
        if self._viewer is not None:
            return [self._viewer]
        return [each.id for each in self.encounter.present() if each.player]

    def view(self, who: Id, among: tuple[Hex, ...] | None = None) -> frozenset[Hex]:
        """The hexes that a PC sees with their own eyes: of the whole map, or `among` some."""
        board, place = self._foggy, self.encounter[who].place
        if board is None or place is None or board.fog_in_force != "sight":
            return frozenset()
        if among is None:
            hexes = lines_from(board, place.hex, SIGHT_RADIUS)
        else:
            hexes = frozenset(visible_hexes(board, place.hex, SIGHT_RADIUS, among))
        hexes = hexes and self._eyes.makes_out(self._fight, who, hexes)
        return hexes | {place.hex} if place.hex not in hexes and (among is None or place.hex in among) else hexes

    @cached_property
    def views(self) -> dict[Id, frozenset[Hex]]:
        """What each PC sees with their own eyes, if the fog is by sight."""
        return {pc: view for pc in self._pcs if (view := self.view(pc))}

    @property
    def eyes(self) -> tuple[Hex, ...]:
        """Where those stand who see more than their own hex."""
        places = (self.encounter[pc].place for pc, view in self.views.items() if len(view) > 1)
        return tuple(sorted({place.hex for place in places if place}))

    @property
    def remembered(self) -> frozenset[Hex]:
        """What the party has seen and left behind. Some of it may be `clear` again."""
        is_kept = self._viewer is None and self._foggy and self._foggy.fog_in_force == "sight"
        return self.encounter.memory.hexes if is_kept else frozenset()

    @cached_property
    def clear(self) -> frozenset[Hex] | None:
        """The hexes that are clear of fog; None when there is no fog."""
        if self._foggy is None:
            return None
        return _union((self._foggy.revealed, *self.views.values()))

    def fogged(self, hexes: tuple[Hex, ...]) -> tuple[Hex, ...]:
        """Those of these hexes that are not `clear`."""
        if self._foggy is None:
            return ()
        clear = vars(self).get("clear")
        left = tuple(filterfalse((clear or self._foggy.revealed).__contains__, hexes))
        for pc in self._pcs if clear is None else ():
            if left and (seen := self.view(pc, left)):
                left = tuple(filterfalse(seen.__contains__, left))
        return left

    def body(self, who: Id) -> tuple[Hex, ...] | None:
        """As much of a combatant as shows on the map; None if the players cannot see them."""
        if who not in self._bodies:
            self._bodies[who] = self._body(who)
        return self._bodies[who]

    def _body(self, who: Id) -> tuple[Hex, ...] | None:
        if not 0 <= who < len(self.encounter.combatants):
            return None
        combatant = self.encounter[who]
        if who == self._viewer:
            return self._footprint(who)
        if combatant.hidden or combatant.presence in ("reserve", "absent"):
            return None
        body = self._footprint(who)
        if combatant.player and self._viewer is None:
            return body
        if self._eyes.is_invisible(self._fight, who) and not self.witnesses((who,), ()):
            return None
        return tuple(filterfalse(self.fogged(body).__contains__, body)) or None if self._foggy else body

    def sees(self, who: Id) -> bool:
        return self.body(who) is not None

    def witnesses(self, subjects: tuple[Id, ...], hexes: tuple[Hex, ...]) -> tuple[Id, ...]:
        """The PCs who are among these combatants, or see one of them or one of these hexes."""
        bodies = [(self._footprint(who), self._eyes.is_invisible(self._fight, who)) for who in subjects]
        bodies += [((hex,), False) for hex in hexes]
        return tuple(
            pc for pc in self._pcs if not bodies or pc in subjects or any(self._notices(pc, *each) for each in bodies)
        )

    def _notices(self, pc: Id, hexes: tuple[Hex, ...], is_invisible: bool) -> bool:
        if is_invisible and not self._eyes.sees_invisible(self._fight, pc):
            return False
        return not self._foggy or not self._foggy.revealed.isdisjoint(hexes) or bool(self.view(pc, hexes))

    def footprint_at(self, who: Id, place: Place) -> tuple[Hex, ...]:
        return self._eyes.footprint(self._fight, who, place) or (place.hex,)

    def _footprint(self, who: Id) -> tuple[Hex, ...]:
        place = self.encounter[who].place
        return () if place is None else self.footprint_at(who, place)


@lru_cache(maxsize=1)
def _by_sight_alone(board: Board) -> Board:
    return board.__replace__(fog="sight", revealed=frozenset())


@lru_cache(maxsize=2)
def _union(views: tuple[frozenset[Hex], ...]) -> frozenset[Hex]:
    return frozenset().union(*views)
