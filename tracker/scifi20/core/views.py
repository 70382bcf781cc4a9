"""What the window draws for every kind of combatant, and the stages that add to it."""

from typing import Any

from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.questions import Question
from tracker.engine.stages import Gather, Refine
from tracker.engine.views import Badge, Marking, Odds, Offer, Row
from tracker.scifi20.core.actions import actions_left, budget, has_turn
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.conditions import ConditionKind

BADGES: Gather[Id, Badge] = Gather("badges in the turn order")
OFFERS: Gather[Id, Offer] = Gather("a combatant's context menu")
MARKINGS: Gather[None, Marking] = Gather("what is drawn on the map")
ODDS: Refine[Question, Odds] = Refine("the odds on a card")


def condition_badge(kind: ConditionKind) -> Badge:
    return Badge(kind.name.capitalize(), kind.tone, kind.summary, public=True, stops=kind.idle or kind.helpless)


def row(fight: Fight, who: Id) -> Row:
    own, status = fight.kind_of(who).row(fight, who), fight[who].status
    badges = [condition_badge(kind) for kind in fight.conditions(who)]
    badges += [*own.badges, *BADGES(fight, who)]
    badges += filter(None, (effect.badge(fight.encounter) for effect in status.effects))
    if fight.is_person(who) and has_turn(fight, who) and fight.can_act(who):
        tone: Tone = "good" if actions_left(fight, who) else "plain"
        badges.insert(0, Badge(budget(fight, who).capitalize(), tone, "What is left of this turn.", public=True))
    count = fight[fight.leader(who)].status.initiative
    return own.__replace__(initiative=str(count[0]) if count else "–", badges=tuple(badges), out=fight.is_out(who))


def report(fight: Fight, who: Id) -> dict[str, Any]:
    own, count = fight.kind_of(who).report(fight, who), fight[fight.leader(who)].status.initiative
    effects = [effect.title for effect in fight[who].status.effects if effect.badge(fight.encounter)]
    return own | {
        "held": own.get("held", []),
        "effects": effects,
        "initiative": count[0] if count else None,
        "actions": actions_left(fight, who),
        "conditions": [*(kind.name for kind in fight.conditions(who)), *own.get("conditions", ())],
    }
