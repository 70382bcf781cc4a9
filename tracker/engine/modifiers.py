"""Numbers that explain themselves."""

from collections.abc import Iterable
from typing import NamedTuple


class Modifier(NamedTuple):
    label: str
    value: int
    page: str = ""


class Tally(NamedTuple):
    """A base score and the modifiers to it."""

    parts: tuple[Modifier, ...]
    total: int

    @classmethod
    def of(cls, base: Modifier, modifiers: Iterable[Modifier] = ()) -> "Tally":
        return cls((base,), base.value).plus(modifiers)

    def plus(self, modifiers: Iterable[Modifier]) -> "Tally":
        parts, total = self
        for modifier in modifiers:
            if modifier.value:
                parts += (modifier,)
                total += modifier.value
        return self if parts is self.parts else Tally(parts, total)

    def becoming(self, total: int, label: str, page: str) -> "Tally":
        """Show a cap, a floor or a halving as the modifier that it amounts to."""
        return self if total == self.total else self.plus([Modifier(label, total - self.total, page)])

    def __str__(self) -> str:
        return explain(self.parts)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def explain(parts: Iterable[Modifier]) -> str:
    """Spell out a sum: "Broadsword 15, neck −5 (B399)"."""
    return ", ".join(
        f"{label} {signed(value) if index else value}" + (f" ({page})" if page else "")
        for index, (label, value, page) in enumerate(parts)
    )
