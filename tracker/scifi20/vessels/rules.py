"""The rows that vessels add to the rulebook."""

from tracker.scifi20.vessels import craft, crew, defense, ranges, status, systems
from tracker.scifi20.vessels.advanced import rules as advanced

RULES: tuple[object, ...] = (
    *craft.RULES,
    *status.RULES,
    *systems.RULES,
    *crew.RULES,
    *ranges.RULES,
    *defense.RULES,
    *advanced.RULES,
)
