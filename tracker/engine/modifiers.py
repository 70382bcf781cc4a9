"""Numbers that explain themselves."""

from collections.abc import Iterable

from msgspec import Struct


class Modifier(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    label: str
    value: int
    page: str = ""
    id: str = ""
    """For a rule that picks this one out. No rule reads the label or the page."""


class Aside(Modifier, frozen=True):
    """It changes nothing, but the card of the roll is to bring it up. Its value is 0."""

    who: int = 0
    ticked: bool | None = None
    """Of one that the card offers as a tick; None is a reminder."""


class Tally(Struct, frozen=True):
    """A base score and the modifiers to it."""

    parts: tuple[Modifier, ...]
    total: int
    asides: tuple[Aside, ...] = ()

    @classmethod
    def of(cls, base: Modifier, modifiers: Iterable[Modifier] = ()) -> "Tally":
        return cls((base,), base.value).plus(modifiers)

    def plus(self, modifiers: Iterable[Modifier]) -> "Tally":
        parts, total, asides = self.parts, self.total, self.asides
        for modifier in modifiers:
            if modifier.value:
                parts += (modifier,)
                total += modifier.value
            elif type(modifier) is Aside:
                asides += (modifier,)
        return self if parts is self.parts and asides is self.asides else Tally(parts, total, asides)

    def becoming(self, total: int, label: str, page: str, id: str = "") -> "Tally":
        """Show a cap, a floor or a halving as the modifier that it amounts to."""
        return self if total == self.total else self.plus([Modifier(label, total - self.total, page, id)])

    def without(self, *ids: str) -> "Tally":
        return Tally.of(self.parts[0], (part for part in (*self.parts[1:], *self.asides) if part.id not in ids))

    def __str__(self) -> str:
        return explain(self.parts)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def terms(parts: Iterable[Modifier]) -> list[str]:
    """Each part of a sum in words: "Broadsword 15", "neck −5 (B399)"."""
    return [
        f"{part.label} {signed(part.value) if index else part.value}" + (f" ({part.page})" if part.page else "")
        for index, part in enumerate(parts)
    ]


def explain(parts: Iterable[Modifier]) -> str:
    return ", ".join(terms(parts))
