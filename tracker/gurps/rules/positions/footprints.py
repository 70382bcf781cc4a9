"""The hexes that fighters cover, and who shares them (B384-385, B391-392)."""

from itertools import compress, count, islice
from operator import ne

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.map_fitting import hexes_in
from tracker.engine.memo import per_object
from tracker.gurps.core.conditions import LYING, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.positions.stages import FIGURES

ON_THE_GROUND = (*LYING, "crawling")
BEHIND_FIRST = (3, 2, 4, 1, 5, 0)
"""Turns from a facing, in the order in which a fallen body looks for room."""

_YARD = 0.9144


class Sprawl(Effect, frozen=True, tag="sprawl"):
    """Which way the second hex of a figure on the ground lies, in hex-sides from its facing."""

    stands_alone = takes_room = True
    turn: int = 3


class Half(Effect, frozen=True, tag="half"):
    """A fighter's own side of a shared hex (B391)."""

    hex: Hex
    side: int
    first_turn: int
    """The number of the fighter's first turn in this close combat."""
    entered: bool = False


def yards_per_hex(board: Board) -> float:
    """A metre counts as a yard (B9)."""
    return board.scale if board.unit in ("yd", "m") else round(1 / hexes_in(_YARD, board), 3)


def yards(board: Board, hexes: int) -> float:
    return round(hexes * yards_per_hex(board), 1)


def standing_on(fight: Fight, who: Id) -> tuple[Board, Place]:
    board, place = fight.encounter.board, fight.encounter.combatants[who].place
    if board is None or place is None:
        raise BadInput(f"{fight[who].name} is not on the map." if board else "This encounter has no map.")
    return board, place


def _flies(fight: Fight, who: Id) -> bool:
    return bool(fight[who].sheet.air_move) or fight.features(who).has("flight")


def length_of(fight: Fight, who: Id) -> int:
    """Hexes covered when upright. A flier lies along the line of flight (B398)."""
    fighter = fight[who]
    sheet = fighter.sheet
    is_level = fight.features(who).has("horizontal") or (_flies(fight, who) and fighter.status.condition("flying"))
    return max(sheet.length, 2 if is_level and sheet.sm >= 0 else 1)


def footprint(fight: Fight, who: Id, place: Place | None = None) -> tuple[Hex, ...]:
    """The token's own hex first. A long body trails straight behind it, and a lying one takes a second hex."""
    own = fight.encounter.combatants[who].place
    if place is not None and place is not own:
        return _footprint_at(fight, who, place)
    if (hexes := fight.footprints.get(who)) is None:
        hexes = fight.footprints[who] = _footprint_at(fight, who, own)
    return hexes


def _footprint_at(fight: Fight, who: Id, place: Place | None) -> tuple[Hex, ...]:
    fighter, board = fight.encounter.combatants[who], fight.encounter.board
    if board is None or place is None:
        return ()
    could_be_level = fighter.sheet.air_move or fight.features(who).has("horizontal", "flight")
    length = length_of(fight, who) if could_be_level else fighter.sheet.length
    if length <= 1 and fighter.status.posture not in ON_THE_GROUND:
        return (place.hex,)
    length = min(length, board.columns + board.rows)
    rest = [hex for back in range(1, length) if board.holds(hex := place.hex.step(place.facing + 3, back))]
    if length == 1 and fighter.sheet.sm >= -1:
        rest = _room_for_legs(board, place, fighter.status.one(Sprawl) or Sprawl())
    return (place.hex, *rest)


@per_object
def _room_for_legs(board: Board, place: Place, sprawl: Sprawl) -> list[Hex]:
    around = (place.hex.step(place.facing + turn) for turn in (sprawl.turn, *BEHIND_FIRST))
    return list(islice((hex for hex in around if board.can_step(place.hex, hex)), 1))


class Bodies(Struct, frozen=True):
    """Where everyone is, whether or not they are present."""

    footprints: list[tuple[Hex, ...]]
    by_hex: dict[Hex, list[Id]]
    crowded: set[Id]
    """Those who share a hex."""


