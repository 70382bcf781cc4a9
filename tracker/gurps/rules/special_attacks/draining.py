"""Attacks that heal their user: Leech, and Vampiric Bite (B96)."""

from tracker.engine.encounter import Id
from tracker.engine.log_events import Touched
from tracker.engine.views import Badge
from tracker.gurps.core.attack.landing import HIT_LANDED, Landed
from tracker.gurps.core.attack.plan import ATTACK_MADE, Attack
from tracker.gurps.core.capabilities import can_act, is_helpless
from tracker.gurps.core.conditions import has, is_stunned
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import regain_fp
from tracker.gurps.core.injury.wounds import Impact, heal, injure
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.unarmed.holds import grip_of, is_pinned
from tracker.gurps.rules.wounds.special_damage import TOOK_EFFECT

_BLOOD_PER_POINT = 3


class Morsel(Effect, frozen=True, tag="morsel"):
    """What was drained, and is too little yet to heal a point."""

    amount: int


class Feeding(Effect, frozen=True, tag="feeding"):
    other: Id
    shown = Badge("Feeds on {other}", "warning", "Drains HP each turn (B96)", public=True)
    gives_away = True


async def _feed(fight: Fight, who: Id, drained: int, per_point: int, restores: str) -> None:
    """Wounds are healed first."""
    morsel = fight[who].status.one(Morsel)
    points, rest = divmod(drained + (morsel.amount if morsel else 0), per_point)
    fight.end_effect(who, Morsel)
    if rest:
        fight.add_effect(who, Morsel(rest))
    if healed := min(points, fight[who].status.injury) * ("HP" in restores):
        fight.log_gm(f"{fight[who].name} heals by what was drained.", "B96", "plain")
        await heal(fight, who, healed, "B96")
    if "FP" in restores and points > healed and fight[who].status.fatigue:
        await regain_fp(fight, who, points - healed, "B96")


@TOOK_EFFECT.hook("special damage")
async def _leech(fight: Fight, impact: Impact) -> None:
    blow, harm = impact
    if blow.damage.riders.drain and harm.injury and blow.attacker is not None and not has(fight, blow.attacker, "dead"):
        await _feed(fight, blow.attacker, harm.injury, blow.damage.riders.drain, blow.damage.riders.restores)


def _can_feed(fight: Fight, who: Id, victim: Id) -> bool:
    """On the living, who have blood and are held or helpless."""
    is_subdued = is_helpless(fight, victim) or is_stunned(fight, victim) or is_pinned(fight, victim)
    is_there = fight[victim].presence == "present" and (gap(fight, who, victim) or 0) <= 1
    has_blood = not has(fight, victim, "dead") and not fight.features(victim).has("no blood", "machine")
    return is_there and has_blood and can_act(fight, who) and (is_subdued or grip_of(fight, who, victim) is not None)


@HIT_LANDED.hook("vampiric bite", "natural attack")
async def _latch_on(fight: Fight, landed: Landed) -> None:
    attack = landed.strike.attack
    who, victim = attack.who, attack.target
    is_bitten = attack.weapon.limb == "mouth" and landed.harm.penetrating > 0
    if is_bitten and fight.features(who).has("vampiric bite") and _can_feed(fight, who, victim):
        fight.set_effect(who, Feeding(victim))
        fight.log_public(fight[who], " feeds on ", fight[victim], ".", page="B96", event=Touched(who, victim))


@ATTACK_MADE.hook(Feeding)
async def _turn_to_another(fight: Fight, attack: Attack) -> None:
    if (feeding := fight[attack.who].status.one(Feeding)) and feeding.other != attack.target:
        fight.end_effect(attack.who, Feeding)


@TURN_CAME.hook(Feeding)
async def _drink(fight: Fight, who: Id) -> None:
    feeding = fight[who].status.one(Feeding)
    if feeding and _can_feed(fight, who, feeding.other):
        drained = max(1, fight.features(who).level("vampiric bite"))
        await injure(fight, feeding.other, drained, "Vampiric Bite", gradual=True)
        await _feed(fight, who, drained, _BLOOD_PER_POINT, "HP or FP")
    elif feeding:
        fight.end_effect(who, Feeding)
        fight.log_public(fight[who], " stops feeding.", page="B96")
