"""The rows that personal combat adds to the rulebook."""

from tracker.scifi20.personal import injury, people

RULES = (*people.RULES, *injury.RULES)
