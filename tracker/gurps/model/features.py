"""The kinds of feature: all that a trait, condition, spell or effect can say about what it does."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from tracker.engine.log import Tone
from tracker.gurps.model.ids import RollId, ScoreId
from tracker.gurps.model.threats import UNSEEN, Threat, Threats

IMMUNE = 99
"""A bonus with which a roll to resist is not made at all."""

Barred = Literal["acting", "defending", "fighting", "standing"]


class _Feature(Struct, frozen=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Amount(_Feature, frozen=True, kw_only=True):
    bonus: int = 0
    bonus_per_level: int = 0
    situation: str = ""
    """When it holds, if only the GM can tell: "when taking a needless risk". It counts once it is ticked on a card."""

    def at(self, level: int) -> int:
        return self.bonus + self.bonus_per_level * level


class RollBonus(Amount, frozen=True, tag="roll"):
    """A modifier to success rolls. It counts once, however many of `to` a roll answers to."""

    to: RollId | tuple[RollId, ...] = ()
    skill: str = ""
    """It also applies to rolls against this skill."""
    active_only: bool = False
    """It spares defenses and resistance, as a lowered attribute does (B421)."""
    hazard: str = ""
    """It applies by itself against the hazard of this name."""
    scaled_by: ScoreId | None = None
    """Whatever multiplies this score multiplies the modifier."""

    @property
    def rolls(self) -> tuple[RollId, ...]:
        return (self.to,) if isinstance(self.to, str) else self.to


class ScoreChange(Amount, frozen=True, tag="score"):
    """A change to a figure that the rules work out. Bonuses are added before it is multiplied."""

    to: ScoreId
    times: float = 1
    times_per_level: float = 1
    named_only: bool = False
    """It covers only the skills in the trait's brackets, if there are any."""


class Protection(Amount, frozen=True, tag="dr"):
    """DR all over, outside any armor."""


class Immunity(_Feature, frozen=True, tag="immunity"):
    to: tuple[str, ...]
    """The names of conditions."""


class Against(_Feature, frozen=True, kw_only=True):
    """A base class for what holds against some threats. A trait's row may leave them for its brackets to name."""

    to: tuple[Threat, ...] = ()
    named: tuple[str, ...] = ()
    """Things that are no `Threat`, in the sheet's own words."""

    def covers(self, threats: Threats) -> bool:
        return not threats.isdisjoint(self.to)

    @property
    def unseen(self) -> tuple[str, ...]:
        """What a blow may be without showing it, so that the GM is asked."""
        return (*(each for each in self.to if each in UNSEEN), *self.named)


class Resistance(Against, frozen=True, tag="resistance"):
    """A modifier to the rolls that resist a threat."""

    bonus: int = 0
    bonus_per_level: int = 0
    immune: bool = False
    """They are made with no roll, and the threat's toxic damage and fatigue do nothing."""

    def at(self, level: int) -> int:
        return self.bonus + self.bonus_per_level * level


class InjuryFrom(Against, frozen=True, tag="injury"):
    """Multiplies the injury from a threat: 2 is a vulnerability, and 0 is proof against it."""

    times: float = 2


class Bane(Against, frozen=True, tag="bane"):
    """What a procedure does not hold against."""

    of: Literal["regeneration", "unkillable", "supernatural durability", "insubstantial"]


class StrikesAs(_Feature, frozen=True, tag="strikes as"):
    """Every blow of the fighter's is this threat, to those who are vulnerable to it or proof against it."""

    threat: Threat


class Switch(_Feature, frozen=True, tag="switch"):
    """The features after it hold only while it is on. A trait that is granted is always on."""

    on: bool = False
    when: str = ""
    """When it is on, which the GM says. Without this, its owner switches it with a Ready."""
    of: str = ""
    """In an effect: the name of the row whose switch has been thrown."""


