"""An attack as it is declared, what it needs to hit, and the stages that shape it. All of it is pure."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, Literal

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners, joined
from tracker.engine.markings import Marking
from tracker.engine.memo import kept, per_state
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Refusal, Value
from tracker.engine.stages import Event, Gather, Refine
from tracker.gurps.core.arms import is_ready, state_of
from tracker.gurps.core.capabilities import why_not_use
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import Check, Outcome, gm_modifier, target_for
from tracker.gurps.core.vitals import encumbrance, strength
from tracker.gurps.model.ids import AttackOption, AttackOptions, DefenseOptions, HitTag, ModifierId, RefusalId
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import all_weapons, load_penalty, mode_level
from tracker.gurps.model.sheet.weapon_kinds import weapon_owners
from tracker.gurps.model.sheet.weapons import Mode, Weapon

RANDOM = "random"
"""In place of a hit location."""

OFF_THE_MAP, NOT_AHEAD, AFTER_A_STEP = "an attack without a map", "a target to the side or back", "a step first"
"""Owners that an attack's position brings."""

Arc = Literal["front", "side", "back"]


class Position(Struct, frozen=True):
    """Where an attack comes from, as its target has it."""

    distance: float | None = None
    """Yards. None without a map, where a melee attack is taken to be in reach."""
    arc: Arc = "front"
    side: Literal["", "left", "right"] = ""
    on_map: bool = False
    is_ahead: bool = True
    """The target is in the attacker's own hex or front hexes."""
    after_a_step: bool = False
    """The attacker must step or turn to get there."""


USUAL_RANGE = 10
DIRECTIONS = {
    "front": Position(),
    "left": Position(arc="side", side="left"),
    "right": Position(arc="side", side="right"),
    "behind": Position(arc="back"),
}
"""Without a map, the card's "range" and "from" settings say where an attack comes from."""


class Attack(Struct, frozen=True, dict=True):
    who: Id
    target: Id
    weapon: Weapon
    mode: Mode
    location: str = "torso"
    options: AttackOptions = {}
    """The card's other fields, by key, where they have been set."""
    position: Position = Position()
    called: bool = False
    """A player called out the result, and nothing else was declared."""
    declared: tuple[Id, str, DefenseOptions] | None = None
    """Who has chosen a defense before the roll, with its key and its options."""

    @property
    def is_melee(self) -> bool:
        return self.mode.ranged is None

    @property
    def needs_a_roll(self) -> bool:
        use = self.mode.use
        return bool(use.malediction) or not (use.no_roll or use.emanation)

    @kept
    def owners(self) -> Owners:
        """Its kind, arc, damage type and flags, its weapon's tags and kinds, and the options that are set."""
        mode, weapon = self.mode, self.weapon
        owners = ["melee"] if mode.ranged is None else ["ranged", mode.ranged.propulsion]
        if not self.position.on_map:
            owners.append(OFF_THE_MAP)
        if not self.position.is_ahead:
            owners.append(NOT_AHEAD)
        if self.position.after_a_step:
            owners.append(AFTER_A_STEP)
        if weapon.limb:
            owners.append("natural attack")
        if self.location != "torso":
            owners.append("called shot")
        if weapon.db:
            owners.append("shield attack")
        return joined(
            weapon_owners(weapon, mode), *owners, self.position.arc, mode.damage.kind, *mode.damage.flags, *self.options
        )

    def number(self, key: AttackOption, default: int = 0) -> int:
        return int(self.options.get(key, default))


class Strike(Struct, frozen=True, dict=True):
    """An attack once it has been rolled."""

    attack: Attack
    outcome: Outcome
    hits: int = 1
    """How many are still on their way; 0 for a miss."""
    damage: Damage | None = None
    """As called out, in place of the weapon's."""
    tags: frozenset[HitTag] = frozenset()
    times: int = 1
    """What a critical hit multiplies the damage by."""
    rolled_for: int = 1
    """The hits that share one damage roll."""
    cover_dr: int = 0
    dodged_by: int | None = None
    scatters: str = ""
    """The table of locations for a hit that lands only near its mark."""

    @kept
    def owners(self) -> Owners:
        called = self.damage and self.damage.kind
        return joined(self.attack.owners, called, self.outcome.critical and "critical", *self.tags)

    @property
    def is_critical_hit(self) -> bool:
        return self.outcome.succeeded and self.outcome.critical


class AttackPhase(IntEnum):
    """The order of ATTACK's hooks."""

    OPTIONS = -1
    WITHIN_REACH = 1
    FIXED_LOCATION = 2
    WITHIN_SKILL = 3


