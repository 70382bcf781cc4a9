"""The ground that the party has seen stays on the players' map, as they last saw it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.board.lines import line
from tracker.board.memory import Memory
from tracker.board.paths import shortest_path
from tracker.engine.encounter import AnyCombatant, AnyEncounter
from tracker.engine.fight import AnyFight
from tracker.engine.log import Entry
from tracker.engine.log_events import Moved
from tracker.engine.map_fog import Sight

_LONGEST_WALK = 30
"""Hexes. Outside a fight, a PC who is moved further than this, or through a wall, is being set up."""


def remember(fight: AnyFight, before: AnyEncounter, entries: Sequence[Entry]) -> None:
    """After a command, keep what it took out of the PCs' sight. What the GM hides by editing the map is not kept."""
    now = fight.encounter
    old, board, memory = before.board, now.board, now.memory
    if now is before or old is None or board is None or _visits(before) != _visits(now):
        return
    if board.background != old.background and memory is not before.memory:
        return  # Fitting the picture has taken the memory along.
    if board.fog_in_force == old.fog_in_force == "sight" and _is_play(before, now, old, board):
        earlier = fight.scratch()
        earlier.go_to(before)
        views = Sight(fight).views
        changed = [view for who, view in Sight(earlier).views.items() if view is not views.get(who)]
        if old.sight_barriers is board.sight_barriers:
            changed += _glimpses(earlier, now, board, [each.event for each in entries if isinstance(each.event, Moved)])
        if lost := frozenset().union(*changed).difference(memory.hexes, *views.values() if changed else ()):
            memory = memory.__replace__(hexes=memory.hexes | lost)
    if memory.hexes and board is not old:
        memory = memory.unaware_of(old, board)
    if memory.is_stale:
        memory = memory.corrected(board, Sight(fight).clear or frozenset()) if memory.hexes else Memory()
    if memory != now.memory:
        fight.go_to(now.__replace__(memory=memory))


def _glimpses(earlier: AnyFight, now: AnyEncounter, board: Board, moves: list[Moved]) -> Iterator[frozenset[Hex]]:
    """What the PCs saw from each hex on their way, and by any light that they carried."""
    before = earlier.encounter
    for was, each in zip(before.combatants, now.combatants, strict=False):
        if each.player and was.place and each.place and was.place is not each.place:
            paths = [move.path for move in moves if move.who in (each.id, each.carrier)]
            if not paths and not before.round:
                paths = [_straight_walk(board, was.place.hex, each.place.hex)]
            for hex in _passed(paths, each.place.hex):
                earlier.go_to(_with(before, was.__replace__(place=Place(hex, was.place.facing))))
                yield Sight(earlier).view(each.id)


def _passed(paths: list[tuple[Hex, ...]], end: Hex) -> set[Hex]:
    """A path is as it was planned, so it counts only as far as where the mover was next known to be."""
    passed: set[Hex] = set()
    for path in filter(None, reversed(paths)):
        passed.update(path[1 : path.index(end)] if end in path else ())
        end = path[0]
    return passed


def _straight_walk(board: Board, start: Hex, end: Hex) -> tuple[Hex, ...]:
    """A free move names no way, and a guess at one round a corner could show a room that nobody entered."""
    way = (start, *(crossing[0] for crossing in line(start, end))) if start.distance(end) <= _LONGEST_WALK else ()
    return way if all(board.can_step(*step) for step in pairwise(way)) else ()


def _with(encounter: AnyEncounter, one: AnyCombatant) -> AnyEncounter:
    return encounter.__replace__(combatants=(*encounter.combatants[: one.id], one, *encounter.combatants[one.id + 1 :]))


def _visits(encounter: AnyEncounter) -> int:
    return encounter.adventure.visits if encounter.adventure else 0


def _is_play(before: AnyEncounter, now: AnyEncounter, old: Board, board: Board) -> bool:
    if old is not board and _as_built(old) != _as_built(board):
        return False
    if before.round:
        return True
    return any(
        shortest_path(board, was.place.hex, each.place.hex, budget=_LONGEST_WALK)
        for was, each in zip(before.combatants, now.combatants, strict=False)
        if each.player and was.place and each.place and was.place.hex != each.place.hex
    )


def _as_built(board: Board) -> object:
    """Less what changes in play: doors that swing, and what rules put up."""
    walls = [(wall.start, wall.end) for wall in board.walls if not wall.conjured]
    return walls, board.__replace__(walls=(), obscured=False)
