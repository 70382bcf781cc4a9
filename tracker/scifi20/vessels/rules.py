"""The rows that vessels add to the rulebook."""

RULES: tuple[object, ...] = ()
