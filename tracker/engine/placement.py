"""The GM's free hand with tokens: no rule is checked and no movement is spent."""

from collections import deque
from collections.abc import Iterable, Iterator

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.board.segments import anchor
from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.map_fog import Sight
from tracker.engine.memo import per_state
from tracker.engine.names import listing
from tracker.engine.parameters import Facing, Many, Who

NEUTRAL = "Neutral"
"""The side of bystanders, whom automatic play leaves alone."""


def has_map(fight: AnyFight) -> bool:
    return fight.encounter.board is not None


def board_holding(fight: AnyFight, *hexes: Hex) -> Board:
    board = fight.encounter.board
    if board is None:
        raise BadInput("This encounter has no map. Add one with “map 30 by 20”.")
    for hex in hexes:
        if not board.holds(hex):
            raise BadInput(f"Hex {hex} is off the map, which runs from 0,0 to {board.columns - 1},{board.rows - 1}.")
    return board


def free_place_near(encounter: AnyEncounter, wanted: Place) -> Place | None:
    return next(free_places_near(encounter, wanted), None)


def free_places_near(encounter: AnyEncounter, wanted: Place) -> Iterator[Place]:
    """The hexes that nobody stands in, nearest first, with the same facing."""
    board = encounter.board
    if board is None:
        return
    taken = {other.place.hex for other in encounter.listed() if other.place and other.presence != "fled"}
    queue, seen = deque([wanted.hex]), {wanted.hex}
    while queue:
        hex = queue.popleft()
        if board.holds(hex) and hex not in taken and not board.terrain(hex).solid:
            yield Place(hex, wanted.facing)
        fresh = [near for near in hex.neighbours() if near not in seen and board.holds(near)]
        seen.update(fresh)
        queue += fresh


@per_state
def _loads(fight: AnyFight) -> dict[Id, list[Id]]:
    loads: dict[Id, list[Id]] = {}
    for each in fight.encounter.combatants:
        if each.carrier is not None:
            loads.setdefault(each.carrier, []).append(each.id)
    return loads


def carried_by(fight: AnyFight, carrier: Id) -> list[Id]:
    return list(_loads(fight).get(carrier, ()))


def put(fight: AnyFight, who: Id, place: Place | None) -> None:
    """Set a combatant down, with all whom they carry."""
    fight.update(who, lambda combatant: combatant if combatant.place == place else combatant.__replace__(place=place))
    for other in fight.encounter.combatants:
        if other.carrier == who and other.place != place:
            put(fight, other.id, place)


@command("Place on the map", "place {who} at {hex} [facing {facing}]", menu="Combatant/Token", offered=has_map)
async def place_token(fight: AnyFight, who: Who, hex: Hex, facing: Facing | None = None) -> None:
    """Put a token in a hex, given as column and row."""
    board_holding(fight, hex)
    now = fight[who].place
    if facing is not None:
        _await_foes(fight, who, False)
    put(fight, who, Place(hex, facing if facing is not None else now.facing if now else 0))
    if now and now.hex != hex:
        _log_free_move(fight, (who,), now.hex, hex)


@command("Shift tokens", "shift {who} from {start} to {end} [facing {facing}]", offered=has_map)
async def shift_tokens(fight: AnyFight, who: Many, start: Hex, end: Hex, facing: Facing | None = None) -> None:
    """Move several tokens together, each as far as it is from one hex to another."""
    places = {each: place for each in who if (place := fight[each].place)}
    for each, place in places.items():
        hex = Hex(place.hex.q + end.q - start.q, place.hex.r + end.r - start.r)
        board_holding(fight, hex)
        _await_foes(fight, each, fight[each].awaits_foes and facing is None)
        put(fight, each, Place(hex, place.facing if facing is None else facing))
    if places and start != end:
        _log_free_move(fight, places, start, end)


def _log_free_move(fight: AnyFight, who: Iterable[Id], start: Hex, end: Hex) -> None:
    """Before the fight it is only setting up."""
    if fight.encounter.round and (board := fight.encounter.board):
        names, far = listing([fight[each].name for each in who], most=4), start.distance(end) * board.scale
        fight.log_gm(f"Free move: the GM moves {names} by {far:,g} {board.unit}, to {end}.", tone="warning")


@command("Set facing", "face {who} {facing}", menu="Combatant/Token", offered=has_map)
async def face_token(fight: AnyFight, who: Many, facing: Facing) -> None:
    """Turn tokens where they stand."""
    for each in who:
        place = fight[each].place
        if place is None:
            raise BadInput(f"{fight[each].name} is not on the map.")
        _await_foes(fight, each, False)
        put(fight, each, Place(place.hex, facing))


def _await_foes(fight: AnyFight, who: Id, awaits: bool) -> None:
    if fight[who].awaits_foes != awaits:
        fight.update(who, lambda combatant: combatant.__replace__(awaits_foes=awaits))


@command("Face the foes", "face {who} toward the foes", menu="Combatant/Token", offered=has_map)
async def face_foes(fight: AnyFight, who: Many) -> None:
    """Turn tokens toward the nearest foe. With none on the map yet, they turn when the fight starts."""
    board, sight = board_holding(fight), Sight(fight)
    party = {each.side for each in fight.encounter.present() if each.player}
    for each in who:
        me = fight[each]
        others = (other for other in fight.encounter.present() if other.side not in (me.side, NEUTRAL))
        # One of the party who turned toward an unseen foe would give it away.
        hexes = [other.place.hex for other in others if other.place and (me.side not in party or sight.sees(other.id))]
        if me.place and board.facings and me.carrier is None:
            nearest = min(hexes, key=me.place.hex.distance, default=None)
            facing = me.place.facing if nearest is None else me.place.hex.direction_to(nearest, board.facings)
            put(fight, each, _with_room(board, sight, each, Place(me.place.hex, facing)))
        _await_foes(fight, each, not hexes and not fight.encounter.round)


def _with_room(board: Board, sight: Sight, who: Id, wanted: Place) -> Place:
    """Turned as little as keeps a long body out of walls and rock; or, if no way does, with least of it in them."""

    def blocked(place: Place) -> int:
        head, *rest = sight.footprint_at(who, place)
        return sum(
            board.terrain(hex).solid or board.movement_barriers.crosses(anchor(head), anchor(hex)) for hex in rest
        )

    turns = sorted(range(1 - board.facings // 2, board.facings // 2 + 1), key=abs)
    places = (Place(wanted.hex, (wanted.facing + turn) % board.facings) for turn in turns)
    return min(places, key=blocked) if blocked(wanted) else wanted


async def turn_to_the_foes(fight: AnyFight) -> None:
    """As the fight starts."""
    if fight.encounter.board and (waiting := tuple(each.id for each in fight.encounter.listed() if each.awaits_foes)):
        await face_foes.run(fight, waiting)


@command("Take off the map", "unplace {who}", menu="Combatant/Token", offered=has_map)
async def lift_token(fight: AnyFight, who: Many) -> None:
    """Take tokens off the map. The combatants stay in the fight."""
    for each in who:
        put(fight, each, None)
