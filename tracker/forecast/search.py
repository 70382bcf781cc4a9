"""Finds the smallest change in the numbers of foes that fits, trying as few as it can.

It takes it that another foe never helps the party. So a change that proves too hard rules out all that have at least as
many of every kind, and one that proves too easy all that have at most as many. It tries changes in proportion first,
then changes to one kind, which tell what each kind is worth, then blends, and last swaps of one kind for another.
Sets of changes are the bits of an int.
"""

from collections.abc import Callable, Generator, Sequence
from operator import mul
from random import Random

from tracker.forecast.difficulty import Verdict

Change = tuple[int, ...]
"""How many more of each kind, or if negative fewer."""

MOST_TRIES = 30
MOST_CHANGED = 32
_LEAST_THREAT = 0.001
_MOST_ALIKE = 50
"""Changes of one size and the same signs."""
_SIGNS = ((True, False), (False, True), (True, True))
"""Whether a change takes any away, and whether it adds any."""


def size(change: Change) -> int:
    return sum(map(abs, change))


def _changes(counts: Sequence[int]) -> list[Change]:
    """Smallest first. Of a size that has too many, a sample is kept that favours the simple ones."""
    layer: list[Change] = [(0,) * len(counts)]
    found, random = list(layer), Random(0)
    for _ in range(MOST_CHANGED):
        grown = {
            (*change[:at], more + step, *change[at + 1 :])
            for change in layer
            for at, more in enumerate(change)
            for step in (-1, 1)
            if more * step >= 0 and counts[at] + more + step >= 0
        }
        layer = sorted(each for each in grown if sum(each) + sum(counts) > 0)
        random.shuffle(layer)
        layer.sort(key=lambda each: -each.count(0))
        groups = [[each for each in layer if (min(each) < 0, max(each) > 0) == signs] for signs in _SIGNS]
        layer = [each for group in groups for each in group[:_MOST_ALIKE]]
        found += layer
    return found


def _bits(holds: Sequence[bool]) -> int:
    return int("".join("01"[each] for each in reversed(holds)), 2)


def _in_proportion(counts: Sequence[int]) -> set[Change]:
    """A change of each size and sign that keeps the kinds as near as it can to their present shares."""
    found = {(0,) * len(counts)}
    for step, most in ((1, MOST_CHANGED), (-1, min(MOST_CHANGED, sum(counts) - 1))):
        change = [0] * len(counts)
        for _ in range(most):
            change[min(range(len(counts)), key=lambda at: (abs(change[at]) + 0.5) / counts[at])] += step
            found.add(tuple(change))
    return found


def search(counts: Sequence[int]) -> Generator[Change, Verdict, None]:
    """Yields changes to try, and is sent the verdict on each. Each one that fits is smaller than the last that did."""
    even = _in_proportion(counts)
    changes = sorted(dict.fromkeys([*_changes(counts), *sorted(even)]), key=size)
    sizes = [size(each) for each in changes]
    easier, harder = _dominated(changes)
    first = yield changes[0]
    if first.fits:
        return
    open_ = (1 << len(changes)) - 1 & ~(easier[0] * first.too_easy | harder[0] * first.too_hard)
    tries, has_fit, threats = 1, False, [_LEAST_THREAT] * len(counts)
    rounds: tuple[Callable[[Change], bool], ...] = (
        even.__contains__,
        lambda change: change.count(0) == len(counts) - 1,
        lambda change: not min(change) < 0 < max(change),
        lambda change: True,
    )
    for number, is_wanted in enumerate(rounds):
        wanted = _bits([is_wanted(each) for each in changes])
        gains = [sum(map(mul, each, threats)) * (1 if first.too_easy else -1) for each in changes]
        for horizon in (MOST_CHANGED,) if has_fit else (1, 2, 4, 8, 16, MOST_CHANGED):
            within = wanted & _bits([each <= horizon for each in sizes])
            while (left := open_ & within) and tries < MOST_TRIES:
                untried = [at for at in range(left.bit_length()) if left >> at & 1]
                if is_refining := has_fit and number > 0:
                    at = max(untried, key=gains.__getitem__)
                else:
                    at = max(
                        untried, key=lambda at: min((easier[at] & left).bit_count(), (harder[at] & left).bit_count())
                    )
                verdict, tries = (yield changes[at]), tries + 1
                open_ &= ~(easier[at] * verdict.too_easy | harder[at] * verdict.too_hard)
                if verdict.fits:
                    open_, has_fit = open_ & (1 << sizes.index(sizes[at])) - 1, True
                elif is_refining and number > 1 and verdict.too_easy == first.too_easy:
                    open_ &= ~within  # The most promising falls short.
                for kind, more in enumerate(changes[at]):
                    if abs(more) == sizes[at]:
                        threats[kind] = max(threats[kind], (verdict.danger - first.danger) / more)


def _dominated(changes: Sequence[Change]) -> tuple[list[int], list[int]]:
    """For each change, those with no more of any kind, and those with no fewer."""
    easier, harder = [-1] * len(changes), [-1] * len(changes)
    for column in zip(*changes, strict=True):
        at_most = {more: _bits([each <= more for each in column]) for more in range(min(column) - 1, max(column) + 1)}
        everything = at_most[max(column)]
        for at, more in enumerate(column):
            easier[at] &= at_most[more]
            harder[at] &= everything ^ at_most[more - 1]
    return easier, harder
