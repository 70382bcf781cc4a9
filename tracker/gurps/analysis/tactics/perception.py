"""Which foes a fighter knows to be there. The tactics act on no others."""

from collections.abc import Iterator
from itertools import islice

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.sight import exposure
from tracker.engine.encounter import Id
from tracker.engine.memo import per_object
from tracker.engine.roster import NEUTRAL
from tracker.gurps.core.attack.targets import Habit, nearest_first
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.exchange.sequence import IS_KNOWN
from tracker.gurps.core.fight import CRIPPLED_EYE, Fight
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.senses.darkness import DARK, TOTAL, as_seen_by, darkness_around
from tracker.gurps.rules.senses.other_senses import is_invisible_to, sense_for
from tracker.gurps.rules.wounds.delivery import is_blind

EARSHOT = 16
"""Yards at which a fight or running feet are heard (B358)."""
_MOST_LOOKOUTS = 6
_HIDING = frozenset((*DARK, "invisible", "blind", "blinded", CRIPPLED_EYE))


@per_object
def is_in_view(board: Board, start: Hex, end: Hex) -> bool:
    return exposure(board, start, end) != "none"


def sees(fight: Fight, who: Id, other: Id) -> bool:
    """By eye, or by a sense that stands in for it. Anyone may look round."""
    board, fighters = fight.encounter.board, fight.encounter.combatants
    here, there = fighters[who].place, fighters[other].place
    if board and here and there and not is_in_view(board, here.hex, there.hex):
        return False
    if not fight.has_any(_HIDING):
        return True
    if is_blind(fight[who]) or is_invisible_to(fight, other, who):
        return sense_for(fight, who, other) is not None
    is_dark = as_seen_by(fight, who, darkness_around(fight, other), other) >= TOTAL
    return not is_dark or sense_for(fight, who, other) is not None


def _has_met(fight: Fight, who: Id, other: Id) -> bool:
    """One of the two made its last attack on the other."""
    mine, theirs = fight[who].status.one(Habit), fight[other].status.one(Habit)
    return bool((mine and mine.target == other) or (theirs and theirs.target == who))


def _hears(fight: Fight, who: Id, other: Id) -> bool:
    status = fight[other].status
    is_loud = any(turn.attacks or turn.moved > 1 for turn in (status.turn, status.last_turn))
    is_deaf = fight.features(who).has("deaf") or has(fight, who, "deafened")
    return is_loud and not is_deaf and (gap(fight, who, other) or 0) <= EARSHOT


def knows_of(fight: Fight, who: Id, other: Id) -> bool:
    """It is seen, heard, in the same hex or lately fought, or a friend who sees it points it out.

    One who is hidden from the players is unknown to their side until it attacks.
    """
    if fight[other].hidden and not fight[other].status.one(Habit) and _has_a_player(fight, fight[who].side):
        return False
    return (
        sees(fight, who, other)
        or _has_met(fight, who, other)
        or _hears(fight, who, other)
        or _is_told(fight, who, other)
    )


def _has_a_player(fight: Fight, side: str) -> bool:
    return any(each.player and each.side == side for each in fight.encounter.present())


def _is_told(fight: Fight, who: Id, other: Id) -> bool:
    side = fight[who].side
    friends = (each.id for each in fight.encounter.present() if each.side == side and each.id != who)
    near = (each for each in friends if not is_out(fight, each) and (gap(fight, who, each) or 0) <= EARSHOT)
    return gap(fight, who, other) == 0 or any(sees(fight, each, other) for each in islice(near, _MOST_LOOKOUTS))


@IS_KNOWN.hook()
def _is_known(fight: Fight, pair: tuple[Id, Id], usual: bool) -> bool:
    return usual and knows_of(fight, *pair)


def all_foes(fight: Fight, who: Id) -> list[Id]:
    """Those who are still up, the nearest first."""
    fighter = fight[who]
    habit = fighter.status.one(Habit)
    foes: list[Id] | None = fight.layout_memo.get(key := (all_foes, who, habit and habit.target))
    if foes is None:
        spared, standing = (fighter.side, NEUTRAL), []
        for each in () if fighter.side == NEUTRAL else fight.encounter.listed():
            if each.side not in spared and not is_out(fight, each.id):
                standing.append(each)
        foes = fight.layout_memo[key] = nearest_first(fighter, standing)
    return foes


def known_foes(fight: Fight, who: Id) -> Iterator[Id]:
    return (each for each in all_foes(fight, who) if knows_of(fight, who, each))


def nearest_known_foe(fight: Fight, who: Id) -> Id | None:
    for foe in all_foes(fight, who):
        if knows_of(fight, who, foe):
            return foe
    return None