class Locates(_Feature, frozen=True, tag="locates"):
    """A sense that finds a foe who cannot be seen."""

    yards: int = 0
    """0 is without limit."""
    roll: bool = False
    """It takes a Sense roll."""
    exact: bool = True
    """It stands in for sight. Otherwise it stands in for the Hearing roll (B394)."""
    through: Literal["", "air", "water", "ground", "sound"] = ""
    finds: str = ""
    """What it is limited to, which the GM says of each foe."""
    usually: bool = True


class Exposure(_Feature, frozen=True, tag="exposure"):
    """Harm past DR, while the GM has the fighter exposed to a thing, or `lacking` it."""

    what: str = "its weakness"
    amount: str = "1d"
    every: int = 60
    """Seconds; 0 is once for each exposure."""
    lacking: bool = False
    fatigue: bool = False


class Keeps(_Feature, frozen=True, tag="keeps away"):
    """The fighter stays some yards from whatever the GM points at as this thing."""

    what: str = "what it dreads"
    yards: int = 1


class EachTurn(_Feature, frozen=True, tag="each turn"):
    """Healing, or with a minus harm."""

    hp: int = 0
    fp: int = 0


class Grant(_Feature, frozen=True, tag="grant"):
    """All that another trait does, at the same level."""

    trait: str


class Bar(_Feature, frozen=True, tag="bar"):
    """What a condition takes from a fighter: any maneuver but Do Nothing, defenses, a place in the fight, footing."""

    to: tuple[Barred, ...]


class Procedure(_Feature, frozen=True, tag="procedure"):
    """A rule that is written in Python. It owns hooks under this name, or the rules ask for it with `has`."""

    name: str
    figures: tuple[int, ...] = ()
    prompted: bool = False
    """It waits for the GM's word, which a card asks for."""


class WeaponDamage(_Feature, frozen=True, tag="weapon damage"):
    """A follow-up to each hit with one weapon, which is picked when the row is bestowed."""

    damage: str
    to: Literal["melee", "ranged"] = "melee"
    element: str = ""


class When(_Feature, frozen=True, tag="when"):
    """What happens at some moment while the row lasts."""

    on: Literal["turn", "end", "touch", "melee hit"]
    """The subject's turn; the row's end; or a hit on the subject, and then it happens to the attacker."""
    then: "tuple[Feature, ...]"
    spares_caster: bool = False


class Ends(_Feature, frozen=True, tag="ends"):
    """What ends the row before its time."""

    on: Literal["injury", "attack", "critical success", "waking", "ready", "roll"]
    """With "ready" the subject may spend that maneuver on it; with "roll", rolls at the end of each turn."""
    roll: str = ""
    bonus: int = 0
    contest: bool = False
    """The roll must beat the one that bestowed the row."""
    deed: str = ""
    """What the Ready is spent on: "scratch"."""


class Only(_Feature, frozen=True, tag="only"):
    """The row does nothing to any other subject. Where the sheet leaves it in doubt, the GM is asked."""

    subjects: str
    """A key of creatures.toml."""


class SelfControl(_Feature, frozen=True, tag="self-control"):
    """A roll to master an urge or a weakness (B120)."""

    to: str
    """What a success does: "face danger"."""
    failure: str
    """What the log says of a failure: "loses nerve"."""
    when: Literal["fight begins", "first turn", "each turn", "hurt", "foe is down", "holding back", "fight ends"]
    by_itself: bool = False
    """The book calls for the roll. Otherwise the GM judges, and the card offers it at that time."""
    against: Literal["self-control", "HT", "chance"] = "self-control"
    """Chance goes wrong on 6 or less."""
    bonus: int = 0
    effect: str = ""
    """A row of the effects, which a failure bestows and a later success ends."""
    dice: int = 0
    seconds: int = 1
    """The effect lasts for this many seconds to each point on those dice; with no dice, as its row says."""
    fright: bool = False
    """A failure goes to the Fright Check Table."""
    unnerves: str = ""
    """A row of the effects that even a success bestows, at level 1 for a number of 15 and 4 for one of 6."""


