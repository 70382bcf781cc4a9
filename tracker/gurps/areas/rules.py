"""The rulebook's rows for blasts, cones, grenades and fire."""

from tracker.gurps.areas import attacks, detonation, placing, zones

RULES = (
    *detonation.RULES,
    *attacks.RULES,
    *placing.RULES,
    *zones.RULES,
)
