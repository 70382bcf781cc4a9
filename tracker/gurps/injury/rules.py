"""The rulebook's rows for damage, injury and fatigue."""

from tracker.gurps.injury import crippling, fatigue, knockback, knockdown, mercy, quick_entry, survival, wounds

RULES = (
    *wounds.RULES,
    *quick_entry.RULES,
    *crippling.RULES,
    *survival.RULES,
    *knockdown.RULES,
    *knockback.RULES,
    *fatigue.RULES,
    *mercy.RULES,
)
