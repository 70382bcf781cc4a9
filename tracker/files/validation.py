"""Checks that a fight of the right shape also makes sense."""

from collections.abc import Iterator

from tracker.board.layout import Board
from tracker.board.memory import Memory
from tracker.engine.adventure import MAX_SCENES
from tracker.engine.encounter import MAX_COMBATANTS, AnyAdventure, AnyEncounter
from tracker.engine.map_lights import MAX_RADIUS
from tracker.engine.system import RuleSystem
from tracker.files.errors import Senseless
from tracker.files.number_limits import MAX_ANYWHERE, number_problems
from tracker.files.snapshot import Snapshot

MAX_MAP_SIDE = 1000
MAX_MAP_ITEMS = 200_000
MAX_TAPE = 100_000


def check_sense(snapshot: Snapshot) -> None:
    """Raise Senseless with the first problem, as a clause."""
    for problem in _problems(snapshot.system, snapshot.encounter):
        raise Senseless(problem)
    if action := snapshot.action:
        if not 0 <= action.log_length <= len(snapshot.log):
            raise Senseless("the action in progress begins outside the log")
        if len(action.tape) > MAX_TAPE:
            raise Senseless(f"the action in progress has more than {MAX_TAPE:,} steps")
        for problem in _problems(snapshot.system, action.before):
            raise Senseless(f"before the action in progress, {problem}")


def _problems(system: RuleSystem, encounter: AnyEncounter) -> Iterator[str]:
    """Only the first is taken, so each check may rely on those before it."""
    if encounter.system != system.key:
        yield f"the header says {system.key}, but the encounter says {encounter.system[:40]}"
    yield from _roster_problems(encounter)
    yield from _carrier_problems(encounter)
    if encounter.board:
        yield from _board_problems(encounter.board, encounter.memory)
    yield from _token_problems(encounter)
    yield from _image_problems(encounter)
    yield from number_problems(encounter)
    if unknown := sorted(encounter.switches - system.rulebook.switches.keys()):
        yield f"this release has no switch “{unknown[0][:60]}”"
    if clash := system.rulebook.clash(encounter.switches):
        yield clash.rstrip(".")
    for problem in system.problems(system.fight(encounter)):
        yield problem.rstrip(".")
    if encounter.adventure:
        yield from _adventure_problems(system, encounter.adventure)


def _adventure_problems(system: RuleSystem, adventure: AnyAdventure) -> Iterator[str]:
    if not 0 <= adventure.current < len(adventure.scenes) <= MAX_SCENES:
        yield f"the scene in play is not one of the adventure's, which has 1 to {MAX_SCENES}"
    if max(abs(each) for each in (adventure.time_at_zero, *(each.left_at for each in adventure.scenes))) > MAX_ANYWHERE:
        yield "the adventure's clock is out of range"
    for state in (state for scene in adventure.scenes for state in (scene.prepared, scene.left) if state):
        if state.adventure:
            yield f"the scene “{state.title[:60]}” holds an adventure of its own"
        yield from (f"in the scene “{state.title[:60]}”, {problem}" for problem in _problems(system, state))


def _roster_problems(encounter: AnyEncounter) -> Iterator[str]:
    combatants, listed = encounter.combatants, set(encounter.order)
    if len(combatants) > MAX_COMBATANTS:
        yield f"it has {len(combatants):,} combatants, and the limit is {MAX_COMBATANTS:,}"
    for index, combatant in enumerate(combatants):
        if combatant.id != index:
            yield f"{combatant.name} has the id {combatant.id} instead of {index}: ids count up from 0, each used once"
        if not combatant.name.strip():
            yield f"combatant {index} has no name"
    if missing := listed - set(range(len(combatants))):
        yield f"the turn order names combatant {min(missing)}, who does not exist"
    if len(listed) != len(encounter.order):
        yield "the turn order names someone twice"
    for combatant in combatants:
        if combatant.presence != "absent" and combatant.id not in listed:
            yield f"{combatant.name} is missing from the turn order"
    if encounter.active is not None and encounter.active not in listed:
        yield f"it is the turn of combatant {encounter.active}, who is not in the turn order"


def _carrier_problems(encounter: AnyEncounter) -> Iterator[str]:
    grounded: set[int] = set()
    for combatant in encounter.combatants:
        chain, link = set(), combatant
        while link.carrier is not None and link.id not in grounded:
            chain.add(link.id)
            if not 0 <= link.carrier < len(encounter.combatants):
                yield f"{link.name} is carried by combatant {link.carrier}, who does not exist"
            if link.carrier in chain:
                yield f"{link.name} is their own carrier"
            link = encounter[link.carrier]
        grounded |= chain


def _board_problems(board: Board, memory: Memory) -> Iterator[str]:
    if not (1 <= board.columns <= MAX_MAP_SIDE and 1 <= board.rows <= MAX_MAP_SIDE):
        yield f"the map is {board.columns} by {board.rows}, and a side may be 1 to {MAX_MAP_SIDE} hexes"
    if board.facings not in (0, 6, 12):
        yield f"the map has {board.facings} facings, not 0, 6 or 12"
    if board.scale <= 0 or (board.background and board.background.pixels_per_hex <= 0):
        yield "the map's scale is not above 0"
    if max(len(board.walls), len(board.labels), len(board.patches), len(board.lights)) > MAX_MAP_ITEMS:
        yield f"the map has more than {MAX_MAP_ITEMS:,} walls, labels, lights or kinds of terrain"
    if not all(0 < light.radius <= MAX_RADIUS for light in board.lights):
        yield f"a light's radius is not above 0 and at most {MAX_RADIUS} hexes"
    for hexes in (board.revealed, memory.hexes, *(patch.hexes for patch in (*board.patches, *memory.old_ground))):
        # Stray ground is harmless unless it is far enough out to swamp the drawing.
        if max(map(abs, set().union(*hexes)), default=0) > MAX_MAP_SIDE:
            yield "the map has terrain or fog far outside its edges"


def _token_problems(encounter: AnyEncounter) -> Iterator[str]:
    board = encounter.board
    for combatant in encounter.combatants:
        if (place := combatant.place) is None:
            continue
        if board is None or not board.holds(place.hex):
            yield f"{combatant.name} stands at {place.hex}, " + ("off the map" if board else "but there is no map")
        elif not 0 <= place.facing <= (last := (board.facings or 12) - 1):
            yield f"{combatant.name} has a facing of {place.facing}, and facings run from 0 to {last}"


def _image_problems(encounter: AnyEncounter) -> Iterator[str]:
    for combatant in encounter.combatants:
        if combatant.portrait and combatant.portrait not in encounter.images:
            yield f"the portrait of {combatant.name} is missing"
    if encounter.board and encounter.board.background and encounter.board.background.image not in encounter.images:
        yield "the map's picture is missing"
