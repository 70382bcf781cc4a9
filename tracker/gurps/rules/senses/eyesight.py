"""What total darkness, shut eyes and invisibility keep off the players' map (B394)."""

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.sight import lines_from
from tracker.engine.encounter import Id
from tracker.engine.map_fog import Eyesight
from tracker.engine.memo import per_object, per_state
from tracker.engine.stages import Gather, Refine
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.positions.footprints import bodies, footprint, yards_per_hex
from tracker.gurps.rules.senses.darkness import TOTAL, Light, as_seen_by, sees_heat
from tracker.gurps.rules.senses.other_senses import is_invisible
from tracker.gurps.rules.wounds.delivery import is_blind

IN_VIEW: Refine[Id, frozenset[Hex]] = Refine("the hexes that a PC has a line to, less those that something screens")
LIT: Gather[None, Hex] = Gather("the hexes that areas and spells light")


def _hexes_seen(fight: Fight, who: Id, hexes: frozenset[Hex]) -> frozenset[Hex]:
    if is_blind(fight[who]) or has(fight, who, "unconscious", "asleep", "comatose", "dead"):
        return frozenset()
    board, hexes = fight.encounter.board, IN_VIEW(fight, who, hexes)
    if board is None or as_seen_by(fight, who, TOTAL) < TOTAL:
        return hexes
    is_dark, unlike = board.darkness >= TOTAL, _unlike_the_rest(board)
    if not (is_dark or unlike):
        return hexes
    seen = hexes & unlike if is_dark else hexes - unlike
    taken = bodies(fight).by_hex
    warm = {
        hex
        for hex in hexes.intersection(taken)
        if any(fight[other].presence == "present" and sees_heat(fight, who, other) for other in taken[hex])
    }
    return seen.union(warm, hexes & _lit(fight, board), hexes.intersection(LIT(fight, None)))


@per_object
def _unlike_the_rest(board: Board) -> frozenset[Hex]:
    """The hexes in total darkness; or on a map that is, those that are not."""
    hexes = [*board.lit, *(hex for patch in board.patches if patch.terrain.darkness is not None for hex in patch.hexes)]
    return frozenset(hex for hex in hexes if (board.darkness_at(hex) >= TOTAL) != (board.darkness >= TOTAL))


@per_state
def _lit(fight: Fight, board: Board) -> set[Hex]:
    """A hidden bearer's light would give them away, so it clears no fog."""
    return {
        hex
        for bearer in fight.encounter.present()
        if bearer.place and not bearer.hidden and (light := bearer.status.one(Light))
        for hex in lines_from(board, bearer.place.hex, int(light.radius / yards_per_hex(board)))
    }


RULES = (Eyesight(footprint, _hexes_seen, is_invisible, lambda fight, who: fight.features(who).has("see invisible")),)
