"""The rulebook's rows for rolls."""

from tracker.gurps.rolls import (
    checks,
    effort,
    fortune,
    fright,
    fright_table,
    named_effects,
    opposed,
    ordeals,
    senses,
    straining,
    success,
)

RULES = (
    *success.RULES,
    *checks.RULES,
    *senses.RULES,
    *opposed.RULES,
    *fright.RULES,
    *fright_table.RULES,
    *ordeals.RULES,
    *effort.RULES,
    *straining.RULES,
    *fortune.RULES,
    *named_effects.RULES,
)
