"""This package's rows of the rulebook."""

RULES: tuple[object, ...] = ()
