"""What makes a parry harder, and what a parry does to a limb (B376-377, B405)."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Option
from tracker.engine.stages import Refine
from tracker.gurps.core.arms import is_ready, side_of, state_of
from tracker.gurps.core.attack.landing import deal_damage
from tracker.gurps.core.attack.plan import RANDOM, Attack, Strike
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.defense.sequence import DEFENDED, Attempt, DefendedPhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import Check, success_roll, target_for
from tracker.gurps.core.vitals import encumbrance
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.damage import PIERCING
from tracker.gurps.model.sheet.scores import is_master_of, load_penalty, mode_level
from tracker.gurps.model.sheet.weapon_kinds import Tagged
from tracker.gurps.model.sheet.weapons import Hand, Mode, Weapon
from tracker.gurps.model.status import Fighter

ARM_AT_RISK: Refine[Defense, bool] = Refine("whether a failed bare-handed parry exposes the arm")
FURTHER_PARRY: Refine[Defense, Modifier] = Refine("the penalty for each earlier parry with the same weapon or hand")

_MARTIAL_ARTS = ("judo", "karate")
_HAND_KEYS = {"main": ("main", "both"), "off": ("off", "both"), "both": ("main", "off", "both")}


def is_thrust(mode: Mode) -> bool:
    """Where the sheet does not say, a point thrusts."""
    damage = mode.damage
    if damage.strength:
        return damage.strength == "thr"
    return mode.usage.lower() == "thrust" or damage.kind == "imp" or damage.kind in PIERCING


def limb_used(fighter: Fighter, weapon: Weapon, hand: Hand = "") -> Location:
    """The arm, leg or other part behind an attack or a parry."""
    side = side_of(fighter, hand or state_of(fighter, weapon).hand)
    kind = {"foot": "leg", "mouth": "face", "body": "torso"}.get(weapon.limb, "arm")
    parts = fighter.sheet.body.of_kind(kind) or fighter.sheet.body.of_kind("leg") or (fighter.sheet.body.torso,)
    return next((part for part in parts if part.side == side), parts[0])


def _repeats(fight: Fight, defense: Defense, mode: Mode) -> Modifier:
    """Each weapon and each hand keeps its own count."""
    sheet, tried = fight[defense.who].sheet, fight.turn(defense.who).defenses
    features = fight.features(defense.who)
    keys = [f"parry {hand} hand" for hand in _HAND_KEYS[defense.hand]] if defense.hand else [defense.key]
    is_master = features.has("trained by a master") or (not defense.hand and is_master_of(sheet, features, mode))
    each = FURTHER_PARRY(fight, defense, Modifier("Further parry", -(4 >> (mode.fencing + is_master)), "B376"))
    return each.__replace__(value=each.value * sum(map(tried.count, keys)))


@DEFENSE_MODIFIERS.hook(Tagged("flail"))
def _against_a_flail(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if defense.mode and defense.attack.is_melee:
        yield Modifier("Against a flail", -4 if defense.kind == "parry" else -2, "B405")


@DEFENSE_MODIFIERS.hook("parry")
def _penalties(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    attack, weapon, mode = defense.strike.attack, defense.weapon, defense.mode
    if weapon is None or mode is None:
        return
    fighter = fight[attack.target]
    if fighter.status.turn.defenses:
        yield _repeats(fight, defense, mode)
    is_off_hand = (defense.hand or state_of(fighter, weapon).hand) == "off"
    if is_off_hand and defense.skill != "main-gauche" and not fight.features(defense.who).has("ambidextrous"):
        yield Modifier("Off hand", -2, "B376", ModifierId.OFF_HAND)
    if load := load_penalty(fighter.sheet, mode, encumbrance(fight, fighter.id)):
        yield Modifier("Load", -load, "B548", ModifierId.LOAD_CARRIED)
    if attack.mode.ranged and attack.mode.ranged.propulsion == "thrown":
        is_small = 0 < attack.weapon.weight <= 1
        yield Modifier("Small thrown weapon" if is_small else "Thrown weapon", -2 if is_small else -1, "B376")
    if defense.hand and not attack.weapon.limb and not is_thrust(attack.mode) and defense.skill not in _MARTIAL_ARTS:
        yield Modifier("Bare-handed against a swing", -3, "B377")
    if attack.weapon.limb == "foot" and defense.skill == "boxing":
        yield Modifier("Boxing against a kick", -2, "B182")


@DEFENDED.hook("parry", phase=DefendedPhase.LIMB)
async def _limb_at_risk(fight: Fight, attempt: Attempt) -> Attempt:
    defense, attack = attempt.defense, attempt.defense.attack
    weapon, mode = defense.weapon, defense.mode
    if weapon is None or mode is None or not attack.is_melee:
        return attempt
    if attempt.outcome.succeeded:
        is_flesh = attack.weapon.limb and "as a weapon" not in attack.mode.use.marks
        if is_flesh and not weapon.limb and is_ready(fight[defense.who], weapon):
            await _strike_the_limb(fight, defense, weapon, mode)
    elif (
        defense.hand
        and not attack.weapon.limb
        and "special" not in attack.weapon.tags
        and attempt.strike.hits
        and ARM_AT_RISK(fight, defense, True)
    ):
        return attempt.__replace__(strike=await _offer_the_arm(fight, attempt.strike, weapon, defense.hand))
    return attempt


async def _strike_the_limb(fight: Fight, defense: Defense, weapon: Weapon, mode: Mode) -> None:
    """A weapon that parries an unarmed attack may wound the attacker (B376)."""
    who, attack = defense.who, defense.attack
    limb = limb_used(fight[attack.who], attack.weapon).name
    art = Modifier(f"Against {attack.mode.skill}", -4 * (attack.mode.skill.lower() in _MARTIAL_ARTS), "B376")

    def target() -> Tally:
        level = Modifier(weapon.name, mode_level(fight[who].sheet, mode))
        return target_for(fight, Check(who, "riposte", "DX", mode.skill), level, [art])

    title = f"Does {fight[who].name}'s {weapon.name} catch {fight[attack.who].name}'s {limb}?"
    roll = await success_roll(fight, who, "riposte", target, title, "B376")
    if roll and roll.succeeded:
        fight.log_public(fight[who], "'s parry strikes ", fight[attack.who], ".", page="B376")
        await deal_damage(fight, Strike(Attack(who, attack.who, weapon, mode, limb), roll.__replace__(critical=False)))


async def _offer_the_arm(fight: Fight, strike: Strike, bare: Weapon, hand: Hand) -> Strike:
    """A weapon that beats a bare-handed parry may hit that arm instead (B377)."""
    attack = strike.attack
    arm = limb_used(fight[attack.target], bare, hand).name
    if arm == attack.location:
        return strike
    intended = "A random location" if attack.location == RANDOM else attack.location.capitalize()
    title = f"{fight[attack.who].name} beats a bare-handed parry, and may hit that arm"
    options = Option("target", intended), Option("arm", arm.capitalize())
    if await choose_option(fight, attack.who, "parrying arm", title, "B377", *options) != "arm":
        return strike
    return strike.__replace__(attack=attack.__replace__(location=arm, options={**attack.options, "chinks": False}))
