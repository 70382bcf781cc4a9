"""One attack as it stands on its card, and the stages that give its bonus, its AC and its damage."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Option, Refusal, Value
from tracker.engine.stages import Gather, Refine
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Aim, Damage
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.model.sizes import SIZE_MODIFIER
from tracker.scifi20.rules.people.footprints import size_step
from tracker.scifi20.rules.people.scores import dexterity

NOT_DRAWN, UNLOADED, OUT_OF_REACH = "not drawn", "unloaded", "out of reach"
"""The ids of the refusals that have a remedy."""
Occasion = Literal["turn", "opportunity", "suppression", "free"]
Price = Literal["attack", "standard", "full"]


class Technique(NamedTuple):
    """A row of the rulebook: something to do with an attack other than strike."""

    key: str
    label: str
    page: str
    resolve: Callable[[Fight, "Plan"], Awaitable[None]] | None = None
    """None for the plain strike."""
    suits: Callable[[Weapon], bool] = lambda weapon: True
    offered: Callable[[Fight, Id, Id], bool] = lambda fight, who, target: True
    refusal: Callable[[Fight, "Plan"], str] = lambda fight, plan: ""
    provokes: Callable[[Fight, "Plan"], bool] = lambda fight, plan: False
    """An attack of opportunity from its target."""
    spoiled: bool = False
    """It fails if that attack does damage."""
    price: Price = "attack"
    exposes: bool = False
    """It provokes from everyone."""
    touch: bool = False
    contest: Callable[[Fight, "Plan"], tuple[Tally, Tally]] | None = None
    """The two sides of its opposed roll, for the odds."""
    must_beat: bool = False
    summary: str = ""


class Plan(NamedTuple):
    who: Id
    target: Id
    weapon: Weapon
    technique: Technique
    settings: Mapping[str, Value]
    occasion: Occasion = "turn"
    earlier: int = 0
    """Main attacks already made this turn."""
    hand: Literal["", "main", "off"] = ""
    """Empty unless fighting with two weapons."""

    @property
    def owners(self) -> Owners:
        return frozenset((self.technique.key,))

    @property
    def melee(self) -> bool:
        return not self.weapon.is_ranged

    @property
    def is_strike(self) -> bool:
        return self.technique.resolve is None

    @property
    def aim(self) -> Aim:
        return Aim(self.who, self.target, self.melee, self.technique.touch, self.weapon.scale)

    def on(self, key: str, default: bool = False) -> bool:
        return self.settings.get(key, default) is True

    def number(self, key: str, default: int = 0) -> int:
        value = self.settings.get(key, default)
        return value if isinstance(value, int) else default

    def pick(self, key: str, options: Iterable[Option]) -> str:
        """The setting if it is still on offer, and otherwise the first option."""
        keys = [option.key for option in options]
        return str(self.settings[key]) if self.settings.get(key) in keys else keys[0]


class Wielding(NamedTuple):
    who: Id
    weapon: Weapon


ATTACKER_MODIFIERS: Gather[Wielding, Modifier] = Gather("modifiers to an attack, whatever its target")
ATTACK_MODIFIERS: Gather[Plan, Modifier] = Gather("modifiers to an attack on a target")
DEFENSE_MODIFIERS: Gather[Plan, Modifier] = Gather("modifiers to the AC of any kind of target")
DAMAGE: Refine[Plan, Damage] = Refine("what a hit will roll")
PRICE: Refine[Plan, Price] = Refine("the action that an attack takes")
ATTACK_FIELDS: Gather[Plan, Field] = Gather("settings on the attack card")
ATTACK_REFUSALS: Gather[Plan, Refusal] = Gather("why an attack cannot be made")


def base_attack(fight: Fight, who: Id, weapon: Weapon) -> Tally:
    """BAB, Dexterity even in melee, and size (Attack Bonus)."""
    sheet = fight.person(who)
    parts = [
        Modifier("Dex", dexterity(fight, who)),
        Modifier(f"being {sheet.size}", SIZE_MODIFIER[sheet.size], "Size"),
        Modifier(weapon.name, weapon.bonus),
        Modifier("not proficient", -4 if weapon.has("untrained") and not weapon.has("thrown") else 0),
        *(Modifier(kind.name, kind.attack, kind.page) for kind in fight.conditions(who)),
    ]
    return Tally.of(Modifier("BAB", sheet.bab), [*parts, *ATTACKER_MODIFIERS(fight, Wielding(who, weapon))])


def attack_bonus(fight: Fight, plan: Plan) -> Tally:
    return base_attack(fight, plan.who, plan.weapon).plus(ATTACK_MODIFIERS(fight, plan))


def target_ac(fight: Fight, plan: Plan) -> Tally:
    return fight.kind_of(plan.target).armor_class(fight, plan.aim).plus(DEFENSE_MODIFIERS(fight, plan))


def weapon_damage(fight: Fight, who: Id, weapon: Weapon) -> Damage:
    """Strength adds to blows and to what is thrown, but not to a blast."""
    muscled = (not weapon.is_ranged or weapon.has("thrown")) and not weapon.radius and not weapon.splash
    dice = weapon.dice.plus(fight.person(who).modifier("Str")) if muscled else weapon.dice
    extra = (Modifier("explosive", weapon.explosive, "HE Rounds"),) if weapon.explosive else ()
    tags = frozenset({"area"} if weapon.radius else ())
    return Damage(
        dice, weapon.scale, extra, ap=weapon.ap, subdual=weapon.has("nonlethal"), tags=tags, source=weapon.name
    )


def damage_of(fight: Fight, plan: Plan, critical: bool = False) -> Damage:
    """A critical hit multiplies the weapon's own dice and bonus, but no added dice (Critical Hits)."""
    damage = DAMAGE(fight, plan, weapon_damage(fight, plan.who, plan.weapon))
    return damage._replace(critical=True, multiple=damage.multiple + plan.weapon.multiple - 1) if critical else damage


def with_dice(damage: Damage, label: str, count: int, page: str) -> Damage:
    return damage._replace(extra=(*damage.extra, Modifier(label, count, page))) if count else damage


def size_bonus(fight: Fight, who: Id) -> Modifier:
    """4 for each category above Medium, in a contest of bodies."""
    return Modifier("size", 4 * size_step(fight, who), "Size")