class Counted(_Feature, frozen=True, tag="counted"):
    """It is already in figures that the sheet holds, so the rules add nothing: Increased Strength is in "ST"."""

    within: str


class LeftToGM(_Feature, frozen=True, tag="manual"):
    """A part that matters in a fight, and that the program does not do."""

    what: str
    on: tuple[RollId, ...] = ("attack",)
    """The rolls on whose cards the GM is reminded of it."""


class Action(_Feature, frozen=True, tag="action"):
    """Something to do with a trait or an item. It bestows a row of the effects, at its own level."""

    effect: str = ""
    rule: str = ""
    """One that is written in Python. It owns hooks as `Action(rule=...)`, and words.toml says what it does."""
    on: Literal["self", "anyone", "another", "foes", "weapon"] = "self"
    """A weapon is the user's own."""
    maneuver: Literal["concentrate", "ready", "free"] = "concentrate"
    seconds: int = 1
    fp: int = 0
    uses: int = 0
    """A day; 0 is without limit."""
    uses_per_level: bool = False
    recharge: int = 0
    yards: int = 0
    """How far it reaches; 0 is as far as can be seen."""
    radius: int = 0
    breathed: bool = False
    area: str = ""
    """A row of the effects that fills the radius when a flask is thrown at the ground."""
    roll: str = ""
    """The attribute or skill that the user rolls against, if any."""
    bonus: int = 0
    """To the user's roll; or, if there is none, to the roll to resist."""
    resisted_by: str = ""
    level: str = ""
    """Dice or a number for the effect's level."""
    lasts: str = ""
    """In place of the effect's own time: "3dx5 minutes", or "margin minutes"."""
    ailment: str = ""
    """The poison that it is."""
    judged: bool = False
    """What comes of it is the GM's judgment by the book, or the GM's pick on the card."""
    then: "tuple[Feature, ...]" = ()
    """What it bestows, in place of an `effect`, for as long as its own row `lasts`."""


class AreaFeature(_Feature, frozen=True):
    """A base class for what an area does to the place where it is."""


class Fills(AreaFeature, frozen=True, tag="area"):
    """The row stays on the scene as an area. Whoever is inside has its other lasting features."""

    of: Literal["", "fire", "gas"] = ""
    looks: str = ""
    """What an onlooker would call it. Without this, the players' map does not show an NPC's."""
    on_ground: bool = False
    """It does not reach those who fly."""
    in_water: bool = False
    """Its hazards reach only those who are in the water."""
    shape: Literal["disc", "ring", "line"] = "disc"
    spares_those_inside: bool = False
    """It does nothing to those who are in it when it is made."""


class Steered(AreaFeature, frozen=True, tag="steered"):
    """Its maker may Concentrate to move it so many yards; 0 is its own width."""

    yards: int = 0
    carries: Literal["", "fire"] = ""
    """What lies within it goes along."""


class Hazard(AreaFeature, frozen=True, tag="hazard"):
    """What an area does to those in it, unless they make any roll to resist."""

    damage: str = ""
    per_level: bool = False
    half_in_passing: bool = False
    condition: str = ""
    lingers: int | None = None
    """Seconds for which the condition outlasts the stay; None is a minute per point of failure."""
    effect: str = ""
    """A row of the effects, which is bestowed."""
    fells: bool = False
    sticks: bool = False
    when: Literal["inside", "each hex"] = "inside"
    delay: int = 0
    every: int = 1
    """Seconds; 0 is once in a stay."""
    breathed: bool = False
    strikes_on: int = 0
    """It strikes only on this or less on 3d."""
    resisted_by: str = ""
    at: int = 0
    roll: str = "resistance"
    """The purpose of the roll to resist."""


class Lighting(AreaFeature, frozen=True, tag="light"):
    """Darkness, from 0 to 10, is no worse than this; or, if it `darkens`, no better."""

    darkness: int | tuple[int, ...]
    """One figure, or one for each level."""
    darkens: bool = False
    yards: int = 0
    """How far it reaches from a fighter who bears it."""

    def at(self, level: int) -> int:
        return self.darkness if isinstance(self.darkness, int) else self.darkness[:level][-1]


