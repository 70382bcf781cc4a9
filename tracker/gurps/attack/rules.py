"""The rulebook's rows for attacks."""

from tracker.gurps.attack import called, handling, hit_location, position, ranged, sequence, targets

RULES = (
    *sequence.RULES,
    *called.RULES,
    *targets.RULES,
    *position.RULES,
    *hit_location.RULES,
    *ranged.RULES,
    *handling.RULES,
)
