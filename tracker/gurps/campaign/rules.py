"""This package's rows of the rulebook."""

from tracker.gurps.campaign import loadout

RULES = (*loadout.RULES,)
