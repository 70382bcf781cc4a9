"""The rulebook's rows for defenses."""

from tracker.gurps.defense import limits, retreat, sequence

RULES = (*sequence.RULES, *limits.RULES, *retreat.RULES)
