"""The rulebook's rows for melee options."""

from tracker.gurps.melee import (
    deceptive,
    disarming,
    effort,
    entangling,
    improvised,
    liquids,
    several,
    size,
    snares,
    stuck,
    subduing,
    tricks,
    whips,
    wielding,
)

RULES = (
    *deceptive.RULES,
    *several.RULES,
    *wielding.RULES,
    *effort.RULES,
    *size.RULES,
    *disarming.RULES,
    *subduing.RULES,
    *tricks.RULES,
    *liquids.RULES,
    *stuck.RULES,
    *snares.RULES,
    *entangling.RULES,
    *whips.RULES,
    *improvised.RULES,
)
