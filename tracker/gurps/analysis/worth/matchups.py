"""One way of attacking, in the hands of one build and against another."""

from functools import cached_property
from typing import Any, NamedTuple

from tracker.engine.dice import Dice
from tracker.gurps.analysis.odds.prospects import likely_defense, plain_hit, success_chance
from tracker.gurps.analysis.worth.builds import ATTACKER, VICTIM, Build, per_build, sparring
from tracker.gurps.analysis.worth.chances import best_landing, either, overcoming, volley
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.analysis.worth.wounds import State, Wounds, toughness
from tracker.gurps.core.attack.landing import blow_of, damage_of
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack, attack_target, plan_attack
from tracker.gurps.core.attack.ranged import speed_range_penalty
from tracker.gurps.core.conditions import IMMUNE, STUNS, Onset
from tracker.gurps.core.exchange.hit_location import is_pinpoint
from tracker.gurps.core.fight import TECHNIQUE, Fight
from tracker.gurps.core.injury.harm import Blow, Harm, assess
from tracker.gurps.core.injury.locations import is_missing
from tracker.gurps.core.rolls.success import best_target
from tracker.gurps.core.vitals import strength
from tracker.gurps.model.catalogue import condition_row
from tracker.gurps.model.riders import Infliction
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.damage_threats import threats_of
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind, kinds_of
from tracker.gurps.rules.melee.multiple_attacks import rapid_strike_penalty
from tracker.gurps.rules.ranged.rapid_fire import projectiles
from tracker.gurps.rules.special_attacks.maledictions import range_penalty, with_a_contest
from tracker.gurps.rules.wounds.delivery import obstacle
from tracker.gurps.rules.wounds.special_damage import as_delivered

STUNNED, HELPLESS, HINDERED = 0.35, 0.85, 0.2
"""The share of a fighter that is lost to a stun, to a lasting bar on acting, and to any lesser affliction."""
_HOLDS = {"grapple": 0.18, "engulf": 0.7, "bind": 0.6, "squeeze": 0.3}
_SECONDS_THAT_COUNT = 5
"""What a poison does later than this comes too late for the fight."""
_POINT_BLANK = 2


class Spot(NamedTuple):
    location: Location
    penalty: int
    wounds: Wounds


def condition_share(fight: Fight, name: str) -> float:
    """For the victim of a sparring match."""
    if IMMUNE(fight, Onset(VICTIM, name), False):
        return 0
    bars = condition_row(name).bars
    if "fighting" in bars:
        return 1
    return STUNNED if name in STUNS else HELPLESS if "acting" in bars else HINDERED


def resistance(fight: Fight, names: str, damage: Damage | None = None) -> int:
    """The victim's best score of those named, as in "ST or Will"."""
    threats = threats_of(damage, "") if damage else ()
    scores = [each for each in names.split() if each != "or"]
    return best_target(
        fight, VICTIM, "resistance", [*scores, *["HT"] * (not _has_attribute(scores))], (), True, threats
    ).total


def _has_attribute(names: list[str]) -> bool:
    return not {"ST", "DX", "IQ", "HT", "Will", "Per"}.isdisjoint(names)


