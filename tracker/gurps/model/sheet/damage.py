"""Damage as a sheet spells it: "2d+1(2) cut", "sw+1 cut", "HT-4 aff"."""

import re
from typing import Literal

from msgspec import Struct

from tracker.engine.dice import Dice, plain_signs
from tracker.engine.errors import BadInput
from tracker.gurps.model.riders import Riders

PIERCING = frozenset({"pi-", "pi", "pi+", "pi++"})
KINDS = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "cor", "tox", "fat")
FLAGS = ("ex", "inc", "sur", "rad", "dkb", "nkb", "nw", "nbt", "dbt")
"""Explosive, incendiary, surge, radiation, double or no knockback, no wounding, no or double blunt trauma."""

DIRECT = "direct"
"""The type of a harm that is no blow, such as Deathtouch's. It has no location, and nothing multiplies it."""
HOT_FRAGMENTS = 0.2
"""The divisor that marks fragments as burning ones (B415)."""
IGNORES_DR = 0.0
"""The divisor of an attack that DR does not stop. JSON has no infinity."""

KIND_NAMES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi-": "small piercing",
    "pi": "piercing",
    "pi+": "large piercing",
    "pi++": "huge piercing",
    "burn": "burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}
_KIND_BY_WORD = {kind: kind for kind in (*KINDS, DIRECT)} | {name: kind for kind, name in KIND_NAMES.items()}
_DAMAGE = re.compile(
    r"(?:(?P<strength>thr|sw)(?P<adds>[+-]\d{1,6})?|(?P<dice>\d*d[-+x\d]*)|(?P<fixed>\d{1,6}))"
    r" ?(?:\((?P<divisor>\d{0,4}[.,]?\d{1,3}|∞)\))? ?(?P<words>.*)"
)


class Damage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    dice: Dice = Dice(0)
    kind: str = "cr"
    """One of KINDS; DIRECT; "aff" for an affliction; empty for an attack whose effect is left to the GM."""
    strength: Literal["", "thr", "sw"] = ""
    """Which of the wielder's ST-based damages this comes from, if either."""
    relative: bool = False
    """The dice are added to that damage and its skill bonuses. Otherwise they are final, as a sheet prints them."""
    divisor: float = 1
    flags: tuple[str, ...] = ()
    fragments: Dice | None = None
    fragment_kind: str = "cut"
    fragment_divisor: float = 1
    resist: int | None = None
    """The modifier to the roll that resists it."""
    resisted_by: str = "HT"
    text: str = ""
    """Whatever else the sheet says."""
    riders: Riders = Riders()

    @property
    def of_a_fragment(self) -> "Damage":
        return Damage(self.fragments or Dice(0), self.fragment_kind, divisor=self.fragment_divisor)

    @property
    def as_printed(self) -> "Damage":
        """Without the flags and the divisor that come from its modifiers."""
        if not (unprinted := self.riders.unprinted):
            return self
        flags = tuple(flag for flag in self.flags if flag not in unprinted)
        return self.__replace__(flags=flags, divisor=1 if "divisor" in unprinted else self.divisor)

    def __str__(self) -> str:
        adds = f"{self.dice.adds:+}" if self.dice.adds else ""
        if self.kind == "aff":
            amount = self.resisted_by + (f"{self.resist:+}" if self.resist else "")
        elif self.relative:
            amount = self.strength + (f"+{self.dice}" if self.dice.count else adds)
        else:
            amount = str(self.dice) if self.kind or self.dice != Dice(0) else ""
        divisor = "" if self.divisor == 1 else "(∞)" if self.divisor == IGNORES_DR else f"({self.divisor:g})"
        is_usual = (self.fragment_kind, self.fragment_divisor) == ("cut", 1)
        fragments = f"[{self.fragments if is_usual else self.of_a_fragment}]" if self.fragments else ""
        known = " ".join(filter(None, (amount + divisor, self.kind, *self.flags, fragments)))
        return known + ("" if self.text[:1] in "/;" or not known else " ") + self.text


def parse_damage(text: str) -> Damage:
    """Read damage strictly, as a GM types it. Without a type it is crushing."""
    spelled = re.sub(r"^swing|^thrust", lambda word: "sw" if word[0] == "swing" else "thr", plain_signs(text).lower())
    found = _DAMAGE.fullmatch(re.sub(r" ?([+-]) ?(?=\d)", r"\1", " ".join(spelled.split())))
    if not found:
        raise BadInput(f"“{text}” is not damage such as 9 cut, 8(2) pi+ or 2d+1 cr.")
    words = found["words"].split()
    flags = tuple(word for word in words if word in FLAGS)
    kind = _KIND_BY_WORD.get(" ".join(word for word in words if word not in FLAGS) or "cr")
    if kind is None:
        raise BadInput(f"“{found['words']}” is not a type of damage. There is {', '.join(KINDS)}.")
    divisor = float((found["divisor"] or "1").replace(",", ".").replace("∞", "0"))
    if found["strength"]:
        strength: Literal["thr", "sw"] = "thr" if found["strength"] == "thr" else "sw"
        return Damage(Dice(0, int(found["adds"] or 0)), kind, strength, True, divisor, flags)
    dice = Dice.parse(found["dice"]) if found["dice"] else Dice(0, int(found["fixed"]))
    return Damage(dice, kind, divisor=divisor, flags=flags)
