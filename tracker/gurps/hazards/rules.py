"""The rulebook's rows for afflictions and hazards."""

from tracker.gurps.hazards import acid, afflictions, breath, collisions, electricity, falls, foraging, gravity
from tracker.gurps.hazards.ailments import course, envenomed, exposure, hardships, lasting, toxins

RULES = (
    *afflictions.RULES,
    *falls.RULES,
    *collisions.RULES,
    *exposure.RULES,
    *course.RULES,
    *lasting.RULES,
    *envenomed.RULES,
    *toxins.RULES,
    *hardships.RULES,
    *electricity.RULES,
    *acid.RULES,
    *breath.RULES,
    *foraging.RULES,
    *gravity.RULES,
)
