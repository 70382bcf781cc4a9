"""The rulebook's rows for damage, injury and fatigue."""

from tracker.gurps import clock
from tracker.gurps.injury import (
    armor,
    bleeding,
    corrections,
    crippling,
    fatigue,
    fragility,
    knockback,
    knockdown,
    limb_wounds,
    mercy,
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
    *bleeding.RULES,
    *limb_wounds.RULES,
    *corrections.RULES,
    *mercy.RULES,
)
