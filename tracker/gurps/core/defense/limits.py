"""Who may defend, with what, and at what penalty (B374-376)."""

from collections.abc import Iterator

from tracker.engine.memo import per_state
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.stages import Refine
from tracker.gurps.core.arms import is_ready, shield_of, side_of, state_of
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.capabilities import why_not_block, why_not_use
from tracker.gurps.core.conditions import is_stunned
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, DEFENSE_REFUSALS, Defense
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.switches import SHIELD_DAMAGE
from tracker.gurps.core.vitals import is_crippled
from tracker.gurps.model.ids import ModifierId

SHIELD_UP: Refine[Attack, bool] = Refine("whether the shield is ready enough to give its DB")
DB_AGAINST_GUNS: Refine[Attack, bool] = Refine("whether DB counts against bullets and beams")
SHIELD_DEFENDS: Refine[Attack, bool] = Refine("whether DB goes to the defense roll")
IS_UNBALANCED: Refine[Defense, bool] = Refine("whether a weapon that has attacked this turn cannot parry")


def is_gunfire(attack: Attack) -> bool:
    return attack.mode.ranged is not None and attack.mode.ranged.propulsion in ("firearm", "beam")


@DEFENSE_REFUSALS.hook("block")
def _cannot_block(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    attack = defense.strike.attack
    if is_gunfire(attack) and "blockable" not in attack.mode.use.marks:
        yield Refusal("Bullets and beams cannot be blocked.", "B375")
    if (tried := fight.turn(attack.target).defenses) and any(key.startswith("block") for key in tried):
        yield Refusal("Only one block a turn is allowed.", "B375")
    if defense.weapon and (refusal := why_not_block(fight, attack.target, defense.weapon)):
        yield refusal


@DEFENSE_REFUSALS.hook("parry")
def _cannot_parry(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    attack, weapon, mode = defense.strike.attack, defense.weapon, defense.mode
    if weapon is None or mode is None:
        return
    if refusal := why_not_use(fight, attack.target, weapon, mode):
        yield refusal
    ranged, distance = attack.mode.ranged, attack.position.distance or 0
    is_slow = ranged is None or ranged.propulsion == "thrown" or "parryable" in attack.mode.use.marks
    if not is_slow and distance > max(1, *mode.reach):
        yield Refusal("A missile weapon can be parried only within reach.", "B376")
    if mode.unbalanced and weapon.name in fight.turn(defense.who).attacks and IS_UNBALANCED(fight, defense, True):
        yield Refusal(f"The {weapon.name} is unbalanced, and has attacked this turn.", "B376")
    if mode.fencing and "flail" in attack.weapon.tags:
        yield Refusal("A fencing weapon cannot parry a flail.", "B405")


@DEFENSE_MODIFIERS.hook("shook off stun")
def _just_recovered(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    """A stun's penalty lasts until the next turn even for one who has recovered (B364)."""
    if "shook off stun" in fight.turn(defense.who).marks and not is_stunned(fight, defense.who):
        yield Modifier("Stunned", -4, "B420")


@per_state
def shield_bonus(fight: Fight, attack: Attack) -> Modifier | None:
    return shield_in_the_way(fight, attack) if SHIELD_DEFENDS(fight, attack, True) else None


def shield_in_the_way(fight: Fight, attack: Attack) -> Modifier | None:
    """A ready shield's DB, against what comes from the front or the shield side (B374)."""
    fighter = fight[attack.target]
    shield = shield_of(fighter)
    if shield is None or not SHIELD_UP(fight, attack, is_ready(fighter, shield)) or "area" in attack.weapon.tags:
        return None
    if is_gunfire(attack) and not DB_AGAINST_GUNS(fight, attack, fight.is_on(SHIELD_DAMAGE.id)):
        return None
    side, position = side_of(fighter, state_of(fighter, shield).hand), attack.position
    if position.arc == "front" or (position.arc == "side" and position.side in (side, "")):
        return Modifier(
            f"{shield.name} DB", shield.db - is_crippled(fighter, f"{side} arm"), "B374", ModifierId.SHIELD_DB
        )
    return None


@DEFENSE_MODIFIERS.hook()
def _shield(fight: Fight, defense: Defense) -> list[Modifier]:
    bonus = shield_bonus(fight, defense.strike.attack)
    return [bonus] if bonus else []
