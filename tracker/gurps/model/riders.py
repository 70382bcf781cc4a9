"""What an attack does besides its dice, and what it takes to use (B102-115)."""

from typing import Literal

from msgspec import Struct

from tracker.engine.dice import Dice

Delivery = Literal["", "blood", "contact", "respiratory", "vision", "hearing", "smell", "seeping"]
Mark = Literal[
    "all-out only",
    "as a weapon",
    "blockable",
    "destructive parry",
    "drifting",
    "free action",
    "helpless victims only",
    "long range",
    "no active defense",
    "no block against it",
    "no parry against it",
    "overhead",
    "parryable",
    "prone victims only",
    "selective area",
    "surprise attack",
]
"""A modifier that has no figure, as a stat block spells it."""
HoldTrait = Literal[
    "engulfing",
    "sticky",
    "unbreakable",
    "constricting",
    "suffocating",
    "one-shot",
    "no DR",
    "only fire harms it",
    "by the neck",
]


class Infliction(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A condition, lowered attributes or a trait that an attack leaves on its victim.

    An affliction that has none stuns; but if it has a `text`, that was not understood, and the GM is asked.
    """

    when: Literal["failure", "failure by 5", "side effect", "symptom", "backlash"] = "failure"
    """Of the roll to resist; of a HT roll at −1 per 2 points that got in;
    while the injury is over `share`; or to its user."""
    condition: str = ""
    penalties: tuple[tuple[str, int], ...] = ()
    """Such as ("DX", -4)."""
    trait: str = ""
    share: tuple[int, int] = (1, 2)
    """Of HP, as a fraction."""
    seconds: int = 0
    """0 is the book's: a minute per point of failure, or 20 − HT minutes for a side effect. −1 is for good."""
    lasts_times: int = 1
    """Extended Duration."""
    shortened: int = 1
    """What Reduced Duration divides by."""
    cumulative: bool = False


class Riders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """They belong to one damage, so a follow-up has its own. The roll to resist is the damage's `resist`."""

    delivery: Delivery = ""
    element: str = ""
    """Such as "cold", "poison" or "disease", where the type of damage does not tell. "heat" lights no fires."""
    if_resisted: Dice | None = None
    """What is still done after a made roll to resist; None is nothing."""
    halved: bool = False
    """A made roll to resist halves the damage."""
    onset: int = 0
    """Seconds before it starts."""
    cycles: int = 1
    """How often the damage is done, the first time included."""
    interval: int = 1
    inflicts: tuple[Infliction, ...] = ()
    hold: Literal["", "grapple", "engulf", "bind", "squeeze"] = ""
    """A squeeze takes no hold: it crushes someone who is in one."""
    hold_st: int = 0
    """0 is the attacker's own."""
    hold_traits: tuple[HoldTrait, ...] = ()
    while_held: bool = False
    """The damage is done again on each of the attacker's turns to whoever it holds."""
    drain: int = 0
    """The attacker heals 1 HP for each so many that the victim loses."""
    restores: Literal["HP", "FP", "HP or FP"] = "HP"
    bombards: int = 0
    """The skill at which an area attacks each who is in it."""
    blast_level: int = 1
    """Explosion 2 and 3 fall off more slowly."""
    unprinted: tuple[str, ...] = ()
    """Which of the damage's flags, and "divisor", come from a modifier and are not in the damage as it was printed."""


NO_RIDERS = Riders()


class Use(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How one mode of attack is brought to bear. A cone, a radius and a jet are among its ranged figures."""

    fp: int = 0
    hp: int = 0
    activation: int = 0
    """It works only on a roll of this or less."""
    requires: str = ""
    """The attribute that its user must roll against."""
    recharge: int = 0
    """Seconds."""
    uses: int = 0
    """A day; 0 is without limit."""
    preparation: int = 0
    """Ready maneuvers before each use."""
    aura: bool = False
    """It hits whoever touches or is touched, with no roll."""
    emanation: float = 0
    """The radius, in yards, of an area around the user, who is spared."""
    always_on: bool = False
    """The emanation acts on each of the user's turns, and takes no maneuver."""
    persists: int = 0
    """Seconds for which its area stays."""
    mobile: int = 0
    """Yards a second that its user can move that area."""
    obscures: int = 0
    """The penalty to see into it."""
    at_speed: tuple[tuple[int, Dice], ...] = ()
    """More damage from so many yards a second, the slowest first."""
    least_speed: int = 0
    marks: tuple[Mark, ...] = ()
    malediction: int = 0
    """Its level, which sets the range penalty."""
    no_roll: bool = False
    """It needs no roll to hit."""
    only_held: bool = False
    """Its victim must be grappled."""
    arc: Literal["", "front", "back"] = ""
    affects_substantial: bool = False
    affects_insubstantial: bool = False
    only_if: tuple[str, ...] = ()
    """Limits that the GM judges, such as "Underwater only". The attack's card shows them."""
    traits: tuple[str, ...] = ()
    """The traits that this mode plays, besides the one that its weapon is named for."""
    unread: tuple[str, ...] = ()
    """Modifiers and notes that bear on a fight and were not understood. They are left to the GM."""
