"""How likely an attack is to land, and what it would do."""

from collections import defaultdict
from functools import cache

from msgspec import Struct

from tracker.engine.chances import distribution, is_countable
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Rolled
from tracker.gurps.core.attack.landing import SPOTS, blow_of, damage_of
from tracker.gurps.core.attack.plan import RANDOM, Attack, Strike, attack_target
from tracker.gurps.core.defense.options import NO_DEFENSE, Defense, Threat, ranked_defenses
from tracker.gurps.core.defense.retreat import usual_options
from tracker.gurps.core.defense.sequence import NARROW_FAILURE, NONE, USUAL_DEFENSE
from tracker.gurps.core.exchange.sequence import ROLLED
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import assess
from tracker.gurps.core.rolls.success import THREE_DICE, Outcome, is_critical, judge, passes, success_card
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.body import Body
from tracker.gurps.rules.movement.cover import past_cover


class Payoff(Struct, frozen=True):
    """Of one hit that lands."""

    injury: float = 0
    major: float = 0


class Prospect(Struct, frozen=True):
    hits: float
    """The chance of the attack roll."""
    defense: tuple[Defense, Tally] | None
    lands: float
    injury: float
    """The average, with misses counted as none."""
    major: float
    near_miss: float = 0
    """The chance of a miss by 1 that hits all the same, as one at the skull hits the torso."""


@cache
def success_chance(skill: int) -> float:
    return sum(chance for total, chance in distribution(THREE_DICE) if passes(total, skill))


@cache
def critical_chance(skill: int) -> float:
    return sum(
        chance for total, chance in distribution(THREE_DICE) if passes(total, skill) and is_critical(total, skill)
    )


def plain_hit(attack: Attack, target: Tally) -> Strike:
    return Strike(attack, Outcome(attack.who, "attack", target, True, margin=0))


def likely_defense(fight: Fight, strike: Strike) -> tuple[Defense, Tally] | None:
    """The one that the defender's card would preselect."""
    if NO_DEFENSE(fight, strike):
        return None
    threat = Threat(strike, usual_options(fight, strike))
    ranked = ranked_defenses(fight, *threat)
    usual = USUAL_DEFENSE(fight, threat, ranked[0][0].kind if ranked else NONE)
    return next((pair for pair in ranked if usual in (pair[0].kind, pair[0].key)), None)


def landing_chance(skill: int, defense: int | None) -> float:
    """For a single blow. A critical hit allows no defense."""
    critical = critical_chance(skill)
    return critical + (success_chance(skill) - critical) * (1 if defense is None else 1 - success_chance(defense))


def _spots(body: Body, location: str) -> dict[str, float]:
    if location != RANDOM:
        return {location: 1}
    spots: dict[str, float] = defaultdict(float)
    for total, chance in distribution(THREE_DICE):
        found = [each for each in body.locations if total in each.rolls] or [body.torso]
        for each in found:
            for name in each.parts or (each.name,):
                spots[name] += chance / len(found) / (len(each.parts) or 1)
    return spots


def payoff(fight: Fight, strike: Strike) -> Payoff:
    damage = damage_of(fight, strike)
    if damage.kind in ("", "aff") or "special" in strike.attack.weapon.tags or not is_countable(damage.dice):
        return Payoff()
    strike, injury, major = past_cover(fight, strike), 0.0, 0.0
    spots = _spots(fight[strike.attack.target].sheet.body, strike.attack.location)
    for location, share in SPOTS(fight, strike, spots).items():
        for rolled, chance in distribution(damage.dice):
            harm = assess(fight, blow_of(fight, strike, damage, rolled, location))
            injury += share * chance * harm.injury
            major += share * chance * harm.major
    return Payoff(injury, major)


def _read(fight: Fight, strike: Strike) -> Strike:
    """What the rules make of an attack roll, on a scratch copy of the fight. One that needs more dice is left."""
    reading = ROLLED(fight.scratch(), strike)
    try:
        reading.send(None)
    except StopIteration as done:
        read: Strike = done.value
        return read
    reading.close()
    return strike


def hits_through(hits: int, defense: int | None, is_dodge: bool = True) -> dict[int, float]:
    """The chance of each number of hits getting past. A dodge avoids one more per point of margin (B375)."""
    if defense is None:
        return {hits: 1}
    left = defaultdict[int, float](float)
    for total, chance in distribution(THREE_DICE):
        avoided = hits if is_critical(total, defense) or not is_dodge else 1 + max(0, defense - total)
        left[max(0, hits - avoided) if passes(total, defense) else hits] += chance
    return left


def prospect(fight: Fight, attack: Attack) -> Prospect:
    target = attack_target(fight, attack)
    card = success_card(fight, attack.who, "attack", target)
    assert card is not None
    defense = likely_defense(fight, plain_hit(attack, target))
    results: dict[tuple[object, int, bool], float] = defaultdict(float)
    read: dict[object, Strike] = {}
    near_miss = 0.0
    for total, chance in distribution(THREE_DICE):
        outcome = judge(card, Rolled(total))
        is_near = (
            outcome.margin is not None and outcome.margin >= -1 and not (outcome.critical and not outcome.succeeded)
        )
        if is_near and (strike := _read(fight, Strike(attack, outcome, int(outcome.succeeded)))).hits:
            way: object = (strike.attack.location, strike.tags, strike.scatters, *strike.attack.options.values())
            results[way, strike.hits, strike.is_critical_hit] += chance
            near_miss += chance * (not outcome.succeeded)
            read[way] = plain_hit(strike.attack, target).__replace__(tags=strike.tags, scatters=strike.scatters)

    @cache
    def worth(way: object, more: frozenset[HitTag]) -> Payoff:
        return payoff(fight, read[way].__replace__(tags=read[way].tags | more))

    lands = injury = major = 0.0
    for (way, hits, critical), chance in results.items():
        hit = read[way]
        guard = None if critical else likely_defense(fight, hit) if hit.tags or hit.scatters else defense
        through = hits_through(hits, guard[1].total, guard[0].kind == "dodge") if guard else {hits: 1.0}
        glancing = frozenset(NARROW_FAILURE(fight, hit))
        near = success_chance(guard[1].total + 1) - success_chance(guard[1].total) if guard and glancing else 0
        ways = [(count, share - near * (count == hits), frozenset[HitTag]()) for count, share in through.items()]
        for count, share, more in [*ways, (hits, near, glancing)]:
            gain = worth(way, more)
            lands += chance * share * (count > 0)
            injury += chance * share * count * gain.injury
            major += chance * share * (1 - (1 - gain.major) ** count)
    return Prospect(success_chance(target.total), defense, lands, injury, major, near_miss)
