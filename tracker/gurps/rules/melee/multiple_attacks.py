"""Several attacks in one maneuver: Extra Attack, Rapid Strike and Dual-Weapon Attack (B53, B370, B417)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Option, Refusal
from tracker.gurps.core.arms import held_weapons, is_ready, state_of
from tracker.gurps.core.attack.plan import (
    ATTACK,
    ATTACK_FIELDS,
    ATTACK_MADE,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    EXTRA_ATTACKS,
    Attack,
)
from tracker.gurps.core.attack.targets import Habit, Remembered
from tracker.gurps.core.capabilities import free_hands
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.exchange.simple_rules import toggle
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.switches import DUAL_WEAPON
from tracker.gurps.model.ids import AttackOption, AttackOptions, ModifierId
from tracker.gurps.model.sheet.scores import is_master_of, mode_level
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.maneuvers.commitment import is_all_out
from tracker.gurps.rules.maneuvers.spending_attacks import STANDING_ATTACKS
from tracker.gurps.rules.positions.footprints import gap

_ONE_FOE, _TWO_FOES = "one foe", "two foes"
_TRADES = ("rapid strike", "dual-weapon")
_DUAL_OPTIONS = (Option("no", "No"), Option(_ONE_FOE, "At one foe"), Option(_TWO_FOES, "At two foes"))


def _may_split(fight: Fight, attack: Attack, key: str) -> bool:
    """Each trade is allowed once, and neither half can be traded again."""
    other: AttackOption = "dual-weapon" if key == "rapid strike" else "rapid strike"
    is_taken = "second of two" in attack.options or attack.options.get(other) not in (None, False, "no")
    return not is_taken and all(split[0] != key for split in fight.turn(attack.who).splits)


@ATTACK.hook()
def _as_second(fight: Fight, _: None, attack: Attack) -> Attack:
    for key, value, made in fight.turn(attack.who).splits:
        if made == len(fight.turn(attack.who).attacks) and not attack.called:
            kept: AttackOptions = {name: each for name, each in attack.options.items() if name not in _TRADES}
            return attack.__replace__(options={**kept, key: key == "rapid strike" or value, "second of two": True})
    return attack


def is_dual(attack: Attack) -> bool:
    return attack.options.get("dual-weapon", "no") != "no"


@ATTACK_MADE.hook(_TRADES)
async def _record_split(fight: Fight, attack: Attack) -> None:
    if "second of two" not in attack.options and (attack.options.get("rapid strike") or is_dual(attack)):
        key: AttackOption = "dual-weapon" if is_dual(attack) else "rapid strike"
        split = key, str(attack.options[key]), len(fight.turn(attack.who).attacks)
        fight.update_turn(attack.who, lambda turn: turn.__replace__(splits=(*turn.splits, split)))


@EXTRA_ATTACKS.hook()
def _extra_attacks(fight: Fight, who: Id) -> Iterator[Modifier]:
    yield from fight.features(who).modifiers("attacks")
    for key, _, _ in fight.turn(who).splits:
        yield Modifier(key.title(), 1, "B370" if key == "rapid strike" else "B417")


def rapid_strike_penalty(fight: Fight, attack: Attack) -> int:
    features = fight.features(attack.who)
    is_master = not attack.weapon.limb and is_master_of(fight[attack.who].sheet, features, attack.mode)
    return -3 if is_master or features.has("trained by a master") else -6


@ATTACK_FIELDS.hook(phase=Phase.EARLY)
def _rapid_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if (
        attack.is_melee
        and fight.turn(attack.who).maneuver in STANDING_ATTACKS
        and _may_split(fight, attack, "rapid strike")
    ):
        penalty = rapid_strike_penalty(fight, attack)
        is_poor = mode_level(fight[attack.who].sheet, attack.mode) + penalty < 6
        tip = f"Two attacks in place of this one, each at −{-penalty}."
        yield toggle(attack, "rapid strike", "Rapid Strike", "B370", tip, folded=is_poor)


def _is_one_handed(fighter: Fighter, attack: Attack) -> bool:
    is_pistol = "(pistol)" in attack.mode.skill.lower()
    in_one_hand = state_of(fighter, attack.weapon).hand in ("main", "off") and not attack.mode.two_handed
    return (attack.is_melee or is_pistol) and (in_one_hand or attack.weapon.limb == "hand")


@ATTACK_FIELDS.hook(DUAL_WEAPON)
def _dual_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    fighter, is_attack = fight[attack.who], fight.turn(attack.who).maneuver == "attack"
    if is_attack and _may_split(fight, attack, "dual-weapon") and _is_one_handed(fighter, attack):
        armed = [weapon for weapon in held_weapons(fighter) if is_ready(fighter, weapon) and weapon.modes]
        if len(armed) + len(free_hands(fight, attack.who)) > 1:
            is_rare = sum(not weapon.db for weapon in armed) < 2
            yield Field(
                "dual-weapon",
                "Both hands",
                attack.options.get("dual-weapon", "no"),
                _DUAL_OPTIONS,
                folded=is_rare,
                page="B417",
            )


@ATTACK_MODIFIERS.hook(_TRADES)
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.options.get("rapid strike"):
        yield Modifier("Rapid Strike", rapid_strike_penalty(fight, attack), "B370")
    if is_dual(attack):
        yield Modifier("Dual-Weapon Attack", -4, "B417", ModifierId.DUAL_WEAPON)
        is_other_hand = (
            "second of two" in attack.options and attack.weapon.limb and "off" in free_hands(fight, attack.who)
        )
        if is_other_hand and not fight.features(attack.who).has("ambidextrous"):
            yield Modifier("Off hand", -4, "B417", ModifierId.OFF_HAND)


@DEFENSE_MODIFIERS.hook(DUAL_WEAPON)
def _divided_attention(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if defense.attack.options.get("dual-weapon") == _ONE_FOE:
        yield Modifier("Dual-Weapon Attack", -1, "B417")


@ATTACK_REFUSALS.hook("second of two")
def _second_of_two(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    who, last = attack.who, fight[attack.who].status.one(Habit)
    if not is_dual(attack):
        if not attack.is_melee:
            yield Refusal("A Rapid Strike is two melee attacks.", "B370")
        return
    if last and last.target != attack.target:
        if attack.options["dual-weapon"] == _ONE_FOE:
            yield Refusal(f"Both attacks were declared against {fight[last.target].name}.", "B417")
        elif attack.is_melee and (gap(fight, last.target, attack.target) or 0) > 1:
            yield Refusal("The two foes must be next to each other.", "B417")
    is_same_hand = fight.turn(who).attacks[-1] == attack.weapon.name and _limbs_for(fight, attack) < 2
    if is_same_hand or not _is_one_handed(fight[who], attack):
        yield Refusal("The second of a Dual-Weapon Attack is made with the other hand.", "B417")


def _limbs_for(fight: Fight, attack: Attack) -> int:
    body, limb = fight[attack.who].sheet.body, attack.weapon.limb
    if limb == "hand":
        return max(1, len(free_hands(fight, attack.who))) if body.of_kind("hand") else 2
    return 2 if limb == "foot" else max(1, attack.weapon.quantity) if limb else 1


@ATTACK_REFUSALS.hook("extra attack")
def _another_limb(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    made = fight.turn(attack.who).attacks.count(attack.weapon.name)
    trait = fight.features(attack.who).source("extra attack") if made else None
    if trait is None or any("multi" in detail.lower() for detail in trait.details):
        return
    repeats = is_all_out(fight, attack.who, "double") + sum(
        key == "rapid strike" for key, _, _ in fight.turn(attack.who).splits
    )
    if made >= _limbs_for(fight, attack) + repeats:
        yield Refusal(f"An Extra Attack needs another limb or weapon than the {attack.weapon.name}.", "B53")


RULES = (Remembered("rapid strike"),)