def bodies(fight: Fight) -> Bodies:
    known: Bodies | None = fight.layout_memo.get(bodies)
    if known:
        return known
    (known,) = fight.lasting_memo.get(bodies, (None,))
    kept = fight.footprints
    footprints = [kept[who] if who in kept else footprint(fight, who) for who in range(len(fight.encounter.combatants))]
    if known is None or len(footprints) != len(known.footprints):
        known = Bodies([()] * len(footprints), {}, set())
    if footprints != known.footprints:
        known = _moved(known, footprints)
    fight.lasting_memo[bodies], fight.layout_memo[bodies] = (known,), known
    return known


def _moved(before: Bodies, footprints: list[tuple[Hex, ...]]) -> Bodies:
    by_hex, is_shared = before.by_hex.copy(), bool(before.crowded)
    for who in compress(count(), map(ne, before.footprints, footprints)):
        for hex in before.footprints[who]:
            if len(there := by_hex.pop(hex)) > 1:
                by_hex[hex] = [each for each in there if each != who]
        for hex in footprints[who]:
            is_shared |= hex in by_hex
            by_hex[hex] = sorted([*by_hex[hex], who]) if hex in by_hex else [who]
    crowded = {who for there in by_hex.values() if len(there) > 1 for who in there} if is_shared else set()
    return Bodies(footprints, by_hex, crowded)


def others_in(fight: Fight, who: Id, hex: Hex) -> list[Id]:
    """Who else is present in a hex, in turn order, but for a fighter's own mount or riders."""
    there = bodies(fight).by_hex.get(hex)
    if not there or there == [who]:
        return []
    fighters, found = fight.encounter.combatants, []
    own = who, fighters[who].carrier
    for other in there if len(there) == 1 else filter(there.__contains__, fight.encounter.order):
        carrier = fighters[other].carrier
        if fighters[other].presence == "present" and other not in own and (carrier is None or carrier not in own):
            found.append(other)
    return found and FIGURES(fight, who, found)


def is_foe(fight: Fight, who: Id, other: Id) -> bool:
    fighters = fight.encounter.combatants
    return fighters[other].side != fighters[who].side and not is_out(fight, other)


def foes_in(fight: Fight, who: Id, hex: Hex) -> list[Id]:
    there = others_in(fight, who, hex)
    return there and [other for other in there if is_foe(fight, who, other)]


def close_foes(fight: Fight, who: Id) -> list[Id]:
    """Those with whom a fighter is in close combat."""
    if who not in bodies(fight).crowded:
        return []
    sharing = {other: None for hex in footprint(fight, who) for other in foes_in(fight, who, hex)}
    return [other for other in sharing if 0 in (gap(fight, who, other), gap(fight, other, who))]


def nearest_hex(fight: Fight, target: Id, to: Hex, place: Place | None = None) -> Hex:
    hexes = footprint(fight, target, place)
    return hexes[0] if len(hexes) == 1 else min(hexes, key=to.distance)


def gap(fight: Fight, who: Id, target: Id) -> float | None:
    """Yards from a fighter to the nearest part of another; None unless both are on the map."""
    board, here = fight.encounter.board, fight[who].place
    if board is None or here is None or fight[target].place is None:
        return None
    return yards(board, here.hex.distance(nearest_hex(fight, target, here.hex)))


def upright_figures_in(fight: Fight, who: Id, hex: Hex) -> list[Id]:
    return [other for other in others_in(fight, who, hex) if is_upright(fight, other)]


def is_upright(fight: Fight, who: Id) -> bool:
    return fight[who].status.posture not in ON_THE_GROUND and not is_out(fight, who)


def half_of(fight: Fight, who: Id) -> Half | None:
    half, place = fight[who].status.one(Half), fight[who].place
    return half if half and place and half.hex == place.hex else None


def own_side(fight: Fight, who: Id) -> int:
    """The direction of a fighter's half of the hex: whence they came in, or else their back."""
    half = half_of(fight, who)
    return half.side if half else (standing_on(fight, who)[1].facing + 3) % 6


def exits_on(hex: Hex, side: int) -> list[Hex]:
    """The three hexes on one side of a hex, the middle one first."""
    return [hex.step(side + turn) for turn in (0, -1, 1)]


def own_exits(fight: Fight, who: Id) -> list[Hex]:
    return exits_on(standing_on(fight, who)[1].hex, own_side(fight, who))
