"""The rulebook's rows for rolls."""

from tracker.gurps.rolls import success

RULES = (*success.RULES,)
