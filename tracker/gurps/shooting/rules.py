"""The rulebook's rows for shooting and throwing."""

from tracker.gurps.shooting import (
    accessories,
    ammunition,
    guided,
    malfunctions,
    overpenetration,
    rapid_fire,
    spraying,
    suppression,
    thrown,
)

RULES = (
    *rapid_fire.RULES,
    *ammunition.RULES,
    *thrown.RULES,
    *accessories.RULES,
    *spraying.RULES,
    *suppression.RULES,
    *guided.RULES,
    *overpenetration.RULES,
    *malfunctions.RULES,
)
