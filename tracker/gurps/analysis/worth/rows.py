"""What a spell, a power or a potion is worth, from its features alone: the GM's own count as ours do."""

from collections.abc import Iterable
from math import sqrt

from tracker.engine.errors import BadInput
from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.analysis.worth.arsenal import main_attack
from tracker.gurps.analysis.worth.builds import VICTIM, Build, per_build, sparring
from tracker.gurps.analysis.worth.chances import either
from tracker.gurps.analysis.worth.matchups import HINDERED, STUNNED, condition_share, resistance
from tracker.gurps.analysis.worth.wounds import State, Wounds, toughness
from tracker.gurps.catalogue.bestowing import nature_of
from tracker.gurps.core.injury.harm import Blow, at_least
from tracker.gurps.core.injury.wounds import hp_scale
from tracker.gurps.model import features as kinds
from tracker.gurps.model.catalogue import Source, condition_row, rows
from tracker.gurps.model.features import CatalogueRow, Feature
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.rules.magic.spell_figures import scaled

_FORCED = {"fall": 0.25, "drop": 0.2, "lose a turn": 0.15, "turn around": 0.1}
_PROCEDURES = {"obeys": 1.5, "flees": 0.8, "slowed": 0.4, "rooted": 0.15}
"""The share of a fighter that each takes. One who obeys also fights for the other side."""
_CRIPPLED, _SUMMONED, _A_POINT_ON_A_WEAPON = 0.5, 1.0, 0.06
_TURNS_IN_AN_AREA, _TURNS_OF_HARM = 0.8, 3
_UNTIL_IT_WALKS_OUT = 0.2
_LEAST_RATE, _MOST_GAIN = 0.01, 4
_LASTING = (kinds.RollBonus, kinds.ScoreChange, kinds.Protection, kinds.InjuryFrom, kinds.Grant, kinds.Procedure)


def mean_of(amount: str) -> float:
    """Of a number or of dice, with any type of damage after it."""
    try:
        dice = parse_damage(amount).dice
    except BadInput:
        return 0
    return (dice.lowest + dice.highest) / 2


@per_build
def row_share(subject: Build, rival: Build, source: Source, state: State) -> float:
    """The share of its subject that a row takes, in a fight with a rival. One that helps takes less than nothing."""
    if sparring(rival, subject).features(VICTIM).immunity(nature_of(source.row)):
        return 0
    return _Appraisal(subject, rival, source, state).of(source.row.features)


def healing(subject: Build, source: Source, injury: int) -> float:
    """The HP that a row restores to one who has lost so many."""
    heals = [each for each in source.row.features if type(each) is kinds.Heal and each.to == "HP"]
    amounts = (
        injury if each.amount == "all" else mean_of(each.amount) * source.level**each.per_level for each in heals
    )
    return min(injury, sum(amounts) * hp_scale(subject.sheet))


