"""What the players' screen needs to know of a card."""

from collections.abc import Collection

from tracker.engine.encounter import Id
from tracker.engine.questions import Question
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Condition
from tracker.gurps.model.features import RollBonus
from tracker.gurps.model.ids import ModifierId

_ALWAYS_SECRET = ModifierId.LOW_MANA, ModifierId.SUBJECTS_RESISTANCE, ModifierId.RULE_OF_16


def opponent_on(question: Question) -> Id | None:
    attack = question.subject.attack if isinstance(question.subject, Strike) else question.subject
    if not isinstance(attack, Attack):
        return None
    return attack.target if attack.who == question.who else attack.who


def secret_modifiers(fight: Fight, who: Id, opponent: Id | None) -> Collection[str]:
    """Those of an NPC's traits and spells, and of any effect that has no badge that the players get."""
    secret: set[str] = {*_ALWAYS_SECRET}
    if opponent is not None and not fight[opponent].player:
        against = fight.features(opponent).all(RollBonus)
        secret |= {source.row.name for bonus, source in against if "attacks against" in bonus.rolls}
        secret -= {source.row.name for each in fight[opponent].status.all(Condition) for source in each.sources()}
    for effect in (*fight[who].status.effects, *fight.encounter.scene.effects):
        badge = effect.badge(fight.encounter)
        is_own = effect in fight[who].status.effects
        if badge.secret if badge else not is_own:
            secret |= {source.row.name for source in effect.sources()}
    return secret - {""}
