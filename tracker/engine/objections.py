"""What would be said against a form, before it is handed in."""

from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.questions import Choice, Chose


def objection(controller: Controller) -> str:
    """Its own problem, or else the bad input or the refusal that its OK leads to on a copy of the fight."""
    form = controller.question
    if not (isinstance(form, Choice) and form.tentative and form.fields) or form.purpose == "refusal":
        return ""
    if form.problem:
        return form.problem
    trial = controller.trial()
    try:
        trial.answer(Chose(form.default))
    except BadInput as error:
        return str(error)
    after = trial.question
    return f"Against the rules: {after.title}" if after and after.purpose == "refusal" else ""
