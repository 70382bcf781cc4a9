"""What has happened to a fighter, and to the scene."""

from collections.abc import Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.effects import Holder
from tracker.engine.encounter import Combatant, Id
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Condition, Effect
from tracker.gurps.model.feature_set import FeatureSet, feature_set
from tracker.gurps.model.ids import AttackOption, TurnFlag
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.model.sheet.scores import basic_speed, max_fp
from tracker.gurps.model.sheet.weapons import Hand

Posture = Literal["standing", "crouching", "kneeling", "crawling", "sitting", "prone", "face up"]
DefensePolicy = Literal["hold ground", "retreat", "keep aim", "ask me"]

AnyEffect = TypeVar("AnyEffect", bound=Effect)


class Turn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A fighter's turn runs from one chance to choose a maneuver until the next (B363)."""

    number: int = 0
    maneuver: str = ""
    """Empty until one is declared, which the GM need never do."""
    option: str = ""
    acted: bool = False
    """The maneuver has been put to use, and can no longer be changed."""
    shock: int = 0
    """The penalty in force on this turn."""
    hurt: int = 0
    """Injury since this turn began, which sets the next turn's shock."""
    shock_limit: int = 4
    attacks: tuple[str, ...] = ()
    """The weapon of each attack made."""
    defenses: tuple[str, ...] = ()
    """The key of each defense tried."""
    retreated_from: Id | None = None
    start: Place | None = None
    spent: float = 0
    """Movement points."""
    moved: int = 0
    """Yards."""
    marks: tuple[TurnFlag, ...] = ()
    feinted_at: Id | None = None
    """The foe of this maneuver's All-Out Attack (Feint), once its contest is rolled."""
    splits: tuple[tuple[AttackOption, str, int], ...] = ()
    """Each attack of this maneuver that was traded for two: the option, its value, and the attacks made by then."""
    guard: str = ""
    """What a Defensive Attack has gained."""
    dropped_for: tuple[Id, ...] = ()
    overran: tuple[Id, ...] = ()
    """The foes run into: run down by a longer fighter, or else in the way of one who tried to evade."""
    hurled: Id | None = None
    spent_defenses: tuple[str, ...] = ()
    """The key of each defense that an attack has used up."""


class Wound(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    number: int
    """Unique among the fighter's wounds."""
    injury: int
    location: str = ""
    kind: str = ""
    basic: int = 0
    source: str = ""
    second: int = 0
    major: bool = False


class Crippling(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    location: str
    duration: Literal["unknown", "temporary", "lasting", "permanent"] = "unknown"
    destroyed: bool = False
    ends: int | None = None
    """The second at which it is over."""


class WeaponState(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    hand: Hand = ""
    unready: bool = False
    """In hand, but needing a Ready before it can be used."""
    dropped: bool = False
    lies: Hex | None = None
    broken: bool = False
    fired: int = 0
    """Shots gone since it was last full."""
    progress: int = 0
    """Ready maneuvers spent so far on loading or donning it."""


class StatusOf(Holder[AnyEffect], Generic[AnyEffect], frozen=True):
    injury: int = 0
    """HP lost, so that editing the maximum keeps the wounds."""
    fatigue: int = 0
    posture: Posture = "standing"
    turn: Turn = Turn()
    last_turn: Turn = Turn()
    wounds: tuple[Wound, ...] = ()
    crippled: tuple[Crippling, ...] = ()
    arms: tuple[WeaponState, ...] = ()
    """Only the weapons that are not as the sheet has them."""
    policy: DefensePolicy = "hold ground"
    has_own_policy: bool = False
    """The GM has set it, so that cunning tactics do not retreat of their own accord."""

    def condition(self, name: str) -> Condition | None:
        for effect in self.effects:
            if isinstance(effect, Condition) and effect.name == name:
                return effect
        return None


class SceneOf(Holder[AnyEffect], Generic[AnyEffect], frozen=True):
    pass


Status = StatusOf[Effect]
Scene = SceneOf[Effect]
Fighter = Combatant[Sheet, Status]


def features_of(fighter: Fighter, around: tuple[Effect, ...] = ()) -> FeatureSet:
    """Those of the sheet, and of the effects on the fighter and around them."""
    own, effects = fighter.sheet.features, fighter.status.effects
    if around:
        effects += tuple([effect for effect in around if effect.reaches(fighter)])
    added: tuple[Source, ...] = ()
    for effect in effects:
        if type(effect).sources is not Effect.sources:
            added += effect.sources()
    return feature_set(own.sources + added) if added else own


def traits_of(fighter: Fighter) -> tuple[Trait, ...]:
    """Those of the sheet, and then those that effects lend."""
    return (*fighter.sheet.traits, *(trait for effect in fighter.status.effects for trait in effect.lent_traits()))


def worn_armor(fighter: Fighter) -> Sequence[Armor]:
    """The sheet's layers, less any that have been taken off."""
    layers = list(fighter.sheet.armor)
    for effect in fighter.status.effects if layers else ():
        if (layer := effect.armor_taken_off()) and layer in layers:
            layers.remove(layer)
    return layers


def full_fp(fighter: Fighter) -> int:
    """The FP score with its passing changes, which never bring it to the 0 of something that does not tire."""
    usual = max_fp(fighter.sheet)
    return usual and max(1, usual + features_of(fighter).bonus("FP"))


def basic_speed_of(fighter: Fighter) -> float:
    """Basic Speed with its passing changes."""
    return max(0, basic_speed(fighter.sheet) + features_of(fighter).bonus("speed"))


def basic_move_of(fighter: Fighter) -> int:
    return int(basic_speed_of(fighter)) if fighter.sheet.move is None else fighter.sheet.move
