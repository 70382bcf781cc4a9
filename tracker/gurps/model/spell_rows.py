"""A spell's row in the catalogue: its usual figures, beside the features that it gives its subject."""

from typing import Literal

from msgspec import Struct, field

from tracker.gurps.model.features import CatalogueRow, Heal
from tracker.gurps.model.riders import Riders

SpellClass = Literal["regular", "area", "missile", "melee", "jet", "blocking", "information", "special"]
Stopped = Literal["melee", "missile", "energy", "area", "spell"]
"""A blow; anything thrown or shot, Missile spells too; fire, lightning or a beam; a blast or a cone; a spell."""


class SpellAttack(Struct, frozen=True, forbid_unknown_fields=True):
    """How a missile, a jet or a melee spell strikes. The row's features then reach whoever is hit and fails to resist.

    A jet reaches a yard a level, and a melee spell is a touch.
    """

    damage: str = ""
    """For each level, as a GM types it: "1d-1 burn ex", "2d cr nw". Dice and adds both scale. Empty is none."""
    accuracy: int = 0
    half_damage: int = 0
    maximum: int = 0
    """A missile's range, in yards."""
    skill: str = "Projectile"
    """The specialty of Innate Attack that aims a missile or a jet."""
    ignores: Literal["", "armor", "all DR"] = ""
    """With "armor", only natural DR counts."""
    at: Literal["", "face", "limb"] = ""
    """Where it must land for the features to act."""
    riders: Riders = Riders()


class SpellRow(CatalogueRow, frozen=True):
    """Every figure is a default: the sheet's own wins over it, and the card's over both.

    The cost is one of `energy`, `energy_per_level` and `energy_steps`; for an area it is for each yard of radius.
    `lasts` is the duration. With 0, what happens once happens, and a feature that lasts stays until it is ended.
    A row with no features and no attack has no bearing on a fight.
    """

    kind: SpellClass = field(default="regular", name="class")
    """A special spell has no subject but its caster, and an information spell is rolled in secret."""
    energy: int = 0
    """A flat cost, which buys level 1."""
    energy_per_level: int = 0
    energy_steps: tuple[int, ...] = ()
    """The cost of level 1, of level 2 and so on."""
    most_levels: int = 1
    """Of `energy_per_level`; 0 is no limit. Magery raises a limit above 1, and is the only limit of a missile."""
    upkeep: Literal["", "same", "half"] | int = ""
    """Beside the energy that it was cast with, or a flat cost. Empty cannot be kept up."""
    time: Literal["cost", "cost in minutes"] | int | tuple[int, ...] = 1
    """Seconds to cast: a number, one for each point of energy, or a list by level."""
    resisted_by: str = ""
    """An attribute, or "ST or Will" for the better of them."""
    subject: Literal["friend", "foe", "self"] | None = None
    """Whom the card suggests. Unless it is given, a spell that is resisted or has a bad `tone` is for a foe."""
    attack: SpellAttack | None = None
    stops: tuple[Stopped, ...] = ()
    """What a Blocking spell is a defense against. Its features, if any, go to its caster when it works.

    One that stops nothing is cast like a Regular spell, but takes no maneuver.
    """
    dispels: Literal["", "one", "all"] = ""
    """It contests a running spell that its caster knows, at half that spell's cost; or all those on its subjects."""
    shortens_rest: bool = False
    """It is never cast: its skill sets how fast its caster regains energy."""
    picked: tuple[str, ...] = ()
    """No file has this. It holds the GM's own phrases, in a row that is made of them."""
    discount: bool = True
    """High skill lowers the cost. It never does for a Blocking spell."""
    by_size: bool = True
    """A Regular spell costs 1 + SM times as much on a large subject."""
    repeat_penalty: int = 0
    """Such as −3: for each time that this caster has cast it on this subject in the last day."""
    once_a_day: bool = False
    """For each caster and subject."""
    least_radius: int = 1
    counts_as_on: bool = True
    """While it runs, its caster's other spells are at −1."""
    concentration: bool = False
    """They are at −3 instead."""

    @property
    def heals(self) -> bool:
        return any(type(each) is Heal and each.to == "HP" for each in self.features)
