"""The commands that every rule system has."""

from tracker.engine import journal, mapping, party_rolls, patching_up, placement, roster, scenes, spoils, table, tactics
from tracker.engine.rulebook import rules_of

RULES = (
    *rules_of(roster),
    *rules_of(placement),
    *rules_of(mapping),
    *rules_of(table),
    *rules_of(tactics),
    *(rule for module in (scenes, patching_up, party_rolls, spoils, journal) for rule in rules_of(module)),
)
