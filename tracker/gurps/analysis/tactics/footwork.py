"""Where to stand: in reach, on a foe's flank, out of the other foes' way, and behind cover."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from tracker.board.arcs import sector
from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.board.lines import between
from tracker.board.rings import disc
from tracker.engine.encounter import Id
from tracker.engine.memo import kept, per_object
from tracker.gurps.analysis.tactics.ideas import DISCOUNT, Idea, Lead
from tracker.gurps.analysis.tactics.moves import go_and
from tracker.gurps.analysis.tactics.outlook import Outlook, Sized
from tracker.gurps.analysis.tactics.perception import is_in_view
from tracker.gurps.analysis.tactics.standing_orders import Holding
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.ranged import speed_range_penalty
from tracker.gurps.core.capabilities import why_not_move
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.movement.costs import is_forward
from tracker.gurps.rules.positions.facing import arc_of, side_from
from tracker.gurps.rules.positions.footprints import bodies, foes_in, is_upright, nearest_hex, own_exits
from tracker.gurps.rules.positions.reach import Armed, is_walled_off, reach_to, reaches
from tracker.gurps.rules.positions.stages import DANGERS

_A_POINT_OF_DEFENSE, _MOST_POINTS, _A_STEP_FROM_THE_FLANK = 0.25, 6, 0.25
_A_STEP, _A_YARD = 0.08, 0.03
"""Beside what an attack gains: a point off the defense, the bother of moving, and a yard more between the two."""
_direction = lru_cache(maxsize=4096)(Hex.direction_to)
_TO_TURN = {"here": 0, "ahead": 0, "abreast": 1, "left": 1, "right": 1, "behind": 2}
_TURNS_IN_COVER, _MOST_STANDS = 3, 3
_side_from = lru_cache(maxsize=4096)(side_from)


class Stand(NamedTuple):
    place: Place | None
    """None is where and as the fighter stands."""
    direction: str = "front"
    """Where that is to the foe: a key of `DIRECTIONS`."""


def _direction_from(outlook: Outlook, foe: Sized, hex: Hex) -> str:
    assert foe.place
    arc = arc_of(outlook.fight, foe.id, foe.place, hex)
    return "front" if arc == "front" else "behind" if arc == "back" else _side_from(foe.place, hex) or "right"


@lru_cache(maxsize=4096)
def _crossed(start: Hex, end: Hex) -> frozenset[Hex]:
    return frozenset(crossing[0] for crossing in between(start, end) if len(crossing) == 1)


@lru_cache(maxsize=1024)
def _around(centre: Hex, radius: int) -> tuple[Hex, ...]:
    return tuple(disc(centre, radius))


@per_object
def _is_firm(board: Board, hex: Hex) -> bool:
    ground = board.terrain(hex) if board.holds(hex) else None
    return ground is not None and not (ground.solid or ground.obstacle or ground.bad_footing or ground.water)


@per_object
def _reach_between(board: Board, start: Hex, end: Hex) -> int | None:
    return None if start == end or is_walled_off(board, start, end) else reach_to(board, start, end)


class Footwork:
    def __init__(self, outlook: Outlook, after_acting: bool = False) -> None:
        self.outlook, fight, me = outlook, outlook.fight, outlook.me
        self.may_move = bool(outlook.board) and not (me.fighter.status.one(Holding) or why_not_move(fight, me.id))
        turn, posture = fight.turn(me.id), me.fighter.status.posture
        self.is_nimble = (
            self.may_move
            and me.fighter.carrier is None
            and posture in ("standing", "crouching")
            and not (turn.moved or (turn.maneuver and not after_acting) or "stepped" in turn.marks or turn.overran)
        )
        self._steps: list[Hex] | None = None
        self._dangers = DANGERS(fight, me.id, {}) if outlook.board else {}

    @kept
    def _taken(self) -> dict[Hex, list[Id]]:
        return bodies(self.outlook.fight).by_hex

    def is_good_ground(self, hex: Hex) -> bool:
        fight, board = self.outlook.fight, self.outlook.board
        if board is None or hex in self._dangers or not _is_firm(board, hex):
            return False
        there = self._taken.get(hex)
        return not there or not any(each != self.outlook.who and is_upright(fight, each) for each in there)

    @property
    def steps(self) -> list[Hex]:
        """Its own hex, and those that it could step to without evading a foe."""
        if self._steps is None:
            board, here = self.outlook.board, self.outlook.me.hex
            assert board and here
            fight, who = self.outlook.fight, self.outlook.who
            exits = [near for _, near in board.exits(here)] if self.is_nimble else []
            if exits and foes_in(fight, who, here):
                exits = [near for near in exits if near in own_exits(fight, who)]
            self._steps = [here, *filter(self.is_good_ground, exits)]
        return self._steps

    def stand_for(self, foe: Sized, way: Way, gain: float, only_forward: bool = False) -> Stand | None:
        """The best place within a step to attack from. None if there is none, as far as can be told."""
        outlook, me = self.outlook, self.outlook.me
        if not (outlook.board and me.place and foe.hex):
            return Stand(None)
        if way.mode.ranged:
            return self._to_shoot_from(foe, gain, only_forward)
        steps = self._steps_allowed(only_forward)
        within = reaches(outlook.fight, Armed(me.id, way.weapon, way.mode))
        if 0 in within and me.place.hex.distance(foe.hex) <= self.is_nimble and (max(within) == 0 or foe.hex == me.hex):
            return Stand(None)  # The attack's own step enters close combat.
        hexes = self._in_reach(steps, foe, within)
        keeps_its_step = hexes[:1] == [me.hex] and (foe.yards or 0) > max(1, foe.reach) and not foe.shoots
        return self._best(
            foe, hexes if outlook.is_cunning and not (keeps_its_step or only_forward) else hexes[:1], gain
        )

    def _steps_allowed(self, only_forward: bool) -> list[Hex]:
        place = self.outlook.me.place
        assert place
        return [hex for hex in self.steps if hex == place.hex or is_forward(place, hex)] if only_forward else self.steps

    def _to_shoot_from(self, foe: Sized, gain: float, only_forward: bool) -> Stand | None:
        """With a clear line and nobody at hand, a shooter stays put."""
        outlook, board, here, there = self.outlook, self.outlook.board, self.outlook.me.hex, foe.hex
        assert board and here and there

        def is_clear(hex: Hex) -> bool:
            return not outlook.is_cunning or self._screens.isdisjoint(_crossed(hex, there))

        is_content = only_forward or not (outlook.is_cunning and outlook.is_pressed)
        if is_content and here != there and is_in_view(board, here, there) and is_clear(here):
            hexes = [here]
        else:
            hexes = [hex for hex in self._steps_allowed(only_forward) if hex != there and is_in_view(board, hex, there)]
            hexes = (list(filter(is_clear, hexes)) or hexes)[: 1 if only_forward or not outlook.is_cunning else None]
        return Stand(None) if here == there and not hexes else self._best(foe, hexes, gain, flanks=False, is_shot=True)

    @kept
    def _screens(self) -> set[Hex]:
        """Where others stand, who would be in the way of a shot (B389)."""
        fight, who = self.outlook.fight, self.outlook.who
        others = (each for each in fight.encounter.present() if each.id != who)
        return {each.place.hex for each in others if each.place and each.status.posture == "standing"}

    def other_stands(self, foe: Sized, way: Way, first: Stand) -> list[Stand]:
        """A step to one side may take a cone clear of a friend."""
        here, ranged = self.outlook.me.hex, way.mode.ranged
        if not (ranged and ranged.cone and self.is_nimble and foe.hex):
            return []
        tried = first.place.hex if first.place else here
        return [Stand(Place(hex, _direction(hex, foe.hex))) for hex in self.steps if hex not in (tried, foe.hex)]

    def beside(self, foe: Sized, way: Way, gain: float, yards: float) -> Stand | None:
        """The best place to attack from that is no farther off than this, as the crow flies."""
        outlook, here = self.outlook, self.outlook.me.hex
        within = reaches(outlook.fight, Armed(outlook.who, way.weapon, way.mode))
        if not (self.is_nimble and foe.hex and here):
            return None
        ring = _around(foe.hex, min(3, max([1, *within])))
        assert outlook.me.place
        yards -= _TO_TURN[sector(outlook.me.place, foe.hex)]
        near = (hex for hex in ring if hex != foe.hex and self._way_round(here, hex, foe.hex) * outlook.scale <= yards)
        hexes = self._in_reach(filter(self.is_good_ground, near), foe, (*within, 1))
        return self._best(foe, hexes, gain, flanks=bool(outlook.rivals_for(foe)))

    def _way_round(self, start: Hex, end: Hex, foe: Hex) -> int:
        return start.distance(end) + 3 * (start.distance(end) >= start.distance(foe))

    def _in_reach(self, hexes: Iterable[Hex], foe: Sized, within: tuple[int, ...]) -> list[Hex]:
        board, aim, found = self.outlook.board, foe.hex, []
        assert board and aim
        is_long = foe.fighter.sheet.length > 1 or foe.is_lying
        for hex in hexes:
            aim = nearest_hex(self.outlook.fight, foe.id, hex) if is_long else aim
            if _reach_between(board, hex, aim) in within:
                found.append(hex)
        return found

    def _best(
        self, foe: Sized, hexes: list[Hex], gain: float, flanks: bool = True, is_shot: bool = False
    ) -> Stand | None:
        """With one foe near and no flank to be had, the danger is the same everywhere."""
        outlook, here, found = self.outlook, self.outlook.me.place, []
        assert here and foe.hex and foe.place
        is_crowded = len(hexes) > 1 and (outlook.me.shoots or any(each is not foe for each in outlook.at_hand))
        for hex in hexes:
            direction = _direction_from(outlook, foe, hex)
            apart = 0 if foe.shoots else hex.distance(foe.hex)
            bother = _A_STEP * (hex != here.hex) + (hex in self._dangers)
            edge = self._edge(foe, hex, direction) if flanks and len(hexes) > 1 else 0
            if is_shot:
                edge = _A_POINT_OF_DEFENSE * speed_range_penalty(hex.distance(foe.hex) * outlook.scale)
            found.append((gain * (_A_YARD * apart + edge - bother), hex, direction))
        best, most = None, 0.0
        for worth, hex, direction in sorted(found, key=itemgetter(0), reverse=True)[
            : _MOST_STANDS if is_crowded else 1
        ]:
            place = Place(hex, _direction(hex, foe.hex) if hex != foe.hex else here.facing)
            worth -= outlook.danger(place) if is_crowded else 0
            if best is None or worth > most:
                best, most = (place, direction), worth
        if best is None:
            return None
        place, direction = best
        is_facing = place.hex == here.hex and sector(here, foe.hex) in ("here", "ahead") and not is_crowded
        return Stand(place if self.is_nimble and place != here and not is_facing else None, direction)

    def _edge(self, foe: Sized, hex: Hex, direction: str) -> float:
        """What a blow from there gains. At the edge of a foe's front, the next step reaches the flank."""
        assert foe.place
        share = 1.0
        if direction == "front":
            direction, share = _side_from(foe.place, hex), _A_STEP_FROM_THE_FLANK
        ahead = foe.guard("", "front", self.outlook.who) if direction else None
        if ahead is None:
            return 0
        there = foe.guard("", direction, self.outlook.who)
        return (
            share
            * _A_POINT_OF_DEFENSE
            * (min(ahead - 5, _MOST_POINTS) if there is None else min(ahead - there, _MOST_POINTS))
        )

    def backing_off(self) -> Iterator[Idea]:
        outlook, me, foe = self.outlook, self.outlook.me, self.outlook.foes[0]
        for hex in self.steps[1:] if foe.hex and me.place else ():
            assert foe.hex
            place = Place(hex, _direction(hex, foe.hex))
            if foe.reach + 1 < hex.distance(foe.hex) * outlook.scale <= me.reach + 1:
                saved = outlook.danger(me.place) - outlook.danger(place)
                yield Idea(saved, "Step back", f"out of {foe.name}'s reach", go_and(me.id, hex, place.facing, "attack"))

    def shelter(self, gain: float) -> Iterator[Idea | Lead]:
        """For a shooter under fire, with nobody at hand to fear."""
        outlook, me = self.outlook, self.outlook.me
        if self.stays_low and me.fighter.status.posture == "standing":
            yield Idea(
                2 * gain + 1,
                "Crouch",
                "a smaller target",
                change_posture(me.id, "crouching"),
                is_free=True,
                figure=("−2", "to be shot"),
                kind="staying",
            )
        if self.is_under_fire and self.is_nimble and (risk := outlook.danger(me.place)):
            yield Lead(DISCOUNT * _TURNS_IN_COVER * risk / 2, self._cover)

    @property
    def is_under_fire(self) -> bool:
        outlook = self.outlook
        return outlook.me.shoots and not outlook.is_pressed and any(each.foe.shoots for each in outlook.menaces)

    @property
    def stays_low(self) -> bool:
        """Crouching costs a shooter nothing but speed (B551)."""
        outlook, me = self.outlook, self.outlook.me
        if not (outlook.is_cunning and self.is_under_fire) or me.fighter.carrier is not None:
            return False
        if me.attack and me.attack.way.weapon.limb == "mouth":  # What spits or breathes is soon on the move again.
            return False
        if any(not foe.shoots and (foe.yards or 0) <= 2 * foe.reach + 6 for foe in outlook.foes):
            return False
        board, here = outlook.board, me.hex
        return any(not (board and here and foe.hex) or is_in_view(board, here, foe.hex) for foe in outlook.foes)

    def _cover(self) -> Iterator[Idea]:
        outlook, me, board = self.outlook, self.outlook.me, self.outlook.board
        foe = next(each.foe for each in outlook.menaces if each.foe.shoots)
        if not (board and me.hex and foe.hex and any(patch.terrain.cover for patch in board.patches)):
            return
        radius = min(6, int(vitals.move(outlook.fight, me.id).total * 2 / 3 / outlook.scale))
        has_advanced = me.fighter.status.last_turn.maneuver == "move"
        for hex in disc(me.hex, radius):
            facing, gives_it_up = hex.direction_to(foe.hex), hex.distance(foe.hex) > me.hex.distance(foe.hex)
            if (
                hex != me.hex
                and not (has_advanced and gives_it_up)
                and board.holds(hex)
                and board.holds(ahead := hex.step(facing))
            ):
                is_screened = (board.terrain(ahead).cover or board.terrain(hex).cover) and self.is_good_ground(hex)
                if is_screened and is_in_view(board, hex, foe.hex):
                    saved = outlook.danger(me.place) - outlook.danger(Place(hex, facing))
                    command = go_and(me.id, hex, facing, "move")
                    yield Idea(DISCOUNT * _TURNS_IN_COVER * saved, "Take cover", f"from {foe.name}'s fire", command)
