"""This package's rows of the rulebook."""

from tracker.gurps.campaign import loadout, party

RULES = (*loadout.RULES, *party.RULES)