class Haze(AreaFeature, frozen=True, tag="haze"):
    """It hinders sight through it: by the yard, or as smoke does (B394)."""

    per_yard: int = 1
    blinding: bool = False
    of_darkness: bool = False
    """Eyes that need no light see through it."""


class Wind(AreaFeature, frozen=True, tag="wind"):
    to_shots: int


class Footing(AreaFeature, frozen=True, tag="footing"):
    bad: bool = False
    cost: int = 0
    """More movement points for each hex, at each level."""


class Barrier(AreaFeature, frozen=True, tag="barrier"):
    """Nobody moves or attacks across the area's edge."""


class KeepsOut(AreaFeature, frozen=True, tag="keeps out"):
    """A creature crosses the area's edge only by winning a Quick Contest with its maker's skill. It has one try."""

    subjects: str
    """A key of creatures.toml."""
    roll: str = "Will"
    both_ways: bool = False
    """It also keeps them in."""


class StopsSpells(AreaFeature, frozen=True, tag="stops spells"):
    """It resists each spell that is cast across its edge, at its maker's skill, less 1 for each that has got by."""

    always: bool = False
    """None gets by."""


class Clears(AreaFeature, frozen=True, tag="clears"):
    """Where it is placed, it does away with areas of fire or of gas."""

    of: Literal["fire", "gas"]


class Once(_Feature, frozen=True):
    """A base class for what happens at the moment when a row is bestowed."""


class Hurt(Once, frozen=True, tag="harm"):
    damage: str
    """As a GM types it: "1d-1 burn"."""
    per_level: bool = False
    past_dr: bool = False


class Heal(Once, frozen=True, tag="heal"):
    amount: str
    """A number, dice, or "all"."""
    to: Literal["HP", "FP"] = "HP"
    per_level: bool = False


class Inflict(Once, frozen=True, tag="condition"):
    """If the row lasts, the condition ends with it."""

    name: str
    level: int = 0
    """Of a stun: the modifier to the rolls to recover."""
    then: str = ""
    """A condition that follows when the row ends."""


class Cure(Once, frozen=True, tag="cure"):
    of: Literal[
        "bleeding", "mortal wound", "poison", "disease", "limb", "lost limb", "numbness", "eyes", "sleep", "death"
    ]
    level: int = 1
    """The least at which it works."""


class Cripple(Once, frozen=True, tag="cripple"):
    """An arm or a leg, for as long as the row lasts; if it does not last, for good."""


class HarmGear(Once, frozen=True, tag="harm gear"):
    """Damage to a weapon or a shield that the subject holds."""

    damage: str
    """For each level."""


class Force(Once, frozen=True, tag="force"):
    to: Literal["fall", "drop", "turn around", "be disturbed", "lose a turn", "be moved", "wander"]
    yards: int = 1
    """For one who is moved."""


class Trial(Once, frozen=True, tag="check"):
    """The subject rolls, and what follows depends on it."""

    roll: str
    """An attribute; or "1d", which fails on a 1."""
    bonus: int = 0
    plus_margin: bool = False
    """That of the roll which bestowed the row."""
    success: "tuple[Feature, ...]" = ()
    failure: "tuple[Feature, ...]" = ()
    only_if: tuple[str, ...] = ()
    """There is a roll only for one who has any of these conditions."""


class Pick(Once, frozen=True, tag="pick"):
    """Whoever bestows the row chooses one of these."""

    options: "tuple[Feature, ...]"


class AddEffect(Once, frozen=True, tag="effect"):
    """Bestows a row of the effects, which lasts its own time. Under a minute, that is counted in turns."""

    name: str
    per_level: bool = False
    """Its time is for each level."""
    to_caster: bool = False


