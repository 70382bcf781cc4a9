"""The rulebook's rows for the end of a fight, rest and medicine."""

from tracker.gurps.recovery import aftermath, dying, first_aid, rest, surgery, waking

RULES = (*aftermath.RULES, *rest.RULES, *waking.RULES, *dying.RULES, *first_aid.RULES, *surgery.RULES)
