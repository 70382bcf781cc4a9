"""The rows of this package."""

RULES: tuple[object, ...] = ()
