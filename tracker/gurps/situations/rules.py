"""The rulebook's rows for special situations."""

from tracker.gurps.situations import cinematic, conventions, heights, surprise, unseen

RULES = (*surprise.RULES, *unseen.RULES, *heights.RULES, *cinematic.RULES, *conventions.RULES)
