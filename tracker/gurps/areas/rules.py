"""The rulebook's rows for blasts, cones, grenades and fire."""

from tracker.gurps.areas import (
    attacks,
    burning,
    detonation,
    fires,
    fragments,
    grenades,
    incendiaries,
    placing,
    smoke,
    zones,
)

RULES = (
    *detonation.RULES,
    *fragments.RULES,
    *attacks.RULES,
    *placing.RULES,
    *zones.RULES,
    *grenades.RULES,
    *burning.RULES,
    *fires.RULES,
    *smoke.RULES,
    *incendiaries.RULES,
)
