"""Aura: an attack that hits whoever touches its bearer, or is touched (B102)."""

from tracker.engine.encounter import Id
from tracker.engine.log_events import Touched
from tracker.gurps.core.arms import side_of
from tracker.gurps.core.attack.plan import RANDOM, Attack, Strike
from tracker.gurps.core.defense.sequence import DEFENDED, Attempt, DefendedPhase
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind
from tracker.gurps.model.sheet.weapons import Hand
from tracker.gurps.rules.special_attacks.binding import Bound
from tracker.gurps.rules.special_attacks.exposure import expose, keep_up, standing_attacks
from tracker.gurps.rules.special_attacks.seizing import victims_of
from tracker.gurps.rules.unarmed.holds import Grip, grips_on

_AN_AURA = Carried(WeaponKind.AURA)
_ALL_OVER = ""


async def _touch(fight: Fight, bearer: Id, victim: Id, location: str, used: str = "", lasting: bool = False) -> None:
    """The aura that was `used` for the attack itself has done its work. A `lasting` touch takes no new hold."""
    for weapon, mode in standing_attacks(fight, bearer):
        riders = mode.damage.riders
        is_done = lasting and (riders.hold or (riders.while_held and victim in victims_of(fight, bearer)))
        if mode.use.aura and weapon.name != used and not is_done and await keep_up(fight, bearer, weapon, mode):
            words = fight[victim], " touches ", fight[bearer], f"'s {weapon.name}."
            fight.log_public(*words, page="B102", tone="warning", event=Touched(bearer, victim))
            tags: tuple[HitTag, ...] = ("large area",) if location == _ALL_OVER else ()
            await expose(fight, bearer, victim, weapon, mode, location, *tags)


def _part(fight: Fight, who: Id, limb: str, hand: Hand = "main") -> str:
    """Where a hand, a foot or a mouth is, on a body that has one."""
    body = fight[who].sheet.body
    parts = body.of_kind("face" if limb == "mouth" else limb)
    on_that_side = (part for part in parts if part.side == side_of(fight[who], hand))
    return next(on_that_side, parts[0] if parts else body.torso).name


def _is_bodily(attack: Attack) -> bool:
    return bool({"slam", "hold", "trample"}.intersection(attack.weapon.tags))


@ATTACK_ENDED.hook(_AN_AURA, "natural attack", "melee")
async def _on_a_hit(fight: Fight, strike: Strike) -> None:
    attack = strike.attack
    if not strike.hits or "shield rush" in attack.weapon.tags:
        return
    struck = _ALL_OVER if _is_bodily(attack) or attack.location == RANDOM else attack.location
    await _touch(fight, attack.who, attack.target, struck, used=attack.weapon.name)
    striking = _ALL_OVER if _is_bodily(attack) else _part(fight, attack.who, attack.weapon.limb)
    await _touch(fight, attack.target, attack.who, striking)


@DEFENDED.hook(_AN_AURA, "natural attack", "parry", phase=DefendedPhase.LIMB)
async def _on_a_bare_parry(fight: Fight, attempt: Attempt) -> Attempt:
    defense, attack = attempt.defense, attempt.defense.attack
    if attempt.outcome.succeeded and attack.is_melee and defense.weapon and defense.weapon.limb:
        await _touch(fight, attack.who, defense.who, _part(fight, defense.who, "hand", defense.hand or "main"))
        await _touch(fight, defense.who, attack.who, _part(fight, attack.who, attack.weapon.limb))
    return attempt


@TURN_CAME.hook(_AN_AURA, (Grip, Bound))
async def _in_a_hold(fight: Fight, who: Id) -> None:
    for other in dict.fromkeys((*victims_of(fight, who), *(grip.holder for grip in grips_on(fight, who)))):
        await _touch(fight, who, other, _ALL_OVER, lasting=True)
