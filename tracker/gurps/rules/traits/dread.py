"""Dread: keeping away from whoever bears the dreaded thing, or from where it lies (B132)."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Patch, Terrain
from tracker.board.rings import disc
from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Who
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack
from tracker.gurps.core.conditions import foes_of
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone, while_anyone_has
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Keeps
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.positions.footprints import yards_per_hex
from tracker.gurps.rules.positions.stages import GROUND

_FARTHEST = 30
"""Hexes that are fenced off. Beyond them a Dread only bars attacks."""


class Dreading(Effect, frozen=True, tag="dreading"):
    other: Id | None = None
    hex: Hex | None = None

    def badge(self, encounter: AnyEncounter) -> Badge:
        what = "a spot" if self.other is None else encounter.combatants[self.other].name
        return Badge(f"Dreads {what}", "warning", "Keeps its distance (B132)")


def _dread(fight: Fight, who: Id) -> Keeps | None:
    return max((each for each, _ in fight.features(who).all(Keeps)), key=lambda each: each.yards, default=None)


def _begin(fight: Fight, who: Id, dreading: Dreading, name: str) -> None:
    if (dread := _dread(fight, who)) is None:
        raise BadInput(f"{fight[who].name} has no Dread.")
    fight.end_effect(who, dreading)
    fight.add_effect(who, dreading)
    fight.log_gm(f"{fight[who].name} will not come within {dread.yards} yd of {name}: {dread.what}.", "B132", "warning")


@command("Dread someone", "{who} dreads {bearer}", menu="Combatant/Health", offered=while_anyone(_dread))
async def dread_bearer(fight: Fight, who: Who, bearer: Who) -> None:
    """Point at one who bears what a fighter dreads."""
    if bearer == who:
        raise BadInput(f"{fight[who].name} needs someone else to dread.")
    _begin(fight, who, Dreading(other=bearer), fight[bearer].name)


@command("Dread a spot", "{who} shuns {hex}", menu="Combatant/Health", offered=while_anyone(_dread))
async def dread_spot(fight: Fight, who: Who, hex: Hex) -> None:
    """Point at the hex where the dreaded thing lies."""
    _begin(fight, who, Dreading(hex=hex), "that spot")


@command("End a Dread", "{who} stops dreading", menu="Combatant/Health", offered=while_anyone_has(Dreading))
async def end_dread(fight: Fight, who: Who) -> None:
    """The dreaded thing is gone, or put away."""
    for each in fight[who].status.all(Dreading):
        fight.end_effect(who, each)
    fight.log_gm(f"{fight[who].name} has nothing more to dread.", "B132", "plain")


def _shunned(fight: Fight, who: Id) -> Iterator[tuple[Hex, int, int]]:
    """Each centre on the map, the hexes to be kept from it, and those that now lie between."""
    board, place, dread = fight.encounter.board, fight[who].place, _dread(fight, who)
    for each in fight[who].status.all(Dreading):
        bearer = None if each.other is None or fight[each.other].presence != "present" else fight[each.other].place
        if board and place and dread and (centre := bearer.hex if bearer else each.hex):
            yield centre, int(dread.yards / yards_per_hex(board)), place.hex.distance(centre)


@GROUND.hook(Dreading, phase=Phase.LATE)
def _ground(fight: Fight, who: Id, board: Board) -> Board:
    """One who is too near already may go anywhere but nearer."""
    for centre, radius, distance in _shunned(fight, who):
        if distance:
            board = _fenced(board, centre, min(radius, distance - 1, _FARTHEST))
    return board


@lru_cache(maxsize=8)
def _fenced(board: Board, centre: Hex, radius: int) -> Board:
    hexes = frozenset(filter(board.holds, disc(centre, radius)))
    rest = (Patch(patch.terrain, patch.hexes - hexes) for patch in board.patches)
    return board.__replace__(patches=(*rest, Patch(Terrain(solid=True), hexes)))


@ATTACK_REFUSALS.hook(Dreading)
def _too_near(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    fighter, dread = fight[attack.who], _dread(fight, attack.who)
    if dread is None:
        return
    is_bearer = Dreading(other=attack.target) in fighter.status.effects
    if any(distance <= radius for _, radius, distance in _shunned(fight, attack.who)):
        yield Refusal(f"{fighter.name} must first get away from {dread.what}.", "B132")
    elif is_bearer and attack.is_melee and max(attack.mode.reach, default=0) <= dread.yards:
        yield Refusal(f"{fighter.name} will not come within {dread.yards} yd of {dread.what}.", "B132")


@OFFERS.hook(Keeps)
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    if dread := _dread(fight, who):
        ways = [Offer(f"{fight[foe].name} has it", dread_bearer(who, foe)) for foe in foes_of(fight, who)]
        ways += [Offer("It lies in a hex…", dread_spot.partly(who=who))] * bool(fight[who].place)
        ways += [Offer("It is gone", end_dread(who))] * bool(fight[who].status.one(Dreading))
        if ways:
            yield Offer(f"Dread: {dread.what}"[:40], more=tuple(ways), tip="Point at it (B132)", timely=True)


@TURN_OFFERS.hook(Keeps)
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    return [*bar, *_offers(fight, who)]
