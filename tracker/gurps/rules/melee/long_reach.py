"""The longer reach of a large fighter, or of long arms (B53, B402)."""

import re

from tracker.engine.encounter import Id
from tracker.gurps.core.fight import LARGE, Fight
from tracker.gurps.model.sheet.weapons import CLOSE, Mode
from tracker.gurps.rules.positions.stages import REACH

_ADDED_YARDS = (0, 0, 1, 2, 3, 5, 7, 10, 15, 20, 30)
"""By SM."""


@REACH.hook((LARGE, "long arms"))
def _reach_by_size(fight: Fight, wielding: tuple[Id, Mode], reach: tuple[int, ...]) -> tuple[int, ...]:
    """A mode printed with its final damage is a creature's own, and its reach is final too."""
    who, mode = wielding
    sm = fight[who].sheet.sm
    if (arms := fight.features(who).source("long arms")) and (mode.parry is not None or not mode.damage.kind):
        stated = re.search(r"(?i)\+(\d) SM|long\W+(\d)\b", " ".join(arms.details))
        sm += int(stated[1] or stated[2]) if stated else 1
    if sm <= 0 or not reach or (mode.damage.kind and not mode.damage.relative):
        return reach
    longest = max(reach)
    added = _ADDED_YARDS[min(sm, 10)] or int(longest == CLOSE)
    return (*reach, *range(longest + 1, longest + added + 1))
