"""The rulebook's rows for afflictions and hazards."""

from tracker.gurps.hazards import acid, afflictions, breath, collisions, electricity, falls, gravity

RULES = (
    *afflictions.RULES,
    *falls.RULES,
    *collisions.RULES,
    *electricity.RULES,
    *acid.RULES,
    *breath.RULES,
    *gravity.RULES,
)
