"""The rulebook's rows for afflictions and hazards."""

from tracker.gurps.hazards import (
    acid,
    afflictions,
    breath,
    collisions,
    drifting,
    electricity,
    falls,
    foraging,
    gravity,
    sheet_changes,
)
from tracker.gurps.hazards.ailments import (
    borrowed_traits,
    course,
    envenomed,
    exposure,
    hardships,
    lasting,
    remedies,
    toxins,
    weather,
)

RULES = (
    *afflictions.RULES,
    *falls.RULES,
    *collisions.RULES,
    *exposure.RULES,
    *course.RULES,
    *lasting.RULES,
    *borrowed_traits.RULES,
    *envenomed.RULES,
    *toxins.RULES,
    *hardships.RULES,
    *electricity.RULES,
    *acid.RULES,
    *breath.RULES,
    *foraging.RULES,
    *gravity.RULES,
    *drifting.RULES,
    *weather.RULES,
    *remedies.RULES,
    *sheet_changes.RULES,
)
