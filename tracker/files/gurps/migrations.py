"""The part of reading release 1's files that needs GURPS's own readers."""

from contextlib import suppress
from typing import Any

import msgspec

from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.statblock.rider_reading import with_own_riders


def give_riders(stored: Any) -> None:
    """A damage had its side effect, its agent and an affliction's condition only in its `text`."""
    waiting: list[tuple[str, Any]] = [("", stored)]
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, list):
            waiting += ((key, each) for each in value)
        elif isinstance(value, dict) and key in ("damage", "follow_ups", "linked") and "text" in value:
            with suppress(msgspec.ValidationError):  # The reader of the file will refuse it, and say why.
                value |= msgspec.to_builtins(with_own_riders(msgspec.convert(value, Damage)))
        elif isinstance(value, dict):
            waiting += value.items()
