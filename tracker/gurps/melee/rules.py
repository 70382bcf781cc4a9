"""The rulebook's rows for melee options."""

from tracker.gurps.melee import deceptive, effort, several, wielding

RULES = (*deceptive.RULES, *several.RULES, *wielding.RULES, *effort.RULES)