class _Appraisal:
    def __init__(self, subject: Build, rival: Build, source: Source, state: State) -> None:
        self.subject, self.rival, self.source, self.state = subject, rival, source, state
        self.fight = sparring(rival, subject)

    def of(self, features: Iterable[Feature]) -> float:
        features = tuple(features)
        lasting = tuple(each for each in features if isinstance(each, _LASTING))
        row = self.source.row
        share = _tilt(self.subject, self.rival, self.source._replace(row=_part_of(row, lasting))) if lasting else 0
        if any(type(each) is kinds.Fills for each in features):
            share *= _UNTIL_IT_WALKS_OUT
        for feature in features:
            once = self._once(feature)
            share = either(share, once) if min(share, once) > 0 and max(share, once) <= 1 else share + once
        return share

    def _once(self, feature: Feature) -> float:
        match feature:
            case kinds.Hurt(damage=damage, per_level=per_level, past_dr=past_dr):
                return self._harm(damage, per_level, past_dr)
            case kinds.Inflict(name=name):
                return self._condition(name)
            case kinds.Force(to=what):
                return 0 if self.state.is_down else _FORCED.get(what, 0)
            case kinds.Procedure(name=name):
                return _PROCEDURES.get(name, 0)
            case kinds.Cripple():
                return _CRIPPLED
            case kinds.Fright(bonus=bonus, bonus_per_level=each):
                return fright_share(self.subject, self.rival, bonus + each * self.source.level)
            case kinds.Trial(roll=roll, bonus=bonus, success=success, failure=failure, only_if=()):
                fails = 1 / 6 if roll == "1d" else self._fails(roll, bonus)
                return fails * self.of(failure) + (1 - fails) * self.of(success)
            case kinds.Pick(options=options):
                return self.of(options[:1])
            case kinds.AddEffect(name=name, to_caster=False) if row := rows("effect").get(name.lower()):
                return self.of(row.features) * (min(1, row.lasts / _TURNS_OF_HARM / 2) or 1)
            case kinds.When(on="turn", then=then):
                return min(1, _TURNS_OF_HARM * self.of(then))
            case kinds.EachTurn(hp=hp):
                return max(-1, min(1, -hp * _TURNS_OF_HARM / self.state.toughness))
            case kinds.Hazard():
                return self._hazard(feature)
            case kinds.WeaponDamage(damage=damage, to=to):
                attack = main_attack(self.subject, self.rival)
                suits = attack and not attack.way.weapon.limb and (attack.way.mode.ranged is None) == (to == "melee")
                return -_A_POINT_ON_A_WEAPON * mean_of(damage) * bool(suits)
            case kinds.Summon():
                return -_SUMMONED
        return 0

    def _fails(self, roll: str, bonus: int) -> float:
        return 1 - success_chance(resistance(self.fight, roll) + bonus)

    def _condition(self, name: str) -> float:
        """One that bars nothing is worth what it does to the fighter's own blows and to the rival's."""
        share = condition_share(self.fight, name)
        if share == HINDERED:
            return _tilt(self.subject, self.rival, Source(condition_row(name)))
        return share / 3 if share == STUNNED and self.state.is_down else share

    def _harm(self, text: str, per_level: bool, past_dr: bool) -> float:
        return _wounds(self.subject, self.rival, self.source, text, per_level, past_dr).share(self.state)

    def _hazard(self, hazard: kinds.Hazard) -> float:
        share = self._harm(hazard.damage, hazard.per_level, False) if hazard.damage else 0
        share *= _TURNS_IN_AN_AREA if hazard.every == 1 else 1
        share += self._condition(hazard.condition) / 2 if hazard.condition else 0
        share += _FORCED["fall"] * (hazard.fells or hazard.sticks)
        chance = self._fails(hazard.resisted_by, hazard.at) if hazard.resisted_by else 1
        return min(1, share) * chance * (success_chance(hazard.strikes_on) if hazard.strikes_on else 1)


def _part_of(row: CatalogueRow, features: tuple[Feature, ...]) -> CatalogueRow:
    return row if features == row.features else CatalogueRow(row.name, features=features)


def fright_share(subject: Build, rival: Build, bonus: int) -> float:
    """A Fright Check fails on 14 whatever the Will, and most results are a stun or worse (B360)."""
    fight = sparring(rival, subject)
    if fight.features(VICTIM).has("unfazeable", "machine"):
        return 0
    return STUNNED * (1 - success_chance(min(13, resistance(fight, "Will") + bonus)))


@per_build
def _wounds(subject: Build, rival: Build, source: Source, text: str, per_level: bool, past_dr: bool) -> Wounds:
    damage = scaled(parse_damage(text), source.level if per_level else 1)
    blow = Blow(VICTIM, damage, 0, source=source.row.name, nature=nature_of(source.row))
    blow = blow.__replace__(tags=frozenset(["internal"] if past_dr else []))
    return Wounds(rival, subject, damage.dice, lambda rolled: blow.__replace__(basic=at_least(rolled, damage)))


@per_build
def _tilt(subject: Build, rival: Build, source: Source) -> float:
    """The two fight on paper with the row and without it, by the real rules."""
    gain = _edge(subject.given(source), rival) / _edge(subject, rival)
    return 1 - sqrt(min(_MOST_GAIN, gain))


@per_build
def _edge(subject: Build, rival: Build) -> float:
    return _pace(subject, rival) / _pace(rival, subject)


def _pace(attacker: Build, victim: Build) -> float:
    attack = main_attack(attacker, victim)
    rate = attack.rate(State(toughness(victim.sheet))) if attack else 0
    return (rate + _LEAST_RATE) * (1 + sparring(victim, attacker).features(VICTIM).bonus("maneuvers"))
