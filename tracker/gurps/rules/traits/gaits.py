"""Bodies that swim, slither or stay put, and those that are at home on hard ground (B93, B140, B145, B153)."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tracker.board.hexes import Hex, compass
from tracker.board.layout import Board, Patch, Place, Terrain
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Offer
from tracker.gurps.core.arms import held_weapons
from tracker.gurps.core.capabilities import HELD_FAST, why_not_move
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import MOVE, MovePhase, move_from
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.ids import ProcedureId
from tracker.gurps.rules.feats.swimming import go_in
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.movement.elements import basic_water_move, element_of
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import standing_on
from tracker.gurps.rules.positions.stages import GROUND, STRIDE, Stride

_ALIKE = (
    {"swamp", "marsh", "bog", "mud", "shallow"},
    {"uneven", "rough", "rocky", "mountain", "mountains", "rubble", "stairs"},
    {"forest", "woodland", "woodlands", "woods", "jungle", "brush", "trees", "tree"},
    {"slippery", "arctic", "ice", "icy", "snow", "grease"},
    {"desert", "sand"},
)
"""Words for one kind of ground, on sheets and on maps."""
_ON_LAND = 5
"""What divides the Move of a semi-aquatic body."""


def _is_stranded(fight: Fight, who: Id) -> bool:
    return fight.features(who).has("aquatic") and element_of(fight, who) == "ground"


@MOVE.hook("swimmer", phase=MovePhase.IN_THE_AIR)
def _in_or_out_of_water(fight: Fight, who: Id, move: Tally) -> Tally:
    element = element_of(fight, who)
    if element == "water":
        return move_from(fight, who, Modifier("Water Move", basic_water_move(fight, who), "B18"))
    if _is_stranded(fight, who):
        return move.becoming(0, "Aquatic, out of water", "B145")
    if element == "ground" and fight.features(who).has("semi-aquatic"):
        return move.becoming(min(move.total, max(1, move.total // _ON_LAND)), "Semi-Aquatic, on land", "B145")
    return move


@MOVE.hook(("sessile", "semi-upright"))
def _rooted_or_upright(fight: Fight, who: Id, move: Tally) -> Tally:
    if fight.features(who).has("sessile"):
        return move.becoming(0, "Sessile", "B145")
    if fight.features(who).has("semi-upright") and held_weapons(fight[who]):
        return move.becoming(min(move.total, max(1, move.total * 3 // 5)), "Semi-Upright, hands full", "B153")
    return move


@HELD_FAST.hook(("sessile", "aquatic"))
def _cannot_move(fight: Fight, who: Id) -> Iterator[Refusal]:
    if fight.features(who).has("sessile"):
        yield Refusal(f"{fight[who].name} is sessile, and cannot move.", "B145")
    elif _is_stranded(fight, who):
        yield Refusal(f"{fight[who].name} is aquatic, and cannot move out of water.", "B145")


@STRIDE.hook("aquatic")
async def _stop_at_the_shore(fight: Fight, stride: Stride, usual: Usual[Stride, bool]) -> bool:
    who, board = stride.who, standing_on(fight, stride.who)[0]
    is_leaving = board.terrain(stride.start.hex).water and not board.terrain(stride.end.hex).water
    if is_leaving and fight.features(who).has("aquatic") and element_of(fight, who) == "water":
        shore = Refusal(f"{fight[who].name} is aquatic, and cannot move onto land.", "B145")
        if not await fight.overruled(shore):
            return False
    return await usual(stride)


def _suits(features: FeatureSet, procedure: ProcedureId, terrain: Terrain) -> bool:
    said = " ".join(detail for _, source in features.each(procedure) for detail in source.details)
    named = set(re.findall(r"[a-z]{3,}", said.lower()))
    return not named.union(*(kind for kind in _ALIKE if kind & named)).isdisjoint(terrain.name.lower().split())


def _underfoot(features: FeatureSet, terrain: Terrain) -> Terrain:
    if terrain.water and features.has("swimmer", "walks on liquid"):
        return terrain.__replace__(water="")
    if _suits(features, "terrain adaptation", terrain):
        return terrain.__replace__(cost=0, bad_footing=False, water="deep" if terrain.water == "deep" else "")
    if terrain.bad_footing and _suits(features, "sure-footed", terrain):
        return terrain.__replace__(cost=terrain.cost + 1, bad_footing=False)
    return terrain


@lru_cache(maxsize=16)
def _as_crossed(board: Board, features: FeatureSet, is_swimming: bool) -> Board:
    """To one who sets out swimming and can hardly walk, every hex of land is dear."""
    patches = [Patch(_underfoot(features, patch.terrain), patch.hexes) for patch in board.patches]
    if is_swimming:
        patches = [
            now for now, was in zip(patches, board.patches, strict=True) if was.terrain.water or was.terrain.solid
        ]
        wet = frozenset[Hex]().union(*(patch.hexes for patch in board.patches if patch.terrain.water))
        near = {each for hex in wet for each in hex.neighbours()}
        near |= {each for hex in near - wet for each in hex.neighbours()}
        patches.append(Patch(Terrain(cost=_ON_LAND - 1), frozenset(near).difference(*(each.hexes for each in patches))))
    return board.__replace__(patches=tuple(patches))


_AT_HOME: tuple[ProcedureId, ...] = ("swimmer", "walks on liquid", "terrain adaptation", "sure-footed")


@GROUND.hook(_AT_HOME)
def _ground(fight: Fight, who: Id, board: Board) -> Board:
    features = fight.features(who)
    if not features.has(*_AT_HOME):
        return board
    return _as_crossed(board, features, features.has("aquatic", "semi-aquatic") and element_of(fight, who) == "water")


def _gaps(fight: Fight, who: Id) -> list[Hex]:
    """The next hexes that only a shut door or a window keeps a fighter from."""
    board, place = fight.encounter.board, fight[who].place
    if not (board and board.walls and place and fight.features(who).has("slips through")):
        return []
    barred = [hex for hex in place.hex.neighbours() if board.holds(hex) and not board.can_step(place.hex, hex)]
    kinds = {hex: {board.walls[each].kind for each in board.walls_between(place.hex, hex)} for hex in barred}
    return [hex for hex in barred if kinds[hex] and "wall" not in kinds[hex] and not board.terrain(hex).solid]


@command(
    "Slip through", "{who} slips through to {hex}", turn_action=True, menu="Turn/Movement", offered=while_anyone(_gaps)
)
async def slip_through(fight: Fight, who: Who, hex: Hex) -> None:
    """A boneless body passes a shut door or a window, as its Move."""
    here = standing_on(fight, who)[1].hex
    if hex not in _gaps(fight, who):
        raise BadInput(f"That takes a boneless body, and a shut door or a window between {fight[who].name} and {hex}.")
    if refusal := why_not_move(fight, who):
        await fight.refuse(*refusal)
    if await take_maneuver(fight, who, "move"):
        fight.set_turn_flag(who, "stepped")
        fight.log_public(fight[who], " slips through to ", hex, ".", page="B140")
        await displace(fight, who, Place(hex, here.direction_to(hex)), "move")


@TURN_OFFERS.hook("slips through", MAP)
def _offer_gaps(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    here = fight[who].place
    gaps = tuple(Offer(f"To the {compass(here.hex, hex)}", slip_through(who, hex)) for hex in _gaps(fight, who) if here)
    return [*bar, Offer("Slip through", tip=slip_through.summary, more=gaps)] if gaps else bar


@TURN_OFFERS.hook(("aquatic", "semi-aquatic"))
def _offer_water(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    """Without a map, only the GM can say where the water is."""
    is_ashore = fight.features(who).has("aquatic", "semi-aquatic") and element_of(fight, who) == "ground"
    return (
        [*bar, Offer("In water", go_in((who,)), "It has its water Move (B145)")]
        if is_ashore and not fight[who].place
        else bar
    )
