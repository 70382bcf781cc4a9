"""Symptoms: what holds while the injury from one attack is over a share of HP (B109)."""

from tracker.engine.encounter import Id
from tracker.gurps.core.conditions import afflict, has, lift
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import REFRESHED
from tracker.gurps.core.injury.wounds import HEALED, Impact
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.riders import Infliction
from tracker.gurps.model.sheet.scores import max_fp, max_hp
from tracker.gurps.rules.wounds.inflictions import Impaired, impair, recover_from
from tracker.gurps.rules.wounds.resisted_attacks import inflictions
from tracker.gurps.rules.wounds.special_damage import TOOK_EFFECT


class Dose(Effect, frozen=True, tag="dose"):
    """The unhealed injury from attacks of this name. It is the last of the victim's injury to heal."""

    name: str
    symptoms: tuple[Infliction, ...]
    fatigue: bool = False
    lost: int = 0


def _showing(fight: Fight, who: Id, dose: Dose) -> list[Infliction]:
    full = (max_fp if dose.fatigue else max_hp)(fight[who].sheet)
    return [each for each in dose.symptoms if dose.lost * each.share[1] > full * each.share[0]]


def _impairment(dose: Dose, symptom: Infliction) -> Impaired:
    return Impaired(dose.name, symptom.penalties, symptom.trait, symptom=True)


@TOOK_EFFECT.hook("special damage")
async def _build_up(fight: Fight, impact: Impact) -> None:
    blow, harm = impact
    who, symptoms = blow.victim, tuple(inflictions(blow.damage, "symptom"))
    if not symptoms or not harm.injury or has(fight, who, "dead"):
        return
    fresh = Dose(blow.source or "the attack", symptoms, blow.damage.kind == "fat")
    before = next((each for each in fight[who].status.all(Dose) if each.__replace__(lost=0) == fresh), fresh)
    dose = before.__replace__(lost=before.lost + harm.injury)
    fight.replace_effect(who, before, dose)
    for symptom in _showing(fight, who, dose):
        if symptom not in _showing(fight, who, before):
            share = f"{symptom.share[0]}/{symptom.share[1]} of {'FP' if dose.fatigue else 'HP'}"
            fight.log_gm(f"{fight[who].name} has lost {dose.lost} to {dose.name}, over {share}.", "B109", "warning")
        if symptom.condition:
            await afflict(fight, who, symptom.condition, page="B109")
        if (symptom.penalties or symptom.trait) and _impairment(dose, symptom) not in fight[who].status.effects:
            impair(fight, who, _impairment(dose, symptom))


@HEALED.hook(Dose)
@REFRESHED.hook(Dose)
async def _wear_off(fight: Fight, who: Id) -> None:
    for before in fight[who].status.all(Dose):
        status = fight[who].status
        dose = before.__replace__(lost=min(before.lost, status.fatigue if before.fatigue else status.injury))
        fight.end_effect(who, before)
        if dose.lost:
            fight.add_effect(who, dose)
        still = [symptom for each in fight[who].status.all(Dose) for symptom in _showing(fight, who, each)]
        for symptom in _showing(fight, who, before):
            if symptom.condition not in ("", *(each.condition for each in still)):
                await lift(fight, who, symptom.condition, "B109")
            if symptom not in _showing(fight, who, dose) and _impairment(dose, symptom) in fight[who].status.effects:
                await recover_from(fight, who, _impairment(dose, symptom))
