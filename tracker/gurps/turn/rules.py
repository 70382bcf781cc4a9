"""The rulebook's rows for turns and maneuvers."""

from tracker.gurps.turn import (
    aim,
    altered_time,
    commitment,
    concentrate,
    evaluate,
    exchange,
    fast_draw,
    feint,
    maneuvers,
    postures,
    ready,
    sequence,
    tasks,
    wait,
)

RULES = (
    *sequence.RULES,
    *maneuvers.RULES,
    *postures.RULES,
    *commitment.RULES,
    *aim.RULES,
    *evaluate.RULES,
    *feint.RULES,
    *ready.RULES,
    *fast_draw.RULES,
    *exchange.RULES,
    *tasks.RULES,
    *wait.RULES,
    *concentrate.RULES,
    *altered_time.RULES,
)
