"""Applies features at the core's stages. Each hook is owned by its kind of feature, so it runs only beside one.

A score that has no stage, such as "rest time", is read by its rule: `fight.features(who).score("rest time", usual)`.
"""

from functools import lru_cache

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.gurps.core.attack.landing import DAMAGE
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack, Strike
from tracker.gurps.core.clock import TIME_PASSED, Span
from tracker.gurps.core.conditions import IMMUNE, Onset, has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp, regain_fp
from tracker.gurps.core.injury.harm import LAYERS, Blow, Layer
from tracker.gurps.core.injury.wounds import heal, injure
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.core.vitals import MOVE
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.features import EachTurn, Immunity, Protection, RollBonus, ScoreChange
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.damage import Damage


def _bonuses(features: FeatureSet, rolls: set[str], skill: str = "", reactive: bool = False) -> tuple[Modifier, ...]:
    """One modifier for each row that has any."""
    totals = dict[Source, int]()
    for bonus, source in features.all(RollBonus):
        applies = not rolls.isdisjoint(bonus.rolls) or (skill and bonus.skill.lower() == skill.lower())
        if applies and not (reactive and bonus.active_only):
            value = bonus.at(source.level)
            totals[source] = totals.get(source, 0) + (
                features.score(bonus.scaled_by, value) if bonus.scaled_by else value
            )
    return tuple(
        Modifier(source.row.name[:1].upper() + source.row.name[1:], total, source.row.page, source.row.name)
        for source, total in totals.items()
    )


@CHECK_MODIFIERS.hook(RollBonus)
def _on_any_roll(fight: Fight, check: Check) -> tuple[Modifier, ...]:
    return _on_check(fight.features(check.who), check)


@lru_cache(maxsize=4096)
def _on_check(features: FeatureSet, check: Check) -> tuple[Modifier, ...]:
    return _bonuses(features, check.rolls, check.skill, check.reactive)


@ATTACK_MODIFIERS.hook((RollBonus("melee"), RollBonus("ranged"), RollBonus("attacks against")))
def _on_attack(fight: Fight, attack: Attack) -> tuple[Modifier, ...]:
    own = _bonuses(fight.features(attack.who), {"melee" if attack.is_melee else "ranged"})
    return own + _bonuses(fight.features(attack.target), {"attacks against"})


@DAMAGE.hook(ScoreChange("damage"))
def _on_damage(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    bonus = fight.features(strike.attack.who).bonus("damage")
    return damage.__replace__(dice=damage.dice.plus(bonus)) if bonus else damage


@LAYERS.hook(Protection)
def _on_armor(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    for protection, source in fight.features(blow.victim).all(Protection):
        dr = protection.at(source.level)
        layers = [Layer(max(dr, -sum(layer.dr for layer in layers)), Armor(dr, source.row.name)), *layers]
    return layers


@MOVE.hook(ScoreChange("move"))
def _on_move(fight: Fight, who: Id, move: Tally) -> Tally:
    move = move.plus(fight.features(who).modifiers("move"))
    return move.becoming(max(0, move.total), "No less than 0", "")


@IMMUNE.hook(Immunity)
def _is_immune(fight: Fight, onset: Onset, immune: bool) -> bool:
    return immune or any(onset.name in immunity.to for immunity, _ in fight.features(onset.who).all(Immunity))


async def _tick(fight: Fight, who: Id, feature: EachTurn, name: str, turns: int = 1) -> None:
    hp, fp = feature.hp * turns, feature.fp * turns
    if hp < 0 and not has(fight, who, "dead"):
        fight.log_gm(f"{name} hurts {fight[who].name}.")
        await injure(fight, who, -hp, name, gradual=turns > 1)
    elif hp > 0 and fight[who].status.injury and not has(fight, who, "dead"):
        await heal(fight, who, hp)
    if fp < 0 and not has(fight, who, "dead"):
        await lose_fp(fight, who, -fp, name, "")
    elif fp > 0 and fight[who].status.fatigue:
        await regain_fp(fight, who, fp)


@TURN_CAME.hook(EachTurn)
async def _each_turn(fight: Fight, who: Id) -> None:
    for feature, source in fight.features(who).all(EachTurn):
        await _tick(fight, who, feature, source.row.name)


@TIME_PASSED.hook(EachTurn)
async def _over_a_jump(fight: Fight, span: Span) -> None:
    """When the clock jumps, the turns that were passed over count all at once."""
    for who in fight.encounter.order if span.jump else ():
        effects = (*fight[who].status.effects, *fight.encounter.scene.effects)
        ends = {source: effect.until for effect in effects for source in effect.sources()}
        for feature, source in fight.features(who).all(EachTurn):
            seconds = span.end - span.start
            if until := ends.get(source):
                seconds = min(seconds, until.count - (span.start if until.who is None else fight.turn(who).number))
            await _tick(fight, who, feature, source.row.name, max(0, seconds))
