"""Dice expressions such as 2d+1, 6d×3 and 1d20."""

import re
from math import floor
from random import Random

from msgspec import Struct

from tracker.engine.errors import BadInput

MAX_DICE = 1000
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000

_EXPRESSION = re.compile(r"(\d{0,12})d(\d{0,12})([+-]\d{1,12})?(?:x(\d{1,12})([+-]\d{1,12})?)?", re.ASCII)
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "‑": "-", "×": "x", "\u00a0": " "})


def plain_signs(text: str) -> str:
    """Spell typeset minus and multiplication signs as a keyboard does."""
    return text.translate(_PLAIN_SIGNS)


class Dice(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """(count dice + adds) × multiplier + after. With no dice it is a fixed number."""

    count: int
    adds: int = 0
    multiplier: int = 1
    sides: int = 6
    after: int = 0
    """What is added once the dice are multiplied, as in 6d×3+18."""

    @classmethod
    def parse(cls, text: str) -> "Dice":
        found = _EXPRESSION.fullmatch(plain_signs(text).lower().replace("*", "x").replace(" ", ""))
        if not found or not (found[1] or found[2]):
            raise BadInput(f"“{text}” is not a dice roll such as 3d, 2d+1, 6dx3 or 1d20.")
        count, sides, adds = int(found[1] or 1), int(found[2] or 6), int(found[3] or 0)
        multiplier, after = int(found[4] or 1), int(found[5] or 0)
        if count > MAX_DICE or not 2 <= sides <= MAX_SIDES or max(abs(adds), multiplier, abs(after)) > MAX_NUMBER:
            raise BadInput(
                f"“{text}” is past the limits: {MAX_DICE} dice of 2 to {MAX_SIDES} sides, numbers up to {MAX_NUMBER:,}."
            )
        return cls(count, adds + after, 1, sides) if multiplier == 1 else cls(count, adds, multiplier, sides, after)

    def roll(self, random: Random) -> tuple[int, ...]:
        fraction, sides = random.random, self.sides
        if self.count == 3:  # Nearly every roll is, and this is twice as quick.
            return floor(fraction() * sides) + 1, floor(fraction() * sides) + 1, floor(fraction() * sides) + 1
        return tuple([floor(fraction() * sides) + 1 for _ in range(self.count)])

    def total(self, faces: tuple[int, ...]) -> int:
        return (sum(faces) + self.adds) * self.multiplier + self.after

    def plus(self, adds: int) -> "Dice":
        return self.__replace__(adds=self.adds + adds)

    @property
    def lowest(self) -> int:
        return (self.count + self.adds) * self.multiplier + self.after

    @property
    def highest(self) -> int:
        return (self.count * self.sides + self.adds) * self.multiplier + self.after

    def __str__(self) -> str:
        if not self.count:
            return str(self.lowest)
        sides = "" if self.sides == 6 else self.sides
        adds = f"{self.adds:+}" if self.adds else ""
        times = f"x{self.multiplier}" if self.multiplier != 1 else ""
        return f"{self.count}d{sides}{adds}{times}" + (f"{self.after:+}" if self.after else "")
