"""The rulebook's rows for traits."""

from tracker.gurps.traits import berserk, durability, healing, health, impairments, mobility, pain, reflexes, tolerance

RULES = (
    *reflexes.RULES,
    *pain.RULES,
    *health.RULES,
    *tolerance.RULES,
    *durability.RULES,
    *healing.RULES,
    *berserk.RULES,
    *mobility.RULES,
    *impairments.RULES,
)
