"""The rulebook's rows for turns and maneuvers."""

from tracker.gurps.turn import aim, commitment, concentrate, maneuvers, postures, ready, sequence

RULES = (
    *sequence.RULES,
    *maneuvers.RULES,
    *postures.RULES,
    *commitment.RULES,
    *aim.RULES,
    *ready.RULES,
    *concentrate.RULES,
)