def _cannot_use(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if not is_ready(fight[attack.who], attack.weapon):
        yield Refusal(f"{fight[attack.who].name}'s {attack.weapon.name} is not ready.", "B369", RefusalId.NOT_READY)
    elif refusal := why_not_use(fight, attack.who, attack.weapon, attack.mode):
        yield refusal


def _handling(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    fighter, weapon = fight[attack.who], attack.weapon
    if state_of(fighter, weapon).hand == "off" and not weapon.db and not fight.features(attack.who).has("ambidextrous"):
        yield Modifier("Off hand", -4, "B547", ModifierId.OFF_HAND)
    if attack.mode.minimum_st:
        needed = MINIMUM_ST(fight, attack, attack.mode.minimum_st)
        yield Modifier("Too little ST", min(0, strength(fight, attack.who) - needed), "B547")
    if load := load_penalty(fighter.sheet, attack.mode, encumbrance(fight, attack.who)):
        yield Modifier("Load", -load, "B547", ModifierId.LOAD_CARRIED)
    yield gm_modifier(attack.options)


WEAPONS: Refine[Id, tuple[Weapon, ...]] = Refine("what a fighter can attack with, grapples and spells included")
POSITION: Refine[Attack, Position] = Refine("distance and arc")
ATTACK: Refine[None, Attack] = Refine("the attack as planned, such as a location forced to be random")
ATTACK_FIELDS: Gather[Attack, Field] = Gather("options on the attack card")
ATTACK_NOTES: Gather[Attack, str] = Gather("remarks on the attack card")
ATTACK_MARKINGS: Gather[Attack, Marking] = Gather("what the map shows while the attack card is open")
ATTACK_REFUSALS: Gather[Attack, Refusal] = Gather("why an attack is not allowed", _cannot_use)
ATTACK_MODIFIERS: Gather[Attack, Modifier] = Gather("modifiers to hit", _handling)
MINIMUM_ST: Refine[Attack, int] = Refine("the ST that the weapon needs")
ATTACK_CAPS: Gather[Attack, Modifier] = Gather("limits on effective skill, each as the limit")
ATTACK_TARGET: Refine[Attack, Tally] = Refine("the roll to hit, after its caps")
EXTRA_ATTACKS: Gather[Id, Modifier] = Gather("attacks beyond the first in this turn")
ATTACK_MADE: Event[Attack] = Event("the attack is made, hit or miss: spend what it costs")


@per_state
def weapons_of(fight: Fight, who: Id) -> tuple[Weapon, ...]:
    return WEAPONS(fight, who, all_weapons(fight[who].sheet))


def plan_attack(
    fight: Fight,
    who: Id,
    target: Id,
    weapon: Weapon,
    mode: Mode,
    location: str = "torso",
    options: Mapping[Any, Value] | None = None,
) -> Attack:
    """The attack as the fight now stands. The preview and the real roll both start here."""
    location = location if location == RANDOM else fight[target].sheet.body.location(location).name
    attack = Attack(who, target, weapon, mode, location, dict(options or {}))
    as_set = DIRECTIONS.get(str(attack.options.get("from")), DIRECTIONS["front"])
    if mode.ranged:
        as_set = as_set.__replace__(distance=attack.number("range", USUAL_RANGE))
    return ATTACK(fight, None, attack.__replace__(position=POSITION(fight, attack, as_set)))


@per_state
def attack_target(fight: Fight, attack: Attack) -> Tally:
    """Effective skill (B369, B372)."""
    sheet, mode = fight[attack.who].sheet, attack.mode
    skill = sheet.skill(mode.skill)
    check = Check(attack.who, "attack", (skill and skill.basis) or "DX", mode.skill)
    tally = target_for(
        fight, check, Modifier(attack.weapon.name, mode_level(sheet, mode)), ATTACK_MODIFIERS(fight, attack)
    )
    for cap in ATTACK_CAPS(fight, attack):
        label = f"{cap.label}: at most {cap.value}"
        tally = tally.becoming(min(tally.total, cap.value), label, cap.page, cap.id or ModifierId.SKILL_CAP)
    return ATTACK_TARGET(fight, attack, tally)


@per_state
def attack_refusals(fight: Fight, attack: Attack) -> list[Refusal]:
    refusals = ATTACK_REFUSALS(fight, attack)
    if not refusals and attack.needs_a_roll and (skill := attack_target(fight, attack)).total < 3:
        return [Refusal(f"Effective skill is {skill.total}: an attack needs at least 3. {skill}.", "B345")]
    return refusals


def attacks_left(fight: Fight, who: Id) -> int:
    left = 1 - len(fight.turn(who).attacks)
    for extra in EXTRA_ATTACKS(fight, who):
        left += extra.value
    return left
