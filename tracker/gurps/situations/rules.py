"""The rulebook's rows for special situations."""

from tracker.gurps.situations import (
    cavalry,
    cinematic,
    conventions,
    flight,
    from_above,
    heights,
    positioning,
    riding,
    saddle,
    spooking,
    stalls,
    surprise,
    traction,
    unseen,
    velocity,
)

RULES = (
    *surprise.RULES,
    *unseen.RULES,
    *heights.RULES,
    *from_above.RULES,
    *flight.RULES,
    *stalls.RULES,
    *velocity.RULES,
    *traction.RULES,
    *saddle.RULES,
    *riding.RULES,
    *spooking.RULES,
    *cavalry.RULES,
    *positioning.RULES,
    *cinematic.RULES,
    *conventions.RULES,
)
