"""The rows of the three texts that vary the Basic Set."""

from tracker.gurps.variants.lite import rules as lite
from tracker.gurps.variants.screen import rules as screen
from tracker.gurps.variants.situations import rules as situations

RULES = (*screen.RULES, *lite.RULES, *situations.RULES)
