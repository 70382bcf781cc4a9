"""Chances that depend only on a few scores, and so are worked out once."""

from collections import defaultdict
from functools import lru_cache

from tracker.engine.chances import distribution
from tracker.gurps.analysis.odds.prospects import hits_through, landing_chance, success_chance
from tracker.gurps.core.rolls.success import THREE_DICE, is_critical, passes

LEAST_AFTER_DECEPTION = 10


def either(one: float, other: float) -> float:
    """Of two chances, or of two shares that are taken one after the other."""
    return one + other - one * other


@lru_cache(maxsize=4096)
def best_landing(skill: int, defense: int | None, may_deceive: bool = True) -> tuple[float, int]:
    """The chance that a blow lands, at the best level of Deceptive Attack, and that level."""
    if skill < 3:
        return 0, 0
    if defense is None or not may_deceive:
        return landing_chance(skill, defense), 0
    levels = range(max(0, skill - LEAST_AFTER_DECEPTION) // 2 + 1)
    return max(((landing_chance(skill - 2 * each, defense - each), each) for each in levels), key=lambda pair: pair[0])


@lru_cache(maxsize=4096)
def volley(skill: int, dodge: int | None, shots: int, recoil: int) -> tuple[tuple[int, float], ...]:
    """Each number of hits that may get past a dodge, with its chance (B373)."""
    found = defaultdict[int, float](float)
    for total, chance in distribution(THREE_DICE) if skill >= 3 else ():
        if passes(total, skill):
            hits = min(shots, 1 + max(0, skill - total) // max(1, recoil))
            for left, share in hits_through(hits, None if is_critical(total, skill) else dodge).items():
                found[left] += chance * share
    return tuple((hits, chance) for hits, chance in found.items() if hits)


@lru_cache(maxsize=4096)
def victories(skill: int, resistance: int) -> tuple[tuple[int, float], ...]:
    """Each margin by which a roll may succeed and beat another's success, with its chance (B348, B365)."""
    found = defaultdict[int, float](float)
    for total, chance in distribution(THREE_DICE):
        for theirs, share in distribution(THREE_DICE) if passes(total, skill) else ():
            found[skill - total - max(0, resistance - theirs)] += chance * share
    return tuple((margin, chance) for margin, chance in found.items() if margin > 0)


@lru_cache(maxsize=4096)
def overcoming(skill: int, resistance: int | None) -> float:
    """The chance that a spell or a power works, on one who may resist it."""
    if resistance is None or skill < 3:
        return success_chance(skill) if skill >= 3 else 0
    return sum(chance for _, chance in victories(skill, resistance))
