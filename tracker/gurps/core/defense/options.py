"""The defenses that a fighter has against a hit, and their scores (B374-376). All of it is pure."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners, joined
from tracker.engine.memo import kept, per_object, per_state
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Gather, Refine
from tracker.gurps.core.arms import hands_on, is_ready
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.capabilities import free_hands, why_helpless, why_not_use
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check, gm_modifier
from tracker.gurps.core.vitals import dodge, strength
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.ids import DefenseOptions
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import defense_bonuses, mode_level
from tracker.gurps.model.sheet.weapons import CLOSE, Hand, Mode, Weapon


class Defense(Struct, frozen=True, dict=True):
    strike: Strike
    kind: str
    """ "dodge", "parry" or "block"; other rules may add kinds."""
    base: Tally
    weapon: Weapon | None = None
    mode: Mode | None = None
    hand: Hand = ""
    """The bare hand that parries."""
    options: DefenseOptions = {}
    """The defense card's fields, by key, where they have been set."""
    unmodified: bool = False
    """It takes no DB, retreat, posture or other defense modifier."""

    @kept
    def owners(self) -> Owners:
        """Those of the strike, and its own kind and options."""
        return joined(self.strike.owners, self.kind, self.mode and self.mode.unbalanced and "unbalanced", *self.options)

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

    @property
    def means(self) -> str:
        """What it is made with."""
        if self.hand:
            return "both hands" if self.hand == "both" else f"{self.hand} hand"
        return self.weapon.name if self.weapon else ""

    @property
    def skill(self) -> str:
        """In lower case."""
        return self.mode.skill.lower() if self.mode else ""

    @property
    def is_improvised(self) -> bool:
        return self.mode is not None and self.mode.usage == "improvised"


class Threat(NamedTuple):
    strike: Strike
    options: DefenseOptions

    @property
    def owners(self) -> Owners:
        return joined(self.strike.owners, *self.options)


Ranked = list[tuple[Defense, Tally]]


