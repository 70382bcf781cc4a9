"""What puts right an attack that is against the rules."""

from tracker.engine.questions import Question
from tracker.engine.views import Offer
from tracker.scifi20.core.checks import Stakes
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.rules.activities import handling
from tracker.scifi20.rules.attacks.attack import attack
from tracker.scifi20.rules.attacks.card import refusals
from tracker.scifi20.rules.attacks.plan import NOT_DRAWN, OUT_OF_REACH, UNLOADED, Plan


def remedies(fight: Fight, question: Question) -> list[Offer]:
    plan = question.subject.detail if isinstance(question.subject, Stakes) else question.subject
    if not (isinstance(plan, Plan) and question.tentative):
        return []
    who, name, wrong = plan.who, plan.weapon.name, {each.id for each in refusals(fight, plan)}
    shown = {field.key: str(field.value) for field in question.fields}
    again = attack(who, plan.target, shown.get("weapon", "")) if plan.is_strike else None
    if NOT_DRAWN in wrong:
        return [Offer(f"Draw {name}", handling.draw(who, name), then=again)]
    if UNLOADED in wrong:
        return [Offer(f"Reload {name}", handling.reload(who, name), then=again)]
    mover = fight.kind_of(who).mover(fight, who) if OUT_OF_REACH in wrong else None
    route = mover.approach(plan.target) if mover else None
    return [Offer("Close in", route.command, route.caption, then=again)] if route and not route.refusal else []
