"""The rulebook's rows for spells."""

from tracker.gurps.magic import blocking, casting, energy, missiles, running

RULES = (*casting.RULES, *energy.RULES, *running.RULES, *missiles.RULES, *blocking.RULES)