class Matchup:
    """The roll, the defense and the wounds, as they are on open ground between two who are unhurt."""

    def __init__(self, attacker: Build, victim: Build, way: Way, yards: float, option: str = "") -> None:
        self._builds, fight = (attacker, victim), sparring(attacker, victim, option)
        self.fight, self.way, ranged = fight, way, way.mode.ranged
        self.is_curse = bool(way.mode.use.malediction)
        self.is_burst = WeaponKind.BURST in kinds_of(way.weapon, way.mode) or bool(way.mode.use.emanation)
        self._options = {"range": int(yards), "shots": ranged.rate_of_fire} if ranged else {}
        self._plan = plan = self._planned("torso")
        self.is_pinpoint, roll = is_pinpoint(plan), attack_target(fight, plan)
        self._strike, self._roll = plain_hit(plan, roll), roll.total
        self.skill = roll.total - self.range_penalty(yards)
        """Before range."""
        self.defense = guard[1].total if (guard := likely_defense(fight, self._strike)) else None
        self.shots = projectiles(fight, plan) if ranged else 1
        self.attacks = 1 + fight.features(ATTACKER).bonus("attacks")
        damage = with_a_contest(way.mode.damage)
        self._contest = resistance(fight, damage.resisted_by, damage) + (damage.resist or 0) if self.is_curse else None
        self.torso = Spot(fight[VICTIM].sheet.body.torso, 0, self._wounds(plan))
        self.memo: dict[object, Any] = {}
        self._plans: dict[str, Attack] = {}
        self._penalties: dict[str, int | None] = {}
        self._spots: dict[str, Spot | None] = {}
        self._rates: dict[object, float] = {}

    @cached_property
    def rapid_strike(self) -> int:
        return rapid_strike_penalty(self.fight, self._plan)

    def spots(self, worst: float) -> list[Spot]:
        """The torso, and each kind of location that is worth more, is allowed, and takes no worse a penalty."""
        found = [self.torso]
        for location in self._locations:
            if location.penalty < worst and not self._may_be_eased:
                continue
            penalty = self._penalty(location)
            if penalty is not None and penalty >= worst and (spot := self._spot(location, penalty)):
                found.append(spot)
        return found

    @cached_property
    def _locations(self) -> list[Location]:
        """One of each kind but the torso."""
        victim, found = self.fight[VICTIM], []
        kinds = {(each.kind, each.penalty): each for each in reversed(victim.sheet.body.locations)}
        for location in kinds.values() if self.way.mode.damage.kind not in ("", "aff") else ():
            if location.kind in ("arm", "hand") and victim.sheet.left_handed:
                location = victim.sheet.body.of_kind(location.kind)[-1]
            if location != self.torso.location and not is_missing(victim, location):
                found.append(location)
        return found

    @cached_property
    def _may_be_eased(self) -> bool:
        """Whether some rule may make a location easier to hit than its table says."""
        is_special = self.way.weapon.tags or self.fight.encounter.switches or self.fight.has_owner(TECHNIQUE)
        return bool(is_special) or self.fight.has_owner("born biter")

    def _penalty(self, location: Location) -> int | None:
        """None if it cannot be aimed at."""
        fight, name = self.fight, location.name
        if name not in self._penalties:
            plan = self._plans[name] = self._planned(name)
            is_allowed = plan.location == name and len(ATTACK_REFUSALS(fight, plan)) <= self._refusals
            self._penalties[name] = attack_target(fight, plan).total - self._roll if is_allowed else None
        return self._penalties[name]

    @cached_property
    def _refusals(self) -> int:
        return len(ATTACK_REFUSALS(self.fight, self._plan))

    def _spot(self, location: Location, penalty: int) -> Spot | None:
        if location.name not in self._spots:
            wounds, fresh = self._wounds(self._plans[location.name]), State(toughness(self.fight[VICTIM].sheet))
            is_better = wounds.share(fresh) > self.torso.wounds.share(fresh)
            self._spots[location.name] = Spot(location, penalty, wounds) if is_better else None
        return self._spots[location.name]

    def range_penalty(self, yards: float) -> int:
        if self.way.mode.ranged is None or self.way.mode.use.emanation:
            return 0
        return range_penalty(self.way.mode.use.malediction or 2, yards) if self.is_curse else speed_range_penalty(yards)

    def expected(self, skill: int, defense: int | None, share: float) -> tuple[float, float, int]:
        """The share that one attack removes, its chance to land, and its level of Deceptive Attack."""
        mode = self.way.mode
        if self._contest is not None:
            chance, level = overcoming(skill, self._contest), 0
        elif mode.use.no_roll or mode.use.emanation:
            chance, level = 1 - (0 if mode.use.emanation or defense is None else success_chance(defense)), 0
        elif self.shots > 1 and mode.ranged:
            hits = volley(skill, defense, self.shots, mode.ranged.recoil)
            return sum([each * (1 - (1 - share) ** count) for count, each in hits]), sum([each for _, each in hits]), 0
        else:
            chance, level = best_landing(skill, defense, mode.ranged is None)
        return chance * share, chance, level

    def rate(self, state: State, bonus: int = 0, defense: int | None = 0) -> float:
        """The share removed in a turn of blows at the torso. `defense` is a modifier, or None for no defense."""
        if (known := self._rates.get((state, bonus, defense))) is None:
            guard = None if defense is None or self.defense is None else self.defense + defense
            once = self.expected(self.skill + bonus, guard, self.torso.wounds.share(state))[0]
            known = self._rates[state, bonus, defense] = 1 - (1 - once) ** self.attacks
        return known

    def _planned(self, location: str) -> Attack:
        return plan_attack(self.fight, ATTACKER, VICTIM, self.way.weapon, self.way.mode, location, self._options)

    def _wounds(self, plan: Attack) -> Wounds:
        fight, mode = self.fight, self.way.mode
        strike = self._strike.__replace__(attack=plan)
        damage = as_delivered(damage_of(fight, strike))
        first = blow_of(fight, strike, damage, 0, plan.location)
        taken = 0 if self._is_in_vain(first) else 1 if self.is_curse else self._unresisted(damage)
        is_plain = damage.kind not in ("", "aff") and damage.resist is None and not damage.riders.onset
        is_plain = bool(taken) and (is_plain or (self.is_curse and damage.kind not in ("", "aff")))

        def blow(rolled: int) -> Blow:
            if not is_plain:
                return Blow(VICTIM, Damage(), 0)
            made = blow_of(fight, strike, damage, rolled, plan.location)
            return made.__replace__(tags=made.tags | {"internal"}) if self.is_curse else made

        own = self._rider(damage, taken, not is_plain, is_inside=False)
        linked = [self._rider(each, self._unresisted(each), True, is_inside=False) for each in mode.linked]
        inside = [self._rider(each, self._unresisted(each), True, is_inside=True) for each in mode.follow_ups]

        def riders(harm: Harm) -> tuple[float, float]:
            injury = share = 0.0
            for more, other in [own, *linked, *inside * bool(harm.penetrating or not is_plain)] if taken else ():
                injury, share = injury + more, either(share, other)
            side_effects = (each for each in damage.riders.inflicts if each.when == "side effect" and harm.penetrating)
            for each in side_effects:
                fails = 1 - success_chance(resistance(fight, "HT") - harm.penetrating // 2)
                share = either(share, fails * self._inflicted(each))
            return injury, share

        wounds = Wounds(*self._builds, damage.dice if is_plain else Dice(0), blow, riders)
        fight.memo.clear()
        return wounds

    def _is_in_vain(self, blow: Blow) -> bool:
        """What the rules settle only once the dice are thrown."""
        theirs, ours, mode = self.fight.features(VICTIM), self.fight.features(ATTACKER), self.way.mode
        is_missile = mode.ranged and not (self.is_curse or mode.ranged.cone or mode.ranged.radius or mode.use.emanation)
        crosses = mode.use.affects_insubstantial or "spell" in self.way.weapon.tags or self.is_curse
        return bool(
            obstacle(self.fight, blow)
            or (is_missile and theirs.has("missile shield", "reverse missiles"))
            or (theirs.has("insubstantial") and not (crosses or ours.has("insubstantial", "affects spirits")))
        )

    def _unresisted(self, damage: Damage) -> float:
        if damage.resist is None and damage.kind != "aff":
            return 1
        if self.fight.features(VICTIM).immunity(threats_of(damage, self.way.weapon.name)):
            return 0
        return 1 - success_chance(resistance(self.fight, damage.resisted_by, damage) + (damage.resist or 0))

    def _rider(self, damage: Damage, chance: float, with_dice: bool, is_inside: bool) -> tuple[float, float]:
        """The average injury of a damage that gets no table of its own, and the share that its riders take."""
        fight, riders, injury = self.fight, damage.riders, 0.0
        if riders.onset > _SECONDS_THAT_COUNT:
            return 0, 0
        if damage.kind not in ("", "aff"):
            cycles = min(riders.cycles, 1 + _SECONDS_THAT_COUNT // max(1, riders.interval)) - (not with_dice)
            mean = max(1, (damage.dice.lowest + damage.dice.highest + 1) // 2)
            blow = Blow(VICTIM, damage, mean, tags=frozenset(["internal"] if is_inside else []))
            injury = cycles * assess(fight, blow).injury if cycles else 0
        inflicts = riders.inflicts or ((Infliction(condition="stunned"),) * (damage.kind == "aff" and not riders.hold))
        share = max((self._inflicted(each) for each in inflicts if each.when == "failure"), default=0)
        if hold := riders.hold or "grapple" * ("grapple" in self.way.weapon.tags):
            holds = overcoming(10 + (riders.hold_st or strength(fight, ATTACKER)) - strength(fight, VICTIM), 8)
            return injury * chance, either(share * chance, _HOLDS[hold] * holds)
        return injury * chance, share * chance

    def _inflicted(self, infliction: Infliction) -> float:
        return condition_share(self.fight, infliction.condition) if infliction.condition else HINDERED


@per_build
def _matchup(attacker: Build, victim: Build, way: Way, yards: float, option: str) -> Matchup:
    return Matchup(attacker, victim, way, yards, option)


def matchup(attacker: Build, victim: Build, way: Way, yards: float = 0, option: str = "") -> Matchup:
    """One serves all the ranges at which a shot does the same damage (B378, B409)."""
    ranged, band = way.mode.ranged, float(_POINT_BLANK)
    if ranged and ranged.half_damage:
        is_spread = ranged.projectiles > 1 and 10 * yards >= ranged.half_damage
        band = (
            ranged.half_damage + 1
            if yards >= ranged.half_damage
            else ranged.half_damage // 10 + 1
            if is_spread
            else band
        )
    return _matchup(attacker, victim, way, band, option)
