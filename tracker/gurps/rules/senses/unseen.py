"""Fighting a foe who cannot be seen (B394)."""

from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.memo import per_state
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.plan import ATTACK, ATTACK_CAPS, ATTACK_FIELDS, ATTACK_MODIFIERS, RANDOM, Attack, Strike
from tracker.gurps.core.conditions import has
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, DEFENSE_REFUSALS, NO_DEFENSE, Defense, ranked_defenses
from tracker.gurps.core.defense.sequence import DEFEND
from tracker.gurps.core.exchange.sequence import ROLLED, RolledPhase
from tracker.gurps.core.fight import CRIPPLED_EYE, Fight
from tracker.gurps.core.rolls.success import success_roll, table_roll
from tracker.gurps.model.features import Locates
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.rules.senses.darkness import (
    DARK,
    TOTAL,
    as_seen_by,
    darkness_around,
    darkness_for,
    darkness_to_the_eye,
)
from tracker.gurps.rules.senses.other_senses import does_without_sight, is_invisible_to, senses_target
from tracker.gurps.rules.senses.sense_rolls import sense_target
from tracker.gurps.rules.wounds.delivery import is_blind

INVISIBLE = "invisible"
OBSCURED = "obscured"
_HIDING = (OBSCURED, INVISIBLE)


def _hiding_condition(fight: Fight, who: Id, watcher: Id) -> str:
    """What hides one fighter from another's eyes, if anything."""
    return INVISIBLE if is_invisible_to(fight, who, watcher) else OBSCURED if has(fight, who, OBSCURED) else ""


def _is_sensed(fight: Fight, attack: Attack) -> bool:
    return does_without_sight(fight, attack.who, attack.target, attack)


def _is_hidden_target(fight: Fight, attack: Attack) -> bool:
    is_hidden = bool(_hiding_condition(fight, attack.target, attack.who))
    return is_hidden and not _is_sensed(fight, attack)


def _is_unseen_target(fight: Fight, attack: Attack) -> bool:
    is_unseen = bool(_hiding_condition(fight, attack.target, attack.who)) or _sees_nothing(fight, attack)
    return is_unseen and not attack.options.get("hex")


def _sees_nothing(fight: Fight, attack: Attack) -> bool:
    return is_blind(fight[attack.who]) or darkness_to_the_eye(fight, attack) >= TOTAL


def _is_located(fight: Fight, attack: Attack) -> bool:
    is_sure = _hiding_condition(fight, attack.target, attack.who) == OBSCURED or attack.position.distance == 0
    return bool(attack.options.get("located", is_sure))


@per_state
def _is_unseen_attacker(fight: Fight, attack: Attack) -> bool:
    """One who strikes out of smoke or darkness is seen in time by a defender who is in the light."""
    if does_without_sight(fight, attack.target, attack.who, attack):
        return False
    if _hiding_condition(fight, attack.who, attack.target) == INVISIBLE:
        return True
    if is_blind(fight[attack.target]):
        return not fight.features(attack.target).has("blind")
    return as_seen_by(fight, attack.target, darkness_around(fight, attack.target), attack.who) >= TOTAL


@ATTACK_FIELDS.hook((*_HIDING, *DARK, "blind", "blinded", CRIPPLED_EYE))
def _fields(fight: Fight, attack: Attack) -> Iterator[Field]:
    if _is_unseen_target(fight, attack):
        tip = "No Hearing roll is needed, and an invisible foe is at −4."
        yield Field("located", "Knows where", _is_located(fight, attack), page="B394", tip=tip)
        for sense, source in [each for each in fight.features(attack.who).all(Locates) if each[0].finds][:1]:
            is_found, tip = bool(attack.options.get("detects", sense.usually)), f"It finds: {sense.finds}."
            yield Field("detects", f"{source.row.name} can find the foe", is_found, page=source.row.page, tip=tip)
    if _is_unseen_attacker(fight, attack):
        unaware = bool(attack.options.get("unaware"))
        yield Field("unaware", "Target is unaware", unaware, page="B394", tip="No defense at all.")


