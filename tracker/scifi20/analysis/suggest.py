"""Suggest, on a person's attack card: the scorer's best few ways to attack that foe."""

from collections.abc import Iterator

from tracker.engine.hooks import Phase
from tracker.engine.questions import Field, Question, Value
from tracker.engine.views import Odds
from tracker.scifi20.analysis import strikes
from tracker.scifi20.analysis.outlook import Outlook, is_plain
from tracker.scifi20.core.actions import actions_left
from tracker.scifi20.core.checks import Stakes
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.views import ODDS
from tracker.scifi20.rules.attacks.card import STRIKE, choices
from tracker.scifi20.rules.attacks.plan import ATTACK_FIELDS, Plan

_UNSET: dict[str, Value] = {"grouped": False, "defensive": False, "called": "none"}


@ATTACK_FIELDS.hook(phase=Phase.LAST)
def _field(fight: Fight, plan: Plan) -> Iterator[Field]:
    if plan.occasion == "turn" and fight.is_watched:
        yield Field("suggest", "Suggest", plan.on("suggest"), tip="Show the best few ways to attack this foe.")


@ODDS.hook(phase=Phase.LAST)
def _suggestions(fight: Fight, question: Question, odds: Odds) -> Odds:
    plan = question.subject.detail if isinstance(question.subject, Stakes) else question.subject
    if not isinstance(plan, Plan) or not plan.on("suggest"):
        return odds
    view, full = Outlook(fight, plan.who), actions_left(fight, plan.who) == 2
    foe, found = view.foe(plan.target), list[strikes.Strike]()
    for key, weapon in choices(fight, plan.who, STRIKE).items():
        found += strikes.plain_strikes(view, fight, foe, key, full) if is_plain(weapon) else ()
    if found:
        found += strikes.special_strikes(view, fight, foe, max(found, key=lambda each: each.gain), full)
    found += strikes.grappling_strikes(view, fight, foe)
    found.sort(key=lambda each: view.risk(view.hex, fight[plan.who].status.posture, each.dodge) - each.gain)
    shown = {field.key for field in question.fields}
    unset = {key: value for key, value in _UNSET.items() if key in shown}
    offered = {
        f"{each.verb.replace('{}', fight[foe.id].name)} ({each.settings['weapon']})": unset | each.settings
        for each in found[:3]
    }
    return odds.__replace__(suggestions=tuple(offered.items()))
