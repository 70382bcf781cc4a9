"""The rulebook's rows for spells."""

from tracker.gurps.magic import blocking, casting, charges, energy, missiles, running

RULES = (*casting.RULES, *energy.RULES, *running.RULES, *missiles.RULES, *charges.RULES, *blocking.RULES)
