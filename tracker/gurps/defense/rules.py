"""The rulebook's rows for defenses."""

from tracker.gurps.defense import (
    breakage,
    dodges,
    feverish,
    limits,
    parries,
    retreat,
    sacrifice,
    sequence,
    shield_damage,
)

RULES = (
    *sequence.RULES,
    *limits.RULES,
    *parries.RULES,
    *breakage.RULES,
    *retreat.RULES,
    *dodges.RULES,
    *feverish.RULES,
    *sacrifice.RULES,
    *shield_damage.RULES,
)
