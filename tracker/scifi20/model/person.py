"""What a person, a creature or an object is."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tracker.engine.dice import Dice
from tracker.engine.encounter import TacticsLevel
from tracker.scifi20.model.sizes import Scale, Size

Amount = Annotated[int, Meta(ge=0, le=100_000)]
Metres = Annotated[float, Meta(ge=0, le=1_000_000)]

Quality = Literal[
    "light", "two-handed", "double", "reach", "thrown", "muscle", "recoil", "nonlethal", "natural",
    "trip", "lance", "set", "piercing", "locked", "slung", "packed", "untrained",
]  # fmt: skip
QUALITIES: tuple[Quality, ...] = get_args(Quality)
ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    """Unique on its sheet."""
    dice: Dice
    increment: Metres = 0
    """0 for a melee weapon."""
    qualities: tuple[Quality, ...] = ()
    scale: Scale = "person"
    bonus: int = 0
    """To hit."""
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiple: Annotated[int, Meta(ge=1, le=10)] = 2
    bursts: tuple[Amount, ...] = ()
    """The bursts that it fires besides single shots. The largest is its rate of fire."""
    magazine: Amount = 0
    """Rounds in a load, or how many of a thrown weapon are carried. With 0, shots are not counted."""
    ap: Amount = 0
    tl: Amount = 0
    """Of its ammunition; 0 if unstated."""
    explosive: Annotated[int, Meta(ge=0, le=100)] = 0
    """Added dice."""
    radius: Metres = 0
    """Its area of effect."""
    splash: Amount = 0
    """Damage to those beside the point of impact."""
    ar: Amount | None = None
    si: Amount | None = None
    """What it takes to break; None follows the Sunder table."""

    def has(self, quality: Quality) -> bool:
        return quality in self.qualities

    @property
    def is_ranged(self) -> bool:
        return self.increment > 0

    @property
    def needs_a_swing(self) -> bool:
        """Thrown, or shot by muscle."""
        return self.has("thrown") or self.has("muscle")

    @property
    def size(self) -> Size:
        """As a target."""
        return "small" if self.has("light") else "large" if self.has("two-handed") else "medium"

    @property
    def rate_of_fire(self) -> int:
        return max(self.bursts, default=1)


class Armor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str = ""
    bonus: Amount = 0
    """To AC, and also the AR."""
    max_dex: Amount | None = None
    check: Amount = 0
    """Taken off physical skills."""
    speed: Metres | None = None
    """The most that its wearer can make."""
    heavy: bool = False
    sealed: bool = False
    foreign: bool = False
    """From another d20 game: its AR is a third of its bonus."""


class Skill(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    total: int
    rank: int | None = None
    """None where it equals the total."""


class Person(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind", tag="person"):
    """A figure that is None follows from the others."""

    strength: Amount = 10
    dexterity: Amount = 10
    constitution: Amount = 10
    intelligence: Amount = 10
    wisdom: Amount = 10
    charisma: Amount = 10
    level: Amount = 1
    size: Size = "medium"
    bab: Annotated[int, Meta(ge=-100, le=100)] = 0
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    initiative: int = 0
    """Besides Dexterity."""
    stamina: Amount = 10
    lifeblood: Amount | None = None
    speed: Metres = 9
    reach: Metres | None = None
    legs: Amount = 2
    humanoid: bool = True
    armor: Armor = Armor()
    natural_armor: Amount = 0
    enhancement: Amount = 0
    shield: Amount = 0
    dodge: Amount = 0
    weapons: tuple[Weapon, ...] = ()
    """The first starts in hand."""
    skills: tuple[Skill, ...] = ()
    feats: tuple[str, ...] = ()
    tactics: TacticsLevel | None = None
    """How well it plays by itself. None follows from its mind."""

    def score(self, ability: str) -> int:
        scores = self.strength, self.dexterity, self.constitution, self.intelligence, self.wisdom, self.charisma
        return scores[ABILITIES.index(ability)]

    def modifier(self, ability: str) -> int:
        """For one of `ABILITIES`."""
        return (self.score(ability) - 10) // 2

    @property
    def full_lifeblood(self) -> int:
        return self.constitution if self.lifeblood is None else self.lifeblood

    def has(self, feat: str) -> bool:
        return bool(self.feats) and any(plain_name(each) == plain_name(feat) for each in self.feats)

    def skill(self, name: str) -> Skill | None:
        return next((each for each in self.skills if plain_name(each.name) == plain_name(name)), None)

    def rank(self, name: str) -> int:
        skill = self.skill(name)
        return 0 if skill is None else skill.total if skill.rank is None else skill.rank


class Thing(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind", tag="thing"):
    """A door, a crate, a stretch of wall."""

    ar: Amount = 0
    si: Amount = 1
    size: Size = "medium"
    barrier: bool = False
    """A wall, which is breached where another object would be destroyed."""


def plain_name(name: str) -> str:
    """A skill or feat without case, punctuation or the "T/" of a technical skill."""
    return "".join(filter(str.isalnum, name.lower().removeprefix("t/")))
