"""The rulebook's rows for damage, injury and fatigue."""

from tracker.gurps import clock
from tracker.gurps.injury import (
    armor,
    corrections,
    crippling,
    fatigue,
    fragility,
    knockback,
    knockdown,
    mercy,
    optional,
    quick_entry,
    special_damage,
    survival,
    wounds,
)

RULES = (
    *clock.RULES,
    *wounds.RULES,
    *quick_entry.RULES,
    *armor.RULES,
    *special_damage.RULES,
    *crippling.RULES,
    *survival.RULES,
    *knockdown.RULES,
    *knockback.RULES,
    *fatigue.RULES,
    *fragility.RULES,
    *optional.RULES,
    *corrections.RULES,
    *mercy.RULES,
)
