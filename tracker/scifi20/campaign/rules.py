"""The rows that sheets and the party add to the rulebook."""

from tracker.scifi20.campaign import corrections, entries, party, trials

RULES: tuple[object, ...] = (*corrections.RULES, *entries.RULES, *party.RULES, *trials.RULES)