class Around(Once, frozen=True, tag="around"):
    """What happens to all but the caster who are near the subject, or near where the row's missile bursts."""

    yards: int
    then: "tuple[Feature, ...]"
    beyond: int = -1
    """Those within so many yards are left out."""


class Transfer(Once, frozen=True, tag="transfer"):
    """HP for the subject that are not new."""

    source: Literal["caster", "loan"]
    """The caster takes on as much injury as they choose; or 1 HP a level is lent, and lost again after an hour."""


class Summon(Once, frozen=True, tag="summon"):
    """A creature of summoned.toml fights on the subject's side for as long as the row lasts."""

    creature: str


class Aura(Once, frozen=True, tag="aura"):
    """An area of the effects goes with the subject, whom it spares, for as long as the row lasts."""

    name: str
    radius: int


class Lift(Once, frozen=True, tag="lift"):
    conditions: tuple[str, ...]


class Fright(Once, frozen=True, tag="fright"):
    bonus: int = 0
    bonus_per_level: int = 0


Feature = (
    RollBonus
    | ScoreChange
    | Protection
    | Immunity
    | Resistance
    | InjuryFrom
    | Bane
    | StrikesAs
    | Switch
    | Locates
    | Exposure
    | Keeps
    | EachTurn
    | Grant
    | Bar
    | Procedure
    | WeaponDamage
    | When
    | Ends
    | Only
    | SelfControl
    | Counted
    | LeftToGM
    | Action
    | Fills
    | Steered
    | Hazard
    | Lighting
    | Haze
    | Wind
    | Footing
    | Barrier
    | KeepsOut
    | StopsSpells
    | Clears
    | Aura
    | Hurt
    | Heal
    | Inflict
    | Cure
    | Cripple
    | HarmGear
    | Force
    | Trial
    | Pick
    | AddEffect
    | Around
    | Transfer
    | Summon
    | Lift
    | Fright
)


def awaits_the_gm(feature: Feature) -> bool:
    """Whether a card has to ask before it applies."""
    match feature:
        case Against():
            return type(feature) is not Resistance and bool(feature.unseen)
        case Amount(situation=asked) | Switch(when=asked) | Locates(finds=asked):
            return bool(asked)
        case SelfControl(by_itself=by_itself):
            return not by_itself
        case Procedure(prompted=prompted) | Action(judged=prompted):
            return prompted
    return isinstance(feature, Only | Pick | Exposure | Keeps)


class CatalogueRow(Struct, frozen=True, cache_hash=True, dict=True, omit_defaults=True, forbid_unknown_fields=True):
    """An entry of the catalogue: a trait, a condition, a spell or an effect."""

    name: str
    page: str = ""
    features: tuple[Feature, ...] = ()
    also: tuple[str, ...] = ()
    """Other spellings. Words in brackets, here or in the name, must be in the brackets on the sheet. A star
    stands for any words."""
    reads: str = ""
    """Which of `tailoring.readers` fits it to what a trait's brackets and notes say."""
    adds: bool = False
    """It is the row of a modifier, and counts beside the trait's own row, not in its place."""
    unplayed: tuple[str, ...] = ()
    """Modifiers that matter in a fight and are left to the GM. "any limitation" is those that suit every trait."""
    reads_notes: bool = False
    """Its procedure looks in the trait's notes as it does in the brackets."""
    replaces: tuple[str, ...] = ()
    """Rows that do nothing beside this one."""
    threats: tuple[Threat, ...] = ()
    """What a spell or an effect is, for those who resist it or are immune."""
    stacks: bool = False
    """It counts as often as a fighter has it."""
    usual_level: int = 1
    """Of a trait whose sheet names none."""
    tone: Tone = "warning"
    """Of its badge."""
    lasts: int = 0
    """Seconds, for a spell or an effect; 0 is until it is ended."""
    switch: str = ""
    """The reference tables list it only while this is on."""

    @cached_property
    def bars(self) -> frozenset[Barred]:
        return frozenset(what for feature in self.features if type(feature) is Bar for what in feature.to)
