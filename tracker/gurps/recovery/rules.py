"""The rulebook's rows for the end of a fight, rest and medicine."""

from tracker.gurps.recovery import aftermath, dying, first_aid, gains, rest, surgery, tending, waking

RULES = (
    *aftermath.RULES,
    *gains.RULES,
    *rest.RULES,
    *waking.RULES,
    *dying.RULES,
    *first_aid.RULES,
    *tending.RULES,
    *surgery.RULES,
)
