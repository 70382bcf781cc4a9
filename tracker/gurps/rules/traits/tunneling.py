"""Moving under the ground (B94)."""

from collections.abc import Iterator

from tracker.board.layout import Board
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.memo import per_object
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack
from tracker.gurps.core.capabilities import why_not_move
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import INJURY, Blow, Harm
from tracker.gurps.core.offering import while_anyone, while_anyone_has
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import MOVE, MovePhase, move_from
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.positions.stages import FIGURES, GROUND


class Underground(Effect, frozen=True, tag="underground"):
    shown = Badge("Underground", tip="Neither attacks nor can be attacked (B94)", public=True)


def _is_below(fight: Fight, who: Id) -> bool:
    return fight[who].status.one(Underground) is not None


def _can_tunnel(fight: Fight, who: Id) -> bool:
    return fight.features(who).has("tunneling")


@command("Burrow", "{who} burrows", turn_action=True, menu="Turn/Movement", offered=while_anyone(_can_tunnel))
async def burrow(fight: Fight, who: Who) -> None:
    """Go under ground, as part of a Move. Before a fight it is free."""
    if not _can_tunnel(fight, who):
        await fight.refuse(f"{fight[who].name} has no Tunneling.", "B94")
    if refusal := why_not_move(fight, who):
        await fight.refuse(*refusal)
    if not fight.encounter.round or await take_maneuver(fight, who, "move"):
        fight.set_effect(who, Underground())
        fight.log_public(fight[who], " goes under ground.", page="B94")


@command("Come above ground", "{who} comes above ground", menu="Turn/Movement", offered=while_anyone_has(Underground))
async def come_above_ground(fight: Fight, who: Who) -> None:
    """Come up out of the ground, with any maneuver."""
    board, place = fight.encounter.board, fight[who].place
    if not _is_below(fight, who):
        raise BadInput(f"{fight[who].name} is not under ground.")
    if board and place and board.terrain(place.hex).solid:
        await fight.refuse(f"There is something solid above {fight[who].name}.", "B94")
    fight.end_effect(who, Underground)
    fight.log_public(fight[who], " bursts out of the ground.", page="B94")


@MOVE.hook(Underground, phase=MovePhase.LIMIT)
def _tunneling_move(fight: Fight, who: Id, move: Tally) -> Tally:
    tunneling = Modifier("Tunneling Move", max(1, fight.features(who).level("tunneling")), "B94")
    return move_from(fight, who, tunneling) if _is_below(fight, who) else move


@per_object
def _bare(board: Board) -> Board:
    return board.__replace__(patches=(), walls=())


@GROUND.hook(Underground, phase=Phase.LAST)
def _under_it_all(fight: Fight, who: Id, board: Board) -> Board:
    return _bare(board) if _is_below(fight, who) else board


@FIGURES.hook(Underground)
def _on_the_same_side_of_the_ground(fight: Fight, who: Id, figures: list[Id]) -> list[Id]:
    return [other for other in figures if _is_below(fight, other) == _is_below(fight, who)]


@ATTACK_REFUSALS.hook(Underground)
def _ground_between(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if _is_below(fight, attack.who) != _is_below(fight, attack.target):
        below = attack.who if _is_below(fight, attack.who) else attack.target
        yield Refusal(f"{fight[below].name} is under ground.", "B94")


@INJURY.hook(Underground)
def _sheltered(fight: Fight, blow: Blow, harm: Harm) -> Harm:
    is_safe = blow.is_area and _is_below(fight, blow.victim)
    return harm.__replace__(injury=0, remarks=(*harm.remarks, "under ground, B94")) if is_safe else harm


@TURN_OFFERS.hook(("tunneling", Underground))
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    if _is_below(fight, who):
        return [*bar, Offer(come_above_ground.label, come_above_ground(who), come_above_ground.summary)]
    return [*bar, Offer(burrow.label, burrow(who), burrow.summary)] if _can_tunnel(fight, who) else bar
