"""The Suggest tick on the attack card. The scorer is loaded only once it is used."""

from tracker.engine.hooks import Phase
from tracker.engine.questions import Field, Question, Roll, roll_in
from tracker.engine.views import Odds
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, Attack
from tracker.gurps.core.attack.targets import Remembered
from tracker.gurps.core.display import ODDS
from tracker.gurps.core.fight import Fight


@ODDS.hook(phase=Phase.LATE)
def _with_suggestions(fight: Fight, question: Question, odds: Odds) -> Odds:
    match roll_in(question):
        case Roll(subject=Attack() as attack) if attack.options.get("suggest"):
            from tracker.gurps.analysis.tactics.suggestions import suggestions

            return odds.__replace__(suggestions=tuple(suggestions(fight, attack)))
    return odds


@ATTACK_FIELDS.hook(phase=Phase.LAST)
def _suggest_field(fight: Fight, attack: Attack) -> list[Field]:
    tip = "Show the best few weapons, locations and Deceptive Attacks against this foe."
    return [Field("suggest", "Suggest", bool(attack.options.get("suggest")), tip=tip)]


RULES = (Remembered("suggest", always=True),)
