"""Suggest, on the attack card: the scorer's best few ways to attack the foe who is picked."""

from collections.abc import Iterator

from tracker.engine.chances import percent
from tracker.engine.fight import Settings
from tracker.gurps.analysis.odds.choices import endangers_friends, is_attack
from tracker.gurps.analysis.odds.prospects import landing_chance, likely_defense, payoff, plain_hit
from tracker.gurps.analysis.tactics.assault import Assault
from tracker.gurps.analysis.tactics.footwork import Footwork
from tracker.gurps.analysis.tactics.outlook import Outlook
from tracker.gurps.analysis.tactics.tricks import Trick, tricks
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, Attack, attack_refusals, attack_target, plan_attack
from tracker.gurps.core.fight import Fight

MOST_SUGGESTED = 3
_A_LONG_SHOT = 0.5
_ITS_OWN = ("deceptive", "hex", "ground", "at the ground")


def suggestions(fight: Fight, attack: Attack) -> Iterator[tuple[str, Settings]]:
    """Each with its exact odds. The maneuver and the card's other settings stay as they are."""
    shown = 0
    for trick, name, torso in sorted(_weighed(fight, attack), key=lambda each: -each[0].share):
        location = trick.spot.location.name
        plan = plan_attack(fight, attack.who, attack.target, torso.weapon, torso.mode, location, torso.options)
        most = next((field.high for field in ATTACK_FIELDS(fight, plan) if field.key == "deceptive"), None)
        level = min(trick.deceptive, most or 0)
        plan = plan.__replace__(options={**plan.options, "deceptive": level}) if level else plan
        if trick.share and plan.location == location and not attack_refusals(fight, plan):
            hit = plain_hit(plan, attack_target(fight, plan))
            guard = likely_defense(fight, hit)
            lands = landing_chance(attack_target(fight, plan).total, guard[1].total if guard else None)
            label = f"{name}, {location}" + f", Deceptive {level}" * bool(level)
            settings: Settings = {
                "weapon": name,
                "location": location,
                **({} if most is None else {"deceptive": level}),
            }
            yield f"{label}: {percent(lands)}, {payoff(fight, hit).injury:.0f} HP", settings
            if (shown := shown + 1) == MOST_SUGGESTED:
                return


def _weighed(fight: Fight, attack: Attack) -> Iterator[tuple[Trick, str, Attack]]:
    outlook = Outlook(fight, attack.who, attack.target, is_exact=True)
    feet, options = Footwork(outlook), {key: value for key, value in attack.options.items() if key not in _ITS_OWN}
    for name, (weapon, mode) in modes_of(fight, attack.who).items():
        if "special" in weapon.tags or not is_attack(mode):
            continue
        torso = plan_attack(fight, attack.who, attack.target, weapon, mode, "torso", options)
        if not attack_refusals(fight, torso) and not endangers_friends(fight, torso):
            assault = Assault(feet, Way(name, torso.weapon, torso.mode), outlook.foes[0])
            if opening := assault.real(fight, torso):
                likely = tricks(assault.matchup, opening)
                for each in tricks(assault.matchup, opening, long_shots=True):
                    if not each.is_rapid:
                        yield each if each in likely else each._replace(share=each.share * _A_LONG_SHOT), name, torso
