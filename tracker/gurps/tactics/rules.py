"""The rulebook's rows for automatic play."""

from tracker.gurps.tactics import crowds, play, standing_orders

RULES = (*play.RULES, *crowds.RULES, *standing_orders.RULES)
