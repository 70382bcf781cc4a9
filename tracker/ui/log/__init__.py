"""The log of the fight."""
