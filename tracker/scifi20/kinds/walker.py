"""What dragging a person's token shows and does."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.paths import flood_hexes, search, steps_toward
from tracker.board.rings import disc
from tracker.engine.encounter import Id
from tracker.engine.names import listing
from tracker.engine.views import Route
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.sizes import HEX, metres
from tracker.scifi20.rules.attacks.card import draw_up
from tracker.scifi20.rules.movement.charge import charge_path, charge_up, striking_hexes
from tracker.scifi20.rules.movement.ground import Ground
from tracker.scifi20.rules.movement.moving import move
from tracker.scifi20.rules.movement.paces import Going, along, easiest, limit, move_actions, objection
from tracker.scifi20.rules.people.cover import cover_from, is_screened
from tracker.scifi20.rules.people.footprints import footprint, hexes_of
from tracker.scifi20.rules.people.threats import reaches, reaches_hexes, span, threatening_weapons
from tracker.scifi20.rules.special.opportunity import opportunities_left

_TAKES = {
    "step": "1.5 m step, free",
    "withdraw": "withdraw, full round",
    "run": "run, full round",
    "charge": "charge, full round",
    "struggle": "full round",
}
_FARTHEST_SHADED = 40
_LONGEST_DETOUR = 100
"""Hexes, in search of a clear shot."""


class Walker:
    band_names = "One move", "Two moves", "A run"

    def __init__(self, fight: Fight, ground: Ground, start: Hex) -> None:
        self.fight, self.ground, self.start, self.who = fight, ground, start, ground.who

    @cached_property
    def reachable(self) -> Mapping[Hex, int]:
        fight, ground, who, start = self.fight, self.ground, self.who, self.start
        bands: dict[Hex, int] = {}
        if not objection(fight, Going(who, "run")):
            ends = filter(ground.board.holds, disc(start, min(limit(fight, who, "run"), _FARTHEST_SHADED)))
            bands = {end: 2 for end in ends if ground.straight(start, end)}
        for hex, cost in flood_hexes(
            ground.board, start, min(limit(fight, who, "move"), _FARTHEST_SHADED), ground.cost
        ).costs.items():
            going = Going(who, "move", (start, hex), int(cost))
            if not objection(fight, going):
                bands[hex] = int(move_actions(fight, going) > 1)
        for _, near in ground.board.exits(start):
            if ground.cost(start, near) and not objection(fight, along(ground, (start, near), "step")):
                bands[near] = 0
        return {hex: band for hex, band in bands.items() if hex != start and ground.can_stop(hex)}

    def _provoked(self, going: Going) -> list[str]:
        fight = self.fight
        left = [footprint(fight, self.who, hex) for hex in going.hexes[going.pace in ("step", "withdraw") : -1]]
        return [
            foe.name
            for foe in fight.encounter.present()
            if foe.place and not foe.hidden and fight.are_foes(foe.id, self.who)
            if any(
                reaches_hexes(fight, hexes_of(fight, foe.id), span(fight, foe.id, weapon), space)
                for weapon in threatening_weapons(fight, foe.id)
                for space in left
            )
            if opportunities_left(fight, foe.id) > 0
        ]

    def _route(self, going: Going, stops: Sequence[Hex]) -> Route:
        actions = ("same move action", "move action", "two move actions")[min(2, move_actions(self.fight, going))]
        caption = f"{metres(going.cost * HEX)}: {_TAKES.get(going.pace, actions)}"
        if foes := self._provoked(going):
            caption += f"; provokes {listing(foes, most=3)}"
        refused = objection(self.fight, going)
        reason = refused.reason if refused else "" if self.ground.can_stop(going.hexes[-1]) else "That hex is taken."
        return Route(tuple(map(Place, going.hexes)), caption, move(self.who, tuple(stops), going.pace), reason)

    def route(self, stops: Sequence[Hex], facing: int | None = None) -> Route | None:
        path = self.ground.path(self.start, stops)
        return self._route(easiest(self.fight, self.ground, path), stops) if path and len(path) > 1 else None

    def way_to(self, target: Id, who: Id) -> tuple[Hex, ...] | None:
        """To the nearest hex from which the likely weapon can be used; None if there is no need or no way."""
        fight, ground, space = self.fight, self.ground, hexes_of(self.fight, target)
        weapon = draw_up(fight, who, target, {}).weapon
        if not space or (
            cover_from(fight, who, target) != "total" if weapon.is_ranged else reaches(fight, who, weapon, target)
        ):
            return None
        ends = set(() if weapon.is_ranged else striking_hexes(fight, who, target))

        def arrived(hex: Hex) -> bool:
            return ground.can_stop(hex) and (
                not is_screened(ground.board, hex, space[0]) if weapon.is_ranged else hex in ends
            )

        flood, end = search(
            [(self.start, 0)],
            steps_toward(ground.board, self.start, (self.start,) if weapon.is_ranged else ends),
            ground.cost,
            budget=self.start.distance(space[0]) + _LONGEST_DETOUR if weapon.is_ranged else inf,
            arrived=arrived,
            estimate=lambda hex: hex.distance(space[0]),
        )
        return flood.path_to(end).nodes if end is not None and end != self.start else None

    def approach(self, target: Id) -> Route | None:
        """A step or one move action if that will do, and otherwise a charge."""
        fight, path = self.fight, self.way_to(target, self.who)
        if path is None:
            return None
        going = easiest(fight, self.ground, path)
        if going.pace != "step" and (
            going.pace != "move" or move_actions(fight, going) > 1 or fight.turn(self.who).restricted
        ):
            rush = charge_path(fight, self.ground, self.who, target)
            melee = not draw_up(fight, self.who, target, {}).weapon.is_ranged
            if rush and melee and rush.cost >= 2 and not objection(fight, rush):
                return self._route(rush, ()).__replace__(command=charge_up(self.who, target))
        return self._route(going, path[1:])
