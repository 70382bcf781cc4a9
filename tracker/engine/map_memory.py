"""The ground that the party has seen stays on the players' map, as they last saw it."""

from tracker.board.layout import Board
from tracker.board.memory import Memory
from tracker.board.paths import shortest_path
from tracker.engine.encounter import AnyEncounter
from tracker.engine.fight import AnyFight
from tracker.engine.map_fog import Sight

_LONGEST_WALK = 30
"""Hexes. Outside a fight, a PC who is moved further than this, or through a wall, is being set up."""


def remember(fight: AnyFight, before: AnyEncounter) -> None:
    """After a command, keep what it took out of the PCs' sight. What the GM hides by editing the map is not kept."""
    now = fight.encounter
    old, board, memory = before.board, now.board, now.memory
    if now is before or old is None or board is None or _visits(before) != _visits(now):
        return
    if board.fog_in_force == old.fog_in_force == "sight" and _is_play(before, now, old, board):
        earlier = fight.scratch()
        earlier.encounter = before
        views = Sight(fight).views
        changed = [view for who, view in Sight(earlier).views.items() if view is not views.get(who)]
        if lost := frozenset().union(*changed).difference(memory.hexes, *views.values() if changed else ()):
            memory = memory.__replace__(hexes=memory.hexes | lost)
    if memory.hexes and board is not old:
        memory = memory.unaware_of(old, board)
    if memory.is_stale:
        memory = memory.corrected(board, Sight(fight).clear or frozenset()) if memory.hexes else Memory()
    if memory != now.memory:
        fight.encounter = now.__replace__(memory=memory)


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