def _no_defense(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if strike.is_critical_hit:
        yield Refusal("it is a critical hit", "B381")
    if kind := why_helpless(fight, strike.attack.target):
        yield Refusal(kind.name, "B374")


def _unusable(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    weapon, attack = defense.weapon, defense.strike.attack
    ranged = attack.mode.ranged
    if weapon and not is_ready(fight[attack.target], weapon):
        yield Refusal(f"The {weapon.name} is not ready.", "B376")
    if ranged and (ranged.radius or ranged.cone) and defense.kind not in ("dodge", "spell"):
        yield Refusal("An area or cone can only be dodged.", "B413")


NO_DEFENSE: Gather[Strike, Refusal] = Gather("why there is no defense at all, as a clause", _no_defense)
DEFENSES: Refine[Threat, list[Defense]] = Refine("the defenses that a fighter has")
DEFENSE_REFUSALS: Gather[Defense, Refusal] = Gather("why one defense is not allowed", _unusable)
DEFENSE_FIELDS: Gather[Threat, Field] = Gather("options on the defense card")
DEFENSE_NOTES: Gather[Strike, str] = Gather("remarks on the defense card")
DEFENSE_MODIFIERS: Gather[Defense, Modifier] = Gather("modifiers to a defense")
DEFENSE_RISKS: Gather[Defense, Modifier] = Gather("what a defense risks, weighed in points when one is preselected")

_ONE_HANDED_SKILLS = ("Karate", "Judo", "Boxing", "Brawling")
_TWO_HANDED_SKILLS = ("Wrestling", "Sumo Wrestling")
_Scores = list[tuple[Tally, Mode]]


def defenses_against(fight: Fight, strike: Strike, options: DefenseOptions) -> list[Defense]:
    """Legal or not."""
    who = strike.attack.target
    fighter, hands = fight[who], tuple(free_hands(fight, who))
    held = tuple(hands_on(fighter))
    defenses = [Defense(strike, "dodge", dodge(fight, who), options=options)]
    for kind, weapon, hand, scores in _guards(fighter.sheet, fight.features(who), strength(fight, who), held, hands):
        base, mode = scores[0]
        if mode.two_handed and len(scores) > 1:
            base, mode = next((each for each in scores if not why_not_use(fight, who, weapon, each[1])), scores[0])
        defenses.append(Defense(strike, kind, base, weapon, mode, hand, options))
    return DEFENSES(fight, Threat(strike, options), defenses)


@per_object
def _guards(
    sheet: Sheet, features: FeatureSet, st: int, held: tuple[str, ...], hands: tuple[Hand, ...]
) -> list[tuple[str, Weapon, Hand, _Scores]]:
    """Parries and blocks. Each free hand comes with each skill, since the best one depends on the attack (B376)."""
    ways: list[tuple[Literal["parry", "block"], Weapon, Hand]] = []
    for weapon in sheet.weapons:
        if weapon.name in held and not weapon.limb:
            ways += [("parry", weapon, ""), ("block", weapon, "")]
            if weapon.modes and all(mode.ranged and mode.two_handed for mode in weapon.modes):
                ways.append(("parry", _as_a_club(weapon), ""))
    ways += [("parry", weapon, "") for weapon in sheet.weapons if weapon.limb == "body"]
    one_handed = _bare_hands(sheet, *_ONE_HANDED_SKILLS, "DX") + [each for each in sheet.weapons if each.limb == "hand"]
    ways += [("parry", weapon, hand) for hand in hands for weapon in one_handed]
    ways += [("parry", weapon, "both") for weapon in _bare_hands(sheet, *_TWO_HANDED_SKILLS) if len(hands) > 1]
    return [(*way, scores) for way in ways if (scores := _scores(sheet, features, st, *way[:2]))]


def _bare_hands(sheet: Sheet, *skills: str) -> list[Weapon]:
    known = [skill for skill in skills if skill == "DX" or sheet.skill(skill)]
    return [Weapon("bare hand", (Mode(skill=skill, reach=(CLOSE,)),), "hand") for skill in known]


def _as_a_club(weapon: Weapon) -> Weapon:
    """A bow parries as a light club, and a long gun as a staff (B376)."""
    is_bow = any(mode.ranged and mode.ranged.propulsion == "muscle" for mode in weapon.modes)
    damage = Damage(kind="cr", strength="sw", relative=True)
    mode = Mode("improvised", damage, "Broadsword" if is_bow else "Staff", two_handed=True)
    return weapon.__replace__(modes=(mode,), quality="cheap", tags=(*weapon.tags, *(("fragile",) * is_bow)))


def _scores(sheet: Sheet, features: FeatureSet, st: int, kind: Literal["parry", "block"], weapon: Weapon) -> _Scores:
    """3 + half skill, less any want of ST, in each mode, the best first (B270, B375-376)."""
    scores = []
    for mode in weapon.modes:
        if not mode.ranged and (own := mode.parry if kind == "parry" else mode.block) is not None:
            score = 3 + (mode_level(sheet, mode) - max(0, mode.minimum_st - st)) // 2 + own
            name = mode.skill if weapon.limb == "hand" and mode.skill else weapon.name
            base = Modifier(f"{kind.capitalize()}, {name}", score, "B376" if kind == "parry" else "B375")
            scores.append((Tally.of(base, defense_bonuses(features, kind, mode.skill)), mode))
    return sorted(scores, key=lambda pair: -pair[0].parts[0].value)


@per_state
def defense_target(fight: Fight, defense: Defense) -> Tally:
    if defense.unmodified:
        return defense.base.plus([gm_modifier(defense.options)])
    general = CHECK_MODIFIERS(fight, Check(defense.strike.attack.target, defense.kind, reactive=True))
    return defense.base.plus([*DEFENSE_MODIFIERS(fight, defense), *general, gm_modifier(defense.options)])


def ranked_defenses(fight: Fight, strike: Strike, options: DefenseOptions) -> Ranked:
    """The legal ones, wisest first. On equal terms a dodge leads, since it costs nothing later in the turn."""
    legal = []
    for defense in defenses_against(fight, strike, options):
        if not DEFENSE_REFUSALS(fight, defense):
            target = defense_target(fight, defense)
            worth = target.total
            for risk in DEFENSE_RISKS(fight, defense):
                worth += risk.value
            legal.append((worth, defense, target))
    best: dict[str, tuple[Defense, Tally]] = {}
    for _, defense, target in sorted(legal, key=itemgetter(0), reverse=True):
        best.setdefault(defense.key, (defense, target))
    return list(best.values())
