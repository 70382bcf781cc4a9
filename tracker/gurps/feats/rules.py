"""The rulebook's rows for physical feats and other tasks."""

from tracker.gurps.feats import card, climbing, digging, influence, jumping, lifting, swimming, tasks, throwing, travel

RULES = (
    *card.RULES,
    *jumping.RULES,
    *climbing.RULES,
    *lifting.RULES,
    *throwing.RULES,
    *swimming.RULES,
    *travel.RULES,
    *digging.RULES,
    *tasks.RULES,
    *influence.RULES,
)
