"""The commands that every rule system has, as a module that the rulebook imports only when it is wanted."""

from tracker.engine.rules import RULES as RULES
