"""The rulebook's rows for critical hits and misses."""

from tracker.gurps.criticals import aftereffects, hits, misses

RULES = (*hits.RULES, *misses.RULES, *aftereffects.RULES)
