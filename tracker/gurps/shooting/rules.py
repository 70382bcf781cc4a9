"""The rulebook's rows for shooting and throwing."""

from tracker.gurps.shooting import (
    accessories,
    ammunition,
    guided,
    gunshots,
    malfunctions,
    overpenetration,
    rapid_fire,
    spraying,
    supports,
    suppression,
    thrown,
)

RULES = (
    *rapid_fire.RULES,
    *ammunition.RULES,
    *thrown.RULES,
    *accessories.RULES,
    *supports.RULES,
    *gunshots.RULES,
    *spraying.RULES,
    *suppression.RULES,
    *guided.RULES,
    *overpenetration.RULES,
    *malfunctions.RULES,
)
