"""The character sheet. It stores what was bought or printed; `scores` derives the rest."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from tracker.engine.encounter import TacticsLevel
from tracker.gurps.model.catalogue import Source, trait_sources
from tracker.gurps.model.feature_set import FeatureSet, feature_set
from tracker.gurps.model.features import CatalogueRow, Counted, Feature, RollBonus
from tracker.gurps.model.item_names import item_row, worn_sources
from tracker.gurps.model.own_bonuses import bonus_features
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import HUMANOID, Body
from tracker.gurps.model.sheet.own_rows import playable
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.spell_rows import SpellRow

Mark = Literal["", "no bearing", "counted"]
"""Counted is wholly in the sheet's attributes, skills and other figures."""


class Skill(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    """With its specialty and without its TL: "Guns (Pistol)"."""
    level: int
    basis: str = ""
    """The attribute that governs it, if the sheet says."""
    defaults_to: str = ""
    """The skill or attribute that it improves on, which makes it a technique."""


class Trait(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    level: int = 0
    """0 for a trait without levels. Lifting ST and Striking ST may be below 0."""
    details: tuple[str, ...] = ()
    """What stands in its brackets: modifiers, specialties."""
    self_control: int = 0
    notes: str = ""
    bonuses: tuple[str, ...] = ()
    """Those that its file states, such as "+1 to attacks against demons"."""
    marked: Mark = ""
    """What its file or the GM says of one that the catalogue lacks."""
    own: CatalogueRow | None = None
    """The GM's own rule for it, which wins over the catalogue's."""

    def sources(self) -> tuple[Source, ...]:
        """Its rows of the catalogue, and a row for whatever else its sheet says."""
        if self.own:
            return (Source(playable(self.own), self.level or 1, self.details),)
        known = tuple(trait_sources(self.name, self.level, self.details, self.notes))
        own = [each for text in self.bonuses for each in bonus_features(text) if not _is_covered(each, known)]
        if self.marked == "counted" and not known:
            own.append(Counted("the sheet's figures"))
        return (*known, Source(CatalogueRow(self.name, features=tuple(own)))) if own else known

    @property
    def is_unknown(self) -> bool:
        """The catalogue lacks it, and it may do more in a fight than its own bonuses."""
        if self.own or self.marked or (self.bonuses and not self.notes):
            return False
        return not any(trait_sources(self.name, self.level, self.details, self.notes))


def _is_covered(bonus: Feature, known: tuple[Source, ...]) -> bool:
    """Nothing is counted twice: a file's bonus adds to a row only if the row is plain, and is about other rolls."""
    features = [each for source in known for each in source.row.features if type(each) is not Counted]
    if not features:
        return False
    if type(bonus) is not RollBonus or not bonus.situation:
        return True
    return any(type(each) is not RollBonus or each.situation or {*each.rolls} & {*bonus.rolls} for each in features)


class Spell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its figures are text, as on a sheet: they are only defaults for the card."""

    name: str
    level: int
    kind: str = "Regular"
    cost: str = ""
    upkeep: str = ""
    time: str = ""
    duration: str = ""
    resisted_by: str = ""
    notes: str = ""
    effects: tuple[str, ...] = ()
    """What the GM has picked for it to do, in the phrases of `picked_effects`."""
    own: SpellRow | None = None


class Gear(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    quantity: int = 1
    weight: float = 0
    notes: str = ""
    uses: int = 0
    """Doses or charges left in the one that is open, of `max_uses`."""
    max_uses: int = 0
    own: CatalogueRow | None = None

    @property
    def row(self) -> CatalogueRow | None:
        return playable(self.own) if self.own else item_row(self.name)


class Sheet(Struct, frozen=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    """A secondary characteristic that is None follows its attributes."""

    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    will: int | None = None
    per: int | None = None
    hp: int | None = None
    fp: int | None = None
    """0 for something that has no FP and never tires."""
    speed: float | None = None
    move: int | None = None
    air_move: int = 0
    water_move: int | None = None
    sm: int = 0
    length: int = 1
    """Hexes covered when upright."""
    weight: float = 0
    tl: int = 3
    dodge_bonus: int = 0
    """What a printed Dodge has beyond Speed, load, DB and the traits that `scores` knows."""
    encumbrance: int = 0
    load_excused: int = 0
    """The levels of encumbrance that fencing, Judo and Karate ignore, for gear that does not count against skills."""
    left_handed: bool = False
    male: bool = True
    """For blows to the groin."""
    tactics: TacticsLevel | None = None
    """How well it plays by itself. None follows its IQ."""
    body: Body = HUMANOID
    skills: tuple[Skill, ...] = ()
    traits: tuple[Trait, ...] = ()
    spells: tuple[Spell, ...] = ()
    pools: dict[str, int] = {}
    """Named reserves, such as an Energy Reserve, with their size."""
    weapons: tuple[Weapon, ...] = ()
    """Without a natural attack among them, a humanoid punches, kicks and bites as usual."""
    armor: tuple[Armor, ...] = ()
    gear: tuple[Gear, ...] = ()
    notes: str = ""

    @cached_property
    def features(self) -> FeatureSet:
        """What its traits and amulets do. In a fight, ask `fight.features`, which adds conditions and effects."""
        worn = (each for item in self.gear for each in worn_sources(item.row))
        return feature_set((*(each for trait in self.traits for each in trait.sources()), *worn))

    @cached_property
    def unknown_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.is_unknown)

    def listed_level(self, trait: str) -> int:
        """For importers and the editor: 0 without it, and 1 if it has no levels. Rules ask for `features`."""
        return max((each.level or 1 for each in self.traits if each.name.lower() == trait.lower()), default=0)

    def skill(self, name: str) -> Skill | None:
        """The skill of this name; a name without a specialty finds the best of them."""
        return self._skills.get(name.lower())

    def best_skill(self, *names: str) -> Skill | None:
        return max(filter(None, map(self.skill, names)), key=lambda skill: skill.level, default=None)

    @cached_property
    def _skills(self) -> dict[str, Skill]:
        rising = sorted(self.skills, key=lambda skill: skill.level)
        return {skill.name.partition(" (")[0].lower(): skill for skill in rising} | {
            skill.name.lower(): skill for skill in rising
        }
