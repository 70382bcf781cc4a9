"""The rows that the advanced rules add to the rulebook."""

RULES: tuple[object, ...] = ()
