"""What stands between an attacker and a target on the map (Cover, Concealment)."""

from functools import lru_cache
from typing import Literal

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Board, Light, Terrain
from tracker.board.lines import between
from tracker.board.segments import SegmentIndex, anchor
from tracker.engine.encounter import AnyCombatant, Id
from tracker.engine.map_lights import MAX_RADIUS
from tracker.engine.memo import per_state
from tracker.engine.views import Badge
from tracker.scifi20.core.checks import Outcome, happens
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.rules.people.footprints import (
    hex_metres,
    hexes_of,
    nearest_pair,
    personal_board,
    size_step,
    walker,
)

Cover = Literal["none", "soft", "cover", "improved", "total"]
COVER_AC: dict[Cover, int] = {"none": 0, "soft": 4, "cover": 4, "improved": 8, "total": 8}
"""Total cover counts as improved if the GM allows the attack anyway."""
COVER_REFLEX: dict[Cover, int] = {"cover": 2, "improved": 4, "total": 4}

DIM, DARK = 4, 9
"""The board's darkness at which there is concealment, and total concealment."""
_LOW_COVER_RANGE = 6
_HAZE = ("smoke", "fog")


def _corners(barriers: SegmentIndex, hex: Hex) -> list[Point]:
    """Those that no wall cuts off from the centre, drawn in a hair so that a line along an edge is clear."""
    centre = anchor(hex)
    return [corner for corner in hex.corners(0.95) if not barriers.crosses(centre, corner, (hex,))] or [centre]


@lru_cache(maxsize=20_000)
def _screening(barriers: SegmentIndex, origin: Hex, target: Hex) -> Cover:
    """From the best corner of one hex to each corner of another."""
    corners, total = _corners(barriers, target), True
    for spot in _corners(barriers, origin):
        blocked = sum(barriers.crosses(spot, corner, (origin, target)) for corner in corners)
        if not blocked:
            return "none"
        total = total and blocked == len(corners)
    return "total" if total else "cover"


def is_screened(board: Board, origin: Hex, target: Hex) -> bool:
    """Whether there is total cover."""
    return bool(board.sight_barriers) and _screening(board.sight_barriers, origin, target) == "total"


def hard_cover(board: Board, origin: Hex, target: Hex) -> Cover:
    """Walls; windows; and low obstacles within 6 hexes of the target, unless the attacker is nearer to them."""
    if origin == target:
        return "none"
    if board.sight_barriers and (walled := _screening(board.sight_barriers, origin, target)) != "none":
        return walled
    if board.terrain(target).cover == "half" or any(
        board.walls[index].kind == "window" and not board.walls[index].open
        for index in (board.walls_between(origin, target) if board.walls else ())
    ):
        return "cover"
    for crossing in between(origin, target) if board.patches else ():
        near = crossing[0].distance(target) <= min(_LOW_COVER_RANGE, crossing[0].distance(origin))
        if near and all(board.terrain(hex).cover == "half" for hex in crossing):
            return "cover"
    return "none"


def _is_shielded_by_a_body(fight: Fight, who: Id, target: Id, origin: Hex, end: Hex) -> bool:
    ends, crossings = (walker(fight, who), walker(fight, target)), between(origin, end)
    passed = {hex for crossing in crossings for hex in crossing}
    bodies = {
        hex
        for each in fight.encounter.present()
        if each.place and each.id not in ends and each.carrier is None and each.status.posture != "prone"
        if (step := size_step(fight, each.id)) > 0 or (step >= -1 and each.place.hex in passed)
        if not is_wreckage(fight, each.id)
        for hex in hexes_of(fight, each.id)
    }
    return bool(bodies) and any(all(hex in bodies for hex in crossing) for crossing in crossings)


def is_wreckage(fight: Fight, who: Id) -> bool:
    """An object that has been destroyed or breached."""
    return fight[who].status.has("destroyed")


@per_state
def cover_from(fight: Fight, who: Id, target: Id) -> Cover:
    """Off the map, only being entrenched gives any."""
    board, own, others = personal_board(fight), hexes_of(fight, who), hexes_of(fight, target)
    cover: Cover = "none"
    if board and own and others:
        origin, end = nearest_pair(own, others)
        cover = hard_cover(board, origin, end)
        if cover == "none" and origin.distance(end) > 1 and _is_shielded_by_a_body(fight, who, target, origin, end):
            cover = "soft"
    return "improved" if cover != "total" and fight[target].status.has("entrenched") else cover


class CarriedLight(Effect, frozen=True, tag="carried light"):
    metres: int
    shown = Badge("Carries a light", tip="Darkness conceals nobody within {metres} m of it.", public=True)


def lit_around(board: Board, bearer: AnyCombatant) -> Light | None:
    """The manual gives a light no figures, so it leaves the most darkness that does not conceal."""
    light, place = bearer.status.one(CarriedLight), bearer.place
    if light is None or place is None:
        return None
    return Light(place.hex.centre, min(light.metres / hex_metres(board), MAX_RADIUS), DIM - 1)


@per_state
def _lit(fight: Fight, board: Board) -> set[Hex]:
    lights = (lit_around(board, each) for each in fight.encounter.present())
    return {hex for light in lights if light for hex in board.lit_by(light)}


def darkness_for(fight: Fight, who: Id, board: Board, hex: Hex) -> int:
    darkness = board.darkness_at(hex)
    if darkness >= DIM and hex in _lit(fight, board):
        darkness = DIM - 1
    if not darkness or not fight.is_person(who):
        return darkness
    if fight.person(who).has("Darkvision"):
        return 0
    return 0 if darkness < DARK and fight.person(who).has("Low-Light Vision") else darkness


def _hides(terrain: Terrain) -> bool:
    return terrain.cover == "light" or terrain.name in _HAZE


def is_unseen(fight: Fight, who: Id, by: Id) -> bool:
    return fight[who].status.has("invisible") or fight[by].status.has("blinded")


def miss_chance(fight: Fight, who: Id, target: Id) -> int:
    """20 for concealment and 50 for total concealment, however many causes there are."""
    if is_unseen(fight, target, who):
        return 50
    board, own, others = personal_board(fight), hexes_of(fight, who), hexes_of(fight, target)
    if board and own and others:
        origin, end = nearest_pair(own, others)
        darkness = darkness_for(fight, who, board, end)
        if darkness >= DIM:
            return 50 if darkness >= DARK else 20
        crossings = [*between(origin, end), (end,)] if board.patches else []
        if any(all(_hides(board.terrain(hex)) for hex in crossing) for crossing in crossings):
            return 20
    return max((kind.miss_chance for kind in fight.conditions(target)), default=0)


async def connects(fight: Fight, target: Id, outcome: Outcome | None, chance: int) -> bool:
    """Whether a roll hit, and was not lost to this chance of a miss (Concealment Miss Chance)."""
    if outcome is None or not outcome.succeeded:
        return False
    return not chance or not await happens(fight, target, "concealment", "Lost to concealment", "Concealment", chance)
