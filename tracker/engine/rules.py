"""The commands that every rule system has."""

from tracker.engine import mapping, placement, roster, scenes, table, tactics
from tracker.engine.rulebook import rules_of

RULES = (
    *rules_of(roster),
    *rules_of(placement),
    *rules_of(mapping),
    *rules_of(table),
    *rules_of(tactics),
    *rules_of(scenes),
)
