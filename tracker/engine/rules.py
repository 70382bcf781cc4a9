"""The commands that every rule system has."""

from tracker.engine import mapping, placement, roster, table

RULES = (*roster.RULES, *placement.RULES, *mapping.RULES, *table.RULES)
