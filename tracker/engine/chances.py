"""Exact chances of dice."""

from functools import lru_cache

from tracker.engine.dice import Dice

MOST_OUTCOMES = 400
"""Past this many totals, working out the odds would keep the table waiting."""


def is_countable(dice: Dice) -> bool:
    return dice.count * (dice.sides - 1) < MOST_OUTCOMES


@lru_cache(maxsize=256)
def distribution(dice: Dice) -> tuple[tuple[int, float], ...]:
    """Each total, with its chance."""
    ways = [1]
    for _ in range(dice.count):
        padded = [0] * (dice.sides - 1) + ways + [0] * (dice.sides - 1)
        ways = [sum(padded[start : start + dice.sides]) for start in range(len(ways) + dice.sides - 1)]
    all_ways = dice.sides**dice.count
    return tuple((dice.lowest + index * dice.multiplier, count / all_ways) for index, count in enumerate(ways))


def percent(chance: float) -> str:
    """Only certainty shows as 0% or 100%."""
    if 1e-9 < chance < 0.005 or 0.995 <= chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"
