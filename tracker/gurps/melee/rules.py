"""The rulebook's rows for melee options."""

from tracker.gurps.melee import deceptive, disarming, effort, several, size, subduing, tricks, wielding

RULES = (
    *deceptive.RULES,
    *several.RULES,
    *wielding.RULES,
    *effort.RULES,
    *size.RULES,
    *disarming.RULES,
    *subduing.RULES,
    *tricks.RULES,
)
