"""What has happened to a combatant, and to the scene."""

from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from tracker.engine.effects import Holder
from tracker.engine.encounter import Id
from tracker.scifi20.model.effects import Condition, Effect
from tracker.scifi20.model.person import Weapon

EffectT = TypeVar("EffectT", bound=Effect)

Posture = Literal["standing", "kneeling", "sitting", "prone"]


class Turn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a combatant has done since their turn last began."""

    spent: int = 0
    """Of two actions. A full-round action is both."""
    standard: bool = False
    """The standard action is among them."""
    restricted: bool = False
    """There is one action in place of two."""
    moved: int = 0
    """Hexes, the 1.5 m step apart."""
    stride: int = 0
    """Hexes left of the move action in progress."""
    attacks: int = 0
    marks: tuple[str, ...] = ()
    opportunities: int = 0
    """The attacks of opportunity that they have made."""
    movers: tuple[Id, ...] = ()
    """Those whose moving has given them an opportunity."""
    let_pass: tuple[tuple[Id, int], ...] = ()
    """Each foe whom a readied action has let go by, with how many actions that foe had spent."""


class StatusOf(Holder[EffectT], Generic[EffectT], frozen=True):
    """One type for every kind of sheet. Whatever else a kind must remember is an effect."""

    initiative: tuple[int, ...] = ()
    """The count, the modifier, then any roll-offs. Empty until it is rolled."""
    acted: bool = False
    """Has had a regular turn."""
    turn: Turn = Turn()
    stamina_lost: int = 0
    lifeblood_lost: int = 0
    si_lost: int = 0
    armor_lost: int = 0
    """To critical hits."""
    posture: Posture = "standing"
    held: tuple[str, ...] | None = None
    """The weapons in hand, main hand first. None is the sheet's first."""
    lost: tuple[str, ...] = ()
    taken: tuple[Weapon, ...] = ()
    """Weapons that are not on the sheet."""
    fired: dict[str, int] = {}
    """Rounds, by weapon, since it was loaded."""
    wear: dict[str, int] = {}
    """SI damage, by item."""

    def has(self, condition: str) -> bool:
        effect: Any
        for effect in self.effects:  # noqa: SIM110 (this runs all the time, and a generator is slow)
            if type(effect) is Condition and effect.name == condition:
                return True
        return False


class SceneOf(Holder[EffectT], Generic[EffectT], frozen=True):
    surprise: bool = False
    """This round is the surprise round."""
    gravity: float = 1


Status = StatusOf[Effect]
Scene = SceneOf[Effect]
