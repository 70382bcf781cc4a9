"""The rulebook's rows for physical feats and other tasks."""

from tracker.gurps.feats import (
    card,
    catching,
    climbing,
    demolition,
    digging,
    holding_breath,
    influence,
    jumping,
    lifesaving,
    lifting,
    long_tasks,
    shedding,
    swimming,
    tasks,
    throwing,
    travel,
)

RULES = (
    *card.RULES,
    *jumping.RULES,
    *climbing.RULES,
    *lifting.RULES,
    *throwing.RULES,
    *catching.RULES,
    *swimming.RULES,
    *shedding.RULES,
    *lifesaving.RULES,
    *holding_breath.RULES,
    *travel.RULES,
    *digging.RULES,
    *tasks.RULES,
    *long_tasks.RULES,
    *demolition.RULES,
    *influence.RULES,
)
