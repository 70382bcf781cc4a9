"""The defenses that a fighter has against a hit, and their scores (B374-376). All of it is pure."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Gather, Refine
from tracker.gurps.arms import free_hands, held_weapons
from tracker.gurps.attack.plan import Attack, Strike
from tracker.gurps.fight import Fight
from tracker.gurps.rolls.success import CHECK_MODIFIERS, Check, gm_modifier
from tracker.gurps.sheet.scores import all_weapons, defense_traits, mode_level
from tracker.gurps.sheet.weapons import Hand, Mode, Weapon
from tracker.gurps.vitals import dodge


class Defense(Struct, frozen=True):
    strike: Strike
    kind: str
    """ "dodge", "parry" or "block"; other rules may add kinds."""
    base: Tally
    weapon: Weapon | None = None
    mode: Mode | None = None
    hand: Hand = ""
    """The bare hand that parries."""
    options: Settings = {}
    """The defense card's fields, by key, where they have been set."""

    @property
    def attack(self) -> Attack:
        return self.strike.attack

    @property
    def who(self) -> Id:
        return self.strike.attack.target

    @property
    def key(self) -> str:
        """What `Turn.defenses` records, to count repeats."""
        if self.hand:
            return f"{self.kind} {self.hand} hand"
        return f"{self.kind} {self.weapon.name}" if self.weapon else self.kind


class Threat(NamedTuple):
    strike: Strike
    options: Settings


NO_DEFENSE: Gather[Strike, Refusal] = Gather("why there is no defense at all, as a clause")
DEFENSES: Refine[Strike, list[Defense]] = Refine("the defenses that a fighter has")
DEFENSE_REFUSALS: Gather[Defense, Refusal] = Gather("why one defense is not allowed")
DEFENSE_FIELDS: Gather[Threat, Field] = Gather("options on the defense card")
DEFENSE_MODIFIERS: Gather[Defense, Modifier] = Gather("modifiers to a defense")


def defenses_against(fight: Fight, strike: Strike, options: Settings) -> list[Defense]:
    """Legal or not."""
    who = strike.attack.target
    fighter = fight[who]
    defenses = [Defense(strike, "dodge", dodge(fight, who))]
    for weapon in held_weapons(fighter):
        defenses += _with_weapon(fight, strike, weapon, "parry") + _with_weapon(fight, strike, weapon, "block")
    for weapon in all_weapons(fighter.sheet):
        if weapon.limb == "body":
            defenses += _with_weapon(fight, strike, weapon, "parry")
    if hands := free_hands(fight, who):
        bare = [
            each
            for weapon in all_weapons(fighter.sheet)
            if weapon.limb == "hand"
            for each in _with_weapon(fight, strike, weapon, "parry")
        ]
        if best := max(bare, key=lambda defense: defense.base.total, default=None):
            defenses += [best.__replace__(hand=hand) for hand in hands]
    return [defense.__replace__(options=options) for defense in DEFENSES(fight, strike, defenses)]


def _with_weapon(fight: Fight, strike: Strike, weapon: Weapon, kind: Literal["parry", "block"]) -> list[Defense]:
    """3 + half skill, in the weapon's best mode (B375-376)."""
    sheet = fight[strike.attack.target].sheet
    scores = [
        (3 + mode_level(sheet, mode) // 2 + own, mode)
        for mode in weapon.modes
        if not mode.ranged and (own := mode.parry if kind == "parry" else mode.block) is not None
    ]
    if not scores:
        return []
    score, mode = max(scores, key=lambda pair: pair[0])
    base = Modifier(f"{kind.capitalize()}, {weapon.name}", score, "B376" if kind == "parry" else "B375")
    return [Defense(strike, kind, Tally.of(base, defense_traits(sheet, kind, mode.skill)), weapon, mode)]


def defense_target(fight: Fight, defense: Defense) -> Tally:
    general = CHECK_MODIFIERS(fight, Check(defense.who, defense.kind, reactive=True))
    return defense.base.plus([*DEFENSE_MODIFIERS(fight, defense), *general, gm_modifier(defense.options)])


def ranked_defenses(fight: Fight, strike: Strike, options: Settings) -> list[tuple[Defense, Tally]]:
    """The legal ones, best first. On equal scores a dodge leads, since it costs nothing later in the turn."""
    legal = [each for each in defenses_against(fight, strike, options) if not DEFENSE_REFUSALS(fight, each)]
    return sorted(((each, defense_target(fight, each)) for each in legal), key=lambda pair: -pair[1].total)
