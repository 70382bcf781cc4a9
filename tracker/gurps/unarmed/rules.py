"""The rulebook's rows for unarmed combat."""

from tracker.gurps.hazards import suffocation
from tracker.gurps.unarmed import (
    bar,
    dragging,
    garrotes,
    grappling,
    holds,
    natural,
    restraint,
    slams,
    strikes,
    submissions,
    wrestling,
)

RULES = (
    *strikes.RULES,
    *natural.RULES,
    *holds.RULES,
    *grappling.RULES,
    *restraint.RULES,
    *wrestling.RULES,
    *submissions.RULES,
    *garrotes.RULES,
    *slams.RULES,
    *dragging.RULES,
    *bar.RULES,
    *suffocation.RULES,
)
