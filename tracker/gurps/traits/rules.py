"""The rulebook's rows for traits."""

from tracker.gurps.traits import pain

RULES = (*pain.RULES,)