@ATTACK_MODIFIERS.hook(_HIDING)
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    """With darkness, it is −10 at worst (B548)."""
    if _is_hidden_target(fight, attack) and not _sees_nothing(fight, attack) and not attack.options.get("hex"):
        penalty = min(4 if _is_located(fight, attack) else 6, TOTAL - darkness_for(fight, attack))
        yield Modifier("Cannot see the foe", -penalty, "B394", ModifierId.POOR_VISIBILITY)


@ATTACK_CAPS.hook(_HIDING)
def _cap(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    is_used_to_it = fight.features(attack.who).has("blind")
    if _is_hidden_target(fight, attack) and not is_used_to_it and not attack.options.get("hex"):
        yield Modifier("Cannot see the foe", 9, "B548", ModifierId.UNSEEN_CAP)


@ATTACK.hook(_HIDING)
def _random_location(fight: Fight, _: None, attack: Attack) -> Attack:
    is_groping = _is_hidden_target(fight, attack) and not attack.called and "special" not in attack.weapon.tags
    return attack.__replace__(location=RANDOM) if is_groping else attack


async def _hears(fight: Fight, who: Id, foe: Id) -> bool:
    def target() -> Tally | None:
        return sense_target(fight, who, "hearing", 0, 0, 1, Modifier("An unseen foe", -2, "B394"))

    if target() is None:
        return False
    roll = await success_roll(fight, who, "hearing", target, f"{fight[who].name} listens for {fight[foe].name}", "B394")
    return roll is None or roll.succeeded


@ROLLED.hook((*_HIDING, *DARK, "blind", "blinded", CRIPPLED_EYE), phase=RolledPhase.FIND_TARGET)
async def _find_the_foe(fight: Fight, strike: Strike) -> Strike:
    """Asked only of an attack that would hit. Unheard, the foe is in one direction of the six."""
    attack, ranged = strike.attack, strike.attack.mode.ranged
    if not strike.hits or attack.called or not _is_unseen_target(fight, attack) or _is_located(fight, attack):
        return strike
    if ranged and (ranged.radius or ranged.cone):
        return strike
    is_found = await senses_target(fight, attack)
    if is_found or (is_found is None and await _hears(fight, attack.who, attack.target)):
        return strike
    title = f"{fight[attack.who].name} attacks in a random direction: 1 is the right one"
    if await table_roll(fight, None, "direction", title, "B394", Dice(1)) in (1, None):
        return strike
    fight.log_public(fight[attack.who], " attacks the wrong spot.", page="B394")
    return strike.__replace__(hits=0, outcome=strike.outcome.__replace__(critical=False))


@NO_DEFENSE.hook("unaware")
def _unaware(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if strike.attack.options.get("unaware"):
        yield Refusal("the attacker is unseen and unsuspected", "B394")


@DEFEND.hook((*_HIDING, *DARK, "blind", "blinded", CRIPPLED_EYE))
async def _listen(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    attack = strike.attack
    if _is_unseen_attacker(fight, attack) and not NO_DEFENSE(fight, strike):
        could_parry = any(defense.kind != "dodge" for defense, _ in ranked_defenses(fight, strike, {}))
        if could_parry and not await _hears(fight, attack.target, attack.who):
            strike = strike.__replace__(tags=strike.tags | {"unheard"})
    return await usual(strike)


@DEFENSE_REFUSALS.hook("unheard")
def _only_a_dodge(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    if "unheard" in defense.strike.tags and defense.kind != "dodge":
        yield Refusal("An attacker who is neither seen nor heard can only be dodged.", "B394")


@DEFENSE_MODIFIERS.hook((*_HIDING, *DARK, "blind", "blinded", CRIPPLED_EYE))
def _on_defense(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    """Blindness carries the same penalty in its own right."""
    if _is_unseen_attacker(fight, defense.attack) and not is_blind(fight[defense.who]):
        yield Modifier("Cannot see the attacker", -4, "B394")
